/* Outlines for any frame. Each keeps its last, and is made again only if what it is made from has changed. */
#include "assets/lottie/reader.h"
#include "base/hash.h"
#include "vector/builder.h"
#include "vector/outline.h"

enum { MAX_DEPTH = 256, MAX_STAR_POINTS = 10000, REVERSED = 3 };

static bool is_straight(const lottie_vertex *from, const lottie_vertex *to) {
    return from->out.x == 0 && from->out.y == 0 && to->in.x == 0 && to->in.y == 0;
}

brio_result brio_lottie_contour(const brio_allocator *allocator, const lottie_vertex *vertices, size_t count,
                                bool closed, brio_outline **out, brio_error *error) {
    if (count >= BRIO_MAX_OUTLINE_VERBS - 2) return brio_too_many_verbs(error);
    if (count == 0 || (count == 1 && !closed)) return brio_outline_join(allocator, NULL, 0, out, error);
    size_t segments = count - (!closed || (count > 1 && is_straight(&vertices[count - 1], vertices))), points = 1;
    for (size_t i = 0; i < segments; i++)
        points += is_straight(&vertices[i], &vertices[i + 1 < count ? i + 1 : 0]) ? 1 : 3;
    brio_outline *outline = brio_outline_allocate(allocator, 1 + segments + closed, points, 1);
    if (!outline) return BRIO_NO_MEMORY(error);
    brio_vec2 *next = outline->points;
    *next++ = vertices->point;
    for (size_t i = 0; i < segments; i++) {
        const lottie_vertex *from = &vertices[i], *to = &vertices[i + 1 < count ? i + 1 : 0];
        outline->verbs[1 + i] = is_straight(from, to) ? BRIO_VERB_LINE : BRIO_VERB_CUBIC;
        if (!is_straight(from, to))
            *next++ = brio_vec_add(from->point, from->out), *next++ = brio_vec_add(to->point, to->in);
        *next++ = to->point;
    }
    if (closed) outline->verbs[1 + segments] = BRIO_VERB_CLOSE;
    return brio_outline_seal(outline, out, error);
}

static brio_result make_path(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    const lottie_sample path =
        self->tracks[0] ? brio_lottie_sample(self->tracks[0], frame) : (lottie_sample){(double[2]){0}, 1};
    return brio_lottie_contour(self->allocator, (const lottie_vertex *)(path.numbers + 1),
                               (path.count - (path.count > 0)) / 6, self->mode || path.numbers[0] >= 0.5, out, error);
}

/* Moves a closed figure to its position. One that is reversed starts at the same point. */
static brio_result finish_figure(const lottie_geometry *self, double frame, lottie_vertex *vertices, size_t count,
                                 brio_outline **out, brio_error *error) {
    const brio_vec2 position = brio_lottie_pair(self->tracks[0], frame, 0);
    for (size_t i = 0; i < count; i++) {
        const lottie_vertex vertex = vertices[i];
        vertices[i].point = brio_vec_add(vertex.point, position);
        if (self->mode == REVERSED) vertices[i].in = vertex.out, vertices[i].out = vertex.in;
    }
    for (size_t i = 1; self->mode == REVERSED && 2 * i < count; i++) {
        const lottie_vertex vertex = vertices[i];
        vertices[i] = vertices[count - i];
        vertices[count - i] = vertex;
    }
    return brio_lottie_contour(self->allocator, vertices, count, true, out, error);
}

static brio_result make_rectangle(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    const brio_vec2 half = brio_vec_scale(brio_lottie_pair(self->tracks[1], frame, 0), 0.5);
    const double x = half.x, y = half.y;
    const double r = brio_clamp(brio_lottie_number(self->tracks[2], frame, 0), 0, brio_max(brio_min(x, y), 0));
    const double h = r * ARC_HANDLE;
    lottie_vertex sharp[] = {{{x, -y}}, {{x, y}}, {{-x, y}}, {{-x, -y}}};
    if (r == 0) return finish_figure(self, frame, sharp, 4, out, error);
    lottie_vertex round[8] = {{{x, r - y}, .in = {0, -h}},
                              {{x, y - r}, .out = {0, h}},
                              {{x - r, y}, .in = {h, 0}},
                              {{r - x, y}, .out = {-h, 0}}};
    for (int i = 0; i < 4; i++) {
        round[4 + i] = (lottie_vertex){brio_vec_scale(round[i].point, -1), brio_vec_scale(round[i].in, -1),
                                       brio_vec_scale(round[i].out, -1)};
    }
    return finish_figure(self, frame, round, 8, out, error);
}

