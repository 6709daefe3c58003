/* Every format with alpha, laid over a background as its reader would. */
#include "app/clips.h"

#define render(...) assert_succeeds(run_brio("render", "a.lua", "-o", __VA_ARGS__))

/* Four bands of 32x32: an opaque colour, half of another, added light, and nothing. */
#define BANDS                                                                                                          \
    "scene{ size = {128, 32}, fps = 10, duration = 0.2, background = params.back or 'transparent' }\n"                 \
    "rect{ x = 16, width = 32, height = 99, color = '#00c800' }\n"                                                     \
    "rect{ x = 48, width = 32, height = 99, color = '#ff400080' }\n"                                                   \
    "rect{ x = 80, width = 32, height = 99, color = '#804000', blend = 'add' }\n"

typedef struct target {
    const char *name, *option;
    int tolerance;
} target;

#define PLAIN "--fps=10"

static animation render_target(target file) {
    render(file.name, file.option);
    return read_clip(file.name);
}

static void assert_over_black(picture image, int x, const int expected[3], int tolerance) {
    const uint8_t *pixel = image.pixels + 4 * (16 * image.width + x);
    for (int channel = 0; channel < 3; channel++)
        assert_near(pixel[channel] * pixel[3] / 255.0, expected[channel], tolerance);
}

TEST(alpha_and_added_light_survive) {
    write_text("a.lua", BANDS);
    const target files[] = {
        {"a.png", PLAIN, 1},  {"a.png", "--sheet", 1}, {"a.webp", PLAIN, 1}, {"a.webp", "--quality=90", 2},
        {"a.apng", PLAIN, 1}, {"a.webm", PLAIN, 2},    {"a.mov", PLAIN, 1}};
    for (size_t i = 0; i < COUNT(files); i++) {
        animation clip = render_target(files[i]);
        picture last = clip.frames[clip.count - 1];
        assert_pixel(last, 16, 16, 0x00c800ff, files[i].tolerance);
        assert_int_equal(get_pixel(last, 16, 16) & 255, 255);
        assert_pixel(last, 48, 16, 0xff400080, files[i].tolerance);
        assert_over_black(last, 80, (int[]){128, 64, 0}, files[i].tolerance);
        assert_int_equal(get_pixel(last, 112, 16) & 255, 0);
    }
}

TEST(premultiplied_light_has_no_alpha) {
    write_text("a.lua", BANDS);
    const target files[] = {
        {"a.png", PLAIN, 0}, {"a.png", "--sheet", 0}, {"a.webp", PLAIN, 0}, {"a.webm", PLAIN, 2}, {"a.mov", PLAIN, 1}};
    const uint32_t expected[] = {0x00c800ff, 0x80200080, 0x80400000, 0};
    for (size_t i = 0; i < COUNT(files); i++) {
        render(files[i].name, files[i].option, "--premultiplied");
        picture first = read_clip(files[i].name).frames[0];
        for (int band = 0; band < 4; band++)
            assert_pixel(first, 32 * band + 16, 16, expected[band], files[i].tolerance);
    }
}

TEST(a_matte_gives_what_that_background_would) {
    write_text("a.lua", BANDS);
    const uint32_t over_blue[] = {0x00c800ff, 0x905264ff, 0xa0a4c8ff, 0x2064c8ff};
    const target files[] = {
        {"a.png", "--set=back=#2064c8", 1}, {"a.png", "--matte=#2064c8", 1}, {"a.mp4", "--matte=#2064c8", 3}};
    for (size_t i = 0; i < COUNT(files); i++) {
        picture first = render_target(files[i]).frames[0];
        for (int band = 0; band < 4; band++)
            assert_pixel(first, 32 * band + 16, 16, over_blue[band], files[i].tolerance);
    }
}

TEST(an_mp4_lies_over_black_by_default) {
    write_text("a.lua", BANDS);
    const uint32_t over_black[] = {0x00c800ff, 0x802000ff, 0x804000ff, 0x000000ff};
    picture first = render_target((target){"a.mp4", PLAIN}).frames[0];
    for (int band = 0; band < 4; band++) assert_pixel(first, 32 * band + 16, 16, over_black[band], 3);
}

TEST(edges_have_no_dark_fringe_and_nothing_stays_behind) {
    write_text("a.lua",
               "scene{ size = {96, 48}, fps = 10, duration = 0.4, background = 'transparent' }\n"
               "circle{ x = function(t) return 14.3 + 211 * t end, y = 23.4, radius = 9.5, color = '#ffc800' }\n");
    const target files[] = {
        {"a.gif", PLAIN, 3}, {"a.webp", "--quality=90", 12}, {"a.webm", PLAIN, 12}, {"a.mov", PLAIN, 3}};
    for (size_t i = 0; i < COUNT(files); i++) {
        animation clip = render_target(files[i]);
        assert_int_equal(clip.count, 4);
        for (int at = 0; at < 4 * 96 * 48; at++) {
            int frame = at / (96 * 48), x = at % 96, y = at / 96 % 48;
            uint32_t alpha = get_pixel(clip.frames[frame], x, y) & 255;
            double distance = hypot(x + 0.5 - 14.3 - 21.1 * frame, y + 0.5 - 23.4);
            if (distance < 8) assert_in_range(alpha, 235, 255);
            if (distance > 11) assert_in_range(alpha, 0, 20);
            if (alpha > 32) assert_pixel(clip.frames[frame], x, y, 0xffc80000 | alpha, files[i].tolerance);
        }
    }
}

TEST(the_bars_of_a_transparent_scene_are_transparent_or_the_mattes) {
    write_text("a.lua", "scene{ size = {20, 10}, background = params.back, shutter = 180 }\n"
                        "rect{ x = 10, width = 2, height = 99, color = 'lime' }");
    const struct {
        const char *back;
        uint32_t inside, bar, bar_on_blue;
    } cases[] = {{"--set=back=transparent", 0, 0, 0x0000ffff},
                 {"--set=back=#ff000080", 0xff000080, 0, 0x0000ffff},
                 {"--set=back=red", 0xff0000ff, 0x000000ff, 0x000000ff}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        render("a.png", "--size=20x20", cases[i].back);
        render("b.png", "--size=20x20", cases[i].back, "--matte=blue");
        picture plain = read_png("a.png"), matted = read_png("b.png");
        for (int at = 0; at < 400; at++) {
            int x = at % 20, y = at / 20;
            bool bar = y < 5 || y >= 15;
            assert_pixel(plain, x, y, bar ? cases[i].bar : x == 9 || x == 10 ? 0x00ff00ff : cases[i].inside, 0);
            if (bar) assert_pixel(matted, x, y, cases[i].bar_on_blue, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(alpha_and_added_light_survive),
        scratch_test(premultiplied_light_has_no_alpha),
        scratch_test(a_matte_gives_what_that_background_would),
        scratch_test(an_mp4_lies_over_black_by_default),
        scratch_test(edges_have_no_dark_fringe_and_nothing_stays_behind),
        scratch_test(the_bars_of_a_transparent_scene_are_transparent_or_the_mattes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
