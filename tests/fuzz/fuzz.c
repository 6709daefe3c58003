#include "fuzz/fuzz.h"

#include <unistd.h>

enum { LARGEST_BLOCK = 4 << 20 };

bool accepted(brio_result result, const brio_error *error) {
    REQUIRE(result == BRIO_OK || error->message[0]);
    return result == BRIO_OK;
}

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) free(block);
    return size == 0 || size > LARGEST_BLOCK ? NULL : realloc(block, size);
}

brio_allocator modest_allocator(void) {
    return (brio_allocator){.resize = resize};
}

const char *file_with(const uint8_t *bytes, size_t size) {
    static FILE *file;
    static char path[32];
    if (!file) file = tmpfile();
    REQUIRE(file);
    REQUIRE(pwrite(fileno(file), bytes, size, 0) == (ssize_t)size && ftruncate(fileno(file), (off_t)size) == 0);
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    return path;
}
