/* The figures: path.circle{}, path.star{} and the like. */
#include "scene/bind/recipes.h"

#include "base/error.h"

#include <brio/figures.h>

#include <math.h>

#define USUAL_RADIUS 50 /* as a circle's */

enum { MOST_MEMBERS = 6 };

typedef enum member_sort { NUMBER, LENGTH, COUNT, POINT } member_sort;

typedef struct member {
    const char *name;
    member_sort sort;
    brio_vec2 usual; /* a number is in x; NaN if it follows from the others */
} member;

typedef struct figure {
    const char *name, *example;
    brio_result (*make)(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                        brio_error *error);
    member members[MOST_MEMBERS + 1];
    bool rounds; /* its last member is a radius for brio_outline_round */
} figure;

typedef struct figure_recipe {
    recipe head;
    const figure *figure;
    bool moves[MOST_MEMBERS];
} figure_recipe;

static double given_or(brio_vec2 number, double otherwise) {
    return isnan(number.x) ? otherwise : number.x;
}

static brio_result make_circle(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                               brio_error *error) {
    double radius = members[0].x;
    return brio_outline_ellipse(allocator, (brio_rect){-radius, -radius, 2 * radius, 2 * radius}, out, error);
}

static brio_result make_rect(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                             brio_error *error) {
    double width = members[0].x, height = members[1].x, radius = members[2].x;
    return brio_outline_rect(allocator, (brio_rect){-width / 2, -height / 2, width, height},
                             (const double[]){radius, radius, radius, radius}, out, error);
}

static brio_result make_polygon(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                                brio_error *error) {
    return brio_outline_polygon(allocator, (int32_t)members[0].x, members[1].x, out, error);
}

static brio_result make_star(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                             brio_error *error) {
    double radius = members[1].x;
    return brio_outline_star(allocator, (int32_t)members[0].x, radius, given_or(members[2], radius / 2), out, error);
}

static brio_result make_pie(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                            brio_error *error) {
    double from = members[2].x, to = given_or(members[3], from + 360);
    return brio_outline_pie(allocator, members[0].x, members[1].x, from, to, members[4].x, out, error);
}

static brio_result make_arc(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                            brio_error *error) {
    double from = members[1].x;
    return brio_outline_arc(allocator, members[0].x, from, given_or(members[2], from + 360), out, error);
}

static brio_result make_arrow(const brio_allocator *allocator, const brio_vec2 *members, brio_outline **out,
                              brio_error *error) {
    double width = members[2].x, head_width = given_or(members[3], 3 * width);
    return brio_outline_arrow(allocator, members[0], members[1], width, head_width, given_or(members[4], head_width),
                              out, error);
}

// clang-format off
#define DERIVED {(double)NAN}
#define RADIUS {"radius", LENGTH, {USUAL_RADIUS}}
#define ROUND {"round", LENGTH}
static const figure figures[] = {
    {"path.circle", "{ radius = 80 }", make_circle, {RADIUS}},
    {"path.rect", "{ width = 160, height = 80, radius = 20 }", make_rect,
     {{"width", LENGTH, {100}}, {"height", LENGTH, {100}}, {"radius", LENGTH}}},
    {"path.polygon", "{ 6, radius = 80 }", make_polygon, {{"sides", COUNT, {6}}, RADIUS, ROUND}, true},
    {"path.star", "{ 5, radius = 80 }", make_star,
     {{"tips", COUNT, {5}}, RADIUS, {"inner_radius", LENGTH, DERIVED}, ROUND}, true},
    {"path.pie", "{ radius = 80, from = 0, to = 90 }", make_pie,
     {RADIUS, {"inner_radius", LENGTH}, {"from"}, {"to", NUMBER, DERIVED}, ROUND}},
    {"path.arc", "{ radius = 80, from = 0, to = 90 }", make_arc, {RADIUS, {"from"}, {"to", NUMBER, DERIVED}}},
    {"path.arrow", "{ to = {200, 0}, width = 10 }", make_arrow,
     {{"from", POINT}, {"to", POINT, {100, 0}}, {"width", LENGTH, {10}}, {"head_width", LENGTH, DERIVED},
      {"head_length", LENGTH, DERIVED}, ROUND}, true},
};
// clang-format on

