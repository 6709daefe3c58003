/* Finding the parts of an svg or a lottie, and such a file as a whole scene. */
#include <brio/graphic.h>

#include "base/number.h"
#include "scene/bind/bind.h"

#include <math.h>
#include <string.h>

static int find_inside(lua_State *lua) {
    brio_entity node = brio_living_entity(lua, "find");
    brio_entity found = brio_find_inside(scene_of(lua)->world, node, luaL_checkstring(lua, 2));
    brio_push_value(lua, found.bits ? (brio_value)BRIO_ENTITY(found) : (brio_value){BRIO_TYPE_NONE});
    return 1;
}

void brio_open_graphics(lua_State *lua) {
    brio_add_entity_methods(lua, (const luaL_Reg[]){{"find", find_inside}, {NULL, NULL}});
}

int brio_stage_graphic(lua_State *lua) {
    const brio_scene *scene = scene_of(lua);
    const char *path = lua_tostring(lua, lua_upvalueindex(1));
    const brio_graphic *file = brio_load_asset(lua, BRIO_TYPE_GRAPHIC, path + strlen(scene->folder)).as.graphic;
    /* A scene's sides are whole, and an SVG's need not be. */
    double fit = brio_min(BRIO_MAX_IMAGE_SIDE / brio_max(file->size.x, file->size.y), 1);
    brio_vec2 size = {brio_max(floor(file->size.x * fit + 0.5), 1), brio_max(floor(file->size.y * fit + 0.5), 1)};
    bool plays = file->fps > 0;
    const brio_setting settings[] = {
        {"size", BRIO_VEC2(size.x, size.y)},
        {"background", BRIO_STRING("transparent")},
        {"fps", BRIO_NUMBER(brio_clamp(file->fps, 0.001, BRIO_MAX_FPS))},
        {"duration", BRIO_NUMBER(plays ? (file->end_frame - file->first_frame) / file->fps : 0)}};
    brio_error error;
    brio_result result = brio_set(scene->world, brio_world_scene(scene->world), settings, plays ? 4 : 2, &error);
    if (result == BRIO_OK) {
        result = brio_spawn(scene->world, file->kind,
                            BRIO_SETTINGS({"file", BRIO_GRAPHIC(file)}, {"source", BRIO_STRING(path)},
                                          {"origin", BRIO_VEC2(0, 0)}, {"width", BRIO_NUMBER(size.x)},
                                          {"height", BRIO_NUMBER(size.y)}),
                            NULL, &error);
    }
    if (result != BRIO_OK) brio_raise_error(lua, "%s: %s", path, error.message);
    return 0;
}
