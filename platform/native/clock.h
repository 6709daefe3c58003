/* Wall-clock time. No picture in a file depends on it. */
#ifndef BRIO_NATIVE_CLOCK_H
#define BRIO_NATIVE_CLOCK_H

#include <time.h>

/* Since some moment in the past; it never goes back. */
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The processor's time that this thread has used. */
static inline double clock_processor_seconds(void) {
#ifdef _WIN32
    return clock_seconds(); /* since it counts that time in steps as long as a frame */
#else
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
#endif
}

#endif
