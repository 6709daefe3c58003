/* What Android is told about a game: its manifest and its strings. */
#ifndef APP_PACK_ANDROID_APP_H
#define APP_PACK_ANDROID_APP_H

#include "pack/package.h"
#include "pack/runtime.h"

/* On failure the message is the rule that completes "it must be". */
brio_result android_check_id(const char *id, brio_error *error);
brio_result android_check_orientation(const char *name, brio_error *error);

/* Adds AndroidManifest.xml and res/values/values.xml. */
brio_result android_describe(const package *scene, const runtime *with, bundle *files, brio_error *error);

#endif
