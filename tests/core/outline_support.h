/* What the tests of outlines share: short ways to make them, and a small picture to draw them in. */
#ifndef TESTS_OUTLINE_SUPPORT_H
#define TESTS_OUTLINE_SUPPORT_H

#include <brio/draw_outline.h>

#include "support/check.h"

enum { PLATE_SIZE = 96 };

/* Coverage, from 0 to 1. */
typedef struct plate {
    double at[PLATE_SIZE][PLATE_SIZE];
    double area;
} plate;

brio_outline *outline_of(const char *path_data);
/* Lines and curves within 10 to 86, with repeated points, cusps and turns on the spot. */
brio_outline *random_outline(uint64_t *seed, int most_contours);

/* Clipped to the plate. */
brio_pen plate_pen(brio_transform transform);
/* These results last until the next call of any of them. */
const plate *plate_of_list(const brio_draw_list *list);
/* The stroke if there is one, and otherwise the nonzero fill. */
const plate *plate_of(const brio_outline *outline, const brio_stroke *stroke, brio_transform transform);
const plate *plate_of_text(const char *path_data, const brio_stroke *stroke);

double plate_difference(const plate *a, const plate *b); /* the largest */

/* Points along every segment, by the definition of a Bezier curve. Between contours there is one NaN. */
size_t trace_outline(const brio_outline *outline, int steps, brio_vec2 *points, size_t capacity);

#endif
