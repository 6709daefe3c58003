/* A gradient, a pattern or a figure is made from inputs, any of which may be a signal. If none is, Lua gets the value.
 * Otherwise it gets a signal, which makes the value for each time. */
#ifndef BRIO_SCENE_BIND_RECIPES_H
#define BRIO_SCENE_BIND_RECIPES_H

#include "scene/bind/bind.h"

/* The first member of a struct with all that is no input. It is copied by its bytes. */
typedef struct recipe recipe;
struct recipe {
    /* It gives a reference, and calls no Lua. An input that was not given has no type. */
    brio_result (*make)(const recipe *self, const brio_value *inputs, brio_value *out, brio_error *error);
    brio_type type; /* of what it makes */
    brio_allocator allocator;
};

/* They are read from the table that is argument 1. */
typedef struct input_list {
    const char *name; /* of the function, for messages */
    int keep;         /* the stack index of a table that keeps alive what they borrow */
    brio_value *items;
    size_t count;
    bool moves;
} input_list;

/* Checks the argument, and pushes room for `most` inputs. `example` follows the name in a message. */
input_list brio_begin_inputs(lua_State *lua, const char *name, const char *example, const char *const *keys,
                             size_t most);
/* Pops a number or a colour, or a signal that gives one. */
void brio_add_input(lua_State *lua, input_list *list, brio_type type, const char *what);
void brio_add_number_input(lua_State *lua, input_list *list, const char *key);
/* Two inputs: a signal for each number, or one for both. With `size`, one number stands for both. */
void brio_add_point_input(lua_State *lua, input_list *list, const char *key, bool size);
/* Pushes the value or the signal. */
void brio_push_made(lua_State *lua, const input_list *list, recipe *how, size_t size);

/* For `make`. They leave *out alone if the input was not given. */
brio_result brio_read_number_input(brio_value input, const char *what, double *out, brio_error *error);
brio_result brio_read_point_input(const brio_value inputs[2], const char *what, bool size, brio_vec2 *out,
                                  brio_error *error);

#endif
