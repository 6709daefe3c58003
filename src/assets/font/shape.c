/* From characters to glyphs. HarfBuzz shapes one script in one direction at a time, so FriBidi first orders the
 * characters by the Unicode bidirectional algorithm, and they are cut wherever the direction or the script changes. */
#include "assets/font/face.h"
#include "base/error.h"
#include "base/memory.h"

#include <fribidi.h>
#include <stdio.h>

/* Arrays with an element for each character, in the face's workspace. */
typedef struct analysis {
    int length;
    FriBidiChar *characters;
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    uint32_t *scripts;      /* hb_script_t */
    FriBidiStrIndex *order; /* the characters' indices from left to right */
    FriBidiLevel *levels;   /* odd for right to left */
} analysis;

enum { ANALYSIS_ARRAYS = 6, MISSING_GLYPH = 0, MAX_REORDERED = 16384 };

/* Spaces, digits and marks have no script of their own. They join the letters before them, or else those after. */
static void resolve_scripts(const analysis *run) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t current = HB_SCRIPT_COMMON;
    for (int i = 0; i < run->length; i++) {
        hb_script_t script = hb_unicode_script(unicode, run->characters[i]);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN) {
            for (int before = 0; current == HB_SCRIPT_COMMON && before < i; before++) run->scripts[before] = script;
            current = script;
        }
        run->scripts[i] = current;
    }
}

static brio_result resolve_order(const analysis *run, brio_error *error) {
    fribidi_get_bidi_types(run->characters, run->length, run->types);
    bool plain = true;
    for (int i = 0; i < run->length; i++) {
        run->order[i] = i;
        run->levels[i] = 0;
        plain = plain && !FRIBIDI_IS_RTL(run->types[i]) && !FRIBIDI_IS_ARABIC(run->types[i]);
    }
    if (plain) return BRIO_OK;
    /* FriBidi recurses once for each pair of brackets and is quadratic in isolates, so a longer line could overflow
     * the stack or take minutes. */
    if (run->length > MAX_REORDERED) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "a line with right-to-left text has %d characters; the limit is %d",
                         run->length, MAX_REORDERED);
    }
    FriBidiParType direction = FRIBIDI_PAR_ON; /* that of the first letter */
    fribidi_get_bracket_types(run->characters, run->length, run->types, run->brackets);
    bool ordered =
        fribidi_get_par_embedding_levels_ex(run->types, run->brackets, run->length, &direction, run->levels) &&
        fribidi_reorder_line(0, run->types, run->length, 0, direction, run->levels, NULL, run->order);
    return ordered ? BRIO_OK : BRIO_NO_MEMORY(error);
}

static brio_result analyse(brio_font_face *face, const brio_text_run *text, analysis *run, brio_error *error) {
    size_t most = text->size;
    BRIO_TRY(brio_grow(&face->desc.allocator, &face->workspace, &face->workspace_capacity, most * ANALYSIS_ARRAYS,
                       sizeof *face->workspace, error));
    uint32_t *words = face->workspace;
    *run = (analysis){.characters = words,
                      .types = words + most,
                      .brackets = words + 2 * most,
                      .scripts = words + 3 * most,
                      .order = (FriBidiStrIndex *)(words + 4 * most),
                      .levels = (FriBidiLevel *)(words + 5 * most)};
    run->length = fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text->bytes, (int)most, run->characters);
    resolve_scripts(run);
    return resolve_order(run, error);
}

/* The language stays unset: HarfBuzz would guess it from the locale, and the picture would depend on the machine. */
static void start_buffer(hb_buffer_t *buffer, hb_script_t script, hb_direction_t direction) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_direction(buffer, direction);
}

/* Asks the shaper, because the font's map is not the whole story: formatting characters need no glyph, unusual spaces
 * borrow the plain one, and an accented letter can be put together from its parts. */
static bool lacks(const brio_font_face *face, uint32_t character) {
    hb_codepoint_t glyph;
    if (hb_font_get_nominal_glyph(face->shaper, character, &glyph)) return false;
    start_buffer(face->probe, HB_SCRIPT_COMMON, HB_DIRECTION_LTR);
    hb_buffer_add_utf32(face->probe, &character, 1, 0, 1);
    hb_shape(face->shaper, face->probe, NULL, 0);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->probe, &count);
    for (unsigned i = 0; i < count; i++) {
        if (infos[i].codepoint == MISSING_GLYPH) return true;
    }
    return false;
}

