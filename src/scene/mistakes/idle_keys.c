/* Keys of a new node that do nothing with the others that it is given. idle_particles.c has an emitter's. */
#include "scene/mistakes/mistakes.h"

#include "draw/image.h"

#include <brio/clock.h>
#include <brio/driver.h>

#include <math.h>
#include <string.h>

#define IDLE_TRIM "%s: trim has no effect without a stroke, such as stroke = { 4, \"white\" }"

/* A table whose members do nothing unless one of these is set. */
static const char *const switches[][5] = {{"wobble", "wobble.amplitude"},
                                          {"trail", "trail.count"},
                                          {"stroke", "stroke.width", "stroke.color"},
                                          {"outline", "outline.width"},
                                          {"shadow", "shadow.x", "shadow.y", "shadow.blur"},
                                          {"mask", "mask.node"},
                                          {"displace", "displace.node"},
                                          {"glow", "glow.radius"},
                                          {"bloom", "bloom.strength"},
                                          {"flash", "flash.amount"},
                                          {"haze", "haze.amount"},
                                          {"ripple", "ripple.amount"},
                                          {"directional_blur", "directional_blur.amount"},
                                          {"grid", "grid.columns", "grid.rows"}};

static const char *const text_keys[] = {"size",  "font",        "weight",         "italic",
                                        "align", "line_height", "letter_spacing", "gap"};

/* Whether the key has a value, or else a member of it. */
static bool is_given(const setting_list *list, const char *key) {
    size_t length = strlen(key);
    for (size_t i = 0; i < list->count; i++) {
        const char *name = list->items[i].name;
        if (list->items[i].value.type == BRIO_TYPE_NONE || name[0] != key[0] || strncmp(name, key, length) != 0)
            continue;
        if (name[length] == '\0' || name[length] == '.') return true;
    }
    return false;
}

/* A scene that names the table a second time may switch it on there. */
static void check_table(lua_State *lua, const setting_list *list, const char *const *row) {
    if (!is_given(list, row[0]) || brio_find_property(list->kind, row[0])) return; /* a shape's outline is no table */
    for (const char *const *needed = row + 1; *needed; needed++) {
        if (is_given(list, *needed)) return;
    }
    if (brio_count_mentions(lua, row[0]) == 1)
        brio_warn(lua, "%s: %s has no effect without %s%s", list->kind->name, row[0], row[1],
                  row[2] ? " or the like" : "");
}

/* A scene that names `image` or `grid` anywhere else may give the sprite its frames there. */
static void check_playback(lua_State *lua, const setting_list *list) {
    static const char *const playback_keys[] = {"fps", "speed", "loops", "start_time", "passes", NULL};
    bool still = false;
    for (size_t i = 0; i < list->count; i++) {
        const brio_value *value = &list->items[i].value;
        if (value->type == BRIO_TYPE_IMAGE) still = !value->as.image->atlas;
    }
    for (const char *const *key = playback_keys; still && *key; key++) {
        if (!is_given(list, *key) || is_given(list, "grid") || brio_is_field_used(lua, *key)) continue;
        if (brio_count_mentions(lua, "grid") > 0 || brio_count_mentions(lua, "image") > brio_has_field(lua, 1, "image"))
            return;
        brio_warn(lua, "sprite: %s has no effect on a still image; a sheet needs a grid, as in grid = {8, 2}", *key);
    }
}

/* Other engines' masks are hidden by hand. Here a hidden one is empty. */
static void check_mask(lua_State *lua, const setting_list *list) {
    brio_scene *scene = scene_of(lua);
    for (const brio_setting *item = list->items; item < list->items + list->count; item++) {
        if (item->value.type != BRIO_TYPE_ENTITY || strcmp(item->name, "mask.node") != 0) continue;
        brio_driver driver;
        brio_value visible;
        double now = brio_world_now(scene->world);
        if (brio_driver_of(scene->world, item->value.as.entity, "visible", now, &driver, NULL) != BRIO_OK ||
            driver.type != BRIO_DRIVER_CONSTANT ||
            brio_get(scene->world, item->value.as.entity, "visible", now, &visible, NULL) != BRIO_OK)
            continue;
        if (!visible.as.flag && brio_count_mentions(lua, "visible") == 1) {
            brio_warn(lua, "%s: its mask has visible = false, and so is empty; a mask is not drawn anyway",
                      list->kind->name);
        }
    }
}

static void check_text(lua_State *lua, const setting_list *list) {
    static const char *const needs[][4] = {{"fit", "max_width", "max_height", "max_lines"},
                                           {"balance", "max_width"},
                                           {"min_size", "fit"},
                                           {"path_offset", "path"},
                                           {"trim", "stroke"}};
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        bool idle = is_given(list, needs[i][0]);
        for (size_t j = 1; idle && j < 4 && needs[i][j]; j++)
            idle = !is_given(list, needs[i][j]) && !brio_is_field_used(lua, needs[i][j]);
        if (idle) brio_warn(lua, "text: %s has no effect without %s", needs[i][0], needs[i][1]);
    }
}

