/* Another program, which reads what we write. Its messages go to our standard error, escaped, and an interruption kills
 * it. */
#ifndef BRIO_NATIVE_CHILD_H
#define BRIO_NATIVE_CHILD_H

#include <brio/base.h>

#include <pthread.h>
#include <stdio.h>
#include <sys/types.h>

/* All zero when none runs. There is one at a time in a process. */
typedef struct child {
    pid_t id;
    FILE *input;
    int messages; /* the pipe that it prints to */
    pthread_t listener;
} child;

/* Finds words[0] on the PATH; no shell reads the words, which end with NULL. Returns 0, or an errno. `self` must
 * stay where it is while the program runs. */
int child_start(child *self, const char *const *words);
/* Ends its input, and waits for it. Returns a status as waitpid does. */
int child_finish(child *self);
/* Does nothing if none runs. */
void child_kill(child *self);

#endif
