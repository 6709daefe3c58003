/* From characters to glyphs. HarfBuzz shapes one script in one direction and one face at a time, so a run is first cut
 * into pieces wherever one of those changes. */
#include "assets/font/bmfont.h"
#include "assets/font/library.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdio.h>

typedef struct shaping {
    brio_font_list *list;
    const brio_allocator *allocator;
    const brio_text_run *run;
    brio_font_face *primary; /* the first family's face for the style */
    hb_script_t script;      /* of the last letter so far */
    hb_feature_t features[2 + BRIO_MAX_FONT_SETTINGS];
    unsigned feature_count;
    brio_error *error;
} shaping;

static bool is_letter(uint32_t code) {
    return (code | 0x20) - 'a' < 26;
}

/* Spaces, digits and marks have no script of their own. They join the letters before them, or else those after. */
static void note_script(shaping *job, uint32_t code) {
    hb_script_t script = is_letter(code) ? HB_SCRIPT_LATIN
                         : code < 0x80   ? HB_SCRIPT_COMMON
                                         : hb_unicode_script(hb_unicode_funcs_get_default(), code);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) return;
    for (size_t i = 0; job->script == HB_SCRIPT_COMMON && i < job->list->piece_count; i++)
        job->list->pieces[i].script = script;
    job->script = script;
}

static brio_result add_piece(const shaping *job, size_t start, size_t size, brio_font_face *face) {
    brio_font_list *list = job->list;
    brio_text_direction direction = job->run->direction;
    uint8_t level = direction == BRIO_DIRECTION_AUTO ? list->levels[start] : direction == BRIO_DIRECTION_RTL;
    brio_run_piece *last = list->piece_count > 0 ? &list->pieces[list->piece_count - 1] : NULL;
    if (last && last->face == face && last->script == job->script && last->level == level) {
        last->end += (uint32_t)size;
        return BRIO_OK;
    }
    BRIO_TRY(brio_grow(job->allocator, &list->pieces, &list->piece_capacity, list->piece_count + 1, sizeof *last,
                       job->error));
    list->pieces[list->piece_count++] =
        (brio_run_piece){(uint32_t)start, (uint32_t)(start + size), face, job->script, level};
    return BRIO_OK;
}

/* A caller that leaves the direction to the font does not look at a glyph's face, so it gets only the font's own. */
static brio_result find_face(const shaping *job, const char *text, size_t size, brio_font_face **out) {
    if (job->run->direction != BRIO_DIRECTION_AUTO)
        return brio_choose_face(job->list, text, size, job->run->style, out, job->error);
    bool shows;
    BRIO_TRY(brio_face_shows(job->list->library, job->primary, text, size, &shows, job->error));
    *out = shows ? job->primary : NULL;
    return BRIO_OK;
}

/* If no face has a whole cluster, each of its characters goes its own way. */
static brio_result add_cluster(shaping *job, size_t start, size_t size) {
    const char *text = job->run->bytes + start;
    uint32_t code = (uint8_t)*text;
    size_t length = code < 0x80 ? 1 : brio_utf8_decode(text, size, &code);
    if (length == 0) return BRIO_INVALID(job->error, "font: the run is not UTF-8");
    note_script(job, code);
    brio_font_face *face = job->primary;
    if (size > 1 || face->latin[code] == 0 || face->traits.color) BRIO_TRY(find_face(job, text, size, &face));
    if (!face && length < size) {
        for (size_t at = 0; at < size; at += length) {
            for (length = 1; at + length < size && brio_utf8_is_continuation(text[at + length]);) length++;
            BRIO_TRY(add_cluster(job, start + at, length));
        }
        return BRIO_OK;
    }
    if (!face) BRIO_TRY(brio_report_missing(job->list, code, job->error));
    return add_piece(job, start, size, face ? face : job->primary);
}

static brio_result cut_pieces(shaping *job) {
    const brio_text_run *run = job->run;
    job->list->piece_count = 0;
    size_t plain = 0;
    bool has_letters = false;
    for (; plain < run->size && (uint8_t)(run->bytes[plain] - ' ') <= '~' - ' '; plain++)
        has_letters |= is_letter((uint8_t)run->bytes[plain]);
    if (plain == run->size && job->primary->has_ascii) {
        if (has_letters) job->script = HB_SCRIPT_LATIN;
        return add_piece(job, 0, plain, job->primary);
    }
    for (size_t at = 0, size; at < run->size; at += size) {
        size = brio_grapheme_size(run->bytes + at, run->size - at);
        BRIO_TRY(add_cluster(job, at, size));
    }
    return BRIO_OK;
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, each stretch of that level or more is reversed.
 */
static void order_pieces(brio_run_piece *pieces, size_t count) {
    int highest = 0;
    for (size_t i = 0; i < count; i++) highest = pieces[i].level > highest ? pieces[i].level : highest;
    for (int level = highest; level > 0; level--) {
        for (size_t start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && pieces[end].level >= level;) end++;
            for (size_t left = start, right = end; left + 1 < right; left++) {
                brio_run_piece first = pieces[left];
                pieces[left] = pieces[--right];
                pieces[right] = first;
            }
        }
    }
}

/* The language is the style's or none: HarfBuzz would guess it from the locale, and the picture would depend on that.
 */
void brio_start_buffer(hb_buffer_t *buffer, hb_script_t script, hb_direction_t direction) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_script(buffer, script);
    hb_buffer_set_direction(buffer, direction);
}

