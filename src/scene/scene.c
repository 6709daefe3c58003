/* Running a scene's file, and running it again to go back in time. */
#include "scene/scene.h"
#include "base/error.h"
#include "scene/bind/animations.h"
#include "scene/bind/instances.h"
#include "scene/files/layers.h"
#include "scene/history.h"
#include "scene/mistakes/mistakes.h"
#include "scene/replay/replay.h"
#include "scene/saves/saves.h"

#include <brio/clock.h>
#include <brio/font_file.h>
#include <brio/instance.h>
#include <brio/system.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void set_params(lua_State *lua, const brio_scene_desc *options) {
    const scene *outer = scene_of(lua)->outer;
    if (outer) {
        push_instance_params(lua, running_thread(outer));
    } else {
        lua_newtable(lua);
    }
    for (size_t i = 0; i < options->param_count; i++) {
        const char *param = options->params[i];
        size_t length = strcspn(param, "=");
        lua_pushlstring(lua, param, length);
        lua_pushstring(lua, param + length + (param[length] == '='));
        lua_rawset(lua, -3);
    }
    lua_setglobal(lua, "params");
}

static int give_now(lua_State *lua) {
    const scene *loaded = scene_of(lua);
    lua_pushnumber(lua,
                   loaded->signal_depth > 0 ? loaded->signal_time : brio_clock_now(loaded->world, (brio_entity){0}));
    return 1;
}

/* In place of a file: a place for instances, over a host's own picture. */
static int make_stage(lua_State *lua) {
    scene *loaded = scene_of(lua);
    if (!(loaded->folder = strdup(""))) raise_error(lua, "out of memory");
    const brio_setting settings[] = {{"background", BRIO_STRING("transparent")}, {"viewport", BRIO_STRING("screen")}};
    brio_error error;
    raise_if_failed(lua, brio_set(loaded->world, brio_world_scene(loaded->world), settings, 2, &error), &error);
    announce_view(lua);
    return 0;
}

static int run_file(lua_State *lua) {
    const brio_scene_desc *options = &scene_of(lua)->options;
    open_library(lua);
    open_require(lua);
    open_assets(lua);
    open_values(lua);
    open_eases(lua);
    open_signals(lua);
    open_spreads(lua);
    open_extras(lua);
    open_entities(lua);
    open_instances(lua);
    open_input(lua);
    open_views(lua);
    open_window(lua);
    open_bodies(lua);
    open_emitting(lua);
    open_paths(lua);
    open_animations(lua);
    open_timers(lua);
    open_queries(lua);
    open_requests(lua);
    open_sounds(lua);
    open_saves(lua);
    lua_register(lua, "now", give_now);
    open_scripts(lua);
    count_method_arguments(lua);
    number_library_functions(lua);
    guard_globals(lua);
    set_params(lua, options);
    if (!*options->path) return make_stage(lua);
    push_main_chunk(lua, options->path);
    lua_call(lua, 0, 1);
    warn_of_unused_names(lua);
    announce_view(lua);
    give_deferred_warnings(lua);
    warn_of_idle_particles(lua);
    warn_of_camera_names(lua);
    brio_world_duration(scene_of(lua)->world);
    return 0;
}

static brio_result begin_run(scene *loaded, brio_error *error) {
    brio_world_desc desc = BRIO_WORLD_DESC(.font = loaded->options.font, .images = loaded->owner->images,
                                           .allocator = limited_allocator(loaded));
    brio_result result = loaded->outer
                             ? brio_world_create_inner(loaded->outer->world, &desc.allocator, &loaded->world, error)
                             : brio_world_create(&desc, &loaded->world, error);
    if (result == BRIO_OK) result = brio_input_add(loaded->world, &BRIO_INPUT_DESC(), &loaded->run.input, error);
    if (result == BRIO_OK && loaded->options.has_seed) {
        result = brio_set(loaded->world, brio_world_scene(loaded->world),
                          BRIO_SETTINGS({"seed", BRIO_NUMBER((double)loaded->options.seed)}), error);
    }
    if (result == BRIO_OK) result = begin_view(loaded, error);
    if (result != BRIO_OK) return result;
    loaded->lua = lua_newstate(numbering_allocator, loaded);
    if (!loaded->lua) return BRIO_NO_MEMORY(error);
    *(scene **)lua_getextraspace(loaded->lua) = loaded;
    begin_limits(loaded);
    BRIO_TRY(call_protected(loaded->lua, run_file, NULL, error));
    while (next_change(loaded, -HUGE_VAL)) BRIO_TRY(repeat_change(loaded, error));
    return BRIO_OK;
}

