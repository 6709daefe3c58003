/* brio scores */
#include "base/utf8.h"
#include "cli/command.h"
#include "native/host.h"
#include "native/interrupt.h"
#include "native/message.h"
#include "json/values.h"

#include <inttypes.h>
#include <stdio.h>

#define SCORES_VERSION 1 /* of the JSON that it prints */
#define PAGE_SIZE 100

static void print_row(const json_t *row) {
    printf("{\"version\": %d, ", SCORES_VERSION);
    json_dumpf(row, stdout, JSON_EMBED);
    puts("}");
}

/* A file that is refused does not keep the others out. */
static brio_result import_all(const arguments *given, brio_store *store, brio_scene *scene, brio_error *error) {
    size_t refused = 0;
    for (size_t i = 0; i < given->import_count; i++) {
        char *text;
        if (brio_store_import(store, scene, given->imports[i], &text, error) == BRIO_OK) {
            json_t *row = json_loads(text, 0, NULL);
            free(text);
            print_row(row);
            json_decref(row);
        } else {
            const char *what = strstr(given->imports[i], BRIO_RUN_LINK_MARK) ? "the link" : given->imports[i];
            tell("cannot import %s: %s", what, error->message);
            refused++;
        }
    }
    return refused ? brio_fail(error, BRIO_ERROR_FILE, "refused %zu of %zu", refused, given->import_count) : BRIO_OK;
}

static brio_result list_page(const arguments *given, brio_store *store, brio_error *error) {
    char *text;
    int64_t number = given->page ? given->page : 1;
    BRIO_TRY(brio_store_scores(store, given->board ? given->board : BRIO_OWN_BOARD, number, PAGE_SIZE, &text, error));
    json_t *page = json_loads(text, 0, NULL);
    free(text);
    if (!page) return BRIO_NO_MEMORY(error);
    const json_t *rows = whole_member(page, "page") == number ? json_object_get(page, "rows") : NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) print_row(json_array_get(rows, i));
    if (json_array_size(rows) == 0) {
        tell("the board \"%.200s\" has no scores%s%s", given->board ? given->board : BRIO_OWN_BOARD,
             number > 1 ? " on that page" : "", given->board ? "" : "; --board NAME lists another");
    }
    json_decref(page);
    return BRIO_OK;
}

static brio_result use_save(const arguments *given, brio_store *store, brio_scene *scene, brio_error *error) {
    const char *game = brio_scene_game(scene);
    if (!*game)
        return brio_fail(error, BRIO_ERROR_SCRIPT, "%.300s has no save: it does not call store.open",
                         given->scene.path);
    BRIO_TRY(brio_store_open(store, game, given->import_count > 0, error));
    if (given->import_count) return import_all(given, store, scene, error);
    if (given->exported) return brio_store_export(store, given->exported, given->output, error);
    return list_page(given, store, error);
}

static const char *find_misuse(const arguments *given) {
    if (!given->exported != !given->output) return "--export and -o go together: --export 12 -o best.briorun";
    int jobs = (given->exported != 0) + (given->import_count > 0) + (given->board || given->page);
    return jobs > 1 ? "do one thing at a time: list (--board, --page), --import or --export" : NULL;
}

static exit_status run(const arguments *given, brio_error *error) {
    if (find_misuse(given)) {
        brio_fail(error, BRIO_ERROR_INVALID, "%s", find_misuse(given));
        return STATUS_USAGE;
    }
    if (given->scene.has_seed) tell_no_effect("--seed", "each run has its own");
    brio_scene_desc silent = given->scene;
    silent.host.log = NULL;
    brio_store_desc saves = native_store_desc();
    brio_scene *scene = NULL;
    brio_store *store = NULL;
    brio_result result = interrupt_watch(error);
    if (result == BRIO_OK) result = brio_scene_load(&silent, &scene, error);
    if (result == BRIO_OK) result = brio_store_create(&saves, &store, error);
    if (result == BRIO_OK) result = use_save(given, store, scene, error);
    brio_scene_destroy(scene);
    brio_store_destroy(store);
    return status_of(result);
}

static brio_result read_board(const char *text, arguments *out, brio_error *error) {
    out->board = text;
    return *text && brio_is_utf8(text) ? BRIO_OK
                                       : brio_fail(error, BRIO_ERROR_INVALID, "a board's name, such as friends");
}
static const option board_option = {"--board", NULL, "NAME", "the board to list (default: mine)", read_board};

static brio_result read_page(const char *text, arguments *out, brio_error *error) {
    return read_whole(text, 1, BRIO_MAX_SEED, &out->page, error);
}
static const option page_option = {"--page", NULL, "N", "which hundred scores to list (default: 1)", read_page};

static brio_result read_export(const char *text, arguments *out, brio_error *error) {
    return read_whole(text, 1, BRIO_MAX_SEED, &out->exported, error);
}
static const option export_option = {"--export", NULL, "ID", "write that score's run to the file of -o", read_export};

static brio_result read_run_file(const char *text, arguments *out, brio_error *error) {
    if (!names_other_format(text)) return read_output(text, out, error);
    return brio_fail(error, BRIO_ERROR_INVALID, "the name of a file to write, such as best.briorun");
}
static const option run_file_option = {"--output", "-o", "FILE", "the run file that --export writes", read_run_file};

static const option *const options[] = {
    &board_option, &page_option,        &import_option,        &export_option,       &run_file_option, &seed_option,
    &set_option,   &script_time_option, &script_memory_option, &image_memory_option, &help_option,     NULL};

static const example examples[] = {
    {"scores game --import anna.briorun", "verify a friend's run, and add it to the board of friends"},
    {"scores game --board friends", "the best hundred of that board"},
    {"scores game --export 12 -o best.briorun", "a run to send to a friend"},
    {0},
};

const command scores_command = {
    .name = "scores",
    .synopsis = "SCENE [OPTION...]",
    .summary = "List a game's saved scores as JSON, or import or export a run.",
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
