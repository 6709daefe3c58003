/* Friends' runs. They wait in line, and the first is verified a slice at a time, so that the window goes on. */
#include "player/state.h"

#include "base/error.h"
#include "base/memory.h"
#include "native/clock.h"
#include "native/message.h"

#include <stdlib.h>
#include <string.h>

/* Seconds of the processor's time. */
#define SLICE_OF_A_FRAME 0.004
#define SLICE_AT_REST 0.025

static const char *name_of(const char *path) {
    return strstr(path, BRIO_RUN_LINK_MARK) ? "the link" : path;
}

void imports_add(player *self, const char *path) {
    import_queue *queue = &self->imports;
    char *copy = strdup(path);
    if (!copy ||
        brio_grow(NULL, (void *)&queue->paths, &queue->capacity, queue->count + 1, sizeof copy, NULL) != BRIO_OK) {
        tell("cannot import %s: out of memory", name_of(path));
        free(copy);
        return;
    }
    if (queue->count == 0) queue->began = clock_seconds();
    queue->paths[queue->count++] = copy;
}

void imports_start_over(player *self) {
    brio_verifier_destroy(self->imports.verifier);
    self->imports.verifier = NULL;
}

static void drop_first(player *self) {
    import_queue *queue = &self->imports;
    imports_start_over(self);
    free(queue->paths[0]);
    memmove((void *)queue->paths, (void *)(queue->paths + 1), --queue->count * sizeof *queue->paths);
    queue->holds_scene = queue->holds_scene && queue->count > 0;
    self->stale = true;
}

/* `problem` is NULL if the run is on the board. */
static void report(player *self, const brio_scene *scene, const char *problem) {
    const char *name = name_of(self->imports.paths[0]);
    brio_error news = {"The run is now among your friends'."};
    if (problem) {
        tell("cannot import %s: %s", name, problem);
        brio_fail(&news, BRIO_ERROR_FILE, "The run was not imported: %s", problem);
    } else {
        tell("imported %s", name);
    }
    if (!brio_scene_hears_imports(scene)) player_show_notice(self, &news, problem != NULL);
}

void imports_work(player *self, bool running) {
    import_queue *queue = &self->imports;
    /* A version that is on its way may have other rules. */
    if (queue->count == 0 || self->editor->incoming.files) return;
    brio_store *store = self->editor->options.host.store;
    brio_scene *scene = self->editor->current.playback.scene;
    brio_error problem;
    brio_result result = BRIO_OK;
    if (!queue->verifier) result = brio_store_begin_import(store, scene, queue->paths[0], &queue->verifier, &problem);
    if (result == BRIO_OK && !brio_verifier_work(queue->verifier, running ? SLICE_OF_A_FRAME : SLICE_AT_REST)) {
        self->stale = true; /* so that there is no waiting while it is paused */
        return;
    }
    if (result == BRIO_OK) result = brio_store_finish_import(store, scene, queue->verifier, NULL, &problem);
    report(self, scene, result == BRIO_OK ? NULL : problem.message);
    drop_first(self);
}

void imports_close(player *self) {
    while (self->imports.count > 0) {
        tell("%s was not imported, because the window closed first", name_of(self->imports.paths[0]));
        drop_first(self);
    }
    brio_free(NULL, (void *)self->imports.paths);
}
