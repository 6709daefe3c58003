/* Running the brio program as a user would: with arguments, in the test's scratch folder. */
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "app/scratch.h"

#include <sys/types.h>

typedef struct outcome {
    int status;      /* the exit status or, as a shell has it, 128 plus the signal that ended it */
    const char *out; /* standard output */
    size_t out_size;
    const char *err; /* standard error */
    long peak_kilobytes;
} outcome;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* run_brio("render", "a.lua", "-o", "a.png"). A sanitizer's report, a crash or a hang fails the test. */
#define run_brio(...) run_program((launch){.arguments = ARGUMENTS(__VA_ARGS__)})

/* These show standard error when they fail. A refusal must have `words` there. Both return the outcome. */
#define assert_succeeds(run) check_outcome(run, 0, "", __FILE__, __LINE__)
#define assert_exits(run, status, words) check_outcome(run, status, words, __FILE__, __LINE__)
outcome check_outcome(outcome run, int status, const char *words, const char *file, int line);

typedef struct launch {
    const char *program; /* found on the PATH; NULL means brio */
    const char *const *arguments;
    const char *const *environment; /* "NAME=value" to add. The user's own display is never passed on. */
    int out, err;                   /* descriptors to give it; 0 means capture the stream */
    long file_size_limit;           /* bytes; 0 for none. Writing past it fails as on a full disk. */
    long memory_limit;              /* bytes that it may allocate; 0 for none */
    long processor_limit;           /* seconds, after which it is killed; 0 for none */
} launch;

typedef struct process {
    pid_t id;
    FILE *out, *err;
} process;

outcome run_program(launch how);
process start_program(launch how);
outcome finish_program(process running);

/* Returns once the program has written `words` to its captured standard error. */
void await_words(process running, const char *words);

/* For polling: `for (int tries = 0; !condition; keep_waiting(&tries, "what for"))`. It fails, with what
 * the programs printed, as soon as the awaited one has ended, or else after 100 s. */
void keep_waiting(int *tries, const char *what);

#endif
