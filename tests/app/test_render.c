/* What `brio render` draws, as PNG and as raw frames. */
#include "app/pictures.h"
#include "app/program.h"

#include <fcntl.h>
#include <unistd.h>

#define WHITE 0xffffffff
#define BLUE 0x0000ffff
#define BLACK 0x000000ff

/* One white pixel on blue, in column 10 t: the picture tells its own time. */
static void write_clock_scene(void) {
    write_text("clock.lua", "scene{ size = {40, 2}, duration = 2, fps = 10, background = 'blue' }\n"
                            "rect{ width = 1, height = 2, y = 1, x = function(t) return 10 * t + 0.5 end }\n");
}

static void assert_hand_at(picture frame, int column) {
    for (int x = 0; x < frame.width; x++) assert_pixel(frame, x, 0, x == column ? WHITE : BLUE, 0);
}

static void assert_hands(outcome run, int first, int step, int count) {
    picture frame = make_picture(40, 2, 0);
    assert_int_equal(run.out_size, count * picture_size(frame));
    for (int i = 0; i < count; i++) {
        memcpy(frame.pixels, run.out + i * picture_size(frame), picture_size(frame));
        assert_hand_at(frame, first + i * step);
    }
}

TEST(a_still_shows_the_time_asked_for) {
    write_clock_scene();
    outcome run = assert_succeeds(run_brio("render", "clock.lua", "-o", "a.png"));
    assert_true(run.out_size == 0 && *run.err == '\0');
    assert_hand_at(read_png("a.png"), 0);
    assert_succeeds(run_brio("render", "clock.lua", "-o", "a.png", "--at", "3.1"));
    assert_hand_at(read_png("a.png"), 31);
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-", "--at", "0.7")), 7, 0, 1);
}

TEST(frame_k_shows_k_over_fps) {
    write_clock_scene();
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-")), 0, 1, 20);
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-", "--fps", "2.5")), 0, 4, 5);
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-", "--frames", "7:10")), 7, 1, 3);
    assert_hands(assert_exits(run_brio("render", "clock.lua", "-o", "-", "--frames", "18:30"), 0, "is 19"), 18, 1, 2);
}

TEST(the_number_of_frames_is_rounded) {
    write_clock_scene();
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-", "--duration", "0.34")), 0, 1, 3);
    assert_hands(assert_succeeds(run_brio("render", "clock.lua", "-o", "-", "--duration", "0.36")), 0, 1, 4);
    write_text("plain.lua", "scene{ size = {1, 1} }");
    assert_int_equal(assert_succeeds(run_brio("render", "plain.lua", "-o", "-")).out_size, 3 * 30 * 4);
    write_text("brief.lua", "scene{ size = {1, 1}, duration = 0.01 }");
    assert_exits(run_brio("render", "brief.lua", "-o", "-"), 1, "less than one frame");
}

TEST(a_frames_time_is_one_exact_division) {
    write_text("a.lua", "scene{ size = {1, 1}, duration = 10, fps = 49 }\n"
                        "rect{ width = 1, height = 1, x = function(t)\n"
                        "  assert(t == math.floor(t * 49 + 0.5) / 49, 'inexact') return 0 end }\n");
    assert_int_equal(assert_succeeds(run_brio("render", "a.lua", "-o", "-")).out_size, 490 * 4);
}

TEST(a_sequence_makes_its_folder_and_keeps_the_frames_numbers) {
    write_clock_scene();
    assert_succeeds(run_brio("render", "clock.lua", "-o", "frames/%04d.png", "--duration", "0.2"));
    assert_succeeds(run_brio("render", "clock.lua", "-o", "frames/%04d.png", "--frames", "9:11"));
    assert_string_equal(list_folder("frames"), "0000.png 0001.png 0009.png 0010.png");
    assert_hand_at(read_png("frames/0001.png"), 1);
    assert_hand_at(read_png("frames/0010.png"), 10);
}

