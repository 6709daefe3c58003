/* Captions from SRT and WebVTT files. Link brio::assets. */
#ifndef BRIO_CAPTIONS_FILE_H
#define BRIO_CAPTIONS_FILE_H

#include <brio/captions.h>
#include <brio/file.h>

#ifdef __cplusplus
extern "C" {
#endif

/* brio_captions_parse on a file of the disk, or on one of `files`. `allocator` may be NULL. */
BRIO_API brio_result brio_captions_load(const char *path, const brio_allocator *allocator, brio_captions **out,
                                        brio_error *error);
BRIO_API brio_result brio_captions_read_from(const brio_files *files, const char *path, const brio_allocator *allocator,
                                             brio_captions **out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
