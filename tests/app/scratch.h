/* An empty folder for each test, which is its working directory, and memory that lasts as long. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "support/check.h"

/* In place of cmocka_unit_test. */
#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);
/* Counts the tests that have begun. */
unsigned scratch_test_number(void);

/* Zeroed, and freed when the test ends. All that the helpers in this folder return comes from here. */
void *scratch_allocate(size_t size);
char *scratch_format(const char *format, ...) BRIO_PRINTF(1);

typedef struct bytes {
    char *data; /* followed by a zero, so text can be used as a string */
    size_t size;
} bytes;

/* Writing makes the folders in the path. */
void make_folders_for(const char *path);
void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);
bytes read_file(const char *path);
/* From its start, and closes it. */
bytes read_stream(FILE *stream);

bool file_exists(const char *path);
/* The names in a folder, hidden ones too, sorted and joined by spaces. */
const char *list_folder(const char *path);

#endif
