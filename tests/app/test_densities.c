/* The @2x versions of atlases, of their pages and of animated images. */
#include "app/scenes.h"

static uint32_t texel(int x, int y) {
    return (uint32_t)(20 * x + 10) << 24 | (uint32_t)(20 * y + 10) << 16 | 0xff;
}

/* A black page of 5x3, and one of twice that in which all pixels differ. */
static void write_pages(void) {
    picture fine = make_picture(10, 6, 0);
    for (int i = 0; i < 60; i++) set_pixel(fine, i % 10, i / 10, texel(i % 10, i / 10));
    write_png("p.png", make_picture(5, 3, 0x000000ff));
    write_png("p@2x.png", fine);
}

/* Both frames are 3x2, at (1, 1) in 4x3. The first is turned clockwise. */
static const char *atlas_text(int times, int x) {
    const char *trim = scratch_format("\"spriteSourceSize\":{\"x\":%d,\"y\":%d},\"sourceSize\":{\"w\":%d,\"h\":%d}",
                                      times, times, 4 * times, 3 * times);
    return scratch_format(
        "{\"frames\":{\"turned\":{\"frame\":{\"x\":%d,\"y\":0,\"w\":%d,\"h\":%d},\"rotated\":true,%s},"
        "\"upright\":{\"frame\":{\"x\":0,\"y\":0,\"w\":%d,\"h\":%d},%s}}}",
        x * times, 3 * times, 2 * times, trim, 3 * times, 2 * times, trim);
}

static picture draw(const char *node, const char *scale) {
    write_text("a.lua", scratch_format("scene{ size = {4, 3} } %s", node));
    assert_succeeds(run_brio("render", "a.lua", "--scale", scale, "-o", "a.png"));
    return read_png("a.png");
}

static void check_denser_frames(void) {
    picture upright = make_picture(8, 6, 0x000000ff), turned = make_picture(8, 6, 0x000000ff);
    for (int i = 0; i < 24; i++) {
        int u = i % 6, v = i / 6;
        set_pixel(upright, 2 + u, 2 + v, texel(u, v));
        set_pixel(turned, 2 + u, 2 + v, texel(9 - v, u));
    }
    assert_same_picture(draw("sprite{ 'p.json', frame = 'upright', origin = {0, 0} }", "2"), upright);
    assert_same_picture(draw("sprite{ 'p.json', frame = 'turned', origin = {0, 0} }", "2"), turned);
    assert_same_picture(draw("pan{ 'p.json' }", "2"), turned);
    assert_same_picture(draw("pan{ 'p.json' }", "1"), make_picture(4, 3, 0x000000ff));
}

TEST(a_denser_page_serves_upright_turned_and_trimmed_frames) {
    write_pages();
    write_text("p.json", atlas_text(1, 3));
    check_denser_frames();

    write_png("p@2x.png", make_picture(9, 5, 0x00ff00ff)); /* half a pixel short */
    assert_pixel(draw("pan{ 'p.json' }", "2"), 7, 2, 0x00ff00ff, 0);
    write_png("p@2x.png", make_picture(8, 6, 0));
    const char *const cases[][2] = {{"sprite 'p.json'", "p.json: p@2x.png: it is 8x6; at 2 times"}};
    check_refusals(cases, COUNT(cases));
}

TEST(a_denser_atlas_counts_only_if_it_has_the_same_layout) {
    write_pages();
    write_text("p.json", atlas_text(1, 3));
    write_text("p@2x.json", atlas_text(2, 3));
    check_denser_frames();

    write_text("p@2x.json", atlas_text(2, 2));
    assert_same_picture(draw("pan{ 'p.json' }", "2"), make_picture(8, 6, 0x000000ff));

    write_text("one.atlas", "p.png\nit\nbounds:0,0,4,3\n");
    write_text("one@2x.atlas", "p@2x.png\nit\nbounds:0,0,8,6\n");
    assert_pixel(draw("sprite{ 'one.atlas', origin = {0, 0} }", "2"), 7, 5, texel(7, 5), 0);
    write_text("one@2x.atlas", "p@2x.png\nit\nbounds:0,0\n");
    const char *const cases[][2] = {{"sprite 'one.atlas'", "a.lua:1: one@2x.atlas:3: bounds"}};
    check_refusals(cases, COUNT(cases));
}

TEST(a_denser_version_is_premultiplied_as_the_plain_one_is) {
    write_png("p.png", make_picture(4, 3, 0));
    write_png("p@2x.png", make_picture(8, 6, 0x80402080));
    write_text("a.atlas", "p.png\npma: true\nit\nbounds:0,0,4,3");
    assert_pixel(draw("pan{ 'p.png' }", "2"), 3, 3, 0x402010ff, 0);
    assert_pixel(draw("pan{ premultiplied 'p.png' }", "2"), 3, 3, 0x804020ff, 0);
    assert_pixel(draw("pan{ 'a.atlas' }", "2"), 3, 3, 0x804020ff, 0);
}

TEST(each_frame_of_an_animated_image_has_its_denser_one) {
    write_text("b.lua", "scene{ size = {4, 3}, fps = 10, duration = 0.2 }\n"
                        "rect{ width = 9, height = 9, color = keys{ {0, 'red'}, {0.1, params.last} } }");
    assert_succeeds(run_brio("render", "b.lua", "--set", "last=blue", "-o", "b.webp"));
    assert_succeeds(run_brio("render", "b.lua", "--set", "last=lime", "--scale", "2", "-o", "b@2x.webp"));
    const char *second = "sprite{ 'b.webp', frame = 2, origin = {0, 0} }";
    assert_pixel(draw(second, "1"), 1, 1, 0x0000ffff, 0);
    assert_pixel(draw(second, "2"), 1, 1, 0x00ff00ff, 0);

    assert_succeeds(run_brio("render", "b.lua", "--set", "last=lime", "--scale=2", "--fps=5", "-o", "b@2x.webp"));
    const char *const cases[][2] = {{second, "b@2x.webp: a denser version must have as many frames: 2, not 1"}};
    check_refusals(cases, COUNT(cases));
}

TEST(a_pattern_takes_the_denser_version) {
    write_pages();
    const picture fine = draw("sprite{ 'p.png', origin = {0, 0} }", "2");
    assert_pixel(fine, 3, 2, texel(3, 2), 0);
    assert_same_picture(draw("scene.background = pattern{ 'p.png' }", "2"), fine);
    assert_same_picture(draw("rect{ origin = {0, 0}, color = pattern{ 'p.png' } }", "2"), fine);
    assert_same_picture(draw("scene.background = pattern{ 'p.png' }", "1"), make_picture(4, 3, 0x000000ff));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_denser_page_serves_upright_turned_and_trimmed_frames),
        scratch_test(a_denser_atlas_counts_only_if_it_has_the_same_layout),
        scratch_test(a_denser_version_is_premultiplied_as_the_plain_one_is),
        scratch_test(each_frame_of_an_animated_image_has_its_denser_one),
        scratch_test(a_pattern_takes_the_denser_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
