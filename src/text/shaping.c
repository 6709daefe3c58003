/* From strings to letters in reading order. A paragraph is cut into runs of one direction, font and size, which the
 * font shapes. Spans that differ only in their looks stay in one run, and so keep their kerning. */
#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "text/layout.h"

#include <string.h>

#define SOFT_HYPHEN "\xc2\xad"
#define ELLIPSIS "\xe2\x80\xa6"

static uint8_t *levels_of(const brio_draft *draft) {
    return (uint8_t *)draft->string + draft->size + 1;
}

static uint8_t *breaks_of(const brio_draft *draft) {
    return levels_of(draft) + draft->size;
}

static uint32_t character_at(const brio_draft *draft, uint32_t offset) {
    uint32_t code = (uint8_t)draft->string[offset];
    if (code >= 0x80) (void)brio_utf8_decode(draft->string + offset, draft->size - offset, &code);
    return code;
}

/* Those that a line may end at. */
static bool is_space(uint32_t code) {
    return code == ' ' || code == 0x1680 || (code >= 0x2000 && code <= 0x200a && code != 0x2007) || code == 0x205f ||
           code == 0x3000;
}

/* Chinese, Japanese and emoji, but not Korean. */
static bool is_written_without_spaces(uint32_t code) {
    return code >= 0x2e80 && !(code >= 0xa4d0 && code <= 0xd7ff) && !(code >= 0xfb00 && code <= 0xfeff) &&
           !(code >= 0x10000 && code < 0x1f000);
}

/* Works out what follows from the bytes of the letters from `first` on. */
static void describe_letters(const brio_layout *work, size_t first) {
    const brio_draft *draft = work->draft;
    const uint8_t *breaks = breaks_of(draft);
    for (brio_letter *letter = draft->letters + first; letter < draft->letters + draft->letter_count; letter++) {
        uint32_t code = character_at(draft, letter->start);
        if (is_space(code)) letter->flags |= BRIO_LETTER_SPACE;
        if (breaks[letter->start] & BRIO_BREAK_LINE) {
            uint32_t before = letter->start - 1;
            while (brio_utf8_is_continuation(draft->string[before])) before--;
            letter->flags |= BRIO_LETTER_BREAK;
            if (is_written_without_spaces(code) || is_written_without_spaces(character_at(draft, before)))
                letter->flags |= BRIO_LETTER_WORD;
        }
        if (letter->end - letter->start == 1) continue;
        letter->graphemes = 0;
        for (uint32_t at = letter->start; at < letter->end; at++) letter->graphemes += breaks[at] & BRIO_BREAK_GRAPHEME;
        if (memcmp(draft->string + letter->end - 2, SOFT_HYPHEN, 2) == 0) letter->flags |= BRIO_LETTER_HYPHEN;
    }
}

static brio_result reserve_letters(const brio_layout *work, size_t more, brio_error *error) {
    brio_draft *draft = work->draft;
    return brio_grow(&work->text->allocator, &draft->letters, &draft->letter_capacity, draft->letter_count + more,
                     sizeof *draft->letters, error);
}

/* Shapes a run, and appends a letter like `model` for each cluster. The model has the bytes of the whole run. With
 * `breaks`, clusters that share a grapheme are one letter. */
static brio_result add_letters(const brio_layout *work, brio_text_run run, brio_letter model, const uint8_t *breaks,
                               brio_error *error) {
    brio_draft *draft = work->draft;
    const brio_span_font *span = &work->page->spans[model.span];
    bool backwards = model.level & 1 && span->font.analyze;
    run.spaced = work->desc->spaced || work->desc->letter_spacing != 0;
    run.direction = model.level & 1 ? BRIO_DIRECTION_RTL : BRIO_DIRECTION_LTR;
    run.style = &span->style;
    uint32_t first = (uint32_t)draft->glyphs.count;
    BRIO_TRY(brio_font_shape(&span->font, &run, &work->text->allocator, &draft->glyphs, error));
    uint32_t count = (uint32_t)draft->glyphs.count - first;
    BRIO_TRY(reserve_letters(work, count, error));

    brio_letter *letter = NULL;
    for (uint32_t i = 0, cluster = 0; i < count; i++) {
        uint32_t index = backwards ? first + count - 1 - i : first + i;
        const brio_glyph *glyph = &draft->glyphs.glyphs[index];
        uint32_t start = model.start + glyph->cluster;
        if (!letter || (glyph->cluster != cluster && (!breaks || breaks[start] & BRIO_BREAK_GRAPHEME))) {
            if (letter && breaks) letter->end = start;
            brio_letter *next = &draft->letters[draft->letter_count++];
            *next = model;
            if (letter && breaks) next->start = start;
            next->first_glyph = next->end_glyph = backwards ? index + 1 : index;
            letter = next;
        }
        cluster = glyph->cluster;
        if (backwards) letter->first_glyph--;
        if (!backwards) letter->end_glyph++;
        letter->advance += glyph->advance;
        if (glyph->joined) letter->flags |= BRIO_LETTER_JOINED;
    }
    return BRIO_OK;
}

