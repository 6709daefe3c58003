/* The web runtime's FreeType has no Brotli, and no driver for Type 1. */
#include "pack/convert.h"

#include "base/error.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

enum { WHOLE_FILE = 0 }; /* in place of a table's tag */

static brio_result convert_face(FT_Face face, bool is_woff2, buffer *out, brio_error *error) {
    FT_ULong size = 0;
    if (!FT_IS_SFNT(face)) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE,
                         "a pack cannot hold a Type 1 font; use its TrueType or OpenType version");
    }
    if (!is_woff2) return BRIO_OK;
    FT_Byte *room = FT_Load_Sfnt_Table(face, WHOLE_FILE, 0, NULL, &size) == 0 ? buffer_extend(out, size) : NULL;
    return room && FT_Load_Sfnt_Table(face, WHOLE_FILE, 0, room, &size) == 0 ? BRIO_OK : BRIO_NO_MEMORY(error);
}

brio_result convert_font(const buffer *file, buffer *out, brio_error *error) {
    FT_Library library;
    FT_Face face;
    if (FT_Init_FreeType(&library) != 0) return BRIO_NO_MEMORY(error);
    bool is_font = FT_New_Memory_Face(library, (const FT_Byte *)file->bytes, (FT_Long)file->size, 0, &face) == 0 &&
                   (FT_IS_SCALABLE(face) || FT_IS_SFNT(face));
    brio_result result = is_font ? convert_face(face, buffer_has(file, 0, "wOF2"), out, error) : BRIO_OK;
    FT_Done_FreeType(library);
    return result;
}
