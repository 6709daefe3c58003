/* A tween's values, or its `from`, as moves of an entity's properties or of a table's fields. */
#include "scene/bind/animations.h"
#include "scene/bind/tables.h"
#include "scene/mistakes/mistakes.h"

#include <math.h>
#include <string.h>

#define MAX_NESTING 16

/* GSAP has the values and the options in one table. */
static void refuse_if_option(lua_State *lua, const char *key, const char *name) {
    for (const char *const *word = (const char *const[]){TWEEN_KEYS, NULL}; *word; word++) {
        if (strcmp(key, *word) != 0) continue;
        brio_raise_error(lua, "%s: %s is an option, so it goes after the values: { x = 100 }, { %s = ... }", name, key,
                         key);
    }
}

/* These are no mistake in a constructor, whose table a scene may use for a tween too. */
static void warn_of_dropped_values(lua_State *lua, int table, const char *name) {
    lua_Integer count = brio_push_ordered_keys(lua, table);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING || !brio_is_entity_field(lua, lua_tostring(lua, -1))) continue;
        brio_warn(lua, "%s: %s cannot be animated, and is ignored; set it in a callback", name, lua_tostring(lua, -1));
    }
    lua_pop(lua, 1);
}

/* A constructor's table resets the members that it leaves out, but a tween leaves them alone. */
static void push_settings(lua_State *lua, setting_list *list, brio_entity entity, int table, const char *name) {
    const brio_scene *scene = scene_of(lua);
    const brio_kind *kind = brio_entity_kind(scene->world, entity);
    if (!kind) brio_refuse_destroyed(lua, entity, name);
    brio_begin_settings(lua, list, kind);
    if (lua_isnil(lua, table)) return;
    if (brio_has_field(lua, table, "data"))
        brio_raise_error(lua, "%s: data cannot be animated; change it in on_update", name);
    warn_of_dropped_values(lua, table, name);
    brio_add_settings(lua, list, table);
    brio_tween_text_as_number(lua, list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].value.type != BRIO_TYPE_NONE) {
            list->items[kept++] = list->items[i];
        } else if (!brio_find_property(kind, list->items[i].name)) { /* the library knows what to suggest */
            refuse_if_option(lua, list->items[i].name, name);
            brio_error error;
            if (brio_set(scene->world, entity, &list->items[i], 1, &error) != BRIO_OK)
                brio_raise_error(lua, "%s: %s", name, error.message);
        }
    }
    if (kept == 0 && list->count > 0)
        brio_warn(lua, "%s: its values name no member to move, as wobble = { amplitude = 0 } does", name);
    list->count = kept;
    brio_warn_of_idle_trim(lua, list, entity);
}

/* Turns "+=100" and "-=100" into a number, and marks the move. */
static void read_relative(lua_State *lua, brio_move *move, const char *key, const char *name) {
    const char *text = move->to.type == BRIO_TYPE_STRING ? move->to.as.string : "";
    if (strspn(text, "+-*/=") == 0) return;
    if ((text[0] != '+' && text[0] != '-') || text[1] != '=')
        brio_raise_error(lua, "%s: %s is \"%.60s\"; a relative value is \"+=100\" or \"-=100\"", name, key, text);
    if (!lua_stringtonumber(lua, text + 2))
        brio_raise_error(lua, "%s: %s is \"%.60s\"; a number must follow, as in \"+=100\"", name, key, text);
    move->to = (brio_value)BRIO_NUMBER((text[0] == '-' ? -1 : 1) * lua_tonumber(lua, -1));
    move->relative = true;
    lua_pop(lua, 1);
}

static goals push_room(lua_State *lua, size_t count) {
    goals all = {.moves = lua_newuserdatauv(lua, count * (sizeof(brio_move) + sizeof(char *)), 0)};
    all.names = (const char **)(all.moves + count);
    return all;
}

static goals push_property_goals(lua_State *lua, brio_entity entity, int table, size_t spare, const char *name) {
    setting_list list;
    push_settings(lua, &list, entity, table, name);
    goals all = push_room(lua, list.count + spare);
    for (; all.count < list.count; all.count++) {
        const brio_setting *item = &list.items[all.count];
        brio_move *move = &all.moves[all.count];
        *move = (brio_move){.entity = entity, .property = item->name, .to = item->value};
        all.names[all.count] = item->name;
        if (brio_find_property(list.kind, item->name)->type != BRIO_TYPE_STRING)
            read_relative(lua, move, item->name, name);
    }
    return all;
}

