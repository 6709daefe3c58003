/* Shaping and placing a text. A chunk, which is anchored as one, starts at each character that has an x or a y. */
#include "assets/svg/text.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* Characters of one span and one direction. */
typedef struct run {
    size_t first, end;
    uint8_t level;
} run;

static double or_zero(double given) {
    return isnan(given) ? 0 : given;
}

static size_t byte_of(const svg_text *text, size_t character) {
    return character < text->count ? text->characters[character].byte : text->size;
}

/* How far the alphabetic baseline lies below the one that the span stands on. */
static double baseline_drop(const svg_span *span) {
    const brio_font *font = span->font;
    const char *const *values = span->style.values, *own = values[SVG_ALIGNMENT_BASELINE];
    const int kind = brio_svg_word(own && brio_svg_word(own, "auto baseline") < 0 ? own : values[SVG_DOMINANT_BASELINE],
                                   "middle central hanging mathematical text-before-edge before-edge text-top "
                                   "text-after-edge after-edge text-bottom ideographic");
    const double drops[] = {font->x_height / 2, (font->ascent - font->descent) / 2, font->ascent * 0.8,
                            font->ascent / 2};
    return kind < 0 ? 0 : (kind < 4 ? drops[kind] : kind < 7 ? font->ascent : -font->descent) * span->style.font_size;
}

static void add_run(svg_text *text, run letters) {
    const svg_span *span = text->characters[letters.first].span;
    const svg_style *style = &span->style;
    const size_t start = byte_of(text, letters.first);
    const double size = style->font_size, drop = baseline_drop(span) - span->rise;
    const double spacing = brio_svg_length(style, style->values[SVG_LETTER_SPACING], SVG_X, 0);
    const double word_spacing = brio_svg_length(style, style->values[SVG_WORD_SPACING], SVG_X, 0);
    const brio_text_run wanted = {text->bytes + start, byte_of(text, letters.end) - start, spacing != 0,
                                  letters.level % 2 ? BRIO_DIRECTION_RTL : BRIO_DIRECTION_LTR, .style = &span->form};
    const brio_glyph *glyphs;
    size_t count, character = letters.first;
    brio_error error;
    brio_result result = span->font->shape(span->font->user, &wanted, &glyphs, &count, &error);
    if (result == BRIO_OK) {
        result = brio_grow(text->document->allocator, &text->glyphs, &text->glyph_capacity, text->glyph_count + count,
                           sizeof *text->glyphs, &error);
    }
    if (!brio_import_check(text->document->importer, result, &error)) return;
    for (const brio_glyph *glyph = glyphs; glyph < glyphs + count; glyph++) {
        while (character + 1 < letters.end && byte_of(text, character + 1) <= start + glyph->cluster) character++;
        while (character > letters.first && byte_of(text, character) > start + glyph->cluster) character--;
        const double *placing = text->characters[character].placing;
        if (glyph == glyphs || glyph[-1].cluster != glyph->cluster)
            text->pen.x += or_zero(placing[SVG_BY_X]), text->pen.y += or_zero(placing[SVG_BY_Y]);
        const brio_vec2 origin = {text->pen.x, text->pen.y + drop};
        text->glyphs[text->glyph_count++] =
            (svg_glyph){*glyph, span, brio_transform_make(origin, or_zero(placing[SVG_TURN]), (brio_vec2){size, size})};
        text->pen.x += glyph->advance * size;
        if (glyph + 1 == glyphs + count || glyph[1].cluster != glyph->cluster)
            text->pen.x += spacing + (text->bytes[byte_of(text, character)] == ' ' ? word_spacing : 0);
    }
}

/* Adds the runs of a range whose levels are `level` or more, from left to right. */
static void add_in_order(svg_text *text, const uint8_t *levels, run range) {
    const bool backwards = range.level % 2;
    for (size_t done = 0, count = range.end - range.first; done < count && brio_svg_spend(text->document, 64);) {
        const size_t head = backwards ? range.end - 1 - done : range.first + done;
        const bool deeper = levels[byte_of(text, head)] > range.level;
        size_t length = 1;
        for (; done + length < count; length++) {
            const size_t next = backwards ? head - length : head + length;
            if ((levels[byte_of(text, next)] > range.level) != deeper) break;
            if (!deeper && text->characters[next].span != text->characters[head].span) break;
        }
        const size_t first = backwards ? head + 1 - length : head;
        const run part = {first, first + length, (uint8_t)(range.level + deeper)};
        if (deeper) add_in_order(text, levels, part);
        if (!deeper) add_run(text, part);
        done += length;
    }
}

