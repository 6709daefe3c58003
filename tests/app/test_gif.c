/* GIFs, as giflib reads them, against the raw frames of the same scene. */
#include "app/clips.h"
#include "app/program.h"

/* A gradient, hills, a glowing moon and snow: some thousands of colours. */
#define NIGHT                                                                                                          \
    "scene{ size = {160, 90}, fps = 10, duration = 2 }\n"                                                              \
    "for y = 0, 89 do\n"                                                                                               \
    "  rect{ x = 80, y = y + 0.5, width = 160, height = 1, color = rgb(0.04 + y * y / 2e4, 0.06 + y / 400, 0.15 + y "  \
    "/ 250) }\n"                                                                                                       \
    "end\n"                                                                                                            \
    "circle{ x = 120, y = 25, radius = 25, feather = 45, color = '#ffe8b0', opacity = 0.7 }\n"                         \
    "circle{ x = keys{ {0, 20}, {2, 90} }, y = 130, radius = 65, color = '#24406a' }\n"                                \
    "emitter{ x = 80, y = 45, area = {'box', 160, 40}, rate = 60, life = 2, direction = 90, speed = 9, size = 4 }\n"

static animation render_gif(const char *scene) {
    write_text("a.lua", scene);
    assert_string_equal(assert_succeeds(run_brio("render", "a.lua", "-o", "a.gif")).err, "");
    return read_gif("a.gif");
}

/* The frames of the same scene, as they were before they became a GIF. */
static picture *true_frames(animation clip) {
    animation raw = split_frames(run_brio("render", "a.lua", "-o", "-"), clip.frames[0].width, clip.frames[0].height);
    assert_int_equal(raw.count, clip.count);
    return raw.frames;
}

static void assert_exact(animation clip) {
    const picture *expected = true_frames(clip);
    for (int i = 0; i < clip.count; i++) assert_same_picture(clip.frames[i], expected[i]);
}

/* The worst frame's peak signal-to-noise ratio. */
static void assert_decibels(animation clip, double least) {
    const picture *expected = true_frames(clip);
    for (int i = 0; i < clip.count; i++) {
        size_t size = picture_size(expected[i]);
        double squares = 0;
        for (size_t at = 0; at < size; at++) squares += pow(clip.frames[i].pixels[at] - expected[i].pixels[at], 2);
        double decibels = 10 * log10(255.0 * 255 * 0.75 * (double)size / squares);
        if (decibels < least) fail_msg("frame %d has %.1f dB, not %g", i, decibels, least);
    }
}

static void assert_timing(const char *fps, const char *duration, int count, int centiseconds, const char *words) {
    assert_exits(run_brio("render", "a.lua", "-o", "a.gif", "--fps", fps, "--duration", duration), 0, words);
    animation clip = read_gif("a.gif");
    assert_int_equal(clip.count, count);
    assert_int_equal(clip.loops, 0);
    int sum = 0;
    for (int i = 0; i < count; i++) {
        assert_near(sum, i * 100 / fmin(strtod(fps, NULL), 50), 0.5);
        assert_true(clip.delays[i] >= 2);
        sum += clip.delays[i];
    }
    assert_int_equal(sum, centiseconds);
}

TEST(delays_add_up_and_the_clip_loops_for_ever) {
    write_text("a.lua", "scene{ size = {2, 2} }");
    assert_timing("30", "3", 90, 300, "");
    assert_timing("24", "1", 24, 100, "");
    assert_timing("29.97", "10.01", 300, 1001, "");
    assert_timing("50", "1", 50, 100, "");
    assert_timing("0.01", "200", 2, 20000, "");
    assert_timing("1", "1", 1, 100, "");
}

TEST(a_rate_above_50_is_lowered_and_the_user_is_told) {
    write_text("a.lua", "scene{ size = {50, 1}, duration = 1 }\n"
                        "rect{ width = 1, height = 1, y = 0.5, x = function(t) return 50 * t + 0.5 end }\n");
    assert_timing("60", "3", 150, 300, "50 fps");
    assert_timing("100", "1.01", 50, 101, "50 fps");
    assert_timing("1000", "0.001", 1, 2, "50 fps");

    assert_succeeds(run_brio("render", "a.lua", "-o", "a.gif", "--fps", "60", "--frames", "30:60"));
    animation clip = read_gif("a.gif");
    assert_int_equal(clip.count, 25);
    for (int i = 0; i < clip.count; i++) assert_pixel(clip.frames[i], 25 + i, 0, 0xffffffff, 0);
}

