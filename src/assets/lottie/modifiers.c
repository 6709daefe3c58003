/* Trims, rounded corners, puckers, zigzags and offsets. */
#include "assets/lottie/reader.h"
#include "vector/builder.h"
#include "vector/edges.h"
#include "vector/outline.h"

enum { MAX_RIDGES = 1000, IN_TURN = 2 };

static brio_stretch stretch_at(const lottie_geometry *self, double frame) {
    return brio_trimmed_stretch(brio_lottie_number(self->tracks[0], frame, 0) / 100,
                                brio_lottie_number(self->tracks[1], frame, 100) / 100,
                                brio_lottie_number(self->tracks[2], frame, 0) / 360);
}

/* It has no outline worth the name: it adds up the lengths of the paths that are trimmed in turn. */
static brio_result make_distances(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    (void)frame, (void)error;
    for (size_t i = 0; i < self->input_count; i++)
        self->distances[i + 1] = self->distances[i] + brio_outline_length(self->inputs[i]->outline);
    *out = brio_outline_retain(self->inputs[0]->outline);
    return BRIO_OK;
}

/* With a second input, which has the distances, `mode` is this path's place among those. */
static brio_result make_trimmed(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    brio_stretch part = stretch_at(self, frame);
    if (self->input_count > 1 && part.length < 1) {
        const double *distances = self->inputs[1]->distances, total = distances[self->inputs[1]->input_count];
        const double before = distances[self->mode], own = brio_max(distances[self->mode + 1] - before, 1e-30);
        const double start = (part.start * total - before) / own, end = start + part.length * total / own;
        const double from = brio_clamp(start, 0, 1), round = brio_clamp(start - total / own, 0, 1);
        const double first = brio_clamp(end, 0, 1) - from, second = brio_clamp(end - total / own, 0, 1) - round;
        part = (brio_stretch){first > 0 ? from : round, first + second};
    }
    return brio_outline_trim(self->inputs[0]->outline, 0, part.length, part.start, out, error);
}

static brio_result make_offset(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    static const brio_join joins[] = {BRIO_JOIN_MITER, BRIO_JOIN_ROUND, BRIO_JOIN_BEVEL};
    double distance = brio_lottie_number(self->tracks[0], frame, 0);
    if (distance != 0) {
        return brio_outline_offset(self->inputs[0]->outline, distance, joins[(int)brio_clamp(self->mode - 1, 0, 2)],
                                   brio_max(brio_lottie_number(self->tracks[1], frame, 4), 1), out, error);
    }
    *out = brio_outline_retain(self->inputs[0]->outline);
    return BRIO_OK;
}

/* The other three work on a contour's vertices. */
typedef struct contour {
    lottie_vertex *vertices;
    size_t count;
    bool closed;
} contour;

typedef void reshaper(const contour *from, const double numbers[3], contour *to);

static const lottie_vertex *neighbour(const contour *path, size_t index, int step) {
    return &path->vertices[(index + (step > 0 ? 1 : path->count - 1)) % path->count];
}

static brio_vec2 way_to(const lottie_vertex *from, const lottie_vertex *to) {
    return brio_vec_subtract(to->point, from->point);
}

static void round_corners(const contour *from, const double numbers[3], contour *to) {
    for (size_t i = 0; i < from->count; i++) {
        const lottie_vertex *corner = &from->vertices[i];
        bool sharp = brio_vec_length(corner->in) + brio_vec_length(corner->out) < 1e-9;
        if (!sharp || (!from->closed && (i == 0 || i + 1 == from->count))) {
            to->vertices[to->count++] = *corner;
            continue;
        }
        for (int step = -1; step <= 1; step += 2) {
            const brio_vec2 side = way_to(corner, neighbour(from, i, step));
            const brio_vec2 arm = brio_vec_scale(side, brio_clamp(numbers[0] / brio_vec_length(side), 0, 0.5));
            lottie_vertex *end = &to->vertices[to->count++];
            *end = (lottie_vertex){brio_vec_add(corner->point, arm)};
            *(step < 0 ? &end->out : &end->in) = brio_vec_scale(arm, -ARC_HANDLE);
        }
    }
}

/* Vertices go towards the middle, and their handles as far the other way. */
static void pucker(const contour *from, const double numbers[3], contour *to) {
    const double amount = numbers[0] / 100;
    brio_vec2 middle = {0, 0};
    for (size_t i = 0; i < from->count; i++)
        middle = brio_vec_step(middle, from->vertices[i].point, 1 / (double)from->count);
    for (; to->count < from->count; to->count++) {
        const lottie_vertex *old = &from->vertices[to->count];
        const brio_vec2 move = brio_vec_scale(brio_vec_subtract(middle, old->point), amount);
        to->vertices[to->count] = (lottie_vertex){brio_vec_add(old->point, move),
                                                  brio_vec_step(brio_vec_scale(old->in, 1 + amount), move, -2),
                                                  brio_vec_step(brio_vec_scale(old->out, 1 + amount), move, -2)};
    }
}

static size_t ridges_of(const double numbers[3]) {
    return (size_t)brio_clamp(numbers[1] + 0.5, 0, MAX_RIDGES);
}

