/* Emitters that can emit nothing, and keys of emitters, effects and attractors that do nothing with the others. Each
 * node is checked when the file has been run, or as it is made after that. A script may yet set what is missing, so
 * nothing is said about a key that the text names anywhere but in the tables of new nodes. */
#include "scene/mistakes/mistakes.h"

#include <brio/driver.h>
#include <brio/spread.h>

#include <brio/clock.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Keys of the registry. */
#define WAITING "brio emitters to judge" /* a list of entities; false once the file has been run */
#define PLACES "brio emitters' places"   /* a set of "file:line" */
#define GIVEN "brio emitters' keys"      /* from a key to the number of places that give it */

#define RATE_SAMPLES 1024

typedef struct subject {
    lua_State *lua;
    brio_world *world;
    brio_entity entity;
    const brio_kind *kind;
    char place[512];
} subject;

static brio_driver_type driver_of(const subject *node, const char *key) {
    brio_driver driver;
    (void)brio_driver_of(node->world, node->entity, key, brio_world_now(node->world), &driver, NULL);
    return driver.type;
}

/* It calls no function of the scene's: what is animated reads as a signal. */
static brio_value value_of(const subject *node, const char *key) {
    brio_value value;
    if (driver_of(node, key) != BRIO_DRIVER_CONSTANT) return (brio_value){BRIO_TYPE_SIGNAL};
    (void)brio_get(node->world, node->entity, key, brio_world_now(node->world), &value, NULL);
    return value;
}

static double number_of(const subject *node, const char *key, double otherwise) {
    brio_value value = value_of(node, key);
    return value.type == BRIO_TYPE_NUMBER ? value.as.number : otherwise;
}

/* Whether it has another value than its default. */
static bool is_set(const subject *node, const char *key) {
    const brio_property *property = brio_find_property(node->kind, key);
    if (!property) return false;
    brio_value value = value_of(node, key), usual = property->initial;
    if (value.type != usual.type) return true;
    if (value.type == BRIO_TYPE_STRING) return strcmp(value.as.string, usual.as.string) != 0;
    if (value.type == BRIO_TYPE_FLAG) return value.as.flag != usual.as.flag;
    return value.type == BRIO_TYPE_NUMBER && value.as.number != usual.as.number;
}

/* Pushes a key as a scene writes it: "turbulence" for "turbulence.size". */
static const char *push_word(lua_State *lua, const char *key) {
    return lua_pushlstring(lua, key, strcspn(key, "."));
}

static bool may_change(const subject *node, const char *key) {
    lua_State *lua = node->lua;
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, GIVEN);
    const char *word = push_word(lua, key);
    lua_getfield(lua, -2, word);
    bool elsewhere = brio_count_mentions(lua, word) > lua_tointeger(lua, -1);
    lua_pop(lua, 3);
    return elsewhere;
}

static bool may_be_set(const subject *node, const char *key) {
    return is_set(node, key) || may_change(node, key);
}

static bool may_be_started(const subject *node) {
    return brio_count_mentions(node->lua, "start") + brio_count_mentions(node->lua, "restart") > 0;
}

static const struct {
    const char *key, *missing, *needs[5];
} dependents[] = {
    {"bounce", "bounds", {"bounds"}},
    {"friction", "bounds", {"bounds"}},
    {"turbulence.size", "a strength", {"turbulence.strength"}},
    {"turbulence.period", "a strength", {"turbulence.strength"}},
    {"sway.period", "an amplitude", {"sway.amplitude"}},
    {"at_limit", "growth", {"growth.width", "growth.height", "min_size.width", "max_size.width"}},
    {"direction", "a speed or a distance", {"speed", "distance", "align"}},
    {"area.outward", "a speed or a distance", {"speed", "distance", "align"}},
    {"area.width", "the area's shape", {"area.shape", "area.image"}},
    {"area.height", "the area's shape", {"area.shape", "area.image"}},
    {"inherit.color", "at_death_of or an area with an image", {"at_death_of", "area.image"}},
    {"frame_order", "an image that has frames", {"image"}},
    {"prewarm", "a rate", {"rate"}},
};

