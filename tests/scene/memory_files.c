#include "scene/scratch.h"

#define MAX_FILES 64

static brio_memory_file files[MAX_FILES];
static size_t count;

int scratch_enter(void **state) {
    (void)state;
    count = 0;
    return 0;
}

int scratch_leave(void **state) {
    (void)state;
    scratch_release();
    return 0;
}

void write_bytes(const char *path, const void *data, size_t size) {
    size_t index = 0;
    while (index < count && strcmp(files[index].path, path) != 0) index++;
    assert_true(index < MAX_FILES);
    files[index] = (brio_memory_file){scratch_format("%s", path), memcpy(scratch_allocate(size), data, size), size};
    count += index == count;
}

static void close_files(void *source) {
    brio_files_close(source);
}

brio_files scratch_files(void) {
    brio_files *source = scratch_allocate(sizeof *source);
    assert_ok(brio_files_open_memory(files, count, NULL, source, &last_error));
    scratch_defer(close_files, source);
    return *source;
}