static brio_result make_ellipse(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    const brio_vec2 half = brio_vec_scale(brio_lottie_pair(self->tracks[1], frame, 0), 0.5);
    const double x = half.x * ARC_HANDLE, y = half.y * ARC_HANDLE;
    lottie_vertex vertices[] = {{{0, -half.y}, {-x, 0}, {x, 0}},
                                {{half.x, 0}, {0, -y}, {0, y}},
                                {{0, half.y}, {x, 0}, {-x, 0}},
                                {{-half.x, 0}, {0, y}, {0, -y}}};
    return finish_figure(self, frame, vertices, 4, out, error);
}

/* Its tracks: position, points, rotation, and a radius and a roundness for its tips and for its dents. */
static brio_result make_star(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    double numbers[GEOMETRY_TRACKS];
    for (int i = 1; i < GEOMETRY_TRACKS; i++) numbers[i] = brio_lottie_number(self->tracks[i], frame, 0);
    const size_t tips = (size_t)brio_clamp(numbers[1], 0, MAX_STAR_POINTS), each = self->number == 2 ? 1 : 2;
    lottie_vertex *vertices = brio_allocate(self->allocator, tips * each + 1, sizeof *vertices);
    if (!vertices) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < tips * each; i++) {
        const double radius = numbers[3 + 2 * (i % each)], roundness = numbers[4 + 2 * (i % each)] / 100;
        const brio_vec2 way = brio_direction(numbers[2] - 90 + 360.0 * (double)i / (double)(tips * each));
        const brio_vec2 handle = brio_vec_scale(brio_vec_normal(way), radius * roundness * BRIO_PI / 2 / (double)tips);
        vertices[i] = (lottie_vertex){brio_vec_scale(way, radius), brio_vec_scale(handle, -1), handle};
    }
    brio_result result = finish_figure(self, frame, vertices, tips * each, out, error);
    brio_free(self->allocator, vertices);
    return result;
}

static brio_result make_moved(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    const brio_transform transform = brio_lottie_transform(self->pose, frame);
    if (self->pose->copies && transform.a == 0 && transform.b == 0 && transform.c == 0 && transform.d == 0)
        return brio_outline_join(self->allocator, NULL, 0, out, error);
    return brio_outline_transform(self->inputs[0]->outline, &transform, out, error);
}

static brio_result make_merged(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    brio_outline **outlines = brio_allocate(self->allocator, self->input_count + 1, sizeof(brio_outline *));
    (void)frame;
    if (!outlines) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < self->input_count; i++) outlines[i] = self->inputs[i]->outline;
    brio_result result = self->mode == 1 ? brio_outline_join(self->allocator, outlines, self->input_count, out, error)
                                         : brio_outline_combine(self->allocator, outlines, self->input_count,
                                                                (brio_combination)(self->mode - 2), out, error);
    brio_free(self->allocator, outlines);
    return result;
}

static uint64_t hash_inputs(const lottie_geometry *self, double frame) {
    uint64_t hash = 0;
    for (size_t i = 0; i < self->input_count; i++) hash = brio_hash(hash, self->inputs[i]->hash);
    for (int i = 0; i < GEOMETRY_TRACKS; i++) {
        if (!track_moves(self->tracks[i])) continue;
        const lottie_sample sample = brio_lottie_sample(self->tracks[i], frame);
        hash = brio_hash_bytes(hash, sample.numbers, sample.count * sizeof *sample.numbers);
    }
    if (!self->pose || !self->pose->moves) return hash;
    const brio_transform transform = brio_lottie_transform(self->pose, frame);
    return brio_hash_bytes(hash, &transform, sizeof transform);
}

brio_result brio_lottie_update(lottie_geometry *geometry, double frame, brio_error *error) {
    if (geometry->outline && (!geometry->moves || geometry->frame == frame)) return BRIO_OK;
    for (size_t i = 0; i < geometry->input_count; i++) BRIO_TRY(brio_lottie_update(geometry->inputs[i], frame, error));
    uint64_t hash = hash_inputs(geometry, frame);
    if (!geometry->outline || hash != geometry->hash) {
        brio_outline *made;
        BRIO_TRY(geometry->make(geometry, frame, &made, error));
        brio_outline_release(geometry->outline);
        geometry->outline = made;
    }
    geometry->hash = hash;
    geometry->frame = frame;
    return BRIO_OK;
}

