#include "support/check.h"

#include <brio/color.h>
#include <brio/value.h>

static void check_parse(const char *text, double r, double g, double b, double a) {
    brio_color color;
    assert_ok(brio_color_parse(text, &color, &last_error));
    assert_near(color.r * 255, r, 1e-3);
    assert_near(color.g * 255, g, 1e-3);
    assert_near(color.b * 255, b, 1e-3);
    assert_near(color.a * 255, a, 1e-3);
}

TEST(css_colours_are_read_as_people_type_them) {
    check_parse("#f80", 255, 136, 0, 255);
    check_parse("#F808", 255, 136, 0, 136);
    check_parse(" #0b1026 ", 11, 16, 38, 255);
    check_parse("#ff880080", 255, 136, 0, 128);
    check_parse("tomato", 255, 99, 71, 255);
    check_parse("Rebecca Purple", 102, 51, 153, 255);
    check_parse("TRANSPARENT", 0, 0, 0, 0);
    check_parse("rgb(255, 128, 0)", 255, 128, 0, 255);
    check_parse("RGBA(10,20,30,.5)", 10, 20, 30, 127.5);
    check_parse("rgb(100% 50% 0% / 20%)", 255, 127.5, 0, 51);
    check_parse("hsl(120, 100%, 25%)", 0, 127.5, 0, 255);
    check_parse("hsl(30deg 100% 50%)", 255, 127.5, 0, 255);
    check_parse("hsla(-90, 50%, 50%, 1)", 127.5, 63.75, 191.25, 255);
}

TEST(a_bad_colour_says_what_was_meant) {
    const char *const cases[][2] = {{"tomatoe", "\"tomato\""}, {"ff8800", "\"#ff8800\""}, {"#ff88f", "3, 4, 6 or 8"},
                                    {"#ggg", "hexadecimal"},   {"rgb(1, 2)", "rgb(255"},  {"", "no colour"}};
    brio_color color;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_fails(brio_color_parse(cases[i][0], &color, &last_error), BRIO_ERROR_INVALID, cases[i][1]);
    }
}

TEST(a_fade_to_transparent_keeps_its_hue) {
    brio_color half = brio_color_mix((brio_color){1, 0.5F, 0, 1}, (brio_color){0}, 0.5F);
    assert_true(half.r == 1 && half.g == 0.5F && half.b == 0 && half.a == 0.5F);
}

TEST(an_overshooting_mix_clamps_and_does_not_wrap) {
    brio_color past = brio_color_mix((brio_color){0, 1, 0.25F, 1}, (brio_color){1, 0, 0.5F, 1}, 1.5F);
    assert_true(past.r == 1 && past.g == 0 && past.b == 0.625F && past.a == 1);
}

TEST(the_nearest_word_forgives_slips_and_abbreviations) {
    const char *const words[] = {"x", "y", "z", "rotation", "opacity", "color", "scale", "scale_x", "width"};
    const char *const cases[][2] = {{"opactiy", "opacity"}, {"colour", "color"}, {"rot", "rotation"}, {"X", "x"},
                                    {"scalex", "scale_x"},  {"widht", "width"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(words[brio_nearest_word(cases[i][0], words, COUNT(words))], cases[i][1]);
    }
}

TEST(premultiplying_scales_each_channel_by_alpha_and_opacity) {
    brio_color color = brio_color_premultiply((brio_color){1, 0.5F, 0, 0.5F}, 0.5F);
    assert_true(color.r == 0.25F && color.g == 0.125F && color.b == 0 && color.a == 0.25F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(css_colours_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_colour_says_what_was_meant),
        cmocka_unit_test(a_fade_to_transparent_keeps_its_hue),
        cmocka_unit_test(an_overshooting_mix_clamps_and_does_not_wrap),
        cmocka_unit_test(the_nearest_word_forgives_slips_and_abbreviations),
        cmocka_unit_test(premultiplying_scales_each_channel_by_alpha_and_opacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
