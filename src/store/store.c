#include "store/store.h"

#include "base/error.h"
#include "base/strings.h"
#include "scene/vm/c_locale.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void brio_save_notify(const brio_store_desc *desc, brio_store_news news, const char *format, ...) {
    char message[BRIO_MAX_PATH];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (desc && desc->notify) desc->notify(desc->user, news, message);
}

void brio_save_hide_path(brio_error *problem) {
    char *bracket = strstr(problem->message, " (");
    if (bracket) *bracket = '\0';
}

static void close_current(brio_store *self) {
    brio_save_close(self->current);
    self->current = NULL;
    json_replace(&self->undone, NULL);
}

static bool has_problem(const brio_store *self) {
    return self->interface.problem.message[0];
}

void brio_store_give_up(brio_store *self, const brio_error *problem) {
    close_current(self);
    self->interface.problem = *problem;
    brio_save_notify(&self->desc, BRIO_STORE_PROBLEM, "%s. It is left as it is, and nothing more is saved.",
                     problem->message);
}

static void choose_game(brio_store *self, const char *game) {
    close_current(self);
    self->interface.problem.message[0] = '\0';
    self->fallback = FALLBACK_NONE;
    (void)snprintf(self->game, sizeof self->game, "%s", game);
}

brio_result brio_store_save(brio_store *self, const char *game, save **out, brio_error *error) {
    if (strcmp(game, self->game) != 0) choose_game(self, game); /* an edit may rename it */
    if (!self->current && !has_problem(self) && brio_save_open(&self->desc, game, &self->current, error) != BRIO_OK)
        brio_store_give_up(self, error);
    /* The game goes on in memory: with what the file holds if that can be read, and else with nothing. */
    if (!self->current && self->fallback == FALLBACK_NONE) {
        bool copied = brio_save_open_copy(&self->desc, game, &self->current, error) == BRIO_OK;
        self->fallback = copied ? FALLBACK_COPY : FALLBACK_EMPTY;
    }
    brio_result result = self->current ? BRIO_OK : brio_save_open(NULL, NULL, &self->current, error);
    *out = self->current;
    return result;
}

static brio_result serve(brio_store *self, const char *game, const request *wanted, json_t **out, brio_error *error) {
    for (;;) {
        save *file;
        brio_result result = brio_store_save(self, game, &file, error);
        if (result == BRIO_OK) result = brio_serve_request(self, file, wanted, out, error);
        if (result == BRIO_OK) return result;
        if (!has_problem(self)) {
            brio_store_give_up(self, error);
        } else if (self->fallback == FALLBACK_COPY) { /* which has the file's damage too */
            close_current(self);
            self->fallback = FALLBACK_EMPTY;
        } else {
            return result;
        }
    }
}

static brio_result serve_scratch(save **scratch, const request *wanted, json_t **out, brio_error *error) {
    if (!*scratch) BRIO_TRY(brio_save_open(NULL, NULL, scratch, error));
    return brio_serve_request(NULL, *scratch, wanted, out, error);
}

static brio_result write_value(brio_store *self, const char *game, readings *all, reading *item, json_t *value,
                               int64_t tick, brio_error *error) {
    save *file;
    BRIO_TRY(brio_store_save(self, game, &file, error));
    if (has_problem(self)) return BRIO_OK;
    const reading *stale;
    if (brio_readings_write(all, item, value, tick, file, &stale, error) != BRIO_OK) {
        brio_store_give_up(self, error);
    } else if (stale) {
        brio_save_notify(
            &self->desc, item->refused ? BRIO_STORE_SAME_PROBLEM : BRIO_STORE_PROBLEM,
            "\"%s\" was not saved, because the save has a newer \"%s\" than the game is using. Saving goes on once "
            "the game reads that again, or is closed and opened.",
            item->key, stale->key);
    }
    item->refused = stale;
    return BRIO_OK;
}

void brio_store_undo_after(brio_store *self, const brio_replay *replay, int64_t tick) {
    if (!self->undone) self->undone = json_array();
    for (size_t i = 0; i < replay->told.count; i++) {
        const brio_answer *item = &replay->told.items[i];
        if (item->tick > tick && brio_starts_with(item->question, SCORE_QUESTION))
            json_array_append_new(self->undone, json_loads(item->text, 0, NULL));
    }
}

brio_result brio_store_add_score(brio_store *self, save *file, const char *board, json_t *entry, json_t **out,
                                 brio_error *error) {
    for (size_t i = 0; i < json_array_size(self->undone); i++) {
        const json_t *row = json_array_get(self->undone, i);
        if (!json_equal(json_object_get(row, "score"), json_object_get(entry, "score"))) continue;
        brio_result result = brio_save_find(file, whole_member(row, "id"), board, entry, out, error);
        if (result != BRIO_OK) return result;
        if (json_is_null(*out)) continue; /* another score, or a replay from another save */
        json_array_remove(self->undone, i);
        return BRIO_OK;
    }
    return brio_save_add(file, board, entry, out, error);
}

brio_result brio_store_create(const brio_store_desc *given, brio_store **out, brio_error *error) {
    *out = NULL;
    brio_store_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, given, "store", error));
    if (desc.folder && !*desc.folder) return BRIO_INVALID(error, "store: the folder's name is empty");
    size_t size = desc.folder ? strlen(desc.folder) + 1 : 0;
    brio_store *self = *out = calloc(1, sizeof *self + size);
    if (!self) return BRIO_NO_MEMORY(error);
    if (desc.folder) desc.folder = memcpy(self->folder, desc.folder, size);
    self->desc = desc;
    self->interface = (store_interface){.lasting = desc.folder || desc.in_user_folder,
                                        .serve = serve,
                                        .write = write_value,
                                        .undo_after = brio_store_undo_after,
                                        .serve_scratch = serve_scratch,
                                        .close_scratch = brio_save_close};
    return BRIO_OK;
}

void brio_store_destroy(brio_store *self) {
    if (self) close_current(self);
    free(self);
}

static brio_result open_or_copy(brio_store *self, bool for_writing, brio_error *error) {
    brio_result result = brio_save_open(&self->desc, self->game, &self->current, error);
    if (result == BRIO_OK || for_writing) return result;
    if (brio_save_open_copy(&self->desc, self->game, &self->current, &(brio_error){{0}}) != BRIO_OK) return result;
    self->interface.problem = *error;
    self->fallback = FALLBACK_COPY;
    brio_save_notify(&self->desc, BRIO_STORE_PROBLEM, "%s. It is only read.", error->message);
    return BRIO_OK;
}

brio_result brio_store_open(brio_store *self, const char *game, bool for_writing, brio_error *error) {
    if (!self->interface.lasting) return BRIO_INVALID(error, "this store has no folder");
    if (!game || !is_game_name(game)) return BRIO_INVALID(error, GAME_NAME_RULE, BRIO_MAX_GAME_NAME);
    choose_game(self, game);
    brio_error cause;
    locale_t outer = enter_c_locale();
    brio_result result = open_or_copy(self, for_writing, &cause);
    leave_c_locale(outer);
    if (result != BRIO_OK && error) *error = cause;
    return result;
}
