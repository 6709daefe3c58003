/* The transport bar and its keys, in a real window. */
#include "app/display.h"
#include "app/replays.h"

/* In a window of 600x120, the scrubber runs from x = 26 to 574. */
#define TRACK_Y "59"
#define ROW_Y "86"
#define BACK_X "34"
#define FORWARD_X "94"
#define CAMERA_X "566"

/* Its red channel is the frame's number. */
#define FRAME_COUNTER(length)                                                                                          \
    "scene{ size = {600, 120}, fps = 10, " length ",\n"                                                                \
    "  background = function(t) return rgb(t * 10 / 255, 0, 1) end }\n" EACH_TICK(                                     \
        "if input.pressed('mouse_left') then print('click') end")

static picture await_frame(uint32_t number) {
    return await_pixel(300, 5, number << 24 | 0xffff);
}

static process open_paused(const char *scene) {
    write_text("a.lua", scene);
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--size", "300x60"));
    await_window("a.lua");
    resize_window(600, 120); /* which also moves it to the corner */
    use_hands("key", "F5", "F4", "F1");
    await_frame(0);
    return running;
}

TEST(the_scrubber_is_dragged_and_the_buttons_step_and_the_scene_hears_none_of_it) {
    process running = open_paused(FRAME_COUNTER("duration = 20"));
    use_hands("mousemove", "300", TRACK_Y, "mousedown", "1");
    await_frame(100);
    use_hands("mousemove", "163", "10");
    await_frame(50);
    use_hands("mouseup", "1", "mousemove", FORWARD_X, ROW_Y, "click", "1");
    await_frame(51);
    use_hands("mousemove", BACK_X, ROW_Y, "click", "1", "key", "F6", "F6", "F7");
    await_frame(49);
    use_hands("key", "F5", "mousemove", "300", ROW_Y, "click", "1", "key", "F1", "click", "1");
    await_words(running, "click");
    close_window();
    assert_string_equal(strstr(assert_succeeds(finish_program(running)).err, "click"), "click\n");
}

TEST(a_loop_is_scrubbed_up_to_its_last_frame) {
    process running = open_paused(FRAME_COUNTER("loop = 4"));
    use_hands("mousemove", "300", TRACK_Y, "mousedown", "1", "mousemove", "599", TRACK_Y, "mouseup", "1");
    await_frame(39);
    press_key("F7");
    await_frame(0);
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(a_screenshot_is_the_render_without_the_bar_and_replaces_no_file) {
    write_text("a-001.png", "older");
    process running = open_paused(FRAME_COUNTER("duration = 20") "circle{ x = 300, y = 80, radius = 30 }");
    use_hands("key", "F7", "F7", "F7", "mousemove", CAMERA_X, ROW_Y, "click", "1");
    await_words(running, "saved a-002.png");
    assert_int_not_equal(get_pixel(capture_window(), 300, 100), 0xffffffff);
    close_window();
    assert_succeeds(finish_program(running));
    assert_succeeds(run_brio("render", "a.lua", "-o", "fresh.png", "--at", "0.3"));
    assert_same_picture(read_png("a-002.png"), read_png("fresh.png"));
    assert_string_equal(read_file("a-001.png").data, "older");
}

TEST(slow_motion_takes_smaller_steps) {
    /* At 5 fps a step is 0.2 s or, on a busy machine, up to 0.25 s. */
    write_text("a.lua",
               "scene{ size = {20, 20} } local last = 0 rect{ width = 1, height = 1, x = function(t)\n"
               "  if t - last > 0.02 and t - last < 0.032 then print('an eighth') end last = t return 0 end }");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--max-fps", "5"));
    await_window("a.lua");
    use_hands("key", "F8", "F8", "F8");
    await_words(running, "an eighth\nan eighth\nan eighth");
    close_window();
    assert_succeeds(finish_program(running));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(the_scrubber_is_dragged_and_the_buttons_step_and_the_scene_hears_none_of_it),
        display_test(a_loop_is_scrubbed_up_to_its_last_frame),
        display_test(a_screenshot_is_the_render_without_the_bar_and_replaces_no_file),
        display_test(slow_motion_takes_smaller_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
