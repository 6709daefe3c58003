/* The parts of a path, and the marks at the start of a text. */
#include "assets/files/read.h"

#include "base/error.h"
#include "base/path.h"
#include "base/utf8.h"

#include <string.h>
#include <strings.h>

brio_result brio_blame_file(brio_error *error, brio_result result, const char *name, int line) {
    if (result == BRIO_OK || line <= 0) return brio_within(error, result, name);
    return BRIO_FAIL_WITHIN(error, result, "%s:%d", name, line);
}

const char *brio_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

bool brio_is_absolute_path(const char *path) {
    if (brio_has_drive(path)) path += 2;
    return path[0] == '/' || path[0] == '\\';
}

bool brio_is_archive_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".brio") == 0 || strcasecmp(extension, ".zip") == 0);
}

bool brio_bytes_start_with(const char *text, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

size_t brio_utf8_mark_size(const char *text, size_t size) {
    return brio_bytes_start_with(text, size, BRIO_BYTE_ORDER_MARK) ? 3 : 0;
}

bool brio_is_utf16(const char *text, size_t size) {
    return brio_bytes_start_with(text, size, "\xff\xfe") || brio_bytes_start_with(text, size, "\xfe\xff");
}
