/* From broken lines to a page: endings, justification, the order of mixed directions, and alignment. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/layout.h"

/* Appends a draft's letters to the page. They still point to the draft's glyphs. */
static brio_result take_letters(const brio_layout *work, size_t first, size_t end, brio_error *error) {
    brio_page *page = work->page;
    BRIO_TRY(brio_grow(&work->text->allocator, &page->letters, &page->letter_capacity, page->letter_count + end - first,
                       sizeof *page->letters, error));
    for (size_t i = first; i < end; i++) page->letters[page->letter_count++].letter = work->draft->letters[i];
    return BRIO_OK;
}

/* Kerning or a ligature across a break is undone by shaping the line again. */
static brio_result take_line(const brio_layout *work, const brio_text_line *line, brio_error *error) {
    const brio_draft *draft = work->draft;
    const brio_text_paragraph *paragraph = &draft->paragraphs[line->paragraph];
    bool joined = (line->first > paragraph->first_letter && draft->letters[line->first].flags & BRIO_LETTER_JOINED) ||
                  (line->end < paragraph->end_letter && draft->letters[line->end].flags & BRIO_LETTER_JOINED);
    if (!joined) return take_letters(work, line->first, line->end, error);
    size_t first = draft->letter_count;
    BRIO_TRY(
        brio_shape_bytes(work, paragraph, draft->letters[line->first].start, draft->letters[line->end - 1].end, error));
    return take_letters(work, first, draft->letter_count, error);
}

/* Drops letters until `room` is left at the line's end, and the spaces before that. */
static void shorten(const brio_layout *work, size_t first, double room) {
    brio_page *page = work->page;
    double limit = work->desc->max_width > 0 ? work->desc->max_width / work->scale - room + 1e-9 : HUGE_VAL;
    brio_caret caret = {0};
    size_t kept = first;
    for (size_t i = first; i < page->letter_count; i++) {
        const brio_letter *letter = &page->letters[i].letter;
        (void)brio_caret_advance(&caret, work, letter);
        if (caret.x > limit) break;
        if (!(letter->flags & BRIO_LETTER_SPACE)) kept = i + 1;
    }
    page->letter_count = kept;
}

static brio_result add_ending(const brio_layout *work, const brio_text_line *line, size_t first, brio_error *error) {
    brio_draft *draft = work->draft;
    const brio_page *page = work->page;
    const brio_text_paragraph *paragraph = &draft->paragraphs[line->paragraph];
    const size_t ending = draft->letter_count;
    /* It is in the font of the letter before it, and which one that is depends on its width. */
    for (size_t shaped = SIZE_MAX, round = 0; round < 3; round++) {
        const brio_letter *last = page->letter_count > first ? &page->letters[page->letter_count - 1].letter : NULL;
        uint16_t span = last ? last->span : paragraph->span;
        if (span == shaped) break;
        shaped = span;
        draft->letter_count = ending;
        BRIO_TRY(brio_shape_ending(work, line->ending, span, 0, paragraph->rtl, error));
        brio_caret caret = {.after_letter = true};
        for (size_t i = ending; i < draft->letter_count; i++)
            (void)brio_caret_advance(&caret, work, &draft->letters[i]);
        if (line->ending == BRIO_LINE_ELLIPSIS) shorten(work, first, caret.x);
    }
    uint32_t offset = page->letter_count > first ? page->letters[page->letter_count - 1].letter.end : paragraph->start;
    for (size_t i = ending; i < draft->letter_count; i++) draft->letters[i].start = draft->letters[i].end = offset;
    return take_letters(work, ending, draft->letter_count, error);
}

/* Whether justification widens the letter at `index`, which is not the line's last. */
static bool stretches(const brio_placed_letter *letters, size_t index) {
    return letters[index].letter.flags & BRIO_LETTER_SPACE || letters[index + 1].letter.flags & BRIO_LETTER_WORD;
}

/* Shares the spare room among the line's gaps, as their letters' `reach`. A tab ends what may move. */
static void justify(brio_placed_letter *letters, size_t count, double spare) {
    size_t first = 0, gaps = 0;
    while (first < count && letters[first].letter.flags & BRIO_LETTER_SPACE) first++;
    for (size_t i = first; i + 1 < count; i++) {
        gaps += stretches(letters, i);
        if (letters[i].letter.flags & BRIO_LETTER_TAB) first = i + 1, gaps = 0;
    }
    for (size_t i = first; gaps > 0 && i + 1 < count; i++) {
        if (stretches(letters, i)) letters[i].reach = spare / (double)gaps;
    }
}