/* Spreads or stretches the glyphs from `first` on, which start at `left`, to a span's textLength. */
static void fit(svg_text *text, size_t first, double left, const svg_style *style) {
    const double width = text->pen.x - left, wanted = brio_svg_size(style, "textLength", SVG_X, width);
    const bool stretches = brio_svg_word(brio_svg_attribute(style->element, "lengthAdjust"), "spacingAndGlyphs") == 0;
    if (!(width > 1 / SVG_LARGEST && wanted >= 0)) return;
    const brio_transform stretch = {wanted / width, 0, 0, 1, left - left * wanted / width, 0};
    for (size_t i = first; i < text->glyph_count; i++) {
        brio_transform *place = &text->glyphs[i].place;
        if (stretches) *place = brio_svg_then(*place, stretch);
        if (!stretches && i > first)
            place->tx += (wanted - width) * (double)(i - first) / (double)(text->glyph_count - 1 - first);
    }
    text->pen.x = left + wanted;
}

/* A glyph's middle goes onto the path, and one whose middle lies past an end is not shown. */
static void bend(svg_text *text, size_t first, const svg_span *along) {
    const double length = along->path ? brio_path_length(along->path) : 0;
    svg_style lengths = along->style;
    lengths.viewport.x = length;
    const double offset = brio_svg_size(&lengths, "startOffset", SVG_X, 0);
    size_t kept = first;
    for (size_t i = first; i < text->glyph_count; i++) {
        svg_glyph glyph = text->glyphs[i];
        const double middle = glyph.place.tx + glyph.glyph.advance * glyph.place.a / 2,
                     fraction = (middle + offset) / length;
        if (!(fraction >= 0 && fraction <= 1)) continue;
        const brio_path_point point = brio_path_at(along->path, fraction);
        glyph.place.tx -= middle;
        glyph.place = brio_svg_then(glyph.place,
                                    brio_transform_make((brio_vec2){point.x, point.y}, point.angle, (brio_vec2){1, 1}));
        text->glyphs[kept++] = glyph;
    }
    text->glyph_count = kept;
}

static void add_chunk(svg_text *text, size_t first, size_t end, uint8_t *levels) {
    const svg_character *head = &text->characters[first];
    const svg_span *span = head->span;
    if (span->on_path && (first == 0 || head[-1].span->on_path != span->on_path)) text->pen = (brio_vec2){0, 0};
    const bool placed = !span->on_path || first > 0;
    if (placed && !isnan(head->placing[SVG_AT_X])) text->pen.x = head->placing[SVG_AT_X];
    if (!span->on_path && !isnan(head->placing[SVG_AT_Y])) text->pen.y = head->placing[SVG_AT_Y];
    const bool leftwards = brio_svg_choice(&span->style, SVG_DIRECTION, "ltr rtl");
    brio_paragraph paragraph = {text->bytes + head->byte, byte_of(text, end) - head->byte,
                                .direction = leftwards ? BRIO_DIRECTION_RTL : BRIO_DIRECTION_LTR};
    paragraph.levels = levels + head->byte;
    brio_error error;
    if (!brio_import_check(text->document->importer, span->font->analyze(span->font->user, &paragraph, &error), &error))
        return;
    const size_t first_glyph = text->glyph_count;
    const double left = text->pen.x + or_zero(head->placing[SVG_BY_X]);
    add_in_order(text, levels, (run){first, end, leftwards});
    if (head->fitted) fit(text, first_glyph, left, &head->fitted->style);
    const int anchor = brio_svg_choice(&span->style, SVG_TEXT_ANCHOR, "start middle end");
    const double shift = (text->pen.x - left) * (leftwards ? 2 - anchor : anchor) / 2;
    for (size_t i = first_glyph; i < text->glyph_count; i++) text->glyphs[i].place.tx -= shift;
    if (span->on_path) bend(text, first_glyph, span->on_path);
}

void brio_svg_lay_out(svg_text *text) {
    uint8_t *levels = brio_svg_allocate(text->document, text->size);
    for (size_t first = 0, end = 1; levels && end <= text->count && brio_svg_spend(text->document, 64); end++) {
        const svg_character *next = &text->characters[end];
        if (end < text->count && isnan(next->placing[SVG_AT_X]) && isnan(next->placing[SVG_AT_Y]) &&
            next->span->on_path == next[-1].span->on_path) {
            if (next->fitted) brio_svg_warn(text->document, next->fitted->style.element, "its textLength is left out");
            continue;
        }
        add_chunk(text, first, end, levels);
        first = end;
    }
}
