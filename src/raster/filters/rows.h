/* The filters' kernels. Each works on one row, of pixels (4 channels) or of alpha alone (1 channel), in the number
 * format of raster/kernel.h.
 *
 * A kernel may read a vector past the end of its input. Unless it is marked as exact, it may also write two vectors
 * past the end of its output. */
#ifndef BRIO_RASTER_FILTERS_ROWS_H
#define BRIO_RASTER_FILTERS_ROWS_H

#include "raster/kernel.h"

enum {
    BRIO_ROW_SLACK = 32,                       /* values: two of the widest vectors */
    BRIO_TILE_ROW = BRIO_TILE_WIDTH * 4 + 128, /* values in a buffer for a tile's row, with margins and slack */
    BRIO_MAX_TAPS = 20
};

/* centre + the sum of weight * (the mean of two rows - centre). In this form a flat picture keeps its exact value. */
typedef struct brio_taps {
    const int16_t *centre, *rows[BRIO_MAX_TAPS][2];
    int16_t weights[BRIO_MAX_TAPS];
    int32_t count;
} brio_taps;

/* What is taken from a picture, to be blurred. */
typedef struct brio_extract {
    enum {
        BRIO_EXTRACT_ALL,
        BRIO_EXTRACT_TINT,     /* the brightest channel in all four, mixed towards the pixel by `level` */
        BRIO_EXTRACT_BRIGHT,   /* the pixel, faded in as its brightest colour rises from `level` */
        BRIO_EXTRACT_ALPHA,    /* one channel */
        BRIO_EXTRACT_BRIGHTEST /* one channel, which is alpha unless there is added light */
    } kind;
    int16_t level;
} brio_extract;

/* Blurred light is multiplied by gain * 2^doublings * 4, and then eased into white. */
typedef struct brio_light {
    int16_t gain[4];
    int16_t heat[4]; /* the same for the picture itself, which is raised to the result where that is brighter */
    int32_t doublings;
    bool behind; /* the picture's alpha hides it */
} brio_light;

/* Where a shadow's or an outline's colour goes. */
typedef enum brio_halo {
    BRIO_HALO_BEHIND,      /* behind the picture */
    BRIO_HALO_AROUND,      /* in what its shape has beyond the picture's alpha */
    BRIO_HALO_AROUND_LIGHT /* and beyond the picture's greatest channel */
} brio_halo;

/* A point on an outline's rim, between two values at these distances from the pixel's. */
typedef struct brio_rim_point {
    int32_t inner, outer;
    int16_t weight; /* of the outer */
} brio_rim_point;

typedef struct brio_adjustment {
    float brightness, contrast, saturate[3][3], rotate[3][3];
} brio_adjustment;

/* start + step * x, at the output's column x. */
typedef struct brio_ramp {
    float start, step;
} brio_ramp;

/* How far from each pixel of a row it finds its colour, in pixels. */
typedef struct brio_offsets {
    float x[BRIO_TILE_WIDTH], y[BRIO_TILE_WIDTH];
} brio_offsets;

typedef struct brio_noise_row {
    brio_ramp u, v;            /* in cells */
    const float (*vectors)[2]; /* one for each cell, in pixels */
    int32_t left, top, width, height;
} brio_noise_row;

typedef struct brio_ripple_row {
    brio_ramp u, v; /* from the centre, in half widths */
    float radius;   /* likewise */
    float push[4];  /* a, b, c and d of the transform from a unit of push to pixels */
} brio_ripple_row;

typedef struct brio_cell_row {
    brio_ramp u, v;      /* in cells */
    float width, height; /* of one, in pixels */
} brio_cell_row;

typedef struct brio_cell {
    brio_plane u, v;               /* pixels from its middle, along its own axes */
    float half_width, half_height; /* and half a pixel */
} brio_cell;

/* As brio_pixel_box, with room for any filter's reach. */
typedef struct brio_area {
    int32_t left, top, right, bottom;
} brio_area;

struct brio_buffer;

/* Counts are of values where `channels` is not given and a row may have either, and otherwise of pixels. */
typedef struct brio_filter_rows {
    void (*extract)(int16_t *out, const int16_t *pixels, int32_t count, brio_extract what);
    /* (1, 3, 3, 1) / 8 of four rows, and of in[2 i] to in[2 i + 3]. */
    void (*halve_down)(int16_t *out, const int16_t *const rows[4], int32_t count);
    void (*halve_across)(int16_t *out, const int16_t *in, int32_t count, int32_t channels);
    /* Two pixels between each of `count` and the next, at a quarter and at three quarters of the way. */
    void (*double_across)(int16_t *out, const int16_t *in, int32_t count, int32_t channels);
    /* The middle row, mixed towards each of the others. Exact. */
    void (*mix)(int16_t *out, const int16_t *const rows[3], int16_t first, int16_t last, int32_t count);
    void (*convolve)(int16_t *out, const brio_taps *taps, int32_t count);
    /* `out` may be the first of the rows if the others do not start before it. */
    void (*greatest)(int16_t *out, const int16_t *const rows[3], int32_t count);
    /* Raises `inside`, a row of a plane with this stride, to the greatest alpha on the rim. */
    void (*add_rim)(int16_t *out, const int16_t *inside, ptrdiff_t stride, const int16_t *alpha,
                    const brio_rim_point *points, int32_t point_count, int32_t count);

    /* These write a filter's result, and are exact. */
    void (*add_color)(int16_t *out, const int16_t *picture, const int16_t *alpha, const int16_t color[4],
                      brio_halo halo, int32_t count);
    void (*add_light)(int16_t *out, const int16_t *picture, const int16_t *blurred, int32_t channels,
                      const brio_light *light, int32_t count);
    void (*flash)(int16_t *pixels, const int16_t color[4], const int16_t amounts[4], int32_t count);
    void (*adjust)(int16_t *pixels, const brio_adjustment *adjustment, int32_t count);
    void (*matrix)(int16_t *pixels, const float matrix[4][5], int32_t count);
    void (*warp)(int16_t *out, const struct brio_buffer *source, int32_t x, int32_t y, const brio_offsets *offsets,
                 int32_t count);

    void (*noise_offsets)(brio_offsets *out, const brio_noise_row *noise, int32_t x, int32_t count);
    void (*ripple_offsets)(brio_offsets *out, const brio_ripple_row *ripple, int32_t x, int32_t count);
    void (*map_offsets)(brio_offsets *out, const int16_t *map, const float push[4], int32_t count);
    /* To a picture that has one pixel for each cell, from its row 0. */
    void (*cell_offsets)(brio_offsets *out, const brio_cell_row *cells, int32_t x, int32_t count);
    /* Adds the channels of a part no larger than two tiles, and as a fifth BRIO_WHITE, each times its pixel's share in
     * the cell. It may read two vectors past a row's end. */
    void (*sum_cell)(int64_t sums[5], const brio_cell *cell, const int16_t *pixels, ptrdiff_t stride, brio_area part);
} brio_filter_rows;

const brio_filter_rows *brio_filter_rows_scalar(void);
const brio_filter_rows *brio_filter_rows_simd(void);

static inline const brio_filter_rows *brio_choose_filter_rows(bool simd) {
    return brio_takes_plain_twin(!simd) ? brio_filter_rows_scalar() : brio_filter_rows_simd();
}

#endif
