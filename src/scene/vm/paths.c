/* Finding a file that a scene names. */
#include "scene/vm/vm.h"
#include <brio/file.h>

const char *push_path(lua_State *lua, const char *name) {
    const scene *loaded = scene_of(lua);
    brio_found_file found;
    brio_error error;
    raise_if_failed(lua, brio_files_find(&loaded->owner->files, loaded->folder, name, &found, &error), &error);
    return lua_pushstring(lua, found.path);
}
