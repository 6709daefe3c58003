/* Makes text safe for a terminal.
 *
 * Names and messages come from other people's files, and a terminal obeys the control characters in them. So those are
 * shown escaped: C0 controls other than tab and newline, and bytes that are not UTF-8, as \x1b; DEL, C1 controls and
 * the marks that reorder text as \u202e. JSON holds only the second sort, and so keeps its meaning. A pipe or a log may
 * end on a terminal too, so it does not matter where the text goes. */
#ifndef BRIO_NATIVE_ESCAPER_H
#define BRIO_NATIVE_ESCAPER_H

#include "base/utf8.h"

/* Set the first two members, and zero the rest. */
typedef struct escaper {
    bool (*pass_on)(void *user, const char *text, size_t size); /* gets whole characters; false leaves errno */
    void *user;
    char held[BRIO_UTF8_MAX]; /* the start of a character that the end of the last piece has cut */
    size_t held_size;
} escaper;

/* The text may come in pieces of any size. False leaves errno. */
bool escaper_write(escaper *self, const char *text, size_t size);
bool escaper_finish(escaper *self);

#endif
