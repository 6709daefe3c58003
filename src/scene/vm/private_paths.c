/* Keeping the scene's folder out of the messages that a scene can catch. It could put them into a save, a score or a
 * link, and the folder usually has the user's name in it. Messages that reach the user keep the whole path. */
#include "scene/vm/private_paths.h"

#include "base/path.h"
#include "base/strings.h"
#include "scene/vm/limits.h"

#include <string.h>

/* How much of the text's start is the folder; else 0. Lua cuts a long path down to "..." and its end. */
static size_t folder_length(const char *text, const char *folder) {
    if (brio_starts_with(text, folder)) return strlen(folder);
    if (!brio_starts_with(text, "...")) return 0;
    for (const char *rest = folder; *rest; rest++) {
        if (brio_starts_with(text + 3, rest)) return 3 + strlen(rest);
    }
    return 0;
}

void brio_hide_folder(const brio_scene *scene, char *text) {
    const char *folder = scene->folder;
    /* One below the working folder gives nothing away, and its name may be a word of the scene's own message. */
    if (!folder || !(brio_root_length(folder) > 0 || strstr(folder, "../")) || strcmp(folder, "/") == 0) return;
    char *out = text;
    for (const char *at = text; *at;) {
        size_t length = out == text || strchr(" \n\t\"'(", out[-1]) ? folder_length(at, folder) : 0;
        at += length;
        if (length == 0) *out++ = *at++;
    }
    *out = '\0';
}

void brio_hide_folder_at(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING) return;
    index = lua_absindex(lua, index);
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    if (!memchr(text, '/', size)) return;
    luaL_checkstack(lua, 4, NULL);
    char *copy = memcpy(lua_newuserdatauv(lua, size + 1, 0), text, size + 1);
    size_t before_zero = strlen(copy);
    brio_hide_folder(scene_of(lua), copy);
    lua_pushstring(lua, copy);
    lua_pushlstring(lua, text + before_zero, size - before_zero);
    lua_concat(lua, 2);
    lua_replace(lua, index);
    lua_pop(lua, 1);
}

/* As a message handler it runs before any __close, which is given the error too. */
static int hide_in_error(lua_State *lua) {
    if (!brio_is_stopped(scene_of(lua))) brio_hide_folder_at(lua, 1);
    return 1;
}

/* The stack has the handler, true, and then the results or the error. */
static int end_pcall(lua_State *lua, int status, lua_KContext unused) {
    (void)unused;
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_pushboolean(lua, false);
        lua_replace(lua, 2);
    }
    return lua_gettop(lua) - 1;
}

int brio_pcall_without_folder(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushcfunction(lua, hide_in_error);
    lua_pushboolean(lua, true);
    lua_rotate(lua, 1, 2);
    return end_pcall(lua, lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 1, 0, end_pcall), 0);
}
