/* The names that people give to circles and to themselves. */
#ifndef APP_SERVE_NAMES_H
#define APP_SERVE_NAMES_H

#include <brio/base.h>

#define MAX_NAME 32 /* characters */

typedef struct checked_name {
    char text[4 * MAX_NAME + 1]; /* composed, and without spaces at its ends */
    char likeness[65];           /* a hash, which is the same for names that could be taken for each other */
} checked_name;

/* The message of a failure is for the person who typed it. */
brio_result name_check(const char *typed, checked_name *out, brio_error *error);

#endif
