#include "native/message.h"

#include <stdarg.h>
#include <stdio.h>

void tell(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("brio: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}

void tell_no_effect(const char *option, const char *reason) {
    tell("warning: %s has no effect: %s", option, reason);
}
