/* Fills and strokes, plain or with a gradient. */
#include <brio/gradient.h>

#include "assets/lottie/reader.h"
#include "base/hash.h"
#include "vector/outline.h"

enum { MAX_STOPS = 250, MAX_DASHES = 16, MOST_HALVINGS = 8 };
#define CHORD_TOLERANCE 0.5  /* units */
#define SHORTEST_DASHES 0.05 /* units in a period; finer ones are drawn as a solid line */

typedef struct gradient {
    lottie_track *tracks[5]; /* its stops, start, end, and its highlight's distance and angle */
    size_t color_count;
    bool radial;
    const brio_allocator *allocator;
    uint64_t hash;
    brio_paint *paint;
} gradient;

/* A list of stops, each its place and then `stride - 1` numbers. */
typedef struct ramp {
    const double *numbers;
    size_t count, stride, next;
} ramp;

static double next_place(const ramp *list) {
    return list->next < list->count ? list->numbers[list->next * list->stride] : HUGE_VAL;
}

/* At a place between the stop before the next and that one. */
static float channel_at(const ramp *list, double place, size_t channel) {
    if (list->count == 0) return 1;
    const double *from = list->numbers + (list->next - (list->next > 0)) * list->stride;
    const double *to = list->next < list->count ? list->numbers + list->next * list->stride : from;
    double fraction = *to > *from ? brio_clamp((place - *from) / (*to - *from), 0, 1) : 1;
    return (float)brio_clamp(brio_lerp(from[channel], to[channel], fraction), 0, 1);
}

/* Colours and opacities have stops of their own. */
static uint32_t merge_stops(ramp colors, ramp alphas, brio_paint_stop *stops) {
    uint32_t count = 0;
    while (colors.next < colors.count || alphas.next < alphas.count) {
        const double place = brio_min(next_place(&colors), next_place(&alphas));
        const float at = (float)brio_clamp(place, count > 0 ? (double)stops[count - 1].at : 0, 1);
        stops[count++] = (brio_paint_stop){at,
                                           {channel_at(&colors, place, 1), channel_at(&colors, place, 2),
                                            channel_at(&colors, place, 3), channel_at(&alphas, place, 1)}};
        alphas.next += next_place(&alphas) == place;
        colors.next += next_place(&colors) == place;
    }
    return count;
}

static brio_result make_paint(gradient *self, double frame, brio_error *error) {
    const brio_vec2 from = brio_lottie_pair(self->tracks[1], frame, 0),
                    to = brio_lottie_pair(self->tracks[2], frame, 0);
    const double reach = brio_clamp(brio_lottie_number(self->tracks[3], frame, 0) / 100, -0.99, 0.99);
    const brio_transform turn =
        brio_transform_make(from, brio_lottie_number(self->tracks[4], frame, 0), (brio_vec2){reach, reach});
    const brio_vec2 focus = brio_transform_point(&turn, brio_vec_subtract(to, from));
    const lottie_sample list = brio_lottie_sample(self->tracks[0], frame);
    const size_t colors = self->color_count < list.count / 4 ? self->color_count : list.count / 4;
    const size_t alphas = (size_t)brio_min((double)(list.count - 4 * colors) / 2, MAX_STOPS);
    brio_paint_stop *stops = brio_allocate(self->allocator, colors + alphas + 1, sizeof *stops);
    if (!stops) return BRIO_NO_MEMORY(error);
    uint32_t count = merge_stops((ramp){list.numbers, colors < MAX_STOPS ? colors : MAX_STOPS, 4},
                                 (ramp){list.numbers + 4 * colors, alphas, 2}, stops);
    brio_paint *paint;
    brio_result result = brio_straight_gradient(
        &BRIO_GRADIENT_DESC(.allocator = *self->allocator, .type = self->radial ? BRIO_PAINT_RADIAL : BRIO_PAINT_LINEAR,
                            .stops = stops, .stop_count = count + (count == 0), .from = &from, .to = &to,
                            .focus = self->radial && reach != 0 ? &focus : NULL),
        &paint, error);
    brio_free(self->allocator, stops);
    if (result == BRIO_OK) brio_paint_release(self->paint), self->paint = paint;
    return result;
}

