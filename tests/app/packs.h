/* Packing, and reading the result with Python's zipfile. */
#ifndef TESTS_PACKS_H
#define TESTS_PACKS_H

#include "app/scenes.h"

void run_shell(const char *script);
/* Returns what it prints. */
const char *run_python(const char *script);

/* The names in a zip, in its order, joined by spaces. */
const char *zip_names(const char *path);
bytes zip_entry(const char *path, const char *name);

/* Packs it as a.brio, and gives the names in that. */
const char *packed_names(const char *scene);

/* A still at 1 s, at twice the size. */
picture still_of(const char *scene);

#endif
