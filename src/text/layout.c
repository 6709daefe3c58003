/* A text's life: checking what it is given, and doing only the steps of the layout that are out of date. */
#include "text/layout.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum { MAX_SPACING = 1000 };
#define MAX_SCALE 1e9

static brio_result check_numbers(const brio_text_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("align", desc->align, BRIO_ALIGN_LEFT, BRIO_ALIGN_JUSTIFY, error));
    BRIO_TRY(brio_check_range("line_height", desc->line_height, 0, MAX_SPACING, error));
    BRIO_TRY(brio_check_range("letter_spacing", desc->letter_spacing, -MAX_SPACING, MAX_SPACING, error));
    BRIO_TRY(brio_check_range("direction", desc->direction, BRIO_DIRECTION_AUTO, BRIO_DIRECTION_RTL, error));
    BRIO_TRY(brio_check_range("max_width", desc->max_width, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("max_height", desc->max_height, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("fit", desc->fit, BRIO_TEXT_CUT, BRIO_TEXT_ELLIPSIS, error));
    BRIO_TRY(brio_check_range("min_scale", desc->min_scale, 0, 1, error));
    if (desc->span_count > 0 && !desc->spans) return BRIO_INVALID(error, "spans is NULL");
    if (desc->span_count <= BRIO_MAX_TEXT_SPANS) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has %zu spans; the limit is %d", desc->span_count,
                     BRIO_MAX_TEXT_SPANS);
}

/* Of all that is set in it, since padding and unused members may hold anything. */
static uint64_t hash_style(uint64_t key, const brio_font_style *style) {
    key = brio_hash_bytes(key, style->features, style->feature_count * sizeof *style->features);
    return brio_hash_string(key, style->language);
}

static brio_result read_font(const brio_text_desc *desc, brio_text_span given, brio_span_font *span,
                             brio_error *error) {
    const brio_font_style *style = given.font_style ? given.font_style : desc->font_style;
    const brio_font *font = given.font ? given.font : desc->font;
    BRIO_TRY(brio_font_complete(&span->font, font, error));
    if (style) BRIO_TRY(brio_font_style_check(style, error));
    BRIO_TRY(brio_check_range("scale", given.scale, 0, MAX_SCALE, error));
    span->style = style ? *style : (brio_font_style){0};
    span->style_key = brio_font_style_key(style);
    span->scale = given.scale != 0 ? given.scale : 1;
    /* With the font's own data, since a draft points to its faces. */
    uint64_t key = brio_hash(brio_hash(font->identity, (uintptr_t)font->user), span->style_key);
    span->shaping_key = hash_style(key, &span->style);
    return BRIO_OK;
}

/* Fills in the page's spans, and adds to `key` all that the draft takes from them. */
static brio_result read_spans(const brio_layout *work, uint64_t *key, brio_error *error) {
    const brio_text_desc *desc = work->desc;
    brio_page *page = work->page;
    page->span_count = desc->span_count + 1;
    BRIO_TRY(brio_grow(&work->text->allocator, &page->spans, &page->span_capacity, page->span_count,
                       sizeof *page->spans, error));
    size_t size = 0;
    for (size_t i = 0; i < page->span_count; i++) {
        brio_text_span given = i > 0 ? desc->spans[i - 1] : (brio_text_span){desc->string};
        if (i == 0 && !given.string && desc->span_count > 0) given.string = "";
        brio_span_font *span = &page->spans[i];
        brio_result result = read_font(desc, given, span, error);
        if (result == BRIO_OK && !given.string) result = BRIO_INVALID(error, "string is NULL");
        if (result != BRIO_OK) return i > 0 ? BRIO_FAIL_WITHIN(error, result, "span %zu", i) : result;
        size_t length = strlen(given.string);
        size += length;
        if (size > BRIO_MAX_TEXT_BYTES) {
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the string has %zu bytes; the limit is %d", size,
                             BRIO_MAX_TEXT_BYTES);
        }
        span->end = (uint32_t)size;
        bool resized = i > 0 && span->scale != span[-1].scale;
        *key = brio_hash_bytes(brio_hash(*key + span->shaping_key, size * 2 + resized), given.string, length);
    }
    return BRIO_OK;
}

