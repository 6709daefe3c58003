#include "support/check.h"

brio_error last_error;

void check_ok(brio_result result, const char *file, int line) {
    if (result == BRIO_OK) return;
    print_error("failed with %d: %s\n", result, last_error.message);
    _fail(file, line);
}

void check_contains(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words)) return;
    print_error("\"%s\" is not in \"%s\"\n", words, text);
    _fail(file, line);
}

void check_fails(brio_result result, brio_result expected, const char *words, const char *file, int line) {
    if (result != expected) {
        print_error("the result is %d, not %d: %s\n", result, expected, result ? last_error.message : "success");
        _fail(file, line);
    }
    check_contains(last_error.message, words, file, line);
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%.17g is not within %g of %.17g\n", value, tolerance, expected);
    _fail(file, line);
}

double random_between(uint64_t *seed, double low, double high) {
    *seed = brio_hash(*seed, 0);
    return low + (high - low) * brio_hash_unit(*seed);
}

int random_below(uint64_t *seed, int limit) {
    return (int)random_between(seed, 0, limit);
}

static void *counted_resize(void *user, void *block, size_t size) {
    counter *counts = user;
    if (size == 0) {
        counts->live--;
        free(block);
        return NULL;
    }
    if (++counts->calls == counts->fail_at) return NULL;
    if (!block) counts->live++;
    return realloc(block, size);
}

brio_allocator counting_allocator(counter *counts) {
    return (brio_allocator){counted_resize, counts};
}
