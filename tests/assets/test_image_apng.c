/* Animated PNG, and the orientation of PNG and WebP. */
#include <brio/atlas_file.h>

#include "assets/png_builder.h"
#include "support/check.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { KEEP, CLEAR, RESTORE };
enum { REPLACE, OVER };

/* A row of one straight colour, on a canvas of 4x1. */
typedef struct part {
    int left, width;
    uint32_t color;
    uint8_t dispose, blend, ticks, rate;
} part;

static const part story[] = {{0, 4, 0xff0000ff, KEEP, REPLACE, 1, 30},
                             {1, 2, 0x0000ff80, RESTORE, OVER, 5, 0},
                             {0, 2, 0x00ff0080, KEEP, REPLACE, 0, 100},
                             {1, 2, 0x0000ff80, CLEAR, OVER, 2, 1},
                             {3, 1, 0x00000000, KEEP, OVER, 1, 4}};

static void add_row(png_file *file, const part *row, int *sequence) {
    uint8_t bytes[17] = {0};
    for (int i = 0; i < row->width * 4; i++) bytes[1 + i] = (uint8_t)(row->color >> (24 - 8 * (i % 4)));
    int number = sequence ? (*sequence)++ : 0;
    add_deflated(file, sequence ? "fdAT" : "IDAT", (uint8_t[]){BIG(number)}, sequence ? 4 : 0, bytes,
                 1 + (size_t)row->width * 4);
}

static void add_orientation(png_file *file, int orientation) {
    add_bytes(file, "eXIf", 'M', 'M', 0, 42, BIG(8), 0, 1, 1, 0x12, 0, 3, BIG(1), 0, (uint8_t)orientation, 0, 0);
}

static png_file write_story(int plays, bool hidden_default, int orientation) {
    png_file file = begin_png(4, 1, 8, 6);
    add_bytes(&file, "acTL", BIG(COUNT(story)), BIG(plays));
    if (orientation) add_orientation(&file, orientation);
    if (hidden_default) add_row(&file, &(part){0, 4, 0xffffffff}, NULL);
    int sequence = 0;
    for (const part *row = story; row < story + COUNT(story); row++) {
        add_bytes(&file, "fcTL", BIG(sequence), BIG(row->width), BIG(1), BIG(row->left), BIG(0), 0, row->ticks, 0,
                  row->rate, row->dispose, row->blend);
        sequence++;
        add_row(&file, row, row > story || hidden_default ? &sequence : NULL);
    }
    add_chunk(&file, "IEND", "", 0);
    return file;
}

static brio_atlas *read_frames(const void *bytes, size_t size) {
    brio_atlas *atlas;
    assert_ok(brio_atlas_read(&BRIO_IMAGE_FILE_DESC(.bytes = bytes, .size = size), &atlas, &last_error));
    return atlas;
}

static void check_color(const brio_image *image, int index, uint32_t premultiplied) {
    for (int c = 0; c < 4; c++)
        assert_near(brio_image_pixels(image)[index * 4 + c], (premultiplied >> (24 - 8 * c)) & 255, 1);
}

TEST(frames_are_blended_disposed_of_and_timed_with_or_without_a_default_image) {
    const uint32_t red = 0xff0000ff, purple = 0x7f0080ff, green = 0x00800080;
    const uint32_t expected[][4] = {{red, red, red, red},
                                    {red, purple, purple, red},
                                    {green, green, red, red},
                                    {green, 0x004080c0, purple, red},
                                    {green, 0, 0, red}};
    const double durations[] = {1 / 30.0, 0.05, 0.1, 2, 0.25};
    for (int hidden = 0; hidden < 2; hidden++) {
        png_file file = write_story(0, hidden, 0);
        brio_atlas *atlas = read_frames(file.bytes, file.size);
        for (size_t i = 0; i < COUNT(story); i++) {
            const brio_atlas_frame *frame = brio_atlas_frame_by_index(atlas, i);
            assert_near(frame->duration, durations[i], 1e-12);
            for (int x = 0; x < 4; x++) check_color(frame->image, x, expected[i][x]);
        }
        assert_null(brio_atlas_frame_by_index(atlas, COUNT(story)));
        brio_atlas_destroy(atlas);
        brio_image *first;
        assert_ok(brio_image_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size), &first, &last_error));
        check_color(first, 0, red);
        brio_image_destroy(first);
    }
}

TEST(it_plays_as_often_as_it_says) {
    const char *const expected[][2] = {{"1", "1"}, {"5", "5"}, {"1", "5"}};
    for (int plays = 0; plays < 3; plays++) {
        png_file file = write_story(plays, false, 0);
        brio_atlas *atlas = read_frames(file.bytes, file.size);
        for (int pass = 0; pass < 2; pass++) {
            const brio_atlas_frame *frame;
            assert_ok(brio_atlas_frame_at(atlas, &BRIO_FLIPBOOK_DESC(.animation = NULL), 2.44 * (pass + 1), &frame,
                                          &last_error));
            assert_string_equal(frame->name, expected[plays][pass]);
        }
        brio_atlas_destroy(atlas);
    }
}

