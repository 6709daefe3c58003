/* Seeded random forests of tweens and timelines, whose callbacks keep a log and meddle with one another. */
#ifndef TESTS_FOREST_H
#define TESTS_FOREST_H

#include "core/stage.h"

enum { FOREST_SHARED = 3, FOREST_ANIMATIONS = 96, FOREST_VARIABLES = FOREST_SHARED + FOREST_ANIMATIONS };

typedef enum forest_callbacks { FOREST_SILENT, FOREST_LOGGING, FOREST_MEDDLING } forest_callbacks;

typedef struct forest_desc {
    uint64_t seed;
    int size; /* from 1: how many trees, how deep, and how much meddling */
    forest_callbacks callbacks;
    bool in_world; /* its variables are the x of nodes, and not doubles */
} forest_desc;

typedef struct forest_entry {
    const char *what;
    int who;
    double time, fraction;
    int64_t pass;
    double value;       /* of a variable that is its alone */
    brio_result result; /* of a call */
} forest_entry;

typedef struct forest forest;

/* Everything follows from the descriptor and the order of the callbacks. */
forest *forest_grow(forest_desc desc);
void forest_free(forest *trees);

bool forest_in_world(const forest *trees);

/* In a world, the time must be a tick's. */
void forest_advance(forest *trees, double time);
/* Outside a world, the time must be the present. */
double forest_value(forest *trees, int variable, double time);
/* Every callback but on_update, and every call that they made. */
const forest_entry *forest_log(const forest *trees, size_t *count);

#endif
