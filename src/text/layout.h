/* A text's data, and the steps that lay it out:
 *
 *     shaping.c    strings to a draft: letters in reading order, with their glyphs
 *     wrapping.c   the draft to lines, within the limits
 *     placing.c    those lines to a page: letters and glyphs in their places */
#ifndef BRIO_TEXT_LAYOUT_H
#define BRIO_TEXT_LAYOUT_H

#include "text/glyph_source.h"

#include <brio/text.h>

#include <math.h>

enum { BRIO_TEXT_UNITS = 3 };

/* Span 0 is the text's own string. */
typedef struct brio_span_font {
    brio_font font;
    brio_font_style style;
    uint64_t style_key;
    uint64_t shaping_key; /* neighbours that share it are shaped together */
    double scale;         /* times the text's size; on a finished page it allows for shrinking */
    uint32_t end;         /* of its bytes */
} brio_span_font;

enum {
    BRIO_LETTER_SPACE = 1 << 0, /* it hangs at the end of a wrapped line */
    BRIO_LETTER_TAB = 1 << 1,
    BRIO_LETTER_BREAK = 1 << 2,  /* a line may start with it */
    BRIO_LETTER_JOINED = 1 << 3, /* see brio_glyph */
    BRIO_LETTER_WORD = 1 << 4,   /* it starts a word, though no space comes before it */
    BRIO_LETTER_HYPHEN = 1 << 5  /* it ends in a soft hyphen */
};

/* A cluster of glyphs. */
typedef struct brio_letter {
    uint32_t start, end;             /* bytes */
    uint32_t first_glyph, end_glyph; /* of the draft's, or on a page of the page's */
    uint32_t graphemes;
    uint16_t span;
    uint8_t level; /* of the bidirectional algorithm */
    uint8_t flags;
    double advance; /* in a draft, in ems of its span */
} brio_letter;

typedef struct brio_text_paragraph {
    uint32_t start, end; /* bytes */
    uint32_t first_letter, end_letter;
    uint16_t span; /* in which it starts, and which gives an empty one its height */
    bool rtl;
} brio_text_paragraph;

/* What does not depend on sizes, spacing or limits. */
typedef struct brio_draft {
    uint64_t key; /* of what it was made from; 0 if it is incomplete */
    char *string; /* followed by a level for each byte, and then its breaks */
    size_t size, string_capacity;
    brio_text_paragraph *paragraphs;
    size_t paragraph_count, paragraph_capacity;
    brio_letter *letters;
    size_t letter_count, letter_capacity;
    brio_glyph_array glyphs;
    double hyphen_width; /* ems, if a letter has a soft one */
} brio_draft;

typedef enum brio_line_end { BRIO_LINE_LAST, BRIO_LINE_WRAPPED, BRIO_LINE_HYPHEN, BRIO_LINE_ELLIPSIS } brio_line_end;

typedef struct brio_text_line {
    uint32_t first, end; /* letters: of the draft until the line is placed */
    uint32_t paragraph;
    uint8_t ending; /* brio_line_end */
    double left, width, top, height, baseline;
} brio_text_line;

/* Letters of one span that stand side by side, as a background covers them. */
typedef struct brio_text_stretch {
    double left, right;
} brio_text_stretch;

typedef struct brio_placed_letter {
    brio_letter letter;
    double x;
    double reach; /* where its right neighbour in the stretch starts, or else its own end */
    uint32_t line, stretch;
    uint32_t grapheme;                /* its first */
    uint32_t pieces[BRIO_TEXT_UNITS]; /* how many of each unit start at it or before it */
} brio_placed_letter;

typedef struct brio_placed_glyph {
    brio_glyph_shape shape; /* in ems of its span */
    brio_vec2 origin;
    uint32_t letter;
    uint32_t span;
} brio_placed_glyph;

