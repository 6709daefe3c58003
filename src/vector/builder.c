#include "vector/builder.h"

#include "base/error.h"
#include "base/memory.h"
#include "vector/outline.h"

#include <string.h>

#define WIDEST_ARC 45 /* degrees in one cubic, which then strays by 4 millionths of the radius */

brio_builder brio_builder_make(const brio_allocator *allocator) {
    return (brio_builder){.allocator = allocator ? *allocator : (brio_allocator){0}};
}

static brio_result make_room(brio_builder *builder) {
    enum { FIRST_VERBS = 32, FIRST_POINTS = 48 }; /* a rounded rect or an ellipse fits */
    if (builder->verb_count == BRIO_MAX_OUTLINE_VERBS) return BRIO_ERROR_LIMIT;
    if (builder->verb_count < builder->verb_capacity && builder->point_count + 3 <= builder->point_capacity) {
        return BRIO_OK;
    }
    BRIO_TRY(brio_grow(&builder->allocator, &builder->verbs, &builder->verb_capacity, builder->verb_count + FIRST_VERBS,
                       1, NULL));
    return brio_grow(&builder->allocator, &builder->points, &builder->point_capacity,
                     builder->point_count + FIRST_POINTS, sizeof *builder->points, NULL);
}

static void append(brio_builder *builder, brio_verb verb, const brio_vec2 *points, size_t count) {
    if (builder->result == BRIO_OK) builder->result = make_room(builder);
    if (builder->result != BRIO_OK) return;
    builder->verbs[builder->verb_count++] = (uint8_t)verb;
    for (size_t i = 0; i < count; i++) builder->points[builder->point_count++] = points[i];
}

/* A move is written only with its first segment, so a move that leads nowhere leaves no trace. */
static void add_segment(brio_builder *builder, brio_verb verb, const brio_vec2 *points, size_t count) {
    if (!builder->drawing) {
        append(builder, BRIO_VERB_MOVE, &builder->start, 1);
        builder->contour_count++;
    }
    append(builder, verb, points, count);
    builder->closed = verb == BRIO_VERB_CLOSE;
    builder->drawing = !builder->closed;
    builder->at = count > 0 ? points[count - 1] : builder->start;
}

void brio_builder_move(brio_builder *builder, brio_vec2 to) {
    builder->start = builder->at = to;
    builder->drawing = builder->closed = false;
}

void brio_builder_line(brio_builder *builder, brio_vec2 to) {
    add_segment(builder, BRIO_VERB_LINE, &to, 1);
}

void brio_builder_cubic(brio_builder *builder, brio_vec2 first, brio_vec2 second, brio_vec2 to) {
    add_segment(builder, BRIO_VERB_CUBIC, (brio_vec2[]){first, second, to}, 3);
}

void brio_builder_quadratic(brio_builder *builder, brio_vec2 control, brio_vec2 to) {
    brio_vec2 from = builder->at;
    brio_builder_cubic(builder, brio_vec_step(from, brio_vec_subtract(control, from), 2.0 / 3),
                       brio_vec_step(to, brio_vec_subtract(control, to), 2.0 / 3), to);
}

void brio_builder_close(brio_builder *builder) {
    if (!builder->closed) add_segment(builder, BRIO_VERB_CLOSE, NULL, 0);
}

/* Rounding must not give a quarter turn a third curve. */
static int count_curves(double sweep) {
    return (int)brio_clamp(ceil(fabs(sweep) / WIDEST_ARC - 1e-6), 1, 360.0 / WIDEST_ARC);
}

/* For an arc of the unit circle. It has the sign of `degrees`. */
static double handle_length(double degrees) {
    if (fabs(degrees) == WIDEST_ARC) return copysign(0.265216489839544, degrees);
    brio_vec2 quarter = brio_direction(degrees / 4);
    return 4.0 / 3 * quarter.y / quarter.x;
}

static brio_vec2 stretched(brio_vec2 vector, brio_vec2 radii) {
    return (brio_vec2){vector.x * radii.x, vector.y * radii.y};
}

static brio_vec2 turned(brio_vec2 vector, brio_vec2 direction) {
    return brio_vec_step(brio_vec_scale(vector, direction.x), brio_vec_normal(vector), direction.y);
}

