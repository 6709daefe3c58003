/* Paths are kept, and not inodes: an editor's save gives a file a new inode, and the old one goes to another file. */
#include "native/inputs.h"

#include "base/error.h"

#include <jansson.h>
#include <pthread.h>
#include <stdlib.h>

/* One process loads many scenes, as it reloads and verifies, and must spare the files of them all. */
static struct {
    pthread_mutex_t lock;
    json_t *paths; /* an object, used as a set */
    bool incomplete;
} noted = {.lock = PTHREAD_MUTEX_INITIALIZER};

void inputs_note(const char *path) {
    pthread_mutex_lock(&noted.lock);
    if (!noted.paths) noted.paths = json_object();
    if (json_object_set_new_nocheck(noted.paths, path, json_null()) != 0) noted.incomplete = true;
    pthread_mutex_unlock(&noted.lock);
}

static int compare_inputs(const void *first, const void *second) {
    const struct input *a = first, *b = second;
    if (a->device != b->device) return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

brio_result inputs_list(inputs *out, brio_error *error) {
    pthread_mutex_lock(&noted.lock);
    *out = (inputs){.items = noted.incomplete ? NULL : calloc(json_object_size(noted.paths) + 1, sizeof *out->items)};
    for (void *at = json_object_iter(noted.paths); at && out->items; at = json_object_iter_next(noted.paths, at)) {
        const char *path = json_object_iter_key(at);
        struct stat file;
        if (stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
            out->items[out->count++] = (struct input){(uint64_t)file.st_dev, file.st_ino, path};
        }
    }
    pthread_mutex_unlock(&noted.lock);
    if (!out->items) return BRIO_NO_MEMORY(error);
    qsort(out->items, out->count, sizeof *out->items, compare_inputs);
    return BRIO_OK;
}

void inputs_release(inputs *list) {
    free(list->items);
    *list = (inputs){0};
}

const char *inputs_find(const inputs *list, const struct stat *file) {
    const struct input wanted = {.device = (uint64_t)file->st_dev, .inode = file->st_ino};
    const struct input *found = bsearch(&wanted, list->items, list->count, sizeof wanted, compare_inputs);
    return found ? found->path : NULL;
}