/* Lengths are in the text's ems, from its top left. */
typedef struct brio_page {
    uint64_t key; /* of all that it was made from */
    brio_span_font *spans;
    size_t span_count, span_capacity;
    brio_text_line *lines;
    size_t line_count, line_capacity;
    brio_placed_letter *letters;
    size_t letter_count, letter_capacity;
    brio_placed_glyph *glyphs; /* those with ink, in the order of their letters */
    size_t glyph_count, glyph_capacity;
    brio_text_stretch *stretches;
    size_t stretch_count, stretch_capacity;
    brio_vec2 extent;
    brio_text_metrics metrics;
    double largest_ink;   /* the longest side of any glyph */
    double largest_scale; /* of any span */
    bool has_pictures;    /* a glyph is not plain */
} brio_page;

struct brio_text {
    brio_allocator allocator;
    brio_page page;
    brio_page spare; /* the next is made here, so that a failure loses nothing */
    brio_draft draft;
    uint32_t *order; /* a line's letters from left to right */
    size_t order_capacity;
};

/* Work in progress. */
typedef struct brio_layout {
    brio_text *text;
    const brio_text_desc *desc;
    brio_draft *draft;
    brio_page *page;
    bool wraps;
    double scale; /* at which the lines were broken; lengths allow for it only once they are placed */
    bool shrunk;  /* it fits at that scale, and may at one a little larger */
} brio_layout;

/* shaping.c. The first makes the draft from the descriptor and the page's spans. The others append letters to it. */
brio_result brio_shape_draft(const brio_layout *work, brio_error *error);
brio_result brio_shape_bytes(const brio_layout *work, const brio_text_paragraph *paragraph, uint32_t start,
                             uint32_t end, brio_error *error);
/* A hyphen or an ellipsis, in a span's font, that stands for no bytes at `offset`. */
brio_result brio_shape_ending(const brio_layout *work, brio_line_end ending, uint16_t span, uint32_t offset, bool rtl,
                              brio_error *error);

/* wrapping.c */
brio_result brio_wrap_lines(brio_layout *work, brio_error *error);

/* placing.c */
brio_result brio_place_lines(brio_layout *work, brio_error *error);
/* Of a line's spare room, the part on its left. */
double brio_align_share(brio_align align, bool rtl);

/* A place along a line. */
typedef struct brio_caret {
    double x;
    bool after_letter; /* so letter spacing is due before the next one */
} brio_caret;

/* Moves past a letter of that width, and returns where it starts. */
static inline double brio_caret_pass(brio_caret *caret, double advance, bool tab, double spacing) {
    /* A letter without width must not double the gap between its neighbours. */
    if (advance != 0 && !tab && caret->after_letter) caret->x += spacing;
    if (advance != 0 || tab) caret->after_letter = !tab;
    double start = caret->x;
    caret->x += advance;
    return start;
}

/* Moves past a draft's letter, and returns its width in the text's ems. */
static inline double brio_caret_advance(brio_caret *caret, const brio_layout *work, const brio_letter *letter) {
    enum { SPACES_PER_TAB = 8 };
    double advance = letter->advance * work->page->spans[letter->span].scale;
    bool tab = letter->flags & BRIO_LETTER_TAB;
    if (tab) {
        double interval = SPACES_PER_TAB * work->page->spans[0].font.space_width;
        /* The margin keeps a sum of advances that rounds to just short of a stop from landing on that very stop. */
        if (interval > 1e-6) advance = (floor(caret->x / interval + 1e-6) + 1) * interval - caret->x;
    }
    (void)brio_caret_pass(caret, advance, tab, work->desc->letter_spacing);
    return advance;
}

/* pieces.c. NULL is all of them. */
brio_text_range brio_text_clamp(const brio_text *text, const brio_text_range *letters);
/* Those of a span, counting the text's own string as 0. */
brio_text_range brio_text_span_letters(const brio_text *text, size_t span);
/* Around the ink of those letters; all zero if they have none. */
brio_rect brio_text_ink(const brio_text *text, brio_text_range letters);

#endif
