/* Which face shows a grapheme cluster: the first that has all of it, among the font's own families, the default font
 * and the installed families. Faces of the wrong sort, colour for text or plain for an emoji, get a second turn. */
#include "assets/font/library.h"
#include "base/error.h"
#include "base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_CHOICES = 1 << 16 };

typedef struct choice {
    uint64_t key;
    brio_font_face *face;
} choice;

typedef struct search {
    brio_font_library *library;
    const char *cluster;
    size_t size;
    const brio_font_style *style;
    brio_presentation presentation;
    bool any_sort; /* in the second turn */
    brio_font_face *found;
    brio_result result;
    brio_error *error;
} search;

/* Asks the shaper, because the font's map is not the whole story: formatting characters need no glyph, unusual spaces
 * borrow the plain one, and an accented letter can be put together from its parts. */
brio_result brio_face_shows(brio_font_library *library, brio_font_face *face, const char *cluster, size_t size,
                            bool *out, brio_error *error) {
    brio_face_instance *regular;
    BRIO_TRY(brio_face_instance_for(face, NULL, &regular, error));
    brio_start_buffer(library->buffer, HB_SCRIPT_COMMON, HB_DIRECTION_LTR);
    hb_buffer_add_utf8(library->buffer, cluster, (int)size, 0, (int)size);
    hb_shape(regular->shaper, library->buffer, NULL, 0);
    if (!hb_buffer_allocation_successful(library->buffer)) return BRIO_NO_MEMORY(error);
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(library->buffer, &count);
    *out = true;
    for (unsigned i = 0; i < count; i++) *out = *out && infos[i].codepoint != 0;
    return BRIO_OK;
}

/* An italic or a bold face may have fewer characters than the regular one, which is then slanted or thickened. */
static brio_result try_family(search *job, brio_font_family *family, bool named) {
    if (job->found || family->count == 0) return BRIO_OK;
    bool suits = family->members[0].traits.color == (job->presentation != BRIO_PRESENT_TEXT);
    if (!suits && !job->any_sort && !(named && job->presentation != BRIO_PRESENT_ONLY_EMOJI)) return BRIO_OK;
    const brio_font_style upright = {.weight = job->style ? job->style->weight : 0};
    const brio_font_style *const styles[] = {job->style, &upright, NULL};
    brio_font_face *face = NULL, *last = NULL;
    for (size_t i = 0; i < BRIO_COUNT(styles) && !job->found; i++, last = face) {
        bool shows = false;
        BRIO_TRY(brio_family_face(job->library, family, styles[i], &face, job->error));
        if (face != last) BRIO_TRY(brio_face_shows(job->library, face, job->cluster, job->size, &shows, job->error));
        if (shows) job->found = face;
    }
    return BRIO_OK;
}

/* A damaged font that nobody asked for is no reason to fail. */
static bool try_installed(void *context, const char *name) {
    search *job = context;
    brio_font_family *family;
    brio_result result = brio_installed_family(job->library, name, &family, job->error);
    if (result == BRIO_OK) result = try_family(job, family, false);
    if (result == BRIO_ERROR_MEMORY) job->result = result;
    return job->found || job->result != BRIO_OK;
}

static brio_result take_turn(search *job, const brio_font_list *list) {
    for (size_t i = 0; i < list->count; i++) BRIO_TRY(try_family(job, list->families[i], true));
    if (job->found) return BRIO_OK;
    brio_font_family *built_in;
    BRIO_TRY(brio_built_in_family(job->library, &built_in, job->error));
    BRIO_TRY(try_family(job, built_in, false));
    const brio_installed_fonts *installed = &job->library->desc.installed;
    uint32_t first;
    brio_utf8_decode(job->cluster, job->size, &first);
    if (job->found || !installed->families || first < ' ') return BRIO_OK;
    installed->families(installed->user, first, job->style ? job->style->language : "", try_installed, job);
    return job->result;
}

static uint64_t key_of(const char *cluster, size_t size, const brio_font_style *style) {
    uint64_t key = 16; /* as for a weight of 400 */
    if (style) key = (style->weight != 0 ? 2 * (uint64_t)ceil((double)style->weight / 50) : key) + style->italic;
    if (style && *style->language) key = brio_hash_string(key, style->language);
    for (size_t at = 0; at < size; at += sizeof key) {
        uint64_t word = 0;
        memcpy(&word, cluster + at, size - at < sizeof word ? size - at : sizeof word);
        key = brio_hash(key, word);
    }
    return brio_table_key(key);
}

brio_result brio_choose_face(brio_font_list *list, const char *cluster, size_t size, const brio_font_style *style,
                             brio_font_face **out, brio_error *error) {
    brio_table *choices = &list->choices;
    uint64_t key = key_of(cluster, size, style);
    choice *entry = choices->count > 0 ? brio_table_find(choices, sizeof *entry, key) : NULL;
    if (!entry || !entry->key) {
        search job = {list->library, cluster, size, style, brio_presentation_of(cluster, size), .error = error};
        BRIO_TRY(take_turn(&job, list));
        job.any_sort = true;
        if (!job.found) BRIO_TRY(take_turn(&job, list));
        if (choices->count == MAX_CHOICES) {
            memset(choices->entries, 0, choices->capacity * sizeof *entry);
            choices->count = 0;
        }
        BRIO_TRY(brio_table_reserve(choices, &list->library->tools.allocator, sizeof *entry, error));
        entry = brio_table_find(choices, sizeof *entry, key);
        *entry = (choice){key, job.found};
        choices->count++;
        uint32_t code;
        for (size_t at = 0, length; at < size && (length = brio_utf8_decode(cluster + at, size - at, &code));
             at += length)
            hb_set_add(list->library->shaped, code);
    }
    *out = entry->face;
    return BRIO_OK;
}

brio_result brio_report_missing(brio_font_list *list, uint32_t character, brio_error *error) {
    const brio_font_library *library = list->library;
    if (!library->desc.strict && hb_set_has(list->reported, character)) return BRIO_OK;
    char message[sizeof list->regular->name + 128], spelled[BRIO_UTF8_MAX + 1] = "";
    const char *others = library->desc.installed.families ? ", nor has any installed font" : "";
    /* A control character would act on the terminal that shows the message. */
    if (brio_utf8_plain_length(spelled, brio_utf8_encode(character, spelled)) == 0) {
        (void)snprintf(message, sizeof message, "%s has no glyph for the control character U+%04X", list->regular->name,
                       (unsigned)character);
    } else {
        (void)snprintf(message, sizeof message, "%s has no glyph for \"%s\" (U+%04X)%s", list->regular->name, spelled,
                       (unsigned)character, others);
    }
    if (library->desc.strict) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s", message);
    hb_set_add(list->reported, character);
    brio_font_library_warn(library, message);
    return BRIO_OK;
}
