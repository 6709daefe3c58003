#include "assets/image_unpack.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

bool brio_unpack_plain(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size) {
    if (in_size >= out_size) memcpy(out, in, out_size);
    return in_size >= out_size;
}

/* PackBits: a byte below 128 is followed by that many and one more, and one above by a byte to repeat. */
bool brio_unpack_runs(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size) {
    size_t at = 0, written = 0;
    while (written < out_size && at < in_size) {
        size_t header = in[at++];
        if (header == 128) continue;
        size_t count = header < 128 ? header + 1 : 257 - header;
        if (count > out_size - written) count = out_size - written;
        size_t used = header < 128 ? count : 1;
        if (used > in_size - at) return false;
        if (header < 128) {
            memcpy(out + written, in + at, count);
        } else {
            memset(out + written, in[at], count);
        }
        at += used;
        written += count;
    }
    return written == out_size;
}

/* The string of a new code is that of one code and the first byte of the next, which lie side by side in the output.
 * So the table needs only where the output of each code since the last clearing starts. */
bool brio_unpack_lzw(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size) {
    enum { CLEAR = 256, END = 257, FIRST = 258, CODES = 4096 };
    uint32_t starts[CODES] = {0}, bits = 0;
    size_t at = 0, written = 0, seen = 0, held = 0;
    while (written < out_size) {
        size_t next = FIRST + seen; /* TIFF widens its codes one sooner than it must */
        size_t width = next < 512 ? 9 : next < 1024 ? 10 : next < 2048 ? 11 : 12;
        for (; held < width; held += 8) {
            if (at == in_size) return false;
            bits = bits << 8 | in[at++];
        }
        held -= width;
        size_t code = bits >> held & ((1U << width) - 1);
        if (code == END || code >= next) return false;
        if (code == CLEAR) {
            seen = 0;
            continue;
        }
        if (seen < CODES) starts[seen++] = (uint32_t)written;
        if (code < CLEAR) {
            out[written++] = (uint8_t)code;
            continue;
        }
        /* Byte by byte, because the newest string ends with its own first byte. */
        for (size_t from = starts[code - FIRST]; from <= starts[code - FIRST + 1] && written < out_size; from++) {
            out[written++] = out[from];
        }
    }
    return true;
}

bool brio_unpack_deflate(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size) {
    z_stream stream = {.next_in = in, .avail_in = (uInt)in_size, .avail_out = (uInt)out_size};
    stream.next_out = out;
    if (inflateInit(&stream) != Z_OK) return false;
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return stream.avail_out == 0 && status != Z_DATA_ERROR;
}
