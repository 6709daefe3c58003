/* The name of a zip's entry, which older tools do not write as UTF-8. */
#ifndef BRIO_ASSETS_FILES_ZIP_NAME_H
#define BRIO_ASSETS_FILES_ZIP_NAME_H

#include <brio/file.h>

#define BRIO_ZIP_NAME_BYTES (3 * BRIO_MAX_PATH) /* a character of code page 437 takes up to three */

/* `stored` is shorter than BRIO_MAX_PATH, and `extra` is the entry's extra fields. */
void brio_zip_name(const char *stored, bool from_unix, const uint8_t *extra, size_t extra_size,
                   char out[BRIO_ZIP_NAME_BYTES]);

#endif
