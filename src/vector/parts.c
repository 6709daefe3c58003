/* Outlines from parts of others: several as one, and a stretch of one. */
#include "base/error.h"
#include "vector/builder.h"
#include "vector/edges.h"
#include "vector/outline.h"

#include <string.h>

#define SLACK 1e-9 /* of the length; distances closer than this differ only by rounding */

brio_result brio_outline_join(const brio_allocator *allocator, brio_outline *const *outlines, size_t count,
                              brio_outline **out, brio_error *error) {
    *out = NULL;
    size_t verbs = 0, points = 0, contours = 0;
    for (size_t i = 0; i < count; i++) {
        verbs += outlines[i]->verb_count, points += outlines[i]->point_count, contours += outlines[i]->contour_count;
        if (verbs > BRIO_MAX_OUTLINE_VERBS) return brio_too_many_verbs(error);
    }
    brio_outline *joined = brio_outline_allocate(allocator, verbs, points, contours);
    if (!joined) return BRIO_NO_MEMORY(error);
    verbs = points = 0;
    for (size_t i = 0; i < count; verbs += outlines[i]->verb_count, points += outlines[i]->point_count, i++) {
        memcpy(joined->verbs + verbs, outlines[i]->verbs, outlines[i]->verb_count);
        memcpy(joined->points + points, outlines[i]->points, outlines[i]->point_count * sizeof *joined->points);
    }
    return brio_outline_seal(joined, out, error);
}

/* `from` and `to` are distances along the segment. */
static void add_segment(brio_builder *builder, const brio_cursor *at, double length, double from, double to,
                        bool begins) {
    brio_cubic curve = brio_cursor_cubic(at);
    bool curved = brio_cursor_is_curve(at);
    double first = brio_max(from / length, 0), last = brio_min(to / length, 1);
    if (curved && (first > 0 || last < 1)) {
        brio_ruler ruler;
        brio_ruler_measure(&ruler, &curve);
        if (first > 0) first = brio_ruler_parameter(&ruler, from);
        if (last < 1) last = brio_ruler_parameter(&ruler, to);
    }
    curve = brio_cubic_part(&curve, first, last);
    brio_vec2 end = last < 1 ? brio_cubic_point(&curve, 1) : *brio_cursor_to(at);
    if (begins) brio_builder_move(builder, curve.start);
    if (!curved) brio_builder_line(builder, end);
    if (curved) {
        brio_builder_cubic(builder, brio_vec_add(builder->at, curve.sides[0]), brio_vec_subtract(end, curve.sides[2]),
                           end);
    }
}

/* Between two distances along a contour. Returns whether there is anything. */
static bool add_span(brio_builder *builder, const brio_outline *outline, const brio_contour *contour, double from,
                     double to, bool begins) {
    const double *lengths = brio_outline_lengths(outline), whole = lengths[contour->first_verb - 1];
    const double slack = whole * SLACK;
    bool added = false;
    double distance = 0;
    for (brio_cursor at = brio_cursor_of(outline, contour); at.verb < at.end; brio_cursor_next(&at)) {
        double length = lengths[at.verb - outline->verbs];
        if (brio_min(to, distance + length) - brio_max(from, distance) > slack) {
            add_segment(builder, &at, length, from - distance, to - distance, begins && !added);
            added = true;
        }
        distance += length;
    }
    if (added && contour->closed && from <= slack && to >= whole - slack) brio_builder_close(builder);
    return added;
}

brio_result brio_outline_trim(brio_outline *outline, double from, double to, double offset, brio_outline **out,
                              brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_finite("trim", from + to + offset, error));
    const brio_stretch part = brio_trimmed_stretch(from, to, offset);
    if (part.length >= 1) {
        *out = brio_outline_retain(outline);
        return BRIO_OK;
    }
    const double total = part.length > 0 ? brio_outline_length(outline) : 0;
    double start = part.start * total, end = start + part.length * total;
    brio_builder builder = brio_builder_make(&outline->allocator);
    for (size_t i = 0; i < outline->contour_count && total > 0; i++) {
        const brio_contour *contour = &outline->contours[i];
        bool joins = add_span(&builder, outline, contour, start, end, true) && contour->closed;
        (void)add_span(&builder, outline, contour, start - total, end - total, !joins); /* what has come round */
        start -= outline->lengths[contour->first_verb - 1], end -= outline->lengths[contour->first_verb - 1];
    }
    return brio_builder_finish(&builder, out, error);
}
