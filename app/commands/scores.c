/* brio scores */
#include "base/utf8.h"
#include "cli/command.h"
#include "posix/interrupt.h"
#include "scene/message.h"
#include "store/bind/runs.h"
#include "store/host.h"
#include "store/import.h"
#include "store/run_file.h"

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
static brio_result import_all(const arguments *given, host *keeper, brio_error *error) {
    size_t refused = 0;
    for (size_t i = 0; i < given->import_count; i++) {
        json_t *row;
        if (import_run(&given->scene, keeper, given->imports[i], &row, error) == BRIO_OK) {
            print_row(row);
            json_decref(row);
        } else {
            tell("cannot import %s: %s", given->imports[i], error->message);
            refused++;
        }
    }
    return refused ? brio_fail(error, BRIO_ERROR_FILE, "refused %zu of %zu", refused, given->import_count) : BRIO_OK;
}

static brio_result export_one(const arguments *given, save *file, brio_error *error) {
    json_t *record;
    brio_result result = save_run(file, given->exported, &record, error);
    if (result != BRIO_OK) return result;
    if (json_is_null(record))
        return brio_fail(error, BRIO_ERROR_FILE, "no score with a run has the id %" PRId64, given->exported);
    result = run_write(record, given->output, error);
    json_decref(record);
    return result;
}

static brio_result list_page(const arguments *given, save *file, brio_error *error) {
    json_t *page;
    int64_t number = given->page ? given->page : 1;
    brio_result result = save_page(file, given->board ? given->board : OWN_BOARD, number, PAGE_SIZE, &page, error);
    const json_t *rows = whole_member(page, "page") == number ? json_object_get(page, "rows") : NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) print_row(json_array_get(rows, i));
    if (result == BRIO_OK && json_array_size(rows) == 0 && (given->board || given->page)) {
        tell("the board \"%.200s\" has no scores%s", given->board ? given->board : OWN_BOARD,
             number > 1 ? " on that page" : "");
    }
    json_decref(page);
    return result;
}

static brio_result open_save(const arguments *given, host *keeper, brio_error *error) {
    scene_options options = given->scene;
    options.silent = true;
    scene *loaded;
    brio_result result = scene_load(&options, &loaded, error);
    if (result != BRIO_OK) return result;
    (void)snprintf(keeper->game, sizeof keeper->game, "%s", scene_game(loaded));
    scene_destroy(loaded);
    if (!keeper->game[0])
        return brio_fail(error, BRIO_ERROR_SCRIPT, "%.300s has no save: it does not call store.open", options.path);
    result = save_open(keeper->game, &keeper->current, error);
    if (result == BRIO_OK || given->import_count > 0) return result;
    /* An old save that cannot be upgraded can still be read. */
    if (save_open_copy(keeper->game, &keeper->current, &(brio_error){{0}}) != BRIO_OK) return result;
    tell("%s. It is only read.", error->message);
    return BRIO_OK;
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
    host keeper = {0};
    brio_result result = interrupt_watch(error);
    if (result == BRIO_OK) result = open_save(given, &keeper, error);
    if (result == BRIO_OK && given->import_count) {
        result = import_all(given, &keeper, error);
    } else if (result == BRIO_OK) {
        result = (given->exported ? export_one : list_page)(given, keeper.current, error);
    }
    host_close(&keeper);
    return status_of(result);
}

static brio_result read_board(const char *text, arguments *out, brio_error *error) {
    out->board = text;
    return *text && brio_is_utf8(text) ? BRIO_OK
                                       : brio_fail(error, BRIO_ERROR_INVALID, "a board's name, such as friends");
}
static const option board_option = {"--board", NULL, "NAME", "the board to list (default: mine)", read_board};

static brio_result read_page(const char *text, arguments *out, brio_error *error) {
    return read_whole(text, 1, SCENE_MAX_SEED, &out->page, error);
}
static const option page_option = {"--page", NULL, "N", "which hundred scores to list (default: 1)", read_page};

static brio_result read_export(const char *text, arguments *out, brio_error *error) {
    return read_whole(text, 1, SCENE_MAX_SEED, &out->exported, error);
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
