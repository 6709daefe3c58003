/* The prebuilt programs that a pack joins to its scene. Each has a folder, such as runtimes/web. */
#ifndef APP_PACK_RUNTIME_H
#define APP_PACK_RUNTIME_H

#include "pack/buffer.h"

#include <brio/file.h>

typedef struct runtime {
    const char *name; /* borrowed */
    char folder[BRIO_MAX_PATH];
} runtime;

/* Looks in `runtimes`, or for NULL beside the command and where it is installed. */
brio_result runtime_find(const char *runtimes, const char *name, runtime *out, brio_error *error);

/* Appends one of its files. */
brio_result runtime_read(const runtime *self, const char *name, buffer *out, brio_error *error);

#endif
