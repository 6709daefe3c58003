/* Atlases that are built by hand, and sprites that play them. */
#include "core/stage.h"

/* Four frames, "a" to "d", of 0.1, 0.2, 0.1 and 0.3 s. */
static brio_result build(const brio_image *page, counter *counts, brio_atlas **out) {
    const brio_atlas_frame frames[] = {{"a", page, {0, 0, 2, 3}, 90, .duration = 0.1},
                                       {"b.png", page, {2, 0, 2, 2}, .duration = 0.2},
                                       {"c", page, {4, 0, 2, 2}, .duration = 0.1},
                                       {"d", page, {6, 0, 2, 2}, .duration = 0.3}};
    const brio_atlas_animation animations[] = {
        {"run", .count = 4},
        {"swing", .count = 4, .yoyo = true},
        {"back", .first = 1, .count = 3, .reverse = true, .yoyo = true, .loops = 2},
        {"list", (const uint32_t[]){2, 2, 0}, .count = 3, .loops = 1}};
    brio_atlas_desc desc =
        BRIO_ATLAS_DESC(.frames = frames, .frame_count = 4, .animations = animations, .animation_count = 4);
    if (counts) desc.allocator = counting_allocator(counts);
    return brio_atlas_create(&desc, out, &last_error);
}

static brio_atlas *four_frames(void) {
    brio_atlas *atlas;
    assert_ok(build(noise_image(8, 2, NULL), NULL, &atlas));
    return atlas;
}

TEST(each_frame_shows_from_the_instant_at_which_it_is_due) {
    const struct {
        brio_flipbook_desc desc;
        const char *tenths;
    } cases[] = {
        {BRIO_FLIPBOOK_DESC(.animation = NULL), "aaaa"},
        {BRIO_FLIPBOOK_DESC(.fps = 5), "aabbccddaa"},
        {BRIO_FLIPBOOK_DESC(.animation = "run"), "abbcdddabbcdddabbcddda"},
        {BRIO_FLIPBOOK_DESC(.animation = "run", .loops = 2), "abbcdddabbcdddddd"},
        {BRIO_FLIPBOOK_DESC(.animation = "run", .speed = -0.5), "ddddddccbbbbaad"},
        {BRIO_FLIPBOOK_DESC(.animation = "swing"), "abbcdddcbbabbcdddcbbabbc"},
        {BRIO_FLIPBOOK_DESC(.animation = "swing", .loops = 3), "abbcdddcbbabbcdddddddd"},
        {BRIO_FLIPBOOK_DESC(.animation = "back"), "dddcbbcdddddddddd"},
        {BRIO_FLIPBOOK_DESC(.animation = "list"), "ccaaaa"},
        {BRIO_FLIPBOOK_DESC(.animation = "list", .loops = BRIO_FOREVER), "ccacca"},
        {BRIO_FLIPBOOK_DESC(.animation = "3-1"), "cbbacbba"},
    };
    brio_atlas *atlas = four_frames();
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (int late = 0; late < 2; late++) {
            char shown[32] = "";
            for (size_t tenth = 0; cases[i].tenths[tenth]; tenth++) {
                const brio_atlas_frame *frame;
                double time = (double)tenth / 10 + late * 0.0999;
                assert_ok(brio_atlas_frame_at(atlas, &cases[i].desc, time, &frame, &last_error));
                shown[tenth] = frame->name[0];
            }
            assert_string_equal(shown, cases[i].tenths);
        }
    }
    brio_atlas_destroy(atlas);
}

TEST(frames_are_found_by_name_stem_animation_and_position) {
    const char *const cases[][2] = {{"b.png", "b.png"}, {"b", "b.png"}, {"back", "d"}, {"3", "c"}};
    brio_atlas *atlas = four_frames();
    const brio_atlas_frame *frame;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_ok(brio_atlas_find_frame(atlas, cases[i][0], &frame, &last_error));
        assert_string_equal(frame->name, cases[i][1]);
    }
    assert_fails(brio_atlas_find_frame(atlas, "b.pgn", &frame, &last_error), BRIO_ERROR_INVALID, "mean \"b.png\"?");
    assert_fails(brio_atlas_find_frame(atlas, "5", &frame, &last_error), BRIO_ERROR_INVALID, "from 1 to 4");
    brio_atlas_destroy(atlas);
}