static brio_result collect_glyphs(const shaping *job, brio_face_instance *instance) {
    brio_font_list *list = job->list;
    const brio_font_face *face = instance->face;
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(list->library->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(list->library->buffer, NULL);
    BRIO_TRY(brio_grow(job->allocator, &list->glyphs, &list->glyph_capacity, list->glyph_count + count,
                       sizeof *list->glyphs, job->error));
    for (unsigned i = 0; i < count; i++) {
        const brio_glyph_metrics *metrics;
        BRIO_TRY(brio_instance_metrics(instance, infos[i].codepoint, &metrics, job->error));
        brio_glyph *glyph = &list->glyphs[list->glyph_count++];
        *glyph =
            (brio_glyph){.id = infos[i].codepoint,
                         .cluster = infos[i].cluster - (uint32_t)job->run->before,
                         .advance = positions[i].x_advance / face->em,
                         .offset = {positions[i].x_offset / face->em, positions[i].y_offset / -face->em},
                         .ink = brio_metrics_ink(metrics, face->em),
                         .face = &face->font,
                         .kind = metrics->kind,
                         .joined = (hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK) != 0};
        double kerning = face->bmfont && i > 0 ? brio_bmfont_kerning(face->bmfont, glyph[-1].id, glyph->id) : 0;
        if (kerning == 0) continue;
        glyph[-1].advance += kerning;
        glyph->joined = true;
    }
    return BRIO_OK;
}

/* The characters around the piece go along as context, so that letters join across its ends. */
static brio_result shape_piece(const shaping *job, const brio_run_piece *piece) {
    const brio_text_run *run = job->run;
    hb_buffer_t *buffer = job->list->library->buffer;
    brio_face_instance *instance;
    BRIO_TRY(brio_face_instance_for(piece->face, run->style, &instance, job->error));
    brio_start_buffer(buffer, piece->script, piece->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    if (run->style && *run->style->language)
        hb_buffer_set_language(buffer, hb_language_from_string(run->style->language, -1));
    hb_buffer_add_utf8(buffer, run->bytes - run->before, (int)(run->before + run->size + run->after),
                       (unsigned)run->before + piece->start, (int)(piece->end - piece->start));
    piece->face->out_of_memory = false;
    hb_shape(instance->shaper, buffer, job->features, job->feature_count);
    if (!hb_buffer_allocation_successful(buffer) || piece->face->out_of_memory) return BRIO_NO_MEMORY(job->error);
    return collect_glyphs(job, instance);
}

static void add_feature(shaping *job, const char *tag, float value) {
    job->features[job->feature_count++] =
        (hb_feature_t){hb_tag_from_string(tag, 4), (uint32_t)value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
}

static void warn_of_missing_axis(const shaping *job, const char *name) {
    const FT_MM_Var *variations = job->primary->variations;
    hb_tag_t tag = hb_tag_from_string(name, 4);
    char message[sizeof job->primary->name + 128], known[64] = "none";
    for (size_t i = 0; variations && i < variations->num_axis; i++) {
        if (variations->axis[i].tag == tag) return;
        if (5 * i + 5 > sizeof known) continue;
        if (i > 0) known[5 * i - 1] = ' ';
        hb_tag_to_string((hb_tag_t)variations->axis[i].tag, known + 5 * i);
        known[5 * i + 4] = '\0';
    }
    if (hb_set_has(job->list->reported, tag)) return;
    hb_set_add(job->list->reported, tag);
    (void)snprintf(message, sizeof message, "%s has no axis \"%.4s\"; it has %s", job->primary->name, name, known);
    brio_utf8_repair(message);
    brio_font_library_warn(job->list->library, message);
}

static brio_result prepare(shaping *job) {
    brio_font_list *list = job->list;
    const brio_text_run *run = job->run;
    const brio_font_style *style = run->style;
    if (style && list->count > 0 && run->direction != BRIO_DIRECTION_AUTO)
        BRIO_TRY(brio_family_face(list->library, list->families[0], style, &job->primary, job->error));
    if (run->spaced) add_feature(job, "liga", 0);
    if (run->spaced) add_feature(job, "clig", 0);
    for (size_t i = 0; style && i < style->feature_count; i++)
        add_feature(job, style->features[i].tag, style->features[i].value);
    for (size_t i = 0; style && i < style->axis_count; i++) warn_of_missing_axis(job, style->axes[i].tag);
    if (run->direction != BRIO_DIRECTION_AUTO) return BRIO_OK;
    BRIO_TRY(brio_grow(job->allocator, &list->levels, &list->level_capacity, run->size, 1, job->error));
    brio_paragraph paragraph = {.bytes = run->bytes, .size = run->size, .levels = list->levels};
    return brio_analyze_paragraph(&paragraph, job->allocator, &list->library->bidi, job->error);
}

brio_result brio_font_list_shape(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                                 brio_error *error) {
    brio_font_list *list = user;
    shaping job = {list, &list->library->tools.allocator, run, list->regular, HB_SCRIPT_COMMON, .error = error};
    BRIO_TRY(prepare(&job));
    BRIO_TRY(cut_pieces(&job));
    order_pieces(list->pieces, list->piece_count);
    list->glyph_count = 0;
    for (size_t i = 0; i < list->piece_count; i++) BRIO_TRY(shape_piece(&job, &list->pieces[i]));
    *glyphs = list->glyphs;
    *count = list->glyph_count;
    return BRIO_OK;
}
