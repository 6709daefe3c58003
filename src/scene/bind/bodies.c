/* Physics in Lua: `physics{}`, and the `body` of an entity. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"

#include <brio/physics.h>

#include <string.h>
#include <strings.h>

#define BODY_TYPE "body"
#define VELOCITY_TYPE "velocity"

/* Their addresses are keys of the registry: the world's physics, and each entity's table of callbacks. */
static const char physics_key = 0, callbacks_key = 0;

static const char *const type_names[] = {"dynamic", "static", "kinematic", NULL};
static const char *const option_names[] = {
    "mass",   "type",     "shape", "width", "height",         "radius",     "density",     "friction", "elasticity",
    "sensor", "velocity", "spin",  "drag",  "fixed_rotation", "on_collide", "on_separate", NULL};

/* A signal's function is asked about any time, and bodies know only the last tick. */
static brio_physics *physics_of(lua_State *lua) {
    if (scene_of(lua)->signal_depth > 0) {
        brio_raise_error(lua, "physics cannot be used inside a signal's function; use a script or a callback");
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &physics_key);
    brio_physics *physics = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return physics;
}

static void set_number(lua_State *lua, const char *key, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

typedef struct contact_call {
    const brio_contact *contact;
    bool begins;
} contact_call;

/* The other may be destroyed before they part, and must still be the same object then, with its `data`. So the table
 * of callbacks holds it for as long as they touch. */
static void push_other(lua_State *lua, int callbacks, const contact_call *call) {
    lua_Integer key = (lua_Integer)call->contact->other.bits;
    if (call->begins) {
        brio_push_entity(lua, call->contact->other);
        if (!brio_has_field(lua, callbacks, "on_separate")) return;
        lua_pushvalue(lua, -1);
    } else {
        lua_rawgeti(lua, callbacks, key);
        lua_pushnil(lua);
    }
    lua_rawseti(lua, callbacks, key);
}

static int run_callback(lua_State *lua) {
    const contact_call *call = lua_touserdata(lua, 1);
    const brio_contact *contact = call->contact;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &callbacks_key);
    brio_push_entity(lua, contact->entity);
    if (lua_rawget(lua, -2) != LUA_TTABLE) return 0;
    int callbacks = lua_gettop(lua);
    bool listens = lua_getfield(lua, callbacks, call->begins ? "on_collide" : "on_separate") != LUA_TNIL;
    brio_push_entity(lua, contact->entity);
    push_other(lua, callbacks, call);
    if (!listens) return 0;
    if (call->begins) {
        lua_createtable(lua, 0, 5);
        set_number(lua, "x", contact->point.x);
        set_number(lua, "y", contact->point.y);
        set_number(lua, "normal_x", contact->normal.x);
        set_number(lua, "normal_y", contact->normal.y);
        set_number(lua, "speed", contact->speed);
    }
    lua_call(lua, call->begins ? 3 : 2, 0);
    return 0;
}

static brio_result on_collide(void *user, const brio_contact *contact, brio_error *error) {
    return brio_call_protected(((brio_scene *)user)->lua, run_callback, &(contact_call){contact, true}, error);
}

static brio_result on_separate(void *user, const brio_contact *contact, brio_error *error) {
    return brio_call_protected(((brio_scene *)user)->lua, run_callback, &(contact_call){contact, false}, error);
}

/* Takes {x, y} off the stack. */
static brio_vec2 pop_pair(lua_State *lua, const char *name) {
    int pair = lua_gettop(lua);
    if (!lua_istable(lua, pair) || brio_push_ordered_keys(lua, pair) != 2 || lua_rawgeti(lua, pair, 1) != LUA_TNUMBER ||
        lua_rawgeti(lua, pair, 2) != LUA_TNUMBER) {
        brio_raise_error(lua, "%s must be two numbers: {x, y}", name);
    }
    brio_vec2 vector = {lua_tonumber(lua, -2), lua_tonumber(lua, -1)};
    lua_settop(lua, pair - 1);
    return vector;
}

