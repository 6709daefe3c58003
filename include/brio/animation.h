/* Tweens and timelines, on a game's own variables or on a world's properties. However time is cut into steps, they
 * give the same values and the same callbacks in the same order. */
#ifndef BRIO_ANIMATION_H
#define BRIO_ANIMATION_H

#include <brio/path.h>
#include <brio/signal.h>
#include <brio/spring.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_ANIMATIONS (1 << 22) /* in one animator, those inside timelines included */
#define BRIO_MAX_MOVES 1024           /* in one tween */
#define BRIO_MAX_TIMELINE_DEPTH 32    /* timelines around an animation */
#define BRIO_MAX_LABELS 4096          /* in one timeline */
#define BRIO_MAX_CONVERTED 64         /* floats of a converter */
#define BRIO_MIN_PASS 1e-4            /* seconds from the start of one pass to the start of the next */

/* A clock, and the animations that run on it. It allocates when one is made, and never while they run. */
typedef struct brio_animator brio_animator;

/* A tween or a timeline. Zero is none. A call with one that is gone fails with BRIO_ERROR_STALE. */
typedef struct brio_animation {
    uint64_t bits;
} brio_animation;

/* `allocator` is optional. The clock starts at 0. */
BRIO_API brio_result brio_animator_create(const brio_allocator *allocator, brio_animator **out, brio_error *error);
/* Do not call it from one of the animator's callbacks. */
BRIO_API void brio_animator_destroy(brio_animator *animator);

/* Moves the clock on by `seconds`, or to `time`, fires the callbacks in between in order of time and then of creation,
 * and writes the variables. If a callback fails, the clock stops at its time, and that is the result. */
BRIO_API brio_result brio_animator_step(brio_animator *animator, double seconds, brio_error *error);
BRIO_API brio_result brio_animator_advance(brio_animator *animator, double time, brio_error *error);
/* In a callback, its exact time. */
BRIO_API double brio_animator_now(const brio_animator *animator);
/* Stops all use of a variable, before it is freed. An animation that has nothing else to move is cancelled. */
BRIO_API void brio_animator_forget(brio_animator *animator, const void *variable);

/* How a struct of the host's becomes floats, and back. */
typedef struct brio_converter {
    uint32_t count;
    void (*read)(void *user, const void *object, float *numbers);
    void (*write)(void *user, void *object, const float *numbers);
    void *user;
} brio_converter;

/* Which part of a path a move follows. A brio_vec2 takes the point, and a number one of the others. */
typedef enum brio_path_part {
    BRIO_PATH_POINT = 0,
    BRIO_PATH_X = 1,
    BRIO_PATH_Y = 2,
    BRIO_PATH_HEADING = 3
} brio_path_part;

/* One thing that a tween moves, and where to: {.real32 = &x, .to = BRIO_NUMBER(100)}. */
typedef struct brio_move {
    /* One of these. A variable is borrowed until its animation is gone, or it is forgotten. */
    float *real32;
    double *real64;
    brio_vec2 *vec2;
    brio_color *color;
    void *object;       /* with `converter` */
    brio_entity entity; /* with `property`, in a world's animator */
    const brio_converter *converter;
    const char *property;

    /* One of these. */
    brio_value to;         /* a colour may be a CSS string; keys (BRIO_SIGNAL) play on the tween's time */
    const void *to_object; /* another of the host's structs */
    brio_path *path;       /* retained; travelled at even speed */

    /* Optional. Without one, it starts from the value that it finds when it begins. It also shows while the tween waits
     * to begin, unless an earlier one has the target. */
    brio_value from;
    const void *from_object;

    brio_path_part part;
    bool shortest; /* the number is in degrees, and goes the short way round */
    /* `to`, or `from`, is added to the value that the tween finds when it begins; what its own `from` shows while it
     * waits does not count. Not for colours, keys or paths. */
    bool relative, relative_from;
} brio_move;

typedef struct brio_animation_event {
    brio_animator *animator;
    brio_animation animation;
    double time;     /* on the animator's clock, or in a world on the one that the animation runs on */
    double fraction; /* of the pass, before its ease; it falls in a pass that runs backwards */
    int64_t pass;    /* from 0 */
} brio_animation_event;

/* A callback may start, control and cancel any animation. Its own animation's variables (for a cue, its timeline's)
 * have their values for the callback's time; others may not have been written yet. */
typedef brio_result brio_animation_function(void *user, const brio_animation_event *event, brio_error *error);

