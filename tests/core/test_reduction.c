/* Reduced images hold steady, and stay sharp along an axis that is not reduced. */
#include "raster_support.h"

#include <math.h>
#include <string.h>

static const uint8_t white[4] = {255, 255, 255, 255};

/* A line of one texel on nothing, down the image or across it. */
static brio_image *make_line(int side, bool across) {
    canvas picture = canvas_make(side, side);
    const int16_t at = (int16_t)(side / 2 + 1), end = (int16_t)side;
    canvas_fill(&picture, across ? (brio_pixel_box){0, at, end, at + 1} : (brio_pixel_box){at, 0, at + 1, end}, white);
    brio_image *image = canvas_image(&picture);
    canvas_free(&picture);
    return image;
}

static double light_across(const canvas *picture, bool down, int at) {
    double sum = 0;
    for (int i = 0; i < picture->width; i++) sum += (down ? canvas_at(picture, at, i) : canvas_at(picture, i, at))[0];
    return sum;
}

TEST(a_drifting_line_keeps_its_light_at_any_scale) {
    canvas picture = canvas_make(72, 72);
    for (int across = 0; across < 2; across++) {
        brio_image *image = make_line(64, across);
        for (int percent = 12; percent <= 100; percent += 2) {
            const double scale = percent / 100.0;
            for (int step = 0; step < 16; step++) {
                brio_quad quad = make_quad(image, 0, 0, 64, 64);
                place_quad(&quad, 1 + step / 16.0, 1 + step / 16.0, 0, scale, scale);
                canvas_draw(&picture, &quad, 1);
                assert_near(light_across(&picture, across, 4), 255 * scale, 0.15 * 255 * scale + 1);
            }
        }
        brio_image_destroy(image);
    }
    canvas_free(&picture);
}

TEST(a_drifting_line_keeps_its_light_in_a_squashed_image) {
    canvas picture = canvas_make(72, 72);
    brio_image *image = make_line(256, false);
    for (int percent = 4; percent <= 26; percent += 2) {
        for (int step = 0; step < 16; step++) {
            brio_quad quad = make_quad(image, 0, 0, 256, 256);
            place_quad(&quad, 1 + step / 16.0, 0, 0, percent / 100.0, 1);
            canvas_draw(&picture, &quad, 1);
            assert_near(light_across(&picture, false, 30), 2.55 * percent, 0.15 * 2.55 * percent + 1);
        }
    }
    brio_image_destroy(image);
    canvas_free(&picture);
}

TEST(stripes_stay_sharp_along_the_axis_that_is_not_reduced) {
    canvas stripes = canvas_make(200, 64), picture = canvas_make(64, 64);
    for (int16_t y = 0; y < 64; y += 8) canvas_fill(&stripes, (brio_pixel_box){0, y, 200, y + 4}, white);
    brio_image *image = canvas_image(&stripes);
    const double scales[] = {0.7, 0.3, 0.1, 0.04};
    for (size_t i = 0; i < 2 * sizeof scales / sizeof *scales; i++) {
        const bool turned = i % 2;
        brio_quad quad = make_quad(image, 0, 0, 200, 64);
        place_quad(&quad, turned ? 64 : 0, 0, turned ? 90 : 0, scales[i / 2], 1);
        canvas_draw(&picture, &quad, 1);
        for (int y = 0; y < 64; y++)
            assert_near((turned ? canvas_at(&picture, 63 - y, 4) : canvas_at(&picture, 4, y))[0], y % 8 < 4 ? 255 : 0,
                        1);
    }
    brio_image_destroy(image);
    canvas_free(&stripes);
    canvas_free(&picture);
}

TEST(a_squash_shows_no_jump) {
    uint64_t seed = 5;
    canvas noise = canvas_make(64, 64), before = canvas_make(8, 8), after = canvas_make(8, 8);
    canvas_fill_noise(&noise, &seed, true);
    brio_image *image = canvas_image(&noise);
    for (int step = 0; step < 3000; step++) {
        const double scale = pow(0.999, step);
        brio_quad quad = make_quad(image, -32, -32, 64, 64);
        place_quad(&quad, 4.3, 4.4, 0, scale, sqrt(scale));
        canvas_draw(&after, &quad, 1);
        if (step > 0) assert_near(canvas_at(&after, 4, 4)[0], canvas_at(&before, 4, 4)[0], 3);
        memcpy(before.pixels, after.pixels, canvas_bytes(&after));
    }
    brio_image_destroy(image);
    canvas_free(&noise);
    canvas_free(&before);
    canvas_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drifting_line_keeps_its_light_at_any_scale),
        cmocka_unit_test(a_drifting_line_keeps_its_light_in_a_squashed_image),
        cmocka_unit_test(stripes_stay_sharp_along_the_axis_that_is_not_reduced),
        cmocka_unit_test(a_squash_shows_no_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
