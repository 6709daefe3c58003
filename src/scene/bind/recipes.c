#include "scene/bind/recipes.h"

#include "base/error.h"

#include <brio/signal.h>

#include <math.h>
#include <string.h>

input_list brio_begin_inputs(lua_State *lua, const char *name, const char *example, const char *const *keys,
                             size_t most) {
    if (lua_gettop(lua) != 1 || !lua_istable(lua, 1))
        brio_raise_error(lua, "%s takes one table, in braces: %s%s", name, name, example);
    brio_check_keys(lua, 1, name, keys);
    lua_newtable(lua);
    input_list list = {.name = name, .keep = lua_gettop(lua)};
    list.items = lua_newuserdatauv(lua, most * sizeof *list.items, 0);
    return list;
}

/* Pops a value. Keys are checked by their first value, and a function's values as they come. */
static void add_value(lua_State *lua, input_list *list, brio_type type, brio_type other, const char *what) {
    if (lua_isnil(lua, -1) || (lua_type(lua, -1) == LUA_TNUMBER && other == BRIO_TYPE_NUMBER)) {
        list->items[list->count++] = brio_to_value(lua, -1, BRIO_TYPE_NUMBER, what);
        lua_pop(lua, 1);
        return;
    }
    const char *name = lua_pushfstring(lua, "%s: %s", list->name, what);
    bool function = lua_isfunction(lua, -2);
    brio_value value = brio_to_value(lua, -2, type, name), first = value;
    brio_error error;
    if (value.type == BRIO_TYPE_SIGNAL && !function)
        brio_raise_if_failed(lua, brio_signal_at(value.as.signal, 0, &first, &error), &error);
    if (first.type == BRIO_TYPE_STRING && type == BRIO_TYPE_COLOR) {
        if (brio_color_parse(first.as.string, &first.as.color, &error) != BRIO_OK)
            brio_raise_error(lua, "%s: %s", name, error.message);
        first.type = BRIO_TYPE_COLOR;
    }
    if (!function && first.type != type && first.type != other)
        brio_raise_error(lua, "%s is %s; it must be %s", name, brio_type_name(first.type), brio_type_name(type));
    lua_pop(lua, 1);
    if (value.type != BRIO_TYPE_SIGNAL) {
        list->items[list->count++] = first;
        lua_pop(lua, 1);
        return;
    }
    list->items[list->count++] = value;
    list->moves = true;
    lua_rawseti(lua, list->keep, (lua_Integer)list->count);
}

void brio_add_input(lua_State *lua, input_list *list, brio_type type, const char *what) {
    add_value(lua, list, type, type, what);
}

void brio_add_number_input(lua_State *lua, input_list *list, const char *key) {
    lua_getfield(lua, 1, key);
    brio_add_input(lua, list, BRIO_TYPE_NUMBER, key);
}

void brio_add_point_input(lua_State *lua, input_list *list, const char *key, bool size) {
    if (lua_getfield(lua, 1, key) != LUA_TTABLE || lua_rawlen(lua, -1) != 2) {
        add_value(lua, list, BRIO_TYPE_VEC2, size ? BRIO_TYPE_NUMBER : BRIO_TYPE_VEC2, key);
        list->items[list->count++] = (brio_value){BRIO_TYPE_NONE};
        return;
    }
    int point = lua_gettop(lua);
    brio_check_keys(lua, point, lua_pushfstring(lua, "%s: %s", list->name, key), (const char *const[]){NULL});
    for (int i = 1; i <= 2; i++) {
        lua_rawgeti(lua, point, i);
        brio_add_input(lua, list, BRIO_TYPE_NUMBER, key);
    }
    lua_settop(lua, point - 1);
}

static brio_result compute(void *user, const brio_value *inputs, brio_value *out, brio_error *error) {
    const recipe *how = user;
    return how->make(how, inputs, out, error);
}

static void release_recipe(void *user) {
    brio_allocator allocator = ((recipe *)user)->allocator;
    brio_free(&allocator, user);
}

void brio_push_made(lua_State *lua, const input_list *list, recipe *how, size_t size) {
    how->allocator = brio_limited_allocator(scene_of(lua));
    brio_error error;
    if (!list->moves) {
        counted_holder *holder = brio_push_holder(lua, how->type);
        brio_value made;
        brio_raise_if_failed(lua, how->make(how, list->items, &made, &error), &error);
        brio_fill_holder(lua, holder, made);
        return;
    }
    const char *place = brio_push_place(lua);
    brio_signal **holder = brio_push_signal_holder(lua);
    recipe *kept = brio_allocate(&how->allocator, 1, size);
    if (!kept) brio_raise_error(lua, "out of memory");
    const brio_formula_desc desc =
        BRIO_FORMULA_DESC(.allocator = how->allocator, .inputs = list->items, .count = list->count, .compute = compute,
                          .release = release_recipe, .user = memcpy(kept, how, size), .source = place);
    brio_result result = brio_signal_create_formula(&desc, holder, &error);
    if (result != BRIO_OK) release_recipe(kept);
    brio_raise_if_failed(lua, result, &error);
}

brio_result brio_read_number_input(brio_value input, const char *what, double *out, brio_error *error) {
    if (input.type == BRIO_TYPE_NONE) return BRIO_OK;
    if (input.type != BRIO_TYPE_NUMBER)
        return BRIO_INVALID(error, "%s is %s; it must be a number", what, brio_type_name(input.type));
    *out = input.as.number;
    return isfinite(*out) ? BRIO_OK : BRIO_INVALID(error, "%s is %g; it must be a finite number", what, *out);
}

brio_result brio_read_point_input(const brio_value inputs[2], const char *what, bool size, brio_vec2 *out,
                                  brio_error *error) {
    if (inputs[0].type == BRIO_TYPE_NONE) return BRIO_OK;
    if (inputs[0].type == BRIO_TYPE_VEC2 && inputs[1].type == BRIO_TYPE_NONE) {
        *out = inputs[0].as.vec2;
        return BRIO_OK;
    }
    if (inputs[1].type == BRIO_TYPE_NONE && !size)
        return BRIO_INVALID(error, "%s is %s; it must be two numbers", what, brio_type_name(inputs[0].type));
    BRIO_TRY(brio_read_number_input(inputs[0], what, &out->x, error));
    out->y = out->x;
    return brio_read_number_input(inputs[1], what, &out->y, error);
}
