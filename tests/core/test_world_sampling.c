/* Seams between nodes, and the regions of sheets. */
#include "stage.h"

#include <math.h>
#include <string.h>

enum { SIDE = 96, TILE = 16 };

static void lay_tiles(const brio_image *image, brio_entity parent) {
    for (int i = 0; i < 15 * 15; i++) {
        const int column = i % 15 - 4, row = i / 15 - 4;
        const brio_entity tile =
            image ? spawn("sprite", {"image", BRIO_IMAGE(image)}) : spawn("rect", {"color", S("red")});
        set(tile, {"x", N(column * TILE)}, {"y", N(row * TILE)}, {"width", N(TILE)}, {"height", N(TILE)});
        if (parent.bits) set(tile, {"parent", BRIO_ENTITY(parent)});
    }
}

static void check_under_cameras(int alpha) {
    static const double cameras[][3] = {{0.5, 1, 0}, {0.3, 1.27, 0}, {7, 0.83, 0},
                                        {0, 1, 17},  {3.4, 1.4, 45}, {0.5, 1, 90}};
    for (size_t i = 0; i < sizeof cameras / sizeof *cameras; i++) {
        set(brio_world_camera(world), {"x", N(cameras[i][0])}, {"y", N(cameras[i][0])}, {"zoom", N(cameras[i][1])},
            {"rotation", N(cameras[i][2])});
        const canvas picture = i % 2 ? render(0) : render_sized(0, SIDE * 3 / 2, SIDE * 3 / 2);
        for (size_t at = 3; at < canvas_bytes(&picture); at += 4) assert_near(picture.pixels[at], alpha, 1);
    }
}

static void set_stage(bool snap, const char *filter) {
    set_scene({"size", BRIO_VEC2(SIDE, SIDE)}, {"background", S("transparent")}, {"pixel_snap", BRIO_FLAG(snap)},
              {"filter", S(filter)});
}

TEST(rectangles_leave_no_seam) {
    set_stage(false, "linear");
    lay_tiles(NULL, (brio_entity){0});
    check_under_cameras(255);
}

TEST(sprites_leave_no_seam_in_a_faded_group) {
    set_stage(false, "linear");
    lay_tiles(noise_image(32, 32, NULL), spawn("group", {"opacity", N(0.6)}));
    check_under_cameras(153);
}

TEST(snapped_sprites_leave_no_seam) {
    set_stage(true, "linear");
    lay_tiles(noise_image(TILE, TILE, NULL), (brio_entity){0});
    check_under_cameras(255);
}

TEST(snapped_pixel_art_leaves_no_seam) {
    set_stage(true, "nearest");
    lay_tiles(noise_image(TILE, TILE, NULL), (brio_entity){0});
    check_under_cameras(255);
}

static brio_result follow_on(void *user, const brio_drawn *drawn, brio_error *error) {
    (void)error;
    size_t *end = user;
    assert_int_equal(drawn->first, *end);
    *end += drawn->count;
    return BRIO_OK;
}

TEST(a_quad_that_closes_a_seam_is_reported_as_its_nodes) {
    spawn("rect", {"x", N(100.5)}, {"y", N(100)});
    spawn("rect", {"x", N(160.5)}, {"y", N(100)}, {"width", N(20)}, {"height", N(20)});
    size_t end = 0;
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.on_drawn = follow_on, .user = &end), &list, &last_error));
    assert_int_equal(list.count, 3);
    assert_int_equal(end, 3);
    brio_draw_list_free(&list);
}

TEST(a_reduced_region_is_as_the_same_pixels_in_an_image_of_their_own) {
    set_stage(false, "linear");
    canvas pixels, part = stage_canvas(21, 13);
    const brio_image *sheet = noise_image(64, 64, &pixels);
    for (int i = 0; i < 21 * 13; i++)
        memcpy(canvas_at(&part, i % 21, i / 21), canvas_at(&pixels, 7 + i % 21, 33 + i / 21), 4);
    const brio_entity sprites[2] = {spawn("sprite", {"image", BRIO_IMAGE(sheet)}, {"region", BRIO_RECT(7, 33, 21, 13)}),
                                    spawn("sprite", {"image", BRIO_IMAGE(stage_image(&part))})};
    for (int step = 0; step < 12; step++) {
        canvas pictures[2];
        for (int i = 0; i < 2; i++) {
            set(sprites[i], {"x", N(40.3)}, {"y", N(40)}, {"scale", N(pow(0.8, step))}, {"visible", BRIO_FLAG(true)});
            set(sprites[1 - i], {"visible", BRIO_FLAG(false)});
            pictures[i] = render(0);
        }
        assert_true(canvas_area(&pictures[0]) > 0);
        assert_in_range(largest_difference(pictures[0], pictures[1]), 0, 1);
    }
}

TEST(a_pan_that_just_fits_keeps_its_opposite_edges_apart) {
    set_stage(false, "linear");
    const canvas sky = stage_canvas(SIDE, SIDE);
    canvas_fill(&sky, (brio_pixel_box){0, SIDE / 2, SIDE, SIDE}, (uint8_t[4]){255, 255, 255, 255});
    spawn("pan", {"image", BRIO_IMAGE(stage_image(&sky))});
    for (int side = 36; side < 200; side += 35) assert_int_equal(color_at(render_sized(0, side, side), 9, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(rectangles_leave_no_seam),
        world_test(sprites_leave_no_seam_in_a_faded_group),
        world_test(snapped_sprites_leave_no_seam),
        world_test(snapped_pixel_art_leaves_no_seam),
        world_test(a_pan_that_just_fits_keeps_its_opposite_edges_apart),
        world_test(a_quad_that_closes_a_seam_is_reported_as_its_nodes),
        world_test(a_reduced_region_is_as_the_same_pixels_in_an_image_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
