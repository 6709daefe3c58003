/* From a string to glyphs in place: lines, tabs, letter spacing and alignment. The font does the shaping. */
#include "text/layout.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { SPACES_PER_TAB = 8, MAX_SPACING = 1000 };

/* Work in progress. Its glyphs go behind the text's old ones, which must survive a failure. */
typedef struct layout {
    brio_text *text;
    brio_text_desc desc;
    brio_font font;
    size_t end; /* of the glyphs so far */
    double largest_ink;
    double x;                /* where the next letter starts */
    bool after_letter;       /* so letter spacing is due before the next one */
    double baseline, middle; /* of the current line */
} layout;

static brio_result read_font(brio_font *font, const brio_font *given, brio_error *error) {
    if (!given) return BRIO_INVALID(error, "font is NULL");
    BRIO_TRY(brio_read_desc(font, sizeof *font, given, "font", error));
    if (!font->shape || !font->rasterize) return BRIO_INVALID(error, "font: shape and rasterize must both be set");
    if (font->identity == 0) return BRIO_INVALID(error, "font: identity is 0; it must tell this font from others");
    BRIO_TRY(brio_check_range("font: ascent", font->ascent, 0, BRIO_MAX_GLYPH_EMS, error));
    BRIO_TRY(brio_check_range("font: descent", font->descent, 0, BRIO_MAX_GLYPH_EMS, error));
    BRIO_TRY(brio_check_range("font: line_gap", font->line_gap, 0, BRIO_MAX_GLYPH_EMS, error));
    return brio_check_range("font: space_width", font->space_width, 0, BRIO_MAX_GLYPH_EMS, error);
}

static brio_result check_content(const brio_text_desc *desc, brio_error *error) {
    if (!desc->string) return BRIO_INVALID(error, "string is NULL");
    size_t size = strlen(desc->string);
    if (size > BRIO_MAX_TEXT_BYTES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the string has %zu bytes; the limit is %d", size,
                         BRIO_MAX_TEXT_BYTES);
    }
    BRIO_TRY(brio_check_utf8("the string", desc->string, error));
    BRIO_TRY(brio_check_range("align", desc->align, BRIO_ALIGN_LEFT, BRIO_ALIGN_RIGHT, error));
    BRIO_TRY(brio_check_range("line_height", desc->line_height, 0, MAX_SPACING, error));
    return brio_check_range("letter_spacing", desc->letter_spacing, -MAX_SPACING, MAX_SPACING, error);
}

static brio_result check_glyph(const brio_glyph *glyph, brio_error *error) {
    const double lengths[] = {glyph->advance, glyph->offset.x,  glyph->offset.y,  glyph->ink.x,
                              glyph->ink.y,   glyph->ink.width, glyph->ink.height};
    for (size_t i = 0; i < BRIO_COUNT(lengths); i++) {
        BRIO_TRY(brio_check_range("font: a glyph's length in ems", lengths[i], -BRIO_MAX_GLYPH_EMS, BRIO_MAX_GLYPH_EMS,
                                  error));
    }
    return BRIO_OK;
}

static void place_letter(layout *work, const brio_glyph *glyphs, size_t count) {
    double advance = 0;
    for (size_t i = 0; i < count; i++) advance += glyphs[i].advance;
    /* A letter without width must not double the gap between its neighbours. */
    if (advance != 0) {
        if (work->after_letter) work->x += work->desc.letter_spacing;
        work->after_letter = true;
    }
    brio_vec2 centre = {work->x + advance / 2, work->middle};
    for (const brio_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        if (glyph->ink.width > 0 && glyph->ink.height > 0) {
            brio_vec2 origin = {work->x + glyph->offset.x, work->baseline + glyph->offset.y};
            work->text->glyphs[work->end++] = (brio_placed_glyph){glyph->id, origin, centre, glyph->ink};
            work->largest_ink = brio_max(work->largest_ink, brio_max(glyph->ink.width, glyph->ink.height));
        }
        work->x += glyph->advance;
    }
}

