#include "native/output_recognise.h"

#include "base/strings.h"
#include "base/utf8.h"
#include "json/values.h"

#include <png.h>
#include <stdio.h>
#include <strings.h>
#include <zlib.h>

#define HEAD_SIZE 4096

typedef struct file_head {
    uint8_t bytes[HEAD_SIZE + 1]; /* followed by zeros */
    size_t size;
} file_head;

static file_head read_head(const char *path) {
    file_head head = {0};
    FILE *file = fopen(path, "rb");
    if (!file) return head;
    head.size = fread(head.bytes, 1, HEAD_SIZE, file);
    (void)fclose(file);
    return head;
}

/* -1 if the stream is damaged. */
static int first_inflated_byte(uint8_t *data, size_t size) {
    uint8_t byte;
    z_stream stream = {.avail_in = (uInt)size, .next_out = &byte, .avail_out = 1};
    stream.next_in = data;
    if (inflateInit(&stream) != Z_OK) return -1;
    (void)inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return stream.avail_out == 0 ? byte : -1;
}

/* It goes by the encoder's settings, because a text chunk with Brio's name would survive an edit in most programs:
 * no chunk before the pixels, zlib's "fast" level, and the Up filter on the first row. That row has none above it, so
 * an encoder that chooses its filters never takes Up there. libpng drops the filter from a picture of one row. */
bool is_rendered_png(const char *path) {
    enum { HEIGHT = 20, DEPTH = 24, COLOR_TYPE = 25, INTERLACE = 28, SECOND_CHUNK = 37, DATA = 41, FAST = 1 };
    file_head head = read_head(path);
    uint8_t *bytes = head.bytes;
    if (head.size <= DATA || png_sig_cmp(bytes, 0, 8) != 0 || memcmp(bytes + SECOND_CHUNK, "IDAT", 4) != 0)
        return false;
    if (bytes[DEPTH] != 8 || (bytes[COLOR_TYPE] & ~PNG_COLOR_MASK_ALPHA) != PNG_COLOR_TYPE_RGB) return false;
    if (bytes[INTERLACE] != PNG_INTERLACE_NONE || bytes[DATA + 1] >> 6 != FAST) return false;
    int filter = png_get_uint_32(bytes + HEIGHT) == 1 ? PNG_FILTER_VALUE_NONE : PNG_FILTER_VALUE_UP;
    return first_inflated_byte(bytes + DATA, head.size - DATA) == filter;
}

/* NULL if it is no JSON. A file that is too large to be one of Brio's is not read. */
static json_t *load_json(const char *path) {
    enum { MAX_BYTES = 32 << 20 };
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    char start[3];
    bool marked = fread(start, sizeof start, 1, file) == 1 && memcmp(start, BRIO_BYTE_ORDER_MARK, sizeof start) == 0;
    bool small = fseek(file, 0, SEEK_END) == 0 && ftell(file) <= MAX_BYTES;
    json_t *root = small && fseek(file, marked ? 3 : 0, SEEK_SET) == 0 ? json_loadf(file, 0, NULL) : NULL;
    (void)fclose(file);
    return root;
}

bool is_sheet_data(const char *path) {
    json_t *root = load_json(path);
    bool own = json_is_object(json_object_get(json_object_get(root, "meta"), "brio"));
    json_decref(root);
    return own;
}

bool is_run_file(const char *path) {
    json_t *root = load_json(path);
    bool own = strcmp(text_member(root, "format"), "brio run") == 0;
    json_decref(root);
    return own;
}

/* One that was written by hand may start with comments, and has any spacing and letter case. */
bool is_replay_file(const char *path) {
    file_head head = read_head(path);
    const char *at = (const char *)head.bytes;
    if (brio_starts_with(at, BRIO_BYTE_ORDER_MARK)) at += strlen(BRIO_BYTE_ORDER_MARK);
    for (at += strspn(at, " \t\r\n"); *at == '#'; at += strspn(at, " \t\r\n")) at += strcspn(at, "\r\n");
    return strncasecmp(at, "brio", 4) == 0 && strncasecmp(at + 4 + strspn(at + 4, " \t"), "replay", 6) == 0;
}
