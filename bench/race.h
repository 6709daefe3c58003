/* Runs a row's two sides in turns, so that whatever else the machine does slows them alike. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "rows.h"

typedef struct score {
    double figure;    /* the least of its turns */
    double megabytes; /* its process's peak */
} score;

typedef struct outcome {
    score brio, other;
} outcome;

/* False if a side failed. It has then said why. */
bool race(const row *entry, int rounds, outcome *out);

#endif