static brio_result read_gradient(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    gradient *self = source->object;
    uint64_t hash = 0;
    for (size_t i = 0; i < BRIO_COUNT(self->tracks); i++) {
        if (!track_moves(self->tracks[i])) continue;
        const lottie_sample sample = brio_lottie_sample(self->tracks[i], frame);
        hash = brio_hash_bytes(hash, sample.numbers, sample.count * sizeof *sample.numbers);
    }
    if (!self->paint || hash != self->hash) BRIO_TRY(make_paint(self, frame, error));
    self->hash = hash;
    *out = (brio_value)BRIO_PAINT(self->paint);
    return BRIO_OK;
}

static void release_gradient(void *self) {
    brio_paint_release(((gradient *)self)->paint);
}

static void bind_gradient(lottie_reader *reader, uint32_t part, const char *name, const json_t *item) {
    static const char *const keys[] = {"k", "s", "e", "h", "a"};
    gradient *self = brio_import_allocate(reader->importer, 1, sizeof *self);
    if (!self || !brio_import_own(reader->importer, release_gradient, self)) return;
    const json_t *stops = brio_lottie_slot(reader, member(item, "g"));
    *self = (gradient){.color_count = (size_t)brio_max(brio_lottie_member(stops, "p", LOTTIE_LARGEST), 0),
                       .radial = whole_of(item, "t", 1) == 2,
                       .allocator = reader->importer->allocator};
    bool moves = false;
    for (size_t i = 0; i < BRIO_COUNT(keys); i++)
        moves |= track_moves(self->tracks[i] = brio_lottie_track(reader, i == 0 ? stops : item, keys[i]));
    if (whole_of(item, "t", 1) > 2) brio_import_warn(reader->importer, "a conic gradient is drawn as a linear one");
    if (self->tracks[0]) {
        brio_lottie_bind(reader, part, name, (lottie_source){read_gradient, self}, moves);
    } else {
        brio_import_warn(reader->importer, "a gradient without stops is left out");
        BRIO_IMPORT_SET(reader->importer, part, name, BRIO_COLOR(0, 0, 0, 0));
    }
}

typedef struct dashes {
    lottie_track *tracks[MAX_DASHES];
    size_t count;
    lottie_track *offset;
    lottie_geometry *paths;
    uint64_t hash; /* of the outline that `stretch` is for */
    double stretch;
    brio_vec2 pairs[MAX_DASHES];
} dashes;

/* Along chords, from which a curve's handles lie no further than CHORD_TOLERANCE. */
static double chord_length(const brio_cubic *curve, int halvings) {
    const brio_vec2 third = brio_cubic_mix(curve, 1.0 / 3, 1.0 / 3, 1.0 / 3);
    const brio_vec2 early = brio_vec_subtract(curve->sides[0], third), late = brio_vec_subtract(curve->sides[2], third);
    const double gap = brio_max(brio_max(fabs(early.x), fabs(early.y)), brio_max(fabs(late.x), fabs(late.y)));
    if (gap <= CHORD_TOLERANCE || halvings == MOST_HALVINGS) return 3 * brio_vec_length(third);
    const brio_cubic first = brio_cubic_part(curve, 0, 0.5), second = brio_cubic_part(curve, 0.5, 1);
    return chord_length(&first, halvings + 1) + chord_length(&second, halvings + 1);
}

/* Browsers, Android and Skottie all lay dashes along such chords, which are a little shorter than the curve. Designers
 * fit their patterns to what those show, and the difference adds up, so the pattern is stretched by as much. */
static brio_result find_stretch(dashes *self, double frame, brio_error *error) {
    BRIO_TRY(brio_lottie_update(self->paths, frame, error));
    const brio_outline *outline = self->paths->outline;
    if (self->stretch > 0 && self->hash == outline->hash) return BRIO_OK;
    double length = 0;
    for (size_t i = 0; i < outline->contour_count; i++) {
        for (brio_cursor at = brio_cursor_of(outline, &outline->contours[i]); at.verb < at.end; brio_cursor_next(&at)) {
            const brio_cubic curve = brio_cursor_cubic(&at);
            length += chord_length(&curve, 0);
        }
    }
    self->stretch = length > 0 ? brio_clamp(brio_outline_length(outline) / length, 1, 2) : 1;
    self->hash = outline->hash;
    return BRIO_OK;
}

