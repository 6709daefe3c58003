/* The part of cmocka's interface that the core's tests use, for targets that have no cmocka. WebAssembly has no
 * longjmp, so the first failure ends the program. */
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*setup)(void **state);
    int (*teardown)(void **state);
};

#define cmocka_unit_test(test)                                                                                         \
    { #test, test, NULL, NULL }
#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                                         \
    { #test, test, setup, teardown }
#define cmocka_run_group_tests(tests, setup, teardown)                                                                 \
    run_group(tests, sizeof(tests) / sizeof *(tests), setup, teardown)

#define print_message(...) fprintf(stderr, __VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define skip() return /* only in the test itself */
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), fail())
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s is false", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_false(pointer)
#define assert_non_null(pointer) assert_true(pointer)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_int_equal(a, b) check_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_in_range(value, low, high)                                                                              \
    check_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), __FILE__, __LINE__)

_Noreturn static inline void _fail(const char *file, int line) {
    print_error("\n%s:%d: failed\n", file, line);
    exit(EXIT_FAILURE);
}

static inline void check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%#jx is not from %#jx to %#jx", value, low, high);
    _fail(file, line);
}

static inline void check_equal(uintmax_t value, uintmax_t expected, const char *file, int line) {
    check_range(value, expected, expected, file, line);
}

static inline int run_group(const struct CMUnitTest *tests, size_t count, int (*setup)(void **),
                            int (*teardown)(void **)) {
    void *shared = NULL;
    if (setup) assert_int_equal(setup(&shared), 0);
    for (size_t i = 0; i < count; i++) {
        void *state = shared;
        print_message("%s\n", tests[i].name);
        if (tests[i].setup) assert_int_equal(tests[i].setup(&state), 0);
        tests[i].run(&state);
        if (tests[i].teardown) assert_int_equal(tests[i].teardown(&state), 0);
    }
    if (teardown) assert_int_equal(teardown(&shared), 0);
    return EXIT_SUCCESS;
}

#endif