static void check_span(lua_State *lua, const setting_list *list) {
    static const char *const node_keys[] = {"rotation", "scale", "scale_x", "scale_y", "skew_x",
                                            "skew_y",   "blend", "trail",   "wobble",  "mask",
                                            "blur",     "glow",  "outline", "shadow",  NULL};
    for (const char *const *key = node_keys; *key; key++) {
        if (is_given(list, *key)) brio_warn(lua, "span: %s has no effect; give it to a piece from split", *key);
    }
}

void brio_warn_of_idle_tables(lua_State *lua, const setting_list *list) {
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) check_table(lua, list, switches[i]);
}

void brio_warn_of_idle_keys(lua_State *lua, const setting_list *list) {
    brio_warn_of_idle_tables(lua, list);
    if (strcmp(list->kind->name, "pan") == 0 && is_given(list, "image")) {
        for (size_t i = 0; i < sizeof text_keys / sizeof *text_keys; i++) {
            if (is_given(list, text_keys[i]))
                brio_warn(lua, "pan: %s is for a text, and has no effect on an image", text_keys[i]);
        }
    }
    if (strcmp(list->kind->name, "sprite") == 0) check_playback(lua, list);
    if (strcmp(list->kind->name, "text") == 0) check_text(lua, list);
    if (strcmp(list->kind->name, "span") == 0) check_span(lua, list);
    check_mask(lua, list);
    if ((!list->kind->draw || list->kind->particles) && is_given(list, "clip"))
        brio_warn(lua, "%s: clip has no effect, since it has no shape; use a rect, or a mask", list->kind->name);
    if (strcmp(list->kind->name, "group") != 0) return;
    for (const char *const *key = (const char *const[]){"color", "origin", NULL}; *key; key++) {
        if (!is_given(list, *key) || brio_is_field_used(lua, *key)) continue; /* its children's functions may read it */
        brio_warn(lua, "group: %s has no effect, since a group draws nothing and its children do not inherit it", *key);
    }
}

/* Whether each contour lies on one straight line. */
static bool has_no_area(const brio_outline *outline) {
    brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *point = data.points;
    brio_vec2 start = {0, 0}, way = {0, 0};
    for (size_t i = 0; i < data.verb_count; i++) {
        if (data.verbs[i] == BRIO_VERB_MOVE) start = *point, way = (brio_vec2){0, 0};
        int count = data.verbs[i] == BRIO_VERB_CUBIC ? 3 : data.verbs[i] != BRIO_VERB_CLOSE;
        for (; count > 0; count--, point++) {
            brio_vec2 to = {point->x - start.x, point->y - start.y};
            if (way.x == 0 && way.y == 0) way = to;
            if (fabs(way.x * to.y - way.y * to.x) > 1e-9 * fabs(way.x * to.x + way.y * to.y)) return false;
        }
    }
    return true;
}

static bool is_constant(const setting_list *list, const char *key) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].value.type == BRIO_TYPE_SIGNAL && strcmp(list->items[i].name, key) == 0) return false;
    }
    return true;
}

/* A scene that names a stroke anywhere may yet give this node one. A file's part may have its own. */
void brio_warn_of_idle_trim(lua_State *lua, const setting_list *list, brio_entity entity) {
    if (!list->kind->figure || !is_given(list, "trim") || brio_count_mentions(lua, "stroke") > 0) return;
    brio_world *world = scene_of(lua)->world;
    brio_driver driver;
    brio_value width;
    if (brio_driver_of(world, entity, "stroke.width", brio_world_now(world), &driver, NULL) == BRIO_OK &&
        driver.type == BRIO_DRIVER_CONSTANT &&
        brio_get(world, entity, "stroke.width", brio_world_now(world), &width, NULL) == BRIO_OK &&
        width.type == BRIO_TYPE_NUMBER && width.as.number == 0)
        brio_warn(lua, IDLE_TRIM, list->kind->name);
}

void brio_warn_of_idle_styling(lua_State *lua, const setting_list *list, brio_entity entity) {
    const char *kind = list->kind->name;
    if (is_given(list, "stroke.dash_offset") && !is_given(list, "stroke.dash") && !brio_is_field_used(lua, "dash"))
        brio_warn(lua, "%s: stroke.dash_offset has no effect without dashes, such as dash = {10, 5}", kind);
    bool may_stroke = is_given(list, "stroke") || brio_is_field_used(lua, "stroke");
    if (!may_stroke && is_given(list, "trim")) brio_warn(lua, IDLE_TRIM, kind);
    if (strcmp(kind, "shape") != 0 || !is_constant(list, "outline")) return;
    /* A scene that names the outline elsewhere may give it another there. */
    if (brio_count_mentions(lua, "outline") > brio_has_field(lua, 1, "outline")) return;
    brio_value outline;
    const brio_scene *scene = scene_of(lua);
    if (brio_get(scene->world, entity, "outline", brio_present_time(scene), &outline, NULL) != BRIO_OK) return;
    if (outline.type != BRIO_TYPE_OUTLINE) {
        brio_warn(lua, "shape: it has no outline, and shows nothing; write shape{ \"M0 0 L100 0 L50 80 Z\" }");
    } else if (!may_stroke && !brio_has_field(lua, 1, "body") && brio_outline_read(outline.as.outline).verb_count > 0 &&
               has_no_area(outline.as.outline)) {
        brio_warn(lua,
                  "shape: its outline has no area to fill; a line needs a stroke, such as stroke = { 4, \"white\" }");
    }
}
