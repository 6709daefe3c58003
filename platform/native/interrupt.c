#include "native/interrupt.h"

#include "native/system.h"

#include <pthread.h>

/* Signals belong to the process, so these do too. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cleanup *cleanups;

static _Thread_local int holds;

void interrupt_hold(void) {
    if (holds++ == 0) pthread_mutex_lock(&lock);
}

void interrupt_allow(void) {
    if (--holds == 0) pthread_mutex_unlock(&lock);
}

void interrupt_add_cleanup(cleanup *job) {
    interrupt_hold();
    job->next = cleanups;
    cleanups = job;
    interrupt_allow();
}

void interrupt_remove_cleanup(const cleanup *job) {
    interrupt_hold();
    cleanup **link = &cleanups;
    while (*link && *link != job) link = &(*link)->next;
    if (*link) *link = job->next;
    interrupt_allow();
}

void interrupt_clean_up(void) {
    interrupt_hold();
    for (const cleanup *job = cleanups; job; job = job->next) job->run(job->user);
}
