/* The programs of examples/embed, run as a user would run them. */
#include "app/display.h"

#include <unistd.h>

#define TIP 0xc8f0ffffU /* the colour of the sparkler's tip */

static int count_sparks(picture shown) {
    int count = 0;
    for (size_t i = 0; i < picture_size(shown); i += 4) count += shown.pixels[i] > 150 && shown.pixels[i + 2] < 150;
    return count;
}

/* `ground` is the colour of the host's own picture at its bottom. */
static void check_window(const char *name, uint32_t ground) {
    const char *program = scratch_format("%s/embed-%s", EXAMPLES_DIR, name);
    if (access(program, X_OK) != 0) {
        print_message("embed-%s was not built, because its library is absent\n", name);
        skip();
    }
    use_display_here();
    const char *display = scratch_format("DISPLAY=%s", getenv("DISPLAY"));
    process running = start_program((launch){.program = program,
                                             .arguments = ARGUMENTS(NULL),
                                             .environment = ARGUMENTS(display, "ASAN_OPTIONS=detect_leaks=0")});
    await_window("Brio on");
    await_pixel(2, 357, ground);
    resize_window(320, 300);
    await_size(320, 300);
    await_pixel(2, 297, ground);
    use_hands("mousemove", "50", "40");
    await_pixel(50, 40, TIP);
    for (int tries = 0; count_sparks(capture_window()) < 20; keep_waiting(&tries, "sparks")) {
    }
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(on_sdl_2_the_sparkler_follows_the_pointer_over_the_games_picture) {
    check_window("sdl2", 0x182240ff);
}

TEST(on_sdl_3_the_sparkler_follows_the_pointer_over_the_games_picture) {
    check_window("sdl3", 0x182240ff);
}

TEST(on_opengl_the_sparkler_follows_the_pointer) {
    check_window("opengl", 0x0b1026ff);
}

/* The balls are 8 pixels wide, and nothing else of the game's own picture is as bright. */
static int count_lit(picture shown, int left, int top, int side) {
    int count = 0;
    for (int i = 0; i < side * side; i++) {
        uint32_t color = get_pixel(shown, left + i % side, top + i / side);
        count += color != 0x0b1026ff && color != 0x96aad2ff;
    }
    return count;
}

TEST(a_lua_effect_shows_where_the_game_spawns_it_and_goes) {
    const char *program = EXAMPLES_DIR "/embed-hits";
    if (access(program, X_OK) != 0) {
        print_message("embed-hits was not built, because SDL 2 is absent\n");
        skip();
    }
    use_display_here();
    const char *display = scratch_format("DISPLAY=%s", getenv("DISPLAY"));
    process running = start_program((launch){.program = program,
                                             .arguments = ARGUMENTS(NULL),
                                             .environment = ARGUMENTS(display, "ASAN_OPTIONS=detect_leaks=0")});
    await_window("Brio on");
    await_pixel(2, 357, 0x0b1026ff);
    resize_window(640, 480);
    await_size(640, 480);
    await_pixel(2, 477, 0x0b1026ff);
    for (int tries = 0; count_lit(capture_window(), 300, 220, 40) < 100; keep_waiting(&tries, "the hit"))
        use_hands("mousemove", "320", "240", "click", "1");
    for (int tries = 0; count_lit(capture_window(), 300, 220, 40) > 0; keep_waiting(&tries, "its end")) {
    }
    close_window();
    assert_succeeds(finish_program(running));
}

TEST(in_a_pixel_buffer_the_sparkler_swings_over_the_programs_sky) {
    outcome run =
        assert_succeeds(run_program((launch){.program = EXAMPLES_DIR "/embed-pixels", .arguments = ARGUMENTS(NULL)}));
    picture frame = make_picture(320, 180, 0);
    assert_int_equal(run.out_size, 60 * picture_size(frame));
    for (int i = 10; i < 60; i += 7) {
        memcpy(frame.pixels, run.out + i * picture_size(frame), picture_size(frame));
        double time = i / 30.0, x = 320 - 180 * cos(M_PI * time / 1.6), y = 145 + 55 * cos(M_PI * time / 0.7);
        assert_pixel(frame, (int)(x / 2), (int)(y / 2), TIP, 0);
        assert_pixel(frame, 0, 179, 0x2c1049ff, 0);
        assert_true(count_sparks(frame) > 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(on_sdl_2_the_sparkler_follows_the_pointer_over_the_games_picture),
        display_test(on_sdl_3_the_sparkler_follows_the_pointer_over_the_games_picture),
        display_test(on_opengl_the_sparkler_follows_the_pointer),
        display_test(a_lua_effect_shows_where_the_game_spawns_it_and_goes),
        scratch_test(in_a_pixel_buffer_the_sparkler_swings_over_the_programs_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
