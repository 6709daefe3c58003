/* What a pack's files say about the text that its scene may show, whether or not it did so while it ran. */
#ifndef APP_PACK_FONT_TEXT_H
#define APP_PACK_FONT_TEXT_H

#include "pack/fonts.h"

typedef struct font_hints {
    json_t *names;                    /* a set of strings, each of which may be a family or a language */
    bool weights, italics, languages; /* some source speaks of them */
} font_hints;

/* Appends every string and data file to the needs' text. The caller owns out->names. */
brio_result font_text_gather(font_needs *needs, const bundle *files, json_t *params, font_hints *out,
                             brio_error *error);

#endif