static void warn_of(const brio_font_face *face, uint32_t character) {
    char message[sizeof face->name + 64], spelled[8] = "";
    /* A control character would act on the terminal that shows the message. */
    if (hb_unicode_general_category(hb_unicode_funcs_get_default(), character) == HB_UNICODE_GENERAL_CATEGORY_CONTROL) {
        (void)snprintf(message, sizeof message, "%s has no glyph for the control character U+%04X", face->name,
                       (unsigned)character);
    } else {
        (void)fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &character, 1, spelled);
        (void)snprintf(message, sizeof message, "%s has no glyph for \"%s\" (U+%04X)", face->name, spelled,
                       (unsigned)character);
    }
    face->desc.warn(face->desc.user, message);
}

static void warn_of_missing(const brio_font_face *face, const analysis *run) {
    for (int i = 0; i < run->length; i++) {
        uint32_t character = run->characters[i];
        if (hb_set_has(face->examined, character)) continue;
        hb_set_add(face->examined, character);
        if (lacks(face, character)) warn_of(face, character);
    }
}

static brio_result collect_glyphs(brio_font_face *face, brio_error *error) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(face->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(face->buffer, NULL);
    BRIO_TRY(brio_grow(&face->desc.allocator, &face->glyphs, &face->glyph_capacity, face->glyph_count + count,
                       sizeof *face->glyphs, error));
    for (unsigned i = 0; i < count; i++) {
        brio_glyph *glyph = &face->glyphs[face->glyph_count++];
        *glyph = (brio_glyph){.id = infos[i].codepoint,
                              .cluster = infos[i].cluster,
                              .advance = positions[i].x_advance / BRIO_FACE_EM,
                              .offset = {positions[i].x_offset / BRIO_FACE_EM, positions[i].y_offset / -BRIO_FACE_EM}};
        BRIO_TRY(brio_font_face_ink(face, glyph->id, &glyph->ink, error));
    }
    return BRIO_OK;
}

/* The characters around the piece go along as context, so that letters join across its ends. */
static brio_result shape_piece(brio_font_face *face, const analysis *run, int first, int length, bool spaced,
                               brio_error *error) {
    static const hb_feature_t no_ligatures[] = {
        {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    };
    hb_direction_t direction = FRIBIDI_LEVEL_IS_RTL(run->levels[first]) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
    start_buffer(face->buffer, (hb_script_t)run->scripts[first], direction);
    hb_buffer_add_utf32(face->buffer, run->characters, run->length, (unsigned)first, length);
    hb_shape(face->shaper, face->buffer, no_ligatures, spaced ? BRIO_COUNT(no_ligatures) : 0);
    if (!hb_buffer_allocation_successful(face->buffer)) return BRIO_NO_MEMORY(error);
    return collect_glyphs(face, error);
}

/* Whether the character shown at `place` belongs to the same piece as the one on its left. */
static bool continues_piece(const analysis *run, int place) {
    int left = run->order[place - 1], here = run->order[place];
    return run->levels[here] == run->levels[left] && run->scripts[here] == run->scripts[left] &&
           here - left == (FRIBIDI_LEVEL_IS_RTL(run->levels[here]) ? -1 : 1);
}

brio_result brio_font_face_shape(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                                 brio_error *error) {
    brio_font_face *face = user;
    analysis parts;
    BRIO_TRY(analyse(face, run, &parts, error));
    face->glyph_count = 0;
    for (int start = 0, end; start < parts.length; start = end) {
        for (end = start + 1; end < parts.length && continues_piece(&parts, end);) end++;
        int first = parts.order[start] < parts.order[end - 1] ? parts.order[start] : parts.order[end - 1];
        BRIO_TRY(shape_piece(face, &parts, first, end - start, run->spaced, error));
    }
    if (face->desc.warn) warn_of_missing(face, &parts);
    *glyphs = face->glyphs;
    *count = face->glyph_count;
    return BRIO_OK;
}
