/* What the files of the PNG reader share. libpng decodes pixels; it knows neither APNG nor cICP, so Brio finds the
 * chunks itself. */
#ifndef BRIO_ASSETS_IMAGE_PNG_H
#define BRIO_ASSETS_IMAGE_PNG_H

#include "assets/image/decoders.h"

enum { BRIO_PNG_SIGNATURE = 8, BRIO_PNG_FRAMING = 12 }; /* bytes; a chunk has its size, its type and a checksum */

typedef struct brio_png_chunk {
    const uint8_t *data; /* after its size and its type; NULL if there is no such chunk */
    size_t size;
} brio_png_chunk;

/* The first chunk of each kind. */
typedef struct brio_png_chunks {
    brio_png_chunk header, palette, transparency, pixels, exif, animation;
    brio_png_chunk code_points, icc, srgb, gamma, primaries;
    size_t frame_count; /* of fcTL chunks */
} brio_png_chunks;

static inline uint32_t brio_png_number(const uint8_t *bytes) {
    return (uint32_t)brio_stored_number(bytes, 4, true);
}

/* png.c */
brio_result brio_png_damaged(const brio_decoding *job, const char *cause);
bool brio_png_chunk_is(brio_png_chunk chunk, const char *type);
/* Moves to the next chunk, or from an empty one to the first. False if the rest of the file holds no whole chunk. */
bool brio_png_next_chunk(const brio_decoding *job, brio_png_chunk *chunk);
/* Decodes a still PNG, of the size that its header gives, into packed rows of sRGB. */
brio_result brio_png_read_pixels(brio_decoding *job, const uint8_t *bytes, size_t size, uint8_t *pixels);

/* png_colors.c: sets the job's profile. */
brio_result brio_png_read_colors(brio_decoding *job, const brio_png_chunks *chunks);

/* png_frames.c: adds the first `count` frames of an APNG. */
brio_result brio_png_read_frames(brio_decoding *job, const brio_png_chunks *chunks, size_t count);

#endif