/* Rects and ellipses, which are made for every frame, need only eighths of a turn. */
static brio_vec2 direction_of(double degrees) {
    static const double cosines[] = {1,  0.7071067811865476,  0, -0.7071067811865476,
                                     -1, -0.7071067811865476, 0, 0.7071067811865476};
    int eighths = (int)brio_clamp(degrees / 45, -64, 64);
    if (eighths * 45 != degrees) return brio_direction(degrees);
    return (brio_vec2){cosines[(eighths + 64) % 8], cosines[(eighths + 70) % 8]};
}

void brio_builder_arc(brio_builder *builder, brio_vec2 centre, brio_vec2 radii, double from, double sweep) {
    int count = count_curves(sweep);
    double handle = handle_length(sweep / count);
    brio_vec2 before = direction_of(from);
    for (int i = 1; i <= count; i++) {
        brio_vec2 after = direction_of(from + sweep * i / count), to = brio_vec_add(centre, stretched(after, radii));
        brio_builder_cubic(builder, brio_vec_step(builder->at, stretched(brio_vec_normal(before), radii), handle),
                           brio_vec_step(to, stretched(brio_vec_normal(after), radii), -handle), to);
        before = after;
    }
}

/* It works in the space where the ellipse is the unit circle, and steps along chords: the centre of a nearly straight
 * arc lies so far away that points measured from it would lose their digits. */
void brio_builder_arc_to(brio_builder *builder, brio_vec2 radii, double rotation, bool large, bool clockwise,
                         brio_vec2 to) {
    if (brio_vec_equal(builder->at, to)) return;
    brio_vec2 axis = brio_direction(rotation);
    brio_vec2 chord = turned(brio_vec_subtract(to, builder->at), (brio_vec2){axis.x, -axis.y});
    radii = (brio_vec2){fabs(radii.x), fabs(radii.y)};
    chord = (brio_vec2){chord.x / radii.x, chord.y / radii.y};
    double half = brio_vec_length(chord) / 2;
    if (!isnormal(half)) { /* a radius is 0, or as good as infinite */
        brio_builder_line(builder, to);
        return;
    }
    brio_vec2 along = brio_vec_scale(chord, 0.5 / half);
    /* Radii that are too small grow. Near a half turn the root below would magnify their rounding. */
    if (half > 1 - 1e-14) radii = brio_vec_scale(radii, half), half = 1;
    double sweep = brio_atan2(half, sqrt(1 - half * half)) * (360 / BRIO_PI);
    sweep = (large ? 360 - sweep : sweep) * (clockwise ? 1 : -1);

    int count = count_curves(sweep);
    brio_vec2 half_step = brio_direction(sweep / count / 2), heading = turned(along, brio_direction(-sweep / 2));
    double handle = count == 1 ? 4.0 / 3 * half / (1 + half_step.x) : fabs(handle_length(sweep / count));
    for (int i = 1; i <= count; i++) {
        brio_vec2 middle = turned(heading, half_step), after = turned(middle, half_step), end = to;
        if (i < count) end = brio_vec_step(builder->at, turned(stretched(middle, radii), axis), 2 * fabs(half_step.y));
        brio_builder_cubic(builder, brio_vec_step(builder->at, turned(stretched(heading, radii), axis), handle),
                           brio_vec_step(end, turned(stretched(after, radii), axis), -handle), end);
        heading = after;
    }
}

brio_result brio_too_many_verbs(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the outline has more than the limit of %d segments",
                     BRIO_MAX_OUTLINE_VERBS);
}

static brio_result make_outline(const brio_builder *builder, brio_outline **out, brio_error *error) {
    if (builder->result == BRIO_ERROR_LIMIT) return brio_too_many_verbs(error);
    if (builder->result != BRIO_OK) return BRIO_NO_MEMORY(error);
    brio_outline *outline =
        brio_outline_allocate(&builder->allocator, builder->verb_count, builder->point_count, builder->contour_count);
    if (!outline) return BRIO_NO_MEMORY(error);
    if (builder->verb_count > 0) {
        memcpy(outline->verbs, builder->verbs, builder->verb_count);
        memcpy(outline->points, builder->points, builder->point_count * sizeof *builder->points);
    }
    return brio_outline_seal(outline, out, error);
}

brio_result brio_builder_finish(brio_builder *builder, brio_outline **out, brio_error *error) {
    *out = NULL;
    brio_result result = make_outline(builder, out, error);
    brio_builder_free(builder);
    return result;
}

void brio_builder_free(brio_builder *builder) {
    brio_free(&builder->allocator, builder->verbs);
    brio_free(&builder->allocator, builder->points);
    *builder = brio_builder_make(&builder->allocator);
}
