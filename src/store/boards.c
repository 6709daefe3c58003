/* Score boards for the host: listing them, and the files of runs that go in and out. */
#include "store/store.h"

#include "base/error.h"
#include "scene/saves/run_link.h"
#include "scene/saves/verifier.h"
#include "scene/vm/c_locale.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Free *bytes, even on failure. One byte past the limit is read, for the parser to refuse. */
static brio_result read_run(const brio_store *self, const char *path, char **bytes, size_t *size, brio_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a file");
    if (self->desc.on_file) self->desc.on_file(self->desc.user, path);
    *bytes = malloc(RUN_MAX_BYTES + 1);
    if (!*bytes) return BRIO_NO_MEMORY(error);
    FILE *file = fopen(path, "rb");
    if (!file) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s", strerror(errno));
    *size = fread(*bytes, 1, RUN_MAX_BYTES + 1, file);
    (void)fclose(file);
    return BRIO_OK;
}

/* It takes over `value`. */
static brio_result give_text(json_t *value, char **out, brio_error *error) {
    *out = json_dumps(value, 0);
    json_decref(value);
    if (!*out) return BRIO_NO_MEMORY(error);
    return BRIO_OK;
}

/* Leaves *out as it is, unless the page of a board has that run. */
static brio_result find_on_page(save *file, const json_t *rows, json_t *run, json_t **out, brio_error *error) {
    for (size_t i = 0; i < json_array_size(rows) && json_is_null(*out); i++) {
        json_t *row = json_array_get(rows, i), *kept;
        if (json_number_value(json_object_get(row, "score")) != json_number_value(json_object_get(run, "score")))
            continue;
        BRIO_TRY(brio_save_run(file, whole_member(row, "id"), &kept, error));
        if (strcmp(brio_run_identity(kept).text, brio_run_identity(run).text) == 0) *out = json_incref(row);
        json_decref(kept);
    }
    return BRIO_OK;
}

static brio_result find_among_friends(save *file, json_t *run, json_t **out, brio_error *error) {
    enum { PAGE_SIZE = 100 };
    brio_result result = BRIO_OK;
    for (int64_t number = 1, last = 1; result == BRIO_OK && number <= last && json_is_null(*out); number++) {
        json_t *page;
        BRIO_TRY(brio_save_page(file, FRIENDS_BOARD, number, PAGE_SIZE, &page, error));
        last = whole_member(page, "pages");
        result = find_on_page(file, json_object_get(page, "rows"), run, out, error);
        json_decref(page);
    }
    return result;
}

static brio_result add_to_friends(brio_store *self, const brio_verifier *verified, char **out, brio_error *error) {
    json_t *run = verified->run;
    save *file;
    json_t *row;
    if (!self->interface.lasting) return BRIO_FAIL(error, BRIO_ERROR_FILE, "nothing is being saved");
    BRIO_TRY(brio_store_save(self, text_member(run, "game"), &file, error));
    if (self->interface.problem.message[0])
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s", self->interface.problem.message);
    brio_result result = brio_save_add(file, FRIENDS_BOARD, run, &row, error);
    /* A link is an invitation, which can be taken up again. */
    if (result == BRIO_OK && verified->is_link) result = find_among_friends(file, run, &row, error);
    if (result != BRIO_OK) {
        brio_store_give_up(self, error);
        return result;
    }
    if (json_is_null(row)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "that run is among the friends' already");
    return give_text(row, out, error);
}

/* Tells the scene and the caller how an import has ended. It takes over `added`, the row. */
static brio_result report(const brio_store *self, brio_scene *scene, brio_result result, brio_error problem,
                          char *added, char **row, brio_error *error) {
    if (result != BRIO_OK && error) *error = problem;
    if (strcmp(problem.message, self->interface.problem.message) == 0) brio_save_hide_path(&problem);
    brio_result told = brio_scene_report_import(scene, added, problem.message, result == BRIO_OK ? error : NULL);
    if (row) *row = told == BRIO_OK ? added : NULL;
    if (!row || told != BRIO_OK) free(added);
    return result == BRIO_OK ? told : result;
}

