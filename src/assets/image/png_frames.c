/* APNG. Each frame's data is wrapped as a still PNG for libpng, and then composed on the canvas. */
#include "assets/image/png.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>
#include <zlib.h>

enum { DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS };
enum { BLEND_SOURCE, BLEND_OVER };
enum { CONTROL_BYTES = 26, SEQUENCE_BYTES = 4, HEADER_BYTES = 13 };

typedef struct frame {
    size_t width, height, left, top;
    double duration;
    int dispose, blend;
} frame;

typedef struct reader {
    brio_decoding *job;
    const brio_png_chunks *chunks;
    brio_png_chunk at;
    uint32_t sequence; /* the number that the next fcTL or fdAT must have */
    uint8_t *still;
    size_t still_size, still_capacity;
    uint8_t *pixels, *beneath; /* a frame's own, and the canvas before a frame that is to be taken back */
} reader;

static void put_number(uint8_t *out, size_t number) {
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)(number >> (24 - 8 * i));
}

static brio_result append(reader *source, const void *bytes, size_t size) {
    BRIO_TRY(brio_grow(source->job->allocator, &source->still, &source->still_capacity, source->still_size + size, 1,
                       source->job->error));
    memcpy(source->still + source->still_size, bytes, size);
    source->still_size += size;
    return BRIO_OK;
}

static brio_result append_chunk(reader *source, const char *type, const void *data, size_t size) {
    uint8_t number[4];
    put_number(number, size);
    BRIO_TRY(append(source, number, 4));
    BRIO_TRY(append(source, type, 4));
    BRIO_TRY(append(source, data, size));
    put_number(number, crc32_z(0, source->still + source->still_size - size - 4, size + 4));
    return append(source, number, 4);
}

static brio_result copy_chunk(reader *source, brio_png_chunk chunk) {
    return chunk.data ? append(source, chunk.data - 8, chunk.size + BRIO_PNG_FRAMING) : BRIO_OK;
}

static brio_result advance(reader *source) {
    return brio_png_next_chunk(source->job, &source->at) ? BRIO_OK : brio_png_damaged(source->job, "it is cut short");
}

static brio_result check_numbered_chunk(reader *source, size_t least_size) {
    brio_png_chunk chunk = source->at;
    if (chunk.size < least_size || brio_png_number(chunk.data) != source->sequence++)
        return brio_png_damaged(source->job, "its frames are out of order");
    return BRIO_OK;
}

static brio_result read_control(reader *source, frame *out) {
    while (!brio_png_chunk_is(source->at, "fcTL")) BRIO_TRY(advance(source));
    BRIO_TRY(check_numbered_chunk(source, CONTROL_BYTES));
    const uint8_t *data = source->at.data;
    double ticks = (double)brio_stored_number(data + 20, 2, true),
           rate = (double)brio_stored_number(data + 22, 2, true);
    *out = (frame){.width = brio_png_number(data + 4),
                   .height = brio_png_number(data + 8),
                   .left = brio_png_number(data + 12),
                   .top = brio_png_number(data + 16),
                   .duration = brio_frame_delay(ticks / (rate > 0 ? rate : 100)),
                   .dispose = data[24],
                   .blend = data[25]};
    if ((uint64_t)out->left + out->width > (uint64_t)source->job->width ||
        (uint64_t)out->top + out->height > (uint64_t)source->job->height) {
        return brio_png_damaged(source->job, "a frame lies outside the image");
    }
    if (out->dispose <= DISPOSE_PREVIOUS && out->blend <= BLEND_OVER) return BRIO_OK;
    return brio_png_damaged(source->job, "a frame has an unknown way to be blended or disposed of");
}