TEST(names_are_taken_as_they_are) {
    const char *const names[][2] = {
        {"A.PNG", "A.PNG"},           {"été d'or.Png", "été d'or.Png"},
        {"-a:b.png", "-a:b.png"},     {"100%.png", "100%.png"},
        {"%s%n%%.png", "%s%n%%.png"}, {"100%done my%20drawing.png", "100%done my%20drawing.png"},
        {"%d.png", "0.png 1.png"},    {"%s 5%% %n%02d.PNG", "%s 5% %n00.PNG %s 5% %n01.PNG"},
        {"%d%n.GIF", "%d%n.GIF"},
    };
    write_clock_scene();
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *folder = scratch_format("%zu %%d%%%%", i), *path = scratch_format("%s/%s", folder, names[i][0]);
        make_folders_for(path);
        assert_succeeds(run_brio("render", "clock.lua", "-o", path, "--duration", "0.2"));
        assert_string_equal(list_folder(folder), names[i][1]);
    }
    assert_succeeds(run_brio("render", "clock.lua", "-o", "-a.png"));
    assert_hand_at(read_png("-a.png"), 0);
}

TEST(alpha_is_straight_and_stored_only_where_it_is_needed) {
    enum { COLOR_TYPE_OFFSET = 25, RGB = 2, RGBA = 6 };
    write_text("a.lua", "scene{ size = {3, 1}, background = params.back }\n"
                        "rect{ x = 0.5, y = 0.5, width = 1, height = 1, color = '#ff400080' }\n"
                        "rect{ x = 1.5, y = 0.5, width = 1, height = 1, color = '#804000', blend = 'add' }\n");
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png", "--set", "back=transparent"));
    picture image = read_png("a.png");
    assert_int_equal(read_file("a.png").data[COLOR_TYPE_OFFSET], RGBA);
    assert_pixel(image, 0, 0, 0xff400080, 1);
    assert_pixel(image, 2, 0, 0, 0);
    const uint8_t *light = image.pixels + 4, over_black[] = {128, 64, 0};
    for (int channel = 0; channel < 3; channel++)
        assert_near(light[channel] * light[3] / 255.0, over_black[channel], 1);
    outcome raw = assert_succeeds(run_brio("render", "a.lua", "-o", "-", "--at", "0", "--set", "back=transparent"));
    assert_memory_equal(raw.out, image.pixels, picture_size(image));

    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png", "--set", "back=black"));
    assert_int_equal(read_file("a.png").data[COLOR_TYPE_OFFSET], RGB);
    assert_pixel(read_png("a.png"), 1, 0, 0x804000ff, 0);
}

static picture render_sized(const char *viewport, const char *size, const char *scale, int width, int height) {
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png", "--set", scratch_format("viewport=%s", viewport),
                             "--size", size, "--scale", scale));
    picture image = read_png("a.png");
    assert_true(image.width == width && image.height == height);
    return image;
}

TEST(size_and_scale_go_through_the_viewport) {
    write_text("a.lua", "scene{ size = {8, 4}, background = 'blue', viewport = params.viewport }\n"
                        "rect{ x = 1, y = 1, width = 2, height = 2 }\n");
    picture image = render_sized("fit", "16x16", "1", 16, 16);
    for (int y = 0; y < 16; y++) assert_pixel(image, 3, y, y < 4 || y >= 12 ? BLACK : y < 8 ? WHITE : BLUE, 0);
    image = render_sized("screen", "10x10", "3", 30, 30);
    for (int y = 0; y < 30; y++) assert_pixel(image, 5, y, y < 6 ? WHITE : BLUE, 0);
    render_sized("fit", "9x1", "0.3", 3, 1);

    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png", "--set", "viewport=fit", "--scale", "2.5"));
    image = read_png("a.png");
    assert_true(image.width == 20 && image.height == 10);
    for (int x = 0; x < 20; x++) assert_pixel(image, x, 4, x < 5 ? WHITE : BLUE, 0);
}

TEST(parameters_reach_the_scene_as_text) {
    write_text("a.lua", "scene{ size = {1, 1} } print('<' .. params.a .. '|' .. params.b .. '>')");
    assert_exits(run_brio("render", "a.lua", "-o", "a.png", "--set", "a=x=\"%s\" é", "--set=b="), 0, "<x=\"%s\" é|>");
}

