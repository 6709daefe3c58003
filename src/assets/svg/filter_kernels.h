/* The filters of SVG that the engine has none for. */
#ifndef BRIO_ASSETS_SVG_FILTER_KERNELS_H
#define BRIO_ASSETS_SVG_FILTER_KERNELS_H

#include <brio/filter.h>

enum { SVG_LEVELS = 256 };

/* A matrix, as in brio_filter_desc, and then a curve for each straight channel. */
typedef struct svg_recoloring {
    bool has_matrix;
    float matrix[4][5];
    int16_t curves[4][SVG_LEVELS + 1]; /* at each level of a byte; the last is spare */
} svg_recoloring;

/* Its `user` is an svg_recoloring. */
brio_filter_function brio_svg_recolor;
/* Along one axis. Its parameters are the radius as a vector, and 1 to dilate or 0 to erode. */
brio_filter_function brio_svg_morph;

enum { SVG_LATTICE = 256 };

typedef struct svg_noise {
    double frequency[2];
    int octaves;
    bool fractal;
    uint8_t shuffle[SVG_LATTICE];
    float gradients[SVG_LATTICE][4][2];
} svg_noise;

void brio_svg_seed_noise(svg_noise *noise, double seed);
/* Replaces each pixel that is not transparent. Its `user` is an svg_noise. */
brio_filter_function brio_svg_draw_noise;

#endif
