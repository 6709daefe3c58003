/* Texts in Lua: lists of spans, counting numbers, tables of axes and features, and the methods split and to_path. */
#include "scene/bind/bind.h"

#include <brio/signal.h>
#include <brio/text_node.h>

#include <math.h>
#include <string.h>

/* In a list's `keep` table: the new spans, or true for none. Its address is the registry's key for their constructor.
 */
static const char spans_key[] = "spans";

static bool is_kind(const brio_kind *kind, const char *name) {
    return kind && strcmp(kind->name, name) == 0;
}

static bool has_setting(const setting_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) return true;
    }
    return false;
}

/* Adds the value on top of the stack, and pops it. */
static void add_top(lua_State *lua, setting_list *list, const char *name) {
    brio_add_plain_setting(lua, list, name, lua_gettop(lua));
    lua_pop(lua, 1);
}

static bool is_number_keys(lua_State *lua, int value) {
    const brio_signal *keys = lua_isfunction(lua, value) ? NULL : brio_to_signal(lua, value, BRIO_TYPE_NONE, "");
    brio_value first;
    return keys && brio_signal_at(keys, 0, &first, NULL) == BRIO_OK && first.type == BRIO_TYPE_NUMBER;
}

/* What a text is given replaces all that it showed: its string, its number and its spans. */
static void add_words(lua_State *lua, setting_list *list, int value) {
    const bool listed = lua_istable(lua, value), counts = !listed && is_number_keys(lua, value);
    if (listed || counts) lua_pushliteral(lua, "");
    if (!listed && !counts) lua_pushvalue(lua, value);
    add_top(lua, list, "text");
    if (counts) brio_add_plain_setting(lua, list, "value", value);
    if (!has_setting(list, "value")) lua_pushnil(lua), add_top(lua, list, "value");
    if (listed) lua_pushvalue(lua, value);
    if (!listed) lua_pushboolean(lua, true);
    lua_setfield(lua, list->keep, spans_key);
}

/* Appends "tag=number, " to the string on top of the stack. The tag and the value are below that. */
static void append_setting(lua_State *lua, const char *name) {
    const char *tag = lua_type(lua, -3) == LUA_TSTRING ? lua_tostring(lua, -3) : NULL;
    if (!tag && lua_type(lua, -2) == LUA_TSTRING) {
        lua_pushfstring(lua, "%s, ", lua_tostring(lua, -2));
    } else {
        double number = lua_isboolean(lua, -2) ? lua_toboolean(lua, -2) : lua_tonumber(lua, -2);
        if (!tag || strlen(tag) != 4 || !(lua_isboolean(lua, -2) || lua_type(lua, -2) == LUA_TNUMBER) ||
            !(fabs(number) <= 1e6))
            brio_raise_error(lua, "%s: each entry must be a tag of four letters with a number, as in ss01 = 1", name);
        char written[32];
        (void)snprintf(written, sizeof written, "%s=%.4f, ", tag, number);
        lua_pushstring(lua, written);
    }
    lua_concat(lua, 2);
}

/* Pushes the table as the library's string. Unless `time` is NaN, its signals are sampled there. */
static void push_settings(lua_State *lua, int table, double time, const char *name) {
    luaL_checkstack(lua, 8, NULL);
    lua_Integer count = brio_push_ordered_keys(lua, table);
    int keys = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        int type = lua_rawget(lua, table);
        if (!isnan(time) && (type == LUA_TFUNCTION || type == LUA_TUSERDATA)) {
            lua_pushnumber(lua, time);
            lua_call(lua, 1, 1);
        }
        lua_rotate(lua, -3, -1);
        append_setting(lua, name);
        lua_replace(lua, keys + 1);
        lua_settop(lua, keys + 1);
    }
    lua_remove(lua, keys);
}

/* The upvalue is the table of axes. */
static int sample_axes(lua_State *lua) {
    double time = luaL_checknumber(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    push_settings(lua, lua_gettop(lua), time, "axes");
    return 1;
}

/* The tags that have no property of their own go into `other`, as a string, or as a function if any of them moves. */
static void add_axes(lua_State *lua, setting_list *list, int value) {
    lua_newtable(lua);
    lua_newtable(lua);
    const int others = lua_gettop(lua), named = others - 1;
    bool any = false, moves = false;
    for (lua_pushnil(lua); lua_next(lua, value);) {
        char name[16] = "";
        if (lua_type(lua, -2) == LUA_TSTRING && lua_rawlen(lua, -2) == 4)
            (void)snprintf(name, sizeof name, "axes.%s", lua_tostring(lua, -2));
        const bool is_other = *name && !brio_find_property(list->kind, name);
        any = any || is_other;
        moves = moves || (is_other && (lua_isfunction(lua, -1) || lua_isuserdata(lua, -1)));
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, is_other ? others : named);
    }
    if (moves) lua_pushvalue(lua, others), lua_pushcclosure(lua, sample_axes, 1);
    if (any && !moves) push_settings(lua, others, (double)NAN, "axes");
    if (any) lua_setfield(lua, named, "other");
    brio_add_plain_setting(lua, list, "axes", any ? named : value);
    lua_pop(lua, 2);
}

