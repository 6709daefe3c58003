/* Archives: opened, and then every name that they list looked up and read. */
#include <brio/file.h>

#include "fuzz/fuzz.h"

enum { DEEPEST = 8 };

typedef struct walk {
    const brio_files *files;
    const char *folder;
    int depth;
} walk;

static void visit(void *context, const char *name) {
    const walk *at = context;
    char path[BRIO_MAX_PATH + 2];
    brio_file_status status;
    REQUIRE(*name && strcmp(name, "..") != 0 && !strpbrk(name, "/\\"));
    (void)snprintf(path, sizeof path, "%s%s%s", at->folder, *at->folder ? "/" : "", name);
    /* A folder may be called "c:", which then reads as a drive. */
    if (brio_files_status(at->files, path, &status, NULL) != BRIO_OK) {
        REQUIRE(path[1] == ':');
    } else if (status.kind == BRIO_FILE_REGULAR) {
        char *content;
        size_t size;
        brio_error error = {0};
        if (accepted(brio_files_read(at->files, path, 1 << 20, NULL, &content, &size, &error), &error))
            REQUIRE(size == status.size);
        brio_free(NULL, content);
    } else if (at->depth < DEEPEST) {
        at->files->list(at->files->user, path, visit, &(walk){at->files, path, at->depth + 1});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    brio_files files;
    brio_error error = {0};
    if (!accepted(brio_files_open_archive(bytes, size, NULL, &files, &error), &error)) return 0;
    files.list(files.user, "", visit, &(walk){&files, ""});
    brio_files_hint(&files, "art/hreo.png", &(brio_file_hint_text){0});
    brio_files_close(&files);
    return 0;
}
