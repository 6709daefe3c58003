/* Opening a font, and its outlines through FreeType. */
#include "assets/files/read.h"
#include "assets/font/face.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include <hb-ft.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LOAD_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)
#define DEFAULT_FONT_IDENTITY 1

/* Written by cmake/embed.cmake. */
extern const unsigned char brio_default_font[];
extern const size_t brio_default_font_size;

static brio_result fail_with(FT_Error code, const char *what, brio_error *error) {
    if (code == FT_Err_Out_Of_Memory) return BRIO_NO_MEMORY(error);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s (FreeType error 0x%02X)", what, (unsigned)code);
}

static brio_result fail_on_glyph(const brio_font_face *face, uint32_t id, FT_Error code, brio_error *error) {
    char what[sizeof face->name + 64];
    (void)snprintf(what, sizeof what, "%s is damaged: its glyph %u cannot be drawn", face->name, (unsigned)id);
    return fail_with(code, what, error);
}

/* Leaves the outline in the face's glyph slot. */
static brio_result load_outline(const brio_font_face *face, uint32_t id, brio_error *error) {
    FT_Error code = FT_Err_Invalid_Glyph_Index;
    if (id < (uint32_t)face->outlines->num_glyphs) code = FT_Load_Glyph(face->outlines, id, LOAD_FLAGS);
    if (!code && face->outlines->glyph->format != FT_GLYPH_FORMAT_OUTLINE) code = FT_Err_Invalid_Glyph_Format;
    return code ? fail_on_glyph(face, id, code, error) : BRIO_OK;
}

static int32_t to_int32(double value) {
    return (int32_t)floor(brio_clamp(value, INT32_MIN, INT32_MAX - 1) + 0.5);
}

brio_result brio_font_face_ink(brio_font_face *face, uint32_t id, brio_rect *out, brio_error *error) {
    if (id >= (uint32_t)face->outlines->num_glyphs || !face->inks[id].known) {
        BRIO_TRY(load_outline(face, id, error));
        FT_BBox box;
        FT_Outline_Get_CBox(&face->outlines->glyph->outline, &box);
        face->inks[id] = (brio_glyph_ink){true, to_int32((double)box.xMin), to_int32(-(double)box.yMax),
                                          to_int32((double)box.xMax), to_int32(-(double)box.yMin)};
    }
    const brio_glyph_ink *ink = &face->inks[id];
    double left = ink->left / BRIO_FACE_EM, top = ink->top / BRIO_FACE_EM;
    *out = (brio_rect){left, top, ink->right / BRIO_FACE_EM - left, ink->bottom / BRIO_FACE_EM - top};
    return BRIO_OK;
}

static brio_result rasterize(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error) {
    const brio_font_face *face = user;
    BRIO_TRY(load_outline(face, id, error));
    /* FreeType's own transform is in 16.16, which is too coarse for scaling down so far. Its y points up. */
    FT_Outline *outline = &face->outlines->glyph->outline;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        double x = canvas->origin.x + (double)point->x / BRIO_FACE_EM * canvas->scale.x;
        double y = canvas->height - canvas->origin.y + (double)point->y / BRIO_FACE_EM * canvas->scale.y;
        *point = (FT_Vector){to_int32(x * 64), to_int32(y * 64)};
    }
    FT_Bitmap bitmap = {.rows = (unsigned)canvas->height,
                        .width = (unsigned)canvas->width,
                        .pitch = canvas->width,
                        .buffer = canvas->coverage,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Error code = FT_Outline_Get_Bitmap(face->library, outline, &bitmap);
    return code ? fail_on_glyph(face, id, code, error) : BRIO_OK;
}

static uint64_t hash_file(const uint8_t *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = brio_hash(hash, word);
    }
    return hash | 2; /* neither 0 nor the default font's */
}

static brio_result open_outlines(brio_font_face *face, const uint8_t *bytes, size_t size, brio_error *error) {
    FT_Error code = FT_Init_FreeType(&face->library);
    if (code) return fail_with(code, "FreeType cannot start", error);
    code = FT_New_Memory_Face(face->library, bytes, (FT_Long)size, 0, &face->outlines);
    if (code) return fail_with(code, "it is not a font, or it is damaged", error);
    FT_Face outlines = face->outlines;
    if (!FT_IS_SCALABLE(outlines) || outlines->units_per_EM == 0 || outlines->num_glyphs < 1) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "the font has no outlines: it is a bitmap font, or it is damaged");
    }
    /* FreeType selects only a Unicode map by itself, and symbol fonts have none. */
    if (!outlines->charmap && outlines->num_charmaps > 0) code = FT_Set_Charmap(outlines, outlines->charmaps[0]);
    if (!code) code = FT_Set_Pixel_Sizes(outlines, 0, BRIO_FACE_PIXELS);
    if (code) return fail_with(code, "the font is damaged", error);
    face->inks = brio_allocate(&face->desc.allocator, (size_t)outlines->num_glyphs, sizeof *face->inks);
    return face->inks ? BRIO_OK : BRIO_NO_MEMORY(error);
}

