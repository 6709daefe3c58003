/* One PNG, written from the top down, so that the whole picture need never be in memory. */
#ifndef APP_FORMATS_PNG_WRITER_H
#define APP_FORMATS_PNG_WRITER_H

#include "native/output.h"

typedef struct png_writer png_writer;

/* An opaque picture is stored without its alpha. Destroy *out even after a failure. */
brio_result png_writer_create(output *sink, int32_t width, int32_t height, bool opaque, png_writer **out,
                              brio_error *error);
void png_writer_destroy(png_writer *writer);

/* RGBA in packed rows. The picture's last row ends the output's file. */
brio_result png_writer_add_rows(png_writer *writer, const uint8_t *pixels, int32_t count, brio_error *error);

#endif
