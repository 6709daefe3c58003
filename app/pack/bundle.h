/* Named files in memory, on their way into a zip. */
#ifndef APP_PACK_BUNDLE_H
#define APP_PACK_BUNDLE_H

#include "pack/buffer.h"

typedef struct bundle_file {
    char *name;
    buffer content;
    const char *note; /* optional, and constant: how it differs from the file that it was made of */
} bundle_file;

typedef struct bundle {
    bundle_file *files;
    size_t count, capacity;
} bundle;

/* It takes the content over, also when it fails. */
brio_result bundle_add(bundle *self, const char *name, buffer *content, const char *note, brio_error *error);
void bundle_release(bundle *self);

/* Sorts the files by name, and appends their zip, whose bytes depend on nothing but their names and contents. */
brio_result bundle_zip(bundle *self, buffer *out, brio_error *error);

#endif
