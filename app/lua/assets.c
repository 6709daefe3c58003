/* A scene's images, atlases and fonts. Each is read once for all its runs. */
#include "lua/state.h"

#include "message.h"
#include "text.h"

#include <brio/atlas_file.h>
#include <brio/font_file.h>

#include <stdlib.h>
#include <string.h>

#define PREMULTIPLIED "premultiplied:" /* before a name, so that one file can be read in both ways */

struct asset {
    struct asset *next;
    brio_value value; /* an image or a font */
    void *owned;
    char name[]; /* as the scene wrote it */
};

void print_warning(void *user, const char *message) {
    (void)user;
    tell("warning: %s", message);
}

static bool is_premultiplied(const char *name) {
    return starts_with(name, PREMULTIPLIED);
}

static int mark_premultiplied(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    lua_pushfstring(lua, "%s%s", is_premultiplied(name) ? "" : PREMULTIPLIED, name);
    return 1;
}

static void note_atlas_file(void *lua, const char *path) {
    note_source(lua, path);
}

static asset *read_asset(lua_State *lua, brio_type type, const char *name) {
    bool premultiplied = type == BRIO_TYPE_IMAGE && is_premultiplied(name);
    const char *path = push_path(lua, premultiplied ? name + strlen(PREMULTIPLIED) : name);
    asset *entry = calloc(1, sizeof *entry + strlen(name) + 1);
    if (!entry) raise_error(lua, "out of memory");
    memcpy(entry->name, name, strlen(name) + 1);
    entry->next = scene_of(lua)->assets;
    scene_of(lua)->assets = entry;

    brio_error error;
    if (type == BRIO_TYPE_IMAGE) {
        brio_atlas *atlas; /* of one frame, for a still image */
        brio_image_file_desc desc = BRIO_IMAGE_FILE_DESC(.path = path, .premultiplied = premultiplied,
                                                         .densities = true, .on_file = note_atlas_file, .user = lua);
        raise_if_failed(lua, brio_atlas_read(&desc, &atlas, &error), &error);
        entry->owned = atlas;
        entry->value = (brio_value)BRIO_IMAGE(brio_atlas_image(atlas));
    } else {
        brio_font *font;
        raise_if_failed(lua, brio_font_read(&BRIO_FONT_FILE_DESC(.path = path, .warn = print_warning), &font, &error),
                        &error);
        entry->value = (brio_value)BRIO_FONT(entry->owned = font);
    }
    return entry;
}

static void push_assets(lua_State *lua, brio_type type) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, type == BRIO_TYPE_IMAGE ? "brio images" : "brio fonts");
}

/* It takes over what earlier runs loaded, so that no file is read, or warned about, twice. */
void open_assets(lua_State *lua) {
    lua_register(lua, "premultiplied", mark_premultiplied);
    for (asset *entry = scene_of(lua)->assets; entry; entry = entry->next) {
        if (!entry->owned) continue; /* it failed to load */
        push_assets(lua, entry->value.type);
        lua_pushlightuserdata(lua, entry);
        lua_setfield(lua, -2, entry->name);
        lua_pop(lua, 1);
    }
}

brio_value load_asset(lua_State *lua, brio_type type, const char *name) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 8, NULL);
    push_assets(lua, type);
    lua_getfield(lua, top + 1, name);
    asset *entry = lua_touserdata(lua, -1);
    if (!entry) {
        entry = read_asset(lua, type, name);
        lua_pushlightuserdata(lua, entry);
        lua_setfield(lua, top + 1, name);
    }
    lua_settop(lua, top);
    return entry->value;
}

static const void *object_of(brio_value value) {
    return value.type == BRIO_TYPE_IMAGE ? (const void *)value.as.image : value.as.font;
}

const char *asset_name(const scene *loaded, brio_value value) {
    const asset *entry = loaded->assets;
    while (entry && object_of(entry->value) != object_of(value)) entry = entry->next;
    return entry ? entry->name : NULL;
}

void release_assets(scene *loaded) {
    for (asset *entry = loaded->assets, *next; entry; entry = next) {
        next = entry->next;
        if (entry->value.type == BRIO_TYPE_IMAGE) brio_atlas_destroy(entry->owned);
        if (entry->value.type == BRIO_TYPE_FONT) brio_font_destroy(entry->owned);
        free(entry);
    }
}
