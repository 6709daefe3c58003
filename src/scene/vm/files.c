/* Finding the files that a scene names, and loading those that are Lua: itself and its modules. */
#include "scene/vm/state.h"

#include "base/strings.h"
#include "scene/vm/private_paths.h"

#include <brio/file.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_SOURCE_BYTES (64 << 20)

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

const char *push_path(lua_State *lua, const char *name) {
    brio_found_file found;
    brio_error error;
    raise_if_failed(lua, brio_file_find(scene_of(lua)->folder, name, &found, &error), &error);
    note_source(lua, found.path);
    return lua_pushstring(lua, found.path);
}

_Noreturn static void raise_unreadable(lua_State *lua, const char *path) {
    const char *cause = strerror(errno);
    raise_error(lua, "cannot read %s: %s%s", path, cause, brio_file_hint(path, &(brio_file_hint_text){0}));
}

static void check_source(lua_State *lua, const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) raise_unreadable(lua, path);
    int first = S_ISREG(status.st_mode) ? fgetc(file) : EOF;
    (void)fclose(file);
    if (first == 0xff || first == 0xfe) raise_error(lua, "%s:1: the file is saved as UTF-16; save it as UTF-8", path);
    if (status.st_size > MAX_SOURCE_BYTES)
        raise_error(lua, "%s is larger than the limit of %d MB", path, MAX_SOURCE_BYTES >> 20);
}

static void push_chunk(lua_State *lua, const char *path) {
    if (load_source(lua, path, check_source) == LUA_OK) return;
    const char *message = lua_tostring(lua, -1);
    if (strlen(path) >= LUA_IDSIZE && strncmp(message, "...", 3) == 0) { /* Lua cuts a long path down to its end */
        lua_pushfstring(lua, "%s%s", path, message + LUA_IDSIZE - 1);
    }
    lua_error(lua);
}

void push_main_chunk(lua_State *lua, const char *path) {
    struct stat status;
    note_source(lua, path);
    bool found = stat(path, &status) == 0, is_folder = found && S_ISDIR(status.st_mode);
    if (!found && !brio_has_extension(path, ".lua")) raise_unreadable(lua, path);
    bool is_effect = !is_folder && !brio_has_extension(path, ".lua");
    if (is_effect && !(S_ISREG(status.st_mode) && is_effect_scene(path)))
        raise_error(lua, "%s is no scene: name a .lua file, a folder with main.lua, or a particle effect", path);
    if (is_folder && path[strlen(path) - 1] != '/') path = lua_pushfstring(lua, "%s/", path);
    const char *slash = strrchr(path, '/');
    scene_of(lua)->folder = strndup(path, slash ? (size_t)(slash + 1 - path) : 0);
    if (!scene_of(lua)->folder) raise_error(lua, "out of memory");
    if (is_effect) {
        lua_pushcfunction(lua, stage_effect);
    } else {
        push_chunk(lua, is_folder ? push_path(lua, "main.lua") : path);
    }
}

static const char *push_module_path(lua_State *lua, const char *name) {
    lua_pushlstring(lua, name, strlen(name) - (brio_has_extension(name, ".lua") ? 4 : 0));
    const char *stem = lua_tostring(lua, -1);
    if (!strpbrk(stem, "/\\")) stem = luaL_gsub(lua, stem, ".", "/");
    const char *file = push_path(lua, lua_pushfstring(lua, "%s.lua", stem));
    if (exists(file)) return file;
    const char *in_folder = push_path(lua, lua_pushfstring(lua, "%s/init.lua", stem));
    if (!exists(in_folder))
        raise_error(lua, "module \"%s\" not found: there is neither %s nor %s%s", name, file, in_folder,
                    brio_file_hint(file, &(brio_file_hint_text){0}));
    return in_folder;
}

/* The upvalue maps each module's path to its value, or to the map itself while the module runs. */
static int require_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const int modules = lua_upvalueindex(1);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(lua, -1, name) != LUA_TNIL) return 1;
    const char *path = push_module_path(lua, name);
    if (lua_getfield(lua, modules, path) != LUA_TNIL) {
        if (lua_rawequal(lua, -1, modules))
            raise_error(lua, "module \"%s\" is required again while it loads, or after it failed", name);
        return 1;
    }
    push_chunk(lua, path);
    lua_pushvalue(lua, modules);
    lua_setfield(lua, modules, path);
    lua_pushvalue(lua, 1);
    lua_pushstring(lua, path);
    hide_folder_at(lua, -1);
    lua_call(lua, 2, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, path);
    return 1;
}

void open_require(lua_State *lua) {
    lua_newtable(lua);
    lua_pushcclosure(lua, require_module, 1);
    lua_setglobal(lua, "require");
}