bool brio_add_text_setting(lua_State *lua, setting_list *list, const char *name, int value) {
    const bool words = name[0] == 't' && strcmp(name, "text") == 0 && is_kind(list->kind, "text");
    /* A new text that is given only a number needs no words. */
    if (name[0] == 'v' && strcmp(name, "value") == 0 && is_kind(list->kind, "text") && !lua_isnil(lua, value) &&
        has_setting(list, "source") && !has_setting(list, "text"))
        lua_pushliteral(lua, ""), add_top(lua, list, "text");
    if (!words && !(lua_istable(lua, value) && brio_find_property(list->kind, "features"))) return false;
    luaL_checkstack(lua, 12, NULL);
    if (words) {
        add_words(lua, list, value);
    } else if (strcmp(name, "axes") == 0) {
        add_axes(lua, list, value);
    } else if (strcmp(name, "features") == 0) {
        push_settings(lua, value, (double)NAN, "features");
        add_top(lua, list, name);
    } else {
        return false;
    }
    return true;
}

void brio_tween_text_as_number(lua_State *lua, setting_list *list) {
    if (!is_kind(list->kind, "text")) return;
    for (brio_setting *item = list->items; item < list->items + list->count; item++) {
        if (item->value.type != BRIO_TYPE_STRING || strcmp(item->name, "text") != 0) continue;
        const char *string = item->value.as.string;
        if (lua_stringtonumber(lua, string)) {
            *item = (brio_setting){"value", BRIO_NUMBER(lua_tonumber(lua, -1))};
            lua_pop(lua, 1);
        } else if (*string && strchr("+-", *string) && string[1] == '=') {
            item->name = "value";
        } else if (item + 1 < list->items + list->count && item[1].value.type == BRIO_TYPE_SIGNAL &&
                   strcmp(item[1].name, "value") == 0) {
            item->value.type = BRIO_TYPE_NONE;
        }
    }
}

/* Replaces the entry on top of the stack by its span. */
static brio_entity to_span(lua_State *lua, lua_Integer position) {
    const brio_world *world = scene_of(lua)->world;
    const brio_entity *given = brio_to_entity(lua, -1);
    if (given && is_kind(brio_entity_kind(world, *given), "span")) return *given;
    if (given || lua_isboolean(lua, -1) || lua_isnil(lua, -1)) {
        brio_raise_error(lua,
                         "text: entry %lld is %s; it must be a string, or a span such as { \"now\", color = \"red\" }",
                         (long long)position, given ? "another kind of node, or is destroyed" : luaL_typename(lua, -1));
    }
    if (!lua_istable(lua, -1)) {
        lua_createtable(lua, 1, 0);
        lua_insert(lua, -2);
        lua_rawseti(lua, -2, 1);
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, spans_key);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
    return *brio_to_entity(lua, -1);
}

/* Fills the table at `made` with the spans by position, and with true under each. The list is argument 1. */
static int make_spans(lua_State *lua) {
    enum { LIST = 1, MADE };
    /* { "a", color = "red" } is one span, and needs no list around it. */
    const bool single = brio_push_ordered_keys(lua, LIST) > (lua_Integer)lua_rawlen(lua, LIST);
    const lua_Integer count = single ? 1 : (lua_Integer)lua_rawlen(lua, LIST);
    if (count > BRIO_MAX_TEXT_SPANS)
        brio_raise_error(lua, "text: it has %lld spans; the limit is %d", (long long)count, BRIO_MAX_TEXT_SPANS);
    for (lua_Integer i = 1; i <= count; i++) {
        if (single) lua_pushvalue(lua, LIST);
        if (!single) lua_rawgeti(lua, LIST, i);
        const bool given = brio_to_entity(lua, -1);
        const brio_entity span = to_span(lua, i);
        if (lua_rawgeti(lua, MADE, -(lua_Integer)span.bits) != LUA_TNIL)
            brio_raise_error(lua, "text: entry %lld is a span that stands in the list already", (long long)i);
        lua_pop(lua, 1);
        lua_rawseti(lua, MADE, i);
        lua_pushboolean(lua, given);
        lua_rawseti(lua, MADE, -(lua_Integer)span.bits);
    }
    return 0;
}

