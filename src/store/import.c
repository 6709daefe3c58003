#include "store/import.h"

#include "store/bind/runs.h"
#include "store/host.h"
#include "store/run_file.h"

#include <time.h>

#define TICKS_BETWEEN_LOOKS 16 /* at the clock */

static brio_result play_through(scene *fresh, json_t *run, brio_error *error) {
    brio_result result = begin_verifying(fresh, run, error);
    double tick_rate = brio_world_settings(scene_world(fresh))->tick_rate;
    clock_t began = clock();
    for (int64_t tick = 0, last = whole_member(run, "ticks"); result == BRIO_OK && is_verifying(fresh);) {
        if (clock() - began > IMPORT_MAX_SECONDS * CLOCKS_PER_SEC)
            return brio_fail(error, BRIO_ERROR_LIMIT, "it takes more than %d s to verify", IMPORT_MAX_SECONDS);
        tick += last - tick > TICKS_BETWEEN_LOOKS ? TICKS_BETWEEN_LOOKS : 1;
        result = scene_advance(fresh, (double)tick / tick_rate, error);
    }
    return result == BRIO_OK ? give_verdict(fresh, error) : result;
}

/* With the scene as it is on the disk: nothing that this session was given or has done can reach the rules. */
static brio_result verify(const scene_options *options, json_t *run, brio_error *error) {
    scene_options plain = {.path = options->path,
                           .script_time = options->script_time,
                           .script_memory = options->script_memory,
                           .image_memory = options->image_memory,
                           .silent = true};
    scene *fresh;
    brio_result result = scene_load(&plain, &fresh, error);
    if (result == BRIO_OK) result = play_through(fresh, run, error);
    scene_destroy(fresh);
    if (result != BRIO_OK || run_is_sealed(run)) return result;
    return brio_fail(error, BRIO_ERROR_FILE, "it was changed after it was exported");
}

static brio_result add_to_friends(host *keeper, json_t *run, json_t **row, brio_error *error) {
    save *file;
    brio_result result = host_save(keeper, text_member(run, "game"), &file, error);
    if (result != BRIO_OK) return result;
    if (keeper->problem.message[0]) return brio_fail(error, BRIO_ERROR_FILE, "%s", keeper->problem.message);
    result = save_add(file, FRIENDS_BOARD, run, row, error);
    if (result != BRIO_OK) host_give_up(keeper, error);
    if (!json_is_null(*row)) return result;
    *row = NULL;
    return brio_fail(error, BRIO_ERROR_FILE, "that run is among the friends' already");
}

brio_result import_run(const scene_options *options, host *keeper, const char *path, json_t **row, brio_error *error) {
    json_t *run;
    *row = NULL;
    brio_result result = run_read(path, &run, error);
    if (result == BRIO_OK) result = verify(options, run, error);
    if (result == BRIO_OK) result = add_to_friends(keeper, run, row, error);
    json_decref(run);
    return result;
}