static brio_result close_lua(scene *loaded, brio_error *error) {
    if (!loaded->lua) return BRIO_OK;
    renew_limits(loaded);
    brio_result result = brio_world_finish(loaded->world, error);
    loaded->run.closing = true;
    lua_close(loaded->lua);
    loaded->lua = NULL;
    return result == BRIO_OK ? report_stop(loaded, error) : result;
}

brio_result brio_scene_finish(brio_scene *loaded, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    loaded->replaying = false; /* the ends of earlier runs were silent */
    return leave_scene(&entry, close_lua(loaded, entry.error));
}

static void end_run(scene *loaded) {
    /* Lua first: closing it runs the scene's finalisers, which may still use the world. */
    (void)close_lua(loaded, &(brio_error){{0}});
    brio_world_destroy(loaded->world);
    close_saves(loaded);
    free(loaded->folder);
    brio_free(NULL, loaded->run.instance_warnings.entries);
    /* Naming what stays, and not what goes, means that a new field cannot leak from one run into the next. */
    *loaded = (scene){.options = loaded->options,
                      .owner = loaded->owner,
                      .users = loaded->users,
                      .own_replay = loaded->own_replay,
                      .own_font = loaded->own_font,
                      .files = loaded->files,
                      .archive_layer = loaded->archive_layer,
                      .known_sounds = loaded->known_sounds,
                      .known_assets = loaded->known_assets,
                      .past = loaded->past,
                      .time = loaded->time,
                      .latest = loaded->latest,
                      .entered = loaded->entered,
                      .images = loaded->images,
                      .assets = loaded->assets,
                      .effects = loaded->effects,
                      .furthest = loaded->furthest,
                      .replaying = loaded->replaying};
}

static brio_result check_desc(const brio_scene_desc *desc, brio_error *error) {
    if (desc->path && !*desc->path) return BRIO_INVALID(error, "scene: the path is empty");
    if (!desc->host.files.status || !desc->host.files.read)
        return BRIO_INVALID(error, "scene: host.files is missing; brio_files_folder(NULL) is the disk");
    for (size_t i = 0; i < desc->param_count; i++) {
        if (!desc->params || !desc->params[i]) return BRIO_INVALID(error, "scene: param %zu is NULL", i + 1);
    }
    BRIO_TRY(brio_check_range("script_time", desc->script_time, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("script_memory", (double)desc->script_memory, 0, 0x1p40, error));
    BRIO_TRY(brio_check_range("image_memory", (double)desc->image_memory, 0, 0x1p40, error));
    return brio_check_range("history_memory", (double)desc->history_memory, 0, 0x1p40, error);
}

/* One block, with the descriptor's texts behind the scene. */
static scene *allocate_scene(const brio_scene_desc *desc) {
    size_t size = sizeof(scene) + desc->param_count * sizeof(char *) + strlen(desc->path) + 1;
    for (size_t i = 0; i < desc->param_count; i++) size += strlen(desc->params[i]) + 1;
    scene *loaded = malloc(size);
    if (!loaded) return NULL;
    *loaded = (scene){
        .options = *desc, .owner = loaded, .users = 1, .time = -HUGE_VAL, .latest = -HUGE_VAL, .furthest = -HUGE_VAL};
    const char **params = (const char **)(loaded + 1);
    char *text = (char *)(params + desc->param_count);
    for (size_t i = 0; i <= desc->param_count; i++) {
        const char *given = i < desc->param_count ? desc->params[i] : desc->path;
        *(i < desc->param_count ? &params[i] : &loaded->options.path) = memcpy(text, given, strlen(given) + 1);
        text += strlen(given) + 1;
    }
    loaded->options.params = params;
    if (!desc->replay) loaded->options.replay = &loaded->own_replay;
    return loaded;
}

static brio_result open_scene(scene *loaded, brio_error *error) {
    brio_scene_desc *options = &loaded->options;
    if (!options->font) {
        BRIO_TRY(brio_font_read_from(NULL, &BRIO_FONT_FILE_DESC(.warn = print_warning, .user = loaded),
                                     &loaded->own_font, error));
        options->font = loaded->own_font;
    }
    BRIO_TRY(open_archive_layer(&options->host.files, &loaded->archive_layer, error));
    BRIO_TRY(open_source_layer(&loaded->archive_layer, &loaded->files, error));
    BRIO_TRY(create_image_cache(loaded, error));
    BRIO_TRY(begin_run(loaded, error));
    if (options->replay->tick_rate == 0) options->replay->tick_rate = tick_rate_of(loaded);
    return BRIO_OK;
}

brio_result brio_scene_load(const brio_scene_desc *given, brio_scene **out, brio_error *error) {
    *out = NULL;
    brio_scene_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, given, "scene", error));
    BRIO_TRY(check_desc(&desc, error));
    if (!desc.path) desc.path = "";
    scene *loaded = allocate_scene(&desc);
    if (!loaded) return BRIO_NO_MEMORY(error);
    scene_entry entry;
    brio_result result = enter_scene(loaded, &entry, error);
    if (result == BRIO_OK) result = leave_scene(&entry, open_scene(loaded, entry.error));
    if (result == BRIO_OK) {
        *out = loaded;
    } else {
        brio_scene_destroy(loaded);
    }
    return result;
}

