/* Filters: what can be done to a layer's picture before it is shown. */
#ifndef BRIO_FILTER_H
#define BRIO_FILTER_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_SURFACE_WHITE (255 << 7) /* a full channel */
#define BRIO_FILTER_PARAMETERS 15

/* A part of a picture. A pixel is premultiplied R, G, B and A, each from 0 to BRIO_SURFACE_WHITE; colour above alpha is
 * added light. The picture is transparent outside the box. */
typedef struct brio_surface {
    int16_t *pixels;    /* the box's top left */
    ptrdiff_t stride;   /* channels from one row to the next */
    brio_pixel_box box; /* in output pixels */
    bool extends;       /* its border goes on outside the box instead, as a backdrop's does */
} brio_surface;

/* The pixel at (x, y) of the output, which must lie in the box. */
static inline int16_t *brio_surface_at(const brio_surface *surface, int32_t x, int32_t y) {
    return surface->pixels + (y - surface->box.top) * surface->stride + (ptrdiff_t)(x - surface->box.left) * 4;
}

/* The picture at any place, between its pixels and outside its box too. Pixel (0, 0) has its centre at (0.5, 0.5). */
BRIO_API void brio_surface_sample(const brio_surface *surface, double x, double y, int16_t pixel[4]);

/* What a program's own filter is given. It sets every pixel of `target`, from those of `source` that lie within its
 * reach. With a reach of 0 the two are the same memory. */
typedef struct brio_filter_call {
    brio_surface source, target;
    brio_transform transform; /* from the layer's units to output pixels */
    const float *parameters;
    void *user;
} brio_filter_call;

/* It is called for many parts of a picture, on several threads at once, and must not depend on where they are cut. */
typedef void brio_filter_function(const brio_filter_call *call);

typedef enum brio_filter_kind {
    BRIO_FILTER_BLUR = 1,
    BRIO_FILTER_SHADOW,
    BRIO_FILTER_GLOW,
    BRIO_FILTER_BLOOM,
    BRIO_FILTER_OUTLINE,
    BRIO_FILTER_FLASH,
    BRIO_FILTER_ADJUST,
    BRIO_FILTER_MATRIX,
    BRIO_FILTER_PIXELATE,
    BRIO_FILTER_NOISE,
    BRIO_FILTER_RIPPLE,
    BRIO_FILTER_DISPLACE,
    BRIO_FILTER_CUSTOM
} brio_filter_kind;

/* Lengths and places are in the layer's own units, so a filter moves, turns and scales with it. Colours have straight
 * alpha. Only the member that `kind` names is read. */
typedef struct brio_filter_desc {
    brio_filter_kind kind;
    union {
        /* A Gaussian, by its standard deviations along two axes, which `angle` turns. With y = 0 it is directional. */
        struct {
            float x, y, angle;
        } blur;
        /* The picture's alpha, moved, blurred and coloured, behind it. */
        struct {
            float x, y, blur;
            brio_color color;
            bool of_light; /* added light casts one too, by its brightest channel */
        } shadow;
        /* Light around the picture, which has nearly faded at `radius`. */
        struct {
            float radius, strength;
            brio_color color;
            float own_colors; /* 0 for light of `color` alone, to 1 for the picture's colours times `color` */
        } glow;
        /* Light from what is brighter than `threshold` (0 to 1), over the whole picture. */
        struct {
            float radius, strength, threshold;
        } bloom;
        /* A border with round corners, behind the picture. */
        struct {
            float width;
            brio_color color;
            bool of_light; /* added light has one too, by its brightest channel */
        } outline;
        /* Mixes the colours towards one, from 0 to 1, and keeps alpha. */
        struct {
            float amount;
            brio_color color;
        } flash;
        /* CSS's brightness(), contrast(), saturate() and hue-rotate(), in that order. 1, 1, 1 and 0 change nothing. */
        struct {
            float brightness, contrast, saturation, hue;
        } adjust;
        /* As SVG's feColorMatrix: a row for each of R, G, B and A, times straight (R, G, B, A, 1). What is transparent
         * stays so: the last number may not be above 0. */
        float matrix[4][5];
        /* Square cells, each of its mean colour. One has its corner at (x, y). */
        struct {
            float size, x, y;
        } pixelate;
        /* Moves each point by up to `amount`, in smooth swirls about `size` apart, which (x, y) shifts. They change
         * wholly as `phase` grows by 1, and come back when it has grown by `period`, unless that is 0. */
        struct {
            float amount, size, phase, period, x, y;
            uint32_t seed;
        } noise;
        /* One wave of `width`, on a ring round (x, y), which moves points by up to `amount`. */
        struct {
            float amount, radius, width, x, y;
        } ripple;
        /* Each point shows what lies up to `x` to its right where the layer's map is red, and as far to its left where
         * it has no red; likewise `y` and green. Where the map is at level 128, or transparent, nothing moves. */
        struct {
            float x, y;
        } displace;
        struct {
            brio_filter_function *function;
            void *user;  /* borrowed; what it points to must not change while a list that has the filter is in use */
            float reach; /* how far from a pixel the function reads; with 0, what is transparent must stay so */
            float parameters[BRIO_FILTER_PARAMETERS];
        } custom;
    };
} brio_filter_desc;

/* Fails, naming the field, if a number is not finite or is out of its range. */
BRIO_API brio_result brio_filter_check(const brio_filter_desc *filter, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
