#include "assets/file.h"

#include <brio/file.h>

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = 1 << 30 };

static brio_result fail_with_errno(const char *path, brio_error *error) {
    const char *cause = strerror(errno);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot read it: %s%s", cause,
                     brio_file_hint(path, &(brio_file_hint_text){0}));
}

static brio_result measure(const char *path, size_t *size, brio_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_with_errno(path, error);
    if (S_ISDIR(status.st_mode)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is a folder, not a file");
    /* Opening a pipe could wait for ever. */
    if (!S_ISREG(status.st_mode)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a regular file");
    if (status.st_size == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the file is empty");
    if (status.st_size > MAX_FILE_BYTES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the file has %lld bytes; the limit is %d", (long long)status.st_size,
                         MAX_FILE_BYTES);
    }
    *size = (size_t)status.st_size;
    return BRIO_OK;
}

/* The file may have shrunk since it was measured, if an editor is saving it. Its reader then finds it cut short. */
static brio_result read_into(const char *path, uint8_t *bytes, size_t *size, brio_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) return fail_with_errno(path, error);
    *size = fread(bytes, 1, *size, file);
    brio_result result = ferror(file) ? fail_with_errno(path, error) : BRIO_OK;
    (void)fclose(file);
    return result;
}

brio_result brio_peek_file(const char *path, uint8_t *start, size_t capacity, size_t *size, brio_error *error) {
    BRIO_TRY(measure(path, size, error));
    return read_into(path, start, &capacity, error);
}

brio_result brio_read_file(const char *path, const brio_allocator *allocator, uint8_t **bytes, size_t *size,
                           brio_error *error) {
    *bytes = NULL;
    BRIO_TRY(measure(path, size, error));
    uint8_t *content = brio_allocate(allocator, *size, 1);
    if (!content) return BRIO_NO_MEMORY(error);
    brio_result result = read_into(path, content, size, error);
    if (result == BRIO_OK) {
        *bytes = content;
    } else {
        brio_free(allocator, content);
    }
    return result;
}

brio_result brio_blame_file(brio_error *error, brio_result result, const char *name, int line) {
    if (result == BRIO_OK || line <= 0) return brio_within(error, result, name);
    return BRIO_FAIL_WITHIN(error, result, "%s:%d", name, line);
}

const char *brio_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

bool brio_starts_with(const char *text, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

size_t brio_utf8_mark_size(const char *text, size_t size) {
    return brio_starts_with(text, size, "\xef\xbb\xbf") ? 3 : 0;
}

bool brio_is_utf16(const char *text, size_t size) {
    return brio_starts_with(text, size, "\xff\xfe") || brio_starts_with(text, size, "\xfe\xff");
}
