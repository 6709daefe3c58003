/* Images and atlases that other programs wrote, and what those programs make of them. */
#include "app/clips.h"
#include "app/scenes.h"

#include <unistd.h>

#define ODD PROJECT_DIR "/../shared/corpus/odd/"
#define magick(...) assert_succeeds(run_program((launch){.program = "convert", .arguments = ARGUMENTS(__VA_ARGS__)}))

static picture drawn(const char *keys, int width, int height, const char *time) {
    char lua[1000];
    (void)snprintf(lua, sizeof lua,
                   "scene{ size = {%d, %d}, background = 'transparent' } sprite{ %s, origin = {0, 0} }", width, height,
                   keys);
    return scene_picture(lua, time);
}

static void check_picture(const char *path, picture expected, int tolerance) {
    char keys[800];
    (void)snprintf(keys, sizeof keys, "[[%s]]", path);
    picture image = drawn(keys, expected.width, expected.height, "0");
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) assert_pixel(image, x, y, get_pixel(expected, x, y), tolerance);
    }
}

static void check_as_in_imagemagick(const char *path, int tolerance) {
    magick(path, "-auto-orient", "-colorspace", "sRGB", "-strip", "PNG32:expected.png");
    check_picture(path, read_png("expected.png"), tolerance);
}

static picture write_ramps(void) {
    picture ramps = make_picture(37, 35, 0);
    for (uint32_t i = 0; i < 37 * 35; i++)
        set_pixel(ramps, (int)i % 37, (int)i / 37, (60 + i % 37 * 4) << 24 | (50 + i / 37 * 4) << 16 | 0x70ff);
    write_png("ramps.png", ramps);
    return ramps;
}

TEST(a_tiff_of_any_kind_is_as_imagemagick_reads_it) {
    write_ramps();
#define FLOATS "-define", "quantum:format=floating-point", "-compress", "zip", "-depth"
#define TILES "-define", "tiff:tile-geometry=16x16"
    const char *const kinds[][10] = {{"-compress", "jpeg"},
                                     {"-compress", "jpeg", TILES},
                                     {"-monochrome", "-compress", "fax"},
                                     {"-monochrome", "-compress", "group4"},
                                     {"-interlace", "plane", TILES, "-depth", "16", "-endian", "msb"},
                                     {"-depth", "12"},
                                     {"-depth", "32"},
                                     {FLOATS, "16"},
                                     {FLOATS, "32"},
                                     {FLOATS, "64"},
                                     {"-colorspace", "cmyk", "-orient", "right-top"}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        const char *arguments[13] = {"ramps.png"};
        size_t count = 1;
        for (; kinds[i][count - 1]; count++) arguments[count] = kinds[i][count - 1];
        arguments[count] = i % 2 ? "TIFF64:a.tif" : "a.tif";
        assert_succeeds(run_program((launch){.program = "convert", .arguments = arguments}));
        check_as_in_imagemagick("a.tif", 1);
    }
}

TEST(a_tiff_in_ycbcr_or_lab_comes_back_as_rgb) {
    picture ramps = write_ramps();
    assert_succeeds(run_program(
        (launch){.program = "ffmpeg", .arguments = ARGUMENTS("-i", "ramps.png", "-pix_fmt", "yuv444p", "a.tif")}));
    check_picture("a.tif", ramps, 3);
    /* sRGB's 200, 100, 60 is L* 54.3, a* 38.5 and b* 41.3 under D50. ImageMagick's own conversion is for D65. */
    for (int wide = 0; wide < 2; wide++) {
        magick("-size", "2x2", "xc:rgb(54.3%,65.1%,66.2%)", "-set", "colorspace", "Lab", "-depth", wide ? "16" : "8",
               "a.tif");
        check_picture("a.tif", make_picture(2, 2, 0xc8643cff), 2);
    }
}

TEST(a_gif_that_fills_its_table_of_codes_is_as_imagemagick_reads_it) {
    const char *const colors[] = {"2", "16", "256"};
    for (size_t i = 0; i < COUNT(colors); i++) {
        magick("-size", "300x200", "xc:gray", "-seed", "1", "+noise", "random", "-colors", colors[i], "a.gif");
        check_as_in_imagemagick("a.gif", 0);
    }
}

TEST(an_apng_that_brio_rendered_plays_back_frame_for_frame) {
    write_text("clip.lua", CUTOUT_SCENE);
    assert_succeeds(run_brio("render", "clip.lua", "-o", "a.apng"));
    animation clip = read_video("a.apng");
    assert_int_equal(clip.count, 10);
    for (int i = 0; i < 12; i++) {
        char time[16];
        (void)snprintf(time, sizeof time, "%d.%d", i / 10, i % 10);
        assert_same_picture(drawn("'a.apng'", 15, 9, time), clip.frames[i % 10]);
    }
}

