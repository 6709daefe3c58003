/* tween(): from a target, its values and its options to the library's moves. */
#include "scene/bind/animations.h"
#include "scene/bind/tables.h"

#include <math.h>
#include <string.h>

#define PATH_MOVES 3 /* x, y and rotation */

/* What a tween does to each of its targets. */
typedef struct recipe {
    const char *name; /* for messages */
    timing pace;
    int values, from; /* stack indices: a table without its `path`, and a table or nil */
    brio_path *path;
    bool shortest, face;
} recipe;

static brio_spring_desc read_spring(lua_State *lua, int spring, const char *name) {
    brio_spring_desc desc = BRIO_SPRING_DESC(.frequency = 0);
    if (lua_isboolean(lua, spring)) return desc;
    if (!lua_istable(lua, spring)) {
        brio_raise_error(lua,
                         "%s: spring is a %s; it must be true, or a table such as { frequency = 2, damping = 0.6 }",
                         name, luaL_typename(lua, spring));
    }
    name = lua_pushfstring(lua, "%s: spring", name);
    brio_check_options(lua, spring, name, (const char *const[]){"frequency", "damping", "precision", NULL});
    desc.frequency = brio_positive_field(lua, spring, "frequency", name);
    desc.damping = brio_positive_field(lua, spring, "damping", name);
    desc.precision = brio_positive_field(lua, spring, "precision", name);
    return desc;
}

timing brio_read_timing(lua_State *lua, int options, const timing *defaults, const char *name) {
    int top = lua_gettop(lua), ease = top + 1, spring = top + 2;
    bool has_duration = brio_has_field(lua, options, "duration");
    bool has_ease = lua_getfield(lua, options, "ease") != LUA_TNIL;
    bool names_spring = lua_getfield(lua, options, "spring") != LUA_TNIL;
    timing pace = defaults ? *defaults : (timing){0};
    if (lua_toboolean(lua, spring)) {
        if (has_duration || has_ease) {
            brio_raise_error(lua, "%s: %s cannot be given together with spring, which takes its place", name,
                             has_duration ? "duration" : "ease");
        }
        pace = (timing){.has_spring = true, .spring = read_spring(lua, spring, name)};
    } else if (has_duration || has_ease || names_spring) {
        pace.has_spring = false;
        pace.has_duration |= has_duration;
        pace.duration = brio_number_field(lua, options, "duration", pace.duration, name);
        if (has_ease) pace.ease = brio_to_ease(lua, ease, name);
    }
    lua_settop(lua, top);
    return pace;
}

/* It leaves on the stack what the recipe refers to. */
static recipe push_recipe(lua_State *lua, int values, int options, const timing *defaults, const char *name) {
    if (!lua_istable(lua, values)) {
        brio_raise_error(lua, "%s: the values are %s%s; they must be a table such as { x = 100 }", name,
                         lua_isnil(lua, values) ? "" : "a ", luaL_typename(lua, values));
    }
    recipe plan = {.name = name, .pace = brio_read_timing(lua, options, defaults, name)};
    plan.shortest = brio_flag_field(lua, options, "shortest", name);
    plan.face = brio_flag_field(lua, options, "face", name);
    if (brio_push_field(lua, options, "from", LUA_TTABLE, name) && brio_has_field(lua, -1, "path"))
        brio_raise_error(lua, "%s: from cannot have a path, which begins at its own first point", name);
    plan.from = lua_gettop(lua);

    if (lua_getfield(lua, values, "path") != LUA_TNIL && !(plan.path = brio_to_path(lua, -1)))
        brio_raise_error(lua, "%s: path is a %s; it must be made by path{ ... }", name, luaL_typename(lua, -1));
    if (plan.face && !plan.path) brio_raise_error(lua, "%s: face needs a path among the values", name);
    lua_newtable(lua);
    plan.values = lua_gettop(lua);
    brio_copy_fields(lua, values, plan.values);
    if (luaL_getmetafield(lua, values, "__index") != LUA_TNIL) {
        brio_warn(lua, "%s: the values that its table inherits are ignored", name);
        lua_pop(lua, 1);
    }
    lua_pushnil(lua);
    lua_setfield(lua, plan.values, "path");
    return plan;
}

