#include "assets/files/zip_name.h"

#include "base/utf8.h"

#include <string.h>
#include <utf8proc.h>
#include <zlib.h>

enum { FIELD_HEADER = 4, UNICODE_PATH_FIELD = 0x7075, UNICODE_PATH_HEADER = 5 };

/* Its upper half. It is the format's default, and what Windows writes for the letters of western Europe. */
static const uint16_t code_page_437[128] = {
    0x00c7, 0x00fc, 0x00e9, 0x00e2, 0x00e4, 0x00e0, 0x00e5, 0x00e7, 0x00ea, 0x00eb, 0x00e8, 0x00ef, 0x00ee,
    0x00ec, 0x00c4, 0x00c5, 0x00c9, 0x00e6, 0x00c6, 0x00f4, 0x00f6, 0x00f2, 0x00fb, 0x00f9, 0x00ff, 0x00d6,
    0x00dc, 0x00a2, 0x00a3, 0x00a5, 0x20a7, 0x0192, 0x00e1, 0x00ed, 0x00f3, 0x00fa, 0x00f1, 0x00d1, 0x00aa,
    0x00ba, 0x00bf, 0x2310, 0x00ac, 0x00bd, 0x00bc, 0x00a1, 0x00ab, 0x00bb, 0x2591, 0x2592, 0x2593, 0x2502,
    0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255d, 0x255c, 0x255b, 0x2510, 0x2514,
    0x2534, 0x252c, 0x251c, 0x2500, 0x253c, 0x255e, 0x255f, 0x255a, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550,
    0x256c, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256b, 0x256a, 0x2518, 0x250c,
    0x2588, 0x2584, 0x258c, 0x2590, 0x2580, 0x03b1, 0x00df, 0x0393, 0x03c0, 0x03a3, 0x03c3, 0x00b5, 0x03c4,
    0x03a6, 0x0398, 0x03a9, 0x03b4, 0x221e, 0x03c6, 0x03b5, 0x2229, 0x2261, 0x00b1, 0x2265, 0x2264, 0x2320,
    0x2321, 0x00f7, 0x2248, 0x00b0, 0x2219, 0x00b7, 0x221a, 0x207f, 0x00b2, 0x25a0, 0x00a0};

static uint32_t read_16(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8;
}

/* Info-ZIP's field has the name in UTF-8, after a version and the checksum of the stored name that it stands for. */
static bool find_unicode_path(const char *stored, const uint8_t *extra, size_t size, char *out) {
    while (size >= FIELD_HEADER && read_16(extra + 2) <= size - FIELD_HEADER) {
        const uint8_t *field = extra + FIELD_HEADER;
        size_t length = read_16(extra + 2);
        if (read_16(extra) == UNICODE_PATH_FIELD && length > UNICODE_PATH_HEADER && length < BRIO_ZIP_NAME_BYTES &&
            (read_16(field + 1) | read_16(field + 3) << 16) == crc32_z(0, (const Bytef *)stored, strlen(stored))) {
            memcpy(out, field + UNICODE_PATH_HEADER, length - UNICODE_PATH_HEADER);
            out[length - UNICODE_PATH_HEADER] = '\0';
            return true;
        }
        extra = field + length;
        size -= FIELD_HEADER + length;
    }
    return false;
}

void brio_zip_name(const char *stored, bool from_unix, const uint8_t *extra, size_t extra_size,
                   char out[BRIO_ZIP_NAME_BYTES]) {
    if (find_unicode_path(stored, extra, extra_size, out)) return;
    /* The entry's flag for UTF-8 is not asked, because macOS and others leave it unset. */
    if (from_unix || brio_is_utf8(stored)) {
        memcpy(out, stored, strlen(stored) + 1);
        return;
    }
    for (const uint8_t *at = (const uint8_t *)stored; *at; at++) {
        out += utf8proc_encode_char(*at < 128 ? *at : code_page_437[*at - 128], (utf8proc_uint8_t *)out);
    }
    *out = '\0';
}
