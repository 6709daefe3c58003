/* The inside of tweens and timelines.
 *
 * Both are playables. Playables form trees, and only a root has a playhead, which turns the clock into a position.
 * Everything in the tree is a pure function of that position, so no step of the clock can add an error. A tween has a
 * track for each of its moves, and each track drives one target. */
#ifndef BRIO_ANIMATION_PLAYABLE_H
#define BRIO_ANIMATION_PLAYABLE_H

#include <brio/animation.h>

#include "animation/timebase.h"
#include "motion/signal.h"

typedef struct brio_playable brio_playable;
typedef struct brio_track brio_track;

typedef struct brio_playhead {
    double time, position; /* a point that it passes through */
    double rate;
} brio_playhead;

/* Where a root that has played back to its start stands: clear of it, so that steps of no length there are undone. */
#define BRIO_REWOUND (-1.0)

static inline double brio_playhead_at(const brio_playhead *playhead, double time) {
    return playhead->position + (time - playhead->time) * playhead->rate;
}

/* The position whose values show. One that has just come back to its start is rewound, whether or not its event at this
 * instant has had its turn: a property is read without any events, and a variable must agree with it. */
static inline double brio_playhead_shown(const brio_playhead *playhead, double time) {
    double position = brio_playhead_at(playhead, time);
    return playhead->rate < 0 && position < BRIO_INSTANT ? BRIO_REWOUND : position;
}

typedef enum brio_variable {
    BRIO_VARIABLE_NONE, /* a property: the host asks for its values, and nothing is written */
    BRIO_VARIABLE_FLOAT,
    BRIO_VARIABLE_DOUBLE,
    BRIO_VARIABLE_VEC2,
    BRIO_VARIABLE_COLOR,
    BRIO_VARIABLE_OBJECT
} brio_variable;

/* Something that tracks drive. All zero is a property that none does. */
typedef struct brio_target {
    brio_track *owner; /* the last to have started */
    brio_variable variable;
    void *address;
    const brio_track *written; /* with `written_at`: what the variable holds, which is not written twice */
    double written_at;
    const brio_converter *converter;
    brio_track *first_user;
    const brio_track *previewed; /* whose `from` a variable shows, if it still does */
    brio_track *last_settled;    /* means something only while a root is being settled */
    struct brio_target *next;    /* with the same hash of its address */
} brio_target;

struct brio_track {
    brio_playable *playable;
    brio_target *target;         /* NULL once that is gone */
    brio_track *previous, *next; /* in its root, by onset */
    double *numbers;             /* `count` each of from, to and, for a spring, the speed at the start */
    uint32_t count;
    brio_type type; /* BRIO_TYPE_NONE for a converter's floats */
    brio_signal *keys;
    brio_transition *transition; /* see counted_track.c */
    brio_path *path;
    brio_path_part part;
    bool shortest, has_from;
    bool relative_to, relative_from;
    bool based;           /* it is relative, and has found its base before showing its `from` */
    bool begun, captured; /* it has taken its target; it knows where it starts from */
    bool waiting;         /* shown in advance, and its onset's event is yet to come */
    bool lost;            /* a later track took its target before it had finished */

    /* Positions of the root: where it takes its target, and where it would if nothing played backwards. */
    double onset, order;
    size_t rank;           /* in its tree, to break ties */
    brio_track *earlier;   /* the one before it, by `order`, with the same root and target */
    brio_track *shortcut;  /* further along `earlier`, so that any of those is reached in log n steps */
    size_t depth;          /* how many `earlier` leads through */
    double cancelled_at;   /* on the clock */
    uint64_t cancellation; /* the order of that call, since two may share an instant; UINT64_MAX until then */
    double shown_at;       /* the onset that the host has been told of in advance, or NaN */
    brio_track *previous_user, *next_user;
};

static inline bool brio_track_is_relative(const brio_track *track) {
    return track->relative_to || track->relative_from;
}

/* A relative track has `count` more numbers each of its base, and of `from` and `to` as they were given. */
static inline double *brio_track_base(const brio_track *track) {
    return track->numbers + 3 * (size_t)track->count;
}

typedef struct brio_timing {
    double duration, loop_delay;
    double passes, length; /* may be infinite */
    double resolution;
    double start, speed; /* in its parent */
    bool yoyo, reset;
    bool flipped; /* the first pass runs backwards */
} brio_timing;

/* A spring is linear, so any flight is a sum of these two: from 1 at rest, and from 0 at speed 1. */
typedef struct brio_spring_basis {
    brio_spring pulled, pushed;
} brio_spring_basis;

typedef struct brio_label {
    struct brio_label *next;
    double time;
    char name[];
} brio_label;

/* What a playable and all inside it have, counted so that a tree without any need not be searched. */
typedef struct brio_tree_counts {
    size_t tracks;
    size_t undisplaced, living; /* tracks that have not been overridden; that have a target */
    size_t variables;           /* tracks that write */
    size_t timers;              /* tweens without tracks */
    size_t listeners, updaters; /* playables with any callback; with on_update */
} brio_tree_counts;

