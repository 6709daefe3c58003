/* Breaking a draft into lines. Each takes as many words as fit. Balancing and shrinking search for the width at which
 * that gives what they want. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/layout.h"

#define SLACK 1e-9 /* ems; rounding must not wrap a line that just fits */
#define SMALLEST_SCALE 1e-6
enum { SEARCH_STEPS = 16 };

typedef struct line_break {
    uint32_t end;
    double width;
    uint8_t ending; /* brio_line_end */
    bool splits_word;
} line_break;

/* The longest line that starts at `first`. It has one letter at least. */
static line_break break_line(const brio_layout *work, uint32_t first, uint32_t end, double limit) {
    const brio_letter *letters = work->draft->letters;
    brio_caret caret = {0};
    line_break best = {first};
    double inked = 0; /* the width without the spaces at its end */
    for (uint32_t i = first; i < end; i++) {
        const brio_letter *letter = &letters[i];
        if (letter->flags & BRIO_LETTER_BREAK && i > first) {
            if (!(letter[-1].flags & BRIO_LETTER_HYPHEN)) {
                best = (line_break){i, inked, BRIO_LINE_WRAPPED};
            } else {
                double hyphen = work->draft->hyphen_width * work->page->spans[letter[-1].span].scale;
                double width = inked + work->desc->letter_spacing + hyphen;
                if (width <= limit) best = (line_break){i, width, BRIO_LINE_HYPHEN};
            }
        }
        (void)brio_caret_advance(&caret, work, letter);
        if (letter->flags & BRIO_LETTER_SPACE) continue;
        if (caret.x > limit && i > first)
            return best.end > first ? best : (line_break){i, inked, BRIO_LINE_WRAPPED, true};
        inked = caret.x;
    }
    return (line_break){end, work->desc->max_width > 0 ? inked : caret.x, BRIO_LINE_LAST};
}

typedef struct tally {
    uint32_t lines, split_words;
} tally;

static tally count_lines(const brio_layout *work, const brio_text_paragraph *paragraph, double limit) {
    tally total = {0};
    for (uint32_t first = paragraph->first_letter; first < paragraph->end_letter; total.lines++) {
        line_break found = break_line(work, first, paragraph->end_letter, limit);
        total.split_words += found.splits_word;
        first = found.end;
    }
    return total;
}

/* The least width that takes no more lines. */
static double balanced_limit(const brio_layout *work, const brio_text_paragraph *paragraph, double limit) {
    const tally most = count_lines(work, paragraph, limit);
    double narrow = 0;
    for (int step = 0; step < SEARCH_STEPS && most.lines > 1; step++) {
        double middle = (narrow + limit) / 2;
        tally found = count_lines(work, paragraph, middle);
        *(found.lines <= most.lines && found.split_words <= most.split_words ? &limit : &narrow) = middle;
    }
    return limit;
}

/* As in CSS, extra height goes half above and half below, so that centred text stays centred. */
static void make_room_for(const brio_layout *work, uint16_t index, double *above, double *below) {
    const brio_span_font *span = &work->page->spans[index];
    const brio_font *font = &span->font;
    double factor = work->desc->line_height != 0 ? work->desc->line_height : 1;
    double pitch = factor * (font->ascent + font->descent + font->line_gap), drop = font->ascent - font->descent;
    *above = brio_max(*above, (pitch + drop) / 2 * span->scale);
    *below = brio_max(*below, (pitch - drop) / 2 * span->scale);
}

/* A line is as high as the text's font and its spans' need. The fonts that they fall back on do not count, so that a
 * label stays where it is in any script. */
static void measure_height(const brio_layout *work, const brio_text_paragraph *paragraph, brio_text_line *line) {
    double above = -HUGE_VAL, below = -HUGE_VAL;
    make_room_for(work, 0, &above, &below);
    if (line->first == line->end) make_room_for(work, paragraph->span, &above, &below);
    uint16_t last = 0;
    for (uint32_t i = line->first; work->page->span_count > 1 && i < line->end; i++) {
        uint16_t span = work->draft->letters[i].span;
        if (span != last) make_room_for(work, last = span, &above, &below);
    }
    line->height = above + below;
    line->baseline = line->top + above;
}

