/* The web runtime has no libtiff and no lcms2. An image that needs either becomes a PNG, which is animated if it was.
 */
#include "pack/convert.h"

#include "assets/image/decoders.h"
#include "base/error.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_BYTES = 8, HEADER_BYTES = SIGNATURE_BYTES + 25, CHUNK_FRAME_BYTES = 12 };

brio_result add_png(buffer *out, const uint8_t *pixels, int32_t width, int32_t height, brio_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t most = PNG_IMAGE_PNG_SIZE_MAX(image), size = most;
    void *room = buffer_extend(out, most);
    if (!room) return BRIO_NO_MEMORY(error);
    if (!png_image_write_to_memory(&image, room, &size, false, pixels, 0, NULL))
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot encode a PNG: %s", image.message);
    out->size -= most - size;
    return BRIO_OK;
}

/* A scene may read a file as straight or as premultiplied. `stored` is what the second gives, and is kept wherever it
 * also gives `shown` by the first. */
static brio_result add_frame_png(buffer *out, const brio_image *shown, const brio_image *stored, brio_error *error) {
    size_t size = (size_t)brio_image_width(shown) * (size_t)brio_image_height(shown) * 4;
    const uint8_t *wanted = brio_image_pixels(shown);
    uint8_t *pixels = malloc(size);
    if (!pixels) return BRIO_NO_MEMORY(error);
    memcpy(pixels, brio_image_pixels(stored), size);
    bool exact = true;
    for (size_t i = 0; i < size; i++) {
        int alpha = wanted[i | 3];
        exact &= wanted[i] <= alpha;
        if (i % 4 == 3) {
            pixels[i] = wanted[i];
        } else if (alpha > 0 && (pixels[i] * alpha + 127) / 255 != wanted[i]) {
            pixels[i] = (uint8_t)((wanted[i] * 255 + alpha / 2) / alpha);
        }
    }
    brio_result result = BRIO_ERROR_FILE;
    if (exact) {
        result = add_png(out, pixels, brio_image_width(shown), brio_image_height(shown), error);
    } else {
        brio_fail(error, result, "it has colours brighter than their alpha; save it as a PNG, for premultiplied(NAME)");
    }
    free(pixels);
    return result;
}

/* `chunk` is its type and its data, and is released. */
static void add_chunk(buffer *out, buffer *chunk) {
    out->failed |= chunk->failed;
    buffer_add_number(out, (uint32_t)chunk->size - 4, 4, true);
    buffer_add(out, chunk->bytes, chunk->size);
    buffer_add_number(out, (uint32_t)crc32(0, (const Bytef *)chunk->bytes, (uInt)chunk->size), 4, true);
    buffer_release(chunk);
}

/* The frame fills the canvas, and replaces what was there. */
static void add_frame_control(buffer *out, const brio_decoded_frame *frame, uint32_t *sequence) {
    uint32_t rate = 1;
    while (rate < UINT16_MAX && frame->duration * (rate + 1) <= UINT16_MAX &&
           round(frame->duration * rate) / rate != frame->duration)
        rate++;
    const uint32_t fields[] = {(*sequence)++,
                               (uint32_t)brio_image_width(frame->image),
                               (uint32_t)brio_image_height(frame->image),
                               0,
                               0,
                               (uint32_t)round(frame->duration * rate) << 16 | rate};
    buffer chunk = {0};
    buffer_add_text(&chunk, "fcTL");
    for (size_t i = 0; i < BRIO_COUNT(fields); i++) buffer_add_number(&chunk, fields[i], 4, true);
    buffer_add_number(&chunk, 0, 2, true);
    add_chunk(out, &chunk);
}

/* libpng writes no APNG, so each frame's data is moved from a PNG of its own. */
static void add_frame_data(buffer *out, const buffer *png, bool is_first, uint32_t *sequence) {
    buffer chunk = {0};
    buffer_add_text(&chunk, is_first ? "IDAT" : "fdAT");
    if (!is_first) buffer_add_number(&chunk, (*sequence)++, 4, true);
    for (size_t at = SIGNATURE_BYTES, size; at < png->size; at += size + CHUNK_FRAME_BYTES) {
        size = png_get_uint_32((png_const_bytep)png->bytes + at);
        if (buffer_has(png, at + 4, "IDAT")) buffer_add(&chunk, png->bytes + at + 8, size);
    }
    add_chunk(out, &chunk);
}

static brio_result add_animation(buffer *out, const brio_decoding *shown, const brio_decoding *stored,
                                 brio_error *error) {
    uint32_t sequence = 0;
    buffer png = {0}, chunk = {0};
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < shown->frame_count; i++, png.size = 0) {
        result = add_frame_png(&png, shown->frames[i].image, stored->frames[i].image, error);
        if (result != BRIO_OK) break;
        if (i == 0) {
            buffer_add(out, png.bytes, HEADER_BYTES);
            buffer_add_text(&chunk, "acTL");
            buffer_add_number(&chunk, (uint32_t)shown->frame_count, 4, true);
            buffer_add_number(&chunk, shown->plays, 4, true);
            add_chunk(out, &chunk);
        }
        add_frame_control(out, &shown->frames[i], &sequence);
        add_frame_data(out, &png, i == 0, &sequence);
    }
    buffer_add_text(&chunk, "IEND");
    add_chunk(out, &chunk);
    buffer_release(&png);
    return result;
}

brio_result convert_image(const buffer *file, buffer *out, brio_error *error) {
    const brio_allocator allocator = {0};
    brio_decoding shown = {(const uint8_t *)file->bytes, file->size, &allocator, error, .every_frame = true};
    brio_decoding stored = shown;
    stored.premultiplied = true;
    if (!brio_is_image_file(shown.bytes, shown.size)) return BRIO_OK;
    brio_result result = brio_decode(&shown);
    bool is_tiff = buffer_has(file, 0, "II") || buffer_has(file, 0, "MM");
    if (result == BRIO_OK &&
        (is_tiff || shown.profile.from_bytes || shown.profile.from_wide || shown.profile.model == BRIO_MODEL_INKS)) {
        result = brio_decode(&stored);
        if (result == BRIO_OK) {
            result = shown.frame_count > 1 ? add_animation(out, &shown, &stored, error)
                                           : add_frame_png(out, shown.frames[0].image, stored.frames[0].image, error);
        }
    }
    brio_decoding_release(&shown);
    brio_decoding_release(&stored);
    return result;
}
