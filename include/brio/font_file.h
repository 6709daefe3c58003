/* Fonts from files, shaped by HarfBuzz and rasterised by FreeType. Link brio::assets. */
#ifndef BRIO_FONT_FILE_H
#define BRIO_FONT_FILE_H

#include <brio/font.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_font_file_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* for Brio's own memory; FreeType, HarfBuzz and FriBidi use the C library's */
    const char *path;         /* any scalable font that FreeType opens; NULL for the default font */
    /* Optional. Called while a text is laid out, once for each character that the font turns out to lack. */
    void (*warn)(void *user, const char *message);
    void *user;
} brio_font_file_desc;
#define BRIO_FONT_FILE_DESC(...) ((brio_font_file_desc){.struct_size = sizeof(brio_font_file_desc), __VA_ARGS__})

/* Reads the whole file, which may change or go afterwards. A missing or damaged one is a BRIO_ERROR_FILE. */
BRIO_API brio_result brio_font_load(const brio_font_file_desc *desc, brio_font **out, brio_error *error);
/* Only for fonts from brio_font_load. */
BRIO_API void brio_font_destroy(brio_font *font);

#ifdef __cplusplus
}
#endif

#endif
