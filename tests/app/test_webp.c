/* Animated WebP, as libwebpdemux reads it. */
#include "app/clips.h"

#define render(...) assert_succeeds(run_brio("render", "a.lua", "-o", __VA_ARGS__))

/* A still, busy backdrop, with a spot that moves between two far corners. */
#define BACKDROP                                                                                                       \
    "scene{ size = {65, 63}, fps = 10, duration = 2, background = '#204060' }\n"                                       \
    "for i = 1, 200 do\n"                                                                                              \
    "  circle{ x = math.random(65), y = math.random(63), radius = 5, feather = 6, color = rgb(i / 200, 0.5, 0.6) }\n"  \
    "end\n"                                                                                                            \
    "for _, y in ipairs{ 3, 60 } do\n"                                                                                 \
    "  circle{ x = function(t) return math.abs(y - 13 * t) end, y = y, radius = 2 }\n"                                 \
    "end\n"

TEST(a_lossless_clip_has_the_very_frames) {
    write_text("a.lua", SOFT_SCENE);
    render("a.webp");
    assert_same_frames(read_webp("a.webp"), split_frames(render("-"), 15, 9));
    render("a.webp", "--premultiplied");
    assert_same_frames(read_webp("a.webp"), split_frames(render("-", "--premultiplied"), 15, 9));
    render("a.webp", "--frames", "4:5");
    assert_same_frames(read_webp("a.webp"), split_frames(render("-", "--frames", "4:5"), 15, 9));
}

TEST(only_what_changes_is_stored) {
    write_text("a.lua", BACKDROP);
    render("one.webp", "--duration", "0.1");
    render("a.webp");
    assert_same_frames(read_webp("a.webp"), split_frames(render("-"), 65, 63));
    assert_true(read_file("a.webp").size < 2 * read_file("one.webp").size);
}

static void assert_timing(const char *fps, const char *duration, int count, int milliseconds, const char *words) {
    assert_exits(run_brio("render", "a.lua", "-o", "a.webp", "--fps", fps, "--duration", duration), 0, words);
    animation clip = read_webp("a.webp");
    assert_int_equal(clip.count, count);
    assert_int_equal(clip.loops, 0);
    int sum = 0;
    for (int i = 0; i < count; i++) {
        assert_near(sum, i * 1000 / fmin(strtod(fps, NULL), 90), 0.5);
        assert_true(clip.delays[i] > 10);
        sum += clip.delays[i];
    }
    assert_int_equal(sum, milliseconds);
}

TEST(delays_add_up_and_the_clip_loops_for_ever) {
    write_text("a.lua", "scene{ size = {2, 2} }");
    assert_timing("30", "3", 90, 3000, "");
    assert_timing("60", "1", 60, 1000, "");
    assert_timing("29.97", "10.01", 300, 10010, "");
    assert_timing("0.01", "200", 2, 200000, "");
    assert_timing("120", "1", 90, 1000, "90 fps");
}

static double worst_decibels(animation clip, animation expected) {
    assert_int_equal(clip.count, expected.count);
    double worst = HUGE_VAL;
    for (int i = 0; i < clip.count; i++) {
        size_t size = picture_size(expected.frames[i]);
        double squares = 0;
        for (size_t at = 0; at < size; at++)
            squares += pow(clip.frames[i].pixels[at] - expected.frames[i].pixels[at], 2);
        worst = fmin(worst, 10 * log10(255.0 * 255 * 0.75 * (double)size / squares));
    }
    return worst;
}

TEST(quality_trades_size_for_likeness) {
    write_text("a.lua", BACKDROP);
    animation expected = split_frames(render("-"), 65, 63);
    render("good.webp", "--quality", "95");
    render("poor.webp", "--quality", "20");
    double good = worst_decibels(read_webp("good.webp"), expected),
           poor = worst_decibels(read_webp("poor.webp"), expected);
    assert_true(good > 33 && poor > 25 && good > poor + 2);
    assert_true(2 * read_file("poor.webp").size < read_file("good.webp").size);
}

TEST(a_lossy_clip_has_exact_alpha) {
    write_text("a.lua", SOFT_SCENE);
    render("a.webp", "--quality", "50");
    animation clip = read_webp("a.webp"), expected = split_frames(render("-"), 15, 9);
    assert_int_equal(clip.count, 10);
    for (int i = 0; i < 10; i++) {
        for (int at = 3; at < 15 * 9 * 4; at += 4)
            assert_int_equal(clip.frames[i].pixels[at], expected.frames[i].pixels[at]);
    }
    enum { FLAGS_OFFSET = 20, HAS_ALPHA = 0x10 }; /* browsers go by this flag */
    assert_true(read_file("a.webp").data[FLAGS_OFFSET] & HAS_ALPHA);
}

TEST(a_side_that_the_format_cannot_hold_is_refused) {
    write_text("a.lua", "scene{ size = {16384, 1} }");
    assert_exits(run_brio("render", "a.lua", "-o", "a.webp"), 1, "16383");
    assert_string_equal(list_folder("."), "a.lua");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_lossless_clip_has_the_very_frames),
        scratch_test(only_what_changes_is_stored),
        scratch_test(delays_add_up_and_the_clip_loops_for_ever),
        scratch_test(quality_trades_size_for_likeness),
        scratch_test(a_lossy_clip_has_exact_alpha),
        scratch_test(a_side_that_the_format_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
