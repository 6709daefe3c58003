/* PNG, alone or in a numbered sequence. */
#include "export/format.h"
#include "message.h"

#include <png.h>

typedef struct png_job {
    output *sink;
    brio_error *error;
} png_job;

static void on_error(png_structp png, png_const_charp message) {
    const png_job *job = png_get_error_ptr(png);
    brio_fail(job->error, BRIO_ERROR_FILE, "cannot encode a PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_data(png_structp png, png_bytep data, size_t size) {
    const png_job *job = png_get_io_ptr(png);
    if (output_write(job->sink, data, size, job->error) != BRIO_OK) png_longjmp(png, 1);
}

/* libpng's own would take our pointer for a FILE. */
static void on_flush(png_structp png) {
    (void)png;
}

static bool is_opaque(const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != 255) return false;
    }
    return true;
}

static void write_picture(png_structp png, png_infop info, const clip *frames, const uint8_t *pixels) {
    uint32_t width = (uint32_t)frames->picture.width, height = (uint32_t)frames->picture.height;
    bool opaque = is_opaque(pixels, clip_pixel_count(frames));
    png_set_IHDR(png, info, width, height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* The defaults try five filters on every row and search hard for matches, at several times the cost. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 2);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER); /* when writing, this drops the fourth byte */
    for (size_t row = 0; row < height; row++) png_write_row(png, pixels + row * width * 4);
    png_write_end(png, NULL);
}

/* Nothing else is in this function, so that no variable can be lost to the long jump. */
static bool try_picture(png_structp png, png_infop info, const clip *frames, const uint8_t *pixels) {
    if (setjmp(png_jmpbuf(png))) return false;
    write_picture(png, info, frames, pixels);
    return true;
}

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    (void)frame;
    png_job job = {self->sink, error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &job, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &job, on_data, on_flush);
    brio_result result = BRIO_ERROR_FILE;
    if (!info) {
        result = out_of_memory(error);
    } else if (try_picture(png, info, self->frames, pixels)) {
        result = output_end_file(self->sink, error);
    }
    png_destroy_write_struct(&png, &info);
    return result;
}

const format png_format = {
    .name = "PNG",
    .extension = ".png",
    .sample = "name.png",
    .help = "one picture, of the time given by --at",
    .numbered = &png_sequence_format,
    .span = SPAN_STILL,
    .pixels = BRIO_PIXELS_STRAIGHT,
    .write = write_frame,
};

const format png_sequence_format = {
    .name = "PNG sequence",
    .extension = ".png",
    .sample = "frames/%04d.png",
    .help = "a PNG for each frame, numbered from 0",
    .span = SPAN_CLIP,
    .pixels = BRIO_PIXELS_STRAIGHT,
    .write = write_frame,
};
