/* Finding a file that another file names. Link brio::assets. */
#ifndef BRIO_FILE_H
#define BRIO_FILE_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_found_file {
    char path[4096]; /* as it was written, if there is no such file */
    bool exists;
} brio_found_file;

/* Looks for `name` in the folder of `beside`, which is a file's path, or a folder's with its closing slash, or NULL for
 * the working folder. Files written on Windows or macOS may use backslashes and another letter case than a file has, so
 * a name that is not there as written is matched without regard to either. It is an error if several match. */
BRIO_API brio_result brio_file_find(const char *beside, const char *name, brio_found_file *out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