static brio_move *find_move(const goals *all, const brio_move *wanted) {
    for (size_t i = 0; i < all->count; i++) {
        brio_move *move = &all->moves[i];
        if (move->entity.bits == wanted->entity.bits && strcmp(move->property, wanted->property) == 0) return move;
    }
    return NULL;
}

static void add_starts(lua_State *lua, const recipe *plan, int subject, const goals *ends) {
    const goals starts = brio_push_goals(lua, subject, plan->from, 0, plan->name);
    for (size_t i = 0; i < starts.count; i++) {
        brio_move *move = find_move(ends, &starts.moves[i]);
        if (!move) brio_raise_error(lua, "%s: from has %s, but the values do not", plan->name, starts.names[i]);
        move->from = starts.moves[i].to;
        move->relative_from = starts.moves[i].relative;
    }
}

static void add_path(lua_State *lua, const recipe *plan, int subject, goals *ends) {
    static const char *const keys[PATH_MOVES] = {"x", "y", "rotation"};
    static const brio_path_part parts[PATH_MOVES] = {BRIO_PATH_X, BRIO_PATH_Y, BRIO_PATH_HEADING};
    for (int i = 0; i < (plan->face ? PATH_MOVES : PATH_MOVES - 1); i++) {
        brio_move move = brio_number_move(lua, subject, keys[i], plan->name);
        if (find_move(ends, &move))
            brio_raise_error(lua, "%s: the path moves %s, so it cannot have a value too", plan->name, keys[i]);
        move.path = plan->path;
        move.part = parts[i];
        ends->moves[ends->count++] = move;
    }
}

/* Any number of a table may be one. */
static bool is_angle(lua_State *lua, const brio_entity *entity, const brio_move *move) {
    if (!entity) return strcmp(move->property, "number") == 0;
    const char *unit = brio_find_property(brio_entity_kind(scene_of(lua)->world, *entity), move->property)->unit;
    return unit && strcmp(unit, "degrees") == 0;
}

/* `subject` is the index of an entity or a table. `options` and `target` are as for brio_push_animation. */
static void push_single(lua_State *lua, const recipe *plan, int subject, int options, int target) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 16, NULL);
    const brio_entity *entity = brio_to_entity(lua, subject);
    goals ends = brio_push_goals(lua, subject, plan->values, PATH_MOVES, plan->name);
    brio_move *moves = ends.moves;
    bool keyed = false, turns = false;
    for (size_t i = 0; i < ends.count; i++) {
        moves[i].shortest = plan->shortest && is_angle(lua, entity, &moves[i]);
        turns |= moves[i].shortest;
        keyed |= moves[i].to.type == BRIO_TYPE_SIGNAL;
    }
    if (plan->shortest && !turns)
        brio_warn(lua, "%s: shortest has no effect, since none of the values is an angle", plan->name);
    add_starts(lua, plan, subject, &ends);
    if (plan->path) add_path(lua, plan, subject, &ends);
    size_t count = ends.count;

    const timing *pace = &plan->pace;
    brio_animation_desc desc = BRIO_ANIMATION_DESC(.moves = moves, .move_count = count, .ease = pace->ease);
    if (pace->has_spring) {
        desc.spring = &pace->spring;
    } else {
        desc.duration = pace->has_duration ? pace->duration : keyed ? 0 : 1;
    }
    if (count == 0 && entity) desc.clock = *entity;
    animation *made = brio_push_animation(lua, desc, false, options, target, plan->name);
    if (count == 0 && entity) made->owner = *entity;
    made->moves_tables = !entity;
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

