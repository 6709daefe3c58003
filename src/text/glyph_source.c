#include "text/glyph_source.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/glyph_cache.h"

#include <string.h>

static brio_result check_lengths(const brio_font *font, brio_error *error) {
    const struct {
        const char *name;
        double value, least;
    } lengths[] = {
        {"font: ascent", font->ascent, 0},
        {"font: descent", font->descent, 0},
        {"font: line_gap", font->line_gap, 0},
        {"font: space_width", font->space_width, 0},
        {"font: cap_height", font->cap_height, 0},
        {"font: x_height", font->x_height, 0},
        {"font: underline_offset", font->underline_offset, -BRIO_MAX_GLYPH_EMS},
        {"font: underline_thickness", font->underline_thickness, 0},
        {"font: strike_offset", font->strike_offset, -BRIO_MAX_GLYPH_EMS},
        {"font: strike_thickness", font->strike_thickness, 0},
    };
    for (size_t i = 0; i < BRIO_COUNT(lengths); i++) {
        BRIO_TRY(brio_check_range(lengths[i].name, lengths[i].value, lengths[i].least, BRIO_MAX_GLYPH_EMS, error));
    }
    return brio_check_range("font: pixel_size", font->pixel_size, 0, 1e9, error);
}

brio_result brio_font_complete(brio_font *font, const brio_font *given, brio_error *error) {
    if (!given) return BRIO_INVALID(error, "font is NULL");
    BRIO_TRY(brio_read_desc(font, sizeof *font, given, "font", error));
    if (!font->shape || !font->rasterize) return BRIO_INVALID(error, "font: shape and rasterize must both be set");
    if (font->identity == 0) return BRIO_INVALID(error, "font: identity is 0; it must tell this font from others");
    BRIO_TRY(check_lengths(font, error));
    if (font->cap_height == 0) font->cap_height = font->ascent * 0.8;
    if (font->x_height == 0) font->x_height = font->cap_height * 0.72;
    if (font->underline_thickness == 0) font->underline_thickness = font->ascent / 16;
    if (font->underline_offset == 0) font->underline_offset = font->ascent / 8;
    if (font->strike_thickness == 0) font->strike_thickness = font->underline_thickness;
    if (font->strike_offset == 0) font->strike_offset = -font->x_height / 2;
    return BRIO_OK;
}

brio_result brio_font_style_check(const brio_font_style *style, brio_error *error) {
    if (style->weight != 0) BRIO_TRY(brio_check_range("weight", (double)style->weight, 1, 1000, error));
    BRIO_TRY(brio_check_range("the number of axes", style->axis_count, 0, BRIO_MAX_FONT_SETTINGS, error));
    BRIO_TRY(brio_check_range("the number of features", style->feature_count, 0, BRIO_MAX_FONT_SETTINGS, error));
    for (size_t i = 0; i < style->axis_count; i++) {
        BRIO_TRY(brio_check_finite("an axis", (double)style->axes[i].value, error));
    }
    for (size_t i = 0; i < style->feature_count; i++) {
        BRIO_TRY(brio_check_range("a feature", (double)style->features[i].value, 0, UINT16_MAX, error));
    }
    if (!memchr(style->language, 0, sizeof style->language)) return BRIO_INVALID(error, "language is not terminated");
    return BRIO_OK;
}

uint64_t brio_font_style_key(const brio_font_style *style) {
    if (!style) return 0;
    float weight = style->weight != 0 ? style->weight : 400;
    if (weight == 400 && !style->italic && style->axis_count == 0) return 0;
    uint64_t key = brio_key_with(style->italic ? 2 : 1, (double)weight);
    for (const brio_font_setting *axis = style->axes; axis < style->axes + style->axis_count; axis++) {
        for (size_t i = 0; i < sizeof axis->tag; i++) key = brio_hash(key, (uint8_t)axis->tag[i]);
        key = brio_key_with(key, (double)axis->value);
    }
    return key | 1;
}

