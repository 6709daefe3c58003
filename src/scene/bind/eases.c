/* Eases, by name or as Lua functions. The library's eases cannot fail, and are asked at any depth of a draw. So a
 * function is sampled once, here, where an error has a line, and the library gets the table. */
#include "scene/bind/bind.h"

#include <math.h>
#include <string.h>

/* It has many divisors, so the corners of a piecewise ease tend to fall on samples. */
#define INTERVALS 2400

/* A userdata that lasts as long as the run, because keys and tweens borrow it and never say when they are done. */
typedef struct sampled_ease {
    uint64_t hash;
    double values[INTERVALS + 1];
} sampled_ease;

/* Their addresses are keys of the registry. */
static const char known_functions = 0; /* weak, from a function to its samples */
static const char all_samples = 0;     /* by their hash, or the first free number after it */

static double interpolate(void *user, double progress) {
    const double *values = ((const sampled_ease *)user)->values;
    double position = progress * INTERVALS;
    int below = position < INTERVALS - 1 ? (int)position : INTERVALS - 1;
    return values[below] + (values[below + 1] - values[below]) * (position - below);
}

static void sample(lua_State *lua, int function, const char *name, sampled_ease *out) {
    out->hash = 0;
    for (int i = 0; i <= INTERVALS; i++, lua_pop(lua, 1)) {
        double fraction = (double)i / INTERVALS;
        lua_pushvalue(lua, function);
        lua_pushnumber(lua, fraction);
        lua_call(lua, 1, 1);
        double value = lua_tonumber(lua, -1);
        if (lua_type(lua, -1) != LUA_TNUMBER) {
            brio_raise_error(lua, "%s: the ease gives %s%s at %g; it must return a number", name,
                             lua_isnil(lua, -1) ? "" : "a ", luaL_typename(lua, -1), fraction);
        }
        if (!isfinite(value)) {
            brio_raise_error(lua, "%s: the ease gives %s at %g; it must return a finite number", name,
                             isnan(value) ? "NaN (not a number)" : "infinity", fraction);
        }
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        out->hash = brio_hash(out->hash, bits);
        out->values[i] = value;
    }
}

static bool same_samples(const sampled_ease *a, const sampled_ease *b) {
    bool same = a->hash == b->hash;
    for (int i = 0; same && i <= INTERVALS; i++) same = a->values[i] == b->values[i];
    return same;
}

/* Gives the samples on top of the stack, or earlier ones that are the same: a callback makes a new closure each time
 * that it runs, and they must all share one table. It leaves values on the stack. */
static sampled_ease *intern(lua_State *lua) {
    int top = lua_gettop(lua), all = top + 1;
    sampled_ease *samples = lua_touserdata(lua, top);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &all_samples);
    uint64_t key = samples->hash;
    for (; lua_rawgeti(lua, all, (lua_Integer)key) != LUA_TNIL; key++, lua_pop(lua, 1)) {
        sampled_ease *known = lua_touserdata(lua, -1);
        if (same_samples(known, samples)) return known;
    }
    lua_pushvalue(lua, top);
    lua_rawseti(lua, all, (lua_Integer)key);
    return samples;
}

static brio_ease from_function(lua_State *lua, int function, const char *name) {
    luaL_checkstack(lua, 8, NULL);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &known_functions);
    int known = lua_gettop(lua);
    lua_pushvalue(lua, function);
    lua_rawget(lua, known);
    sampled_ease *table = lua_touserdata(lua, -1);
    if (!table) {
        sample(lua, function, name, lua_newuserdatauv(lua, sizeof *table, 0));
        table = intern(lua);
        lua_pushvalue(lua, function);
        lua_pushlightuserdata(lua, table);
        lua_rawset(lua, known);
    }
    lua_settop(lua, known - 1);
    return (brio_ease){.curve = BRIO_CURVE_FUNCTION, .as.function = {interpolate, table}};
}

brio_ease brio_to_ease(lua_State *lua, int index, const char *name) {
    brio_ease ease = {0};
    if (lua_isnil(lua, index)) return ease;
    if (lua_isfunction(lua, index)) return from_function(lua, lua_absindex(lua, index), name);
    if (lua_type(lua, index) != LUA_TSTRING) {
        brio_raise_error(lua, "%s: the ease is a %s; it must be a name such as \"out_quad\", or a function", name,
                         luaL_typename(lua, index));
    }
    brio_error error;
    if (brio_ease_parse(lua_tostring(lua, index), &ease, &error) != BRIO_OK)
        brio_raise_error(lua, "%s: %s", name, error.message);
    return ease;
}

void brio_open_eases(lua_State *lua) {
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &known_functions);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &all_samples);
}
