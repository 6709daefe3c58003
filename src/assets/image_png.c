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
    brio_decoding *job;
} reader;

static void on_error(png_structp png, png_const_charp message) {
    const reader *source = png_get_error_ptr(png);
    brio_fail(source->job->error, BRIO_ERROR_FILE, "the PNG file is damaged (%s)", message);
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
    BRIO_TRY(brio_decoding_begin(source->job, width, height, 1));

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t stride = (size_t)width * 4;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) png_read_row(png, source->job->canvas + y * stride, NULL);
    }
    png_read_end(png, NULL);
    return brio_decoding_add(source->job, 0);
}

/* A function of its own, so that no local variable changes between setjmp and longjmp. */
static brio_result catch_errors(png_structp png, png_infop info, reader *source) {
    if (setjmp(png_jmpbuf(png))) return BRIO_ERROR_FILE;
    return read_pixels(png, info, source);
}

brio_result brio_decode_png(brio_decoding *job) {
    reader source = {.next = job->bytes, .left = job->size, .job = job};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return BRIO_NO_MEMORY(job->error);
    }
    brio_result result = catch_errors(png, info, &source);
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}