/* Gives the line's letters their widths in the text's ems. Until they are placed, `reach` is the room after each. */
static void measure_letters(const brio_layout *work, const brio_text_line *line) {
    brio_placed_letter *letters = work->page->letters + line->first;
    const bool rtl = work->draft->paragraphs[line->paragraph].rtl, hangs = work->desc->max_width > 0;
    size_t count = line->end - line->first, inked = count;
    while (inked > 0 && letters[inked - 1].letter.flags & BRIO_LETTER_SPACE) letters[--inked].letter.level = rtl;
    brio_caret caret = {0};
    for (size_t i = 0; i < count; i++) {
        brio_letter *letter = &letters[i].letter;
        letter->advance = hangs && i >= inked ? 0 : brio_caret_advance(&caret, work, letter);
        letters[i].reach = 0;
    }
    bool wrapped = line->ending == BRIO_LINE_WRAPPED || line->ending == BRIO_LINE_HYPHEN;
    if (work->desc->align == BRIO_ALIGN_JUSTIFY && wrapped)
        justify(letters, inked, work->desc->max_width / work->scale - caret.x);
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, each run at or above it is reversed. */
static void reorder(const brio_placed_letter *letters, uint32_t *order, uint32_t count) {
    int highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        if (letters[i].letter.level > highest) highest = letters[i].letter.level;
    }
    for (int level = highest; level > 0; level--) {
        for (uint32_t first = 0, end = 0; first < count; first = end + 1) {
            for (end = first; end < count && letters[order[end]].letter.level >= level;) end++;
            for (uint32_t left = first, right = end; left + 1 < right; left++) {
                uint32_t moved = order[left];
                order[left] = order[--right];
                order[right] = moved;
            }
        }
    }
}

/* Places the letters from the line's left end, and finds its stretches and its width. */
static brio_result line_up(const brio_layout *work, brio_text_line *line, brio_error *error) {
    brio_text *text = work->text;
    brio_page *page = work->page;
    brio_placed_letter *letters = page->letters + line->first, *left = NULL;
    uint32_t count = line->end - line->first;
    BRIO_TRY(brio_grow(&text->allocator, &text->order, &text->order_capacity, count, sizeof *text->order, error));
    reorder(letters, text->order, count);
    brio_caret caret = {0};
    for (uint32_t i = 0; i < count; i++) {
        brio_placed_letter *placed = &letters[text->order[i]];
        const brio_letter *letter = &placed->letter;
        double room = placed->reach;
        if (letter->level & 1) caret.x += room;
        placed->x =
            brio_caret_pass(&caret, letter->advance, letter->flags & BRIO_LETTER_TAB, work->desc->letter_spacing);
        placed->reach = caret.x;
        if (!(letter->level & 1)) caret.x += room;
        if (left && left->letter.span == letter->span) {
            left->reach = placed->x;
        } else {
            page->stretch_count++;
        }
        placed->stretch = (uint32_t)page->stretch_count - 1;
        left = placed;
    }
    line->width = caret.x;
    return BRIO_OK;
}

static brio_result set_line(const brio_layout *work, brio_text_line *line, brio_error *error) {
    brio_page *page = work->page;
    size_t first = page->letter_count;
    BRIO_TRY(take_line(work, line, error));
    if (line->ending == BRIO_LINE_HYPHEN || line->ending == BRIO_LINE_ELLIPSIS)
        BRIO_TRY(add_ending(work, line, first, error));
    line->first = (uint32_t)first;
    line->end = (uint32_t)page->letter_count;
    line->width = 0;
    if (line->first == line->end) return BRIO_OK;
    measure_letters(work, line);
    return line_up(work, line, error);
}

double brio_align_share(brio_align align, bool rtl) {
    if (align <= BRIO_ALIGN_RIGHT) return (double)align / BRIO_ALIGN_RIGHT;
    return rtl != (align == BRIO_ALIGN_END) ? 1 : 0;
}

/* Moves the letter's glyphs from the draft to the page. */
static void place_glyphs(const brio_layout *work, uint32_t index, double baseline) {
    brio_page *page = work->page;
    brio_letter *letter = &page->letters[index].letter;
    const brio_span_font *span = &page->spans[letter->span];
    const uint32_t first = (uint32_t)page->glyph_count;
    double x = page->letters[index].x;
    for (uint32_t i = letter->first_glyph; i < letter->end_glyph; i++) {
        const brio_glyph *glyph = &work->draft->glyphs.glyphs[i];
        if (glyph->ink.width > 0 && glyph->ink.height > 0) {
            const brio_font *face = glyph->face ? glyph->face : &span->font;
            page->glyphs[page->glyph_count++] =
                (brio_placed_glyph){{face, &span->style, span->style_key, glyph->id, glyph->kind, glyph->ink},
                                    {x + glyph->offset.x * span->scale, baseline + glyph->offset.y * span->scale},
                                    index,
                                    letter->span};
            double side = brio_max(glyph->ink.width, glyph->ink.height);
            page->largest_ink = brio_max(page->largest_ink, side * span->scale);
            page->has_pictures |= glyph->kind != BRIO_GLYPH_PLAIN;
        }
        x += glyph->advance * span->scale;
    }
    letter->first_glyph = first;
    letter->end_glyph = (uint32_t)page->glyph_count;
}

/* What has been counted so far. */
typedef struct numbering {
    uint32_t pieces[BRIO_TEXT_UNITS], graphemes;
    bool in_word;
} numbering;

