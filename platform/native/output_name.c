#include "native/output_name.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *name_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The length of the number's place that starts here, or 0. The rule is narrower than printf's, so that "100%done.png"
 * and "my%20drawing.png" are plain names. */
static size_t place_length(const char *text) {
    if (text[0] != '%') return 0;
    if (text[1] == 'd') return isalpha((unsigned char)text[2]) ? 0 : 2;
    return text[1] == '0' && isdigit((unsigned char)text[2]) && text[3] == 'd' ? 4 : 0;
}

static bool is_doubled_percent(const char *text) {
    return text[0] == '%' && text[1] == '%';
}

brio_result name_find_number(output_name *name, brio_error *error) {
    name->number = NULL;
    for (const char *at = name_last_part(name->text); *at; at += is_doubled_percent(at) ? 2 : 1) {
        if (place_length(at) == 0) continue;
        if (name->number) {
            return brio_fail(error, BRIO_ERROR_INVALID, "\"%.400s\" has two places for the frame's number", name->text);
        }
        name->number = at;
    }
    return BRIO_OK;
}

bool name_for_frame(const output_name *name, int64_t frame, char *out, size_t size) {
    const char *last_part = name_last_part(name->text);
    size_t used = 0;
    for (const char *at = name->text; *at && used < size;) {
        if (at == name->number) {
            int digits = at[1] == 'd' ? 0 : at[2] - '0';
            used += (size_t)snprintf(out + used, size - used, "%0*" PRId64, digits, frame);
            at += place_length(at);
        } else {
            out[used++] = *at;
            at += at >= last_part && is_doubled_percent(at) ? 2 : 1;
        }
    }
    if (used >= size) return false;
    out[used] = '\0';
    return true;
}

static size_t written_length(const char *from, const char *to) {
    size_t length = 0;
    for (const char *at = from; at < to; at += is_doubled_percent(at) ? 2 : 1) length++;
    return length;
}

bool name_read_number(const output_name *name, const char *file, int64_t *out) {
    enum { MAX_DIGITS = 18 };
    const char *rest = name->number + place_length(name->number);
    size_t before = written_length(name_last_part(name->text), name->number);
    size_t after = written_length(rest, rest + strlen(rest)), length = strlen(file);
    if (length <= before + after || length - before - after > MAX_DIGITS) return false;
    *out = 0;
    for (size_t i = before; i < length - after; i++) {
        if (!isdigit((unsigned char)file[i])) return false;
        *out = *out * 10 + (file[i] - '0');
    }
    return true;
}
