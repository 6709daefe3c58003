/* The methods of emitters and effects. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <math.h>
#include <string.h>

static int emit(lua_State *lua) {
    brio_entity entity = brio_living_entity(lua, "emit");
    if (!lua_isnumber(lua, 3)) brio_check_method_arguments(lua, "emit", 2); /* x and y as numbers are refused below */
    if (lua_istable(lua, 2))
        brio_raise_error(lua, "emit: the count comes first, as in e:emit(20, { x = 300, y = 200 })");
    double count = luaL_optnumber(lua, 2, 1);
    if (!(count >= 0 && count <= 1e15)) brio_raise_error(lua, "emit: the count is %g; it must be 0 or more", count);
    if (!lua_isnoneornil(lua, 3) && !lua_istable(lua, 3)) {
        brio_raise_error(lua, "emit: a burst's place goes in a table, as in e:emit(%g, { x = 300, y = 200 })", count);
    }
    static const char *const keys[] = {"x", "y", "direction", NULL};
    brio_options_argument(lua, 3, "emit", keys);
    brio_setting settings[3];
    for (int i = 0; i < 3; i++) {
        lua_getfield(lua, 3, keys[i]);
        settings[i] = (brio_setting){keys[i], brio_to_value(lua, lua_gettop(lua), BRIO_TYPE_NONE, keys[i])};
    }
    brio_world *world = scene_of(lua)->world;
    brio_error error;
    brio_raise_if_failed(lua, brio_emit_at(world, entity, (int64_t)floor(count + 0.5), settings, 3, &error), &error);
    return 0;
}

static int start(lua_State *lua) {
    brio_error error;
    brio_raise_if_failed(lua, brio_start_emitting(scene_of(lua)->world, brio_living_entity(lua, "start"), &error),
                         &error);
    return 0;
}

static int stop(lua_State *lua) {
    brio_error error;
    brio_raise_if_failed(lua, brio_stop_emitting(scene_of(lua)->world, brio_living_entity(lua, "stop"), &error),
                         &error);
    return 0;
}

/* A method's name has one function, and a voice has this one too. */
static int stop_any(lua_State *lua) {
    bool is_voice = strcmp(brio_entity_kind(scene_of(lua)->world, brio_living_entity(lua, "stop"))->name, "voice") == 0;
    brio_check_method_arguments(lua, "e:stop", is_voice);
    return is_voice ? brio_stop_lua_voice(lua) : stop(lua);
}

static int restart(lua_State *lua) {
    (void)brio_living_entity(lua, "restart");
    stop(lua);
    return start(lua);
}

void brio_open_emitting(lua_State *lua) {
    static const luaL_Reg playing[] = {{"start", start}, {"restart", restart}, {NULL, NULL}};
    brio_add_kind_methods(lua, &(method_owners){{"emitter", "effect"}, "an emitter or an effect"}, playing);
    brio_add_kind_methods(lua, &(method_owners){{"emitter", "effect", "voice"}, "an emitter, an effect or a voice"},
                          (const luaL_Reg[]){{"stop", stop_any}, {NULL, NULL}});
    brio_add_kind_methods(lua, &(method_owners){{"emitter"}, "an emitter"},
                          (const luaL_Reg[]){{"emit", emit}, {NULL, NULL}});
}