/* As an emitter takes it: {x, y}, { x =, y = }, or another's velocity. */
static brio_vec2 pop_velocity(lua_State *lua) {
    const char *name = "body: velocity";
    if (luaL_callmeta(lua, -1, "__members")) lua_remove(lua, -2);
    int table = lua_gettop(lua);
    if (!lua_istable(lua, table) || lua_rawlen(lua, table) > 0) return pop_pair(lua, name);
    brio_check_options(lua, table, name, (const char *const[]){"x", "y", NULL});
    brio_vec2 velocity;
    velocity.x = brio_number_field(lua, table, "x", 0, name);
    velocity.y = brio_number_field(lua, table, "y", 0, name);
    lua_settop(lua, table - 1);
    return velocity;
}

static int32_t to_type(lua_State *lua, int index) {
    const char *given = lua_tostring(lua, index);
    for (int32_t i = 0; type_names[i]; i++) {
        if (strcasecmp(given, type_names[i]) == 0) return i;
    }
    brio_raise_error(lua, "body: type is \"%.60s\"; it must be \"dynamic\", \"static\" or \"kinematic\"", given);
}

static void read_shape(lua_State *lua, int table, brio_body_desc *desc, brio_vec2 points[BRIO_MAX_BODY_POINTS]) {
    int type = lua_getfield(lua, table, "shape");
    if (type == LUA_TTABLE) {
        brio_check_keys(lua, -1, "body: shape", (const char *const[]){NULL});
        desc->shape = BRIO_BODY_POLYGON;
        desc->points = points;
        desc->point_count = (size_t)lua_rawlen(lua, -1); /* the library refuses too many before it looks at any */
        for (size_t i = 0; i < desc->point_count && i < BRIO_MAX_BODY_POINTS; i++) {
            lua_rawgeti(lua, -1, (lua_Integer)i + 1);
            points[i] = pop_pair(lua, "body: each point of shape");
        }
    } else if (type == LUA_TSTRING && strcasecmp(lua_tostring(lua, -1), "box") == 0) {
        desc->shape = BRIO_BODY_BOX;
    } else if (type == LUA_TSTRING && strcasecmp(lua_tostring(lua, -1), "circle") == 0) {
        desc->shape = BRIO_BODY_CIRCLE;
    } else if (type != LUA_TNIL) {
        brio_raise_error(lua, "body: shape is \"%.60s\"; it must be \"box\", \"circle\" or a list of points",
                         luaL_tolstring(lua, -1, NULL));
    }
    lua_pop(lua, 1);
}

/* Moves a callback to the table on top of the stack, and returns whether there is one. */
static bool keep_callback(lua_State *lua, int table, const char *key) {
    bool there = brio_push_field(lua, table, key, LUA_TFUNCTION, "body");
    lua_setfield(lua, -2, key);
    return there;
}

