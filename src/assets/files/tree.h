/* A sorted list of paths that answers as a tree of folders does. Memory and archives both keep their files in one. */
#ifndef BRIO_ASSETS_FILES_TREE_H
#define BRIO_ASSETS_FILES_TREE_H

#include <brio/file.h>

typedef struct brio_tree_entry {
    char *path; /* without "." or empty parts, and with '/' between the others */
    bool is_folder;
    size_t size;
    uint64_t place; /* where its source finds the bytes */
} brio_tree_entry;

typedef struct brio_tree {
    brio_allocator allocator;
    const char *noun; /* what messages call it */
    brio_tree_entry *entries;
    size_t count, capacity;
    size_t first, end; /* the entries under the top folder, */
    size_t top_length; /* and how much of their paths is that folder */
} brio_tree;

/* `path` may have backslashes, and ends in a separator if it is a folder's. It may not be absolute or hold "..". */
brio_result brio_tree_add(brio_tree *tree, const char *path, size_t size, uint64_t place, brio_error *error);
/* After the last add. Fails if two entries have one path. */
brio_result brio_tree_sort(brio_tree *tree, brio_error *error);
/* After sorting: makes the first `length` bytes of an entry's path, which end in a slash, the top folder. */
void brio_tree_descend(brio_tree *tree, const brio_tree_entry *within, size_t length);
void brio_tree_release(brio_tree *tree);

brio_result brio_tree_find_file(const brio_tree *tree, const char *path, const brio_tree_entry **out,
                                brio_error *error);
/* For a brio_files whose `user` is a struct that starts with its tree. */
brio_result brio_tree_status(void *tree, const char *path, brio_file_status *out, brio_error *error);
void brio_tree_list(void *user, const char *folder, brio_name_visitor *visit, void *context);

#endif
