/* A laid-out text, for the code that draws it. */
#ifndef BRIO_TEXT_LAYOUT_H
#define BRIO_TEXT_LAYOUT_H

#include <brio/text.h>

/* In ems. */
typedef struct brio_placed_glyph {
    uint32_t id;
    brio_vec2 origin; /* from the text's top left */
    brio_vec2 centre; /* of the letter that it is a part of, from the text's top left */
    brio_rect ink;    /* from the origin; never empty */
} brio_placed_glyph;

struct brio_text {
    brio_allocator allocator;
    brio_font font;
    brio_placed_glyph *glyphs;
    size_t count, capacity;
    brio_vec2 extent;
    double largest_ink; /* the longest side of any glyph */
};

#endif