/* Other engines' words, for which the nearest by spelling is the wrong one. */
static void refuse_foreign_names(lua_State *lua, int table) {
    static const char *const pairs[][2] = {{"restitution", "elasticity"}, {"bounce", "elasticity"},
                                           {"bounciness", "elasticity"},  {"angular_velocity", "spin"},
                                           {"damping", "drag"},           {"trigger", "sensor"},
                                           {"points", "shape"},           {"vertices", "shape"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        if (!brio_has_field(lua, table, pairs[i][0])) continue;
        brio_raise_error(lua, "body: unknown key \"%s\"; did you mean \"%s\"?", pairs[i][0], pairs[i][1]);
    }
}

static void warn_of_idle_options(lua_State *lua, int table, const brio_body_desc *desc) {
    for (const char *const *key = (const char *const[]){"mass", "density", "drag", NULL}; *key; key++) {
        if (desc->type == BRIO_BODY_DYNAMIC || !brio_has_field(lua, table, *key)) continue;
        brio_warn(lua, "body: %s has no effect on a %s body", *key, type_names[desc->type]);
    }
    for (const char *const *key = (const char *const[]){"friction", "elasticity", NULL}; *key; key++) {
        if (desc->sensor && brio_has_field(lua, table, *key))
            brio_warn(lua, "body: %s has no effect on a sensor", *key);
    }
}

/* Pushes the table of its callbacks. */
static void read_options(lua_State *lua, int table, brio_body_desc *desc, brio_vec2 points[BRIO_MAX_BODY_POINTS]) {
    refuse_foreign_names(lua, table);
    brio_check_options(lua, table, "body", option_names);
    if (brio_push_field(lua, table, "type", LUA_TSTRING, "body")) desc->type = to_type(lua, -1);
    read_shape(lua, table, desc, points);
    desc->width = brio_positive_field(lua, table, "width", "body");
    desc->height = brio_positive_field(lua, table, "height", "body");
    desc->radius = brio_positive_field(lua, table, "radius", "body");
    desc->mass = brio_positive_field(lua, table, "mass", "body");
    desc->density = brio_positive_field(lua, table, "density", "body");
    desc->friction = brio_number_field(lua, table, "friction", 0, "body");
    desc->frictionless = desc->friction == 0 && brio_has_field(lua, table, "friction");
    desc->elasticity = brio_number_field(lua, table, "elasticity", 0, "body");
    desc->drag = brio_number_field(lua, table, "drag", 0, "body");
    desc->sensor = brio_flag_field(lua, table, "sensor", "body");
    desc->fixed_rotation = brio_flag_field(lua, table, "fixed_rotation", "body");
    desc->spin = brio_number_field(lua, table, "spin", 0, "body");
    if (lua_getfield(lua, table, "velocity") != LUA_TNIL) desc->velocity = pop_velocity(lua);
    warn_of_idle_options(lua, table, desc);
    lua_newtable(lua);
    if (keep_callback(lua, table, "on_separate")) desc->on_separate = on_separate;
    if (keep_callback(lua, table, "on_collide") || desc->on_separate) desc->on_collide = on_collide;
}

static int write_body(lua_State *lua) {
    brio_physics *physics = physics_of(lua);
    brio_entity entity = brio_living_entity(lua, "body");
    brio_body_desc desc = BRIO_BODY_DESC(.user = scene_of(lua));
    brio_vec2 points[BRIO_MAX_BODY_POINTS];
    int type = lua_type(lua, 2);
    if (type == LUA_TTABLE) {
        read_options(lua, 2, &desc, points);
    } else if (type == LUA_TSTRING || type == LUA_TBOOLEAN || type == LUA_TNIL) {
        if (type == LUA_TSTRING) desc.type = to_type(lua, 2);
        lua_pushnil(lua);
    } else {
        brio_raise_error(lua, "body is a %s; it must be a table, a type's name, true or nil", luaL_typename(lua, 2));
    }
    int callbacks = lua_gettop(lua);
    brio_error error;
    brio_result result = lua_toboolean(lua, 2) ? brio_body_add(physics, entity, &desc, &error)
                                               : brio_body_remove(physics, entity, &error);
    brio_raise_if_failed(lua, result, &error);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &callbacks_key);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, callbacks);
    lua_rawset(lua, -3);
    return 0;
}

/* What it gives is a view of whatever body the entity has when the view is used. */
static int read_body(lua_State *lua) {
    brio_entity entity = *brio_to_entity(lua, 1);
    if (!brio_alive(scene_of(lua)->world, entity)) brio_refuse_destroyed(lua, entity, NULL);
    if (!brio_has_body(physics_of(lua), entity)) return 0;
    *(brio_entity *)brio_push_object(lua, sizeof entity, BODY_TYPE) = entity;
    lua_pushvalue(lua, 1); /* keeps the note of its destruction */
    lua_setiuservalue(lua, -2, 1);
    return 1;
}

/* The entity of the view that is argument 1. */
static brio_entity living_owner(lua_State *lua, const char *type) {
    brio_entity entity = *(const brio_entity *)luaL_checkudata(lua, 1, type);
    if (!brio_alive(scene_of(lua)->world, entity)) brio_refuse_destroyed(lua, entity, "body");
    return entity;
}

