#include "formats/png_writer.h"

#include "base/error.h"

#include <png.h>
#include <stdlib.h>

struct png_writer {
    png_structp png;
    png_infop info;
    output *sink;
    brio_error *error; /* of the call in progress */
    int32_t width, height, written;
    bool opaque;
};

static void on_error(png_structp png, png_const_charp message) {
    const png_writer *writer = png_get_error_ptr(png);
    brio_fail(writer->error, BRIO_ERROR_FILE, "cannot encode a PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_data(png_structp png, png_bytep data, size_t size) {
    const png_writer *writer = png_get_io_ptr(png);
    if (output_write(writer->sink, data, size, writer->error) != BRIO_OK) png_longjmp(png, 1);
}

/* libpng's own would take our pointer for a FILE. */
static void on_flush(png_structp png) {
    (void)png;
}

brio_result png_writer_create(output *sink, int32_t width, int32_t height, bool opaque, png_writer **out,
                              brio_error *error) {
    png_writer *writer = *out = malloc(sizeof *writer);
    if (!writer) return BRIO_NO_MEMORY(error);
    *writer = (png_writer){.sink = sink, .error = error, .width = width, .height = height, .opaque = opaque};
    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, writer, on_error, NULL);
    writer->info = png_create_info_struct(writer->png);
    png_set_write_fn(writer->png, writer, on_data, on_flush);
    return writer->info ? BRIO_OK : BRIO_NO_MEMORY(error);
}

void png_writer_destroy(png_writer *writer) {
    if (writer) png_destroy_write_struct(&writer->png, &writer->info);
    free(writer);
}

static void write_header(const png_writer *writer) {
    png_structp png = writer->png;
    png_set_IHDR(png, writer->info, (uint32_t)writer->width, (uint32_t)writer->height, 8,
                 writer->opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* The defaults try five filters on every row and search hard for matches, at several times the cost. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 2);
    png_write_info(png, writer->info);
    if (writer->opaque) png_set_filler(png, 0, PNG_FILLER_AFTER); /* when writing, this drops the fourth byte */
}

static void write_rows(png_writer *writer, const uint8_t *pixels, int32_t count) {
    if (writer->written == 0) write_header(writer);
    for (size_t row = 0; row < (size_t)count; row++)
        png_write_row(writer->png, pixels + row * (size_t)writer->width * 4);
    writer->written += count;
    if (writer->written == writer->height) png_write_end(writer->png, NULL);
}

/* Nothing else is in this function, so that no variable can be lost to the long jump. */
static bool try_rows(png_writer *writer, const uint8_t *pixels, int32_t count) {
    if (setjmp(png_jmpbuf(writer->png))) return false;
    write_rows(writer, pixels, count);
    return true;
}

brio_result png_writer_add_rows(png_writer *writer, const uint8_t *pixels, int32_t count, brio_error *error) {
    writer->error = error;
    if (!try_rows(writer, pixels, count)) return BRIO_ERROR_FILE;
    return writer->written == writer->height ? output_end_file(writer->sink, error) : BRIO_OK;
}
