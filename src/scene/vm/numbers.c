/* The math library with the same bits on every machine, and randomness that follows the scene's seed. */
#include "scene/vm/vm.h"

#include <math.h>

static int give(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static int math_sin(lua_State *lua) {
    return give(lua, brio_sin(luaL_checknumber(lua, 1)));
}

static int math_cos(lua_State *lua) {
    return give(lua, brio_cos(luaL_checknumber(lua, 1)));
}

static int math_tan(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, brio_sin(x) / brio_cos(x));
}

static int math_asin(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, brio_atan2(x, sqrt((1 - x) * (1 + x))));
}

static int math_acos(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, brio_atan2(sqrt((1 - x) * (1 + x)), x));
}

static int math_atan(lua_State *lua) {
    double y = luaL_checknumber(lua, 1);
    return give(lua, brio_atan2(y, luaL_optnumber(lua, 2, 1)));
}

static int math_exp(lua_State *lua) {
    return give(lua, brio_exp(luaL_checknumber(lua, 1)));
}

static int math_pow(lua_State *lua) {
    double base = luaL_checknumber(lua, 1);
    return give(lua, brio_pow(base, luaL_checknumber(lua, 2)));
}

static int math_log(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give(lua, brio_log(x));
    double base = luaL_checknumber(lua, 2), power = brio_log(x) / brio_log(base), whole = floor(power + 0.5);
    return give(lua, brio_pow(base, whole) == x ? whole : power); /* the log of 1000 to base 10 is 3, not 2.99... */
}

static brio_scene *random_source(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    if (scene->signal_depth > 0) {
        brio_raise_error(lua, "math.random cannot be used in a signal's function, whose value must depend on t alone; "
                              "draw the number outside it");
    }
    return scene;
}

int brio_give_random(lua_State *lua, int count, uint64_t stream, uint64_t *draws) {
    if (count == 0) return give(lua, brio_hash_unit(brio_hash(stream, (*draws)++)));
    if (count > 2) brio_raise_error(lua, "math.random takes at most two numbers");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1, high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    luaL_argcheck(lua, low <= high, count, "interval is empty");

    /* Draws under a mask until one fits: a remainder would favour the low numbers. */
    uint64_t span = (uint64_t)high - (uint64_t)low, mask = span, bits;
    for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
    do bits = brio_hash(stream, (*draws)++) & mask;
    while (bits > span);
    uint64_t drawn = bits + (uint64_t)low;
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int math_random(lua_State *lua) {
    brio_scene *scene = random_source(lua);
    uint64_t seed = (uint64_t)(int64_t)brio_world_settings(scene->world)->seed;
    return brio_give_random(lua, lua_gettop(lua), brio_hash(seed, scene->random_stream), &scene->random_draws);
}

/* Starts another stream of the scene's seed, so that --seed still varies a scene that calls this. */
static int math_randomseed(lua_State *lua) {
    brio_scene *scene = random_source(lua);
    scene->random_stream = scene->random_draws = 0;
    for (int i = 1; i <= lua_gettop(lua); i++) {
        union {
            double number;
            uint64_t bits;
        } given = {luaL_checknumber(lua, i)};
        scene->random_stream = brio_hash(scene->random_stream, given.bits);
    }
    return 0;
}

void brio_open_numbers(lua_State *lua) {
    static const luaL_Reg functions[] = {{"sin", math_sin},
                                         {"cos", math_cos},
                                         {"tan", math_tan},
                                         {"asin", math_asin},
                                         {"acos", math_acos},
                                         {"atan", math_atan},
                                         {"exp", math_exp},
                                         {"pow", math_pow},
                                         {"log", math_log},
                                         {"random", math_random},
                                         {"randomseed", math_randomseed},
                                         {NULL, NULL}};
    /* Some builds of Lua 5.4 keep these from 5.2, and they call the C library. */
    static const char *const leftovers[] = {"sinh", "cosh", "tanh", "log10", "frexp", "ldexp", NULL};
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, functions, 0);
    for (const char *const *name = leftovers; *name; name++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *name);
    }
    lua_pop(lua, 1);
}
