/* Cleaning up after Ctrl-C and similar signals.
 *
 * A flag for the render loop to look at would never be seen by a scene that is stuck in Lua. So a thread of its own
 * waits for these signals, cleans up, and ends the process by the same signal. */
#ifndef BRIO_NATIVE_INTERRUPT_H
#define BRIO_NATIVE_INTERRUPT_H

#include <brio/base.h>

#include <sys/types.h>

/* Call it once, before any other thread starts. From then on the signals are blocked, which threads and child
 * processes inherit. */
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

/* Call it while holding. This child and its process group are killed before the cleanup, so that they write no more.
 * 0 is none. */
void interrupt_set_child(pid_t child);

#endif
