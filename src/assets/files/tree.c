#include "assets/files/tree.h"

#include "assets/files/read.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

#include <string.h>

/* Writes the path without its "." and empty parts. False if it leads above its start, or has ".." and may not. */
static bool simplify(const char *path, bool may_go_up, char out[BRIO_MAX_PATH]) {
    size_t used = 0;
    if (brio_is_absolute_path(path)) return false;
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (used == 0 || !may_go_up) return false;
            while (used > 0 && out[--used] != '/') continue;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (used > 0) out[used++] = '/';
            memcpy(out + used, path, length);
            used += length;
        }
    }
    out[used] = '\0';
    return true;
}

brio_result brio_tree_add(brio_tree *tree, const char *path, size_t size, uint64_t place, brio_error *error) {
    char simple[BRIO_MAX_PATH];
    if (strlen(path) >= BRIO_MAX_PATH) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the name %.60s... is longer than the limit of %d bytes", path,
                         BRIO_MAX_PATH - 1);
    }
    if (!simplify(path, false, simple))
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "the name %.200s leads out of %s", path, tree->noun);
    if (!*simple) return BRIO_OK; /* "./", the top folder itself */
    BRIO_TRY(
        brio_grow(&tree->allocator, &tree->entries, &tree->capacity, tree->count + 1, sizeof *tree->entries, error));
    char *kept = brio_duplicate(&tree->allocator, simple, strlen(simple) + 1);
    if (!kept) return BRIO_NO_MEMORY(error);
    tree->entries[tree->count++] = (brio_tree_entry){kept, !*brio_file_name(path), size, place};
    return BRIO_OK;
}

/* The slash sorts before every other character, so that what is in a folder follows it directly. */
static bool sorts_before(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++; // NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult): it stops at b's end
    if (!*a || !*b) return *b != '\0';
    return *a == '/' || (*b != '/' && (unsigned char)*a < (unsigned char)*b);
}

static bool entry_before(const void *first, const void *second) {
    const brio_tree_entry *a = first, *b = second;
    return strcmp(a->path, b->path) == 0 ? a->place < b->place : sorts_before(a->path, b->path);
}

/* Whether the path is the first `length` bytes of `folder`, or lies in that folder. */
static bool is_within(const char *path, const char *folder, size_t length) {
    return length == 0 || (strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0'));
}

brio_result brio_tree_sort(brio_tree *tree, brio_error *error) {
    brio_sort(tree->entries, tree->count, sizeof *tree->entries, entry_before);
    tree->end = tree->count;
    for (size_t i = 1; i < tree->count; i++) {
        const brio_tree_entry *a = &tree->entries[i - 1], *b = &tree->entries[i];
        bool clash = a->is_folder ? !b->is_folder && strcmp(a->path, b->path) == 0
                                  : is_within(b->path, a->path, strlen(a->path));
        if (clash) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the name %.200s is in %s twice", a->path, tree->noun);
    }
    return BRIO_OK;
}

void brio_tree_descend(brio_tree *tree, const brio_tree_entry *within, size_t length) {
    while (strncmp(tree->entries[tree->first].path, within->path, length) != 0) tree->first++;
    while (strncmp(tree->entries[tree->end - 1].path, within->path, length) != 0) tree->end--;
    tree->top_length = length;
}

void brio_tree_release(brio_tree *tree) {
    for (size_t i = 0; i < tree->count; i++) brio_free(&tree->allocator, tree->entries[i].path);
    brio_free(&tree->allocator, tree->entries);
}

static const char *path_at(const brio_tree *tree, size_t index) {
    return tree->entries[index].path + tree->top_length;
}

/* *index is the first entry that is the path, or lies in it. The top folder is there even when it is empty. */
static brio_result locate(const brio_tree *tree, const char *path, char simple[BRIO_MAX_PATH], size_t *index,
                          brio_error *error) {
    if (strlen(path) >= BRIO_MAX_PATH) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the name is too long");
    if (!simplify(path, true, simple)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the name leads out of %s", tree->noun);
    size_t low = tree->first, high = tree->end;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sorts_before(path_at(tree, middle), simple)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    bool found = !*simple || (low < tree->end && is_within(path_at(tree, low), simple, strlen(simple)));
    /* As on the disk, it is for brio_files_find to turn backslashes round, so that the path that it gives has none. */
    if (found && !strchr(path, '\\')) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "there is no such file in %s", tree->noun);
}

/* *out is NULL for a folder. */
static brio_result find(const brio_tree *tree, const char *path, const brio_tree_entry **out, brio_error *error) {
    char simple[BRIO_MAX_PATH];
    size_t index;
    BRIO_TRY(locate(tree, path, simple, &index, error));
    bool is_file = *simple && !tree->entries[index].is_folder && strcmp(path_at(tree, index), simple) == 0;
    *out = is_file ? &tree->entries[index] : NULL;
    return BRIO_OK;
}

brio_result brio_tree_find_file(const brio_tree *tree, const char *path, const brio_tree_entry **out,
                                brio_error *error) {
    BRIO_TRY(find(tree, path, out, error));
    return *out ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_FILE, "it is a folder, not a file");
}

brio_result brio_tree_status(void *tree, const char *path, brio_file_status *out, brio_error *error) {
    const brio_tree_entry *file;
    BRIO_TRY(find(tree, path, &file, error));
    *out = (brio_file_status){file ? BRIO_FILE_REGULAR : BRIO_FILE_FOLDER, file ? file->size : 0, .enclosed = true};
    return BRIO_OK;
}

void brio_tree_list(void *user, const char *folder, brio_name_visitor *visit, void *context) {
    const brio_tree *tree = user;
    char simple[BRIO_MAX_PATH], name[BRIO_MAX_PATH] = "";
    size_t index;
    if (locate(tree, folder, simple, &index, NULL) != BRIO_OK) return;
    for (size_t length = strlen(simple); index < tree->end && is_within(path_at(tree, index), simple, length);
         index++) {
        const char *rest = path_at(tree, index) + length;
        rest += *rest == '/';
        if (!*rest || (*name && is_within(rest, name, strlen(name)))) continue;
        size_t name_length = strcspn(rest, "/");
        memcpy(name, rest, name_length);
        name[name_length] = '\0';
        visit(context, name);
    }
}
