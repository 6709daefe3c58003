/* What the rest of this folder needs from platform/posix or platform/windows, besides native/process.h and
 * interrupt_watch. The other way round, they call interrupt_clean_up. */
#ifndef BRIO_NATIVE_SYSTEM_H
#define BRIO_NATIVE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Holds interruptions for good, so that no file is made afterwards, and runs the cleanups. */
void interrupt_clean_up(void);

/* As `pipe`, but a child inherits neither end. */
bool system_pipe(int ends[2]);

/* A running program, and the group that also holds those that it starts. */
typedef struct system_process {
    intptr_t id, group;
} system_process;

/* Starts a program as child_start does, with those descriptors as its input and as both its outputs. It does not see
 * Ctrl-C, so its death is never reported ahead of the interruption. Returns 0, or an errno. */
int system_spawn(const char *const *words, int input, int messages, system_process *process);
/* With its group. */
void system_kill(system_process process);
/* Waits for its end. `process` stays valid. */
void system_await(system_process process);
/* Waits too, and then lets go of it. Returns what child_finish does. */
int system_reap(system_process process);

/* Gives a file the owner and the permissions of another, where the user and the file system allow it. */
void system_copy_permissions(const char *from, const char *to);
/* Likewise, for all who may read it. */
void system_make_executable(const char *path);

#endif
