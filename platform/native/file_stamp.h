/* Telling whether a file has changed, without reading it. */
#ifndef BRIO_NATIVE_FILE_STAMP_H
#define BRIO_NATIVE_FILE_STAMP_H

#include <stdint.h>

enum { STAMP_MISSING, STAMP_EMPTY, STAMP_FOLDER };

/* One of those, or a hash of which file it is and of what a save changes. */
uint64_t file_stamp(const char *path);

#endif