static brio_entity check_body(lua_State *lua) {
    return living_owner(lua, BODY_TYPE);
}

typedef brio_result push_function(brio_physics *, brio_entity, brio_vec2, const brio_vec2 *, brio_error *);

static int push_body(lua_State *lua, const char *name, push_function *push) {
    if (!luaL_testudata(lua, 1, BODY_TYPE)) {
        brio_raise_error(lua, "%s is a method: call it with a colon, as in e.body:%s(x, y)", name, name);
    }
    brio_entity entity = check_body(lua);
    brio_check_method_arguments(lua, name, 4);
    brio_vec2 amount, at = {0, 0};
    amount.x = luaL_checknumber(lua, 2);
    amount.y = luaL_checknumber(lua, 3);
    bool has_point = !lua_isnoneornil(lua, 4) || !lua_isnoneornil(lua, 5);
    if (has_point) {
        at.x = luaL_checknumber(lua, 4);
        at.y = luaL_checknumber(lua, 5);
    }
    brio_error error;
    brio_raise_if_failed(lua, push(physics_of(lua), entity, amount, has_point ? &at : NULL, &error), &error);
    return 0;
}

static int apply_impulse(lua_State *lua) {
    return push_body(lua, "impulse", brio_body_impulse);
}

static int apply_force(lua_State *lua) {
    return push_body(lua, "force", brio_body_force);
}

/* What `body.velocity` gives is a view too, so that `body.velocity.y = 0` reaches the body. */
static brio_vec2 viewed_velocity(lua_State *lua) {
    brio_entity entity = living_owner(lua, VELOCITY_TYPE);
    brio_body_state state;
    brio_error error;
    brio_raise_if_failed(lua, brio_body_get(physics_of(lua), entity, &state, &error), &error);
    return state.velocity;
}

/* The member that argument 2 names or numbers. */
static double *axis_of(lua_State *lua, brio_vec2 *velocity) {
    const char *key = luaL_checkstring(lua, 2);
    if (strcmp(key, "x") == 0 || strcmp(key, "1") == 0) return &velocity->x;
    if (strcmp(key, "y") == 0 || strcmp(key, "2") == 0) return &velocity->y;
    brio_raise_error(lua, "body: unknown key \"velocity.%.60s\"; it has x and y", key);
}

static double assigned_number(lua_State *lua, const char *prefix) {
    if (lua_type(lua, 3) == LUA_TNUMBER) return lua_tonumber(lua, 3);
    brio_raise_error(lua, "body: %s%s is a %s; it must be a number", prefix, lua_tostring(lua, 2),
                     luaL_typename(lua, 3));
}

static int read_axis(lua_State *lua) {
    brio_vec2 velocity = viewed_velocity(lua);
    lua_pushnumber(lua, *axis_of(lua, &velocity));
    return 1;
}

static int write_axis(lua_State *lua) {
    brio_vec2 velocity = viewed_velocity(lua);
    double *axis = axis_of(lua, &velocity);
    *axis = assigned_number(lua, "velocity.");
    const brio_entity *entity = lua_touserdata(lua, 1);
    brio_error error;
    brio_raise_if_failed(lua, brio_body_set_velocity(physics_of(lua), *entity, velocity, &error), &error);
    return 0;
}

static int copy_axes(lua_State *lua) {
    brio_vec2 velocity = viewed_velocity(lua);
    lua_createtable(lua, 0, 2);
    set_number(lua, "x", velocity.x);
    set_number(lua, "y", velocity.y);
    return 1;
}

typedef enum member { VELOCITY, SPIN, MASS, TYPE, IMPULSE, FORCE } member;

