/* Files that are blocks of the host's memory. */
#include "assets/files/tree.h"

#include "base/error.h"

#include <string.h>

typedef struct memory_files {
    brio_tree tree;
    const void *blocks[]; /* by an entry's place */
} memory_files;

static brio_result memory_read(void *user, const char *path, void *bytes, size_t *size, brio_error *error) {
    const memory_files *memory = user;
    const brio_tree_entry *file;
    BRIO_TRY(brio_tree_find_file(&memory->tree, path, &file, error));
    if (*size > file->size) *size = file->size;
    if (*size > 0) memcpy(bytes, memory->blocks[file->place], *size);
    return BRIO_OK;
}

static void memory_close(void *user) {
    brio_tree tree = ((memory_files *)user)->tree;
    brio_tree_release(&tree);
    brio_free(&tree.allocator, user);
}

static brio_result add_files(memory_files *memory, const brio_memory_file *files, size_t count, brio_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!files[i].path || (!files[i].bytes && files[i].size > 0))
            return BRIO_INVALID(error, "the %s of file %zu is NULL", files[i].path ? "content" : "path", i);
        memory->blocks[i] = files[i].bytes;
        BRIO_TRY(brio_tree_add(&memory->tree, files[i].path, files[i].size, i, error));
    }
    return brio_tree_sort(&memory->tree, error);
}

brio_result brio_files_open_memory(const brio_memory_file *files, size_t count, const brio_allocator *allocator,
                                   brio_files *out, brio_error *error) {
    *out = (brio_files){0};
    if (!files && count > 0) return BRIO_INVALID(error, "the files are NULL");
    brio_tree tree = {.allocator = allocator ? *allocator : (brio_allocator){0}, .noun = "the files in memory"};
    memory_files *memory = brio_allocate(&tree.allocator, 1, sizeof *memory + count * sizeof *memory->blocks);
    if (!memory) return BRIO_NO_MEMORY(error);
    memory->tree = tree;
    *out = (brio_files){brio_tree_status, memory_read, brio_tree_list, memory_close, memory};
    brio_result result = add_files(memory, files, count, error);
    if (result != BRIO_OK) brio_files_close(out);
    return result;
}
