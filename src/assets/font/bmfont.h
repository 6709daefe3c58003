/* AngelCode's bitmap fonts: a list of characters, as text, XML or binary, and pages of their pictures. */
#ifndef BRIO_ASSETS_FONT_BMFONT_H
#define BRIO_ASSETS_FONT_BMFONT_H

#include "assets/font/bitmap.h"
#include "assets/font/face.h"

typedef struct brio_bmfont brio_bmfont;

bool brio_is_bmfont(const uint8_t *bytes, size_t size);
/* Fills in the face, which is to be closed after a failure too. Its identity is then that of the pages alone. */
brio_result brio_bmfont_open(brio_font_face *face, const brio_face_source *source, brio_error *error);
void brio_bmfont_close(brio_bmfont *font, const brio_allocator *allocator);

uint32_t brio_bmfont_glyph(const brio_bmfont *font, uint32_t character);
brio_glyph_metrics brio_bmfont_measure(const brio_bmfont *font, uint32_t id);
brio_glyph_bitmap brio_bmfont_bitmap(const brio_bmfont *font, uint32_t id);
/* In ems, between two glyphs from left to right. */
double brio_bmfont_kerning(const brio_bmfont *font, uint32_t left, uint32_t right);

/* bmfont_syntax.c: the three forms hold the same records. */
typedef enum brio_bmfont_tag {
    BRIO_BMFONT_INFO,    /* size; the text is the family */
    BRIO_BMFONT_COMMON,  /* lineHeight, base, packed */
    BRIO_BMFONT_PAGE,    /* id; the text is the file */
    BRIO_BMFONT_CHAR,    /* id, x, y, width, height, xoffset, yoffset, xadvance, page */
    BRIO_BMFONT_KERNING, /* first, second, amount */
    BRIO_BMFONT_TAGS
} brio_bmfont_tag;

typedef struct brio_bmfont_record {
    brio_bmfont_tag tag;
    int32_t numbers[9]; /* 0 where the file gives none */
    const char *text;   /* never NULL */
} brio_bmfont_record;

typedef brio_result brio_bmfont_visitor(void *user, const brio_bmfont_record *record, brio_error *error);

/* It changes the bytes, which have a zero after them. A message starts with the line, where there are lines. */
brio_result brio_bmfont_parse(char *bytes, size_t size, brio_bmfont_visitor *visit, void *user, brio_error *error);

#endif