/* What a signal gives is held to its range, since an ease may overshoot. */
static brio_result read_member(const member *row, const brio_value *input, bool moves, brio_vec2 *out,
                               brio_error *error) {
    *out = row->usual;
    if (row->sort == POINT) return brio_read_point_input(input, row->name, false, out, error);
    BRIO_TRY(brio_read_number_input(*input, row->name, &out->x, error));
    if (moves && row->sort == LENGTH) out->x = fmax(out->x, 0);
    if (moves && row->sort == COUNT) out->x = fmax(floor(out->x + 1e-9), 3);
    if (row->sort == LENGTH && out->x < 0)
        return BRIO_INVALID(error, "%s is %g; it must be 0 or more", row->name, out->x);
    if (row->sort != COUNT || (out->x == floor(out->x) && fabs(out->x) <= BRIO_MAX_FIGURE_CORNERS)) return BRIO_OK;
    return BRIO_INVALID(error, "%s is %.10g; it must be a whole number up to %d", row->name, out->x,
                        BRIO_MAX_FIGURE_CORNERS);
}

static brio_result build(const figure_recipe *self, const brio_value *inputs, brio_outline **out, brio_error *error) {
    brio_vec2 members[MOST_MEMBERS];
    double last = 0;
    for (size_t i = 0; self->figure->members[i].name; i++) {
        const member *row = &self->figure->members[i];
        BRIO_TRY(read_member(row, inputs, self->moves[i], &members[i], error));
        inputs += row->sort == POINT ? 2 : 1;
        last = members[i].x;
    }
    if (!self->figure->rounds || last == 0) return self->figure->make(&self->head.allocator, members, out, error);
    brio_outline *sharp;
    BRIO_TRY(self->figure->make(&self->head.allocator, members, &sharp, error));
    brio_result result = brio_outline_round(sharp, last, out, error);
    brio_outline_release(sharp);
    return result;
}

static brio_result make_figure(const recipe *how, const brio_value *inputs, brio_value *out, brio_error *error) {
    const figure_recipe *self = (const figure_recipe *)how;
    out->type = BRIO_TYPE_OUTLINE;
    return brio_within(error, build(self, inputs, &out->as.outline, error), self->figure->name);
}

static int call_figure(lua_State *lua) {
    const figure *chosen = &figures[lua_tointeger(lua, lua_upvalueindex(1))];
    const char *keys[MOST_MEMBERS + 1];
    for (size_t i = 0; i <= MOST_MEMBERS; i++) keys[i] = chosen->members[i].name;
    input_list list = brio_begin_inputs(lua, chosen->name, chosen->example, keys, (size_t)2 * MOST_MEMBERS);
    size_t unnamed = (size_t)lua_rawlen(lua, 1);
    if (unnamed > (chosen->members[0].sort == COUNT)) {
        brio_raise_error(lua, "%s: its values need names, as in %s%s", chosen->name, chosen->name, chosen->example);
    }
    if (unnamed && brio_has_field(lua, 1, keys[0]))
        brio_raise_error(lua, "%s: %s is given twice, with its name and without", chosen->name, keys[0]);
    figure_recipe how = {{make_figure, BRIO_TYPE_OUTLINE}, chosen};
    for (size_t i = 0; keys[i]; i++) {
        if (i < unnamed) {
            lua_rawgeti(lua, 1, 1);
            brio_add_input(lua, &list, BRIO_TYPE_NUMBER, keys[i]);
        } else if (chosen->members[i].sort == POINT) {
            brio_add_point_input(lua, &list, keys[i], false);
        } else {
            brio_add_number_input(lua, &list, keys[i]);
        }
        how.moves[i] = list.items[list.count - 1].type == BRIO_TYPE_SIGNAL;
    }
    brio_push_made(lua, &list, &how.head, sizeof how);
    return 1;
}

void brio_add_figures(lua_State *lua) {
    for (size_t i = 0; i < BRIO_COUNT(figures); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, call_figure, 1);
        lua_setfield(lua, -2, figures[i].name + sizeof "path." - 1);
    }
}
