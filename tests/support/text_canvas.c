#include "support/text_canvas.h"

#include "support/check.h"

text_canvas *text_canvas_create(const brio_allocator *allocator) {
    text_canvas *canvas = calloc(1, sizeof *canvas);
    assert_non_null(canvas);
    if (allocator) canvas->list.allocator = *allocator;
    assert_ok(brio_glyph_cache_create(allocator, &canvas->cache, &last_error));
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &canvas->raster, &last_error));
    return canvas;
}

void text_canvas_destroy(text_canvas *canvas) {
    brio_raster_destroy(canvas->raster);
    brio_draw_list_free(&canvas->list);
    brio_glyph_cache_destroy(canvas->cache);
    free(canvas);
}

brio_result text_canvas_record(text_canvas *canvas, const brio_text *text, brio_text_style_desc style, brio_pen pen) {
    brio_glyph_cache_next_frame(canvas->cache);
    brio_draw_list_clear(&canvas->list);
    return brio_text_draw(text, &style, &pen, canvas->cache, &canvas->list, &last_error);
}

void text_canvas_paint(text_canvas *canvas, const brio_text *text, brio_text_style_desc style, brio_pen pen) {
    assert_ok(text_canvas_record(canvas, text, style, pen));
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = canvas->pixels, .width = TEXT_CANVAS_SIDE,
                                               .height = TEXT_CANVAS_SIDE, .format = BRIO_PIXELS_PREMULTIPLIED);
    assert_ok(brio_raster_draw(canvas->raster, &canvas->list, &target, &last_error));
}

ink_moments text_canvas_measure(const text_canvas *canvas, int channel) {
    double area = 0;
    brio_vec2 sum = {0, 0}, squares = {0, 0};
    for (int y = 0; y < TEXT_CANVAS_SIDE; y++) {
        for (int x = 0; x < TEXT_CANVAS_SIDE; x++) {
            double ink = canvas->pixels[y][x][channel] / 255.0;
            area += ink;
            sum = (brio_vec2){sum.x + ink * (x + 0.5), sum.y + ink * (y + 0.5)};
            squares = (brio_vec2){squares.x + ink * (x + 0.5) * (x + 0.5), squares.y + ink * (y + 0.5) * (y + 0.5)};
        }
    }
    brio_vec2 center = {sum.x / area, sum.y / area};
    return (ink_moments){
        area, center, {squares.x / area - center.x * center.x, squares.y / area - center.y * center.y}};
}

double text_canvas_difference(const text_canvas *first, double factor, const text_canvas *second) {
    const uint8_t *one = (const uint8_t *)first->pixels, *other = (const uint8_t *)second->pixels;
    double largest = 0;
    for (size_t i = 0; i < sizeof first->pixels; i++) {
        double difference = fabs(one[i] * factor - other[i]);
        if (difference > largest) largest = difference;
    }
    return largest;
}

brio_pen pen_at(double x, double y, double degrees, double scale) {
    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make((brio_vec2){x, y}, degrees, (brio_vec2){scale, scale});
    return pen;
}
