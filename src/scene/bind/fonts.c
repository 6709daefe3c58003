/* A `font` is a file, an installed family or a list of them. As an asset's name, a list has one on each line. */
#include "assets/font/names.h"
#include "base/error.h"
#include "scene/bind/bind.h"

#include <stdio.h>

brio_result brio_open_default_font(brio_scene *scene, brio_error *error) {
    scene->packed_fonts =
        (brio_packed_fonts){scene->options.host.fonts, &scene->files, .warn = brio_print_warning, .user = scene};
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.warn = brio_print_warning, .user = scene,
                                                   .installed = brio_packed_fonts_source(&scene->packed_fonts),
                                                   .strict = scene->options.strict_fonts);
    BRIO_TRY(brio_font_read_from(NULL, &desc, &scene->own_font, error));
    if (!scene->options.font) scene->options.font = scene->own_font;
    return BRIO_OK;
}

brio_value brio_to_font_list(lua_State *lua, int index, const char *name) {
    brio_check_keys(lua, index, name, (const char *const[]){NULL});
    size_t count = (size_t)lua_rawlen(lua, index);
    if (count < 1 || count > BRIO_MAX_FONT_NAMES)
        brio_raise_error(lua, "%s lists %zu fonts; it must be from 1 to %d", name, count, BRIO_MAX_FONT_NAMES);
    lua_pushliteral(lua, "");
    for (size_t i = 1; i <= count; i++) {
        lua_pushstring(lua, i > 1 ? "\n" : "");
        if (lua_rawgeti(lua, index, (lua_Integer)i) != LUA_TSTRING ||
            strcspn(lua_tostring(lua, -1), "\n") != lua_rawlen(lua, -1))
            brio_raise_error(lua, "%s: entry %zu must be the name of a file or of a family", name, i);
        lua_concat(lua, 3);
    }
    brio_value font = brio_load_asset(lua, BRIO_TYPE_FONT, lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return font;
}

bool brio_push_font_names(lua_State *lua, const char *names) {
    bool is_list = names && strchr(names, '\n');
    if (!is_list) lua_pushstring(lua, names);
    if (is_list) lua_newtable(lua);
    for (lua_Integer i = 1; is_list && names; i++) {
        const char *end = strchr(names, '\n');
        lua_pushlstring(lua, names, end ? (size_t)(end - names) : strlen(names));
        lua_rawseti(lua, -2, i);
        names = end ? end + 1 : NULL;
    }
    return is_list;
}

/* A file that is there wins over a family, whatever its name. */
static void push_font_path(lua_State *lua, const char *name) {
    const char *member = name + brio_font_path_length(name);
    const char *path = brio_push_path(lua, lua_pushlstring(lua, name, (size_t)(member - name)));
    brio_file_status status;
    if (brio_is_font_path(name)) {
        lua_pushfstring(lua, "%s%s", path, member);
    } else if (brio_files_status(&scene_of(lua)->owner->files, path, &status, NULL) == BRIO_OK &&
               status.kind == BRIO_FILE_REGULAR) {
        lua_pushfstring(lua, "%s%s", strchr(path, '/') ? "" : "./", path);
    } else {
        lua_pushstring(lua, name);
    }
    lua_replace(lua, -4);
    lua_pop(lua, 2);
}

const char *brio_push_font_paths(lua_State *lua, const char *names) {
    lua_pushliteral(lua, "");
    for (const char *end = names; end; names = end ? end + 1 : NULL) {
        end = strchr(names, '\n');
        push_font_path(lua, lua_pushlstring(lua, names, end ? (size_t)(end - names) : strlen(names)));
        lua_pushstring(lua, end ? "\n" : "");
        lua_concat(lua, 3);
    }
    return lua_tostring(lua, -1);
}

brio_result brio_open_font(brio_scene *owner, char *paths, brio_font **out, brio_error *error) {
    const char *names[BRIO_MAX_FONT_NAMES + 1];
    size_t count = 0;
    for (char *at = paths; at && count < BRIO_COUNT(names);) {
        names[count++] = at;
        if ((at = strchr(at, '\n'))) *at++ = '\0';
    }
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.names = names, .name_count = count, .sibling = owner->own_font);
    return brio_font_read_from(&owner->files, &desc, out, error);
}
