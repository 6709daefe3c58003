/* Pictures, images and random quads for the rasteriser's tests. */
#ifndef TESTS_RASTER_SUPPORT_H
#define TESTS_RASTER_SUPPORT_H

#include "support/check.h"

#include <brio/raster.h>

/* Premultiplied RGBA8 in packed rows. */
typedef struct canvas {
    int width, height;
    uint8_t *pixels;
} canvas;

/* Transparent. */
canvas canvas_make(int width, int height);
void canvas_free(canvas *picture);
size_t canvas_bytes(const canvas *picture);
uint8_t *canvas_at(const canvas *picture, int x, int y);
void canvas_fill(const canvas *picture, brio_pixel_box box, const uint8_t color[4]);
/* Random colours, and random alphas unless `opaque`. */
void canvas_fill_noise(const canvas *picture, uint64_t *seed, bool opaque);
brio_image *canvas_image(const canvas *picture);
/* The sum of its alphas, in pixels. */
double canvas_area(const canvas *picture);

/* Each replaces the picture by the quads on a transparent background, or with `keep` draws over it. */
void canvas_draw_with(const canvas *picture, brio_raster *raster, brio_quad *quads, size_t count, bool keep);
void canvas_draw(const canvas *picture, brio_quad *quads, size_t count);

brio_raster *make_raster(brio_simd simd);

typedef struct shuffler {
    uint64_t seed;
    uint32_t workers;
} shuffler;

/* Their tasks run one by one, in a random order and as random workers. `jobs` must outlive them. */
brio_jobs shuffled_jobs(shuffler *jobs);
brio_raster *make_shuffled_raster(shuffler *jobs);

/* The whole image, or opaque white, in a rectangle. */
brio_quad make_quad(const brio_image *image, double x, double y, double width, double height);
void place_quad(brio_quad *quad, double x, double y, double degrees, double scale_x, double scale_y);

enum { RANDOM_IMAGES = 6 };

/* Noise, from 1x1 up, with odd and even sides. */
void make_random_images(uint64_t *seed, brio_image *images[RANDOM_IMAGES]);
void destroy_random_images(brio_image *images[RANDOM_IMAGES]);

/* A valid quad with any mix of features, around a target of this size. Some are huge, tiny, flat or out of sight. It is
 * the same on every platform. */
brio_quad random_quad(uint64_t *seed, brio_image *const images[RANDOM_IMAGES], int width, int height);

#endif
