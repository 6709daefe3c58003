/* Following the nodes of a scene through time, as brio_world_inspect reports them. */
#ifndef TESTS_SCENE_TRACKS_H
#define TESTS_SCENE_TRACKS_H

#include "scene/scenes.h"

/* Goes before a scene's first line: three squares at 0, 0, and `say`, which prints on one line with the time. */
#define CAST                                                                                                           \
    "local function square(name) return rect{ name = name, width = 4, height = 4 } end "                               \
    "local a, b, c = square 'a', square 'b', square 'c' "                                                              \
    "local function say(...) print(('%g'):format(now()), ...) end "                                                    \
    "local function says(word) return function() say(word) end end "

#define ABSENT NAN /* as an expected value: there is no such node then */

/* A number of a node, such as "a.x", at one time. The scene gets the CAST. */
double track_at(const char *lua, const char *field, double time);

/* assert_track("tween(a, { x = 8 })", "a.x", {0, 0}, {0.5, 4}): pairs of a time and a value, all from one run. */
#define assert_track(lua, field, ...)                                                                                  \
    check_track(lua, field, (const double[][2]){__VA_ARGS__}, COUNT(((const double[][2]){__VA_ARGS__})), __FILE__,     \
                __LINE__)
void check_track(const char *lua, const char *field, const double points[][2], size_t count, const char *file,
                 int line);

/* What a scene with the CAST prints up to a time, with spaces for tabs and "; " between lines. */
const char *said_until(const char *lua, const char *times);
#define assert_says(lua, times, expected) assert_string_equal(said_until(lua, times), expected)

#endif
