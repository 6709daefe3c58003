/* gradient{} and pattern{}. */
#include "scene/bind/recipes.h"
#include "scene/mistakes/mistakes.h"

#include "base/error.h"

#include <brio/gradient.h>

#include <math.h>

/* A gradient's inputs. A point has two, and so has each stop: its position and its colour. */
enum { ANGLE, FROM, TO = FROM + 2, RADIUS = TO + 2, FOCUS = RADIUS + 2, STOPS = FOCUS + 2 };

typedef struct gradient_recipe {
    recipe head;
    brio_paint_type type;
    brio_extend extend;
    bool relative;
    bool stops_move, radius_moves;
    uint32_t count;
    brio_ease eases[];
} gradient_recipe;

static brio_result read_stop(const brio_value inputs[2], brio_paint_stop *out, brio_error *error) {
    double at = 0;
    BRIO_TRY(brio_read_number_input(inputs[0], "its position", &at, error));
    out->at = (float)fmin(fmax(at, -1e15), 1e15);
    if (inputs[1].type == BRIO_TYPE_STRING) return brio_color_parse(inputs[1].as.string, &out->color, error);
    if (inputs[1].type != BRIO_TYPE_COLOR)
        return BRIO_INVALID(error, "it is %s; it must be a colour", brio_type_name(inputs[1].type));
    out->color = inputs[1].as.color;
    return BRIO_OK;
}

static brio_color color_between(const brio_paint_stop *from, const brio_paint_stop *to, float at) {
    double fraction = brio_ease_at(&to->ease, (double)(at - from->at) / (double)(to->at - from->at));
    return brio_color_mix(from->color, to->color, (float)fraction);
}

/* A stop that moves cannot pass the one before it. It may leave the gradient, as a highlight that sweeps across does.
 */
static void confine_stops(brio_paint_stop *stops, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) stops[i].at = fmaxf(stops[i].at, stops[i - 1].at);
    for (brio_paint_stop *to = stops + 1; to < stops + count; to++) {
        const brio_paint_stop from = to[-1];
        if (from.at < 0 && to->at > 0) to[-1].color = color_between(&from, to, 0);
        if (from.at < 1 && to->at > 1) {
            to->color = color_between(&from, to, 1);
            break;
        }
    }
    /* Of several beyond one end, only the nearest shows there. */
    for (uint32_t i = count - 1; i > 0; i--) {
        if (stops[i].at <= 0) stops[i - 1].color = stops[i].color;
    }
    for (uint32_t i = 1; i < count; i++) {
        if (stops[i - 1].at >= 1) stops[i].color = stops[i - 1].color;
    }
    for (uint32_t i = 0; i < count; i++) stops[i].at = fminf(fmaxf(stops[i].at, 0), 1);
}

static brio_result read_stops(const gradient_recipe *self, const brio_value *inputs, brio_paint_stop *stops,
                              brio_error *error) {
    for (uint32_t i = 0; i < self->count; i++, inputs += 2) {
        stops[i].ease = self->eases[i];
        brio_result result = read_stop(inputs, &stops[i], error);
        if (result != BRIO_OK) return BRIO_FAIL_WITHIN(error, result, "gradient: stop %u", i + 1);
    }
    if (self->stops_move) confine_stops(stops, self->count);
    return BRIO_OK;
}

static brio_result read_geometry(const gradient_recipe *self, const brio_value *inputs, brio_vec2 points[4],
                                 brio_gradient_desc *desc, brio_error *error) {
    static const char *const names[] = {"from", "to", "radius", "focus"};
    const brio_vec2 **fields[] = {&desc->from, &desc->to, &desc->radius, &desc->focus};
    BRIO_TRY(brio_read_number_input(inputs[ANGLE], "angle", &desc->angle, error));
    for (int i = 0; i < 4; i++) {
        const int at = FROM + 2 * i;
        if (inputs[at].type == BRIO_TYPE_NONE) continue;
        BRIO_TRY(brio_read_point_input(&inputs[at], names[i], at == RADIUS, &points[i], error));
        if (at == RADIUS && self->radius_moves) points[i] = (brio_vec2){fmax(points[i].x, 0), fmax(points[i].y, 0)};
        *fields[i] = &points[i];
    }
    return BRIO_OK;
}

static brio_result make_gradient(const recipe *how, const brio_value *inputs, brio_value *out, brio_error *error) {
    const gradient_recipe *self = (const gradient_recipe *)how;
    brio_gradient_desc desc =
        BRIO_GRADIENT_DESC(.allocator = how->allocator, .type = self->type, .extend = self->extend,
                           .stop_count = self->count, .relative = self->relative);
    brio_vec2 points[4];
    BRIO_TRY(brio_within(error, read_geometry(self, inputs, points, &desc, error), "gradient"));
    brio_paint_stop *stops = brio_allocate(&how->allocator, self->count, sizeof *stops);
    if (!stops) return BRIO_NO_MEMORY(error);
    desc.stops = stops;
    out->type = BRIO_TYPE_PAINT;
    brio_result result = read_stops(self, inputs + STOPS, stops, error);
    if (result == BRIO_OK) result = brio_gradient_create(&desc, &out->as.paint, error);
    brio_free(&how->allocator, stops);
    return result;
}

