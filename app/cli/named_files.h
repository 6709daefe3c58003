/* Protects files that a scene names but that this run does not read, such as an image that it loads after a still's
 * time. native/output_guard.h protects those that it reads. */
#ifndef APP_CLI_NAMED_FILES_H
#define APP_CLI_NAMED_FILES_H

#include "cli/arguments.h"

/* Fails if a string in the scene's Lua or a --set value names the file `output`, or an atlas with the same name apart
 * from the extension. Call it once the scene has loaded. */
brio_result named_files_check(const arguments *given, const char *output, brio_error *error);

#endif
