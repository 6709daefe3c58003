/* The PNGs here are written with libpng from known samples, and the expected pixels follow from the specification. */
#include <brio/image_file.h>

#include "assets/scratch_file.h"
#include "support/check.h"

#include <png.h>
#include <unistd.h>

enum { WIDTH = 13, HEIGHT = 11 }; /* odd, so that packed rows and every interlace pass end in a part */

typedef struct recipe {
    int type, depth;
    bool interlaced;
    bool keyed; /* with a tRNS chunk */
} recipe;

typedef struct png_file {
    uint8_t bytes[8192];
    size_t size;
} png_file;

static int channels_of(recipe made) {
    if (made.type == PNG_COLOR_TYPE_PALETTE) return 1;
    return (made.type & PNG_COLOR_MASK_COLOR ? 3 : 1) + (made.type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
}

/* The first pixel's colour is the transparent one. The second differs from it in one lowest bit, and is opaque. */
static png_uint_16 sample(recipe made, int x, int y, int channel) {
    int pixel = y * WIDTH + x;
    uint64_t bits = brio_hash(pixel == 1 ? 0 : (uint64_t)pixel, (uint64_t)channel) ^ (pixel == 1 && channel == 0);
    return (png_uint_16)(bits % (1U << made.depth));
}

static uint8_t palette_entry(int index, int channel) {
    return (uint8_t)brio_hash(1000 + (uint64_t)index, (uint64_t)channel);
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    png_file *file = png_get_io_ptr(png);
    assert_true(file->size + size <= sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void set_colors(png_structp png, png_infop info, recipe made) {
    if (made.type == PNG_COLOR_TYPE_PALETTE) {
        png_color colors[256];
        png_byte alphas[256];
        for (int i = 0; i < 256; i++) {
            colors[i] = (png_color){palette_entry(i, 0), palette_entry(i, 1), palette_entry(i, 2)};
            alphas[i] = palette_entry(i, 3);
        }
        png_set_PLTE(png, info, colors, 1 << made.depth);
        if (made.keyed) png_set_tRNS(png, info, alphas, 1 << (made.depth - 1), NULL); /* the rest stay opaque */
    } else if (made.keyed) {
        png_uint_16 first = sample(made, 0, 0, 0);
        png_set_tRNS(png, info, NULL, 0,
                     &(png_color_16){0, first, sample(made, 0, 0, 1), sample(made, 0, 0, 2), first});
    }
}

static png_file write_png(recipe made) {
    png_file file = {.size = 0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, made.depth, made.type, made.interlaced, 0, 0);
    png_set_gAMA(png, info, 1 / 2.2); /* which stands for sRGB */
    set_colors(png, info, made);
    png_write_info(png, info);
    png_set_packing(png);
    uint8_t samples[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *out = rows[y] = samples[y];
        for (int i = 0; i < WIDTH * channels_of(made); i++) {
            png_uint_16 value = sample(made, i / channels_of(made), y, i % channels_of(made));
            if (made.depth == 16) *out++ = (uint8_t)(value >> 8);
            *out++ = (uint8_t)value;
        }
    }
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

/* Straight, from 0 to 255. */
static double expected_channel(recipe made, int x, int y, int channel) {
    if (made.type == PNG_COLOR_TYPE_PALETTE) {
        int index = sample(made, x, y, 0);
        return channel < 3 || (made.keyed && index < 1 << (made.depth - 1)) ? palette_entry(index, channel) : 255;
    }
    double scale = 255.0 / ((1 << made.depth) - 1);
    if (channel < 3) return round(sample(made, x, y, made.type & PNG_COLOR_MASK_COLOR ? channel : 0) * scale);
    if (made.type & PNG_COLOR_MASK_ALPHA) return round(sample(made, x, y, channels_of(made) - 1) * scale);
    bool is_key = made.keyed;
    for (int c = 0; c < channels_of(made); c++) is_key = is_key && sample(made, x, y, c) == sample(made, 0, 0, c);
    return is_key ? 0 : 255;
}

static void check_pixels(const brio_image *image, recipe made) {
    assert_int_equal(brio_image_width(image), WIDTH);
    assert_int_equal(brio_image_height(image), HEIGHT);
    const uint8_t *pixel = brio_image_pixels(image);
    for (int i = 0; i < WIDTH * HEIGHT; i++, pixel += 4) {
        double alpha = expected_channel(made, i % WIDTH, i / WIDTH, 3);
        assert_near(pixel[3], alpha, 0);
        for (int c = 0; c < 3; c++) {
            assert_near(pixel[c], expected_channel(made, i % WIDTH, i / WIDTH, c) * alpha / 255, 0.5);
        }
    }
}

TEST(every_colour_type_and_depth_decodes_with_and_without_interlace_and_transparency) {
    const struct {
        int type, lowest, highest;
    } kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                 {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        for (int depth = kinds[i].lowest; depth <= kinds[i].highest; depth *= 2) {
            for (int variant = 0; variant < (kinds[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4); variant++) {
                recipe made = {kinds[i].type, depth, variant & 1, variant & 2};
                png_file file = write_png(made);
                brio_image *image;
                assert_ok(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size), &image,
                                          &last_error));
                check_pixels(image, made);
                brio_image_destroy(image);
            }
        }
    }
}

static const recipe usual = {PNG_COLOR_TYPE_PALETTE, 4, true, true};

static void check_refused(const char *path, brio_result result, const char *words) {
    brio_image *image;
    assert_fails(brio_image_load(path, NULL, &image, &last_error), result, words);
    assert_contains(last_error.message, path);
    assert_null(image);
}

TEST(what_is_no_image_file_is_named_with_the_cause) {
    check_refused(PROJECT_DIR "/no such image.png", BRIO_ERROR_FILE, "No such file");
    check_refused(PROJECT_DIR "/tests", BRIO_ERROR_FILE, "folder");
    check_refused("/dev/null", BRIO_ERROR_FILE, "not a regular file");
    check_refused(scratch_file("", 0), BRIO_ERROR_FILE, "empty");
    check_refused(scratch_file("<html>", 6), BRIO_ERROR_FILE, "not a PNG, JPEG, GIF, WebP, TIFF or SVG image");
}

TEST(other_formats_are_recognised_by_their_content) {
    check_refused(scratch_file("\xff\xd8\xff\xe0", 4), BRIO_ERROR_FILE, "the JPEG file is damaged");
    check_refused(scratch_file("GIF89a", 6), BRIO_ERROR_FILE, "the GIF file is damaged");
    check_refused(scratch_file("RIFF\1\2\0\0WEBPVP8 ", 16), BRIO_ERROR_FILE, "the WebP file is damaged");
    check_refused(scratch_file("II*\0\10", 5), BRIO_ERROR_FILE, "the TIFF file is damaged");
    check_refused(scratch_file("MM\0*\0", 5), BRIO_ERROR_FILE, "the TIFF file is damaged");
    check_refused(scratch_file("\0\0\0 ftypavif", 12), BRIO_ERROR_FILE, "it is an AVIF image; an image must be PNG");
    check_refused(scratch_file("RIFF\1\2\0\0WAVEfmt ", 16), BRIO_ERROR_FILE,
                  "not a PNG, JPEG, GIF, WebP, TIFF or SVG image");
}

TEST(a_file_cut_anywhere_is_refused) {
    png_file file = write_png(usual);
    for (size_t size = 4; size < file.size; size++) {
        check_refused(scratch_file(file.bytes, size), BRIO_ERROR_FILE, "cut short");
    }
}

TEST(any_damaged_byte_is_an_error_and_nothing_is_printed) {
    png_file file = write_png(usual);
    size_t refused = 0;
    FILE *capture = tmpfile();
    int terminal = dup(STDERR_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 1;
        brio_image *image;
        brio_result result =
            brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size), &image, NULL);
        refused += result == BRIO_ERROR_FILE && !image;
        file.bytes[i] ^= 1;
    }
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    assert_int_equal(lseek(fileno(capture), 0, SEEK_END), 0);
    (void)fclose(capture);
    assert_int_equal(refused, file.size);
}

static png_file header_alone(png_uint_32 width, png_uint_32 height) {
    png_file file = {.size = 0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_destroy_write_struct(&png, &info);
    return file;
}

TEST(a_size_past_the_limit_is_refused_before_anything_is_allocated) {
    const png_uint_32 sizes[][2] = {{BRIO_MAX_IMAGE_SIDE + 1, 1}, {9000, 9000}, {5000000, PNG_UINT_31_MAX}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        png_file file = header_alone(sizes[i][0], sizes[i][1]);
        counter counts = {0};
        brio_allocator allocator = counting_allocator(&counts);
        brio_image *image;
        assert_fails(
            brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size, .allocator = allocator),
                            &image, &last_error),
            BRIO_ERROR_LIMIT, "the limit is 16384");
        assert_int_equal(counts.calls, 0);
    }
}

TEST(loading_survives_the_failure_of_any_allocation) {
    png_file file = write_png(usual);
    const char *path = scratch_file(file.bytes, file.size);
    brio_result result = BRIO_ERROR_MEMORY;
    for (long failing = 1; result != BRIO_OK; failing++) {
        counter counts = {.fail_at = failing};
        brio_allocator allocator = counting_allocator(&counts);
        brio_image *image;
        result = brio_image_load(path, &allocator, &image, &last_error);
        assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        if (result == BRIO_OK) check_pixels(image, usual);
        brio_image_destroy(image);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth_decodes_with_and_without_interlace_and_transparency),
        cmocka_unit_test(what_is_no_image_file_is_named_with_the_cause),
        cmocka_unit_test(other_formats_are_recognised_by_their_content),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(any_damaged_byte_is_an_error_and_nothing_is_printed),
        cmocka_unit_test(a_size_past_the_limit_is_refused_before_anything_is_allocated),
        cmocka_unit_test(loading_survives_the_failure_of_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
