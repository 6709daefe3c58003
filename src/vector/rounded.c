/* Ellipses, and rects and polygons with round corners. */
#include "base/error.h"
#include "vector/builder.h"
#include "vector/outline.h"

static brio_result check_rect(brio_rect rect, brio_error *error) {
    const double most = BRIO_MAX_COORDINATE;
    BRIO_TRY(brio_check_range("x", rect.x, -most, most, error));
    BRIO_TRY(brio_check_range("y", rect.y, -most, most, error));
    BRIO_TRY(brio_check_range("width", rect.width, 0, most, error));
    return brio_check_range("height", rect.height, 0, most, error);
}

brio_result brio_outline_ellipse(const brio_allocator *allocator, brio_rect rect, brio_outline **out,
                                 brio_error *error) {
    *out = NULL;
    BRIO_TRY(check_rect(rect, error));
    brio_vec2 radii = {rect.width / 2, rect.height / 2}, centre = {rect.x + radii.x, rect.y + radii.y};
    brio_builder builder = brio_builder_make(allocator);
    brio_builder_move(&builder, (brio_vec2){centre.x, centre.y - radii.y});
    brio_builder_arc(&builder, centre, radii, -90, 360);
    brio_builder_close(&builder);
    return brio_builder_finish(&builder, out, error);
}

static brio_result fit_radii(brio_rect rect, const double *given, double radii[4], brio_error *error) {
    for (int i = 0; i < 4; i++) {
        radii[i] = given ? given[i] : 0;
        BRIO_TRY(brio_check_range("radius", radii[i], 0, HUGE_VAL, error));
        radii[i] = brio_min(radii[i], BRIO_MAX_COORDINATE);
    }
    double factor = 1;
    for (int i = 0; i < 4; i++) {
        double side = i % 2 == 0 ? rect.width : rect.height, both = radii[i] + radii[(i + 1) % 4];
        if (both > side) factor = brio_min(factor, side / both);
    }
    for (int i = 0; i < 4; i++) radii[i] *= factor;
    return BRIO_OK;
}

brio_result brio_outline_rect(const brio_allocator *allocator, brio_rect rect, const double *radii, brio_outline **out,
                              brio_error *error) {
    *out = NULL;
    double fitted[4];
    BRIO_TRY(check_rect(rect, error));
    BRIO_TRY(fit_radii(rect, radii, fitted, error));
    double right = rect.x + rect.width, bottom = rect.y + rect.height;
    const brio_vec2 corners[] = {{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
    brio_builder builder = brio_builder_make(allocator);
    brio_builder_move(&builder, (brio_vec2){rect.x + fitted[0], rect.y});
    brio_vec2 along = {1, 0};
    for (int i = 1; i <= 4; i++, along = brio_vec_normal(along)) {
        double radius = fitted[i % 4];
        brio_vec2 entry = brio_vec_step(corners[i % 4], along, -radius);
        if (i < 4 || radius > 0) brio_builder_line(&builder, entry);
        if (radius == 0) continue;
        brio_vec2 centre = brio_vec_step(entry, brio_vec_normal(along), radius);
        brio_builder_arc(&builder, centre, (brio_vec2){radius, radius}, 90.0 * (i - 2), 90);
    }
    if (fitted[0] > 0 && builder.result == BRIO_OK) builder.points[builder.point_count - 1] = builder.start;
    brio_builder_close(&builder);
    return brio_builder_finish(&builder, out, error);
}

/* The arc that takes a corner's place. With a radius of 0, both its ends are the corner. */
typedef struct fillet {
    brio_vec2 entry, exit;
    double radius;
    bool clockwise;
} fillet;

/* It takes at most half of each line, and leaves the rest to the next corner. */
static fillet fit_fillet(const brio_cursor *before, const brio_cursor *after, double radius) {
    brio_vec2 corner = *brio_cursor_to(before);
    fillet none = {corner, corner, 0, false};
    if (brio_cursor_is_curve(before) || brio_cursor_is_curve(after)) return none;
    brio_vec2 in = brio_vec_subtract(corner, *before->from), out = brio_vec_subtract(*brio_cursor_to(after), corner);
    double in_length = brio_vec_length(in), out_length = brio_vec_length(out), turn = brio_vec_cross(in, out);
    double half_tangent = fabs(turn) / (in_length * out_length + brio_vec_dot(in, out));
    if (!(half_tangent > 1e-9 && half_tangent < 1e9)) return none;
    double cut = brio_min(radius * half_tangent, brio_min(in_length, out_length) / 2);
    return (fillet){brio_vec_step(corner, in, -cut / in_length), brio_vec_step(corner, out, cut / out_length),
                    cut / half_tangent, turn > 0};
}

/* Moves on to a segment that is a curve or has a length. False at the contour's end. */
static bool skip_repeats(brio_cursor *at) {
    while (at->verb < at->end && !brio_cursor_is_curve(at) && brio_vec_equal(*at->from, *brio_cursor_to(at))) {
        brio_cursor_next(at);
    }
    return at->verb < at->end;
}

static void round_contour(brio_builder *builder, brio_cursor first, bool closed, double radius) {
    brio_builder_move(builder, *first.start);
    if (!skip_repeats(&first)) brio_builder_line(builder, *first.start);
    brio_cursor last = first;
    for (brio_cursor at = first; skip_repeats(&at); brio_cursor_next(&at)) last = at;
    if (closed && first.verb < first.end) brio_builder_move(builder, fit_fillet(&last, &first, radius).exit);
    for (brio_cursor at = first, next = first; at.verb < at.end; at = next) {
        brio_cursor_next(&next);
        bool inner = skip_repeats(&next);
        fillet corner = fit_fillet(&at, inner ? &next : &first, inner || closed ? radius : 0);
        if (brio_cursor_is_curve(&at)) {
            brio_builder_cubic(builder, at.from[1], at.from[2], at.from[3]);
            continue;
        }
        brio_builder_line(builder, corner.entry);
        brio_builder_arc_to(builder, (brio_vec2){corner.radius, corner.radius}, 0, false, corner.clockwise,
                            corner.exit);
    }
    if (closed) brio_builder_close(builder);
}

brio_result brio_outline_round(const brio_outline *outline, double radius, brio_outline **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_range("radius", radius, 0, HUGE_VAL, error));
    brio_builder builder = brio_builder_make(&outline->allocator);
    for (size_t i = 0; i < outline->contour_count; i++) {
        const brio_contour *contour = &outline->contours[i];
        round_contour(&builder, brio_cursor_of(outline, contour), contour->closed, radius);
    }
    return brio_builder_finish(&builder, out, error);
}
