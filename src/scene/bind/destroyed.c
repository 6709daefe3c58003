/* What a destroyed entity was, and where it was destroyed, for the message when a scene goes on using it. The note is
 * kept for as long as the scene has the entity's object. */
#include "scene/bind/bind.h"

/* Their addresses are the registry's keys of two weak tables: from a handle to its object, and from that to its note.
 */
static const char objects = 0, notes = 0;
static const char callback_place = 0;

void brio_set_callback_place(lua_State *lua) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &callback_place);
}

void brio_open_destroyed(lua_State *lua) {
    brio_push_weak_table(lua, "v");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &objects);
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &notes);
}

/* NULL unless the property is a string that has something in it. */
static const char *text_of(const brio_scene *scene, brio_entity entity, const char *property) {
    brio_value value;
    brio_result result = brio_get(scene->world, entity, property, brio_present_time(scene), &value, NULL);
    return result == BRIO_OK && value.type == BRIO_TYPE_STRING && *value.as.string ? value.as.string : NULL;
}

static void add_description(luaL_Buffer *note, brio_entity entity) {
    const brio_scene *scene = scene_of(note->L);
    luaL_addstring(note, "the ");
    luaL_addstring(note, brio_entity_kind(scene->world, entity)->name);
    const char *name = text_of(scene, entity, "name"), *text = name ? name : text_of(scene, entity, "source");
    if (!text) return;
    luaL_addstring(note, name ? " \"" : " made at ");
    luaL_addstring(note, text);
    if (name) luaL_addchar(note, '"');
}

/* `place` is empty for a callback; `first` is the entity that the scene destroyed. Games destroy thousands of nodes and
 * hardly ever read a note, so it is joined from its parts, which is quicker than to format it. */
static void keep_note(lua_State *lua, brio_entity entity, brio_entity first, const char *place) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &notes);
    brio_push_entity(lua, entity);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, (lua_Integer)entity.bits);
    luaL_Buffer note;
    luaL_buffinit(lua, &note);
    add_description(&note, entity);
    luaL_addstring(&note, *place ? " was destroyed at " : " was destroyed by a callback");
    luaL_addstring(&note, place);
    if (entity.bits != first.bits) {
        luaL_addstring(&note, ", with ");
        add_description(&note, first);
    }
    luaL_pushresult(&note);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

static void keep_notes(lua_State *lua, brio_entity entity, brio_entity first, const char *place) {
    const brio_world *world = scene_of(lua)->world;
    keep_note(lua, entity, first, place);
    for (brio_entity child = brio_first_child(world, entity); child.bits; child = brio_next_sibling(world, child))
        keep_notes(lua, child, first, place);
}

void brio_note_destruction(lua_State *lua, brio_entity entity) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 16, NULL);
    const char *place = brio_push_place(lua);
    if (!*place && lua_rawgetp(lua, LUA_REGISTRYINDEX, &callback_place) == LUA_TSTRING) place = lua_tostring(lua, -1);
    keep_notes(lua, entity, entity, place);
    lua_settop(lua, top);
}

void brio_refuse_destroyed(lua_State *lua, brio_entity entity, const char *name) {
    luaL_checkstack(lua, 4, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &notes);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects);
    lua_rawgeti(lua, -1, (lua_Integer)entity.bits);
    const char *note = lua_rawget(lua, -3) == LUA_TSTRING ? lua_tostring(lua, -1) : "the entity has been destroyed";
    brio_raise_error(lua, "%s%s%s; check its `alive` first", name ? name : "", name ? ": " : "", note);
}

brio_entity brio_living_entity(lua_State *lua, const char *name) {
    const brio_entity *entity = brio_to_entity(lua, 1);
    if (!entity) brio_raise_error(lua, "%s is a method: call it with a colon, as in e:%s(...)", name, name);
    if (!brio_alive(scene_of(lua)->world, *entity)) brio_refuse_destroyed(lua, *entity, name);
    return *entity;
}
