/* Fonts from files and installed families, shaped by HarfBuzz and rasterised by FreeType. Link brio::assets. */
#ifndef BRIO_FONT_FILE_H
#define BRIO_FONT_FILE_H

#include <brio/file.h>
#include <brio/font.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_FONT_NAMES 64 /* in one list */

/* One face of an installed family. */
typedef struct brio_installed_face {
    const char *path;             /* for `read` */
    int32_t member;               /* of a collection, from 0 */
    float min_weight, max_weight; /* from 1 to 1000; equal unless it is variable */
    bool italic;
    bool color; /* its glyphs are pictures, as an emoji font's are */
} brio_installed_face;

/* What a visitor is given expires when it returns. The second returns true to end the visits. */
typedef void brio_face_visitor(void *context, const brio_installed_face *face);
typedef bool brio_family_visitor(void *context, const char *family);

/* The fonts of a system. All zero means that there are none. The same question must always get the same answer. */
typedef struct brio_installed_fonts {
    /* Visits the faces of normal width of the family with that name, in any letter case. */
    void (*faces)(void *user, const char *family, brio_face_visitor *visit, void *context);
    /* Visits the families that may have a character, or with 0 all of them, the best first. Their order depends on the
     * language alone, which is a BCP 47 tag or empty. `visit` calls the other two functions. */
    void (*families)(void *user, uint32_t character, const char *language, brio_family_visitor *visit, void *context);
    /* A whole file, which the caller frees with brio_free. */
    brio_result (*read)(void *user, const char *path, const brio_allocator *allocator, char **bytes, size_t *size,
                        brio_error *error);
    void *user;
} brio_installed_fonts;

/* This machine's, for any number of threads. They are listed once, when they are first asked for. */
BRIO_API brio_installed_fonts brio_system_fonts(void);

typedef struct brio_font_file_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* for Brio's own memory; FreeType, HarfBuzz and FriBidi use the C library's */
    const char *path;         /* read unless `bytes` is given; with neither, nor `names`, it is the default font */
    const void *bytes;        /* a file's content */
    size_t size;
    /* Optional. Called while a text is laid out, once for each character that no font turns out to have. */
    void (*warn)(void *user, const char *message);
    void *user;
    /* More files and installed families, in order of preference. A name is a file's if it has a slash or ends as a
     * font's does. A family that is not installed is passed over with a warning, unless nothing else is left. */
    const char *const *names;
    size_t name_count;
    /* For those families, and for the characters that neither they nor the default font have. */
    brio_installed_fonts installed;
    bool strict; /* a character that no font has is a BRIO_ERROR_FILE, and not a box and a warning */
    /* Optional: a font from these calls, whose allocator, warn, user, installed and strict are taken instead. The two
     * share the installed faces that they read, so they belong to one thread. Either can be destroyed first. */
    const brio_font *sibling;
} brio_font_file_desc;
#define BRIO_FONT_FILE_DESC(...) ((brio_font_file_desc){.struct_size = sizeof(brio_font_file_desc), __VA_ARGS__})

/* Any scalable or colour font that FreeType opens, or a BMFont. "fonts.ttc#2" and "fonts.ttc#Family" are members of a
 * collection. It keeps a copy of each file, so those and the bytes may change or go afterwards. A missing or damaged
 * one is a BRIO_ERROR_FILE. */
BRIO_API brio_result brio_font_read(const brio_font_file_desc *desc, brio_font **out, brio_error *error);
/* The same, with paths that lead into `files` and not to the disk. */
BRIO_API brio_result brio_font_read_from(const brio_files *files, const brio_font_file_desc *desc, brio_font **out,
                                         brio_error *error);
/* The usual case of brio_font_read, with the system's fonts to fall back on and without warnings. A NULL `path` gives
 * the default font, and `allocator` may be NULL. */
BRIO_API brio_result brio_font_load(const char *path, const brio_allocator *allocator, brio_font **out,
                                    brio_error *error);
/* Only for fonts that the calls above made. */
BRIO_API void brio_font_destroy(brio_font *font);

#ifdef __cplusplus
}
#endif

#endif
