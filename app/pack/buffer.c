#include "pack/buffer.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>
#define ZLIB_CONST
#include <stdarg.h>
#include <stdio.h>
#include <zlib.h>

enum { GZIP = MAX_WBITS + 16, GZIP_OR_ZLIB = MAX_WBITS + 32 };

static const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void *buffer_extend(buffer *self, size_t size) {
    if (self->failed || brio_grow(NULL, &self->bytes, &self->capacity, self->size + size + 1, 1, NULL) != BRIO_OK) {
        self->failed = true;
        return NULL;
    }
    self->size += size;
    self->bytes[self->size] = '\0';
    return self->bytes + self->size - size;
}

void buffer_add(buffer *self, const void *bytes, size_t size) {
    void *room = buffer_extend(self, size);
    if (room && size > 0) memcpy(room, bytes, size);
}

void buffer_add_text(buffer *self, const char *text) {
    buffer_add(self, text, strlen(text));
}

void buffer_add_number(buffer *self, uint32_t number, size_t size, bool big_endian) {
    uint8_t *room = buffer_extend(self, size);
    for (size_t i = 0; room && i < size; i++) room[big_endian ? size - 1 - i : i] = (uint8_t)(number >> 8 * i);
}

void buffer_add_format(buffer *self, const char *format, ...) {
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, values);
    char *room = buffer_extend(self, size);
    if (room) (void)vsnprintf(room, size + 1, format, again);
    va_end(again);
    va_end(values);
}

void buffer_add_zeros(buffer *self, size_t size) {
    void *room = buffer_extend(self, size);
    if (room) memset(room, 0, size);
}

void buffer_align(buffer *self, size_t unit) {
    buffer_add_zeros(self, (unit - self->size % unit) % unit);
}

void buffer_add_base64(buffer *self, const void *bytes, size_t size) {
    const uint8_t *from = bytes;
    char *room = buffer_extend(self, (size + 2) / 3 * 4);
    for (size_t at = 0; room && at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? from[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *room++ = (char)(at + i <= size ? base64_digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

const char *buffer_add_from_base64(buffer *self, const char *text) {
    uint32_t bits = 0;
    for (int held = 0; *text; text++) {
        const char *digit = strchr(base64_digits, *text);
        if (!digit && !strchr("= \t\r\n", *text)) break;
        if (!digit) continue;
        bits = (bits & 0xff) << 6 | (uint32_t)(digit - base64_digits);
        if ((held += 6) >= 8) buffer_add_number(self, bits >> (held -= 8), 1, false);
    }
    return text;
}

void buffer_add_gzip(buffer *self, const buffer *plain) {
    z_stream stream = {.next_in = (const Bytef *)plain->bytes, .avail_in = (uInt)plain->size};
    self->failed |= deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP, 8, Z_DEFAULT_STRATEGY) != Z_OK;
    gz_header header = {.os = 3}; /* Unix, on every system, so that the bytes are the same */
    deflateSetHeader(&stream, &header);
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)plain->size);
    stream.next_out = buffer_extend(self, stream.avail_out);
    self->failed |= deflate(&stream, Z_FINISH) != Z_STREAM_END;
    if (!self->failed) self->size -= stream.avail_out;
    deflateEnd(&stream);
}

bool buffer_add_inflated(buffer *self, const buffer *packed, size_t limit) {
    z_stream stream = {.next_in = (const Bytef *)packed->bytes, .avail_in = (uInt)packed->size};
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    while (status == Z_OK && stream.total_out <= limit) {
        Bytef part[16384];
        stream.next_out = part;
        stream.avail_out = sizeof part;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_add(self, part, sizeof part - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && !self->failed;
}

brio_result buffer_check(const buffer *self, brio_error *error) {
    return self->failed ? BRIO_NO_MEMORY(error) : BRIO_OK;
}

void buffer_release(buffer *self) {
    brio_free(NULL, self->bytes);
    *self = (buffer){0};
}

void buffer_take(buffer *self, buffer *other) {
    buffer_release(self);
    *self = *other;
    *other = (buffer){0};
}

uint32_t buffer_number(const buffer *self, size_t offset, size_t size) {
    uint32_t number = 0;
    if (offset + size > self->size) return 0;
    while (size-- > 0) number = number << 8 | (uint8_t)self->bytes[offset + size];
    return number;
}

void buffer_set_number(buffer *self, size_t offset, uint32_t number, size_t size) {
    for (size_t i = 0; offset + size <= self->size && i < size; i++) self->bytes[offset + i] = (char)(number >> 8 * i);
}

bool buffer_has(const buffer *self, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset <= self->size && length <= self->size - offset && memcmp(self->bytes + offset, text, length) == 0;
}