TEST(a_night_sky_keeps_its_gradients_in_one_palette) {
    animation clip = render_gif(NIGHT);
    assert_int_equal(clip.local_palettes, 0);
    assert_decibels(clip, 42);
    /* The snow never reaches the top rows, so they must not shimmer. */
    for (int i = 1; i < clip.count; i++)
        assert_memory_equal(clip.frames[i].pixels, clip.frames[0].pixels, 160 * 4 * 15);
}

TEST(the_file_is_the_same_on_any_number_of_threads) {
    render_gif(NIGHT);
    assert_succeeds(run_brio("render", "a.lua", "-o", "b.gif", "--threads", "1", "--simd", "scalar"));
    bytes first = read_file("a.gif"), second = read_file("b.gif");
    assert_true(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
}

TEST(a_flash_of_one_frame_keeps_its_colour) {
    animation clip =
        render_gif(NIGHT "local function flash(at)\n"
                         "  return function(t) return math.abs(t - at) < 0.01 and 1 or 0 end\n"
                         "end\n"
                         "rect{ x = 9, y = 9, width = 2, height = 2, color = 'lime', opacity = flash(0.3) }\n"
                         "rect{ width = 999, height = 999, color = '#ff200080', opacity = flash(1.1) }\n");
    assert_pixel(clip.frames[3], 9, 9, 0x00ff00ff, 2);
    assert_decibels(clip, 40);
}

TEST(up_to_255_colours_are_exact) {
    /* Each is there for one frame, and some differ from the next by one level. */
    const int counts[] = {1, 2, 3, 4, 8, 128, 255};
    for (size_t i = 0; i < COUNT(counts); i++) {
        assert_exact(render_gif(scratch_format("scene{ size = {3, 2}, fps = 50, duration = %d / 50 }\n"
                                               "rect{ width = 9, height = 9, color = function(t)\n"
                                               "  local k = math.floor(t * 50 + 0.5)\n"
                                               "  return rgb(k // 16 / 15, 0.2, k %% 16 / 255) end }\n",
                                               counts[i])));
    }
}

TEST(more_colours_than_the_histogram_holds_are_still_spread_well) {
    picture noise = make_picture(400, 400, 0);
    for (int i = 0; i < 400 * 400; i++) set_pixel(noise, i % 400, i / 400, (uint32_t)brio_hash(2, i) | 255);
    write_png("noise.png", noise);
    /* 255 equal cubes in the colour cube have sides of 40.4 levels: an error of 40.4 / sqrt(12), or 26.8 dB. */
    assert_decibels(render_gif("scene{ size = {400, 400}, fps = 1, duration = 1 } pan{ 'noise.png' }"), 26.5);
}

TEST(only_what_changes_is_stored) {
    const char *scene =
        "scene{ size = {64, 64}, fps = 10, duration = %g }\n"
        "for i = 0, 999 do\n"
        "  rect{ x = math.random(64), y = math.random(64), width = 2, height = 2, color = rgb(i %% 9 / 9, 0, 1) }\n"
        "end\n"
        "for _, y in ipairs{ 1, 63 } do\n"
        "  rect{ x = function(t) return math.abs(y - 20 * t) end, y = y, width = 2, height = 2 }\n"
        "end\n";
    render_gif(scratch_format(scene, 0.1));
    size_t one_frame = read_file("a.gif").size;
    assert_exact(render_gif(scratch_format(scene, 2.0)));
    assert_in_range(read_file("a.gif").size, one_frame, 4 * one_frame);
}

TEST(a_transparent_background_keeps_nothing_of_earlier_frames) {
    /* Black moves over nothing, a cover hides all for one frame, and at the end nothing is left. */
    assert_exact(render_gif("scene{ size = {12, 4}, fps = 10, duration = 1, background = 'transparent' }\n"
                            "rect{ x = function(t) return 20 * t end, y = 2, width = 2, height = 2, color = 'black' }\n"
                            "rect{ width = 99, height = 99, color = 'black',\n"
                            "      opacity = function(t) return t == 0.3 and 1 or 0 end }\n"));
    assert_exact(render_gif("scene{ size = {3, 3}, duration = 0.1, background = 'transparent' }"));
    assert_exact(render_gif("scene{ size = {256, 1}, duration = 0.1, background = 'transparent' }\n"
                            "for x = 0, 254 do\n"
                            "  rect{ x = x + 0.5, width = 1, height = 9, color = rgb(x / 255, 0, 0) }\n"
                            "end\n"));
}

TEST(half_covered_pixels_have_no_dark_fringe_and_light_survives) {
    animation clip = render_gif("scene{ size = {3, 1}, duration = 0.1, background = 'transparent' }\n"
                                "rect{ x = 0.5, width = 1, height = 9, color = '#ffcc00', opacity = 0.6 }\n"
                                "rect{ x = 1.5, width = 1, height = 9, color = '#ffcc00', opacity = 0.4 }\n"
                                "rect{ x = 2.5, width = 1, height = 9, color = '#804000', blend = 'add' }\n");
    assert_pixel(clip.frames[0], 0, 0, 0xffcc00ff, 1);
    assert_pixel(clip.frames[0], 1, 0, 0, 0);
    assert_pixel(clip.frames[0], 2, 0, 0x804000ff, 1);
}

TEST(a_matte_lies_behind_edges_and_light_and_leaves_the_rest_empty) {
    write_text("a.lua", "scene{ size = {4, 1}, duration = 0.1, background = 'transparent' }\n"
                        "rect{ x = 0.5, width = 1, height = 9, color = '#ff0000' }\n"
                        "rect{ x = 1.5, width = 1, height = 9, color = '#ff0000', opacity = 0.2 }\n"
                        "rect{ x = 2.5, width = 1, height = 9, color = '#201000', blend = 'add' }\n");
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.gif", "--matte", "#0064c8"));
    const uint32_t expected[] = {0xff0000ff, 0x3350a0ff, 0x2074c8ff, 0};
    for (int x = 0; x < 4; x++) assert_pixel(read_gif("a.gif").frames[2], x, 0, expected[x], 1);
}

/* What the eye sees from a little way off: the squared error of the means of 4x4 blocks. */
static double blurred_error(picture image, picture expected) {
    double squares = 0;
    for (int block = 0; block < image.width / 4 * (image.height / 4) * 3; block++) {
        int channel = block % 3, left = block / 3 % (image.width / 4) * 4, top = block / 3 / (image.width / 4) * 4;
        double sum = 0;
        for (int i = 0; i < 16; i++) {
            int at = 4 * ((top + i / 4) * image.width + left + i % 4) + channel;
            sum += image.pixels[at] - expected.pixels[at];
        }
        squares += sum * sum;
    }
    return squares;
}

TEST(dithering_hides_bands_and_does_not_crawl) {
    picture ramp = make_picture(256, 256, 0);
    for (int i = 0; i < 256 * 256; i++) set_pixel(ramp, i % 256, i / 256, (uint32_t)i << 16 | 0x80ff);
    write_png("ramp.png", ramp);
    /* The spot moves in the top rows, from where error diffusion would disturb all the others. */
    animation plain = render_gif("scene{ size = {256, 256}, fps = 4, duration = 1 } pan{ 'ramp.png' }\n"
                                 "circle{ x = keys{ {0, 0}, {1, 256} }, y = 4, radius = 3 }");
    assert_succeeds(run_brio("render", "a.lua", "-o", "b.gif", "--dither"));
    animation dithered = read_gif("b.gif");
    const picture *expected = true_frames(plain);
    const size_t top = (size_t)8 * 256 * 4;
    for (int i = 0; i < 4; i++) {
        assert_true(blurred_error(dithered.frames[i], expected[i]) < blurred_error(plain.frames[i], expected[i]) / 3);
        assert_true(
            memcmp(dithered.frames[i].pixels + top, dithered.frames[0].pixels + top, picture_size(ramp) - top) == 0);
    }
}

TEST(dithering_leaves_flat_colours_and_holes_alone) {
    write_text("a.lua", CUTOUT_SCENE);
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.gif", "--dither"));
    assert_exact(read_gif("a.gif"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(delays_add_up_and_the_clip_loops_for_ever),
        scratch_test(a_rate_above_50_is_lowered_and_the_user_is_told),
        scratch_test(a_night_sky_keeps_its_gradients_in_one_palette),
        scratch_test(the_file_is_the_same_on_any_number_of_threads),
        scratch_test(a_flash_of_one_frame_keeps_its_colour),
        scratch_test(up_to_255_colours_are_exact),
        scratch_test(more_colours_than_the_histogram_holds_are_still_spread_well),
        scratch_test(only_what_changes_is_stored),
        scratch_test(a_transparent_background_keeps_nothing_of_earlier_frames),
        scratch_test(half_covered_pixels_have_no_dark_fringe_and_light_survives),
        scratch_test(a_matte_lies_behind_edges_and_light_and_leaves_the_rest_empty),
        scratch_test(dithering_hides_bands_and_does_not_crawl),
        scratch_test(dithering_leaves_flat_colours_and_holes_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
