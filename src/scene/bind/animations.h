/* Tweens and timelines in Lua, shared by the files that make and control them. */
#ifndef BRIO_SCENE_BIND_ANIMATIONS_H
#define BRIO_SCENE_BIND_ANIMATIONS_H

#include "scene/bind/bind.h"

#define ANIMATION_TYPE "animation"

#define PLAYBACK_KEYS                                                                                                  \
    "delay", "loops", "loop_delay", "yoyo", "reset", "speed", "resolution", "paused", "at", "on_begin", "on_update",   \
        "on_loop", "on_complete"
#define TIMING_KEYS "duration", "ease", "spring"
#define TWEEN_KEYS TIMING_KEYS, "from", "shortest", "face", "stagger", PLAYBACK_KEYS

/* How a tween gets from its start to its end. It has a spring, or else may have a duration and an ease. */
typedef struct timing {
    bool has_duration, has_spring;
    double duration;
    brio_ease ease;
    brio_spring_desc spring;
} timing;

/* Its user value, the record, is a table of all that it keeps alive: the callbacks and `at` under their own names, the
 * `target`, the `parent`, and the children as a list. References in the registry would do that too, but a callback
 * that mentions its own animation would then never be collected. */
typedef struct animation {
    brio_animation handle;
    brio_entity owner;        /* of a tween that moves nothing, which the library cannot tie to its entity */
    lua_Integer owners_tried; /* for a list of those: how many of its children have been its `owner` */
    double loop_delay;
    bool is_timeline, mirrored; /* the second: it was made with a negative speed */
    bool moves_tables;          /* it, or a step of it */
    lua_Integer steps;          /* so far, to number the next in messages */
    timing defaults;            /* for a timeline's table steps */
} animation;

static inline brio_animator *animator_of(lua_State *lua) {
    return brio_world_animator(scene_of(lua)->world);
}

/* animations.c: their lifetime and their callbacks. */
void brio_open_animations(lua_State *lua);
animation *brio_to_animation(lua_State *lua, int index); /* NULL if it is none */

/* Makes an animation and pushes it. The table at `options` gives PLAYBACK_KEYS, and the callbacks get the value at
 * `target`, or else the animation. Either index may be 0. */
animation *brio_push_animation(lua_State *lua, brio_animation_desc desc, bool is_timeline, int options, int target,
                               const char *name);
/* Keeps it alive while it plays. Call it after anything that may have set it going. */
void brio_anchor_animation(lua_State *lua, int index);
/* False if it is gone. */
bool brio_get_animation_state(lua_State *lua, const animation *self, brio_animation_state *out);

/* steering.c: the metamethods. */
int brio_read_animation_field(lua_State *lua);
int brio_write_animation_field(lua_State *lua);

/* tweens.c */
int brio_make_tween(lua_State *lua);
timing brio_read_timing(lua_State *lua, int options, const timing *defaults, const char *name);
/* From the target, the values and the checked options, which are at `first` and the two indices after it. */
void brio_push_tween(lua_State *lua, int first, const timing *defaults, const char *name);

/* goals.c: the values of a tween for one target, as moves with their `to`. It pushes what they borrow from, and leaves
 * room for `spare` more. `table` may be nil. */
typedef struct goals {
    brio_move *moves;
    const char **names; /* of each, for messages */
    size_t count;
} goals;

goals brio_push_goals(lua_State *lua, int target, int table, size_t spare, const char *name);
/* The move, without a goal, of one number of an entity or a table. */
brio_move brio_number_move(lua_State *lua, int target, const char *key, const char *name);

/* timelines.c */
typedef struct place {
    const char *anchor;
    double offset;
} place;

int brio_make_timeline(lua_State *lua);
/* The `at` at `index`. It pushes one value, from which the result may borrow. */
place brio_push_place_in_timeline(lua_State *lua, int index, const char *name);
/* Puts the animation on top of the stack into the timeline, and pops it. If that fails and the child was made for
 * this purpose, it is cancelled. */
void brio_adopt_step(lua_State *lua, int timeline, place at, bool made_for_it);
/* Returns false, with the error pushed, if it fails. */
bool brio_try_step(lua_State *lua, int timeline, int step);

#endif