static void check_idle_keys(const subject *node) {
    for (size_t i = 0; i < sizeof dependents / sizeof *dependents; i++) {
        bool idle = is_set(node, dependents[i].key);
        for (const char *const *needed = dependents[i].needs; idle && *needed; needed++)
            idle = !may_be_set(node, *needed);
        if (!idle) continue;
        brio_warn_at(node->lua, node->place, "emitter: %s has no effect without %s", dependents[i].key,
                     dependents[i].missing);
    }
    if (is_set(node, "shape") && is_set(node, "image") && !may_change(node, "image"))
        brio_warn_at(node->lua, node->place, "emitter: shape has no effect with an image");
    bool loops = strcmp(value_of(node, "frame_order").as.string, "loop") == 0;
    if (is_set(node, "fps") && !loops && !may_change(node, "frame_order"))
        brio_warn_at(node->lua, node->place, "emitter: fps has no effect without frame_order = \"loop\"");
    if (is_set(node, "attractors") && brio_count_mentions(node->lua, "attractor") == 0)
        brio_warn_at(node->lua, node->place, "emitter: attractors has no effect, since the scene makes no attractor{}");
}

/* The particles' own time in one loop; infinite if that does not limit them, or cannot be known. */
static double own_loop(const subject *node, bool authored) {
    double loop = 0;
    if (authored) (void)brio_clock_read(node->world, node->entity, 0, NULL, &loop, NULL);
    return authored && loop > 0 && !may_change(node, "time_scale") && !may_be_started(node) ? loop : HUGE_VAL;
}

/* Between two own times; infinite if it cannot be known. */
static double births_of_rate(const subject *node, double from, double to) {
    brio_driver_type driver = driver_of(node, "rate");
    if (may_change(node, "rate") || driver == BRIO_DRIVER_FUNCTION || !isfinite(to)) return HUGE_VAL;
    if (driver == BRIO_DRIVER_CONSTANT) return number_of(node, "rate", 0) * (to - from);
    double sum = 0, step = (to - from) / RATE_SAMPLES, now = brio_world_now(node->world), first = 0, last = 0;
    (void)brio_clock_read(node->world, node->entity, now, &first, NULL, NULL);
    (void)brio_clock_read(node->world, node->entity, now + 1, &last, NULL, NULL);
    double scale = last - first;
    if (scale <= 0) return HUGE_VAL;
    for (int i = 0; i < RATE_SAMPLES; i++) {
        brio_value rate;
        double time = now + (from + (i + 0.5) * step) / scale;
        if (brio_get(node->world, node->entity, "rate", time, &rate, NULL) != BRIO_OK) return HUGE_VAL;
        sum += rate.as.number * step;
    }
    return sum;
}

static void check_births(const subject *node, double delay, double loop) {
    if (is_set(node, "at_death_of") || may_change(node, "at_death_of")) return;
    if (!may_be_set(node, "rate") && !may_be_set(node, "burst") && brio_count_mentions(node->lua, "emit") == 0) {
        brio_warn_at(node->lua, node->place, "emitter: it bears nothing, since it has neither a rate nor a burst");
    }
    double duration = may_change(node, "duration") ? HUGE_VAL : number_of(node, "duration", HUGE_VAL);
    bool by_loop = loop - delay <= duration;
    const char *span = by_loop ? "the loop" : "its duration";
    double end = by_loop ? loop - delay : duration;
    if (is_set(node, "rate") && births_of_rate(node, delay, delay + end) <= 0.5) {
        brio_warn_at(node->lua, node->place,
                     "emitter: its rate bears nothing, since it adds up to half a particle or less within %s", span);
    }
    brio_value bursts = value_of(node, "burst");
    for (size_t i = 0; bursts.type == BRIO_TYPE_PAIRS && i < bursts.as.pairs.count; i++) {
        double time = bursts.as.pairs.items[i].x;
        if (time < end || time == 0) continue;
        brio_warn_at(node->lua, node->place, "emitter: a burst bears nothing, since it comes at or after the end of %s",
                     span);
        return;
    }
}

