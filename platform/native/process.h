/* This process, and its terminal. platform/posix and platform/windows each have their own code for these. */
#ifndef BRIO_NATIVE_PROCESS_H
#define BRIO_NATIVE_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

/* Call it first in main, with main's arguments, which are UTF-8 afterwards. From then on whatever goes to stdout and
 * stderr passes through native/escaper.h, so no other code has to escape; those streams may have no fileno. A closed
 * pipe or a limit on file sizes is an error like any other. False if memory ran out. */
bool process_start(int *count, char ***words);

/* The file of the running program. False if it is not known, or does not fit. */
bool process_own_path(char *out, size_t size);

/* Of the terminal that standard error leads to; 0 if that is not known. */
int process_terminal_columns(void);

#endif
