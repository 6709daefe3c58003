/* A world with every kind of node in it, on an allocator that counts and refuses. */
#include "core/box_font.h"
#include "core/stage.h"

typedef struct show {
    box_font boxes;
    brio_world *world;
    brio_signal *sway;
    brio_image *image;
    brio_draw_list list;
} show;

static brio_result add_nodes(show *run) {
    const brio_stop stops[] = {{0, {{1}, {2}}}, {1, {{5}, {9}}}};
    const brio_spread size = brio_over(BRIO_TYPE_NUMBER, stops, 2);
    const brio_value sway = BRIO_SIGNAL(run->sway), image = BRIO_IMAGE(run->image);
    const struct {
        const char *kind;
        brio_setting settings[4];
    } nodes[] = {
        {"sprite", {{"image", image}, {"color_key", S("red")}, {"wobble", N(3)}, {"z", sway}}},
        {"circle", {{"name", S("sun")}, {"x", sway}, {"y", sway}, {"radius", sway}}},
        {"text", {{"text", S("one\ntwo")}, {"x", N(90)}, {"y", N(90)}, {"outline", N(2)}}},
        {"pan", {{"image", image}, {"speed_x", sway}, {"wrap", S("x")}, {"wobble", N(2)}}},
        {"pan", {{"text", S("news")}, {"speed_x", N(-64)}, {"wrap", S("x")}, {"shadow", N(2)}}},
        {"emitter",
         {{"rate", sway}, {"size", BRIO_SPREAD(&size)}, {"x", sway}, {"burst", BRIO_PAIRS(&((brio_vec2){1, 30}), 1)}}},
    };
    brio_result result = brio_set(run->world, brio_world_scene(run->world), BRIO_SETTINGS({"loop", N(2)}), &last_error);
    for (size_t i = 0; i < COUNT(nodes) && result == BRIO_OK; i++) {
        result = brio_spawn(run->world, nodes[i].kind, nodes[i].settings, 4, NULL, &last_error);
    }
    return result;
}

static brio_result open_show(show *run, brio_allocator allocator) {
    *run = (show){.list.allocator = allocator};
    box_font_init(&run->boxes);
    const uint8_t pixels[16] = {255, 0, 0, 255, 0, 255, 0, 255};
    brio_result result = brio_image_create(
        &BRIO_IMAGE_DESC(.allocator = allocator, .pixels = pixels, .width = 2, .height = 2), &run->image, &last_error);
    if (result != BRIO_OK) return result;
    result = brio_signal_create_keys(
        &BRIO_KEYS_DESC(.allocator = allocator, KEYS({0, N(0)}, {1, N(90), BRIO_EASE(OUT, SINE)}), .yoyo = true),
        &run->sway, &last_error);
    if (result != BRIO_OK) return result;
    result =
        brio_world_create(&BRIO_WORLD_DESC(.allocator = allocator, .font = &run->boxes.font), &run->world, &last_error);
    return result == BRIO_OK ? add_nodes(run) : result;
}

static brio_result play(show *run, int first_frame, int end_frame) {
    brio_result result = BRIO_OK;
    for (int frame = first_frame; frame < end_frame && result == BRIO_OK; frame++) {
        brio_draw_list_clear(&run->list);
        result = brio_world_draw(run->world, &BRIO_FRAME_DESC(.time = frame / 8.0), &run->list, &last_error);
    }
    return result;
}

static void close_show(show *run) {
    brio_draw_list_free(&run->list);
    brio_world_destroy(run->world);
    brio_signal_release(run->sway);
    brio_image_destroy(run->image);
}

TEST(drawing_allocates_nothing_once_its_buffers_are_grown) {
    counter counts = {0};
    show run;
    assert_ok(open_show(&run, counting_allocator(&counts)));
    assert_ok(play(&run, 0, 40));
    assert_ok(play(&run, 37, 48)); /* an emitter that has been asked to step back keeps its dead for longer */
    long warm = counts.calls;
    assert_ok(play(&run, 48, 200));
    assert_ok(play(&run, 5, 20));
    assert_int_equal(counts.calls, warm);
    close_show(&run);
    assert_int_equal(counts.live, 0);
}

TEST(any_allocation_may_fail_without_a_leak_or_a_wrong_frame) {
    show run;
    assert_ok(open_show(&run, (brio_allocator){0}));
    assert_ok(play(&run, 9, 11));
    size_t quads = run.list.count;
    close_show(&run);
    for (long nth = 1;; nth++) {
        counter counts = {.fail_at = nth};
        brio_result opened = open_show(&run, counting_allocator(&counts));
        brio_result result = opened == BRIO_OK ? play(&run, 9, 11) : opened;
        if (result != BRIO_OK) assert_fails(result, BRIO_ERROR_MEMORY, "out of memory");
        bool reached = counts.calls >= nth;
        counts.fail_at = 0;
        if (opened == BRIO_OK) {
            assert_ok(play(&run, 10, 11));
            assert_int_equal(run.list.count, quads);
        }
        close_show(&run);
        assert_int_equal(counts.live, 0);
        if (!reached) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(drawing_allocates_nothing_once_its_buffers_are_grown),
        world_test(any_allocation_may_fail_without_a_leak_or_a_wrong_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
