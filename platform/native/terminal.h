/* The one way from text to the user's terminal.
 *
 * Names and messages come from other people's files, and a terminal obeys the control characters in them. So those are
 * shown escaped: C0 controls other than tab and newline, and bytes that are not UTF-8, as \x1b; DEL, C1 controls and
 * the marks that reorder text as \u202e. JSON holds only the second sort, and so keeps its meaning. A pipe or a log may
 * end on a terminal too, so it does not matter where a stream leads. */
#ifndef BRIO_NATIVE_TERMINAL_H
#define BRIO_NATIVE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Replaces stdout and stderr with streams that escape, which covers what libraries print too. Call it first in main.
 * The new streams have no fileno. False if memory ran out. */
bool terminal_protect(void);

/* Such a stream. Closing it closes the descriptor. NULL on failure. */
FILE *terminal_open(int descriptor);

#endif
