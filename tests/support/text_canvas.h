/* Draws text and rasterises it over transparency, for tests that look at the pixels. */
#ifndef TESTS_TEXT_CANVAS_H
#define TESTS_TEXT_CANVAS_H

#include <brio/raster.h>
#include <brio/text.h>

enum { TEXT_CANVAS_SIDE = 256 };

typedef struct text_canvas {
    brio_glyph_cache *cache;
    brio_draw_list list;
    brio_raster *raster;
    uint8_t pixels[TEXT_CANVAS_SIDE][TEXT_CANVAS_SIDE][4]; /* premultiplied, by row */
} text_canvas;

/* The allocator, which may be NULL, serves the cache and the list. */
text_canvas *text_canvas_create(const brio_allocator *allocator);
void text_canvas_destroy(text_canvas *canvas);

/* Starts a frame and fills the list. */
brio_result text_canvas_record(text_canvas *canvas, const brio_text *text, brio_text_style_desc style, brio_pen pen);
/* That, and then the pixels. */
void text_canvas_paint(text_canvas *canvas, const brio_text *text, brio_text_style_desc style, brio_pen pen);

/* Of one channel, in pixels. */
typedef struct ink_moments {
    double area;
    brio_vec2 center, variance;
} ink_moments;
ink_moments text_canvas_measure(const text_canvas *canvas, int channel);

/* The largest difference in any channel, after the first picture is multiplied by `factor`. */
double text_canvas_difference(const text_canvas *first, double factor, const text_canvas *second);

brio_pen pen_at(double x, double y, double degrees, double scale);

#endif
