/* Raw frames, for another program to read. */
#include "formats/format.h"

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    (void)frame;
    return output_write(self->sink, pixels, frames_pixel_count(self->frames) * 4, error);
}

const format raw_format = {
    .name = "raw RGBA",
    .sample = "-",
    .help = "raw frames on standard output: RGBA, 8 bits, straight alpha",
    .span = SPAN_EITHER,
    .takes = TAKES_PREMULTIPLIED,
    .write = write_frame,
};