static bool starts_character(char byte) {
    return ((uint8_t)byte & 0xC0) != 0x80;
}

brio_result brio_font_analyze(const brio_font *font, brio_paragraph *paragraph, brio_error *error) {
    if (font->analyze) return font->analyze(font->user, paragraph, error);
    paragraph->direction = BRIO_DIRECTION_LTR;
    memset(paragraph->levels, 0, paragraph->size);
    const char *bytes = paragraph->bytes;
    for (size_t i = 0; paragraph->breaks && i < paragraph->size; i++) {
        bool may_break =
            i > 0 && bytes[i] != ' ' && (bytes[i - 1] == ' ' || bytes[i - 1] == '\t' || bytes[i - 1] == '-');
        paragraph->breaks[i] = starts_character(bytes[i]) ? BRIO_BREAK_GRAPHEME | (may_break ? BRIO_BREAK_LINE : 0) : 0;
    }
    return BRIO_OK;
}

static brio_result check_glyph(const brio_glyph *glyph, brio_error *error) {
    const double lengths[] = {glyph->advance, glyph->offset.x,  glyph->offset.y,  glyph->ink.x,
                              glyph->ink.y,   glyph->ink.width, glyph->ink.height};
    for (size_t i = 0; i < BRIO_COUNT(lengths); i++) {
        if (lengths[i] >= -BRIO_MAX_GLYPH_EMS && lengths[i] <= BRIO_MAX_GLYPH_EMS) continue;
        return brio_check_range("font: a glyph's length in ems", lengths[i], -BRIO_MAX_GLYPH_EMS, BRIO_MAX_GLYPH_EMS,
                                error);
    }
    return BRIO_OK;
}

static brio_result check_clusters(const brio_text_run *run, const brio_glyph *glyphs, size_t count, brio_error *error) {
    for (size_t i = 0; i < count; i++) {
        uint32_t here = glyphs[i].cluster, left = glyphs[i > 0 ? i - 1 : 0].cluster;
        bool in_order = run->direction == BRIO_DIRECTION_AUTO ||
                        (run->direction == BRIO_DIRECTION_RTL ? here <= left : here >= left);
        if (!in_order || here >= run->size || !starts_character(run->bytes[here])) {
            return BRIO_INVALID(error, "font: a glyph's cluster is out of order, or is not the offset of a character");
        }
    }
    return BRIO_OK;
}

/* The clusters of a font without `analyze` only tell letters apart, so each letter is taken for the next character. */
static void number_clusters(const brio_text_run *run, const brio_glyph *given, brio_glyph *glyphs, size_t count) {
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && given[i].cluster != given[i - 1].cluster) {
            size_t next = offset + 1;
            while (next < run->size && !starts_character(run->bytes[next])) next++;
            if (next < run->size) offset = next;
        }
        glyphs[i] = (brio_glyph){.id = given[i].id,
                                 .cluster = (uint32_t)offset,
                                 .advance = given[i].advance,
                                 .offset = given[i].offset,
                                 .ink = given[i].ink};
    }
}

brio_result brio_font_shape(const brio_font *font, const brio_text_run *run, const brio_allocator *allocator,
                            brio_glyph_array *array, brio_error *error) {
    const brio_glyph *given = NULL;
    size_t count = 0;
    brio_text_run asked = *run;
    if (!font->analyze) asked.direction = BRIO_DIRECTION_AUTO;
    BRIO_TRY(font->shape(font->user, &asked, &given, &count, error));
    if (count == 0) return BRIO_OK;
    for (size_t i = 0; i < count; i++) BRIO_TRY(check_glyph(&given[i], error));
    BRIO_TRY(brio_grow(allocator, &array->glyphs, &array->capacity, array->count + count, sizeof *given, error));
    if (font->analyze) {
        BRIO_TRY(check_clusters(run, given, count, error));
        memcpy(array->glyphs + array->count, given, count * sizeof *given);
    } else {
        number_clusters(run, given, array->glyphs + array->count, count);
    }
    array->count += count;
    return BRIO_OK;
}