brio_result brio_scene_clone(const brio_scene *original, brio_scene **out, brio_error *error) {
    *out = NULL;
    scene *loaded = malloc(sizeof *loaded);
    if (!loaded) return BRIO_NO_MEMORY(error);
    *loaded = (scene){.options = original->options,
                      .owner = original->owner,
                      .time = -HUGE_VAL,
                      .latest = -HUGE_VAL,
                      .furthest = original->furthest,
                      .replaying = true};
    loaded->owner->users++;
    scene_entry entry;
    brio_result result = enter_scene(loaded, &entry, error);
    if (result == BRIO_OK) result = leave_scene(&entry, begin_run(loaded, entry.error));
    if (result == BRIO_OK) {
        *out = loaded;
    } else {
        brio_scene_mute_until(loaded, HUGE_VAL);
        brio_scene_destroy(loaded);
    }
    return result;
}

brio_result load_inner_scene(scene *outer, const char *path, int64_t seed, scene **out, brio_error *error) {
    const brio_scene_desc *given = &outer->options;
    const brio_host host = {.user = given->host.user,
                            .log = given->host.log,
                            .clock = given->host.clock,
                            .should_stop = given->host.should_stop,
                            .load_sound = given->host.load_sound,
                            .has_flags = given->host.has_flags};
    scene *inner = *out = allocate_scene(&BRIO_SCENE_DESC(.path = path, .host = host, .has_seed = true, .seed = seed,
                                                          .script_time = given->script_time,
                                                          .script_memory = given->script_memory, .font = given->font));
    if (!inner) return BRIO_NO_MEMORY(error);
    inner->owner = outer->owner;
    inner->outer = outer;
    inner->outermost = root_of(outer);
    inner->replaying = outer->replaying;
    brio_result result = begin_run(inner, error);
    if (result != BRIO_OK) destroy_inner_scene(inner);
    return result;
}

void destroy_inner_scene(scene *inner) {
    inner->replaying = inner->outer->replaying;
    end_run(inner);
    brio_replay_release(&inner->own_replay);
    free(inner);
}

static void release_owner(scene *owner) {
    release_assets(owner);
    release_effects(owner);
    brio_free(NULL, owner->known_sounds.entries);
    brio_free(NULL, owner->known_assets.entries);
    brio_files_close(&owner->files);
    brio_files_close(&owner->archive_layer);
    brio_replay_release(&owner->own_replay);
    brio_font_destroy(owner->own_font);
    free(owner);
}

void brio_scene_destroy(brio_scene *loaded) {
    if (!loaded) return;
    loaded->replaying = loaded->furthest == HUGE_VAL; /* the finalisers of earlier runs were silent */
    end_run(loaded);
    release_history(&loaded->past);
    scene *owner = loaded->owner;
    if (loaded != owner) free(loaded);
    if (--owner->users == 0) release_owner(owner);
}

static brio_result note_failure(scene *loaded, brio_result result, const brio_error *error) {
    loaded->run.failure = result;
    if (result != BRIO_OK) loaded->run.failure_text = *error;
    return result;
}

brio_result check_usable(const scene *loaded, brio_error *error) {
    if (loaded->run.failure != BRIO_OK)
        return BRIO_FAIL(error, loaded->run.failure, "%s", loaded->run.failure_text.message);
    if (!loaded->lua) return BRIO_INVALID(error, "the scene has finished");
    return report_stop(loaded, error);
}

brio_result check_can_go_back(const scene *loaded, brio_error *error) {
    if (!loaded->past.lost) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the scene cannot go back, because %s", loaded->past.lost);
}

brio_result run_again(scene *loaded, brio_error *error) {
    loaded->replaying = true;
    end_run(loaded);
    return note_failure(loaded, begin_run(loaded, error), error);
}

bool must_run_again(const scene *loaded, double time) {
    if (loaded->run.failure != BRIO_OK || !loaded->lua) return time < loaded->time;
    return brio_world_passed(loaded->world, time) || (loaded->run.clock_was_read && time < loaded->run.time) ||
           changed_after(loaded, time) || (loaded->past.lost ? time < loaded->time : began_with_another_view(loaded));
}

bool brio_scene_has_passed(const brio_scene *loaded, double time) {
    return must_run_again(loaded, time);
}

