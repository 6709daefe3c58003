/* between() and over{}. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <brio/particles.h>

#include <math.h>
#include <string.h>

#define SPREAD_TYPE "between or over"

typedef struct owned_spread {
    brio_spread spread;
    brio_stop stops[];
} owned_spread;

static owned_spread *push_owned(lua_State *lua, brio_spread spread) {
    owned_spread *owned = brio_push_object(lua, sizeof *owned + spread.stop_count * sizeof(brio_stop), SPREAD_TYPE);
    owned->spread = spread;
    owned->spread.stops = owned->stops;
    return owned;
}

void brio_push_spread(lua_State *lua, const brio_spread *spread) {
    owned_spread *owned = push_owned(lua, *spread);
    if (spread->stop_count > 0) memcpy(owned->stops, spread->stops, spread->stop_count * sizeof(brio_stop));
}

const brio_spread *brio_to_spread(lua_State *lua, int index) {
    return luaL_testudata(lua, index, SPREAD_TYPE);
}

static float narrow(lua_State *lua, double number, const char *name) {
    if (isnan(number)) brio_raise_error(lua, "%s is NaN (not a number); it must be a finite number", name);
    if (fabs(number) > 1e15) brio_raise_error(lua, "%s is %g; it must be from -1e15 to 1e15", name, number);
    return (float)number;
}

/* A number, a colour or a between, as a spread without stops. */
static brio_spread read_range(lua_State *lua, int index, const char *name) {
    const brio_spread *spread = brio_to_spread(lua, index);
    if (spread && spread->stop_count == 0) return *spread;
    if (lua_type(lua, index) == LUA_TNUMBER) {
        float number = narrow(lua, lua_tonumber(lua, index), name);
        return brio_between(number, number);
    }
    brio_value value = lua_istable(lua, index) || lua_isnone(lua, index)
                           ? (brio_value){0}
                           : brio_to_value(lua, index, BRIO_TYPE_COLOR, name);
    brio_color color = value.as.color;
    brio_error error;
    if (value.type == BRIO_TYPE_STRING) {
        if (brio_color_parse(value.as.string, &color, &error) != BRIO_OK)
            brio_raise_error(lua, "%s: %s", name, error.message);
    } else if (value.type != BRIO_TYPE_COLOR) {
        brio_raise_error(lua, "%s must be a number or a colour", name);
    }
    return brio_between_colors(color, color);
}

static int make_between(lua_State *lua) {
    if (lua_gettop(lua) != 2) brio_raise_error(lua, "between takes two values, as in between(2, 5)");
    brio_spread spread = read_range(lua, 1, "between: the first value");
    brio_spread high = read_range(lua, 2, "between: the second value");
    if (brio_to_spread(lua, 1) || brio_to_spread(lua, 2))
        brio_warn(lua, "between: of a between inside it, only the outer end counts");
    if (spread.type != high.type) brio_raise_error(lua, "between takes two numbers or two colours, not one of each");
    memcpy(spread.range.high, high.range.high, sizeof spread.range.high);
    push_owned(lua, spread);
    return 1;
}

/* Entry `i` of the table that is argument 1: a value, or {fraction, value [, ease]}. */
static brio_stop read_stop(lua_State *lua, uint32_t i, uint32_t count, bool placed, brio_type *type) {
    int top = lua_gettop(lua), entry = top + 2;
    const char *name = lua_pushfstring(lua, "over: entry %d", (int)i + 1);
    if ((lua_rawgeti(lua, 1, i + 1) == LUA_TTABLE) != placed) {
        brio_raise_error(lua, "%s: either all entries are {fraction, value} or none is", name);
    }
    brio_stop stop = {.at = count > 1 ? (float)i / (float)(count - 1) : 0};
    if (placed) {
        brio_check_keys(lua, entry, name, (const char *const[]){NULL});
        if (lua_rawlen(lua, entry) > 3 || lua_rawgeti(lua, entry, 1) != LUA_TNUMBER) {
            brio_raise_error(lua, "%s must be {fraction, value} or {fraction, value, ease}", name);
        }
        stop.at = narrow(lua, lua_tonumber(lua, -1), name);
        lua_rawgeti(lua, entry, 3);
        stop.ease = brio_to_ease(lua, -1, name);
        if (i == 0 && !lua_isnil(lua, -1)) brio_warn(lua, "%s: " EASE_ON_FIRST, name);
        lua_rawgeti(lua, entry, 2);
    }
    brio_spread value = read_range(lua, lua_gettop(lua), name);
    if (i > 0 && value.type != *type) brio_raise_error(lua, "%s: the entries must be all numbers or all colours", name);
    *type = value.type;
    stop.range = value.range;
    lua_settop(lua, top);
    return stop;
}

static int make_over(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    brio_check_keys(lua, 1, "over", (const char *const[]){NULL});
    uint32_t count = (uint32_t)lua_rawlen(lua, 1);
    if (count == 0) brio_raise_error(lua, "over needs at least one value, as in over{ 1, 0 }");
    bool placed = lua_rawgeti(lua, 1, 1) == LUA_TTABLE;
    owned_spread *owned = push_owned(lua, brio_over(BRIO_TYPE_NONE, NULL, count));
    for (uint32_t i = 0; i < count; i++) owned->stops[i] = read_stop(lua, i, count, placed, &owned->spread.type);
    brio_error error;
    brio_raise_if_failed(lua, brio_spread_check(&owned->spread, "over", -HUGE_VAL, HUGE_VAL, &error), &error);
    return 1;
}

void brio_open_spreads(lua_State *lua) {
    brio_define_type(lua, SPREAD_TYPE, (const luaL_Reg[]){{NULL, NULL}});
    lua_register(lua, "between", make_between);
    lua_register(lua, "over", make_over);
}
