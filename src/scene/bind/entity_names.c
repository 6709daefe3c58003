#include "scene/bind/entity_names.h"

#include "scene/vm/vm.h"

static const char no_kind = 0; /* its address is a key of the registry, as each kind's is */

name_table *brio_names_of_kind(lua_State *lua, const brio_kind *kind) {
    const void *key = kind ? (const void *)kind : &no_kind;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    name_table *names = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (names) return names;
    brio_scene *scene = scene_of(lua);
    names = lua_newuserdatauv(lua, sizeof *names, 0);
    *names = (name_table){.kind = kind, .world = scene->world, .signal_depth = &scene->signal_depth};
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    return names;
}

/* Returns whether the name should be cached. Wrong names are not, since a scene may make up any number of them. */
static bool describe(lua_State *lua, const brio_kind *kind, const char *text, entity_name *out) {
    if (brio_describe_extra(lua, kind, text, out)) return true;
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(kind, i)); i++) {
        if (brio_member_of(property, text)) return true;
    }
    out->as.field = brio_kind_field(kind, text);
    if (out->as.field) out->meaning = NAME_PROPERTY;
    return out->as.field != NULL;
}

const entity_name *brio_learn_name(lua_State *lua, name_table *names, int index) {
    static const entity_name other = {NULL};
    entity_name *place = find_name(names, lua_topointer(lua, index));
    if (place->string) return place;
    if (!names->kind || lua_type(lua, index) != LUA_TSTRING || names->count >= NAME_PLACES * 3 / 4) return &other;
    entity_name name = {lua_topointer(lua, index)};
    if (!describe(lua, names->kind, lua_tostring(lua, index), &name)) return &other;
    lua_pushvalue(lua, index);
    (void)luaL_ref(lua, LUA_REGISTRYINDEX);
    place = find_name(names, name.string); /* a finaliser may have learnt names meanwhile */
    names->count += !place->string;
    *place = name;
    return place;
}