TEST(odd_files_from_the_wild_are_read) {
    if (access(ODD, F_OK) != 0) {
        print_message("There is no corpus in " ODD ".\n");
        skip();
    }
    check_as_in_imagemagick(ODD "quad-lzw-compat.tiff", 0);
    check_as_in_imagemagick(ODD "max-codes.gif", 0);
    const char *turned = ODD "hopper_orientation_6.webp";
    magick(turned, "-strip", "-rotate", "90", "PNG32:expected.png");
    check_picture(turned, read_png("expected.png"), 0);
    /* sRGB's red, as Display P3 has it. */
    assert_pixel(drawn("[[" ODD "P3-sRGB-red.jpg]]", 4, 4, "0"), 1, 1, 0xff0000ff, 6);
}

#define FRAME(name, x) "\"" name "\":{\"frame\":{\"x\":" #x ",\"y\":0,\"w\":1,\"h\":1},\"duration\":100}"

TEST(a_string_is_a_name_and_a_number_is_a_position) {
    picture page = make_picture(3, 1, 0xff0000ff);
    set_pixel(page, 1, 0, 0x00ff00ff);
    set_pixel(page, 2, 0, 0x0000ffff);
    write_png("page.png", page);
    write_text("page.json", "{\"frames\":{" FRAME("2", 2) "," FRAME("0", 0) "," FRAME(
                                "1", 1) "},\"meta\":{\"frameTags\":"
                                        "[{\"name\":\"end\",\"from\":1,\"to\":2}]}}");
    const char *const cases[][2] = {{"frame = '0'", "0"},
                                    {"frame = '1'", "1"},
                                    {"frame = 1", "0"},
                                    {"frame = 3", "2"},
                                    {"frame = function() return 2 end", "1"},
                                    {"animation = 'end', frame = 2", "2"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char keys[100];
        (void)snprintf(keys, sizeof keys, "'page.json', %s", cases[i][0]);
        assert_pixel(drawn(keys, 1, 1, "0"), 0, 0, get_pixel(page, cases[i][1][0] - '0', 0), 0);
    }
    assert_prints("local s = sprite 'page.json' print(s.frame) s.frame = 2 s.frame = s.frame + 1 print(s.frame)",
                  "0\n3\n");
    check_refusals(
        (const char *const[][2]){{"sprite{ 'page.json', frame = 0 }", "frame is 0; it must be a whole number"}}, 1);
}

TEST(frames_that_aseprite_numbered_keep_their_order_if_the_keys_are_shuffled) {
    write_png("page.png", make_picture(1, 1, 0xff));
    write_text("page.json",
               "{\"frames\":{" FRAME("r2 1.ase", 0) "," FRAME("r2 2.ase", 0) "," FRAME("r2 0.ase", 0) "}}");
    assert_prints("for i = 0, 2 do print(sprite{ 'page.json', start_time = -i / 10 }.frame) end",
                  "r2 0.ase\nr2 1.ase\nr2 2.ase\n");
}

TEST(a_polygon_packed_frame_shows_none_of_its_neighbours) {
    write_png("page.png", make_picture(12, 8, 0xff0000ff));
    write_text("page.json", "{\"frames\":{\"wedge\":{\"frame\":{\"x\":2,\"y\":0,\"w\":8,\"h\":8},"
                            "\"verticesUV\":[[2,0],[10,0],[2,8]],\"triangles\":[[0,1,2]]}}}");
    picture image = drawn("'page.json'", 8, 8, "0");
    for (int i = 0; i < 64; i++) assert_pixel(image, i % 8, i / 8, i % 8 + i / 8 < 8 ? 0xff0000ff : 0, 0);
    write_png("page@2x.png", make_picture(24, 16, 0x00ff00ff));
    assert_succeeds(run_brio("render", "a.lua", "--scale", "2", "-o", "a.png"));
    image = read_png("a.png");
    assert_pixel(image, 7, 7, 0x00ff00ff, 0);
    assert_pixel(image, 9, 9, 0, 0);
}

TEST(the_inner_padding_of_aseprite_does_not_move_a_frame) {
    picture page = make_picture(3, 3, 0);
    set_pixel(page, 1, 1, 0xff0000ff);
    write_png("page.png", page);
    write_text("page.json",
               "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":3,\"h\":3},\"duration\":100,"
               "\"spriteSourceSize\":{\"x\":2,\"y\":1,\"w\":1,\"h\":1},\"sourceSize\":{\"w\":4,\"h\":4}}}}");
    assert_pixel(drawn("'page.json'", 4, 4, "0"), 2, 1, 0xff0000ff, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_tiff_of_any_kind_is_as_imagemagick_reads_it),
        scratch_test(a_tiff_in_ycbcr_or_lab_comes_back_as_rgb),
        scratch_test(a_gif_that_fills_its_table_of_codes_is_as_imagemagick_reads_it),
        scratch_test(an_apng_that_brio_rendered_plays_back_frame_for_frame),
        scratch_test(odd_files_from_the_wild_are_read),
        scratch_test(a_string_is_a_name_and_a_number_is_a_position),
        scratch_test(frames_that_aseprite_numbered_keep_their_order_if_the_keys_are_shuffled),
        scratch_test(a_polygon_packed_frame_shows_none_of_its_neighbours),
        scratch_test(the_inner_padding_of_aseprite_does_not_move_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