/* Every kind of node, over several of the rasteriser's tiles. */
static void write_busy_scene(void) {
    picture tile = make_picture(16, 16, 0);
    for (int i = 0; i < 256; i++) set_pixel(tile, i % 16, i / 16, (uint32_t)brio_hash(1, i));
    write_png("tile.png", tile);
    write_text("busy.lua",
               "scene{ size = {420, 140}, duration = 1, fps = 5, seed = 3, background = '#123' }\n"
               "pan{ 'tile.png', speed_x = keys{ {0, -20}, {1, 90} }, speed_y = 7.3, opacity = 0.5 }\n"
               "local arm = group{ x = 210, y = 70, rotation = function(t) return 100 * math.sin(t) end }\n"
               "sprite{ 'tile.png', parent = arm, x = 40, scale = keys{ {0, 0.3}, {1, 4, 'out_bounce'} } }\n"
               "rect{ parent = arm, width = 390, height = 9, color = 'tomato', blend = 'screen' }\n"
               "circle{ x = keys{ {0, 0}, {1, 420} }, y = 64, radius = 20, color = 'gold', blend = 'multiply' }\n"
               "text{ 'Brio', x = 120, y = 60, size = 40, scale = keys{ {0, 1}, {1, 2} },\n"
               "      wobble = { amplitude = 5, period = 1, wavelength = 60 } }\n"
               "emitter{ x = keys{ {0, 0}, {1, 420} }, y = 70, rate = 200, life = between(0.2, 0.6),\n"
               "         speed = between(20, 200), blend = 'add', color = over{ 'white', 'red' } }\n");
}

#define render_busy(...) assert_succeeds(run_brio("render", "busy.lua", "-o", __VA_ARGS__))
#define BUSY_FRAME ((size_t)420 * 140 * 4)

/* Not assert_memory_equal, which would print every byte that differs. */
static bool same_frame(const char *a, size_t a_index, const char *b, size_t b_index) {
    return memcmp(a + a_index * BUSY_FRAME, b + b_index * BUSY_FRAME, BUSY_FRAME) == 0;
}

TEST(a_frame_has_the_same_bytes_however_it_is_reached) {
    write_busy_scene();
    const char *whole = render_busy("-", "--threads", "1").out;
    const char *threaded = render_busy("-", "--threads", "5", "--simd", "auto").out;
    const char *scalar = render_busy("-", "--simd", "Scalar").out;
    const char *faster = render_busy("-", "--fps", "15").out;
    for (size_t i = 0; i < 5; i++) {
        assert_true(same_frame(whole, i, threaded, i));
        assert_true(same_frame(whole, i, scalar, i));
        assert_true(same_frame(whole, i, faster, 3 * i));
        assert_false(same_frame(whole, i, whole, (i + 1) % 5));
    }
    assert_true(same_frame(whole, 4, render_busy("-", "--frames", "3:5").out, 1));
    render_busy("still.png", "--at", "0.6");
    render_busy("%d.png", "--frames", "2:4");
    assert_true(same_frame(whole, 3, (char *)read_png("still.png").pixels, 0));
    assert_true(same_frame(whole, 3, (char *)read_png("3.png").pixels, 0));
}

TEST(a_seed_overrides_the_scenes) {
    write_busy_scene();
    const char *own = render_busy("-", "--at", "0.5").out;
    assert_true(same_frame(own, 0, render_busy("-", "--at", "0.5", "--seed", "3").out, 0));
    assert_false(same_frame(own, 0, render_busy("-", "--at", "0.5", "--seed", "0").out, 0));
    assert_false(same_frame(own, 0, render_busy("-", "--at", "0.5", "--seed", "-9007199254740991").out, 0));
}

