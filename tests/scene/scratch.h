/* Files and memory that last for one test. The tests of this folder keep their files in memory (memory_files.c), so
 * they need no disk; those of tests/app keep them in a folder. */
#ifndef TESTS_SCENE_SCRATCH_H
#define TESTS_SCENE_SCRATCH_H

#include "support/check.h"

#include <brio/file.h>

/* In place of cmocka_unit_test. */
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

/* Zeroed, and freed when the test ends. All that the helpers return comes from here. */
void *scratch_allocate(size_t size);
char *scratch_format(const char *format, ...) BRIO_PRINTF(1);
/* Has it called when the test ends, the newest first. */
void scratch_defer(void (*release)(void *object), void *object);
/* For scratch_leave. */
void scratch_release(void);

/* Writing makes the folders in the path. */
void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);
/* Those that have been written so far. */
brio_files scratch_files(void);

#endif
