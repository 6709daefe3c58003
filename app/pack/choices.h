/* What the options of `brio pack` ask for. Zero means that they did not say. */
#ifndef APP_PACK_CHOICES_H
#define APP_PACK_CHOICES_H

#include <stddef.h>

typedef struct pack_choices {
    const char *title, *version, *icon, *server, *runtimes;
    const char *id, *orientation, *key; /* of an APK */
    const char **includes;
    size_t include_count;
} pack_choices;

#endif
