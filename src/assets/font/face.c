/* Opening a face, and what it says of itself. */
#include "assets/font/face.h"

#include "assets/font/bmfont.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "base/words.h"

#include FT_TRUETYPE_TABLES_H
#include <hb-ft.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define DEFAULT_FONT_IDENTITY 1

enum { HASHED_START = 4096, MAX_MEMBERS = 1000 }; /* the start holds the checksums of all the tables */

/* Written by cmake/embed.cmake. */
extern const unsigned char brio_default_font[];
extern const size_t brio_default_font_size;

static brio_result fail_with(FT_Error code, const char *what, brio_error *error) {
    if (code == FT_Err_Out_Of_Memory) return BRIO_NO_MEMORY(error);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s (FreeType error 0x%02X)", what, (unsigned)code);
}

brio_result brio_face_fail_on_glyph(const brio_font_face *face, uint32_t id, FT_Error code, brio_error *error) {
    char what[sizeof face->name + 64];
    (void)snprintf(what, sizeof what, "%s is damaged: its glyph %u cannot be drawn", face->name, (unsigned)id);
    return fail_with(code, what, error);
}

int32_t brio_face_units(double value) {
    return (int32_t)floor(brio_clamp(value, INT32_MIN, INT32_MAX - 1) + 0.5);
}

brio_result brio_face_tools_open(brio_face_tools *tools, brio_error *error) {
    FT_Error code = FT_Init_FreeType(&tools->freetype);
    if (code) return fail_with(code, "FreeType cannot start", error);
    tools->shaper_functions = brio_shaper_functions_create();
    return tools->shaper_functions != hb_font_funcs_get_empty() ? BRIO_OK : BRIO_NO_MEMORY(error);
}

void brio_face_tools_close(brio_face_tools *tools) {
    brio_raster_destroy(tools->raster);
    hb_font_funcs_destroy(tools->shaper_functions);
    FT_Done_FreeType(tools->freetype);
}

static uint32_t look_up(const brio_font_face *face, uint32_t character) {
    if (face->bmfont) return brio_bmfont_glyph(face->bmfont, character);
    uint32_t id = FT_Get_Char_Index(face->outlines, character);
    bool is_symbolic = face->outlines->charmap && face->outlines->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    /* Windows puts a symbol font's characters into the private use area. */
    return id == 0 && is_symbolic && character <= 0xFF ? FT_Get_Char_Index(face->outlines, 0xF000 + character) : id;
}

uint32_t brio_face_glyph(const brio_font_face *face, uint32_t character) {
    return character < BRIO_COUNT(face->latin) ? face->latin[character] : look_up(face, character);
}

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = brio_hash(hash, word);
    }
    return hash;
}

static bool is_named(FT_Face outlines, const char *name) {
    char full[256];
    if (!outlines->family_name) return false;
    (void)snprintf(full, sizeof full, "%s %s", outlines->family_name, outlines->style_name ? outlines->style_name : "");
    return brio_same_word(name, outlines->family_name) || brio_same_word(name, full);
}

static brio_result open_member(brio_font_face *face, const brio_face_source *source, brio_error *error) {
    const uint8_t *bytes = face->file ? face->file : brio_default_font;
    FT_Long size = (FT_Long)(face->file ? source->size : brio_default_font_size), count = 1;
    for (FT_Long member = 0; member < count && member < MAX_MEMBERS;) {
        FT_Error code = FT_New_Memory_Face(face->tools->freetype, bytes, size, member, &face->outlines);
        if (code) return fail_with(code, "it is not a font, or it is damaged", error);
        face->traits.member = (int32_t)member;
        if (source->member_name ? is_named(face->outlines, source->member_name) : member == source->member)
            return BRIO_OK;
        count = face->outlines->num_faces;
        FT_Done_Face(face->outlines);
        face->outlines = NULL;
        member = source->member_name ? member + 1 : source->member;
    }
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it has no such member; they are #1 to #%ld", count);
}

static FT_Error select_largest_strike(FT_Face outlines) {
    FT_Int largest = 0;
    for (FT_Int i = 1; i < outlines->num_fixed_sizes; i++) {
        if (outlines->available_sizes[i].y_ppem > outlines->available_sizes[largest].y_ppem) largest = i;
    }
    FT_Error code = FT_Select_Size(outlines, largest);
    return code || outlines->size->metrics.y_ppem > 0 ? code : FT_Err_Invalid_Pixel_Size;
}

