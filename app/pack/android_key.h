/* The key that signs an APK. Android installs an update only if it has the signature of what is installed. */
#ifndef APP_PACK_ANDROID_KEY_H
#define APP_PACK_ANDROID_KEY_H

#include <brio/file.h>

typedef struct android_key {
    char path[BRIO_MAX_PATH];
    const char *password; /* as apksigner takes it: where it is, and never a secret itself */
} android_key;

/* The keystore at `chosen`, or for NULL the user's own, which the first call makes. */
brio_result android_key_find(const char *chosen, android_key *out, brio_error *error);

#endif
