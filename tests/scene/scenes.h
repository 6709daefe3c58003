/* Running a few lines of Lua as a scene called "a.lua", through the library. Times are lists, as for `--at`. */
#ifndef TESTS_SCENE_SCENES_H
#define TESTS_SCENE_SCENES_H

#include "scene/pictures.h"

#include <brio/scene.h>

/* For "a.lua" among the test's files. Its log starts empty, and has lines as the command prints them. */
brio_scene_desc scene_desc(const char *lua);
const char *scene_log(void);
/* It must load, and lasts until the test ends. */
brio_scene *load_scene(brio_scene_desc desc);
/* At the scene's size. */
picture draw_scene(brio_scene *scene, double time);

/* Loads the scene, inspects it at each time, and finishes it. `visit` may be NULL; it gets the index of the time. */
typedef void node_visitor(void *user, size_t index, const brio_report *node);
brio_result inspect_scene(brio_scene_desc desc, const char *times, node_visitor *visit, void *user);

/* What the scene prints on its way to `times`. It must succeed. */
const char *printed_until(const char *lua, const char *times);
#define assert_prints(lua, expected) assert_string_equal(printed_until(lua, "0"), expected)
/* The message with which it fails. */
const char *failure_until(const char *lua, const char *times);
/* Every node at each time, as text; a particle is "[x y width height angle alpha age #colour]". */
const char *state_at(const char *lua, const char *times);

picture scene_picture(const char *lua, const char *time);
/* The pixels of all the frames of its duration, one after another. */
const char *scene_frames(const char *lua, double fps);

/* Draws two frames a second for the scene's duration, and finishes it. A failure's message is in last_error. */
brio_result play_scene(brio_scene_desc desc);
/* Each case is a scene and words of the message with which play_scene fails. */
void check_refusals(const char *const cases[][2], size_t count);

#endif