double brio_scene_next_event(const brio_scene *loaded) {
    const brio_replay *input = loaded->options.replay;
    size_t queued = loaded->run.events_queued;
    double next = brio_world_next_event(loaded->world);
    if (queued < input->count) next = fmin(next, (double)input->events[queued].tick / tick_rate_of(loaded));
    const host_change *change = next_change(loaded, next);
    return change ? change->time : next;
}

/* Only the events that are due: the player may still amend those of later ticks. */
static brio_result queue_input(scene *loaded, double time, brio_error *error) {
    brio_replay *tape = loaded->options.replay;
    int64_t last = brio_replay_tick_at(tape, time);
    if (last > tape->end) {
        lock_replay(loaded, true);
        tape->end = last;
        lock_replay(loaded, false);
    }
    size_t *next = &loaded->run.events_queued;
    while (*next < tape->count && tape->events[*next].tick <= last)
        BRIO_TRY(brio_input_queue(loaded->run.input, &tape->events[(*next)++], error));
    return BRIO_OK;
}

brio_result advance_world(scene *loaded, double time, brio_error *error) {
    loaded->run.first_open_tick = (int64_t)tick_at(loaded->run.time, tick_rate_of(loaded)) + 1;
    loaded->run.time = fmax(loaded->run.time, time);
    brio_result result = brio_world_advance(loaded->world, time, error);
    loaded->run.first_open_tick = 0;
    return result;
}

static brio_result run_until(scene *loaded, double time, brio_error *error) {
    renew_limits(loaded);
    BRIO_TRY(queue_input(loaded, time, error));
    if (loaded->replaying && time > loaded->furthest) {
        if (isfinite(loaded->furthest)) BRIO_TRY(advance_world(loaded, loaded->furthest, error));
        loaded->replaying = false;
    }
    loaded->furthest = fmax(loaded->furthest, time);
    return advance_world(loaded, time, error);
}

static brio_result run_with_changes(scene *loaded, double time, brio_error *error) {
    for (const host_change *change; (change = next_change(loaded, time));) {
        BRIO_TRY(run_until(loaded, change->time, error));
        BRIO_TRY(repeat_change(loaded, error));
    }
    return run_until(loaded, time, error);
}

brio_result advance_scene(scene *loaded, double time, brio_error *error) {
    BRIO_TRY(brio_check_range("time", time, -BRIO_MAX_TIME, BRIO_MAX_TIME, error));
    if (must_run_again(loaded, time)) {
        BRIO_TRY(check_can_go_back(loaded, error));
        BRIO_TRY(run_again(loaded, error));
    }
    BRIO_TRY(check_usable(loaded, error));
    loaded->time = time;
    loaded->latest = fmax(loaded->latest, time);
    return note_failure(loaded, run_with_changes(loaded, time, error), error);
}

brio_result brio_scene_advance(brio_scene *loaded, double time, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    return leave_scene(&entry, advance_scene(loaded, time, entry.error));
}

static brio_result advance_to_frame(scene *loaded, const brio_frame_desc *given, brio_error *error) {
    brio_frame_desc frame;
    BRIO_TRY(brio_read_desc(&frame, sizeof frame, given, "frame", error));
    return advance_scene(loaded, frame.time, error);
}

brio_result brio_scene_draw(brio_scene *loaded, const brio_frame_desc *frame, brio_draw_list *list, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    brio_result result = advance_to_frame(loaded, frame, entry.error);
    return leave_scene(&entry, result == BRIO_OK ? brio_world_draw(loaded->world, frame, list, entry.error) : result);
}

brio_result brio_scene_expose(brio_scene *loaded, const brio_frame_desc *frame, brio_exposure *exposure,
                              brio_error *error) {
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    brio_result result = advance_to_frame(loaded, frame, entry.error);
    if (result == BRIO_OK) result = brio_world_expose(loaded->world, frame, exposure, entry.error);
    return leave_scene(&entry, result);
}

void brio_scene_mute_until(brio_scene *loaded, double time) {
    loaded->replaying = true;
    loaded->furthest = time;
}

brio_result brio_scene_restart(brio_scene *loaded, double time, brio_error *error) {
    scene_entry entry;
    BRIO_TRY(enter_scene(loaded, &entry, error));
    release_history(&loaded->past);
    brio_replay_cut(&loaded->own_replay, 0);
    loaded->time = loaded->latest = -HUGE_VAL;
    loaded->furthest = time;
    return leave_scene(&entry, run_again(loaded, entry.error));
}

const brio_scene_desc *brio_scene_desc_of(const brio_scene *loaded) {
    return &loaded->options;
}

brio_world *brio_scene_world(const brio_scene *loaded) {
    return loaded->world;
}
