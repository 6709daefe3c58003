#include "assets/files/encoding.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_OR_ZLIB (MAX_WBITS + 32)

brio_result brio_decode_base64(const char *text, const brio_allocator *allocator, brio_bytes *out, brio_error *error) {
    enum { SPACE = 65 };
    uint8_t places[256] = {[' '] = SPACE, ['\t'] = SPACE, ['\r'] = SPACE, ['\n'] = SPACE}; /* from 1 */
    for (uint8_t i = 0; i < 64; i++) places[(uint8_t)BRIO_BASE64_DIGITS[i]] = i + 1;
    BRIO_TRY(brio_grow(allocator, &out->bytes, &out->capacity, strlen(text) / 4 * 3 + 3, 1, error));
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; text++) {
        uint32_t place = places[(uint8_t)*text];
        if (place == SPACE) continue;
        if (place == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not base64");
        bits = (bits & 0xff) << 6 | (place - 1);
        if ((held += 6) >= 8) out->bytes[out->size++] = (uint8_t)(bits >> (held -= 8));
    }
    return BRIO_OK;
}

bool brio_is_deflated(const uint8_t *bytes, size_t size) {
    if (size < 2) return false;
    int header = bytes[0] << 8 | bytes[1];
    return header == 0x1f8b || ((bytes[0] & 0x8f) == Z_DEFLATED && header % 31 == 0);
}

static brio_result inflate_rest(z_stream *stream, size_t limit, const brio_allocator *allocator, brio_bytes *out,
                                brio_error *error) {
    for (int status = Z_OK; status != Z_STREAM_END;) {
        BRIO_TRY(brio_grow(allocator, &out->bytes, &out->capacity, out->size + 4096, 1, error));
        size_t room = out->capacity - out->size - 1, allowed = limit + 1 - out->size;
        stream->next_out = out->bytes + out->size;
        stream->avail_out = (uInt)(room < allowed ? room : allowed);
        status = inflate(stream, Z_NO_FLUSH);
        out->size = stream->total_out;
        out->bytes[out->size] = 0;
        if (status == Z_MEM_ERROR) return BRIO_NO_MEMORY(error);
        if (status != Z_OK && status != Z_STREAM_END) {
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged: %s",
                             stream->msg ? stream->msg : "it is cut short");
        }
        if (out->size > limit)
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it inflates to more than the limit of %zu MB", limit >> 20);
    }
    return BRIO_OK;
}

brio_result brio_inflate(brio_bytes *data, size_t limit, const brio_allocator *allocator, brio_error *error) {
    z_stream stream = {.next_in = data->bytes, .avail_in = (uInt)data->size};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) return BRIO_NO_MEMORY(error);
    brio_bytes inflated = {0};
    brio_result result = inflate_rest(&stream, limit, allocator, &inflated, error);
    inflateEnd(&stream);
    brio_free(allocator, data->bytes);
    *data = inflated;
    return result;
}