TEST(a_cut_or_changed_file_is_refused_and_any_allocation_may_fail) {
    png_file file = write_story(0, false, 6);
    brio_atlas *atlas;
    brio_result result = BRIO_ERROR_MEMORY;
    for (long failing = 1; result != BRIO_OK; failing++) {
        counter counts = {.fail_at = failing};
        result = brio_atlas_read(
            &BRIO_IMAGE_FILE_DESC(.allocator = counting_allocator(&counts), .bytes = file.bytes, .size = file.size),
            &atlas, &last_error);
        assert_int_equal(result, counts.calls < failing ? BRIO_OK : BRIO_ERROR_MEMORY);
        brio_atlas_destroy(atlas);
        assert_int_equal(counts.live, 0);
    }
    for (size_t i = 8; i < file.size; i++) {
        assert_fails(brio_atlas_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = i), &atlas, &last_error),
                     BRIO_ERROR_FILE, "damaged");
        file.bytes[i] ^= 2;
        assert_int_not_equal(
            brio_atlas_read(&BRIO_IMAGE_FILE_DESC(.bytes = file.bytes, .size = file.size), &atlas, &last_error),
            BRIO_OK);
        file.bytes[i] ^= 2;
    }
}

/* The stored pixels of a 2x3 image are numbered row by row. These are its rows when upright, from the specification. */
static const char *const upright[9] = {NULL,     "012345", "103254", "543210", "452301",
                                       "024135", "420531", "531420", "135024"};

static void check_upright(const void *bytes, size_t size, int orientation, size_t frames) {
    brio_atlas *atlas = read_frames(bytes, size);
    for (size_t i = 0; i < frames; i++) {
        const brio_atlas_frame *frame = brio_atlas_frame_by_index(atlas, i);
        assert_near(frame->size.x, orientation >= 5 ? 3 : 2, 0);
        for (int p = 0; p < 6; p++) check_color(frame->image, p, (uint32_t)(upright[orientation][p] - '0') << 29 | 255);
    }
    brio_atlas_destroy(atlas);
}

TEST(a_png_is_turned_upright_still_or_animated) {
    for (int i = 2; i < 18; i++) {
        png_file file = begin_png(2, 3, 8, 2);
        const uint8_t rows[] = {0, 0, 0, 0, 32, 0, 0, 0, 64, 0, 0, 96, 0, 0, 0, 128, 0, 0, 160, 0, 0};
        if (i % 2) add_bytes(&file, "acTL", BIG(2), BIG(0));
        if (i % 2) add_orientation(&file, i / 2);
        if (i % 2) add_bytes(&file, "fcTL", BIG(0), BIG(2), BIG(3), BIG(0), BIG(0), BIG(0), KEEP, OVER);
        add_deflated(&file, "IDAT", "", 0, rows, sizeof rows);
        if (i % 2) add_bytes(&file, "fcTL", BIG(1), BIG(2), BIG(1), BIG(0), BIG(0), BIG(0), KEEP, OVER);
        if (i % 2) add_deflated(&file, "fdAT", (uint8_t[]){BIG(2)}, 4, rows, 7);
        if (i % 2 == 0) add_orientation(&file, i / 2); /* after the pixels, as ImageMagick has it */
        add_chunk(&file, "IEND", "", 0);
        check_upright(file.bytes, file.size, i / 2, 1 + (size_t)i % 2);
    }
}

TEST(a_webp_is_turned_upright_still_or_animated) {
    uint8_t pixels[18] = {0}, *still;
    for (int p = 0; p < 6; p++) pixels[p * 3] = (uint8_t)(32 * p);
    size_t size = WebPEncodeLosslessRGB(pixels, 2, 3, 6, &still);
    for (int i = 2; i < 18; i++) {
        WebPMux *mux = WebPMuxNew();
        WebPMuxFrameInfo frame = {{still, size}, .duration = 50, .id = WEBP_CHUNK_ANMF};
        for (int n = 0; n < 2 && i % 2; n++) WebPMuxPushFrame(mux, &frame, 0);
        if (i % 2) WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0});
        if (i % 2 == 0) WebPMuxSetImage(mux, &frame.bitstream, 0);
        uint8_t exif[] = "Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
        exif[24] = (uint8_t)(i / 2);
        size_t skipped = i % 3 ? 6 : 0; /* some writers keep JPEG's prefix */
        WebPMuxSetChunk(mux, "EXIF", &(WebPData){exif + skipped, sizeof exif - skipped}, 0);
        WebPData data;
        assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
        check_upright(data.bytes, data.size, i / 2, 1 + (size_t)i % 2);
        WebPDataClear(&data);
        WebPMuxDelete(mux);
    }
    WebPFree(still);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_blended_disposed_of_and_timed_with_or_without_a_default_image),
        cmocka_unit_test(it_plays_as_often_as_it_says),
        cmocka_unit_test(a_cut_or_changed_file_is_refused_and_any_allocation_may_fail),
        cmocka_unit_test(a_png_is_turned_upright_still_or_animated),
        cmocka_unit_test(a_webp_is_turned_upright_still_or_animated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