static brio_result prepare_outlines(brio_font_face *face, brio_error *error) {
    FT_Face outlines = face->outlines;
    bool is_strike = !FT_IS_SCALABLE(outlines) && FT_HAS_COLOR(outlines) && outlines->num_fixed_sizes > 0;
    if (outlines->num_glyphs < 1 || !(is_strike || (FT_IS_SCALABLE(outlines) && outlines->units_per_EM > 0))) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE,
                         "the font has no outlines: it is damaged, or a bitmap font that is not a BMFont");
    }
    face->type = is_strike ? BRIO_FACE_STRIKE : BRIO_FACE_OUTLINES;
    FT_Error code = is_strike ? select_largest_strike(outlines) : FT_Set_Pixel_Sizes(outlines, 0, BRIO_FACE_PIXELS);
    /* FreeType selects only a Unicode map by itself, and symbol fonts have none. */
    if (!code && !outlines->charmap && outlines->num_charmaps > 0)
        code = FT_Set_Charmap(outlines, outlines->charmaps[0]);
    if (!code && !is_strike && FT_HAS_MULTIPLE_MASTERS(outlines)) code = FT_Get_MM_Var(outlines, &face->variations);
    if (code) return fail_with(code, "the font is damaged", error);
    face->em = BRIO_FACE_EM;
    /* HarfBuzz reads through FreeType, so that it also has WOFF and Type 1 fonts. */
    face->tables = hb_ft_face_create(outlines, NULL);
    if (face->tables == hb_face_get_empty()) return BRIO_NO_MEMORY(error);
    hb_blob_t *colr = hb_face_reference_table(face->tables, HB_TAG('C', 'O', 'L', 'R'));
    if (!is_strike && hb_blob_get_length(colr) > 0) {
        face->colr = hb_blob_reference(colr);
        face->cpal = hb_face_reference_table(face->tables, HB_TAG('C', 'P', 'A', 'L'));
    }
    hb_blob_destroy(colr);
    return BRIO_OK;
}

static void read_traits(brio_font_face *face) {
    FT_Face outlines = face->outlines;
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(outlines, FT_SFNT_OS2);
    brio_installed_face *traits = &face->traits;
    traits->min_weight = outlines->style_flags & FT_STYLE_FLAG_BOLD ? 700 : 400;
    if (os2 && os2->usWeightClass >= 100 && os2->usWeightClass <= 1000) traits->min_weight = os2->usWeightClass;
    traits->max_weight = traits->min_weight;
    traits->italic = (outlines->style_flags & FT_STYLE_FLAG_ITALIC) != 0;
    traits->color = face->type == BRIO_FACE_STRIKE || face->colr;
    for (FT_UInt i = 0; face->variations && i < face->variations->num_axis; i++) {
        const FT_Var_Axis *axis = &face->variations->axis[i];
        /* The first variable fonts counted weight from 1 as the regular. */
        if (axis->tag != FT_MAKE_TAG('w', 'g', 'h', 't') || axis->maximum < 100 << 16) continue;
        traits->min_weight = (float)axis->minimum / 65536;
        traits->max_weight = (float)axis->maximum / 65536;
    }
    (void)snprintf(face->family, sizeof face->family, "%s", outlines->family_name ? outlines->family_name : "");
}

static double to_ems(const brio_font_face *face, long units) {
    return brio_clamp((double)units / hb_face_get_upem(face->tables), 0, BRIO_MAX_GLYPH_EMS);
}

static void read_lengths(brio_font_face *face) {
    FT_Face outlines = face->outlines;
    brio_font *font = &face->font;
    long ascent = outlines->ascender, descent = -outlines->descender, height = outlines->height;
    const TT_HoriHeader *header = FT_Get_Sfnt_Table(outlines, FT_SFNT_HHEA);
    if (face->type == BRIO_FACE_STRIKE && header) {
        ascent = header->Ascender;
        descent = -header->Descender;
        height = ascent + descent + header->Line_Gap;
    }
    font->ascent = to_ems(face, ascent);
    font->descent = to_ems(face, descent);
    font->line_gap = to_ems(face, height - ascent - descent);
    font->underline_offset = to_ems(face, -outlines->underline_position);
    font->underline_thickness = to_ems(face, outlines->underline_thickness);
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(outlines, FT_SFNT_OS2);
    if (!os2) return;
    font->cap_height = to_ems(face, os2->sCapHeight);
    font->x_height = to_ems(face, os2->sxHeight);
    font->strike_thickness = to_ems(face, os2->yStrikeoutSize);
    font->strike_offset = -to_ems(face, os2->yStrikeoutPosition - os2->yStrikeoutSize / 2);
}