/* Gives each letter from `first` on the span in which it starts. False if one lies across two. */
static bool assign_spans(const brio_layout *work, size_t first) {
    const brio_draft *draft = work->draft;
    const brio_span_font *spans = work->page->spans;
    uint16_t span = first < draft->letter_count ? draft->letters[first].span : 0;
    for (brio_letter *letter = draft->letters + first; letter < draft->letters + draft->letter_count; letter++) {
        while (spans[span].end <= letter->start) span++;
        letter->span = span;
        if (letter->end > spans[span].end && breaks_of(draft)[spans[span].end] & BRIO_BREAK_GRAPHEME) return false;
    }
    return true;
}

static brio_result shape_piece(const brio_layout *work, const brio_text_paragraph *paragraph, brio_letter model,
                               brio_error *error) {
    const brio_text_run run = {.bytes = work->draft->string + model.start,
                               .size = model.end - model.start,
                               .before = model.start - paragraph->start,
                               .after = paragraph->end - model.end};
    return add_letters(work, run, model, breaks_of(work->draft), error);
}

/* A ligature cannot have two colours, so if one forms across spans, each is shaped by itself. */
static brio_result shape_run(const brio_layout *work, const brio_text_paragraph *paragraph, brio_letter model,
                             brio_error *error) {
    brio_draft *draft = work->draft;
    const brio_span_font *spans = work->page->spans;
    size_t letters = draft->letter_count, glyphs = draft->glyphs.count;
    BRIO_TRY(shape_piece(work, paragraph, model, error));
    if (model.end <= spans[model.span].end || assign_spans(work, letters)) return BRIO_OK;
    draft->letter_count = letters;
    draft->glyphs.count = glyphs;
    for (uint32_t end = model.end; model.start < end; model.start = model.end) {
        while (spans[model.span].end <= model.start) model.span++;
        model.end = spans[model.span].end < end ? spans[model.span].end : end;
        BRIO_TRY(shape_piece(work, paragraph, model, error));
    }
    return BRIO_OK;
}

/* The first span that ends after that byte, or else the last. */
static uint16_t span_at(const brio_page *page, uint32_t offset) {
    size_t low = 0, high = page->span_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (page->spans[middle].end > offset) high = middle;
        if (page->spans[middle].end <= offset) low = middle + 1;
    }
    return (uint16_t)low;
}

static uint32_t end_of_run(const brio_layout *work, const brio_letter *model, uint32_t end) {
    const char *string = work->draft->string;
    const uint8_t *levels = levels_of(work->draft);
    const brio_span_font *span = &work->page->spans[model->span];
    uint32_t at = model->start;
    for (; at < end && string[at] != '\t' && levels[at] == model->level; at++) {
        for (; span->end <= at; span++) {
            if (span[1].shaping_key != span->shaping_key || span[1].scale != span->scale) return at;
        }
    }
    return at;
}

brio_result brio_shape_bytes(const brio_layout *work, const brio_text_paragraph *paragraph, uint32_t start,
                             uint32_t end, brio_error *error) {
    brio_draft *draft = work->draft;
    size_t first = draft->letter_count;
    while (start < end) {
        brio_letter model = {.start = start,
                             .end = start + 1,
                             .graphemes = 1,
                             .span = span_at(work->page, start),
                             .level = levels_of(draft)[start]};
        if (draft->string[start] == '\t') {
            BRIO_TRY(reserve_letters(work, 1, error));
            model.flags = BRIO_LETTER_TAB | BRIO_LETTER_SPACE;
            draft->letters[draft->letter_count++] = model;
        } else {
            model.end = end_of_run(work, &model, end);
            BRIO_TRY(shape_run(work, paragraph, model, error));
        }
        start = model.end;
    }
    if (draft->letter_count > first) describe_letters(work, first);
    return BRIO_OK;
}

brio_result brio_shape_ending(const brio_layout *work, brio_line_end ending, uint16_t span, uint32_t offset, bool rtl,
                              brio_error *error) {
    const brio_letter model = {.start = offset, .end = offset, .graphemes = 1, .span = span, .level = rtl};
    if (ending == BRIO_LINE_HYPHEN) return add_letters(work, (brio_text_run){"-", 1}, model, NULL, error);
    brio_result result = add_letters(work, (brio_text_run){ELLIPSIS, strlen(ELLIPSIS)}, model, NULL, error);
    if (result == BRIO_OK || result == BRIO_ERROR_MEMORY) return result;
    return add_letters(work, (brio_text_run){"...", 3}, model, NULL, error); /* for a font that lacks it */
}

