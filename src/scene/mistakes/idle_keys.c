/* Keys of a new node that do nothing with the others that it is given. idle_particles.c has an emitter's. */
#include "scene/mistakes/mistakes.h"

#include "draw/image.h"

#include <string.h>

/* A table whose members do nothing unless one of these is set. */
static const char *const switches[][5] = {{"wobble", "wobble.amplitude"},
                                          {"trail", "trail.count"},
                                          {"outline", "outline.width"},
                                          {"shadow", "shadow.x", "shadow.y", "shadow.blur"},
                                          {"grid", "grid.columns", "grid.rows"}};

static const char *const text_keys[] = {"size",           "font",    "align",  "line_height",
                                        "letter_spacing", "outline", "shadow", "gap"};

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
    if (!is_given(list, row[0])) return;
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

void brio_warn_of_idle_keys(lua_State *lua, const setting_list *list) {
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) check_table(lua, list, switches[i]);
    if (strcmp(list->kind->name, "pan") == 0 && is_given(list, "image")) {
        for (size_t i = 0; i < sizeof text_keys / sizeof *text_keys; i++) {
            if (is_given(list, text_keys[i]))
                brio_warn(lua, "pan: %s is for a text, and has no effect on an image", text_keys[i]);
        }
    }
    if (strcmp(list->kind->name, "sprite") == 0) check_playback(lua, list);
    if (strcmp(list->kind->name, "group") != 0) return;
    for (const char *const *key = (const char *const[]){"color", "blend", "origin", NULL}; *key; key++) {
        if (!is_given(list, *key) || brio_is_field_used(lua, *key)) continue; /* its children's functions may read it */
        brio_warn(lua, "group: %s has no effect, since a group draws nothing and its children do not inherit it", *key);
    }
}
