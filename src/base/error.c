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

static bool all_zero(const uint8_t *bytes, size_t from, size_t to) {
    while (from < to && !bytes[from]) from++;
    return from >= to;
}

brio_result brio_check_reserved(const void *reserved, size_t size, brio_error *error) {
    return all_zero(reserved, 0, size) ? BRIO_OK : BRIO_INVALID(error, "reserved is not zero; it must be");
}

brio_result brio_read_sized(void *full, size_t full_size, const void *given, size_t size, const char *name,
                            brio_error *error) {
    memset(full, 0, full_size);
    if (!all_zero(given, full_size, size)) return BRIO_INVALID(error, "%s: the descriptor needs a newer Brio", name);
    memcpy(full, given, size < full_size ? size : full_size);
    return BRIO_OK;
}

brio_result brio_read_desc(void *full, size_t full_size, const void *given, const char *name, brio_error *error) {
    uint32_t size = 0;
    if (given) memcpy(&size, given, sizeof size);
    if (size >= sizeof size) return brio_read_sized(full, full_size, given, size, name, error);
    memset(full, 0, full_size);
    if (!given) return BRIO_INVALID(error, "%s: the descriptor is NULL", name);
    return BRIO_INVALID(error, "%s: struct_size is not set; use the descriptor's macro", name);
}
