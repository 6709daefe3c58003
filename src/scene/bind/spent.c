/* Lets go of spent emitters, effects and instances that the scene cannot reach. The object registry keeps every
 * entity's object, so now and then the spent ones are taken off it for one collection: what survives goes back, and the
 * rest is abandoned.
 *
 * Nothing can tell a spent node that the scene has dropped from one that is gone, so the time of this does not show. */
#include "scene/bind/bind.h"

#include <brio/voice.h>

#include <string.h>

/* The stack of a sweep. The tables other than the object registry and the list have weak keys. */
enum { OBJECTS = 1, HANDLES, CANDIDATES, SOURCES, SUB_EMITTERS };

/* A source can wake its sub-emitter, and a sub-emitter refers to its source. So each keeps the other alive. */
static void tie_to_source(lua_State *lua, brio_entity entity) {
    brio_world *world = scene_of(lua)->world;
    int sub_emitter = lua_gettop(lua);
    brio_value source;
    if (brio_get(world, entity, "at_death_of", brio_world_now(world), &source, NULL) != BRIO_OK) return;
    if (source.type != BRIO_TYPE_ENTITY || lua_rawgeti(lua, OBJECTS, (lua_Integer)source.as.entity.bits) == LUA_TNIL)
        return;
    lua_pushvalue(lua, sub_emitter);
    lua_pushvalue(lua, sub_emitter + 1);
    lua_rawset(lua, SOURCES);
    lua_createtable(lua, 2, 0); /* a link in the list of the source's sub-emitters */
    lua_pushvalue(lua, sub_emitter);
    lua_rawseti(lua, -2, 1);
    lua_pushvalue(lua, sub_emitter + 1);
    lua_rawget(lua, SUB_EMITTERS);
    lua_rawseti(lua, -2, 2);
    lua_rawset(lua, SUB_EMITTERS);
}

static lua_Integer list_candidates(lua_State *lua) {
    const brio_world *world = scene_of(lua)->world;
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, OBJECTS); lua_settop(lua, SUB_EMITTERS + 1)) {
        brio_entity entity = *brio_to_entity(lua, -1);
        const brio_kind *kind = brio_entity_kind(world, entity);
        if (!kind) continue;
        bool can_be_spent = kind->particles || strcmp(kind->name, "instance") == 0;
        if (can_be_spent ? brio_is_spent(world, entity) : brio_voice_is_spent(world, entity)) {
            lua_pushinteger(lua, (lua_Integer)entity.bits);
            lua_rawseti(lua, HANDLES, ++count);
            lua_pushvalue(lua, -1);
            lua_pushboolean(lua, true);
            lua_rawset(lua, CANDIDATES);
        }
        if (strcmp(kind->name, "emitter") == 0) tie_to_source(lua, entity);
    }
    return count;
}

static int sweep(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &scene->run.entities);
    lua_newtable(lua);
    for (int i = CANDIDATES; i <= SUB_EMITTERS; i++) brio_push_weak_table(lua, "k");
    lua_gc(lua, LUA_GCCOLLECT); /* a finished tween holds its node until it is collected */
    lua_Integer count = list_candidates(lua);
    if (count == 0) return 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, HANDLES, i);
        lua_pushboolean(lua, false); /* it keeps its place, so that putting it back cannot fail */
        lua_rawset(lua, OBJECTS);
    }
    lua_gc(lua, LUA_GCCOLLECT);
    for (lua_pushnil(lua); lua_next(lua, CANDIDATES); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, OBJECTS, (lua_Integer)brio_to_entity(lua, -1)->bits);
    }
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, SUB_EMITTERS)) {
        lua_rawgeti(lua, HANDLES, i);
        lua_Integer handle = lua_tointeger(lua, -1);
        if (lua_rawgeti(lua, OBJECTS, handle) != LUA_TBOOLEAN) continue;
        const brio_entity entity = {(uint64_t)handle};
        (void)(brio_voice_is_spent(scene->world, entity) ? brio_destroy : brio_abandon)(scene->world, entity, NULL);
        lua_pushnil(lua);
        lua_rawseti(lua, OBJECTS, handle);
        scene->run.entities.count--;
    }
    return 0;
}

void brio_note_new_emitter(lua_State *lua) {
    scene_execution *run = &scene_of(lua)->run;
    if (lua_gc(lua, LUA_GCCOUNT) < 0) return; /* inside a finaliser, where nothing can be collected */
    if (run->emitter_interval == 0) run->emitter_interval = brio_sweep_interval(lua);
    if (++run->new_emitters < run->emitter_interval) return;
    run->new_emitters = 0;
    lua_pushcfunction(lua, sweep);
    lua_call(lua, 0, 0);
    run->emitter_interval = brio_sweep_interval(lua);
}
