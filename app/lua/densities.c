/* An image's denser versions: hero@2x.png beside hero.png. */
#include "lua/state.h"

#include <brio/atlas.h>
#include <brio/image_file.h>

#include <string.h>
#include <unistd.h>

enum { MAX_DENSITY = 4 };

static void load_density(lua_State *lua, const char *path, int density, brio_atlas *atlas) {
    brio_error error;
    brio_image *denser;
    raise_if_failed(lua, brio_image_load(path, NULL, &denser, &error), &error);
    if (brio_atlas_add_density(atlas, denser, density, &error) == BRIO_OK) return;
    brio_image_destroy(denser);
    raise_error(lua, "%s: %s", path, error.message);
}

/* All that are there, whatever the output: a window can grow, and a bad file should not wait until then to fail. */
void load_densities(lua_State *lua, const char *path, brio_atlas *atlas) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, 8, NULL);
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/')) extension = path + strlen(path);
    const char *stem = lua_pushlstring(lua, path, (size_t)(extension - path));
    for (int density = 2; density <= MAX_DENSITY; density++, lua_settop(lua, top + 1)) {
        const char *found = lua_pushfstring(lua, "%s@%dx%s", stem, density, extension);
        note_source(lua, found);
        if (access(found, F_OK) != 0) found = lua_pushfstring(lua, "%s@%dX%s", stem, density, extension);
        note_source(lua, found);
        if (access(found, F_OK) == 0) load_density(lua, found, density, atlas);
    }
    lua_settop(lua, top);
}
