#include "raster_support.h"

static brio_image *create(brio_image_desc desc) {
    brio_image *image;
    assert_ok(brio_image_create(&desc, &image, &last_error));
    return image;
}

TEST(straight_pixels_are_premultiplied_to_the_nearest_level) {
    static uint8_t pixels[256][256][4];
    for (int i = 0; i < 256 * 256; i++) memcpy(pixels[i / 256][i % 256], (uint8_t[]){i % 256, 0, 255, i / 256}, 4);
    brio_image *image = create(BRIO_IMAGE_DESC(.pixels = pixels, .width = 256, .height = 256));
    for (int i = 0; i < 256 * 256; i++) {
        int alpha = i / 256;
        const uint8_t expected[4] = {lround(i % 256 * alpha / 255.0), 0, alpha, alpha};
        assert_memory_equal(brio_image_pixels(image) + i * 4, expected, 4);
    }
    brio_image_destroy(image);
}

TEST(premultiplied_and_coverage_pixels_are_copied_by_their_stride) {
    uint8_t bytes[] = {10, 20, 30, 5, 99, 50, 60, 70, 80};
    brio_image *colour = create(
        BRIO_IMAGE_DESC(.pixels = bytes, .width = 1, .height = 2, .stride = 5, .format = BRIO_PIXELS_PREMULTIPLIED));
    brio_image *mask =
        create(BRIO_IMAGE_DESC(.pixels = bytes, .width = 1, .height = 2, .stride = 2, .format = BRIO_PIXELS_COVERAGE));
    memset(bytes, 0, sizeof bytes);
    assert_true(brio_image_width(colour) == 1 && brio_image_height(colour) == 2);
    assert_memory_equal(brio_image_pixels(colour), ((uint8_t[]){10, 20, 30, 5, 50, 60, 70, 80}), 8);
    assert_memory_equal(brio_image_pixels(mask), ((uint8_t[]){10, 10, 10, 10, 30, 30, 30, 30}), 8);
    brio_image_destroy(colour);
    brio_image_destroy(mask);
}

TEST(an_image_drawn_as_one_pixel_is_its_mean) {
    canvas texels = canvas_make(256, 256), picture = canvas_make(1, 1);
    uint64_t seed = 1;
    canvas_fill_noise(&texels, &seed, false);
    brio_image *image = canvas_image(&texels);
    brio_quad quad = make_quad(image, 0, 0, 1, 1);
    canvas_draw(&picture, &quad, 1);
    for (int c = 0; c < 4; c++) {
        double sum = 0;
        for (size_t i = c; i < canvas_bytes(&texels); i += 4) sum += texels.pixels[i];
        assert_near(picture.pixels[c], sum / (256 * 256), 1);
    }
    brio_image_destroy(image);
    canvas_free(&texels);
    canvas_free(&picture);
}

TEST(a_colour_key_clears_its_opaque_pixels_in_the_mipmaps_too) {
    const uint8_t pixels[] = {255, 0, 255, 255, 0, 200, 0, 255, 255, 0, 255, 128, 254, 0, 255, 255};
    brio_image *image = create(BRIO_IMAGE_DESC(.pixels = pixels, .width = 4, .height = 1)), *keyed;
    assert_ok(brio_image_create_keyed(image, (brio_color){1, 0, 1, 1}, &keyed, &last_error));
    assert_memory_equal(brio_image_pixels(keyed), ((uint8_t[]){0, 0, 0, 0}), 4);
    assert_memory_equal(brio_image_pixels(keyed) + 4, brio_image_pixels(image) + 4, 12);

    canvas picture = canvas_make(2, 1);
    brio_quad quad = make_quad(keyed, 0, 0, 2, 1);
    canvas_draw(&picture, &quad, 1);
    assert_memory_equal(picture.pixels, ((uint8_t[]){0, 100, 0}), 3);
    canvas_free(&picture);
    brio_image_destroy(image);
    brio_image_destroy(keyed);
}

static void check_refused(brio_image_desc desc, brio_result result, const char *words) {
    brio_image *image;
    assert_fails(brio_image_create(&desc, &image, &last_error), result, words);
    assert_null(image);
}

TEST(a_bad_descriptor_is_refused_before_any_pixel_is_read) {
    const uint8_t byte = 0;
    check_refused(BRIO_IMAGE_DESC(.width = 1, .height = 1), BRIO_ERROR_INVALID, "pixels is NULL");
    check_refused(BRIO_IMAGE_DESC(.pixels = &byte, .width = -1, .height = 1), BRIO_ERROR_INVALID, "size is -1x1");
    check_refused(BRIO_IMAGE_DESC(.pixels = &byte, .width = 16385, .height = 1), BRIO_ERROR_LIMIT, "16384 a side");
    check_refused(BRIO_IMAGE_DESC(.pixels = &byte, .width = 8193, .height = 8192), BRIO_ERROR_LIMIT, "pixels in all");
    check_refused(BRIO_IMAGE_DESC(.pixels = &byte, .width = 2, .height = 1, .stride = 7), BRIO_ERROR_INVALID,
                  "stride is 7");
    check_refused(BRIO_IMAGE_DESC(.pixels = &byte, .width = 1, .height = 1, .format = 3), BRIO_ERROR_INVALID,
                  "format is 3");
    assert_fails(brio_image_check_size(INT64_MAX, INT64_MAX, &last_error), BRIO_ERROR_LIMIT, "the limit");
}

TEST(an_image_and_its_pixels_come_from_the_callers_allocator) {
    const uint8_t pixels[3 * 5 * 4] = {0};
    counter counts = {.fail_at = 1};
    brio_image_desc desc =
        BRIO_IMAGE_DESC(.allocator = counting_allocator(&counts), .pixels = pixels, .width = 3, .height = 5);
    check_refused(desc, BRIO_ERROR_MEMORY, "out of memory");
    brio_image *image = create(desc), *keyed;
    assert_int_equal(counts.live, 2);
    counts.fail_at = counts.calls + 1;
    assert_fails(brio_image_create_keyed(image, (brio_color){0}, &keyed, &last_error), BRIO_ERROR_MEMORY, "memory");
    assert_null(keyed);
    brio_image_destroy(image);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_pixels_are_premultiplied_to_the_nearest_level),
        cmocka_unit_test(premultiplied_and_coverage_pixels_are_copied_by_their_stride),
        cmocka_unit_test(an_image_drawn_as_one_pixel_is_its_mean),
        cmocka_unit_test(a_colour_key_clears_its_opaque_pixels_in_the_mipmaps_too),
        cmocka_unit_test(a_bad_descriptor_is_refused_before_any_pixel_is_read),
        cmocka_unit_test(an_image_and_its_pixels_come_from_the_callers_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
