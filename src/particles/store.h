/* The cache of birth values: one array for each, in order of birth. Everything in it can be computed again. */
#ifndef BRIO_PARTICLES_STORE_H
#define BRIO_PARTICLES_STORE_H

#include <brio/base.h>

/* Where a spread has stops, the size and colour columns hold only the factor that multiplies it: the pose's scale, or
 * 1. The particle's random fractions for such spreads are in `luck`. */
typedef enum brio_column {
    BRIO_COLUMN_LIFE,
    BRIO_COLUMN_X,
    BRIO_COLUMN_Y,
    BRIO_COLUMN_VELOCITY_X,
    BRIO_COLUMN_VELOCITY_Y,
    BRIO_COLUMN_GRAVITY_X,
    BRIO_COLUMN_GRAVITY_Y,
    BRIO_COLUMN_ANGLE,
    BRIO_COLUMN_SPIN,
    BRIO_COLUMN_WIDTH,
    BRIO_COLUMN_HEIGHT,
    BRIO_COLUMN_RED,
    BRIO_COLUMN_GREEN,
    BRIO_COLUMN_BLUE,
    BRIO_COLUMN_ALPHA,
    BRIO_COLUMN_COUNT
} brio_column;

typedef struct brio_store {
    double *birth; /* the start of the one block that holds all arrays */
    uint64_t *luck;
    float *columns[BRIO_COLUMN_COUNT];
    size_t first, end; /* the rows in use */
    size_t capacity;
} brio_store;

/* Makes room for `more` rows at `end`, which may move the rows in use. */
brio_result brio_store_reserve(brio_store *store, size_t more, const brio_allocator *allocator, brio_error *error);
void brio_store_release(brio_store *store, const brio_allocator *allocator);

#endif
