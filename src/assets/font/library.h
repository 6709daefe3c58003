/* A font is a list of families, a family is faces of several weights and slants, and a library is what sibling fonts
 * share: the default font, the installed families that have been asked for, and working memory. */
#ifndef BRIO_ASSETS_FONT_LIBRARY_H
#define BRIO_ASSETS_FONT_LIBRARY_H

#include "assets/font/face.h"
#include "assets/font/unicode.h"

typedef struct brio_family_member {
    brio_installed_face traits; /* an installed one owns its path */
    brio_font_face *face;       /* an installed one is read when it is first chosen */
    bool damaged;
} brio_family_member;

typedef struct brio_font_family {
    struct brio_font_family *next; /* of those that one library or one font owns */
    brio_family_member *members;
    size_t count, capacity;
    bool named; /* an installed one: by some font, and not only found by fallback */
    char name[];
} brio_font_family;

typedef struct brio_font_library {
    brio_face_tools tools;
    size_t users;
    brio_font_file_desc desc; /* of the first font, without its files */
    brio_font_family *built_in, *installed;
    hb_buffer_t *buffer;
    hb_set_t *shaped; /* every character beyond ASCII that has been, for `brio pack` */
    brio_bidi_memory bidi;
} brio_font_library;

/* A stretch of a run in one face, script and direction. */
typedef struct brio_run_piece {
    uint32_t start, end;
    brio_font_face *face;
    hb_script_t script;
    uint8_t level;
} brio_run_piece;

typedef struct brio_font_list {
    brio_font font; /* what the user holds; its `user` points back here */
    brio_font_library *library;
    brio_font_family *families[BRIO_MAX_FONT_NAMES + 1];
    size_t count;            /* 0 for the default font */
    brio_font_family *own;   /* those of them that are files */
    brio_font_face *regular; /* of the first */
    brio_table choices;
    hb_set_t *reported; /* missing characters and axes */

    brio_run_piece *pieces; /* of the last run, as the next two are */
    size_t piece_count, piece_capacity;
    uint8_t *levels;
    size_t level_capacity;
    brio_glyph *glyphs;
    size_t glyph_count, glyph_capacity;
} brio_font_list;

/* library.c */
brio_result brio_font_library_create(const brio_font_file_desc *desc, brio_font_library **out, brio_error *error);
void brio_font_library_release(brio_font_library *library);
void brio_font_library_warn(const brio_font_library *library, const char *message);
/* Adds a face, which it takes over even if it fails, to the family of its name in the chain, or else to a new one. */
brio_result brio_family_take(brio_font_family **chain, brio_font_face *face, brio_font_family **out, brio_error *error);
void brio_families_destroy(brio_font_family *chain, const brio_allocator *allocator);
brio_result brio_built_in_family(brio_font_library *library, brio_font_family **out, brio_error *error);
/* It has no members if nothing of that name is installed. */
brio_result brio_installed_family(brio_font_library *library, const char *name, brio_font_family **out,
                                  brio_error *error);
/* The member that is nearest to the style, by the rules of CSS, of a family that has some. `style` may be NULL. */
brio_result brio_family_face(brio_font_library *library, brio_font_family *family, const brio_font_style *style,
                             brio_font_face **out, brio_error *error);

/* fallback.c */
/* The face for a grapheme cluster, which depends on nothing around it; NULL if no face has all of it. */
brio_result brio_choose_face(brio_font_list *list, const char *cluster, size_t size, const brio_font_style *style,
                             brio_font_face **out, brio_error *error);
/* Whether a face can show those characters. */
brio_result brio_face_shows(brio_font_library *library, brio_font_face *face, const char *cluster, size_t size,
                            bool *out, brio_error *error);
/* An error if the library is strict, and else one warning. */
brio_result brio_report_missing(brio_font_list *list, uint32_t character, brio_error *error);

/* shape.c */
void brio_start_buffer(hb_buffer_t *buffer, hb_script_t script, hb_direction_t direction);
brio_result brio_font_list_shape(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                                 brio_error *error);

#endif
