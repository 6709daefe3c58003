/* Writing a number for a counting text. The result is the same in every locale. */
#ifndef BRIO_TEXT_COUNTER_H
#define BRIO_TEXT_COUNTER_H

#include <brio/base.h>

enum { BRIO_MAX_COUNTER_BYTES = 1024 };

typedef struct brio_counter_format {
    /* Any text with one %d or %f, which may have the flags + , and 0, a width and a precision. NULL is "%d". */
    const char *pattern;
    const char *thousands; /* NULL for none, or a comma if the pattern has that flag */
    const char *decimal;   /* NULL for a point */
} brio_counter_format;

/* The number is finite, and within 1e15 of 0. It is rounded to the nearest, and halves away from 0. */
brio_result brio_format_counter(const brio_counter_format *format, double number, char out[BRIO_MAX_COUNTER_BYTES],
                                brio_error *error);

#endif
