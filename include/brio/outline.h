/* Outlines: contours of lines and curves, to fill, stroke, morph and travel. brio/draw_outline.h draws them. */
#ifndef BRIO_OUTLINE_H
#define BRIO_OUTLINE_H

#include <brio/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_OUTLINE_VERBS 1000000 /* in one outline; an arc is a curve for each 45 degrees */
#define BRIO_MAX_COORDINATE 1e100      /* either side of 0 */
#define BRIO_MAX_DASHES 1000000        /* in one stroke */
#define BRIO_MAX_DASH_LENGTHS 256      /* in one pattern */

/* It never changes. It is shared by counting references, so all who hold it must be on one thread. Each call that makes
 * one gives the caller one reference, and takes NULL as the allocator for the C library's. */
typedef struct brio_outline brio_outline;

typedef enum brio_verb {
    BRIO_VERB_MOVE = 0,     /* one point, which starts a contour */
    BRIO_VERB_LINE = 1,     /* one point */
    BRIO_VERB_CUBIC = 2,    /* two controls and an end */
    BRIO_VERB_CLOSE = 3,    /* no point: a line back to the contour's start, and a join there */
    BRIO_VERB_QUADRATIC = 4 /* a control and an end; it is stored as a cubic */
} brio_verb;

typedef struct brio_outline_data {
    const uint8_t *verbs; /* brio_verb; the first is a move */
    size_t verb_count;
    const brio_vec2 *points;
    size_t point_count;
} brio_outline_data;

BRIO_API brio_result brio_outline_create(const brio_allocator *allocator, const brio_outline_data *data,
                                         brio_outline **out, brio_error *error);
/* One contour of straight lines. */
BRIO_API brio_result brio_outline_from_points(const brio_allocator *allocator, const brio_vec2 *points, size_t count,
                                              bool closed, brio_outline **out, brio_error *error);
/* From `length` bytes of SVG path data. An error names the character at fault. Blank text gives an empty outline. */
BRIO_API brio_result brio_outline_parse(const brio_allocator *allocator, const char *text, size_t length,
                                        brio_outline **out, brio_error *error);
/* Clockwise from the left end of the top side. `radii` is NULL, or four, clockwise from the top left corner. As in CSS,
 * they all shrink in proportion until no two overlap. */
BRIO_API brio_result brio_outline_rect(const brio_allocator *allocator, brio_rect rect, const double *radii,
                                       brio_outline **out, brio_error *error);
/* The ellipse that fills `rect`, clockwise from its top. */
BRIO_API brio_result brio_outline_ellipse(const brio_allocator *allocator, brio_rect rect, brio_outline **out,
                                          brio_error *error);

/* These give a changed copy, on the same allocator. */
BRIO_API brio_result brio_outline_close(const brio_outline *outline, brio_outline **out, brio_error *error);
BRIO_API brio_result brio_outline_transform(const brio_outline *outline, const brio_transform *transform,
                                            brio_outline **out, brio_error *error);
/* Each corner between two straight lines becomes an arc of `radius`, or of less where the lines are too short. */
BRIO_API brio_result brio_outline_round(const brio_outline *outline, double radius, brio_outline **out,
                                        brio_error *error);
/* The part between two fractions of its length, as a stroke's trim leaves it, but to be filled too. */
BRIO_API brio_result brio_outline_trim(brio_outline *outline, double from, double to, double offset, brio_outline **out,
                                       brio_error *error);

/* The contours of them all, as they are. */
BRIO_API brio_result brio_outline_join(const brio_allocator *allocator, brio_outline *const *outlines, size_t count,
                                       brio_outline **out, brio_error *error);
typedef enum brio_combination {
    BRIO_UNION = 0,
    BRIO_DIFFERENCE = 1, /* the first without the others */
    BRIO_INTERSECTION = 2,
    BRIO_EXCLUSION = 3 /* what an odd number of them cover */
} brio_combination;
/* The border of an area that is made of theirs, each filled by the nonzero rule. Its curves are straight edges, within
 * 1/8000 of an outline's size. */
