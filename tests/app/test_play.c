/* `brio play`, in a real window. */
#include "app/display.h"

#include <signal.h>

#define BLACK 0x000000ff

static void await_picture(picture expected) {
    for (int tries = 0;; keep_waiting(&tries, "the picture")) {
        picture shown = capture_window();
        if (shown.width != expected.width || shown.height != expected.height) continue;
        if (memcmp(shown.pixels, expected.pixels, picture_size(shown)) == 0) return;
    }
}

static picture render_at_size(const char *size) {
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png", "--size", size));
    return read_png("a.png");
}

TEST(the_window_shows_what_a_file_would_at_any_size) {
    write_text("a.lua", "scene{ size = {80, 40}, background = '#204080' }\n"
                        "circle{ x = 20, y = 15, radius = 12, color = 'orange' } text{ 'Brio', x = 50, y = 25 }\n");
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    await_picture(render_at_size("80x40"));
    resize_window(161, 121);
    await_picture(render_at_size("161x121"));
    assert_pixel(capture_window(), 40, 5, BLACK, 0);
    assert_pixel(capture_window(), 40, 50, 0xffa500ff, 0);
    resize_window(50, 20);
    await_picture(render_at_size("50x20"));
    press_key("Escape");
    assert_int_equal(assert_succeeds(finish_program(running)).out_size, 0);
}

TEST(a_large_scene_opens_within_the_display_and_the_window_can_be_closed) {
    write_text("a.lua", "scene{ size = {1000, 100}, background = '#ff000080' }");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--scale", "2"));
    await_window("a.lua");
    picture shown = await_pixel(0, 0, 0x800000ff);
    assert_true(shown.width == DISPLAY_WIDTH && shown.height == DISPLAY_WIDTH / 10);
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(f5_stops_the_clock_and_starts_it_again) {
    /* The colour counts milliseconds, in red and green. */
    write_text("a.lua", "scene{ size = {20, 20}, viewport = 'stretch' }\n"
                        "rect{ width = 99, height = 99, color = function(t)\n"
                        "  local count = math.floor(t * 1000)\n"
                        "  return rgb(count // 256 % 256 / 255, count % 256 / 255, 1) end }\n");
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_window("a.lua");
    press_key("F5");
    await_window("paused");
    uint32_t paused = get_pixel(capture_window(), 10, 10);
    resize_window(60, 60);
    await_pixel(59, 59, paused);
    press_key("F5");
    for (int tries = 0; get_pixel(capture_window(), 10, 10) == paused;) keep_waiting(&tries, "the clock to go on");
    press_key("Escape");
    assert_succeeds(finish_program(running));
}

TEST(time_passes_at_a_limited_frame_rate_until_the_scene_fails) {
    /* A busy machine only draws fewer frames. Without the limit there would be thousands. */
    write_text("a.lua", "scene{ size = {20, 20}, duration = 1 }\n"
                        "local frames, last = 0, nil\n"
                        "rect{ width = 1, height = 1, x = function(t)\n"
                        "  assert(t >= 1000, 'too early')\n"
                        "  if t ~= last then frames, last = frames + 1, t end\n"
                        "  if t > 1000.5 then error('after ' .. frames .. ' frames') end return 0 end }\n");
    process running = start_on_display(ARGUMENTS("play", "a.lua", "--at", "1000"));
    const char *message = assert_exits(finish_program(running), 1, "a.lua:6").err;
    assert_in_range(strtol(strstr(message, "after ") + strlen("after "), NULL, 10), 1, 40);
}

TEST(ctrl_c_ends_a_player_that_is_stuck_in_the_scene) {
    write_text("a.lua", "rect{ width = 1, height = 1, x = function(t)\n"
                        "  if t > 0 then print('stuck') while true do end end return 0 end }");
    process running = start_on_display(ARGUMENTS("play", "a.lua"));
    await_words(running, "stuck");
    kill(running.id, SIGINT);
    assert_int_equal(finish_program(running).status, 128 + SIGINT);
}

TEST(without_a_display_it_points_to_render) {
    write_text("a.lua", "");
    launch how = {.arguments = ARGUMENTS("play", "a.lua"),
                  .environment = ARGUMENTS("ASAN_OPTIONS=detect_leaks=0", "DBUS_SESSION_BUS_ADDRESS=disabled:")};
    assert_contains(assert_exits(run_program(how), 1, "no display").err, "brio render");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(the_window_shows_what_a_file_would_at_any_size),
        display_test(a_large_scene_opens_within_the_display_and_the_window_can_be_closed),
        display_test(f5_stops_the_clock_and_starts_it_again),
        display_test(time_passes_at_a_limited_frame_rate_until_the_scene_fails),
        display_test(ctrl_c_ends_a_player_that_is_stuck_in_the_scene),
        scratch_test(without_a_display_it_points_to_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
