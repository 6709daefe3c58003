/* What a destroyed entity was, and where it was destroyed, for the message when a scene goes on using it. The note is
 * kept for as long as the scene has the entity's object. */
#include "scene/mistakes/mistakes.h"

/* Their addresses are the registry's keys of two weak tables: from a handle to its object, and from that to its note.
 */
static const char objects = 0, notes = 0;
static const char callback_place = 0;

void set_callback_place(lua_State *lua) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &callback_place);
}

void open_destroyed(lua_State *lua) {
    push_weak_table(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &objects);
    push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &notes);
}

/* NULL unless the property is a string that has something in it. */
static const char *text_of(const scene *loaded, brio_entity entity, const char *property) {
    brio_value value;
    brio_result result = brio_get(loaded->world, entity, property, scene_now(loaded), &value, NULL);
    return result == BRIO_OK && value.type == BRIO_TYPE_STRING && *value.as.string ? value.as.string : NULL;
}

static const char *push_description(lua_State *lua, brio_entity entity) {
    const scene *loaded = scene_of(lua);
    const char *kind = brio_entity_kind(loaded->world, entity)->name, *text = text_of(loaded, entity, "name");
    if (text) return lua_pushfstring(lua, "the %s \"%s\"", kind, text);
    text = text_of(loaded, entity, "source");
    return lua_pushfstring(lua, "the %s%s%s", kind, text ? " made at " : "", text ? text : "");
}

static void keep_note(lua_State *lua, brio_entity entity, const char *description, const char *fate) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &notes);
    push_entity(lua, entity);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, (lua_Integer)entity.bits);
    lua_pushfstring(lua, "%s %s", description, fate);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

static void note_children(lua_State *lua, brio_entity parent, const char *fate) {
    const brio_world *world = scene_of(lua)->world;
    for (brio_entity child = brio_first_child(world, parent); child.bits; child = brio_next_sibling(world, child)) {
        keep_note(lua, child, push_description(lua, child), fate);
        lua_pop(lua, 1);
        note_children(lua, child, fate);
    }
}

void note_destruction(lua_State *lua, brio_entity entity) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 16, NULL);
    const char *place = push_place(lua), *description = push_description(lua, entity);
    if (!*place && lua_rawgetp(lua, LUA_REGISTRYINDEX, &callback_place) == LUA_TSTRING) place = lua_tostring(lua, -1);
    const char *fate = *place ? lua_pushfstring(lua, "was destroyed at %s", place) : "was destroyed by a callback";
    keep_note(lua, entity, description, fate);
    if (brio_first_child(scene_of(lua)->world, entity).bits)
        note_children(lua, entity, lua_pushfstring(lua, "%s, with %s", fate, description));
    lua_settop(lua, top);
}

void refuse_destroyed(lua_State *lua, brio_entity entity, const char *name) {
    luaL_checkstack(lua, 4, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &notes);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_rawgeti(lua, -1, (lua_Integer)entity.bits);
    const char *note = lua_rawget(lua, -3) == LUA_TSTRING ? lua_tostring(lua, -1) : "the entity has been destroyed";
    raise_error(lua, "%s%s%s; check its `alive` first", name ? name : "", name ? ": " : "", note);
}