BRIO_API brio_result brio_outline_combine(const brio_allocator *allocator, brio_outline *const *outlines, size_t count,
                                          brio_combination combination, brio_outline **out, brio_error *error);

BRIO_API brio_outline *brio_outline_retain(brio_outline *outline);
BRIO_API void brio_outline_release(brio_outline *outline);

/* Borrowed from the outline. Every contour is a move and at least one more verb, and there are no quadratics. */
BRIO_API brio_outline_data brio_outline_read(const brio_outline *outline);
/* Equal for equal verbs and points. */
BRIO_API uint64_t brio_outline_hash(const brio_outline *outline);
/* Around the curves, not their controls. All zero for an empty outline. */
BRIO_API brio_rect brio_outline_bounds(const brio_outline *outline);
/* Of all the contours together. */
BRIO_API double brio_outline_length(const brio_outline *outline);
/* Writes path data, to 9 significant digits, as snprintf would: it returns the length that the whole text needs. */
BRIO_API size_t brio_outline_format(const brio_outline *outline, char *text, size_t size);

/* Filling closes every contour. */
typedef enum brio_fill_rule { BRIO_FILL_NONZERO = 0, BRIO_FILL_EVENODD = 1 } brio_fill_rule;

/* A point on the outline itself is inside. */
BRIO_API bool brio_outline_contains(const brio_outline *outline, brio_fill_rule rule, brio_vec2 point);

typedef enum brio_cap { BRIO_CAP_BUTT = 0, BRIO_CAP_ROUND = 1, BRIO_CAP_SQUARE = 2 } brio_cap;
typedef enum brio_join { BRIO_JOIN_MITER = 0, BRIO_JOIN_ROUND = 1, BRIO_JOIN_BEVEL = 2 } brio_join;

/* A stroke is centred on its outline, and follows SVG's rules. */
typedef struct brio_stroke {
    double width; /* 0 draws nothing */
    brio_cap cap;
    brio_join join;
    double miter_limit;   /* 1 or more; 0 means 4 */
    const double *dashes; /* lengths, on and off in turn, from the start of each contour; an odd count is used twice */
    size_t dash_count;
    double dash_offset; /* how far into the pattern a contour starts */
    /* If `trimmed`, only the part between two fractions of the whole outline's length shows. They are held to 0 to 1,
     * and may be in either order. The offset moves that part along, and what passes the end comes in at the start.
     * Dashes stay where they are. */
    bool trimmed;
    double trim_from, trim_to, trim_offset;
} brio_stroke;

/* The border of what lies within `distance` of its area, or if that is negative so far inside it. It has straight
 * edges, as a combination has. */
BRIO_API brio_result brio_outline_offset(const brio_outline *outline, double distance, brio_join join,
                                         double miter_limit, brio_outline **out, brio_error *error);

/* Upright bounds that the stroke stays within. They allow for the longest miters and caps, so they may be loose. */
BRIO_API brio_rect brio_stroke_bounds(const brio_outline *outline, const brio_stroke *stroke);

/* Two outlines with their contours and points matched, so that the shapes between them are quick to make. */
typedef struct brio_morph brio_morph;

/* It holds a reference to each, and uses the allocator of `from`. Contours pair in order and point by point if the two
 * outlines have the same numbers of them, unless closed ones would twist. With `in_order` they do even then, as in
 * Lottie. */
BRIO_API brio_result brio_morph_create(brio_outline *from, brio_outline *to, bool in_order, brio_morph **out,
                                       brio_error *error);
BRIO_API void brio_morph_destroy(brio_morph *morph);
/* Gives the caller a reference: to `from` at 0 and to `to` at 1. Beyond them the points go straight on. */
BRIO_API brio_result brio_morph_at(const brio_morph *morph, double fraction, brio_outline **out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
