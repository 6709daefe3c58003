#ifndef TESTS_SCRATCH_FILE_H
#define TESTS_SCRATCH_FILE_H

#include <stddef.h>

/* Writes the program's one temporary file, which goes when the program exits, and returns its path. */
const char *scratch_file(const void *bytes, size_t size);

#endif
