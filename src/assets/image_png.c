/* PNG through libpng's full interface. Its simplified one takes 16-bit samples as linear light, and would make them
 * paler than any browser or editor shows them. */
#include "assets/image_decoders.h"
#include "base/error.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>

typedef struct reader {
    const uint8_t *next;
    size_t left;
    const brio_allocator *allocator;
    brio_error *error;
    uint8_t *pixels; /* straight RGBA8 */
    int32_t width, height;
} reader;

static void on_error(png_structp png, png_const_charp message) {
    const reader *source = png_get_error_ptr(png);
    brio_fail(source->error, BRIO_ERROR_FILE, "the PNG file is damaged (%s)", message);
    png_longjmp(png, 1);
}

/* Without a handler, libpng prints its warnings. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    reader *source = png_get_io_ptr(png);
    if (size > source->left) png_error(png, "it is cut short");
    memcpy(out, source->next, size);
    source->next += size;
    source->left -= size;
}

static brio_result read_pixels(png_structp png, png_infop info, reader *source) {
    png_set_read_fn(png, source, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         /* so that our limit gives the message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips profiles and text unread */
    /* By default an optional chunk that fails its checksum is dropped, and it may have been the transparency. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    BRIO_TRY(brio_image_check_size(width, height, source->error));

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t stride = (size_t)width * 4;
    source->pixels = brio_allocate(source->allocator, height, stride);
    if (!source->pixels) return BRIO_NO_MEMORY(source->error);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) png_read_row(png, source->pixels + y * stride, NULL);
    }
    png_read_end(png, NULL);
    source->width = (int32_t)width;
    source->height = (int32_t)height;
    return BRIO_OK;
}

/* A function of its own, so that no local variable changes between setjmp and longjmp. */
static brio_result catch_errors(png_structp png, png_infop info, reader *source) {
    if (setjmp(png_jmpbuf(png))) return BRIO_ERROR_FILE;
    return read_pixels(png, info, source);
}

brio_result brio_decode_png(const uint8_t *bytes, size_t size, const brio_allocator *allocator, brio_image **out,
                            brio_error *error) {
    reader source = {.next = bytes, .left = size, .allocator = allocator, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return BRIO_NO_MEMORY(error);
    }
    brio_result result = catch_errors(png, info, &source);
    png_destroy_read_struct(&png, &info, NULL);
    if (result == BRIO_OK) {
        brio_image_desc desc = BRIO_IMAGE_DESC(.allocator = *allocator, .pixels = source.pixels, .width = source.width,
                                               .height = source.height);
        result = brio_image_create(&desc, out, error);
    }
    brio_free(allocator, source.pixels);
    return result;
}