/* Destroys the new spans that the scene did not make itself, and raises the error again. */
static _Noreturn void abandon_spans(lua_State *lua, int made) {
    for (lua_Integer i = 1; lua_rawgeti(lua, made, i) != LUA_TNIL; i++, lua_pop(lua, 2)) {
        const brio_entity span = *brio_to_entity(lua, -1);
        lua_rawgeti(lua, made, -(lua_Integer)span.bits);
        if (!lua_toboolean(lua, -1)) (void)brio_destroy(scene_of(lua)->world, span, NULL);
    }
    lua_pop(lua, 1);
    brio_raise_top(lua);
}

void brio_write_spans(lua_State *lua, brio_entity entity, int keep) {
    brio_world *world = scene_of(lua)->world;
    const int top = lua_gettop(lua), made = top + 2;
    luaL_checkstack(lua, 8, NULL);
    const int type = lua_getfield(lua, keep, spans_key);
    if (type == LUA_TNIL || (type != LUA_TTABLE && !brio_first_child(world, entity).bits)) {
        lua_settop(lua, top);
        return;
    }
    lua_newtable(lua);
    if (type == LUA_TTABLE) {
        lua_pushcfunction(lua, make_spans);
        lua_pushvalue(lua, top + 1);
        lua_pushvalue(lua, made);
        if (lua_pcall(lua, 2, 0, 0) != LUA_OK) abandon_spans(lua, made);
    }
    brio_error error;
    for (brio_entity child = brio_first_child(world, entity), next; child.bits; child = next) {
        next = brio_next_sibling(world, child);
        bool stays = lua_rawgeti(lua, made, -(lua_Integer)child.bits) != LUA_TNIL;
        lua_pop(lua, 1);
        if (stays || !is_kind(brio_entity_kind(world, child), "span")) continue;
        brio_note_destruction(lua, child);
        brio_raise_if_failed(lua, brio_destroy(world, child, &error), &error);
    }
    for (lua_Integer i = 1; lua_rawgeti(lua, made, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        /* Below 0, so that a span which is added later comes last. */
        const brio_setting place[] = {{"parent", BRIO_ENTITY(entity)},
                                      {"z", BRIO_NUMBER((double)(i - 1 - (lua_Integer)lua_rawlen(lua, made)))}};
        brio_raise_if_failed(lua, brio_teleport(world, *brio_to_entity(lua, -1), place, 2, &error), &error);
    }
    lua_settop(lua, top);
}

typedef struct piece_list {
    brio_entity *items; /* NULL while they are counted */
    size_t count;
} piece_list;

static brio_result note_piece(void *user, brio_entity piece, brio_error *error) {
    (void)error;
    piece_list *list = user;
    if (list->items) list->items[list->count] = piece;
    list->count++;
    return BRIO_OK;
}

static int split(lua_State *lua) {
    static const char *const units[] = {"letters", "words", "lines"};
    const brio_entity text = brio_living_entity(lua, "split");
    const size_t unit =
        brio_check_word(lua, "split", "unit", brio_text_argument(lua, 2, "split", "the unit"), units, 3);
    brio_options_argument(lua, 3, "split", (const char *const[]){"clip", NULL});
    piece_list list = {0};
    const bool clip = brio_flag_field(lua, 3, "clip", "split");
    const brio_split_desc desc = BRIO_SPLIT_DESC(.text = text, .unit = (brio_text_unit)unit, .clip = clip,
                                                 .source = brio_push_place(lua), .visit = note_piece, .user = &list);
    brio_error error;
    /* A visitor may not raise an error, so the second call lists into memory that is there. */
    brio_raise_if_failed(lua, brio_text_split(scene_of(lua)->world, &desc, &error), &error);
    list = (piece_list){lua_newuserdatauv(lua, list.count * sizeof(brio_entity), 0)};
    brio_raise_if_failed(lua, brio_text_split(scene_of(lua)->world, &desc, &error), &error);
    lua_createtable(lua, (int)list.count, 0);
    for (size_t i = 0; i < list.count; i++) {
        brio_push_entity(lua, list.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int to_path(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    const brio_entity *text = luaL_checkudata(lua, 1, ENTITY_TYPE);
    if (!brio_alive(scene->world, *text)) brio_refuse_destroyed(lua, *text, "to_path");
    counted_holder *holder = brio_push_holder(lua, BRIO_TYPE_OUTLINE);
    brio_outline *outline;
    brio_error error;
    brio_result result = brio_text_outline_of(scene->world, *text, brio_present_time(scene), &outline, &error);
    brio_raise_if_failed(lua, result, &error);
    brio_fill_holder(lua, holder, (brio_value)BRIO_OUTLINE(outline));
    return 1;
}

void brio_open_texts(lua_State *lua) {
    static const luaL_Reg methods[] = {{"split", split}, {"to_path", to_path}, {NULL, NULL}};
    brio_add_kind_methods(lua, &(method_owners){{"text", "text_piece"}, "a text"}, methods);
    lua_getglobal(lua, "span"); /* a scene may use that name for something else */
    lua_rawsetp(lua, LUA_REGISTRYINDEX, spans_key);
}