/* The length of the line end that starts here, or 0. */
static uint32_t line_end_length(const uint8_t *at) {
    if (at[0] == '\r' && at[1] == '\n') return 2;
    if (at[0] >= '\n' && at[0] <= '\r') return 1;
    if (at[0] == 0xc2 && at[1] == 0x85) return 2;
    return at[0] == 0xe2 && at[1] == 0x80 && (at[2] == 0xa8 || at[2] == 0xa9) ? 3 : 0;
}

/* The first of its spans' fonts that can, since a font without that knows one direction only. */
static const brio_span_font *analyzer_of(const brio_page *page, const brio_text_paragraph *paragraph) {
    const brio_span_font *first = &page->spans[paragraph->span], *span = first;
    while (!span->font.analyze && span->end < paragraph->end) span++;
    return span->font.analyze ? span : first;
}

static brio_result analyze(const brio_layout *work, brio_text_paragraph *paragraph, brio_error *error) {
    const brio_draft *draft = work->draft;
    const brio_span_font *span = analyzer_of(work->page, paragraph);
    brio_paragraph asked = {.bytes = draft->string + paragraph->start,
                            .size = paragraph->end - paragraph->start,
                            .language = span->style.language,
                            .direction = work->desc->direction,
                            .levels = levels_of(draft) + paragraph->start,
                            .breaks = breaks_of(draft) + paragraph->start,
                            .wraps = work->wraps};
    /* Without spaces, only the breaks tell where words end. */
    for (size_t i = 0; i < asked.size && !asked.wraps; i++) asked.wraps = (uint8_t)asked.bytes[i] >= 0xe3;
    BRIO_TRY(brio_font_analyze(&span->font, &asked, error));
    asked.breaks[0] = BRIO_BREAK_GRAPHEME;
    paragraph->rtl = asked.direction == BRIO_DIRECTION_RTL;
    return BRIO_OK;
}

static brio_result add_paragraph(const brio_layout *work, uint32_t start, uint32_t end, brio_error *error) {
    brio_draft *draft = work->draft;
    brio_text_paragraph paragraph = {.start = start,
                                     .end = end,
                                     .first_letter = (uint32_t)draft->letter_count,
                                     .span = span_at(work->page, start),
                                     .rtl = work->desc->direction == BRIO_DIRECTION_RTL};
    if (start < end) {
        BRIO_TRY(analyze(work, &paragraph, error));
        BRIO_TRY(brio_shape_bytes(work, &paragraph, start, end, error));
    }
    paragraph.end_letter = (uint32_t)draft->letter_count;
    BRIO_TRY(brio_grow(&work->text->allocator, &draft->paragraphs, &draft->paragraph_capacity,
                       draft->paragraph_count + 1, sizeof paragraph, error));
    draft->paragraphs[draft->paragraph_count++] = paragraph;
    return BRIO_OK;
}

static brio_result join_strings(const brio_layout *work, brio_error *error) {
    brio_draft *draft = work->draft;
    const brio_page *page = work->page;
    draft->size = page->spans[page->span_count - 1].end;
    BRIO_TRY(brio_grow(&work->text->allocator, &draft->string, &draft->string_capacity, 3 * draft->size + 1, 1, error));
    for (size_t i = 0, start = 0; i < page->span_count; start = page->spans[i++].end) {
        const char *string = i > 0 ? work->desc->spans[i - 1].string : work->desc->string;
        if (!string) continue;
        BRIO_TRY(brio_check_utf8(i > 0 ? "a span's string" : "the string", string, error));
        memcpy(draft->string + start, string, page->spans[i].end - start);
    }
    draft->string[draft->size] = '\0';
    return BRIO_OK;
}

static brio_result measure_hyphen(const brio_layout *work, brio_error *error) {
    brio_draft *draft = work->draft;
    size_t letters = draft->letter_count, glyphs = draft->glyphs.count;
    BRIO_TRY(brio_shape_ending(work, BRIO_LINE_HYPHEN, 0, 0, false, error));
    draft->hyphen_width = draft->letter_count > letters ? draft->letters[letters].advance : 0;
    draft->letter_count = letters;
    draft->glyphs.count = glyphs;
    return BRIO_OK;
}

brio_result brio_shape_draft(const brio_layout *work, brio_error *error) {
    brio_draft *draft = work->draft;
    draft->paragraph_count = draft->letter_count = draft->glyphs.count = 0;
    BRIO_TRY(join_strings(work, error));
    const uint8_t *bytes = (const uint8_t *)draft->string;
    for (uint32_t start = 0, end = 0;; start = end += line_end_length(bytes + end)) {
        while (bytes[end] && line_end_length(bytes + end) == 0) end++;
        BRIO_TRY(add_paragraph(work, start, end, error));
        if (!bytes[end]) break;
    }
    for (size_t i = 0; work->wraps && i < draft->letter_count; i++) {
        if (draft->letters[i].flags & BRIO_LETTER_HYPHEN) return measure_hyphen(work, error);
    }
    return BRIO_OK;
}
