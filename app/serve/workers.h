/* Verifying runs, each in a process of its own. A program with threads cannot safely fork, so a helper is forked before
 * there are any, and forks the workers. They hold the pack as it was served, and no secret, socket or database. */
#ifndef APP_SERVE_WORKERS_H
#define APP_SERVE_WORKERS_H

#include "serve/worker.h"

#include <jansson.h>
#include <pthread.h>

/* All zero until it is started. */
typedef struct workers {
    pid_t helper;
    int socket;
    pthread_mutex_t lock;
    pthread_cond_t turn_ended;
    uint64_t turns_asked, turns_allowed;
} workers;

/* As serve/worker.h has it. */
typedef struct verdict {
    json_t *outcome; /* NULL if the worker gave none */
    const char *run; /* in `answer`; NULL unless it is accepted */
    buffer answer;
} verdict;

/* Call it before any thread starts. */
brio_result workers_start(workers *self, const worker_setup *setup, brio_error *error);
/* Whether the helper has ended by itself, after which nothing can be verified. */
bool workers_are_lost(const workers *self);
/* Those at work end soon after, without a verdict. */
void workers_interrupt(const workers *self);
void workers_stop(workers *self);

/* Only so many have a turn at once, in the order in which they ask. */
void workers_await_turn(workers *self);
void workers_end_turn(workers *self);
/* During a turn. Release the verdict. */
verdict workers_verify(workers *self, const char *name, const char *date, const buffer *run);
void verdict_release(verdict *self);

#endif