static brio_result place_run(layout *work, const char *bytes, size_t size, brio_error *error) {
    if (size == 0) return BRIO_OK;
    const brio_glyph *glyphs = NULL;
    size_t count = 0;
    brio_text_run run = {.bytes = bytes, .size = size, .spaced = work->desc.letter_spacing != 0};
    BRIO_TRY(work->font.shape(work->font.user, &run, &glyphs, &count, error));
    for (size_t i = 0; i < count; i++) BRIO_TRY(check_glyph(&glyphs[i], error));

    brio_text *text = work->text;
    BRIO_TRY(
        brio_grow(&text->allocator, &text->glyphs, &text->capacity, work->end + count, sizeof *text->glyphs, error));
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && glyphs[end].cluster == glyphs[first].cluster) end++;
        place_letter(work, glyphs + first, end - first);
    }
    return BRIO_OK;
}

static void skip_to_tab_stop(layout *work) {
    double interval = SPACES_PER_TAB * work->font.space_width;
    /* The margin keeps a sum of advances that rounds to just short of a stop from landing on that very stop. */
    if (interval > 1e-6) work->x = (floor(work->x / interval + 1e-6) + 1) * interval;
    work->after_letter = false;
}

/* Leaves *cursor at the line's end. */
static brio_result place_line(layout *work, const char **cursor, brio_error *error) {
    work->x = 0;
    work->after_letter = false;
    for (;; ++*cursor) {
        size_t size = strcspn(*cursor, "\t\r\n");
        BRIO_TRY(place_run(work, *cursor, size, error));
        *cursor += size;
        if (**cursor != '\t') return BRIO_OK;
        skip_to_tab_stop(work);
    }
}

static void move_glyphs(const layout *work, size_t first, double distance) {
    for (size_t i = first; i < work->end; i++) {
        work->text->glyphs[i].origin.x += distance;
        work->text->glyphs[i].centre.x += distance;
    }
}

static brio_result place_lines(layout *work, brio_vec2 *extent, brio_error *error) {
    const brio_font *font = &work->font;
    double factor = work->desc.line_height != 0 ? work->desc.line_height : 1;
    double pitch = factor * (font->ascent + font->descent + font->line_gap);
    double share = (double)work->desc.align / BRIO_ALIGN_RIGHT; /* of a line's spare room, the part on its left */
    double widest = 0;
    size_t lines = 0;
    for (const char *cursor = work->desc.string;; cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1) {
        /* As in CSS, extra height goes half above and half below, so that centred text stays centred. */
        work->middle = ((double)lines++ + 0.5) * pitch;
        work->baseline = work->middle + (font->ascent - font->descent) / 2;
        size_t first = work->end;
        BRIO_TRY(place_line(work, &cursor, error));
        move_glyphs(work, first, -share * work->x);
        widest = brio_max(widest, work->x);
        if (*cursor == '\0') break;
    }
    move_glyphs(work, work->text->count, share * widest);
    *extent = (brio_vec2){widest, (double)lines * pitch};
    return BRIO_OK;
}

static brio_result lay_out(brio_text *text, const brio_text_desc *desc, brio_error *error) {
    layout work = {.text = text, .desc = *desc, .end = text->count};
    brio_vec2 extent;
    BRIO_TRY(read_font(&work.font, desc->font, error));
    BRIO_TRY(check_content(desc, error));
    BRIO_TRY(place_lines(&work, &extent, error));

    size_t count = work.end - text->count;
    if (count > 0) memmove(text->glyphs, text->glyphs + text->count, count * sizeof *text->glyphs);
    text->count = count;
    text->font = work.font;
    text->extent = extent;
    text->largest_ink = work.largest_ink;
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

void brio_text_destroy(brio_text *text) {
    if (!text) return;
    brio_allocator allocator = text->allocator;
    brio_free(&allocator, text->glyphs);
    brio_free(&allocator, text);
}

brio_vec2 brio_text_extent(const brio_text *text) {
    return text->extent;
}
