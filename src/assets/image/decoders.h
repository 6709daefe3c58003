/* One function for each format of image, and what they share. */
#ifndef BRIO_ASSETS_IMAGE_DECODERS_H
#define BRIO_ASSETS_IMAGE_DECODERS_H

#include <brio/image_file.h>

#include "assets/image/profile.h"

#define BRIO_IMAGE_FORMATS "PNG, JPEG, GIF, WebP, TIFF or SVG" /* for messages */

typedef struct brio_decoded_frame {
    brio_image *image;
    double duration; /* seconds; 0 in a format that has no animation */
} brio_decoded_frame;

typedef struct brio_decoding {
    const uint8_t *bytes;
    size_t size;
    const brio_allocator *allocator; /* not NULL */
    brio_error *error;
    bool premultiplied;
    bool every_frame; /* or the first alone */
    bool deferred;    /* a still image gets its size, and no pixels */
    /* Optional, for an SVG: where its own images are, and who is told of them and of what is left out. */
    const brio_files *files;
    const brio_image_file_desc *file;

    unsigned orientation; /* as in TIFF and EXIF. A decoder sets it before it begins, since the size depends on it. */

    brio_profile profile; /* a decoder sets it up after it begins, and converts its pixels with it */

    uint8_t *canvas;       /* RGBA8 in packed rows, on which a decoder composes each frame */
    int32_t width, height; /* of the canvas, which is not turned */

    brio_decoded_frame *frames;
    size_t frame_count, frame_capacity;
    uint32_t plays; /* 0 means for ever */
} brio_decoding;

/* Chooses a decoder by the first bytes. Release the decoding afterwards, whatever the result. */
brio_result brio_decode(brio_decoding *job);
void brio_decoding_release(brio_decoding *job);
/* An SVG is not counted by the first. */
bool brio_is_image_file(const uint8_t *bytes, size_t size);
bool brio_is_svg_file(const uint8_t *bytes, size_t size);

/* The bytes start with the format's signature. A decoder calls brio_decoding_begin before it or its codec allocates
 * for pixels, adds at least one frame, and prints nothing. */
typedef brio_result brio_image_decoder(brio_decoding *job);
brio_image_decoder brio_decode_png, brio_decode_jpeg, brio_decode_gif, brio_decode_webp, brio_decode_tiff;
brio_image_decoder brio_decode_svg; /* in assets/svg, since an SVG holds images in turn */

/* Checks the limits for this many frames of this size, and makes a transparent canvas. For a deferred
 * still it adds the frame and fails, which ends the decoder; brio_decode knows that for a success. */
brio_result brio_decoding_begin(brio_decoding *job, int64_t width, int64_t height, size_t frames);
/* Adds an upright copy of the canvas as a frame. An orientation other than 2 to 8 changes nothing. */
brio_result brio_decoding_add(brio_decoding *job, double duration);
/* The seconds for which browsers show a frame with this delay. Files count on it: many say 0 and mean 0.1. */
double brio_frame_delay(double seconds);
/* 0 if the data gives none. */
unsigned brio_exif_orientation(const uint8_t *exif, size_t size);

static inline uint64_t brio_stored_number(const uint8_t *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

#endif
