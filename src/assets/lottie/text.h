/* A text layer's letters: outlines on their lines, from the glyphs that the file holds or from a font. */
#ifndef BRIO_ASSETS_LOTTIE_TEXT_H
#define BRIO_ASSETS_LOTTIE_TEXT_H

#include "assets/lottie/reader.h"

/* What a selector counts, and what turns as one. */
enum { UNIT_LETTER, UNIT_INK, UNIT_WORD, UNIT_LINE, UNIT_COUNT };

typedef struct lottie_letter {
    brio_outline *outline; /* from its origin, in the layer's units; NULL for a space */
    brio_vec2 origin;
    double advance;
    bool is_space, ends_line;
    int units[UNIT_COUNT]; /* which of each it belongs to, from 0 */
} lottie_letter;

typedef struct lottie_letters {
    lottie_letter *items;
    size_t count;
    int totals[UNIT_COUNT];
    double size, ascent;
    double alignment; /* 0 if its lines start at the left, 1 if they end at the right */
} lottie_letters;

/* letters.c: for one of the layer's documents. It all lasts for the graphic's life. */
lottie_letters brio_lottie_letters(lottie_reader *reader, const json_t *document);

#endif
