/* Running a few lines of Lua as a scene, called "a.lua". */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "app/pictures.h"
#include "app/program.h"

/* What the scene prints on its way to `times`, which is a list as for `--at`. It must succeed. */
const char *printed_until(const char *lua, const char *times);
#define assert_prints(lua, expected) assert_string_equal(printed_until(lua, "0"), expected)

picture scene_picture(const char *lua, const char *time);

/* Each case is a scene and words of its message. Rendered to a GIF, it must exit 1 and write nothing. */
void check_refusals(const char *const cases[][2], size_t count);

#endif