static void release_geometry(void *geometry) {
    brio_outline_release(((lottie_geometry *)geometry)->outline);
}

lottie_geometry *brio_lottie_geometry(lottie_reader *reader, lottie_geometry model) {
    brio_importer *importer = reader->importer;
    lottie_geometry *self = brio_import_allocate(importer, 1, sizeof *self + model.input_count * sizeof(void *));
    if (!brio_lottie_spend(reader, 10 + model.input_count) || !brio_import_own(importer, release_geometry, self))
        return NULL;
    *self = model;
    self->inputs = (lottie_geometry **)(self + 1);
    self->allocator = importer->allocator;
    self->moves = model.pose && model.pose->moves;
    for (int i = 0; i < GEOMETRY_TRACKS; i++) self->moves |= track_moves(model.tracks[i]);
    for (size_t i = 0; i < model.input_count; i++) {
        const lottie_geometry *input = self->inputs[i] = model.inputs[i];
        self->moves |= input->moves;
        if (input->depth >= self->depth) self->depth = input->depth + 1;
    }
    if (self->depth > MAX_DEPTH)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "a path passes more than the limit of %d modifiers", MAX_DEPTH);
    return self;
}

lottie_geometry *brio_lottie_path(lottie_reader *reader, const json_t *object, const char *key, bool closed) {
    return brio_lottie_geometry(reader,
                                (lottie_geometry){make_path, {brio_lottie_track(reader, object, key)}, .mode = closed});
}

lottie_geometry *brio_lottie_figure(lottie_reader *reader, const json_t *item) {
    static const char *const star_keys[GEOMETRY_TRACKS] = {"p", "pt", "r", "or", "os", "ir", "is"};
    static const char *const box_keys[GEOMETRY_TRACKS] = {"p", "s", "r"};
    if (has_string(item, "ty", "sh")) return brio_lottie_path(reader, item, "ks", flag_of(item, "closed"));
    lottie_geometry model = {has_string(item, "ty", "rc")   ? make_rectangle
                             : has_string(item, "ty", "el") ? make_ellipse
                             : has_string(item, "ty", "sr") ? make_star
                                                            : NULL};
    if (!model.make) return NULL;
    model.mode = whole_of(item, "d", 1);
    model.number = brio_lottie_member(item, "sy", 1);
    const char *const *keys = model.make == make_star ? star_keys : box_keys;
    for (int i = 0; i < GEOMETRY_TRACKS && keys[i]; i++) model.tracks[i] = brio_lottie_track(reader, item, keys[i]);
    return brio_lottie_geometry(reader, model);
}

lottie_geometry *brio_lottie_moved(lottie_reader *reader, lottie_geometry *input, lottie_pose *pose) {
    if (!pose) return input;
    const brio_transform m = pose->moves ? (brio_transform){0} : brio_lottie_transform(pose, 0);
    if (m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1 && m.tx == 0 && m.ty == 0) return input;
    return brio_lottie_geometry(reader,
                                (lottie_geometry){make_moved, .pose = pose, .inputs = &input, .input_count = 1});
}

lottie_geometry *brio_lottie_merged(lottie_reader *reader, lottie_geometry **inputs, size_t count, int mode) {
    if (count == 1) return inputs[0];
    return brio_lottie_geometry(reader, (lottie_geometry){make_merged, .inputs = inputs, .input_count = count,
                                                          .mode = count > 0 && mode > 1 && mode <= 5 ? mode : 1});
}

static brio_result read_outline(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    lottie_geometry *geometry = source->object;
    BRIO_TRY(brio_lottie_update(geometry, frame, error));
    *out = (brio_value)BRIO_OUTLINE(geometry->outline);
    return BRIO_OK;
}

void brio_lottie_bind_outline(lottie_reader *reader, uint32_t part, lottie_geometry *geometry) {
    if (geometry) brio_lottie_bind(reader, part, "outline", (lottie_source){read_outline, geometry}, geometry->moves);
}