/* HarfBuzz reads through FreeType, so that it also has WOFF and Type 1 fonts. */
static brio_result open_shaper(brio_font_face *face, brio_error *error) {
    face->shaper = hb_ft_font_create(face->outlines, NULL);
    hb_ft_font_set_load_flags(face->shaper, LOAD_FLAGS);
    face->buffer = hb_buffer_create();
    face->probe = hb_buffer_create();
    face->examined = hb_set_create();
    bool made = face->shaper != hb_font_get_empty() && hb_buffer_allocation_successful(face->buffer) &&
                hb_buffer_allocation_successful(face->probe) && hb_set_allocation_successful(face->examined);
    return made ? BRIO_OK : BRIO_NO_MEMORY(error);
}

static double to_ems(FT_Face outlines, long units) {
    return brio_clamp((double)units / outlines->units_per_EM, 0, BRIO_MAX_GLYPH_EMS);
}

static void describe(brio_font_face *face, uint64_t identity) {
    FT_Face outlines = face->outlines;
    FT_UInt space = FT_Get_Char_Index(outlines, ' ');
    FT_Fixed space_width;
    if (!space || FT_Get_Advance(outlines, space, FT_LOAD_NO_SCALE, &space_width)) {
        space_width = outlines->units_per_EM / 4;
    }
    face->font =
        BRIO_FONT_DESC(.identity = identity, .ascent = to_ems(outlines, outlines->ascender),
                       .descent = to_ems(outlines, -outlines->descender),
                       .line_gap = to_ems(outlines, outlines->height - outlines->ascender + outlines->descender),
                       .space_width = to_ems(outlines, space_width), .shape = brio_font_face_shape,
                       .rasterize = rasterize, .user = face);
    const char *family = outlines->family_name ? outlines->family_name : "unnamed";
    if (face->desc.path) {
        (void)snprintf(face->name, sizeof face->name, "the font %s (%s)", face->desc.path, family);
    } else if (face->desc.bytes) {
        (void)snprintf(face->name, sizeof face->name, "the font %s", family);
    } else {
        (void)snprintf(face->name, sizeof face->name, "the default font (%s)", family);
    }
}

static brio_result open_face(brio_font_face *face, const brio_files *files, brio_error *error) {
    const uint8_t *bytes = brio_default_font;
    size_t size = brio_default_font_size;
    if (face->desc.bytes) {
        size = face->desc.size;
        face->file = brio_duplicate(&face->desc.allocator, face->desc.bytes, size);
        if (!face->file) return BRIO_NO_MEMORY(error);
    } else if (face->desc.path) {
        BRIO_TRY(brio_read_file(files, face->desc.path, &face->desc.allocator, &face->file, &size, error));
    }
    if (face->file) bytes = face->file;
    BRIO_TRY(open_outlines(face, bytes, size, error));
    BRIO_TRY(open_shaper(face, error));
    describe(face, face->file ? hash_file(bytes, size) : DEFAULT_FONT_IDENTITY);
    return BRIO_OK;
}

static void destroy_face(brio_font_face *face) {
    hb_set_destroy(face->examined);
    hb_buffer_destroy(face->probe);
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    FT_Done_FreeType(face->library); /* and its face */
    brio_allocator allocator = face->desc.allocator;
    brio_free(&allocator, face->glyphs);
    brio_free(&allocator, face->workspace);
    brio_free(&allocator, face->inks);
    brio_free(&allocator, face->file);
    brio_free(&allocator, face);
}

brio_result brio_font_read_from(const brio_files *files, const brio_font_file_desc *desc, brio_font **out,
                                brio_error *error) {
    *out = NULL;
    brio_font_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "font", error));
    brio_font_face *face = brio_allocate(&given.allocator, 1, sizeof *face);
    if (!face) return BRIO_NO_MEMORY(error);
    face->desc = given;
    brio_result result = open_face(face, files, error);
    if (result != BRIO_OK) {
        destroy_face(face);
        return brio_within(error, result, given.path ? given.path : given.bytes ? "font" : "the default font");
    }
    face->desc.bytes = face->desc.path = NULL; /* they were only borrowed */
    *out = &face->font;
    return BRIO_OK;
}

void brio_font_destroy(brio_font *font) {
    if (font) destroy_face(font->user);
}
