/* What Unicode says of text, whatever its font. */
#ifndef BRIO_ASSETS_FONT_UNICODE_H
#define BRIO_ASSETS_FONT_UNICODE_H

#include <brio/font.h>

/* The bytes of the grapheme cluster that well-formed text starts with. `size` is not 0. */
size_t brio_grapheme_size(const char *text, size_t size);

typedef enum brio_presentation {
    BRIO_PRESENT_TEXT,
    BRIO_PRESENT_EMOJI,     /* in colour, unless the text's own font has it */
    BRIO_PRESENT_ONLY_EMOJI /* it asks for colour, or is a sequence that only an emoji font can join */
} brio_presentation;

brio_presentation brio_presentation_of(const char *cluster, size_t size);

typedef struct brio_bidi_memory {
    uint32_t *words;
    size_t capacity;
} brio_bidi_memory;

/* A font's `analyze`. */
brio_result brio_analyze_paragraph(brio_paragraph *paragraph, const brio_allocator *allocator, brio_bidi_memory *memory,
                                   brio_error *error);

#endif
