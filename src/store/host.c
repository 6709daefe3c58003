#include "store/host.h"

#include "base/strings.h"
#include "scene/json_values.h"
#include "scene/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void host_close(host *self) {
    save_close(self->current);
    self->current = NULL;
    json_decref(self->undone);
    self->undone = NULL;
}

void host_notify(host *self, bool is_problem, bool aloud, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(self->notice.message, sizeof self->notice.message, format, values);
    va_end(values);
    self->notice_is_problem = is_problem;
    if (aloud) tell("%s", self->notice.message);
}

void host_give_up(host *self, const brio_error *problem) {
    host_close(self);
    self->problem = *problem;
    host_notify(self, true, true, "%s. It is left as it is, and nothing more is saved.", problem->message);
}

brio_result host_save(host *self, const char *game, save **out, brio_error *error) {
    if (strcmp(game, self->game) != 0) { /* an edit may rename it */
        host_close(self);
        self->problem.message[0] = '\0';
        self->fallback = FALLBACK_NONE;
        (void)snprintf(self->game, sizeof self->game, "%s", game);
    }
    if (!self->current && !self->problem.message[0] && save_open(game, &self->current, error) != BRIO_OK)
        host_give_up(self, error);
    /* The game goes on in memory: with what the file holds if that can be read, and else with nothing. */
    if (!self->current && self->fallback == FALLBACK_NONE)
        self->fallback = save_open_copy(game, &self->current, error) == BRIO_OK ? FALLBACK_COPY : FALLBACK_EMPTY;
    brio_result result = self->current ? BRIO_OK : save_open(NULL, &self->current, error);
    *out = self->current;
    return result;
}

bool host_drop_copy(host *self) {
    if (self->fallback != FALLBACK_COPY) return false;
    host_close(self);
    self->fallback = FALLBACK_EMPTY;
    return true;
}

void host_refuse_write(host *self, const char *key, const char *source, bool again) {
    host_notify(self, true, !again,
                "\"%s\" was not saved, because the save has a newer \"%s\" than the game is using. Saving goes on once "
                "the game reads that again, or is closed and opened.",
                key, source);
}

void host_undo_after(host *self, int64_t tick) {
    if (!self->undone) self->undone = json_array();
    for (size_t i = 0; i < self->told->count; i++) {
        const answer *item = &self->told->items[i];
        if (item->tick > tick && brio_starts_with(item->question, SCORE_QUESTION))
            json_array_append_new(self->undone, json_loads(item->text, 0, NULL));
    }
}

brio_result host_add_score(host *self, save *file, const char *board, json_t *entry, json_t **out, brio_error *error) {
    for (size_t i = 0; i < json_array_size(self->undone); i++) {
        const json_t *row = json_array_get(self->undone, i);
        if (!json_equal(json_object_get(row, "score"), json_object_get(entry, "score"))) continue;
        brio_result result = save_find(file, whole_member(row, "id"), board, entry, out, error);
        if (result != BRIO_OK) return result;
        if (json_is_null(*out)) continue; /* another score, or a replay from another save */
        json_array_remove(self->undone, i);
        return BRIO_OK;
    }
    return save_add(file, board, entry, out, error);
}