static brio_result read_dash_offset(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    dashes *self = source->object;
    BRIO_TRY(find_stretch(self, frame, error));
    *out = (brio_value)BRIO_NUMBER(brio_lottie_number(self->offset, frame, 0) * self->stretch);
    return BRIO_OK;
}

/* An odd count is used twice. */
static brio_result read_dashes(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    dashes *self = source->object;
    size_t count = self->count % 2 ? self->count : self->count / 2;
    double period = 0;
    BRIO_TRY(find_stretch(self, frame, error));
    for (size_t i = 0; i < count; i++) {
        self->pairs[i].x = brio_max(brio_lottie_number(self->tracks[2 * i % self->count], frame, 0), 0);
        self->pairs[i].y = brio_max(brio_lottie_number(self->tracks[(2 * i + 1) % self->count], frame, 0), 0);
        self->pairs[i] = brio_vec_scale(self->pairs[i], self->stretch);
        period += self->pairs[i].x + self->pairs[i].y;
    }
    if (period < SHORTEST_DASHES) memset(self->pairs, 0, sizeof self->pairs);
    *out = (brio_value)BRIO_PAIRS(self->pairs, count);
    return BRIO_OK;
}

static void bind_dashes(lottie_reader *reader, uint32_t part, const json_t *list, lottie_geometry *paths) {
    dashes *self = json_array_size(list) > 0 ? brio_import_allocate(reader->importer, 1, sizeof *self) : NULL;
    if (!self) return;
    bool moves = (self->paths = paths)->moves;
    for (size_t i = 0; i < json_array_size(list) && i < MAX_DASHES; i++) {
        lottie_track *track = brio_lottie_track(reader, json_array_get(list, i), "v");
        if (has_string(json_array_get(list, i), "n", "o")) {
            self->offset = track;
        } else {
            moves |= track_moves(self->tracks[self->count++] = track);
        }
    }
    if (self->count == 0) return;
    brio_lottie_bind(reader, part, "stroke.dash", (lottie_source){read_dashes, self}, moves);
    if (track_differs(self->offset, 0)) {
        brio_lottie_bind(reader, part, "stroke.dash_offset", (lottie_source){read_dash_offset, self},
                         paths->moves || self->offset->moves);
    }
}

static void bind_stroke(lottie_reader *reader, uint32_t part, const json_t *item) {
    brio_importer *importer = reader->importer;
    int cap = whole_of(item, "lc", 2), join = whole_of(item, "lj", 2);
    brio_lottie_bind_amount(reader, part, "stroke.width", brio_lottie_track(reader, item, "w"), 1, LOTTIE_LARGEST, -1);
    if (cap > 1) BRIO_IMPORT_SET(importer, part, "stroke.cap", BRIO_STRING(cap == 2 ? "round" : "square"));
    if (join > 1) BRIO_IMPORT_SET(importer, part, "stroke.join", BRIO_STRING(join == 2 ? "round" : "bevel"));
    lottie_track *limit = brio_lottie_track(reader, item, member(item, "ml2") ? "ml2" : "ml");
    if (track_moves(limit)) brio_lottie_bind_amount(reader, part, "stroke.miter_limit", limit, 1, LOTTIE_LARGEST, 4);
    if (!track_moves(limit) && join <= 1)
        BRIO_IMPORT_SET(importer, part, "stroke.miter_limit",
                        BRIO_NUMBER(brio_max(brio_lottie_number(limit, 0, 4), 1)));
}

void brio_lottie_style(lottie_reader *reader, uint32_t part, const json_t *item, lottie_geometry *paths) {
    brio_lottie_bind_outline(reader, part, paths);
    const char *type = brio_lottie_string(item, "ty");
    bool stroked = strchr(type, 's') != NULL;
    const char *name = stroked ? "stroke.color" : "color";
    if (*type == 'g') {
        bind_gradient(reader, part, name, item);
    } else {
        brio_lottie_bind_color(reader, part, name, brio_lottie_track(reader, item, "c"));
    }
    if (stroked) bind_stroke(reader, part, item);
    if (stroked) bind_dashes(reader, part, member(item, "d"), paths);
    if (!stroked && whole_of(item, "r", 1) == 2)
        BRIO_IMPORT_SET(reader->importer, part, "fill_rule", BRIO_STRING("evenodd"));
    brio_lottie_bind_opacity(reader, part, brio_lottie_track(reader, item, "o"));
    brio_lottie_set_blend(reader, part, item);
}
