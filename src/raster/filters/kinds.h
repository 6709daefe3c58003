/* The filters that read their neighbours, by family. */
#ifndef BRIO_RASTER_FILTERS_KINDS_H
#define BRIO_RASTER_FILTERS_KINDS_H

#include "raster/filters/buffer.h"

#define BRIO_MAX_DISPLACEMENT 8192.0 /* pixels */

typedef struct brio_filter_family {
    brio_area (*reach)(const brio_placed_filter *filter, brio_area area);
    brio_area (*spread)(const brio_placed_filter *filter, brio_area source); /* NULL if it is as the reach */
    /* What `draw` needs is the first thing that it takes of the memory. NULL if it needs nothing. */
    void (*prepare)(const brio_filter_pass *pass, brio_filter_work *work);
    void (*draw)(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target);
    bool (*take)(const brio_filter_pass *pass, const brio_surface *tile); /* NULL if it never does */
} brio_filter_family;

const brio_filter_family *brio_soft_filters(void); /* blur, shadow, glow and bloom */
const brio_filter_family *brio_outline_filter(void);
const brio_filter_family *brio_pixelate_filter(void);
const brio_filter_family *brio_warp_filters(void); /* noise, ripple and displace */
const brio_filter_family *brio_custom_filters(void);

void brio_call_custom_filter(const brio_placed_filter *filter, const brio_surface *source, const brio_surface *target);

/* A straight colour as a pixel. */
static inline void brio_color_pixel(brio_color color, int16_t pixel[4]) {
    const float channels[4] = {color.r * color.a, color.g * color.a, color.b * color.a, color.a};
    for (int c = 0; c < 4; c++) pixel[c] = (int16_t)(channels[c] * BRIO_WHITE + 0.5f);
}

#endif