static uint64_t hash_page(const brio_layout *work, uint64_t key) {
    const brio_text_desc *desc = work->desc;
    const double numbers[] = {desc->align,     desc->line_height, desc->letter_spacing,
                              desc->max_width, desc->max_height,  desc->max_lines,
                              desc->fit,       desc->min_scale,   desc->balance};
    for (size_t i = 1; i < work->page->span_count; i++)
        key = brio_hash_bytes(key, &work->page->spans[i].scale, sizeof(double));
    return brio_hash_bytes(key, numbers, sizeof numbers) | 1;
}

static brio_result lay_out(brio_text *text, const brio_text_desc *desc, brio_error *error) {
    BRIO_TRY(check_numbers(desc, error));
    brio_layout work = {text, desc, &text->draft, &text->spare};
    work.wraps = desc->max_width > 0 && (desc->fit == BRIO_TEXT_CUT || desc->max_height > 0 || desc->max_lines > 0);
    bool spaced = desc->spaced || desc->letter_spacing != 0;
    uint64_t key = (uint64_t)desc->direction << 2 | (uint64_t)spaced << 1 | work.wraps;
    BRIO_TRY(read_spans(&work, &key, error));
    key |= 1;
    work.page->key = hash_page(&work, key);
    if (work.page->key == text->page.key) return BRIO_OK;

    if (text->draft.key != key) {
        text->draft.key = 0;
        BRIO_TRY(brio_shape_draft(&work, error));
        text->draft.key = key;
    }
    /* What the lines add to the draft is theirs alone. */
    size_t letters = text->draft.letter_count, glyphs = text->draft.glyphs.count;
    brio_result result = brio_wrap_lines(&work, error);
    if (result == BRIO_OK) result = brio_place_lines(&work, error);
    text->draft.letter_count = letters;
    text->draft.glyphs.count = glyphs;
    BRIO_TRY(result);
    brio_page old = text->page;
    text->page = text->spare;
    text->spare = old;
    return BRIO_OK;
}

brio_result brio_text_create(const brio_text_desc *desc, brio_text **out, brio_error *error) {
    *out = NULL;
    brio_text_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "text", error));
    brio_text *text = brio_allocate(&given.allocator, 1, sizeof *text);
    if (!text) return BRIO_NO_MEMORY(error);
    text->allocator = given.allocator;
    brio_result result = lay_out(text, &given, error);
    if (result != BRIO_OK) {
        brio_text_destroy(text);
        return brio_within(error, result, "text");
    }
    *out = text;
    return BRIO_OK;
}

brio_result brio_text_update(brio_text *text, const brio_text_desc *desc, brio_error *error) {
    if (!text) return BRIO_INVALID(error, "text: the text is NULL");
    brio_text_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "text", error));
    return brio_within(error, lay_out(text, &given, error), "text");
}

static void free_page(const brio_allocator *allocator, const brio_page *page) {
    void *const blocks[] = {page->spans, page->lines, page->letters, page->glyphs, page->stretches};
    for (size_t i = 0; i < BRIO_COUNT(blocks); i++) brio_free(allocator, blocks[i]);
}

void brio_text_destroy(brio_text *text) {
    if (!text) return;
    brio_allocator allocator = text->allocator;
    const brio_draft *draft = &text->draft;
    free_page(&allocator, &text->page);
    free_page(&allocator, &text->spare);
    void *const blocks[] = {draft->string, draft->paragraphs, draft->letters, draft->glyphs.glyphs, text->order, text};
    for (size_t i = 0; i < BRIO_COUNT(blocks); i++) brio_free(&allocator, blocks[i]);
}

brio_vec2 brio_text_extent(const brio_text *text) {
    return text->page.extent;
}

brio_text_metrics brio_text_measure(const brio_text *text) {
    return text->page.metrics;
}
