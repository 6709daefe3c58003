/* Fonts from files, shaped by HarfBuzz and rasterised by FreeType. Link brio::assets. */
#ifndef BRIO_FONT_FILE_H
#define BRIO_FONT_FILE_H

#include <brio/file.h>
#include <brio/font.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_font_file_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* for Brio's own memory; FreeType, HarfBuzz and FriBidi use the C library's */
    const char *path;         /* read unless `bytes` is given; with neither, it is the default font */
    const void *bytes;        /* a file's content */
    size_t size;
    /* Optional. Called while a text is laid out, once for each character that the font turns out to lack. */
    void (*warn)(void *user, const char *message);
    void *user;
} brio_font_file_desc;
#define BRIO_FONT_FILE_DESC(...) ((brio_font_file_desc){.struct_size = sizeof(brio_font_file_desc), __VA_ARGS__})

/* Any scalable font that FreeType opens. It keeps a copy of the whole file, so that and the bytes may change or go
 * afterwards. A missing or damaged one is a BRIO_ERROR_FILE. */
BRIO_API brio_result brio_font_read(const brio_font_file_desc *desc, brio_font **out, brio_error *error);
/* The same, with paths that lead into `files` and not to the disk. */
BRIO_API brio_result brio_font_read_from(const brio_files *files, const brio_font_file_desc *desc, brio_font **out,
                                         brio_error *error);
/* The usual case of brio_font_read, without warnings. A NULL `path` gives the default font, and `allocator` may be
 * NULL. */
BRIO_API brio_result brio_font_load(const char *path, const brio_allocator *allocator, brio_font **out,
                                    brio_error *error);
/* Only for fonts that the calls above made. */
BRIO_API void brio_font_destroy(brio_font *font);

#ifdef __cplusplus
}
#endif

#endif
