/* Taking along the glyphs of installed fonts that a scene can show, so that it looks the same on every machine. */
#ifndef APP_PACK_FONTS_H
#define APP_PACK_FONTS_H

#include "pack/bundle.h"

#include <brio/scene.h>

#include <jansson.h>

/* What the scene was seen to need while it ran. */
typedef struct font_needs {
    brio_installed_fonts installed; /* the machine's */
    json_t *families, *languages;   /* sets */
    buffer text;                    /* lines of UTF-8 */
} font_needs;

/* Gives the source for the scene's host, which notes what it is asked. *needs must stay where it is. */
brio_installed_fonts font_needs_watch(font_needs *needs, brio_installed_fonts installed);
/* Notes the families that the scene has named, and the characters that it has laid out. */
void font_needs_note(font_needs *needs, const brio_scene *scene);
void font_needs_release(font_needs *needs);

/* Adds what the bundle's files and the manifest's params can show to the needs, and then the fonts to the bundle. */
brio_result fonts_add(font_needs *needs, json_t *manifest, bundle *files, brio_error *error);

#endif
