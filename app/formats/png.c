/* PNG, alone or in a numbered sequence. */
#include "formats/format.h"
#include "formats/png_writer.h"

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    (void)frame;
    region size = self->frames->crop;
    png_writer *writer;
    bool opaque = frame_is_opaque(pixels, frames_pixel_count(self->frames));
    brio_result result = png_writer_create(self->sink, size.width, size.height, opaque, &writer, error);
    if (result == BRIO_OK) result = png_writer_add_rows(writer, pixels, size.height, error);
    png_writer_destroy(writer);
    return result;
}

const format png_format = {
    .name = "PNG",
    .extension = ".png",
    .sample = "name.png",
    .help = "one picture, of the time given by --at",
    .numbered = &png_sequence_format,
    .span = SPAN_STILL,
    .takes = TAKES_PREMULTIPLIED,
    .write = write_frame,
};

const format png_sequence_format = {
    .name = "PNG sequence",
    .extension = ".png",
    .sample = "frames/%04d.png",
    .help = "a PNG for each frame, numbered from 0",
    .span = SPAN_CLIP,
    .takes = TAKES_PREMULTIPLIED,
    .write = write_frame,
};