/* One block: its tracks, its spring and their numbers lie behind it. */
struct brio_playable {
    brio_playable *parent;
    brio_playhead playhead;
    brio_track *first_track; /* of a root's whole tree */
    brio_timing timing;
    brio_ease ease;
    brio_spring_basis *spring;

    brio_playable *root, *first_child, *last_child, *next_sibling;
    brio_track *tracks;
    size_t track_count;
    brio_tree_counts counts;
    brio_animation handle; /* zero once it is gone */
    uint64_t serial;       /* order of creation, and then of being added */
    size_t size;
    double delay, loops; /* as they were asked for */
    bool mirrored;       /* it was made with a negative speed */

    brio_animation_function *on_begin, *on_update, *on_loop, *on_complete;
    void *user;
    double mark;       /* how many starts and ends of its passes lie before the playhead; odd inside a pass */
    double due;        /* the time of its next event, */
    double arrives;    /* and the animator's time then; NaN until the host has said */
    size_t queued;     /* its place in the queue plus 1, or 0 */
    double crossed_at; /* with `crossed_backwards`: when a playable of no length was last played across */
    bool crossed_backwards, muted;
    bool is_cue;

    /* A timeline's. */
    bool is_timeline;
    int height;
    double last_start, last_end;
    brio_label *labels;
    size_t label_count;

    /* A root's. */
    double pace; /* the size of its rate while it is not paused */
    brio_timebase *base;
    brio_playable *next_on_base, **base_link;
    bool placed; /* that follows from what it moves, or was asked for */
    bool backwards, paused, keep;
    bool begun, announced, completing;
    bool unsettled;
    brio_playable *previous_unsettled, *next_unsettled;
    double changed_from; /* while it is unsettled: the time before which what the host was shown still holds */
    brio_track *next_onset, *last_track;
    size_t running; /* its place in that list plus 1, or 0 */
    size_t holds;   /* references: from its handle, a running callback, and the host's history */
};

/* timing.c: between the time of a root and the times inside it. */
typedef enum brio_view {
    BRIO_VIEW_SHOWN,
    BRIO_VIEW_PLAIN, /* as if nothing were flipped or stepped */
    BRIO_VIEW_MARKED /* in the passes that the events have reached: where two meet, the time alone does not say */
} brio_view;

typedef struct brio_place {
    bool begun;
    double pass;
    double time;     /* in the pass, after turning it round if that runs backwards */
    double fraction; /* the same, from 0 to 1 */
} brio_place;

/* Sets `passes` and `length` from the rest. */
void brio_playable_measure(brio_playable *playable);
bool brio_pass_backwards(const brio_timing *timing, double pass);
/* The playable's own time, from 0 to its length, when its root is at `position`. It is not clamped. */
double brio_playable_time(const brio_playable *playable, double position);
brio_place brio_playable_locate(const brio_playable *playable, double position, brio_view view);
/* Seconds of its own in one of its root's. */
double brio_playable_pace(const brio_playable *playable);

/* track.c: values. */
/* The track that shapes the target when `owner` has it: in a loop, or going back, that is one of those before it. */
const brio_track *brio_track_choose(const brio_track *owner, double position, double time, brio_view view,
                                    brio_place *place);
/* How far it is from its start to its goal. */
static inline double brio_track_eased(const brio_track *track, const brio_place *place) {
    const brio_playable *playable = track->playable;
    return playable->spring ? 1 - brio_spring_position(&playable->spring->pulled, place->time)
                            : brio_ease_at(&playable->ease, place->fraction);
}
void brio_track_numbers(const brio_track *track, const brio_place *place, double *numbers);
/* The two together, at a time on the clock. */
void brio_track_sample(const brio_track *owner, const brio_playhead *playhead, double time, brio_view view,
                       double *numbers);

/* What a track finds when it begins: the value, and for a spring the two that would have followed, a step apart. */
#define BRIO_CAPTURE_STEP 1e-5
typedef struct brio_capture {
    double numbers[3][BRIO_MAX_CONVERTED];
} brio_capture;

/* Sets a relative track's base, and its ends from that. */
void brio_track_rebase(brio_track *track, const double *base);
int brio_capture_count(const brio_track *track);
/* `rate` is how far its root moves in a second of the samples' time. */
void brio_track_capture(brio_track *track, const brio_capture *found, double rate);
/* Captures from an earlier track of the same root. */
void brio_track_follow(brio_track *track, const brio_track *earlier, double time);

/* counted_track.c: for a property's track, which may move an outline or a paint. The values are borrowed. */
brio_result brio_track_set_ends(brio_track *track, brio_value from, brio_value to, const brio_allocator *allocator,
                                brio_error *error);
/* In place of brio_track_capture, if the start or the goal is an outline or a paint. */
brio_result brio_track_begin_at(brio_track *track, brio_value start, const brio_allocator *allocator,
                                brio_error *error);
brio_value brio_track_start(const brio_track *track);
brio_result brio_track_value(const brio_track *track, const brio_place *place, const brio_allocator *allocator,
                             brio_value *out, brio_error *error);

#endif
