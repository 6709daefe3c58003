/* An empty folder for each test, which is its working directory. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "scene/scratch.h"

/* Counts the tests that have begun. */
unsigned scratch_test_number(void);

typedef struct bytes {
    char *data; /* followed by a zero, so text can be used as a string */
    size_t size;
} bytes;

void make_folders_for(const char *path);
bytes read_file(const char *path);
/* From its start, and closes it. */
bytes read_stream(FILE *stream);

bool file_exists(const char *path);
/* The names in a folder, hidden ones too, sorted and joined by spaces. */
const char *list_folder(const char *path);

#endif