static void check_node(lua_State *lua, brio_entity entity, bool authored) {
    subject node = {lua, scene_of(lua)->world, entity, brio_entity_kind(scene_of(lua)->world, entity)};
    if (!node.kind) return;
    const char *kind = node.kind->name;
    brio_value source = value_of(&node, "source");
    (void)snprintf(node.place, sizeof node.place, "%s", source.type == BRIO_TYPE_STRING ? source.as.string : "");
    if (!node.kind->particles) {
        if (brio_count_mentions(lua, "attractors") == 0)
            brio_warn_at(lua, node.place, "attractor: it pulls nothing until an emitter has it as its attractors");
        return;
    }
    double loop = own_loop(&node, authored), delay = may_change(&node, "delay") ? 0 : number_of(&node, "delay", 0);
    if (delay >= loop) {
        brio_warn_at(lua, node.place, "%s: it bears nothing, since its delay is as long as the loop or longer", kind);
        return;
    }
    bool emitter = strcmp(kind, "emitter") == 0,
         told = may_be_started(&node) || (emitter && brio_count_mentions(lua, "emit") > 0);
    if (is_set(&node, "autostart") && !told && !may_change(&node, "autostart"))
        brio_warn_at(lua, node.place, "%s: it bears nothing, since autostart is false and nothing calls start", kind);
    if (emitter) {
        check_idle_keys(&node);
        check_births(&node, delay, loop);
    } else if (is_set(&node, "image_folder") && is_set(&node, "image") && !may_change(&node, "image")) {
        brio_warn_at(lua, node.place, "effect: image_folder has no effect with an image");
    }
}

/* Counts the keys that the running line gives. Returns false if it has made a node before. */
static bool note_place(lua_State *lua, const setting_list *list) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, PLACES);
    const char *place = lua_pushfstring(lua, "%s %s", brio_push_place(lua), list->kind->name);
    if (lua_getfield(lua, -3, place) != LUA_TNIL) return false;
    lua_pushboolean(lua, true);
    lua_setfield(lua, -5, place);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, GIVEN);
    lua_newtable(lua); /* the words so far, since a table's members have one between them */
    for (size_t i = 0; i < list->count; i++) {
        const char *word = push_word(lua, list->items[i].name);
        if (lua_getfield(lua, -2, word) == LUA_TNIL) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, -4, word);
            lua_getfield(lua, -4, word);
            lua_pushinteger(lua, lua_tointeger(lua, -1) + 1);
            lua_setfield(lua, -6, word);
            lua_pop(lua, 1);
        }
        lua_pop(lua, 2);
    }
    return true;
}

void brio_note_particle_node(lua_State *lua, const setting_list *list, brio_entity entity) {
    if (!list->kind->particles && strcmp(list->kind->name, "attractor") != 0) return;
    luaL_checkstack(lua, 16, NULL);
    int top = lua_gettop(lua);
    bool first = note_place(lua, list);
    if (lua_getfield(lua, LUA_REGISTRYINDEX, WAITING) != LUA_TBOOLEAN) {
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, WAITING);
        lua_pushinteger(lua, (lua_Integer)entity.bits);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    } else if (first) {
        check_node(lua, entity, false);
    }
    lua_settop(lua, top);
}

void brio_warn_of_idle_particles(lua_State *lua) {
    luaL_checkstack(lua, 8, NULL);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, WAITING);
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1))
        check_node(lua, (brio_entity){(uint64_t)lua_tointeger(lua, -1)}, true);
    lua_pop(lua, 2);
    lua_pushboolean(lua, false);
    lua_setfield(lua, LUA_REGISTRYINDEX, WAITING);
}
