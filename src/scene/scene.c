/* Running a scene's file, and running it again to go back in time. */
#include "base/error.h"
#include "scene/bind/animations.h"
#include "scene/mistakes/mistakes.h"
#include "scene/replay/replay.h"

#include <brio/font_file.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void set_params(lua_State *lua, const scene_options *options) {
    lua_newtable(lua);
    for (size_t i = 0; i < options->param_count; i++) {
        const char *param = options->params[i];
        size_t length = strcspn(param, "=");
        lua_pushlstring(lua, param, length);
        lua_pushstring(lua, param + length + (param[length] == '='));
        lua_rawset(lua, -3);
    }
    lua_setglobal(lua, "params");
}

double scene_now(const scene *loaded) {
    return loaded->signal_depth > 0 ? loaded->signal_time : brio_world_now(loaded->world);
}

/* A callback's `now` is its exact time, which may be that of the tick before. */
int64_t scene_tick(const scene *loaded) {
    int64_t tick = (int64_t)tick_at(brio_world_now(loaded->world), tick_rate_of(loaded));
    return tick > loaded->run.first_open_tick ? tick : loaded->run.first_open_tick;
}

static int give_now(lua_State *lua) {
    lua_pushnumber(lua, scene_now(scene_of(lua)));
    return 1;
}

static int run_file(lua_State *lua) {
    const scene_options *options = &scene_of(lua)->options;
    open_library(lua);
    open_require(lua);
    open_assets(lua);
    open_values(lua);
    open_eases(lua);
    open_signals(lua);
    open_spreads(lua);
    open_extras(lua);
    open_entities(lua);
    open_input(lua);
    open_views(lua);
    open_window(lua);
    open_bodies(lua);
    open_emitting(lua);
    open_paths(lua);
    open_animations(lua);
    open_timers(lua);
    open_queries(lua);
    open_outside(lua);
    lua_register(lua, "now", give_now);
    open_scripts(lua);
    count_method_arguments(lua);
    number_library_functions(lua);
    guard_globals(lua);
    set_params(lua, options);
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
    brio_world_desc desc =
        BRIO_WORLD_DESC(.font = loaded->font, .images = loaded->images, .allocator = limited_allocator(loaded));
    brio_result result = brio_world_create(&desc, &loaded->world, error);
    if (result == BRIO_OK) result = brio_input_add(loaded->world, &BRIO_INPUT_DESC(), &loaded->run.input, error);
    if (result == BRIO_OK && loaded->options.has_seed) {
        result = brio_set(loaded->world, brio_world_scene(loaded->world),
                          BRIO_SETTINGS({"seed", BRIO_NUMBER((double)loaded->options.seed)}), error);
    }
    if (result == BRIO_OK) result = begin_view(loaded, error);
    if (result == BRIO_OK) result = begin_limits(loaded, error);
    if (result != BRIO_OK) return result;
    loaded->lua = lua_newstate(numbering_allocator, loaded);
    if (!loaded->lua) return BRIO_NO_MEMORY(error);
    *(scene **)lua_getextraspace(loaded->lua) = loaded;
    return call_protected(loaded->lua, run_file, NULL, error);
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

brio_result scene_finish(scene *loaded, brio_error *error) {
    loaded->replaying = false; /* the ends of earlier runs were silent */
    return close_lua(loaded, error);
}

static void end_run(scene *loaded) {
    /* Lua first: closing it runs the scene's finalisers, which may still use the world. */
    (void)close_lua(loaded, &(brio_error){{0}});
    brio_world_destroy(loaded->world);
    close_outside(loaded);
    free(loaded->folder);
    /* Naming what stays, and not what goes, means that a new field cannot leak from one run into the next. */
    *loaded = (scene){.options = loaded->options,
                      .font = loaded->font,
                      .images = loaded->images,
                      .assets = loaded->assets,
                      .effects = loaded->effects,
                      .furthest = loaded->furthest,
                      .replaying = loaded->replaying};
}

brio_result scene_load(const scene_options *options, scene **out, brio_error *error) {
    scene *loaded = *out = malloc(sizeof *loaded);
    if (!loaded) return BRIO_NO_MEMORY(error);
    *loaded = (scene){.options = *options, .furthest = -HUGE_VAL};
    brio_result result = brio_font_read(&BRIO_FONT_FILE_DESC(.warn = print_warning), &loaded->font, error);
    if (result == BRIO_OK) result = create_image_cache(loaded, error);
    if (result == BRIO_OK) result = begin_run(loaded, error);
    if (result != BRIO_OK) {
        scene_destroy(loaded);
        *out = NULL;
    }
    return result;
}

void scene_destroy(scene *loaded) {
    if (!loaded) return;
    loaded->replaying = loaded->furthest == HUGE_VAL; /* the finalisers of earlier runs were silent */
    end_run(loaded);
    release_assets(loaded);
    release_effects(loaded);
    brio_font_destroy(loaded->font);
    free(loaded);
}

/* Only the events that are due: the player may still amend those of later ticks. */
static brio_result queue_input(scene *loaded, double time, brio_error *error) {
    const replay *tape = loaded->options.input;
    if (!tape) return BRIO_OK;
    int64_t last = replay_tick_at(tape, time);
    brio_result result = BRIO_OK;
    size_t *next = &loaded->run.events_queued;
    while (result == BRIO_OK && *next < tape->count && tape->events[*next].tick <= last) {
        result = brio_input_queue(loaded->run.input, &tape->events[(*next)++], error);
    }
    return result;
}

static brio_result advance_world(scene *loaded, double time, brio_error *error) {
    loaded->run.first_open_tick = (int64_t)tick_at(loaded->run.time, tick_rate_of(loaded)) + 1;
    loaded->run.time = fmax(loaded->run.time, time);
    brio_result result = brio_world_advance(loaded->world, time, error);
    loaded->run.first_open_tick = 0;
    return result;
}

brio_result scene_advance(scene *loaded, double time, brio_error *error) {
    brio_result result = BRIO_OK;
    renew_limits(loaded);
    if (brio_world_passed(loaded->world, time) || (loaded->run.clock_was_read && time < loaded->run.time) ||
        began_with_another_view(loaded)) {
        loaded->replaying = true;
        end_run(loaded);
        result = begin_run(loaded, error);
    }
    if (result == BRIO_OK) result = queue_input(loaded, time, error);
    if (result == BRIO_OK && loaded->replaying && time > loaded->furthest) {
        if (isfinite(loaded->furthest)) result = advance_world(loaded, loaded->furthest, error);
        loaded->replaying = false;
    }
    if (result != BRIO_OK) return result;
    loaded->furthest = fmax(loaded->furthest, time);
    return advance_world(loaded, time, error);
}

void scene_hush(scene *loaded, double time) {
    loaded->replaying = true;
    loaded->furthest = time;
}

brio_result scene_rerun(scene *loaded, double time, brio_error *error) {
    scene_hush(loaded, time);
    end_run(loaded);
    return begin_run(loaded, error);
}

const scene_options *scene_given(const scene *loaded) {
    return &loaded->options;
}

brio_world *scene_world(const scene *loaded) {
    return loaded->world;
}
