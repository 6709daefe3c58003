/* The inside of an outline. */
#ifndef BRIO_VECTOR_OUTLINE_H
#define BRIO_VECTOR_OUTLINE_H

#include <brio/outline.h>

#include "vector/bounds.h"
#include "vector/curve.h"

typedef struct brio_contour {
    uint32_t first_point;
    uint32_t first_verb, end_verb; /* its segments: after its move, and with its close */
    bool closed;
} brio_contour;

/* One block holds it and its arrays. */
struct brio_outline {
    brio_allocator allocator;
    size_t references;
    uint64_t hash;
    brio_bounds bounds;
    size_t verb_count, point_count, contour_count;
    brio_vec2 *points;
    double *lengths; /* see brio_outline_lengths */
    brio_contour *contours;
    uint8_t *verbs;
};

/* Room for an outline, or NULL. The caller writes the verbs and points, as brio_outline_read describes them, and then
 * calls brio_outline_seal, which frees it if a point is out of range. */
brio_outline *brio_outline_allocate(const brio_allocator *allocator, size_t verb_count, size_t point_count,
                                    size_t contour_count);
brio_result brio_outline_seal(brio_outline *outline, brio_outline **out, brio_error *error);
/* An unsealed outline with the same verbs, or NULL. */
brio_outline *brio_outline_allocate_like(const brio_outline *outline);

/* For each verb: a segment's length, or for a move its whole contour's. They are measured at the first call. */
const double *brio_outline_lengths(const brio_outline *outline);

/* Under the nonzero rule, as if it were the only one. */
bool brio_contour_contains(const brio_outline *outline, const brio_contour *contour, brio_vec2 point);

/* A place among a contour's segments. */
typedef struct brio_cursor {
    const uint8_t *verb, *end;
    const brio_vec2 *from, *start; /* of the segment and of the contour; a curve's four points begin at `from` */
} brio_cursor;

static inline brio_cursor brio_cursor_of(const brio_outline *outline, const brio_contour *contour) {
    const brio_vec2 *start = outline->points + contour->first_point;
    return (brio_cursor){outline->verbs + contour->first_verb, outline->verbs + contour->end_verb, start, start};
}

static inline bool brio_cursor_is_curve(const brio_cursor *cursor) {
    return *cursor->verb == BRIO_VERB_CUBIC;
}

/* The segment's end. */
static inline const brio_vec2 *brio_cursor_to(const brio_cursor *cursor) {
    if (*cursor->verb == BRIO_VERB_CLOSE) return cursor->start;
    return cursor->from + (brio_cursor_is_curve(cursor) ? 3 : 1);
}

static inline brio_cubic brio_cursor_cubic(const brio_cursor *cursor) {
    if (brio_cursor_is_curve(cursor)) return brio_cubic_of(cursor->from);
    return brio_cubic_line(*cursor->from, *brio_cursor_to(cursor));
}

static inline void brio_cursor_next(brio_cursor *cursor) {
    cursor->from = brio_cursor_to(cursor);
    cursor->verb++;
}

#endif
