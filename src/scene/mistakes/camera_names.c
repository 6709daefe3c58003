/* A misspelt name in a camera's `show` or `hide`. A name that no node has may belong to one that is made later, so it
 * gets a warning only if it is near a node's, and the scene's text has it nowhere else. */
#include "scene/mistakes/mistakes.h"

#include <stdio.h>
#include <string.h>

/* "" if it is unset. */
static const char *text_of(brio_world *world, brio_entity entity, const char *key) {
    brio_value value;
    bool found = brio_get(world, entity, key, brio_world_now(world), &value, NULL) == BRIO_OK;
    return found && value.type == BRIO_TYPE_STRING ? value.as.string : "";
}

/* Among the nodes inside `parent`; NULL if there is none. */
static const char *near_name(brio_world *world, brio_entity parent, const char *typed) {
    for (brio_entity node = brio_first_child(world, parent); node.bits; node = brio_next_sibling(world, node)) {
        const char *name = text_of(world, node, "name");
        if (!*name || !brio_near_word(typed, name)) name = near_name(world, node, typed);
        if (name) return name;
    }
    return NULL;
}

static void check_list(lua_State *lua, brio_entity camera, const char *key) {
    brio_world *world = scene_of(lua)->world;
    const char *list = text_of(world, camera, key);
    for (const char *at = list; *(at += strspn(at, ", ")); at += strcspn(at, ",")) {
        size_t length = strcspn(at, ",");
        while (at[length - 1] == ' ') length--;
        char name[64];
        if ((size_t)snprintf(name, sizeof name, "%.*s", (int)length, at) >= sizeof name) continue;
        bool numbered = strpbrk(name, "0123456789"); /* "enemy" .. n */
        if (numbered || brio_find(world, name).bits || brio_count_mentions(lua, name) > (strcmp(list, name) == 0))
            continue;
        const char *meant = near_name(world, brio_world_scene(world), name);
        if (!meant) continue;
        const char *place = text_of(world, camera, "source");
        brio_warn_at(lua, *place ? place : scene_of(lua)->options.path,
                     "%s%s: no node is named \"%s\"; did you mean \"%.60s\"?", strchr(key, '.') ? "" : "camera.", key,
                     name, meant);
    }
}

static void check_insets(lua_State *lua, brio_entity parent) {
    const brio_world *world = scene_of(lua)->world;
    for (brio_entity node = brio_first_child(world, parent); node.bits; node = brio_next_sibling(world, node)) {
        if (strcmp(brio_entity_kind(world, node)->name, "inset") == 0) {
            check_list(lua, node, "camera.show");
            check_list(lua, node, "camera.hide");
        }
        check_insets(lua, node);
    }
}

void brio_warn_of_camera_names(lua_State *lua) {
    const brio_world *world = scene_of(lua)->world;
    check_list(lua, brio_world_camera(world), "show");
    check_list(lua, brio_world_camera(world), "hide");
    check_insets(lua, brio_world_scene(world));
}