brio_result brio_store_finish_import(brio_store *self, brio_scene *scene, brio_verifier *verifier, char **row,
                                     brio_error *error) {
    locale_t outer = enter_c_locale();
    char *added = NULL;
    brio_error problem = {{0}};
    brio_result result = brio_verifier_verdict(verifier, &problem);
    if (result == BRIO_OK) result = add_to_friends(self, verifier, &added, &problem);
    result = report(self, scene, result, problem, added, row, error);
    leave_c_locale(outer);
    return result;
}

brio_result brio_store_import_text(brio_store *self, brio_scene *scene, const char *text, size_t size, char **row,
                                   brio_error *error) {
    brio_verifier *verifier;
    if (row) *row = NULL;
    BRIO_TRY(brio_verifier_create(scene, text, size, &verifier, error));
    brio_result result = brio_store_finish_import(self, scene, verifier, row, error);
    brio_verifier_destroy(verifier);
    return result;
}

brio_result brio_store_begin_import(brio_store *self, const brio_scene *scene, const char *path, brio_verifier **out,
                                    brio_error *error) {
    if (brio_run_link_find(path, strlen(path)) && stat(path, &(struct stat){0}) != 0)
        return brio_verifier_create(scene, path, strlen(path), out, error);
    locale_t outer = enter_c_locale();
    char *bytes = NULL;
    size_t size = 0;
    brio_error problem;
    brio_result read = read_run(self, path, &bytes, &size, &problem);
    brio_result result = brio_verifier_create(scene, size ? bytes : "", size, out, error);
    if (result == BRIO_OK && read != BRIO_OK) { /* in place of its verdict on no text */
        (*out)->verdict = read;
        (*out)->problem = problem;
    }
    free(bytes);
    leave_c_locale(outer);
    return result;
}

brio_result brio_store_import(brio_store *self, brio_scene *scene, const char *path, char **row, brio_error *error) {
    brio_verifier *verifier;
    if (row) *row = NULL;
    BRIO_TRY(brio_store_begin_import(self, scene, path, &verifier, error));
    brio_result result = brio_store_finish_import(self, scene, verifier, row, error);
    brio_verifier_destroy(verifier);
    return result;
}

static brio_result check_open(const brio_store *self, brio_error *error) {
    return self->current ? BRIO_OK : BRIO_INVALID(error, "no save is open; call brio_store_open first");
}

brio_result brio_store_scores(brio_store *self, const char *board, int64_t page, int64_t size, char **out,
                              brio_error *error) {
    *out = NULL;
    BRIO_TRY(check_open(self, error));
    if (!board || page < 1 || size < 1) return BRIO_INVALID(error, "name a board, and a page and a size of 1 or more");
    locale_t outer = enter_c_locale();
    json_t *found;
    brio_result result = brio_save_page(self->current, board, page, size, &found, error);
    if (result == BRIO_OK) result = give_text(found, out, error);
    leave_c_locale(outer);
    return result;
}

brio_result brio_store_write_run(const brio_store *self, json_t *run, const char *path, brio_error *error) {
    if (!self->desc.write_file) return BRIO_FAIL(error, BRIO_ERROR_FILE, "this program does not export runs");
    char *text = canonical_json(run);
    if (!text) return BRIO_NO_MEMORY(error);
    size_t length = strlen(text);
    text[length] = '\n';
    brio_result result = self->desc.write_file(self->desc.user, path, text, length + 1, error);
    free(text);
    return result;
}

brio_result brio_store_export(brio_store *self, int64_t id, const char *path, brio_error *error) {
    BRIO_TRY(check_open(self, error));
    locale_t outer = enter_c_locale();
    json_t *record;
    brio_result result = brio_save_run(self->current, id, &record, error);
    if (result == BRIO_OK && json_is_null(record))
        result = BRIO_FAIL(error, BRIO_ERROR_FILE, "no score with a run has the id %lld", (long long)id);
    if (result == BRIO_OK) result = brio_store_write_run(self, record, path, error);
    json_decref(record);
    leave_c_locale(outer);
    return result;
}