static size_t read_word(lua_State *lua, const char *name, const char *key, const char *const *words, size_t count,
                        size_t usual) {
    if (brio_push_field(lua, 1, key, LUA_TSTRING, name))
        usual = brio_check_word(lua, name, key, lua_tostring(lua, -1), words, count);
    lua_pop(lua, 1);
    return usual;
}

static brio_extend read_extend(lua_State *lua, const char *name, brio_extend usual) {
    static const char *const words[] = {"pad", "repeat", "reflect", "none"};
    return (brio_extend)read_word(lua, name, "extend", words, BRIO_COUNT(words), usual);
}

/* Entry `i` of the table that is argument 1: a colour, or {fraction, colour [, ease]}. */
static void add_stop(lua_State *lua, input_list *list, gradient_recipe *how, uint32_t i, bool placed) {
    int top = lua_gettop(lua), entry = top + 3;
    const char *what = lua_pushfstring(lua, "stop %d", (int)i + 1), *name = lua_pushfstring(lua, "gradient: %s", what);
    if ((lua_rawgeti(lua, 1, i + 1) == LUA_TTABLE) != placed)
        brio_raise_error(lua, "%s: either all stops are {fraction, colour} or none is", name);
    how->eases[i] = (brio_ease){0};
    if (placed) {
        brio_check_keys(lua, entry, name, (const char *const[]){NULL});
        if (lua_rawlen(lua, entry) < 2 || lua_rawlen(lua, entry) > 3 || lua_rawgeti(lua, entry, 1) == LUA_TSTRING)
            brio_raise_error(lua, "%s must be {fraction, colour} or {fraction, colour, ease}", name);
        brio_add_input(lua, list, BRIO_TYPE_NUMBER, what);
        how->stops_move = how->stops_move || list->items[list->count - 1].type == BRIO_TYPE_SIGNAL;
        lua_rawgeti(lua, entry, 3);
        how->eases[i] = brio_to_ease(lua, -1, name);
        if (i == 0 && !lua_isnil(lua, -1)) brio_warn(lua, "%s: " EASE_ON_FIRST, name);
        lua_rawgeti(lua, entry, 2);
    } else {
        list->items[list->count++] = (brio_value)BRIO_NUMBER(i > 0 ? (double)i / (how->count - 1) : 0);
    }
    brio_add_input(lua, list, BRIO_TYPE_COLOR, what);
    lua_settop(lua, top);
}

/* Keys that would do nothing, or that contradict each other. */
static void check_geometry(lua_State *lua, brio_paint_type type) {
    static const char *const radial_keys[] = {"radius", "focus"};
    for (size_t i = 0; i < BRIO_COUNT(radial_keys) && type != BRIO_PAINT_RADIAL; i++) {
        if (brio_has_field(lua, 1, radial_keys[i]))
            brio_raise_error(lua, "gradient: %s needs type = \"radial\"", radial_keys[i]);
    }
    bool centre = brio_has_field(lua, 1, "center"), from = brio_has_field(lua, 1, "from");
    bool to = brio_has_field(lua, 1, "to");
    if (centre && type == BRIO_PAINT_LINEAR)
        brio_raise_error(lua, "gradient: center needs type = \"radial\" or \"conic\"; a linear one has from and to");
    if (centre && from) brio_raise_error(lua, "gradient: from is its center; give one of the two");
    if (to && brio_has_field(lua, 1, "radius")) brio_warn(lua, "gradient: to has no effect with a radius");
    if (to && (from || type == BRIO_PAINT_CONIC) && brio_has_field(lua, 1, "angle"))
        brio_warn(lua, "gradient: angle has no effect where from and to give the direction");
    if (type == BRIO_PAINT_CONIC && brio_has_field(lua, 1, "extend"))
        brio_warn(lua, "gradient: extend has no effect on a conic one, which has no ends");
}

/* Other programs measure these in fractions of the box. */
static void warn_of_fractions(lua_State *lua, const input_list *list) {
    bool small = list->items[TO].type != BRIO_TYPE_NONE || list->items[RADIUS].type != BRIO_TYPE_NONE;
    bool any = false;
    for (const brio_value *item = list->items + FROM; item < list->items + STOPS; item++) {
        if (item->type == BRIO_TYPE_NONE) continue;
        small = small && item->type == BRIO_TYPE_NUMBER && item->as.number >= 0 && item->as.number <= 1;
        any = any || (small && item->as.number > 0);
    }
    if (small && any)
        brio_warn(lua, "gradient: its points and radius are in units; for fractions of the box add relative = true");
}

