/* A scene with all that it needs, which each target writes in its own way. */
#ifndef APP_PACK_PACKAGE_H
#define APP_PACK_PACKAGE_H

#include "pack/bundle.h"
#include "pack/choices.h"

#include <brio/scene.h>

#include <jansson.h>

typedef struct package {
    json_t *manifest; /* its brio.json, which always has a title, and a server if the game needs the network */
    const pack_choices *choices; /* borrowed */
    brio_scene_settings settings;
    char game[BRIO_MAX_GAME_NAME + 1]; /* the name of its save, or empty */
    bool has_runs;
    bundle files;
    buffer archive; /* the .brio of those files */
    buffer notices; /* the text of the licences among them */
    brio_image *icon;
    uint32_t background; /* 0xrrggbb */
} package;

/* Runs the scene, and gathers its files. Release *out even after a failure. */
brio_result package_create(const brio_scene_desc *scene, const pack_choices *choices, package *out, brio_error *error);
void package_release(package *self);

#endif
