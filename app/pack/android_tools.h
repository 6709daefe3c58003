/* Android's own programs, which turn the files of an app into a signed APK. */
#ifndef APP_PACK_ANDROID_TOOLS_H
#define APP_PACK_ANDROID_TOOLS_H

#include "pack/bundle.h"

/* Runs one of them. The words end with NULL. If it is missing, the message has the command that installs it. */
brio_result android_run(const char *const *words, brio_error *error);

/* Appends the APK. The files are AndroidManifest.xml, the resources under res/, and under raw/ what goes in as it is.
 * `key` is as android_key_find takes it. */
brio_result android_build(const bundle *files, const char *key, buffer *out, brio_error *error);

#endif
