/* What a scene can be packed as. Each target has a file of its own. */
#ifndef APP_PACK_TARGET_H
#define APP_PACK_TARGET_H

#include "pack/package.h"
#include "pack/runtime.h"

typedef struct pack_target {
    const char *extension;
    const char *help;
    const char *runtime; /* the name of the one that it needs, or NULL */
    bool is_executable;
    /* Appends the whole output. */
    brio_result (*write)(const package *scene, const runtime *with, buffer *out, brio_error *error);
} pack_target;

extern const pack_target android_target, archive_target, linux_target, page_target, site_target, windows_target;

/* What site_target zips. Release *out even after a failure. */
brio_result site_files(const package *scene, const runtime *with, bundle *out, brio_error *error);

#endif