/* Its numbers are its size, the ridges on each segment, and 2 if they are smooth. */
static void zigzag(const contour *from, const double numbers[3], contour *to) {
    const size_t steps = ridges_of(numbers) + 1;
    const double handle = numbers[2] == 2 ? 0.5 / (double)steps : 0;
    for (size_t i = 0; i < from->count; i++) {
        const lottie_vertex *start = &from->vertices[i], *end = neighbour(from, i, 1), *before = neighbour(from, i, -1);
        const bool last = !from->closed && i + 1 == from->count;
        /* Handles at the thirds space a straight edge's ridges evenly. */
        const double third = brio_vec_length(start->out) + brio_vec_length(end->in) == 0 ? 1.0 / 3 : 0;
        const brio_vec2 out = brio_vec_step(start->out, way_to(start, end), third);
        const brio_vec2 in = brio_vec_step(end->in, way_to(end, start), third);
        const brio_cubic curve = brio_cubic_of((const brio_vec2[]){start->point, brio_vec_add(start->point, out),
                                                                   brio_vec_add(end->point, in), end->point});
        const double length = brio_vec_length(way_to(start, end));
        for (size_t step = 0; step < (last ? 1 : steps); step++) {
            const double t = (double)step / (double)steps;
            brio_vec2 way = step > 0 ? brio_cubic_velocity(&curve, t)
                                     : way_to(!from->closed && i == 0 ? start : before, last ? start : end);
            way = brio_vec_scale(way, 1 / brio_max(brio_vec_length(way), 1e-30));
            const double side = to->count % 2 ? -numbers[0] : numbers[0];
            const double behind = step > 0 ? length : brio_vec_length(way_to(before, start));
            to->vertices[to->count++] =
                (lottie_vertex){brio_vec_step(brio_cubic_point(&curve, t), brio_vec_normal(way), side),
                                brio_vec_scale(way, -behind * handle), brio_vec_scale(way, length * handle)};
        }
    }
}

static contour read_contour(const brio_outline *outline, size_t index, lottie_vertex *room) {
    contour path = {room, 1, outline->contours[index].closed};
    brio_cursor at = brio_cursor_of(outline, &outline->contours[index]);
    room[0] = (lottie_vertex){*at.start};
    for (; at.verb < at.end && *at.verb != BRIO_VERB_CLOSE; brio_cursor_next(&at)) {
        lottie_vertex *next = &room[path.count++];
        *next = (lottie_vertex){*brio_cursor_to(&at)};
        if (!brio_cursor_is_curve(&at)) continue;
        next[-1].out = brio_vec_subtract(at.from[1], at.from[0]);
        next->in = brio_vec_subtract(at.from[2], at.from[3]);
    }
    if (path.closed && path.count > 1 && brio_vec_equal(room[path.count - 1].point, room->point))
        room->in = room[--path.count].in;
    return path;
}

static brio_result make_reshaped(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    static reshaper *const reshapers[] = {round_corners, pucker, zigzag};
    brio_outline *input = self->inputs[0]->outline;
    double numbers[3];
    for (int i = 0; i < 3; i++) numbers[i] = brio_lottie_number(self->tracks[i], frame, 0);
    if (numbers[0] == 0 || input->contour_count == 0) {
        *out = brio_outline_retain(input);
        return BRIO_OK;
    }
    const size_t growth = 2 + ridges_of(numbers);
    if (input->verb_count * growth > 2 * (size_t)BRIO_MAX_OUTLINE_VERBS) return brio_too_many_verbs(error);
    lottie_vertex *room = brio_allocate(self->allocator, input->verb_count * (1 + growth), sizeof *room);
    brio_outline **made = brio_allocate(self->allocator, input->contour_count, sizeof(brio_outline *));
    brio_result result = room && made ? BRIO_OK : BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < input->contour_count && result == BRIO_OK; i++) {
        contour from = read_contour(input, i, room), to = {room + input->verb_count};
        reshapers[self->mode](&from, numbers, &to);
        result = brio_lottie_contour(self->allocator, to.vertices, to.count, from.closed, &made[i], error);
    }
    if (result == BRIO_OK) result = brio_outline_join(self->allocator, made, input->contour_count, out, error);
    for (size_t i = 0; made && i < input->contour_count; i++) brio_outline_release(made[i]);
    brio_free(self->allocator, made);
    brio_free(self->allocator, room);
    return result;
}

lottie_geometry *brio_lottie_expanded(lottie_reader *reader, lottie_geometry *input, lottie_track *distance) {
    if (!track_differs(distance, 0)) return input;
    return brio_lottie_geometry(
        reader, (lottie_geometry){make_offset, {distance}, .inputs = &input, .input_count = 1, .mode = 2});
}

bool brio_lottie_modify(lottie_reader *reader, const json_t *item, lottie_geometry **paths, size_t count) {
    static const struct {
        char type[3], keys[3][3];
    } kinds[] = {{"rd", {"r"}}, {"pb", {"a"}}, {"zz", {"s", "r", "pt"}}, {"op", {"a", "ml"}}, {"tm", {"s", "e", "o"}}};
    enum { OFFSET = 3, TRIM };
    int kind = 0;
    while (kind <= TRIM && !has_string(item, "ty", kinds[kind].type)) kind++;
    if (kind > TRIM) return false;
    lottie_geometry *inputs[2] = {0};
    lottie_geometry model = {kind == TRIM     ? make_trimmed
                             : kind == OFFSET ? make_offset
                                              : make_reshaped,
                             .inputs = inputs, .input_count = 1,
                             .mode = kind == OFFSET ? whole_of(item, "lj", 1) : kind};
    for (int i = 0; i < 3 && *kinds[kind].keys[i]; i++)
        model.tracks[i] = brio_lottie_track(reader, item, kinds[kind].keys[i]);
    if (kind == TRIM && whole_of(item, "m", 1) == IN_TURN && count > 1) {
        double *distances = brio_import_allocate(reader->importer, count + 1, sizeof *distances);
        inputs[model.input_count++] = brio_lottie_geometry(
            reader, (lottie_geometry){make_distances, .inputs = paths, .input_count = count, .distances = distances});
    }
    for (size_t i = 0; i < count; i++) {
        inputs[0] = paths[i];
        if (kind == TRIM) model.mode = (int)i;
        paths[i] = brio_lottie_geometry(reader, model);
    }
    return true;
}
