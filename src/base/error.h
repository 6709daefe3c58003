/* Checking input, and passing failures up. */
#ifndef BRIO_BASE_ERROR_H
#define BRIO_BASE_ERROR_H

#include <brio/base.h>

#define BRIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function if `call` fails. */
#define BRIO_TRY(call)                                                                                                 \
    do {                                                                                                               \
        brio_result tried = (call);                                                                                    \
        if (tried != BRIO_OK) return tried;                                                                            \
    } while (0)

/* brio_fail, as an expression whose value the compiler and the analyser can see is no success. */
#define BRIO_FAIL(error, result, ...) ((void)brio_fail(error, result, __VA_ARGS__), (result))
#define BRIO_INVALID(error, ...) BRIO_FAIL(error, BRIO_ERROR_INVALID, __VA_ARGS__)
#define BRIO_NO_MEMORY(error) BRIO_FAIL(error, BRIO_ERROR_MEMORY, "out of memory")

/* Puts "context: " before the message of a failure, and returns `result` either way. */
static inline brio_result brio_within(brio_error *error, brio_result result, const char *context) {
    if (result != BRIO_OK && error) brio_fail(error, result, "%s: %s", context, error->message);
    return result;
}

/* The same, for a call that is known to have failed, with a context that is a format and its arguments. */
#define BRIO_FAIL_WITHIN(error, result, format, ...)                                                                   \
    BRIO_FAIL(error, result, format ": %s", __VA_ARGS__, (error) ? (error)->message : "")

/* Fails with "name is -3; it must be 0 or more" unless `value` is finite and in [low, high], which may be infinite. */
brio_result brio_check_range(const char *name, double value, double low, double high, brio_error *error);
brio_result brio_check_finite(const char *name, double value, brio_error *error);

/* Fails unless a size that a descriptor's macro sets is the library's own. */
brio_result brio_check_size(const char *name, size_t given, size_t own, brio_error *error);
/* Copies a descriptor, which starts with its size. On failure the copy is all zero. */
brio_result brio_read_desc(void *copy, size_t size, const void *given, const char *name, brio_error *error);

#endif
