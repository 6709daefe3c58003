/* What takes the place of the readers whose libraries are too large for a page. `brio pack` converts the files that
 * would need them. */
#include "assets/files/read.h"
#include "base/error.h"
#include "exports.h"

brio_result brio_files_open_archive(const void *bytes, size_t size, const brio_allocator *allocator, brio_files *out,
                                    brio_error *error) {
    (void)bytes, (void)size, (void)allocator;
    *out = (brio_files){0};
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "a page cannot read an archive inside a scene; brio pack converts it");
}

/* A page has no disk, so this is an empty one. */
static brio_result find_nothing(void *user, const char *path, brio_file_status *out, brio_error *error) {
    (void)user, (void)path, (void)out;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "a page has no disk");
}

brio_files brio_files_folder(const char *folder) {
    (void)folder;
    return (brio_files){.status = find_nothing};
}

char *brio_fold_name(const char *name, bool ignore_case) {
    return page_fold_name(name, ignore_case);
}
