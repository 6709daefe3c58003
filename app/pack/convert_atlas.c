/* Editors write where on the artist's machine each page lay. In an archive the reader uses only the last part. */
#include "pack/convert.h"

#include <brio/effect_file.h>

#include <ctype.h>
#include <string.h>

bool starts_absolute_path(const char *at) {
    return strspn(at + (isalpha((unsigned char)at[0]) && at[1] == ':' ? 2 : 0), "/\\") > 0;
}

static size_t without_spaces(const char *text, size_t end) {
    while (end > 0 && isspace((unsigned char)text[end - 1])) end--;
    return end;
}

bool starts_json_page(const char *text, size_t at) {
    static const char key[] = "\"image\"";
    if (at == 0 || text[at - 1] != '"') return false;
    at = without_spaces(text, at - 1);
    if (at == 0 || text[at - 1] != ':') return false;
    at = without_spaces(text, at - 1);
    return at >= strlen(key) && memcmp(text + at - strlen(key), key, strlen(key)) == 0 && strstr(text, "\"frames\"");
}

/* Of libGDX's format, where a page comes first, after any byte order mark, or after an empty line. */
static bool starts_page_line(const char *text, size_t at) {
    if (isspace((unsigned char)text[at])) return false;
    size_t before = without_spaces(text, at), breaks = 0;
    for (size_t i = before; i < at; i++) breaks += text[i] == '\n';
    return before == 0 || breaks > 1 || (before == 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0);
}

/* The length of the folders, if the name is an absolute path. */
static size_t page_folders_length(const char *name, bool is_json) {
    size_t length = 0, end = strcspn(name, is_json ? "\"" : "\r\n");
    if (!starts_absolute_path(name) || (is_json && strncmp(name, "\\u", 2) == 0)) return 0;
    for (size_t i = 0; i < end; i++) {
        i += is_json && name[i] == '\\' && i + 1 < end;
        if (name[i] == '/' || name[i] == '\\') length = i + 1;
    }
    return length;
}

brio_result convert_atlas(const buffer *file, buffer *out, brio_error *error) {
    const char *text = file->bytes;
    if (strlen(text) != file->size || brio_is_effect_file(text, file->size)) return BRIO_OK;
    bool is_json = strstr(text, "\"frames\"") != NULL;
    if (!is_json && !strstr(text, "bounds:") && !strstr(text, "xy:")) return BRIO_OK;
    size_t copied = 0;
    for (size_t at = 0; at < file->size; at++) {
        if (!(is_json ? starts_json_page : starts_page_line)(text, at)) continue;
        size_t length = page_folders_length(text + at, is_json);
        if (length == 0) continue;
        buffer_add(out, text + copied, at - copied);
        copied = at += length;
    }
    if (copied > 0) buffer_add(out, text + copied, file->size - copied);
    return buffer_check(out, error);
}
