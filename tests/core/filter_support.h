/* Filtering a picture of 15 bits a channel, and reading the result before it is rounded to 8. */
#ifndef TESTS_FILTER_SUPPORT_H
#define TESTS_FILTER_SUPPORT_H

#include "raster_support.h"

#include <brio/layer.h>

#define LEVEL 128.0 /* one of 255, in a channel */

/* Transparent. */
brio_surface surface_make(int left, int top, int right, int bottom);
void surface_free(brio_surface *surface);
/* In levels; 0 outside the box. */
double surface_level(const brio_surface *surface, int x, int y, int channel);
/* Mixes in a premultiplied colour, in levels, by the exact area that the rectangle covers. */
void surface_paint(const brio_surface *surface, brio_rect rect, const double color[4]);
void surface_fill_noise(const brio_surface *surface, uint64_t *seed);
/* The greatest in levels, within the box of `a`. */
double surface_difference(const brio_surface *a, const brio_surface *b);

typedef struct filtering {
    brio_filter_desc filter;
    const brio_transform *transform; /* NULL for the identity */
    const brio_surface *map;
    brio_simd simd;
    shuffler *jobs;
    bool backdrop; /* the source is the frame, and is filtered as what lies behind a layer */
} filtering;

/* Sets `result`, which has no negative coordinates, to that part of the filtered source. */
void filter_into(const brio_surface *result, const brio_surface *source, filtering how);
/* The same, in a new surface from (0, 0). */
brio_surface filtered(const brio_surface *source, filtering how, int width, int height);

#endif