/* The key is on top of the stack. `path` names the field in messages. */
static brio_move field_move(lua_State *lua, int target, const char *path, const char *name, brio_type *type) {
    brio_entity value = brio_field_value(lua, target, type);
    if (value.bits) return (brio_move){.entity = value, .property = *type == BRIO_TYPE_COLOR ? "color" : "number"};
    if (lua_gettable(lua, target) == LUA_TNIL) {
        refuse_if_option(lua, path, name);
        brio_raise_error(lua, "%s: the table has no %.60s; give it a number or a colour to start from", name, path);
    }
    brio_raise_error(lua, "%s: the table's %.60s is a %s; only a finite number or a colour can be tweened", name, path,
                     brio_to_entity(lua, -1) ? "node, which takes a tween of its own" : luaL_typename(lua, -1));
}

typedef struct table_walk {
    goals all;
    size_t room;
    int keep; /* the index of a table that keeps alive what the moves borrow */
    const char *name;
} table_walk;

/* The field's name, its goal and its key are on top of the stack. */
static void add_field(lua_State *lua, table_walk *walk, int target) {
    int key = lua_gettop(lua), goal = key - 1;
    const char *path = lua_tostring(lua, key - 2);
    if (walk->all.count == walk->room) brio_raise_error(lua, "%s: the values changed while they were read", walk->name);
    brio_type type;
    brio_move move = field_move(lua, target, path, walk->name, &type);
    move.to = brio_to_value(lua, goal, type, lua_pushfstring(lua, "%s: %s", walk->name, path));
    read_relative(lua, &move, path, walk->name);
    bool is_color = move.to.type == BRIO_TYPE_COLOR || move.to.type == BRIO_TYPE_STRING;
    if (move.to.type != BRIO_TYPE_SIGNAL && (type == BRIO_TYPE_COLOR ? !is_color : move.to.type != type)) {
        brio_raise_error(lua, "%s: %.60s holds %s, and its value is a %s", walk->name, path, brio_type_name(type),
                         move.relative ? "number" : luaL_typename(lua, goal));
    }
    for (int i = goal - 1; i <= goal; i++) {
        lua_pushvalue(lua, i);
        lua_rawseti(lua, walk->keep, (lua_Integer)lua_rawlen(lua, walk->keep) + 1);
    }
    walk->all.names[walk->all.count] = path;
    walk->all.moves[walk->all.count++] = move;
}

/* Without moves to fill, it only counts. */
static void walk_values(lua_State *lua, table_walk *walk, int target, int values, const char *prefix, int depth) {
    if (depth > MAX_NESTING)
        brio_raise_error(lua, "%s: the values are more than %d tables deep", walk->name, MAX_NESTING);
    luaL_checkstack(lua, 16, NULL);
    lua_Integer count = brio_push_ordered_keys(lua, values);
    int keys = lua_gettop(lua), goal = keys + 2, key = keys + 3;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
        lua_rawgeti(lua, keys, i);
        const char *path = lua_pushfstring(lua, "%s%s%s", prefix, *prefix ? "." : "", luaL_tolstring(lua, -1, NULL));
        lua_replace(lua, keys + 1);
        lua_settop(lua, keys + 1);
        lua_rawgeti(lua, keys, i);
        bool nested = lua_rawget(lua, values) == LUA_TTABLE;
        lua_rawgeti(lua, keys, i);
        if (nested) {
            if (lua_gettable(lua, target) != LUA_TTABLE)
                brio_raise_error(lua, "%s: the values of %.60s are a table, but it holds none", walk->name, path);
            walk_values(lua, walk, key, goal, path, depth + 1);
        } else if (walk->all.moves) {
            add_field(lua, walk, target);
        } else if (++walk->all.count > BRIO_MAX_MOVES) {
            brio_raise_error(lua, "%s: it has more values than the limit of %d", walk->name, BRIO_MAX_MOVES);
        }
    }
    lua_pop(lua, 1);
}

goals brio_push_goals(lua_State *lua, int target, int table, size_t spare, const char *name) {
    const brio_entity *entity = brio_to_entity(lua, target);
    if (entity) return push_property_goals(lua, *entity, table, spare, name);
    if (lua_isnil(lua, table)) return (goals){0};
    lua_newtable(lua);
    table_walk walk = {.keep = lua_gettop(lua), .name = name};
    walk_values(lua, &walk, target, table, "", 1);
    walk.room = walk.all.count;
    walk.all = push_room(lua, walk.room + spare);
    walk_values(lua, &walk, target, table, "", 1);
    return walk.all;
}

brio_move brio_number_move(lua_State *lua, int target, const char *key, const char *name) {
    const brio_entity *entity = brio_to_entity(lua, target);
    if (entity) return (brio_move){.entity = *entity, .property = key};
    brio_type type;
    lua_pushstring(lua, key);
    brio_move move = field_move(lua, target, key, name, &type);
    lua_pop(lua, 1);
    return move;
}
