/* Reading a whole file from any source. */
#include "assets/files/read.h"

#include "base/error.h"

void brio_files_close(brio_files *files) {
    if (!files) return;
    if (files->close) files->close(files->user);
    *files = (brio_files){0};
}

brio_result brio_files_status(const brio_files *files, const char *path, brio_file_status *out, brio_error *error) {
    brio_file_status status = {0};
    if (!files || !files->status || !files->read) return BRIO_INVALID(error, "no source of files was given");
    if (!path) return BRIO_INVALID(error, "the path is NULL");
    brio_result result = files->status(files->user, path, &status, error);
    if (out) *out = status;
    return result;
}

static brio_result check_file(const brio_file_status *status, size_t limit, brio_error *error) {
    if (status->kind == BRIO_FILE_FOLDER) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is a folder, not a file");
    /* Opening a pipe could wait for ever. */
    if (status->kind != BRIO_FILE_REGULAR) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a regular file");
    if (limit > BRIO_MAX_FILE_BYTES) limit = BRIO_MAX_FILE_BYTES;
    if (status->size <= limit) return BRIO_OK;
    bool round = limit > 0 && limit % (1 << 20) == 0;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it is larger than the limit of %zu %s", round ? limit >> 20 : limit,
                     round ? "MB" : "bytes");
}

/* The file may have shrunk since it was measured, if an editor is saving it. Its reader then finds it cut short. */
static brio_result read_measured(const brio_files *files, const char *path, const brio_allocator *allocator,
                                 char **bytes, size_t *size, brio_error *error) {
    char *content = brio_allocate(allocator, *size + 1, 1);
    if (!content) return BRIO_NO_MEMORY(error);
    brio_result result = files->read(files->user, path, content, size, error);
    if (result == BRIO_OK) {
        *bytes = content;
    } else {
        brio_free(allocator, content);
    }
    return result;
}

brio_result brio_files_read(const brio_files *files, const char *path, size_t limit, const brio_allocator *allocator,
                            char **bytes, size_t *size, brio_error *error) {
    brio_file_status status;
    brio_error cause = {{0}};
    *bytes = NULL;
    brio_result result = brio_files_status(files, path, &status, &cause);
    if (result == BRIO_OK) result = check_file(&status, limit, &cause);
    *size = result == BRIO_OK ? (size_t)status.size : 0;
    if (result == BRIO_OK) result = read_measured(files, path, allocator, bytes, size, &cause);
    if (result == BRIO_OK) return BRIO_OK;
    return BRIO_FAIL(error, result, "cannot read %.300s: %s%s", path ? path : "a file", cause.message,
                     brio_files_hint(files, path, &(brio_file_hint_text){0}));
}

static brio_result unreadable(const brio_files *files, const char *path, brio_result result, brio_error *error) {
    if (result != BRIO_ERROR_FILE || !error) return result;
    return BRIO_FAIL(error, result, "cannot read it: %s%s", error->message,
                     brio_files_hint(files, path, &(brio_file_hint_text){0}));
}

brio_result brio_measure_file(const brio_files *files, const char *path, size_t *size, brio_error *error) {
    brio_file_status status;
    BRIO_TRY(unreadable(files, path, brio_files_status(files, path, &status, error), error));
    BRIO_TRY(check_file(&status, BRIO_MAX_FILE_BYTES, error));
    *size = (size_t)status.size;
    return *size > 0 ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_FILE, "the file is empty");
}

brio_result brio_read_file(const brio_files *files, const char *path, const brio_allocator *allocator, uint8_t **bytes,
                           size_t *size, brio_error *error) {
    char *content = NULL;
    brio_result result = brio_measure_file(files, path, size, error);
    if (result == BRIO_OK)
        result = unreadable(files, path, read_measured(files, path, allocator, &content, size, error), error);
    *bytes = (uint8_t *)content;
    return result;
}
