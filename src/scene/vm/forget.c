/* Dropping the host's changes that history.c has kept. */
#include "scene/vm/vm.h"

#include <stdlib.h>

void brio_drop_changes_from(history *past, size_t first) {
    while (past->count > first) {
        host_change *last = &past->items[--past->count];
        past->bytes -= sizeof *last + last->size;
        if (last->release) last->release(last->data);
        free(last->data);
    }
}

void brio_release_history(history *past) {
    brio_drop_changes_from(past, 0);
    free(past->items);
    free(past->sweeps);
    *past = (history){0};
}

void brio_forget_history(brio_scene *scene, const char *reason) {
    brio_release_history(&scene->past);
    scene->past.lost = reason;
    scene->run.changes_made = 0;
}