static void number_letter(brio_placed_letter *placed, numbering *counts) {
    const brio_letter *letter = &placed->letter;
    bool blank = letter->flags & BRIO_LETTER_SPACE;
    if (!blank) {
        counts->pieces[BRIO_TEXT_LETTERS] += letter->first_glyph < letter->end_glyph;
        counts->pieces[BRIO_TEXT_WORDS] += !counts->in_word || letter->flags & BRIO_LETTER_WORD;
    }
    counts->in_word = !blank;
    placed->grapheme = counts->graphemes;
    counts->graphemes += letter->graphemes;
    for (int unit = 0; unit < BRIO_TEXT_UNITS; unit++) placed->pieces[unit] = counts->pieces[unit];
}

/* Aligns the line within the widest, and brings it to the text's final scale. */
static void finish_line(const brio_layout *work, uint32_t index, double widest, numbering *counts) {
    brio_page *page = work->page;
    brio_text_line *line = &page->lines[index];
    const double scale = page->metrics.scale;
    double left =
        brio_align_share(work->desc->align, work->draft->paragraphs[line->paragraph].rtl) * (widest - line->width);
    line->left = left * scale;
    line->width *= scale;
    line->top *= scale;
    line->height *= scale;
    line->baseline *= scale;
    uint32_t inked = line->first;
    while (inked < line->end && page->letters[inked].letter.flags & BRIO_LETTER_SPACE) inked++;
    counts->pieces[BRIO_TEXT_LINES] += inked < line->end;
    for (uint32_t i = line->first; i < line->end; i++) {
        brio_placed_letter *placed = &page->letters[i];
        placed->line = index;
        placed->x = (placed->x + left) * scale;
        placed->reach = (placed->reach + left) * scale;
        placed->letter.advance *= scale;
        brio_text_stretch *stretch = &page->stretches[placed->stretch];
        *stretch = (brio_text_stretch){brio_min(stretch->left, placed->x), brio_max(stretch->right, placed->reach)};
        place_glyphs(work, i, line->baseline);
        number_letter(placed, counts);
    }
    if (line->ending == BRIO_LINE_LAST || line->ending == BRIO_LINE_ELLIPSIS) counts->in_word = false;
}

/* The search for a scale only chose the breaks. With those, the text is made to touch its limit. */
static double final_scale(const brio_layout *work, brio_vec2 extent) {
    const brio_text_desc *desc = work->desc;
    if (!work->shrunk) return work->scale;
    double scale = 1;
    if (desc->max_width > 0 && extent.x > 0) scale = brio_min(scale, desc->max_width / extent.x);
    if (desc->max_height > 0 && extent.y > 0) scale = brio_min(scale, desc->max_height / extent.y);
    return scale;
}

static double cap_height_of(const brio_page *page, const brio_text_line *line) {
    double height = line->first == line->end ? page->spans[0].font.cap_height * page->spans[0].scale : 0;
    for (uint32_t i = line->first; i < line->end; i++) {
        const brio_span_font *span = &page->spans[page->letters[i].letter.span];
        height = brio_max(height, span->font.cap_height * span->scale);
    }
    return height;
}

brio_result brio_place_lines(brio_layout *work, brio_error *error) {
    const brio_allocator *allocator = &work->text->allocator;
    brio_page *page = work->page;
    page->letter_count = page->glyph_count = page->stretch_count = 0;
    page->largest_ink = page->largest_scale = 0;
    page->has_pictures = false;
    const brio_text_line *last = &page->lines[page->line_count - 1];
    brio_vec2 extent = {0, last->top + last->height};
    for (brio_text_line *line = page->lines; line <= last; line++) {
        BRIO_TRY(set_line(work, line, error));
        extent.x = brio_max(extent.x, line->width);
    }
    size_t glyphs = 0;
    for (size_t i = 0; i < page->letter_count; i++)
        glyphs += page->letters[i].letter.end_glyph - page->letters[i].letter.first_glyph;
    BRIO_TRY(brio_grow(allocator, &page->glyphs, &page->glyph_capacity, glyphs, sizeof *page->glyphs, error));
    BRIO_TRY(brio_grow(allocator, &page->stretches, &page->stretch_capacity, page->stretch_count,
                       sizeof *page->stretches, error));
    for (size_t i = 0; i < page->stretch_count; i++) page->stretches[i] = (brio_text_stretch){HUGE_VAL, -HUGE_VAL};

    brio_text_metrics *metrics = &page->metrics;
    metrics->scale = final_scale(work, extent);
    for (size_t i = 0; i < page->span_count; i++) {
        page->spans[i].scale *= metrics->scale;
        page->largest_scale = brio_max(page->largest_scale, page->spans[i].scale);
    }
    numbering counts = {0};
    for (uint32_t i = 0; i < page->line_count; i++) finish_line(work, i, extent.x, &counts);
    page->extent = (brio_vec2){extent.x * metrics->scale, extent.y * metrics->scale};
    metrics->baseline = page->lines->baseline;
    metrics->last_baseline = last->baseline;
    metrics->cap_top = metrics->baseline - cap_height_of(page, page->lines);
    metrics->lines = page->line_count;
    metrics->graphemes = counts.graphemes;
    return BRIO_OK;
}