/* Fills the page's lines for the text at `work->scale`, and says whether all of it fits, in whole words. */
static brio_result break_lines(const brio_layout *work, bool balance, bool *fits, brio_error *error) {
    const brio_text_desc *desc = work->desc;
    brio_page *page = work->page;
    double width = desc->max_width > 0 ? desc->max_width / work->scale + SLACK : HUGE_VAL;
    double height = desc->max_height > 0 ? desc->max_height / work->scale + SLACK : HUGE_VAL, top = 0;
    page->line_count = 0;
    page->metrics.truncated = false;
    *fits = true;
    for (uint32_t index = 0; index < work->draft->paragraph_count; index++) {
        const brio_text_paragraph *paragraph = &work->draft->paragraphs[index];
        double limit = !work->wraps ? HUGE_VAL : balance ? balanced_limit(work, paragraph, width) : width;
        uint32_t first = paragraph->first_letter;
        do {
            line_break found = break_line(work, first, paragraph->end_letter, limit);
            brio_text_line line = {first, found.end, index, found.ending, .width = found.width, .top = top};
            measure_height(work, paragraph, &line);
            top += line.height;
            if (page->line_count > 0 && (top > height || page->line_count == desc->max_lines)) {
                /* The empty lines that a file or a field ends in are not missed. */
                page->metrics.truncated = first < work->draft->letter_count;
                *fits = *fits && !page->metrics.truncated;
                return BRIO_OK;
            }
            *fits = *fits && !found.splits_word && found.width <= width && top <= height;
            BRIO_TRY(brio_grow(&work->text->allocator, &page->lines, &page->line_capacity, page->line_count + 1,
                               sizeof line, error));
            page->lines[page->line_count++] = line;
            first = found.end;
        } while (first < paragraph->end_letter);
    }
    return BRIO_OK;
}

/* For a text that does not fit at its full size. It leaves the lines at the largest scale that does. */
static brio_result shrink(brio_layout *work, brio_error *error) {
    double least = brio_max(work->desc->min_scale, SMALLEST_SCALE), large = 1;
    while (!work->shrunk && work->scale > least) {
        large = work->scale;
        work->scale = brio_max(large / 2, least);
        BRIO_TRY(break_lines(work, false, &work->shrunk, error));
    }
    if (!work->shrunk || !work->wraps) return BRIO_OK;
    double small = work->scale;
    bool fits;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        work->scale = (small + large) / 2;
        BRIO_TRY(break_lines(work, false, &fits, error));
        *(fits ? &small : &large) = work->scale;
    }
    work->scale = small;
    return break_lines(work, false, &fits, error);
}

/* Lines that the string itself ends do not become fewer at any size. Those that are allowed are fitted. */
static brio_result shrink_paragraphs(brio_layout *work, brio_error *error) {
    brio_draft *draft = work->draft;
    const size_t paragraphs = draft->paragraph_count, letters = draft->letter_count, most = work->desc->max_lines;
    if (most > 0 && paragraphs > most) {
        draft->paragraph_count = most;
        draft->letter_count = draft->paragraphs[most - 1].end_letter;
    }
    bool fits;
    brio_result result = break_lines(work, false, &fits, error);
    if (result == BRIO_OK && !fits) result = shrink(work, error);
    if (draft->letter_count < letters) work->page->metrics.truncated = true;
    draft->paragraph_count = paragraphs;
    draft->letter_count = letters;
    return result;
}

static void mark_ellipses(const brio_layout *work) {
    brio_page *page = work->page;
    if (page->metrics.truncated) page->lines[page->line_count - 1].ending = BRIO_LINE_ELLIPSIS;
    for (size_t i = 0; work->desc->max_width > 0 && !work->wraps && i < page->line_count; i++) {
        if (page->lines[i].width <= work->desc->max_width / work->scale + SLACK) continue;
        page->lines[i].ending = BRIO_LINE_ELLIPSIS;
        page->metrics.truncated = true;
    }
}

brio_result brio_wrap_lines(brio_layout *work, brio_error *error) {
    const brio_text_desc *desc = work->desc;
    const brio_text_metrics *metrics = &work->page->metrics;
    bool fits;
    work->scale = 1;
    BRIO_TRY(desc->fit == BRIO_TEXT_SHRINK ? shrink_paragraphs(work, error) : break_lines(work, false, &fits, error));
    if (desc->balance && work->wraps && !metrics->truncated) {
        BRIO_TRY(break_lines(work, true, &fits, error));
        /* A large span may have come to stand in one more line. */
        if (metrics->truncated) BRIO_TRY(break_lines(work, false, &fits, error));
    }
    if (desc->fit != BRIO_TEXT_CUT) mark_ellipses(work);
    return BRIO_OK;
}