static int call_gradient(lua_State *lua) {
    static const char *const keys[] = {"type",   "angle", "from",     "to",     "center",
                                       "radius", "focus", "relative", "extend", NULL};
    static const char *const types[] = {"linear", "radial", "conic"};
    size_t count = lua_istable(lua, 1) ? (size_t)lua_rawlen(lua, 1) : 0;
    if (count > BRIO_MAX_PAINT_STOPS)
        brio_raise_error(lua, "gradient: it has %zu stops; the limit is %d", count, BRIO_MAX_PAINT_STOPS);
    input_list list = brio_begin_inputs(lua, "gradient", "{ \"red\", \"blue\" }", keys, STOPS + 2 * count);
    if (count == 0) brio_raise_error(lua, "gradient needs at least one colour, as in gradient{ \"red\", \"blue\" }");
    size_t size = sizeof(gradient_recipe) + count * sizeof(brio_ease);
    gradient_recipe *how = lua_newuserdatauv(lua, size, 0);
    *how = (gradient_recipe){{make_gradient, BRIO_TYPE_PAINT}, .count = (uint32_t)count};
    how->type = (brio_paint_type)read_word(lua, "gradient", "type", types, BRIO_COUNT(types), BRIO_PAINT_LINEAR);
    how->extend = read_extend(lua, "gradient", BRIO_EXTEND_PAD);
    how->relative = brio_flag_field(lua, 1, "relative", "gradient");
    check_geometry(lua, how->type);

    brio_add_number_input(lua, &list, "angle");
    brio_add_point_input(lua, &list, brio_has_field(lua, 1, "center") ? "center" : "from", false);
    brio_add_point_input(lua, &list, "to", false);
    brio_add_point_input(lua, &list, "radius", true);
    brio_add_point_input(lua, &list, "focus", false);
    how->radius_moves = list.items[RADIUS].type == BRIO_TYPE_SIGNAL || list.items[RADIUS + 1].type == BRIO_TYPE_SIGNAL;
    if (!brio_has_field(lua, 1, "relative") && !brio_has_field(lua, 1, "extend") && scene_of(lua)->signal_depth == 0)
        warn_of_fractions(lua, &list);
    bool placed = lua_rawgeti(lua, 1, 1) == LUA_TTABLE;
    for (uint32_t i = 0; i < count; i++) add_stop(lua, &list, how, i, placed);
    brio_push_made(lua, &list, &how->head, size);
    return 1;
}

/* A pattern's inputs follow its angle. */
enum { OFFSET = 1, SCALE = OFFSET + 2, PATTERN_INPUTS = SCALE + 2 };

typedef struct pattern_recipe {
    recipe head;
    const brio_image *image;
    brio_extend extend;
} pattern_recipe;

static brio_result make_pattern(const recipe *how, const brio_value *inputs, brio_value *out, brio_error *error) {
    const pattern_recipe *self = (const pattern_recipe *)how;
    brio_vec2 scale = {1, 1};
    brio_pattern_desc desc =
        BRIO_PATTERN_DESC(.allocator = how->allocator, .image = self->image, .extend = &self->extend, .scale = &scale);
    BRIO_TRY(brio_read_number_input(inputs[ANGLE], "pattern: angle", &desc.angle, error));
    BRIO_TRY(brio_read_point_input(&inputs[OFFSET], "pattern: offset", false, &desc.offset, error));
    BRIO_TRY(brio_read_point_input(&inputs[SCALE], "pattern: scale", true, &scale, error));
    out->type = BRIO_TYPE_PAINT;
    return brio_pattern_create(&desc, &out->as.paint, error);
}

static int call_pattern(lua_State *lua) {
    static const char *const keys[] = {"image", "offset", "scale", "angle", "extend", NULL};
    input_list list = brio_begin_inputs(lua, "pattern", "{ \"bricks.png\" }", keys, PATTERN_INPUTS);
    size_t unnamed = (size_t)lua_rawlen(lua, 1);
    int type = unnamed ? lua_rawgeti(lua, 1, 1) : lua_getfield(lua, 1, "image");
    if (type != LUA_TSTRING || unnamed + brio_has_field(lua, 1, "image") != 1)
        brio_raise_error(lua, "pattern needs one image, as in pattern{ \"bricks.png\" }");
    pattern_recipe how = {{make_pattern, BRIO_TYPE_PAINT}};
    how.image = brio_to_value(lua, -1, BRIO_TYPE_IMAGE, "pattern: image").as.image;
    how.extend = read_extend(lua, "pattern", BRIO_EXTEND_REPEAT);
    brio_add_number_input(lua, &list, "angle");
    brio_add_point_input(lua, &list, "offset", false);
    brio_add_point_input(lua, &list, "scale", true);
    brio_push_made(lua, &list, &how.head, sizeof how);
    return 1;
}

static int refuse_field(lua_State *lua) {
    brio_raise_error(lua, "a gradient or a pattern has no fields, and cannot be changed; make another, or give its "
                          "members keys");
}

void brio_open_gradients(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__gc", brio_release_holder},
                                       {"__eq", brio_holders_equal},
                                       {"__index", refuse_field},
                                       {"__newindex", refuse_field},
                                       {NULL, NULL}};
    brio_define_type(lua, PAINT_TYPE, methods);
    lua_register(lua, "gradient", call_gradient);
    lua_register(lua, "pattern", call_pattern);
}
