/* A Lua scene: the file, run once, and the world that it built. */
#ifndef APP_LUA_SCENE_H
#define APP_LUA_SCENE_H

#include <brio/world.h>

#define SCENE_MAX_SEED 9007199254740991 /* 2^53 - 1, and as far below 0: every whole number that a double holds */

typedef struct scene scene;

typedef struct scene_options {
    const char *path; /* a .lua file, or a folder with main.lua */
    bool has_seed;    /* whether `seed` overrides the scene's own */
    int64_t seed;
    const char *const *params; /* each "name=value" */
    size_t param_count;
} scene_options;

/* A failure's message, here and when the world is drawn or inspected, starts with the scene's file and line.
 * Warnings and Lua's print go to standard error. */
brio_result scene_load(const scene_options *options, scene **out, brio_error *error);
void scene_destroy(scene *loaded);

/* Borrowed for the scene's life. Its signals run Lua, so it belongs to one thread at a time. */
brio_world *scene_world(const scene *loaded);

#endif