TEST(a_choice_that_would_do_nothing_is_refused) {
    const char *const cases[][4] = {
        {"a.png", "--dither", "--fps=5", "--dither does not apply to PNG; it is for GIF"},
        {"a.mov", "--quality=50", "--fps=5", "it is for WebP, MP4, WebM"},
        {"a.gif", "--premultiplied", "--fps=5", "does not apply to GIF"},
        {"a.mp4", "--premultiplied", "--fps=5", "does not apply to MP4"},
        {"a.apng", "--premultiplied", "--fps=5", "does not apply to APNG"},
        {"a.webp", "--premultiplied", "--quality=90", "lossless"},
        {"a.png", "--premultiplied", "--matte=red", "no transparency"},
        {"a.png", "--trim", "--fps=5", "--trim needs --sheet"},
        {"a.png", "--padding=0", "--fps=5", "--padding needs --sheet"},
        {"a.png", "--columns=2", "--fps=5", "--columns needs --sheet"},
        {"a.png", "--until-done", "--fps=5", "single picture"},
        {"a.gif", "--sheet", "--fps=5", "one PNG"},
        {"%d.png", "--sheet", "--fps=5", "one PNG"},
        {"-", "--sheet", "--fps=5", "one PNG"},
        {"a.png", "--sheet", "--at=1", "use --frames"},
        {"a.png", "--sheet", "--padding=-1", "from 0 to 256"},
        {"a.webp", "--quality=0", "--fps=5", "from 1 to 100"},
        {"a.gif", "--matte=blurple", "--fps=5", "opaque CSS colour"},
        {"a.gif", "--matte=#fff8", "--fps=5", "opaque CSS colour"},
    };
    write_clock_scene();
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_exits(run_brio("render", "clock.lua", "-o", cases[i][0], cases[i][1], cases[i][2]), 2, cases[i][3]);
    }
    assert_string_equal(list_folder("."), "clock.lua");
}

/* Runs the program with one stream on a terminal, and collects what it shows there. */
static outcome run_on_terminal(launch how, bool as_output, const char **shown) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    assert_true(screen > 0);
    *(as_output ? &how.out : &how.err) = screen;
    process running = start_program(how);
    close(screen);
    enum { ROOM = 1 << 17 };
    char *text = scratch_allocate(ROOM);
    for (ssize_t used = 0, got; (got = read(terminal, text + used, ROOM - 1 - used)) > 0;) used += got;
    close(terminal);
    *shown = text;
    return finish_program(running);
}

TEST(only_a_terminal_gets_a_progress_bar) {
    write_clock_scene();
    launch how = {.arguments = ARGUMENTS("render", "clock.lua", "-o", "a.gif")};
    const char *shown;
    assert_succeeds(run_on_terminal(how, false, &shown));
    assert_contains(shown, "\rrendering [--------------------]   0%  0/20");
    assert_contains(shown, "\rrendering [####################] 100%  20/20");
    assert_true(shown[strlen(shown) - 1] == '\n');
    assert_string_equal(assert_succeeds(run_on_terminal(how, true, &shown)).err, "");
    assert_string_equal(shown, "");
}

TEST(raw_frames_never_go_to_a_terminal) {
    write_clock_scene();
    const char *shown;
    launch how = {.arguments = ARGUMENTS("render", "clock.lua", "-o", "-")};
    assert_exits(run_on_terminal(how, true, &shown), 2, "terminal");
    assert_string_equal(shown, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_still_shows_the_time_asked_for),
        scratch_test(frame_k_shows_k_over_fps),
        scratch_test(the_number_of_frames_is_rounded),
        scratch_test(a_frames_time_is_one_exact_division),
        scratch_test(a_sequence_makes_its_folder_and_keeps_the_frames_numbers),
        scratch_test(names_are_taken_as_they_are),
        scratch_test(alpha_is_straight_and_stored_only_where_it_is_needed),
        scratch_test(size_and_scale_go_through_the_viewport),
        scratch_test(parameters_reach_the_scene_as_text),
        scratch_test(a_frame_has_the_same_bytes_however_it_is_reached),
        scratch_test(a_seed_overrides_the_scenes),
        scratch_test(a_choice_that_would_do_nothing_is_refused),
        scratch_test(only_a_terminal_gets_a_progress_bar),
        scratch_test(raw_frames_never_go_to_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
