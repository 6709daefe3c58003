/* What the program tells its user, and the failures that every part can have. */
#ifndef BRIO_NATIVE_MESSAGE_H
#define BRIO_NATIVE_MESSAGE_H

#include "base/error.h"

#include <brio/file.h>

/* One line on standard error, after the program's name. */
void tell(const char *format, ...) BRIO_PRINTF(1);

/* The warning about an option that was given, and changes nothing. */
void tell_no_effect(const char *option, const char *reason);

/* In both, a long path is cut short, to leave room for the cause. */
static inline brio_result cannot_read(const char *path, const char *cause, brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot read %.400s: %s%s", path, cause,
                     brio_file_hint(path, &(brio_file_hint_text){0}));
}

static inline brio_result cannot_write(const char *path, const char *cause, brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot write %.400s: %s", path, cause);
}

#endif
