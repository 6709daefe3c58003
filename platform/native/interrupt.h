/* Cleaning up after Ctrl-C and similar signals.
 *
 * A flag for the render loop to look at would never be seen by a scene that is stuck in Lua. So a thread of its own
 * waits for these signals, cleans up, and ends the process by the same signal. */
#ifndef BRIO_NATIVE_INTERRUPT_H
#define BRIO_NATIVE_INTERRUPT_H

#include <brio/base.h>

/* Call it once, before any other thread starts. On POSIX the signals are blocked from then on, which threads
 * inherit. */
brio_result interrupt_watch(brio_error *error);

/* An interruption waits from the first call until the second. Changes to what it would clean up go between them.
 * Pairs may nest, in the cleanup too. */
void interrupt_hold(void);
void interrupt_allow(void);

/* `run` is called on another thread. */
typedef struct cleanup {
    void (*run)(void *user);
    void *user;
    struct cleanup *next;
} cleanup;

/* They run from the newest to the oldest, and are borrowed until they are removed. To remove one that is not there does
 * nothing. */
void interrupt_add_cleanup(cleanup *job);
void interrupt_remove_cleanup(const cleanup *job);

#endif
