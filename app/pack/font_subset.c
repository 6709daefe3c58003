#include "pack/font_subset.h"

#include "base/error.h"
#include "base/utf8.h"

#include <hb-subset.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static const hb_ot_name_id_t notice_names[] = {HB_OT_NAME_ID_COPYRIGHT, HB_OT_NAME_ID_TRADEMARK, HB_OT_NAME_ID_LICENSE,
                                               HB_OT_NAME_ID_LICENSE_URL};

static void add_character(hb_set_t *characters, hb_codepoint_t code) {
    if (hb_set_has(characters, code)) return;
    hb_set_add(characters, code);
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    add_character(characters, hb_unicode_mirroring(unicode, code));
    hb_codepoint_t base, mark;
    if (!hb_unicode_decompose(unicode, code, &base, &mark)) return;
    add_character(characters, base);
    if (mark) add_character(characters, mark);
}

static void add_each(hb_set_t *characters, const char *text) {
    uint32_t code;
    for (size_t length; text && *text && (length = brio_utf8_decode(text, BRIO_UTF8_MAX, &code)); text += length)
        add_character(characters, code);
}

void font_characters_add(hb_set_t *characters, const char *text) {
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    add_each(characters, text);
    add_each(characters, composed);
    free(composed);
}

bool font_may_be_embedded(const brio_font_face *face) {
    enum { FLAGS_AT = 8, LICENCE_BITS = 0xE, RESTRICTED = 0x2, WHOLE_ONLY = 0x100 };
    hb_blob_t *table = hb_face_reference_table(face->tables, HB_TAG('O', 'S', '/', '2'));
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    int flags = size >= FLAGS_AT + 2 ? bytes[FLAGS_AT] << 8 | bytes[FLAGS_AT + 1] : 0;
    hb_blob_destroy(table);
    return (flags & LICENCE_BITS) != RESTRICTED && !(flags & WHOLE_ONLY);
}

/* HarfBuzz cannot cut these down, and would drop them. They go in whole, so the glyphs must keep their numbers. */
static unsigned keep_tables(hb_face_t *tables, hb_subset_input_t *input) {
    static const hb_tag_t tags[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG('k', 'e', 'r', 'x')};
    unsigned flags = 0;
    for (size_t i = 0; i < BRIO_COUNT(tags); i++) {
        hb_blob_t *table = hb_face_reference_table(tables, tags[i]);
        if (hb_blob_get_length(table) > 0) flags = HB_SUBSET_FLAGS_RETAIN_GIDS;
        hb_blob_destroy(table);
        hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), tags[i]);
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), tags[i]);
    }
    return flags;
}

brio_result font_subset(const brio_font_face *face, const hb_set_t *characters, buffer *out, brio_error *error) {
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    if (!input) return BRIO_NO_MEMORY(error);
    hb_set_union(hb_subset_input_unicode_set(input), characters);
    static const hb_subset_sets_t whole[] = {HB_SUBSET_SETS_LAYOUT_FEATURE_TAG, HB_SUBSET_SETS_NAME_ID};
    for (size_t i = 0; i < BRIO_COUNT(whole); i++) {
        hb_set_clear(hb_subset_input_set(input, whole[i]));
        hb_set_invert(hb_subset_input_set(input, whole[i]));
    }
    hb_subset_input_set_flags(input, keep_tables(face->tables, input) | HB_SUBSET_FLAGS_NO_HINTING |
                                         HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    hb_face_t *subset = hb_subset_or_fail(face->tables, input);
    hb_subset_input_destroy(input);
    hb_blob_t *file = subset ? hb_face_reference_blob(subset) : NULL;
    unsigned size = 0;
    const char *bytes = file ? hb_blob_get_data(file, &size) : NULL;
    if (size > 0) buffer_add(out, bytes, size);
    hb_blob_destroy(file);
    hb_face_destroy(subset);
    if (size > 0) return buffer_check(out, error);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s cannot be cut down for a pack; put its file beside the scene",
                     face->name);
}

void font_add_notice(const brio_font_face *face, buffer *out) {
    buffer_add_text(out, "A part of the font ");
    buffer_add_text(out, face->family);
    buffer_add_text(out, "\n");
    for (size_t i = 0; i < BRIO_COUNT(notice_names); i++) {
        unsigned size = hb_ot_name_get_utf8(face->tables, notice_names[i], HB_LANGUAGE_INVALID, NULL, NULL) + 1;
        char *text = size > 1 ? malloc(size) : NULL;
        out->failed |= size > 1 && !text;
        if (!text) continue;
        hb_ot_name_get_utf8(face->tables, notice_names[i], HB_LANGUAGE_INVALID, &size, text);
        const char *parts[] = {"\n", text, "\n"};
        for (size_t k = 0; k < BRIO_COUNT(parts); k++) buffer_add_text(out, parts[k]);
        free(text);
    }
}