/* A default image that is no frame comes before the first fcTL, and so is never gathered. */
static brio_result wrap_frame(reader *source, const frame *shape) {
    uint8_t header[HEADER_BYTES];
    memcpy(header, source->chunks->header.data, sizeof header);
    put_number(header, shape->width);
    put_number(header + 4, shape->height);
    source->still_size = 0;
    BRIO_TRY(append(source, source->job->bytes, BRIO_PNG_SIGNATURE));
    BRIO_TRY(append_chunk(source, "IHDR", header, sizeof header));
    BRIO_TRY(copy_chunk(source, source->chunks->palette));
    BRIO_TRY(copy_chunk(source, source->chunks->transparency));
    for (;;) {
        BRIO_TRY(advance(source));
        brio_png_chunk chunk = source->at;
        if (brio_png_chunk_is(chunk, "fcTL") || brio_png_chunk_is(chunk, "IEND")) break;
        if (brio_png_chunk_is(chunk, "IDAT")) BRIO_TRY(copy_chunk(source, chunk));
        if (!brio_png_chunk_is(chunk, "fdAT")) continue;
        BRIO_TRY(check_numbered_chunk(source, SEQUENCE_BYTES));
        BRIO_TRY(append_chunk(source, "IDAT", chunk.data + SEQUENCE_BYTES, chunk.size - SEQUENCE_BYTES));
    }
    return append_chunk(source, "IEND", "", 0);
}

static void blend_over(const uint8_t *over, uint8_t *under, bool premultiplied) {
    int own = over[3] * 255, behind = under[3] * (255 - over[3]), alpha = own + behind; /* in 255ths of a level */
    for (int c = 0; c < 3 && premultiplied; c++) {
        int sum = over[c] + (under[c] * (255 - over[3]) + 127) / 255;
        under[c] = (uint8_t)(sum < 255 ? sum : 255);
    }
    for (int c = 0; c < 3 && !premultiplied && own > 0; c++)
        under[c] = (uint8_t)((over[c] * own + under[c] * behind + alpha / 2) / alpha);
    under[3] = (uint8_t)((alpha + 127) / 255);
}

static uint8_t *canvas_row(const brio_decoding *job, const frame *shape, size_t y) {
    return job->canvas + ((shape->top + y) * (size_t)job->width + shape->left) * 4;
}

static brio_result compose_frame(reader *source, const frame *shape) {
    brio_decoding *job = source->job;
    size_t stride = shape->width * 4;
    for (size_t y = 0; y < shape->height; y++) {
        uint8_t *row = canvas_row(job, shape, y);
        const uint8_t *own = source->pixels + y * stride;
        if (shape->dispose == DISPOSE_PREVIOUS) memcpy(source->beneath + y * stride, row, stride);
        if (shape->blend == BLEND_SOURCE) memcpy(row, own, stride);
        for (size_t x = 0; shape->blend == BLEND_OVER && x < stride; x += 4)
            blend_over(own + x, row + x, job->premultiplied);
    }
    BRIO_TRY(brio_decoding_add(job, shape->duration));
    for (size_t y = 0; y < shape->height; y++) {
        if (shape->dispose == DISPOSE_BACKGROUND) memset(canvas_row(job, shape, y), 0, stride);
        if (shape->dispose == DISPOSE_PREVIOUS) memcpy(canvas_row(job, shape, y), source->beneath + y * stride, stride);
    }
    return BRIO_OK;
}

static brio_result read_frames(reader *source, size_t count) {
    BRIO_TRY(advance(source));
    for (size_t i = 0; i < count; i++) {
        frame shape;
        BRIO_TRY(read_control(source, &shape));
        BRIO_TRY(wrap_frame(source, &shape));
        BRIO_TRY(brio_png_read_pixels(source->job, source->still, source->still_size, source->pixels));
        BRIO_TRY(compose_frame(source, &shape));
    }
    return BRIO_OK;
}

brio_result brio_png_read_frames(brio_decoding *job, const brio_png_chunks *chunks, size_t count) {
    size_t bytes = (size_t)job->width * (size_t)job->height * 4;
    reader source = {.job = job, .chunks = chunks, .pixels = brio_allocate(job->allocator, 2, bytes)};
    if (!source.pixels) return BRIO_NO_MEMORY(job->error);
    source.beneath = source.pixels + bytes;
    brio_result result = read_frames(&source, count);
    brio_free(job->allocator, source.still);
    brio_free(job->allocator, source.pixels);
    return result;
}
