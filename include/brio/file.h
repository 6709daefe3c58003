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
 * the working folder. Files written on Windows or macOS may use backslashes, another letter case, and accents that
 * are composed or decomposed, so a name that is not there as written is matched without regard to these. It is an error
 * if several match. */
BRIO_API brio_result brio_file_find(const char *beside, const char *name, brio_found_file *out, brio_error *error);

typedef struct brio_file_hint_text {
    char text[400];
} brio_file_hint_text;

/* The end of a message about a missing file: `; did you mean "art/hero.png"?` if `path` could be a slip for a file that
 * is there, and else "". It returns out->text. */
BRIO_API const char *brio_file_hint(const char *path, brio_file_hint_text *out);

#ifdef __cplusplus
}
#endif

#endif
