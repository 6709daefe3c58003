/* The objects in which Lua holds outlines and paints. */
#include "motion/counted.h"
#include "scene/bind/bind.h"

#include <brio/outline.h>
#include <brio/signal.h>

counted_holder *brio_push_holder(lua_State *lua, brio_type type) {
    brio_refuse_if_closing(lua);
    counted_holder *holder = brio_push_object(lua, sizeof *holder, type == BRIO_TYPE_OUTLINE ? PATH_TYPE : PAINT_TYPE);
    *holder = (counted_holder){0};
    return holder;
}

/* The collector paces itself by Lua's own memory. Untold, it would let a function that makes a large outline for each
 * frame pile up thousands of them. */
void brio_fill_holder(lua_State *lua, counted_holder *holder, brio_value value) {
    holder->value = value;
    size_t points = value.type == BRIO_TYPE_OUTLINE ? brio_outline_read(value.as.outline).point_count : 0;
    if (lua_gc(lua, LUA_GCISRUNNING) == 1) lua_gc(lua, LUA_GCSTEP, (int)(1 + points * sizeof(brio_vec2) / 1024));
}

/* It is retained first, since making the holder may run a finaliser that reads the world, and so ends a loan. */
void brio_push_counted(lua_State *lua, brio_value value) {
    brio_refuse_if_closing(lua);
    brio_value_retain(value);
    brio_fill_holder(lua, brio_push_holder(lua, value.type), value);
}

static counted_holder *to_holder(lua_State *lua, int index) {
    counted_holder *holder = luaL_testudata(lua, index, PATH_TYPE);
    return holder ? holder : luaL_testudata(lua, index, PAINT_TYPE);
}

brio_value brio_to_counted(lua_State *lua, int index) {
    counted_holder *holder = to_holder(lua, index);
    if (holder && holder->path && !holder->value.type) {
        brio_outline *outline;
        brio_error error;
        brio_raise_if_failed(lua, brio_path_outline(holder->path, &outline, &error), &error);
        brio_fill_holder(lua, holder, (brio_value)BRIO_OUTLINE(outline));
    }
    return holder ? holder->value : (brio_value){BRIO_TYPE_NONE};
}

int brio_release_holder(lua_State *lua) {
    counted_holder *holder = to_holder(lua, 1);
    if (!holder) return 0;
    brio_value_release(holder->value);
    brio_path_release(holder->path);
    *holder = (counted_holder){0};
    return 0;
}

int brio_holders_equal(lua_State *lua) {
    lua_pushboolean(lua, brio_same_counted(brio_to_counted(lua, 1), brio_to_counted(lua, 2)));
    return 1;
}
