/* Finding a file that a scene names. */
#include "scene/vm/vm.h"
#include <brio/file.h>

const char *brio_push_path(lua_State *lua, const char *name) {
    const brio_scene *scene = scene_of(lua);
    brio_found_file found;
    brio_error error;
    brio_raise_if_failed(lua, brio_files_find(&scene->owner->files, scene->folder, name, &found, &error), &error);
    return lua_pushstring(lua, found.path);
}
