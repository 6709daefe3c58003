#include "base/error.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *brio_version(void) {
    return BRIO_VERSION_STRING;
}

brio_result brio_fail(brio_error *error, brio_result result, const char *format, ...) {
    if (!error) return result;
    brio_error written = {{0}}; /* not in place: an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    *error = written;
    return result;
}

brio_result brio_check_range(const char *name, double value, double low, double high, brio_error *error) {
    if (isnan(value)) return BRIO_INVALID(error, "%s is NaN (not a number); it must be a finite number", name);
    if (isinf(value)) return BRIO_INVALID(error, "%s is infinite; it must be a finite number", name);
    if (value >= low && value <= high) return BRIO_OK;
    if (isinf(high)) return BRIO_INVALID(error, "%s is %.10g; it must be %.10g or more", name, value, low);
    if (isinf(low)) return BRIO_INVALID(error, "%s is %.10g; it must be %.10g or less", name, value, high);
    return BRIO_INVALID(error, "%s is %.10g; it must be from %.10g to %.10g", name, value, low, high);
}

brio_result brio_check_finite(const char *name, double value, brio_error *error) {
    return brio_check_range(name, value, -HUGE_VAL, HUGE_VAL, error);
}

brio_result brio_check_size(const char *name, size_t given, size_t own, brio_error *error) {
    if (given == own) return BRIO_OK;
    if (given == 0) return BRIO_INVALID(error, "%s is not set; use the descriptor's macro", name);
    return BRIO_INVALID(error, "%s is %zu, and not %zu; compile the program with this Brio's headers", name, given,
                        own);
}

brio_result brio_read_desc(void *copy, size_t size, const void *given, const char *name, brio_error *error) {
    memset(copy, 0, size);
    if (!given) return BRIO_INVALID(error, "%s: the descriptor is NULL", name);
    BRIO_TRY(brio_within(error, brio_check_size("struct_size", *(const uint32_t *)given, size, error), name));
    memcpy(copy, given, size);
    return BRIO_OK;
}
