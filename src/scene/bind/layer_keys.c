/* Masks and filters, written as CSS and drawing programs have them. */
#include "base/strings.h"
#include "scene/bind/bind.h"

#include <string.h>

static bool is_key(const char *quoted, const char *key) {
    return brio_starts_with(quoted, key) && quoted[strlen(key)] == '"';
}

const char *brio_advice_for_layer_key(const char *message, const char *key) {
    static const char *const node_keys[] = {"blur", "adjust", "flash", "pixelate", "haze", "ripple", "mask", NULL};
    if (is_key(key, "mask.feather") || is_key(key, "mask.blur"))
        return "to soften it, give the mask's own node a feather or a blur";
    if (brio_starts_with(message, "scene:") || brio_starts_with(message, "camera:")) {
        for (const char *const *known = node_keys; *known; known++) {
            if (is_key(key, *known)) return "it is a key of nodes, so put them in a group that has it";
        }
    } else if (is_key(key, "filter") || is_key(key, "filters")) {
        return "each filter is a key of its own, such as blur = 4, and how images are sampled is scene.filter";
    }
    return NULL;
}

/* As the key `outline` of other nodes is: a width, with or without a colour. */
static bool is_border(lua_State *lua, int value) {
    if (!lua_istable(lua, value)) return lua_type(lua, value) == LUA_TNUMBER;
    int top = lua_gettop(lua);
    bool border = lua_rawgeti(lua, value, 1) == LUA_TNUMBER && lua_rawgeti(lua, value, 2) != LUA_TNUMBER;
    lua_settop(lua, top);
    return border || brio_has_field(lua, value, "width");
}

static const char *advice_for_value(lua_State *lua, const brio_property *property, int value) {
    const char *name = property->name;
    if (property->type == BRIO_TYPE_OUTLINE && strcmp(name, "outline") == 0 && is_border(lua, value))
        return "its outline is the path that it draws; a line round it is stroke = { width, color }";
    if (property->type == BRIO_TYPE_FLAG && brio_to_entity(lua, value) && strcmp(name, "clip") == 0)
        return "clip = true cuts its children to its own shape; to cut it to another node, write mask = node";
    if (property->type == BRIO_TYPE_ENTITY && strcmp(name, "mask.node") == 0) {
        if (lua_type(lua, value) == LUA_TSTRING || brio_to_counted(lua, value).type == BRIO_TYPE_OUTLINE)
            return "a mask is a node, as in mask = sprite{ \"hole.png\" } or mask = shape{ outline }";
    }
    if (lua_type(lua, value) == LUA_TSTRING && strcmp(name, "shadow.blur") == 0)
        return "shadow.blur is a string; the order is shadow = { x, y, color, blur }";
    return NULL;
}

void brio_refuse_layer_habit(lua_State *lua, const brio_kind *kind, const brio_property *property, int value) {
    const char *advice = advice_for_value(lua, property, value);
    if (advice) brio_raise_error(lua, "%s: %s", kind->name, advice);
}
