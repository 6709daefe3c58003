/* What is compared with what, and what counts as good enough. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include "contestant.h"

typedef struct side {
    contestant *play; /* NULL if there is nothing to compare with */
    int variant;
    const char *name; /* of the other side */
} side;

typedef enum rule {
    FASTER, /* the other's figure over Brio's is at least the target */
    WITHIN, /* Brio's over the other's is at most the target */
    AHEAD,  /* Brio's less the other's is at least the target */
    UNDER   /* Brio's is at most the target */
} rule;

typedef struct row {
    const char *key; /* to choose it on the command line */
    const char *title;
    side brio, other;
    rule judged;
    double target;    /* 0 for none */
    const char *unit; /* NULL for milliseconds; other figures do not vary, and are taken once */
} row;

typedef struct group {
    const char *key, *title;
    const row *rows; /* up to one without a key */
    bool charted;    /* its rows that have a FASTER target above 1 */
} group;

extern const group groups[]; /* up to one without a key */

#endif