TEST(a_frame_is_drawn_where_it_lay_before_it_was_trimmed) {
    brio_atlas_frame frame = {NULL, noise_image(8, 8, NULL), {1, 2, 3, 4}, .offset = {5, 6}, .size = {10, 20}};
    brio_pen pen = brio_pen_make();
    brio_draw_list list = {0};
    assert_ok(brio_atlas_frame_draw(&frame, &pen, (brio_rect){100, 200, 20, 40}, &list, &last_error));
    assert_memory_equal(&list.quads[0].box, (&(brio_box){110, 212, 116, 220}), sizeof(brio_box));
    assert_memory_equal(&list.quads[0].region, (&(brio_pixel_box){1, 2, 4, 6}), sizeof(brio_pixel_box));
    brio_draw_list_free(&list);
}

TEST(bad_frames_and_animations_are_refused_by_name) {
    const brio_image *page = noise_image(8, 2, NULL);
    const struct {
        brio_atlas_frame frame;
        uint32_t count;
        const char *words;
    } cases[] = {{{"f", page, {0, 0, 8, 2}, 90}, 1, "frame \"f\": its 2x8 pixels at 0, 0 lie outside its 8x2 image"},
                 {{"f", page, {0.5, 0, 1, 1}}, 1, "whole pixels"},
                 {{"f", page, {0, 0, 1, 1}, 45}, 1, "rotation is 45"},
                 {{"f", page, {0, 0, 1, 1}, .duration = NAN}, 1, "duration"},
                 {{NULL, NULL, {0, 0, 1, 1}}, 1, "frame 1: its image is NULL"},
                 {{"f", page, {0, 0, 1, 1}}, 2, "animation \"run\": it uses the frame with index 1"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        brio_atlas_animation run = {"run", .count = cases[i].count};
        brio_atlas_desc desc =
            BRIO_ATLAS_DESC(.frames = &cases[i].frame, .frame_count = 1, .animations = &run, .animation_count = 1);
        brio_atlas *atlas;
        assert_fails(brio_atlas_create(&desc, &atlas, &last_error), BRIO_ERROR_INVALID, cases[i].words);
    }
}

TEST(building_survives_the_failure_of_any_allocation) {
    const brio_image *page = noise_image(8, 2, NULL);
    brio_result result = BRIO_ERROR_MEMORY;
    for (long failing = 1; result != BRIO_OK; failing++) {
        counter counts = {.fail_at = failing};
        brio_atlas *atlas;
        result = build(page, &counts, &atlas);
        assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        brio_atlas_destroy(atlas);
        assert_int_equal(counts.live, 0);
    }
}

static const char *frame_at(brio_entity sprite, double time) {
    brio_value value;
    assert_ok(brio_get(world, sprite, "frame", time, &value, &last_error));
    return value.as.string;
}

TEST(a_switch_starts_the_animation_and_leaves_the_past_as_it_was) {
    brio_atlas *atlas = four_frames();
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(brio_atlas_image(atlas))}, {"animation", S("run")});
    assert_ok(brio_world_advance(world, 0.5, &last_error));
    set(sprite, {"animation", S("list")});
    assert_string_equal(frame_at(sprite, 0.7), "a");
    assert_string_equal(frame_at(sprite, 0.35), "c");
    assert_string_equal(frame_at(sprite, 0.49), "d");
    assert_string_equal(frame_at(sprite, 0.5), "c");
    assert_near(number_at(sprite, "passes", 0.65), 0.5, 1e-9);
    assert_near(number_at(sprite, "passes", 9), 1, 0);
    assert_near(number_at(sprite, "pass_duration", 1), 0.3, 1e-9);
    brio_atlas_destroy(atlas);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(each_frame_shows_from_the_instant_at_which_it_is_due),
        world_test(frames_are_found_by_name_stem_animation_and_position),
        world_test(a_frame_is_drawn_where_it_lay_before_it_was_trimmed),
        world_test(bad_frames_and_animations_are_refused_by_name),
        world_test(building_survives_the_failure_of_any_allocation),
        world_test(a_switch_starts_the_animation_and_leaves_the_past_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
