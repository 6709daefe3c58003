/* The cache of particles: one array for each value, in order of birth. Everything in it can be computed again.
 *
 * A column in which all particles agree has no array, so a particle costs memory only for what differs. */
#ifndef BRIO_PARTICLES_STORE_H
#define BRIO_PARTICLES_STORE_H

#include <brio/base.h>

#define BRIO_STORE_PADDING 8 /* the widest group: a kernel may read rows past the last, and write them back */

#define BRIO_FOLLOWS (-2e15F) /* as a height: it follows the width, in the image's proportions */

/* The values that may change over a particle's life. */
typedef enum brio_trait {
    TRAIT_SPEED,
    TRAIT_DIRECTION,
    TRAIT_VELOCITY_X,
    TRAIT_VELOCITY_Y,
    TRAIT_DISTANCE,
    TRAIT_ANGLE,
    TRAIT_WIDTH,
    TRAIT_HEIGHT,
    TRAIT_ALPHA,
    TRAIT_RED,
    TRAIT_GREEN,
    TRAIT_BLUE,
    TRAIT_COLOR,
    TRAIT_COUNT
} brio_trait;

/* Lengths and vectors are in the space that the particles move in, unless they are traits. */
typedef enum brio_store_column {
    /* Two for each trait: its value, or, where it has stops, the particle's two random fractions. */
    COLUMN_TRAITS,
    COLUMN_LIFE = COLUMN_TRAITS + 2 * TRAIT_COUNT,
    COLUMN_AHEAD, /* its age at birth */
    COLUMN_CUT,   /* the age at which its size ends it */
    COLUMN_X,
    COLUMN_Y,
    COLUMN_VELOCITY_X,
    COLUMN_VELOCITY_Y,
    COLUMN_GRAVITY_X,
    COLUMN_GRAVITY_Y,
    COLUMN_DRAG,
    COLUMN_ORIGIN_X, /* the emitter's place, for those that need it */
    COLUMN_ORIGIN_Y,
    COLUMN_RADIAL,
    COLUMN_TANGENTIAL,
    COLUMN_ORBIT,
    COLUMN_TURBULENCE,
    COLUMN_SWAY,
    COLUMN_SWAY_SPEED, /* degrees per second */
    COLUMN_SWAY_PHASE,
    COLUMN_BOUNCE,
    COLUMN_FRICTION,
    COLUMN_OUT_X, /* what one unit of distance comes to */
    COLUMN_OUT_Y,
    COLUMN_POSE_A, /* the pose's matrix, for velocities with stops */
    COLUMN_POSE_B,
    COLUMN_POSE_C,
    COLUMN_POSE_D,
    COLUMN_AIM,    /* added to a direction with stops */
    COLUMN_TURN,   /* added to the angle */
    COLUMN_MIRROR, /* 1 or -1; it multiplies the angle and the spin */
    COLUMN_SPIN,
    COLUMN_STRETCH,
    COLUMN_SCALE_X,
    COLUMN_SCALE_Y,
    COLUMN_GROWTH, /* this and the next two have a column for the width and one for the height */
    COLUMN_MINIMUM = COLUMN_GROWTH + 2,
    COLUMN_MAXIMUM = COLUMN_MINIMUM + 2,
    COLUMN_TINT = COLUMN_MAXIMUM + 2, /* r, g, b, a; it multiplies the traits */
    COLUMN_FRAME = COLUMN_TINT + 4,   /* a random fraction */
    COLUMN_VARIANT,                   /* which style it has; see variants.h */
    COLUMN_KEY,                       /* two whole numbers, which seed the particles that are born at its death */

    /* The state of a particle that moves in steps, after a whole number of them. After none, the rest is unused. */
    COLUMN_STEPS = COLUMN_KEY + 2,
    COLUMN_STATE_X,
    COLUMN_STATE_Y,
    COLUMN_STATE_VELOCITY_X,
    COLUMN_STATE_VELOCITY_Y,
    COLUMN_STATE_HELD_X, /* 1 once it has been between the walls of that axis */
    COLUMN_STATE_HELD_Y,
    COLUMN_COUNT
} brio_store_column;

static inline int brio_trait_column(brio_trait trait) {
    return COLUMN_TRAITS + 2 * (int)trait;
}

typedef struct brio_store {
    double *birth;                /* in the host's time */
    double *own;                  /* in the particles' own time, where that is no multiple of the host's; else NULL */
    float *columns[COLUMN_COUNT]; /* NULL where all have the shared value */
    float shared[COLUMN_COUNT];
    uint8_t varying[COLUMN_COUNT]; /* the columns that have arrays */
    size_t varying_count;
    size_t first, end; /* the rows in use */
    size_t capacity;
    size_t appended; /* rows, since the dead were last removed */
    bool has_own;
} brio_store;

/* Makes room for `more` rows at `end`, which may move the rows in use. */
brio_result brio_store_reserve(brio_store *store, size_t more, const brio_allocator *allocator, brio_error *error);
/* Gives a column an array, if it has none. */
brio_result brio_store_vary(brio_store *store, int column, const brio_allocator *allocator, brio_error *error);
brio_result brio_store_append(brio_store *store, double birth, double own, const float row[COLUMN_COUNT],
                              const brio_allocator *allocator, brio_error *error);
/* The rows in use become those before `to`, and behind them those from `from` on. */
void brio_store_close_gap(brio_store *store, size_t to, size_t from);
/* The first row that was born after `time`. */
size_t brio_store_after(const brio_store *store, double time);
void brio_store_release(brio_store *store, const brio_allocator *allocator);

static inline float brio_store_at(const brio_store *store, int column, size_t row) {
    return store->columns[column] ? store->columns[column][row] : store->shared[column];
}

/* The times that ages count from. */
static inline const double *brio_store_births(const brio_store *store) {
    return store->has_own ? store->own : store->birth;
}

/* Whether any particle may have another value than this. */
static inline bool brio_store_may_differ(const brio_store *store, int column, float usual) {
    return store->columns[column] || store->shared[column] != usual;
}

#endif
