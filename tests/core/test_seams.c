/* Opaque neighbours leave no seam, and their shared edge stays anti-aliased. */
#include "raster_support.h"

#include <brio/draw_outline.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 96 };

static const brio_color red = {1, 0, 0, 1}, blue = {0, 0, 1, 1};

static brio_pen random_pen(uint64_t *seed) {
    brio_pen pen = brio_pen_make();
    const double x = random_between(seed, 47, 49), y = random_between(seed, 47, 49);
    const double turn = random_between(seed, -360, 360), zoom = random_between(seed, 0.7, 1.2);
    const double mirror = random_between(seed, 0, 1) < 0.5 ? -1 : 1;
    pen.transform = brio_transform_make((brio_vec2){x, y}, turn < 0 ? 0 : turn, (brio_vec2){zoom * mirror, zoom});
    return pen;
}

/* Each has its own matrix, as nodes do. */
static void add_box(brio_draw_list *list, brio_pen pen, const brio_image *image, brio_rect box) {
    const brio_transform move = brio_transform_make((brio_vec2){box.x, box.y}, 0, (brio_vec2){1, 1});
    pen.transform = brio_transform_multiply(&pen.transform, &move);
    const brio_quad quad = brio_pen_quad(&pen, image, (brio_rect){0, 0, box.width, box.height});
    assert_ok(brio_draw_list_add(list, &quad, &last_error));
}

static void draw_closed(const canvas *picture, brio_draw_list *list) {
    assert_ok(brio_draw_list_close_seams(list, 0, &last_error));
    canvas_draw(picture, list->quads, list->count);
    brio_draw_list_clear(list);
}

static int least_alpha(const canvas *picture, double radius) {
    int least = 255;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE, alpha = canvas_at(picture, x, y)[3];
        if (hypot(x - 47.5, y - 47.5) < radius && alpha < least) least = alpha;
    }
    return least;
}

TEST(a_wall_of_bricks_is_opaque_under_any_camera_in_any_order) {
    uint64_t seed = 1;
    canvas picture = canvas_make(SIDE, SIDE), texels = canvas_make(16, 8);
    canvas_fill_noise(&texels, &seed, true);
    brio_image *image = canvas_image(&texels);
    brio_draw_list list = {0};
    for (int trial = 0; trial < 300; trial++) {
        brio_pen pen = random_pen(&seed);
        pen.filter = trial % 3 == 2 ? BRIO_FILTER_NEAREST : BRIO_FILTER_LINEAR;
        for (int i = 0; i < 40; i++) {
            const int brick = trial % 5 ? i * (trial % 2 ? 7 : 39) % 40 : i, row = brick / 5;
            const double shift = trial % 4 < 2 ? row % 2 * 7.3 : 0;
            add_box(&list, pen, trial % 3 ? image : NULL,
                    (brio_rect){brick % 5 * 16 - 44 + shift, row * 8 - 32, 16, 8});
        }
        draw_closed(&picture, &list);
        assert_in_range(least_alpha(&picture, 19), 253, 255);
    }
    brio_draw_list_free(&list);
    brio_image_destroy(image);
    canvas_free(&picture);
    canvas_free(&texels);
}

TEST(a_shared_edge_mixes_its_two_sides_by_their_areas) {
    canvas picture = canvas_make(SIDE, SIDE);
    brio_draw_list list = {0};
    for (int step = 1; step < 10; step++) {
        brio_pen pen = brio_pen_make();
        pen.color = red;
        add_box(&list, pen, NULL, (brio_rect){0, 10, 40 + step / 10.0, 60});
        pen.color = blue;
        add_box(&list, pen, NULL, (brio_rect){40 + step / 10.0, 30, 20, 20});
        draw_closed(&picture, &list);
        assert_near(canvas_at(&picture, 40, 40)[0], 25.5 * step, 1);
        assert_near(canvas_at(&picture, 40, 40)[2], 255 - 25.5 * step, 1);
        /* Where it has no neighbour, the longer side is as it was. */
        assert_near(canvas_at(&picture, 40, 29)[3], 25.5 * step, 1);
        assert_near(canvas_at(&picture, 40, 50)[3], 25.5 * step, 1);
    }
    brio_draw_list_free(&list);
    canvas_free(&picture);
}

TEST(nothing_reaches_under_what_can_be_seen_through) {
    canvas picture = canvas_make(SIDE, SIDE), texels = canvas_make(16, 16);
    canvas_fill(&texels, (brio_pixel_box){0, 8, 16, 16}, (uint8_t[4]){0, 0, 255, 255});
    brio_image *grass = canvas_image(&texels);
    brio_draw_list list = {0};
    brio_pen pen = brio_pen_make();
    add_box(&list, pen, NULL, (brio_rect){10.25, 0, 16, 16});
    add_box(&list, pen, grass, (brio_rect){26.25, 0, 16, 16});
    add_box(&list, pen, NULL, (brio_rect){10.25, 32, 16, 16});
    pen.opacity = 0.2f;
    add_box(&list, pen, NULL, (brio_rect){26.25, 32, 16, 16});
    draw_closed(&picture, &list);
    assert_near(canvas_at(&picture, 26, 4)[3], 255 * 0.25, 1);
    assert_int_equal(canvas_at(&picture, 26, 12)[3], 255);
    assert_near(canvas_at(&picture, 26, 40)[3], 255 * (0.25 + 0.75 * 0.75 * 0.2), 1);
    brio_draw_list_free(&list);
    brio_image_destroy(grass);
    canvas_free(&picture);
    canvas_free(&texels);
}

TEST(the_slices_of_a_pie_leave_no_spokes) {
    uint64_t seed = 2;
    canvas picture = canvas_make(SIDE, SIDE);
    brio_draw_list list = {0};
    for (int trial = 0; trial < 100; trial++) {
        const brio_pen pen = random_pen(&seed);
        for (int i = 0; i < 7; i++) {
            char data[128];
            const double from = i * 2 * BRIO_PI / 7, to = (i + 1) * 2 * BRIO_PI / 7;
            (void)snprintf(data, sizeof data, "M0 0 L%.9f %.9f A36 36 0 0 1 %.9f %.9f Z", 36 * cos(from),
                           36 * sin(from), 36 * cos(to), 36 * sin(to));
            brio_outline *slice;
            assert_ok(brio_outline_parse(NULL, data, strlen(data), &slice, &last_error));
            assert_ok(brio_draw_fill(&list, &pen, slice, BRIO_FILL_NONZERO, &last_error));
            brio_outline_release(slice);
        }
        draw_closed(&picture, &list);
        assert_in_range(least_alpha(&picture, 21), 235, 255); /* at the centre all seven end */
        for (int i = 0; i < 16; i++) canvas_at(&picture, 46 + i % 4, 46 + i / 4)[3] = 255;
        assert_in_range(least_alpha(&picture, 21), 254, 255);
    }
    brio_draw_list_free(&list);
    canvas_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_of_bricks_is_opaque_under_any_camera_in_any_order),
        cmocka_unit_test(a_shared_edge_mixes_its_two_sides_by_their_areas),
        cmocka_unit_test(nothing_reaches_under_what_can_be_seen_through),
        cmocka_unit_test(the_slices_of_a_pie_leave_no_spokes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