/* Whether the table is a list of targets, and not a target itself. In a list of lists it is the values that tell. */
static bool is_list(lua_State *lua, int table, int values, const char *name) {
    int top = lua_gettop(lua);
    if (!lua_istable(lua, table)) {
        brio_raise_error(lua, "%s: the target is %s%s; it must be an entity, a table, or a list of them", name,
                         lua_isnil(lua, table) ? "" : "a ", luaL_typename(lua, table));
    }
    lua_Integer count = brio_push_ordered_keys(lua, table);
    bool list = lua_rawgeti(lua, table, 1) == LUA_TTABLE || brio_to_entity(lua, -1) ||
                (count == 0 && !lua_getmetatable(lua, table));
    list = list && (size_t)count == lua_rawlen(lua, table);
    for (lua_Integer i = 1; list && i <= count; i++, lua_settop(lua, top)) {
        if (lua_rawgeti(lua, table, i) != LUA_TTABLE && !brio_to_entity(lua, -1))
            brio_raise_error(lua, "%s: the target must be a list of entities or tables, and entry %lld is not one",
                             name, (long long)i);
        list = lua_rawgeti(lua, values, i) != LUA_TTABLE;
    }
    lua_settop(lua, top);
    return list;
}

/* The arguments are the recipe, its values and its `from`, the timeline, the list and the stagger. */
static int add_each(lua_State *lua) {
    recipe plan = *(const recipe *)lua_touserdata(lua, 1);
    plan.values = 2;
    plan.from = 3;
    const int timeline = 4, list = 5;
    double stagger = lua_tonumber(lua, 6);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, list);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, i);
        push_single(lua, &plan, lua_gettop(lua), 0, 0);
        if (i == 1) brio_to_animation(lua, timeline)->owner = brio_to_animation(lua, -1)->owner;
        brio_adopt_step(lua, timeline, (place){BRIO_AT_START, stagger * (double)(stagger < 0 ? i - count : i - 1)},
                        true);
    }
    return 0;
}

static void push_staggered(lua_State *lua, recipe *plan, int list, int options, double stagger) {
    const animation *whole = brio_push_animation(lua, BRIO_ANIMATION_DESC(.loops = 0), true, options, list, plan->name);
    int timeline = lua_gettop(lua);
    lua_pushcfunction(lua, add_each);
    lua_pushlightuserdata(lua, plan);
    lua_pushvalue(lua, plan->values);
    lua_pushvalue(lua, plan->from);
    lua_pushvalue(lua, timeline);
    lua_pushvalue(lua, list);
    lua_pushnumber(lua, stagger);
    if (lua_pcall(lua, 6, 0, 0) == LUA_OK) return;
    (void)brio_animation_cancel(animator_of(lua), whole->handle, NULL);
    lua_error(lua);
}

void brio_push_tween(lua_State *lua, int first, const timing *defaults, const char *name) {
    int target = first, values = first + 1, options = first + 2, top = lua_gettop(lua);
    luaL_checkstack(lua, 24, NULL);
    recipe plan = push_recipe(lua, values, options, defaults, name);
    bool single = brio_to_entity(lua, target) || !is_list(lua, target, plan.values, name);
    double stagger = brio_number_field(lua, options, "stagger", 0, name);
    if (!isfinite(stagger)) brio_raise_error(lua, "%s: stagger must be a finite number", name);
    if (single) {
        if (stagger != 0) brio_warn(lua, "%s: stagger has no effect on one entity; give a list of them", name);
        push_single(lua, &plan, target, options, target);
    } else {
        push_staggered(lua, &plan, target, options, stagger);
    }
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

int brio_make_tween(lua_State *lua) {
    brio_check_may_change(lua, "tween");
    bool has_options = !lua_isnoneornil(lua, 3);
    if (lua_gettop(lua) < 2 || lua_gettop(lua) > 3 || (has_options && !lua_istable(lua, 3))) {
        brio_raise_error(lua, "tween takes a target, a table of values and a table of options, as in "
                              "tween(e, { x = 100 }, { duration = 2 })");
    }
    lua_settop(lua, has_options ? 3 : 2);
    if (!has_options) lua_newtable(lua);
    brio_check_options(lua, 3, "tween", (const char *const[]){TWEEN_KEYS, NULL});
    brio_push_tween(lua, 1, NULL, "tween");
    brio_write_new_fields(lua);
    return 1;
}
