#include "lua/state.h"

#include <brio/font_file.h>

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

static int run_scene(lua_State *lua) {
    const scene_options *options = lua_touserdata(lua, 1);
    open_library(lua);
    open_require(lua);
    open_values(lua);
    open_signals(lua);
    open_spreads(lua);
    open_entities(lua);
    number_library_functions(lua);
    set_params(lua, options);
    push_main_chunk(lua, options->path);
    lua_call(lua, 0, 0);
    return 0;
}

static brio_result build(scene *loaded, scene_options options, brio_error *error) {
    brio_result result = brio_font_load(&BRIO_FONT_FILE_DESC(.warn = print_warning), &loaded->font, error);
    if (result == BRIO_OK) result = brio_world_create(&BRIO_WORLD_DESC(.font = loaded->font), &loaded->world, error);
    if (result == BRIO_OK && options.has_seed) {
        result = brio_set(loaded->world, brio_world_scene(loaded->world),
                          BRIO_SETTINGS({"seed", BRIO_NUMBER((double)options.seed)}), error);
    }
    if (result != BRIO_OK) return result;
    loaded->has_seed = options.has_seed;
    loaded->seed = options.seed;
    loaded->lua = lua_newstate(numbering_allocator, loaded);
    if (!loaded->lua) return brio_fail(error, BRIO_ERROR_MEMORY, "out of memory");
    *(scene **)lua_getextraspace(loaded->lua) = loaded;
    return call_protected(loaded->lua, run_scene, &options, error);
}

brio_result scene_load(const scene_options *options, scene **out, brio_error *error) {
    *out = calloc(1, sizeof **out);
    if (!*out) return brio_fail(error, BRIO_ERROR_MEMORY, "out of memory");
    brio_result result = build(*out, *options, error);
    if (result != BRIO_OK) {
        scene_destroy(*out);
        *out = NULL;
    }
    return result;
}

void scene_destroy(scene *loaded) {
    if (!loaded) return;
    /* Lua first: closing it runs the scene's finalisers, which may still use the world. */
    if (loaded->lua) lua_close(loaded->lua);
    loaded->lua = NULL;
    brio_world_destroy(loaded->world);
    release_assets(loaded);
    brio_font_destroy(loaded->font);
    free(loaded->folder);
    free(loaded);
}

brio_world *scene_world(const scene *loaded) {
    return loaded->world;
}
