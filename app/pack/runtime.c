#include "pack/runtime.h"

#include "base/error.h"
#include "native/file_watch.h"

#include <SDL_filesystem.h>
#include <stdio.h>

#define REMEDY "run `./dev runtimes %s` in Brio's source folder, and install again if this brio is an installed one"

static bool try_folder(runtime *out, const char *start, const char *way, const char *name) {
    const brio_files disk = brio_files_folder(NULL);
    return snprintf(out->folder, sizeof out->folder, "%s%s/%s/", start, way, name) < (int)sizeof out->folder &&
           brio_files_status(&disk, out->folder, NULL, NULL) == BRIO_OK;
}

brio_result runtime_find(const char *runtimes, const char *name, runtime *out, brio_error *error) {
    out->name = name;
    char *own = runtimes ? NULL : SDL_GetBasePath();
    bool found =
        runtimes ? try_folder(out, runtimes, "", name)
                 : own && (try_folder(out, own, "runtimes", name) || try_folder(out, own, INSTALLED_RUNTIMES, name));
    SDL_free(own);
    if (found) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "the %s runtime is missing%s%.200s; " REMEDY, name,
                     runtimes ? " from " : "", runtimes ? runtimes : "", name);
}

brio_result runtime_read(const runtime *self, const char *name, buffer *out, brio_error *error) {
    const brio_files disk = watched_files(NULL);
    char path[2 * BRIO_MAX_PATH], *bytes;
    size_t size;
    (void)snprintf(path, sizeof path, "%s%s", self->folder, name);
    brio_result result = brio_files_read(&disk, path, SIZE_MAX, NULL, &bytes, &size, error);
    if (result != BRIO_OK) return BRIO_FAIL(error, result, "%s; " REMEDY, error->message, self->name);
    buffer_add(out, bytes, size);
    brio_free(NULL, bytes);
    return buffer_check(out, error);
}
