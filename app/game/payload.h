/* What a packed game carries: `brio pack` appends a zip to the runtime, and the runtime reads it from its own file. */
#ifndef APP_GAME_PAYLOAD_H
#define APP_GAME_PAYLOAD_H

#include <brio/file.h>

#define PAYLOAD_SCENE "scene.brio"
#define PAYLOAD_NOTICES "NOTICES.txt"
#define PAYLOAD_ABOUT "about.json" /* the manifest's title and version */
#define PAYLOAD_ICON "icon.rgba"   /* optional: straight RGBA, in a square */
#define PAYLOAD_ICON_SIDE 128

/* The runtime has one of these among its data, where `pack` finds it by its mark and fills it in. Looking at the file's
 * end would not do, because signing a Windows program adds to that. */
#define PAYLOAD_MARK "<brio payload 1>"
typedef struct payload_place {
    char mark[sizeof PAYLOAD_MARK - 1];
    uint8_t offset[4], size[4]; /* little-endian; a size of 0 means that there is none */
} payload_place;

/* All zero is none. */
typedef struct game_payload {
    brio_files scene;
    char *notices, *icon, *title, *version;
} game_payload;

/* Reads the running program's. Release it even after a failure. */
brio_result payload_read(game_payload *self, brio_error *error);
void payload_release(game_payload *self);

#endif
