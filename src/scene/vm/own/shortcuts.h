/* For own_build.c, just before Lua's interpreter. A call of a metamethod costs several times what it takes to read or
 * set a number, so the commonest uses of an entity are done here, in its place. They give what index_entity and
 * assign_to_entity would, and leave all else to those. Nothing here may allocate, raise an error or run Lua. */
#ifndef BRIO_SCENE_VM_OWN_SHORTCUTS_H
#define BRIO_SCENE_VM_OWN_SHORTCUTS_H

#include "scene/bind/entity_names.h"

static inline bool is_entity_access(const TValue *method, lua_CFunction wanted, const TValue *object,
                                    const TValue *key) {
    return ttisCclosure(method) && clCvalue(method)->f == wanted && ttisfulluserdata(object) &&
           uvalue(object)->metatable == hvalue(&clCvalue(method)->upvalue[0]) && ttisshrstring(key);
}

static inline bool index_directly(lua_State *lua, Udata *userdata, const TString *key, TValue *result) {
    const entity_object *object = (const entity_object *)getudatamem(userdata);
    const entity_name *name = find_name(object->names, key);
    double number;
    if (try_read_number(object, name, &number)) {
        if (reads_as_integer(number)) {
            setivalue(result, (lua_Integer)number);
        } else {
            setfltvalue(result, number);
        }
        return true;
    }
    const TValue *value = &userdata->uv[DATA_SLOT - 1].uv;
    if (name->meaning == NAME_METHOD) {
        value = luaH_getint(hvalue(&G(lua)->l_registry), name->as.method);
    } else if (name->meaning != NAME_DATA || ttisnil(value)) {
        return false;
    }
    setobj(lua, result, value);
    return true;
}

static inline void call_for_result(lua_State *lua, const TValue *method, const TValue *object, const TValue *key,
                                   StkId result) {
    if (is_entity_access(method, index_entity, object, key) &&
        index_directly(lua, uvalue(object), tsvalue(key), s2v(result)))
        return;
    luaT_callTMres(lua, method, object, key, result);
}

static inline void call_to_assign(lua_State *lua, const TValue *method, const TValue *object, const TValue *key,
                                  const TValue *value) {
    if (is_entity_access(method, assign_to_entity, object, key) && ttisnumber(value)) {
        const entity_object *self = (const entity_object *)getudatamem(uvalue(object));
        if (try_write_number(self, find_name(self->names, tsvalue(key)), nvalue(value))) return;
    }
    luaT_callTM(lua, method, object, key, value);
}

#define luaT_callTMres call_for_result
#define luaT_callTM call_to_assign

#endif
