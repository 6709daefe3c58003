/* The answers to a scene's requests. */
#include "store/store.h"

#include "base/error.h"
#include "scene/saves/run_format.h"

#include <brio/math.h>

#include <string.h>
#include <time.h>

static json_t *problem_of(const brio_store *store) {
    brio_error problem = store ? store->interface.problem : (brio_error){{0}};
    brio_save_hide_path(&problem);
    return problem.message[0] ? text_json(problem.message) : json_null();
}

static json_t *mix_seed(const brio_store *store, int64_t seed) {
    struct timespec now = {0};
    if (store) (void)timespec_get(&now, TIME_UTC);
    uint64_t entropy = store ? brio_hash((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec) : 0;
    return json_integer(seed ^ (json_int_t)(entropy & BRIO_MAX_SEED));
}

static brio_result get_generation(save *file, json_t **out, brio_error *error) {
    int64_t generation;
    BRIO_TRY(brio_save_generation(file, &generation, error));
    *out = json_integer(generation);
    return BRIO_OK;
}

static brio_result add_score(brio_store *store, save *file, const request *wanted, json_t **out, brio_error *error) {
    json_t *entry = wanted->value;
    char date[32] = "1970-01-01";
    struct tm today;
    if (store && localtime_r(&(time_t){time(NULL)}, &today)) (void)strftime(date, sizeof date, "%Y-%m-%d", &today);
    json_object_set_new(entry, "date", json_string(date));
    if (!json_object_get(entry, "name")) json_object_set_new(entry, "name", json_string(DEFAULT_PLAYER));
    if (json_object_get(entry, "input")) brio_run_seal(entry);
    if (store) return brio_store_add_score(store, file, wanted->key, entry, out, error);
    return brio_save_add(file, wanted->key, entry, out, error);
}

/* The user is told where the file is. The scene gets its name alone, since what it is told goes into replays. */
static brio_result export_run(brio_store *store, save *file, int64_t id, json_t **out, brio_error *error) {
    json_t *record;
    BRIO_TRY(brio_save_run(file, id, &record, error));
    char path[BRIO_MAX_PATH];
    const char *problem = json_is_null(record) ? "that score has no run" : NULL;
    if (!brio_save_folder(file)) problem = "nothing is being saved";
    if (!problem) {
        brio_run_file_name(record, brio_save_folder(file), path, sizeof path);
        if (brio_store_write_run(store, record, path, error) != BRIO_OK) problem = "the file cannot be written";
        brio_save_notify(&store->desc, problem ? BRIO_STORE_PROBLEM : BRIO_STORE_NOTE, "%s%s",
                         problem ? "" : "exported ", problem ? error->message : path);
    }
    json_decref(record);
    *out = json_pack("{so}", problem ? "problem" : "path", text_json(problem ? problem : strrchr(path, '/') + 1));
    return BRIO_OK;
}

brio_result brio_serve_request(brio_store *store, save *file, const request *wanted, json_t **out, brio_error *error) {
    *out = NULL;
    switch (wanted->action) {
    case GET_PROBLEM: *out = problem_of(store); return BRIO_OK;
    case GET_SEED: *out = mix_seed(store, wanted->number); return BRIO_OK;
    case GET_GENERATION: return get_generation(file, out, error);
    case GET_VALUE: return brio_save_get(file, wanted->key, out, error);
    case GET_PAGE: return brio_save_page(file, wanted->key, wanted->number, wanted->size, out, error);
    case GET_RUN: return brio_save_run(file, wanted->number, out, error);
    case ADD_SCORE: return add_score(store, file, wanted, out, error);
    default: return export_run(store, file, wanted->number, out, error);
    }
}
