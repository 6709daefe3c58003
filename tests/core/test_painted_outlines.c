/* Paints inside outlines. */
#include "raster_support.h"

#include <brio/draw_outline.h>
#include <brio/paint.h>

enum { WIDTH = 300, HEIGHT = 140 };

static void draw_list(const canvas *picture, brio_raster *raster, const brio_draw_list *list) {
    canvas_draw_with(picture, raster, list->quads, list->count, false);
    brio_raster_destroy(raster);
}

/* Which of its pixels are stored, and which blended, depends on the width of the kernel's vectors. */
TEST(an_opaque_gradient_in_an_outline_has_the_same_bytes_on_every_kernel) {
    const brio_paint_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}};
    const brio_paint_desc paint = {.stops = stops, .stop_count = 2, .to = {WIDTH, 37}};
    const brio_pen pen = brio_pen_make();
    const brio_quad paper = make_quad(NULL, 0, 0, WIDTH, HEIGHT);
    canvas expected = canvas_make(WIDTH, HEIGHT), picture = canvas_make(WIDTH, HEIGHT);
    for (int inset = 0; inset < 60; inset += 3) {
        brio_outline *oval;
        brio_draw_list list = {0};
        assert_ok(brio_outline_ellipse(NULL, (brio_rect){inset, 0, WIDTH - 2 * inset, HEIGHT}, &oval, &last_error));
        assert_ok(brio_draw_list_add(&list, &paper, &last_error));
        assert_ok(brio_paint_quads(&list, 0, 1, &paint, &(brio_transform){0, 1, 1, 0, 0, 0}, &last_error));
        assert_ok(brio_draw_fill(&list, &pen, oval, 0, &last_error));
        assert_ok(brio_paint_quads(&list, 1, list.count - 1, &paint, NULL, &last_error));
        draw_list(&expected, make_raster(BRIO_SIMD_SCALAR), &list);
        draw_list(&picture, make_raster(BRIO_SIMD_AUTO), &list);
        assert_memory_equal(picture.pixels, expected.pixels, canvas_bytes(&picture));
        brio_draw_list_free(&list);
        brio_outline_release(oval);
    }
    canvas_free(&expected);
    canvas_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opaque_gradient_in_an_outline_has_the_same_bytes_on_every_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
