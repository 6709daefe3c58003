#include <brio/captions_file.h>

#include "base/error.h"

brio_result brio_captions_read_from(const brio_files *files, const char *path, const brio_allocator *allocator,
                                    brio_captions **out, brio_error *error) {
    char *text;
    size_t size;
    *out = NULL;
    BRIO_TRY(brio_files_read(files, path, BRIO_MAX_CAPTIONS_BYTES, allocator, &text, &size, error));
    brio_result result = brio_captions_parse(text, size, path, allocator, out, error);
    brio_free(allocator, text);
    return result;
}