/* A damaged letter is reported when a text has it, and not here. */
static brio_result measure_letters(brio_font_face *face, brio_error *error) {
    brio_face_instance *regular;
    BRIO_TRY(brio_face_instance_for(face, NULL, &regular, error));
    brio_font *font = &face->font;
    font->space_width = 0.25;
    for (const char *letter = " Hx"; *letter; letter++) {
        const brio_glyph_metrics *metrics;
        uint32_t id = brio_face_glyph(face, (uint32_t)*letter);
        brio_result result = id ? brio_instance_metrics(regular, id, &metrics, NULL) : BRIO_ERROR_FILE;
        if (result == BRIO_ERROR_MEMORY) return BRIO_NO_MEMORY(error);
        if (result != BRIO_OK) continue;
        double *length = *letter == ' ' ? &font->space_width : *letter == 'H' ? &font->cap_height : &font->x_height;
        double measured = (*letter == ' ' ? metrics->advance : -(double)metrics->top) / face->em;
        if (*letter == ' ' || *length == 0) *length = brio_clamp(measured, 0, BRIO_MAX_GLYPH_EMS);
    }
    return BRIO_OK;
}

static void name_face(brio_font_face *face, const brio_face_source *source) {
    brio_utf8_repair(face->family);
    const char *family = *face->family ? face->family : "unnamed";
    if (!face->file) {
        (void)snprintf(face->name, sizeof face->name, "the default font (%s)", family);
    } else if (source->path && !source->installed) {
        (void)snprintf(face->name, sizeof face->name, "the font %.110s (%s)", source->path, family);
    } else {
        (void)snprintf(face->name, sizeof face->name, "the font %s", family);
    }
}

static brio_result open_face(brio_font_face *face, const brio_face_source *source, brio_error *error) {
    face->font = BRIO_FONT_DESC(.rasterize = brio_face_rasterize, .outline = brio_face_outline,
                                .paint = brio_face_paint, .user = face);
    if (face->file && brio_is_bmfont(source->bytes, source->size)) {
        BRIO_TRY(brio_bmfont_open(face, source, error));
    } else {
        BRIO_TRY(open_member(face, source, error));
        BRIO_TRY(prepare_outlines(face, error));
        read_traits(face);
        read_lengths(face);
    }
    name_face(face, source);
    face->has_ascii = true;
    for (uint32_t i = 0; i < BRIO_COUNT(face->latin); i++) {
        face->latin[i] = look_up(face, i);
        if (i >= ' ' && i <= '~' && face->latin[i] == 0) face->has_ascii = false;
    }
    size_t hashed = source->installed && source->size > HASHED_START ? HASHED_START : source->size;
    uint64_t seed = brio_hash(face->font.identity + source->size, (uint64_t)face->traits.member);
    face->font.identity = face->file ? hash_bytes(seed, face->file, hashed) | 2 : DEFAULT_FONT_IDENTITY;
    return measure_letters(face, error);
}

brio_result brio_face_open(brio_face_tools *tools, const brio_face_source *source, brio_font_face **out,
                           brio_error *error) {
    *out = NULL;
    brio_font_face *face = brio_allocate(&tools->allocator, 1, sizeof *face);
    if (!face) {
        brio_free(&tools->allocator, source->bytes);
        return BRIO_NO_MEMORY(error);
    }
    face->tools = tools;
    face->file = source->bytes;
    brio_result result = open_face(face, source, error);
    if (result == BRIO_OK) {
        *out = face;
    } else {
        brio_face_close(face);
    }
    return result;
}

void brio_face_close(brio_font_face *face) {
    if (!face) return;
    const brio_allocator *allocator = &face->tools->allocator;
    for (size_t i = 0; i < BRIO_FACE_INSTANCES; i++) {
        hb_font_destroy(face->instances[i].shaper);
        brio_free(allocator, face->instances[i].glyphs.entries);
    }
    hb_blob_destroy(face->cpal);
    hb_blob_destroy(face->colr);
    hb_face_destroy(face->tables);
    if (face->variations) FT_Done_MM_Var(face->tools->freetype, face->variations);
    if (face->outlines) FT_Done_Face(face->outlines);
    brio_bmfont_close(face->bmfont, allocator);
    brio_free(allocator, face->file);
    brio_free(allocator, face);
}
