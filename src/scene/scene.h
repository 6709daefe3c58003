/* A Lua scene: the file, and the world that running it built. */
#ifndef BRIO_SCENE_SCENE_H
#define BRIO_SCENE_SCENE_H

#include <brio/world.h>

#include <math.h>

#define SCENE_MAX_SEED 9007199254740991 /* 2^53 - 1, and as far below 0: every whole number that a double holds */

#define SCENE_SCRIPT_TIME 5     /* seconds that Lua may take for one load, tick or frame */
#define SCENE_SCRIPT_MEMORY 512 /* megabytes that it may hold, with the nodes and animations that it makes */

#define SCENE_IMAGE_MEMORY 2048 /* megabytes of decoded images */

#define TICK_MARGIN 1e-6 /* of a tick, as in the world's own rounding */

/* The last tick that advancing to `time` runs. */
static inline double tick_at(double time, double tick_rate) {
    return ceil(time * tick_rate - TICK_MARGIN);
}

typedef struct scene scene;

typedef enum effect_showing {
    SHOW_PLAIN,     /* as a game plays it, from time 0 */
    SHOW_WINDOW,    /* one that ends plays again and again */
    SHOW_CLIP,      /* an endless one is a seamless loop */
    SHOW_STILL,     /* time 0 is its fullest moment */
    SHOW_TO_THE_END /* an endless one stops emitting after the duration */
} effect_showing;

/* What a scene that is an effect file is wanted for. */
typedef struct effect_staging {
    effect_showing showing;
    bool transparent; /* it is framed as a sprite, and not as a picture */
    double duration;  /* 0 lets it choose */
} effect_staging;

typedef struct scene_options {
    const char *path; /* a .lua file, a folder with main.lua, or an effect file */
    bool has_seed;    /* whether `seed` overrides the scene's own */
    int64_t seed;
    double script_time;        /* 0 means SCENE_SCRIPT_TIME */
    int64_t script_memory;     /* 0 means SCENE_SCRIPT_MEMORY */
    int64_t image_memory;      /* 0 means SCENE_IMAGE_MEMORY */
    const char *const *params; /* each "name=value" */
    size_t param_count;
    brio_vec2 output_size;      /* in points; 0 means the scene's. It gives the first view, unless the input does. */
    double output_scale;        /* pixels per point; 0 means 1 */
    const struct replay *input; /* optional; events may be added to it for ticks that have not been run */
    struct sources *files;      /* optional; it is told of the files that the scene reads, and keeps its Lua */
    effect_staging staging;
    struct host *host; /* optional; without it the scene touches no save */
    bool silent;       /* `print` prints nothing */
} scene_options;

/* A failure's message, here and when the world is drawn or inspected, starts with the scene's file and line.
 * Warnings and Lua's print go to standard error. What the options point to is borrowed for the scene's life. */
brio_result scene_load(const scene_options *options, scene **out, brio_error *error);
/* Disposes of the scripts and closes Lua, after which the scene can only be run again or destroyed. Destroying it does
 * that too, but cannot report a failure. */
brio_result scene_finish(scene *loaded, brio_error *error);
void scene_destroy(scene *loaded);

/* Call it before the world is drawn or inspected at `time`. It runs the callbacks up to then. What they do cannot be
 * undone, so to go back it runs the file again, in a new world, with the same input, and prints nothing twice. After a
 * failure the scene can only be run again or destroyed. */
brio_result scene_advance(scene *loaded, double time, brio_error *error);

/* Up to `time` the scene prints nothing, as when it goes over what it has done before. With HUGE_VAL it is also
 * silent when it is destroyed. */
void scene_hush(scene *loaded, double time);
/* Starts a new run, hushed up to `time`. It is for when the input has changed, and also revives a scene that failed. */
brio_result scene_rerun(scene *loaded, double time, brio_error *error);
/* What it has asked to be heard, as of its last tick. */
const struct soundtrack *scene_soundtrack(const scene *loaded);
/* What it was loaded with. */
const scene_options *scene_given(const scene *loaded);

/* Borrowed until the scene is next advanced. Its signals run Lua, so it belongs to one thread at a time. */
brio_world *scene_world(const scene *loaded);

#endif
