/* Finding a text's letters, words and lines. Each letter counts the pieces so far, so a piece is found by bisection. */
#include "text/layout.h"
#include "vector/bounds.h"

brio_text_range brio_text_clamp(const brio_text *text, const brio_text_range *letters) {
    size_t count = text->page.letter_count;
    if (!letters) return (brio_text_range){0, count};
    size_t end = letters->end < count ? letters->end : count;
    return (brio_text_range){letters->first < end ? letters->first : end, end};
}

static brio_text_range without_spaces(const brio_text *text, const brio_text_range *within) {
    const brio_placed_letter *letters = text->page.letters;
    brio_text_range range = brio_text_clamp(text, within);
    while (range.first < range.end && letters[range.first].letter.flags & BRIO_LETTER_SPACE) range.first++;
    while (range.first < range.end && letters[range.end - 1].letter.flags & BRIO_LETTER_SPACE) range.end--;
    return range;
}

enum { BY_SPAN = BRIO_TEXT_UNITS };

/* The first of the letters whose count of pieces, or whose span, is `number` or more. */
static size_t first_at(const brio_text *text, brio_text_range range, int unit, size_t number) {
    while (range.first < range.end) {
        size_t middle = (range.first + range.end) / 2;
        const brio_placed_letter *placed = &text->page.letters[middle];
        bool reached = (unit == BY_SPAN ? placed->letter.span : placed->pieces[unit]) >= number;
        if (reached) range.end = middle;
        if (!reached) range.first = middle + 1;
    }
    return range.first;
}

brio_text_range brio_text_span_letters(const brio_text *text, size_t span) {
    brio_text_range all = brio_text_clamp(text, NULL);
    return (brio_text_range){first_at(text, all, BY_SPAN, span), first_at(text, all, BY_SPAN, span + 1)};
}

/* The numbers of the pieces that the letters are parts of. */
static brio_text_range numbers_of(const brio_text *text, brio_text_unit unit, const brio_text_range *within) {
    brio_text_range inked = without_spaces(text, within);
    if (inked.first == inked.end || (unsigned)unit >= BRIO_TEXT_UNITS) return (brio_text_range){0};
    size_t first = text->page.letters[inked.first].pieces[unit];
    return (brio_text_range){first > 0 ? first : 1, (size_t)text->page.letters[inked.end - 1].pieces[unit] + 1};
}

size_t brio_text_count(const brio_text *text, brio_text_unit unit, const brio_text_range *within) {
    brio_text_range numbers = numbers_of(text, unit, within);
    return numbers.end - numbers.first;
}

brio_text_range brio_text_piece(const brio_text *text, brio_text_unit unit, const brio_text_range *within,
                                size_t index) {
    brio_text_range all = brio_text_clamp(text, within), numbers = numbers_of(text, unit, within);
    if (index >= numbers.end - numbers.first) return (brio_text_range){all.end, all.end};
    size_t number = numbers.first + index;
    return (brio_text_range){index == 0 ? all.first : first_at(text, all, (int)unit, number),
                             number + 1 == numbers.end ? all.end : first_at(text, all, (int)unit, number + 1)};
}

static brio_bounds with_box(brio_bounds bounds, double left, double top, double width, double height) {
    return brio_bounds_with(brio_bounds_with(bounds, (brio_vec2){left, top}), (brio_vec2){left + width, top + height});
}

brio_rect brio_text_box(const brio_text *text, brio_text_range letters) {
    letters = without_spaces(text, &letters);
    brio_bounds bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = letters.first; i < letters.end; i++) {
        const brio_placed_letter *placed = &text->page.letters[i];
        const brio_text_line *line = &text->page.lines[placed->line];
        bounds = with_box(bounds, placed->x, line->top, placed->letter.advance, line->height);
    }
    return letters.first < letters.end ? brio_bounds_rect(bounds) : (brio_rect){0};
}

brio_rect brio_text_ink(const brio_text *text, brio_text_range letters) {
    const brio_page *page = &text->page;
    if (letters.first == letters.end) return (brio_rect){0};
    size_t first = page->letters[letters.first].letter.first_glyph,
           end = page->letters[letters.end - 1].letter.end_glyph;
    brio_bounds bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = first; i < end; i++) {
        const brio_placed_glyph *glyph = &page->glyphs[i];
        const brio_rect ink = glyph->shape.ink;
        double scale = page->spans[glyph->span].scale;
        bounds = with_box(bounds, glyph->origin.x + ink.x * scale, glyph->origin.y + ink.y * scale, ink.width * scale,
                          ink.height * scale);
    }
    return first < end ? brio_bounds_rect(bounds) : (brio_rect){0};
}

brio_text_range brio_text_bytes(const brio_text *text, brio_text_range letters) {
    letters = without_spaces(text, &letters);
    if (letters.first == letters.end) return (brio_text_range){0};
    return (brio_text_range){text->page.letters[letters.first].letter.start,
                             text->page.letters[letters.end - 1].letter.end};
}
