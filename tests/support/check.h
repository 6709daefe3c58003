/* cmocka, and the assertions and tools that all tests share. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <brio/math.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Pass &last_error to a call, and these show or match its message. */
extern brio_error last_error;
#define assert_ok(call) check_ok(call, __FILE__, __LINE__)
#define assert_fails(call, result, words) check_fails(call, result, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)

void check_ok(brio_result result, const char *file, int line);
void check_fails(brio_result result, brio_result expected, const char *words, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *words, const char *file, int line);

/* A seeded generator for property tests. Draw once per statement: compilers order arguments differently. */
double random_between(uint64_t *seed, double low, double high);
int random_below(uint64_t *seed, int limit);

/* An allocator that counts, and can refuse. */
typedef struct counter {
    long calls;   /* allocations and reallocations so far */
    long live;    /* blocks not yet freed */
    long fail_at; /* the call that fails, counted from 1; 0 for none */
} counter;
brio_allocator counting_allocator(counter *counts);

#endif
