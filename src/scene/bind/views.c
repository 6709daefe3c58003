/* The view that a run starts with, the scene's `on_resize`, and `project` and `unproject`. */
#include "scene/bind/bind.h"
#include "scene/mistakes/mistakes.h"
#include "scene/replay/replay.h"

#include <brio/camera.h>
#include <brio/system.h>

#include <math.h>

static const char resize_handler = 0; /* its address is a key of the registry */

/* A window reports its view on the first tick. That one holds from time 0, so that the file reads the same view when
 * the run is replayed at another size. */
static bool find_first_view(const brio_replay *replay, brio_rect *out) {
    bool found = false;
    for (size_t i = 0; replay && i < replay->count && replay->events[i].tick <= 1; i++) {
        const brio_input_event *event = &replay->events[i];
        if (event->type != BRIO_INPUT_VIEW) continue;
        *out = (brio_rect){event->point.x, event->point.y, event->size.x, event->size.y};
        found = true;
    }
    return found;
}

brio_result brio_begin_view(brio_scene *scene, brio_error *error) {
    const brio_scene_desc *options = &scene->options;
    brio_rect view;
    if (find_first_view(options->replay, &view)) return brio_world_set_view(scene->world, view, error);
    return brio_world_set_output(scene->world, options->output_size, options->output_scale, error);
}

bool brio_began_with_another_view(const brio_scene *scene) {
    brio_rect view, had = scene->run.first_view;
    if (!find_first_view(scene->options.replay, &view)) return false;
    return view.x != had.x || view.y != had.y || view.width != had.width || view.height != had.height;
}

static int call_handler(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &resize_handler) == LUA_TNIL) return 0;
    brio_rect view = brio_world_view(scene_of(lua)->world);
    brio_push_value(lua, (brio_value)BRIO_NUMBER(view.width));
    brio_push_value(lua, (brio_value)BRIO_NUMBER(view.height));
    lua_call(lua, 2, 0);
    return 0;
}

void brio_announce_view(lua_State *lua) {
    call_handler(lua);
    scene_of(lua)->run.first_view = brio_world_view(scene_of(lua)->world);
}

static brio_result tell_of_resize(void *user, const brio_tick *tick, brio_error *error) {
    (void)tick;
    return brio_call_protected(brio_running_thread(user), call_handler, NULL, error);
}

static double resize_due(void *user, const brio_world *world) {
    (void)world;
    return brio_input_resized(((const brio_scene *)user)->run.input) ? 0 : HUGE_VAL;
}

static bool is_scene(lua_State *lua) {
    return brio_to_entity(lua, 1)->bits == brio_world_scene(scene_of(lua)->world).bits;
}

static int read_handler(lua_State *lua) {
    if (!is_scene(lua)) return 0;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &resize_handler);
    return 1;
}

static int write_handler(lua_State *lua) {
    if (!is_scene(lua))
        brio_raise_error(lua, "on_resize belongs to the scene: scene.on_resize = function(width, height)");
    if (scene_of(lua)->signal_depth > 0)
        brio_raise_error(lua, "a signal's function may read the scene, but not change it");
    if (!lua_isfunction(lua, 2) && !lua_isnil(lua, 2))
        brio_raise_error(lua, "scene: on_resize is a %s; it must be a function", luaL_typename(lua, 2));
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &resize_handler);
    return 0;
}

typedef brio_result projection(brio_world *world, brio_entity camera, double time, brio_vec2 point, brio_vec2 *out,
                               bool *inside, brio_error *error);

static int map_point(lua_State *lua, const char *name, projection *map) {
    brio_scene *scene = scene_of(lua);
    const brio_entity *camera = brio_to_entity(lua, 1);
    if (!camera) brio_raise_error(lua, "%s is a method: call it with a colon, as in camera:%s(x, y)", name, name);
    if (!brio_entity_kind(scene->world, *camera)) brio_refuse_destroyed(lua, *camera, name);
    brio_vec2 point;
    point.x = luaL_checknumber(lua, 2);
    point.y = luaL_checknumber(lua, 3);
    bool inside;
    brio_error error;
    if (map(scene->world, *camera, brio_present_time(scene), point, &point, &inside, &error) != BRIO_OK)
        brio_raise_error(lua, "%s: %s", name, error.message);
    lua_pushnumber(lua, point.x);
    lua_pushnumber(lua, point.y);
    lua_pushboolean(lua, inside);
    brio_note_third_result(lua);
    return 3;
}

static int project(lua_State *lua) {
    return map_point(lua, "project", brio_camera_project);
}

static int unproject(lua_State *lua) {
    return map_point(lua, "unproject", brio_camera_unproject);
}

void brio_open_views(lua_State *lua) {
    brio_scene *scene = scene_of(lua);
    brio_add_entity_field(lua, "on_resize", read_handler, write_handler);
    brio_add_kind_methods(lua, &(method_owners){{"camera", "inset"}, "the camera or an inset"},
                          (const luaL_Reg[]){{"project", project}, {"unproject", unproject}, {NULL, NULL}});
    brio_system_desc system =
        BRIO_SYSTEM_DESC(.name = "on_resize", .tick = tell_of_resize, .due = resize_due, .user = scene);
    brio_error error;
    brio_raise_if_failed(lua, brio_system_add(scene->world, &system, &error), &error);
}
