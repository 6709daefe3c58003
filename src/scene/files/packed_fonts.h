/* The fonts that `brio pack` has put beside a scene, as installed fonts that come before the host's. docs/formats.md
 * describes their index. */
#ifndef BRIO_SCENE_FILES_PACKED_FONTS_H
#define BRIO_SCENE_FILES_PACKED_FONTS_H

#include <brio/font_file.h>

#define PACKED_FONTS_FOLDER "@fonts/"
#define PACKED_FONTS_INDEX PACKED_FONTS_FOLDER "index.json"
#define PACKED_FONTS_VERSION 1

typedef struct brio_packed_fonts {
    brio_installed_fonts host;
    const brio_files *files;
    char *folder;         /* the scene's, once that is known; its own copy */
    struct json_t *index; /* read when a font is first asked for */
    void (*warn)(void *user, const char *message);
    void *user;
} brio_packed_fonts;

/* It must stay where it is. */
brio_installed_fonts brio_packed_fonts_source(brio_packed_fonts *fonts);
void brio_packed_fonts_release(brio_packed_fonts *fonts);

#endif