typedef struct brio_animation_desc {
    uint32_t struct_size;
    uint32_t move_size; /* set by the macro */

    /* For a tween only. With no moves it is a timer. */
    const brio_move *moves;
    size_t move_count;
    double duration; /* of one pass; with keys, 0 means until the last of them ends */
    brio_ease ease;
    /* In place of a duration and an ease. It keeps the speed of the motion that it takes over from, so to start another
     * on the same variable is to retarget it in flight. */
    const brio_spring_desc *spring;

    double delay;      /* once, whatever the speed; negative starts part of the way in */
    int64_t loops;     /* one-way passes, or BRIO_FOREVER; 0 means 1, or 2 with yoyo */
    double loop_delay; /* between passes */
    double speed;      /* 0 means 1; negative plays it from its end to its start */
    double resolution; /* it moves in steps of this many seconds; 0 is smooth */
    bool yoyo;         /* every second pass runs backwards */
    bool reset;        /* at its end it goes back to its start, and does not hold its last value */
    bool paused;       /* ignored once it is added to a timeline */
    bool keep;         /* keeps it after its end, to be played again, until it is released or cancelled */

    brio_animation_function *on_begin;    /* after the delay, and again whenever it starts from either end */
    brio_animation_function *on_update;   /* after each step of the clock while it plays, and just before on_complete */
    brio_animation_function *on_loop;     /* at the start of each pass after the first */
    brio_animation_function *on_complete; /* when it runs out, at either end */
    void *user;

    /* In a world, for one that moves no property: the entity on whose clock it runs. See brio_clock_enter for zero. */
    brio_entity clock;
} brio_animation_desc;
#define BRIO_ANIMATION_DESC(...)                                                                                       \
    ((brio_animation_desc){.struct_size = sizeof(brio_animation_desc), .move_size = sizeof(brio_move), __VA_ARGS__})
/* Inside the macro above: BRIO_MOVES({.real32 = &x, .to = BRIO_NUMBER(100)}, ...). */
#define BRIO_MOVES(...)                                                                                                \
    .moves = (brio_move[]){__VA_ARGS__}, .move_count = sizeof((brio_move[]){__VA_ARGS__}) / sizeof(brio_move)

/* Both start now, and are freed when they complete, unless `keep` is set. `out` is optional.
 *
 * Where two move one variable, the later start wins. An animation whose targets have all been taken by others fires no
 * more callbacks, unless it is a timeline with an end and with cues or timers. */
BRIO_API brio_result brio_tween(brio_animator *animator, const brio_animation_desc *desc, brio_animation *out,
                                brio_error *error);
BRIO_API brio_result brio_timeline(brio_animator *animator, const brio_animation_desc *desc, brio_animation *out,
                                   brio_error *error);

/* A place in a timeline: `offset` seconds after an anchor, which is a label or one of these. */
#define BRIO_AT_START "^"
#define BRIO_AT_END "$"     /* of all that is in it so far */
#define BRIO_WITH_LAST "<"  /* where the last that was added starts, after its delay; with an offset, a stagger */
#define BRIO_AFTER_LAST ">" /* where it ends */

/* Adds an animation to a timeline. Neither may have begun, and a timeline is filled before it is added to another. The
 * child then plays and ends with the timeline; by itself it can only be cancelled. */
BRIO_API brio_result brio_timeline_add(brio_animator *animator, brio_animation timeline, brio_animation child,
                                       const char *anchor, double offset, brio_error *error);
BRIO_API brio_result brio_timeline_label(brio_animator *animator, brio_animation timeline, const char *label,
                                         const char *anchor, double offset, brio_error *error);
/* Adds a callback at one instant. It fires each time that the timeline plays across it, in either direction, and its
 * event names the timeline. */
BRIO_API brio_result brio_timeline_cue(brio_animator *animator, brio_animation timeline,
                                       brio_animation_function *callback, void *user, const char *anchor, double offset,
                                       brio_error *error);
/* The time of a label. */
BRIO_API brio_result brio_timeline_find(const brio_animator *animator, brio_animation timeline, const char *label,
                                        double *out, brio_error *error);

/* These act at the animator's present time. A seek or a change of direction takes back the targets that other
 * animations had taken. */
BRIO_API brio_result brio_animation_pause(brio_animator *animator, brio_animation animation, brio_error *error);
BRIO_API brio_result brio_animation_resume(brio_animator *animator, brio_animation animation, brio_error *error);
/* Reverses it where it is. One that has not begun plays from its other end, at once. */
BRIO_API brio_result brio_animation_reverse(brio_animator *animator, brio_animation animation, brio_error *error);
BRIO_API brio_result brio_animation_set_speed(brio_animator *animator, brio_animation animation, double speed,
                                              brio_error *error);
/* Seeks to a time in the animation, as in brio_animation_state. It writes the variables, and skips the callbacks in
 * between. */
BRIO_API brio_result brio_animation_seek(brio_animator *animator, brio_animation animation, double time,
                                         brio_error *error);
/* Ends it at once: what it moves stays where it is, and no callback fires. */
BRIO_API brio_result brio_animation_cancel(brio_animator *animator, brio_animation animation, brio_error *error);
/* Clears `keep`: it is freed now if it is not playing, and otherwise when it completes. It never fails. */
BRIO_API void brio_animation_release(brio_animator *animator, brio_animation animation);

typedef struct brio_animation_state {
    double time;     /* its own, from 0 to `length`, after the delay and at speed 1 */
    double duration; /* of one pass */
    double length;   /* of all passes and the delays between them; infinite if it loops for ever */
    double progress; /* time / length; of the pass, if it loops for ever */
    double speed;
    bool paused;
    bool playing; /* it, or its timeline, is not paused, finished or overridden by another animation */
} brio_animation_state;

BRIO_API brio_result brio_animation_get(brio_animator *animator, brio_animation animation, brio_animation_state *out,
                                        brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