static member check_member(lua_State *lua, brio_body_state *state) {
    static const char *const names[] = {"velocity", "spin", "mass", "type", "impulse", "force"};
    brio_error error;
    brio_raise_if_failed(lua, brio_body_get(physics_of(lua), check_body(lua), state, &error), &error);
    const char *given = luaL_checkstring(lua, 2);
    const size_t count = sizeof names / sizeof *names;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(given, names[i]) == 0) return (member)i;
    }
    for (const char *const *option = option_names; *option; option++) {
        if (strcmp(given, *option) != 0) continue;
        brio_raise_error(lua, "body: %s can only be given to a new body, as in e.body = { %s = ... }", given, given);
    }
    return (member)brio_check_word(lua, "body", "key", given, names, count);
}

static int read_member(lua_State *lua) {
    brio_body_state state;
    switch (check_member(lua, &state)) {
    case VELOCITY: *(brio_entity *)brio_push_object(lua, sizeof(brio_entity), VELOCITY_TYPE) = check_body(lua); break;
    case SPIN: lua_pushnumber(lua, state.spin); break;
    case MASS: lua_pushnumber(lua, state.mass); break;
    case TYPE: lua_pushstring(lua, type_names[state.type]); break;
    case IMPULSE: lua_pushcfunction(lua, apply_impulse); break;
    case FORCE: lua_pushcfunction(lua, apply_force); break;
    }
    return 1;
}

static int write_member(lua_State *lua) {
    brio_body_state state;
    member which = check_member(lua, &state);
    const char *name = lua_tostring(lua, 2);
    if (which > SPIN) brio_raise_error(lua, "body: %s can only be read; assign a new body to change it", name);
    lua_settop(lua, 3);
    brio_error error;
    brio_result result = which == SPIN
                             ? brio_body_set_spin(physics_of(lua), check_body(lua), assigned_number(lua, ""), &error)
                             : brio_body_set_velocity(physics_of(lua), check_body(lua), pop_velocity(lua), &error);
    brio_raise_if_failed(lua, result, &error);
    return 0;
}

static int same_body(lua_State *lua) {
    const brio_entity *a = luaL_testudata(lua, 1, BODY_TYPE), *b = luaL_testudata(lua, 2, BODY_TYPE);
    lua_pushboolean(lua, a && b && a->bits == b->bits);
    return 1;
}

static int set_physics(lua_State *lua) {
    brio_physics *physics = physics_of(lua);
    if (lua_gettop(lua) != 1 || !lua_istable(lua, 1)) {
        brio_raise_error(lua, "physics takes one table, in braces: physics{ ... }");
    }
    brio_check_options(lua, 1, "physics", (const char *const[]){"gravity", NULL});
    int type = lua_getfield(lua, 1, "gravity");
    if (type == LUA_TNIL) return 0;
    brio_vec2 gravity =
        type == LUA_TNUMBER ? (brio_vec2){0, lua_tonumber(lua, -1)} : pop_pair(lua, "physics: gravity, if no number,");
    brio_error error;
    brio_raise_if_failed(lua, brio_physics_set_gravity(physics, gravity, &error), &error);
    return 0;
}

void brio_open_bodies(lua_State *lua) {
    /* Now, and not with the first body: that may come during a tick, when no system can be added. */
    brio_physics *physics;
    brio_error error;
    const brio_physics_desc desc = {.struct_size = sizeof desc};
    brio_raise_if_failed(lua, brio_physics_add(scene_of(lua)->world, &desc, &physics, &error), &error);
    lua_pushlightuserdata(lua, physics);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &physics_key);
    brio_push_weak_table(lua, "k"); /* a living entity's object is kept by its object registry */
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &callbacks_key);

    const luaL_Reg events[] = {{"__index", read_member}, {"__newindex", write_member}, {"__eq", same_body}, {0}};
    const luaL_Reg axes[] = {{"__index", read_axis}, {"__newindex", write_axis}, {"__members", copy_axes}, {0}};
    brio_define_type(lua, BODY_TYPE, events);
    brio_define_type(lua, VELOCITY_TYPE, axes);
    brio_add_entity_field(lua, "body", read_body, write_body);
    lua_register(lua, "physics", set_physics);
}
