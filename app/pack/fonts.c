/* The scene's own fallback is run over all its text, in each style and language that it may use. Each face that is
 * chosen goes in with all of that text that it has, and in the machine's order, so the pack makes the same choices. */
#include "pack/fonts.h"

#include "assets/font/library.h"
#include "assets/font/names.h"
#include "base/error.h"
#include "base/utf8.h"
#include "native/message.h"
#include "native/output_name.h"
#include "pack/font_subset.h"
#include "pack/font_text.h"
#include "scene/files/packed_fonts.h"
#include "json/values.h"

#include <ctype.h>
#include <stdio.h>

static void watch_faces(void *user, const char *family, brio_face_visitor *visit, void *context) {
    font_needs *needs = user;
    needs->installed.faces(needs->installed.user, family, visit, context);
}

static void note_character(font_needs *needs, uint32_t code) {
    char line[BRIO_UTF8_MAX];
    buffer_add(&needs->text, line, brio_utf8_encode(code, line));
    buffer_add_text(&needs->text, "\n");
}

/* An instance that is a pack has a library of its own, so only this sees what it lacks. */
static void watch_families(void *user, uint32_t character, const char *language, brio_family_visitor *visit,
                           void *context) {
    font_needs *needs = user;
    json_object_set_new(needs->languages, language, json_null());
    note_character(needs, character);
    needs->installed.families(needs->installed.user, character, language, visit, context);
}

static brio_result watch_read(void *user, const char *path, const brio_allocator *allocator, char **bytes, size_t *size,
                              brio_error *error) {
    const brio_installed_fonts *installed = &((font_needs *)user)->installed;
    return installed->read(installed->user, path, allocator, bytes, size, error);
}

brio_installed_fonts font_needs_watch(font_needs *needs, brio_installed_fonts installed) {
    *needs = (font_needs){installed, json_object(), json_pack("{s:n}", ""), json_object()};
    return installed.faces ? (brio_installed_fonts){watch_faces, watch_families, watch_read, needs} : installed;
}

void font_needs_note(font_needs *needs, const brio_scene *scene) {
    const brio_font_list *list = brio_scene_desc_of(scene)->font->user;
    const brio_font_library *library = list->library;
    for (hb_codepoint_t code = HB_SET_VALUE_INVALID; hb_set_next(library->shaped, &code);) note_character(needs, code);
    for (const brio_font_family *family = library->installed; family; family = family->next) {
        if (family->named) json_object_set_new(needs->families, family->name, json_null());
        for (size_t i = 0; i < family->count; i++) {
            const brio_family_member *member = &family->members[i];
            if (!member->face) continue;
            json_object_set_new(needs->used, family->name, json_null());
            needs->weights |= member->traits.min_weight > 400 || member->traits.max_weight < 400;
            needs->italics |= member->traits.italic;
        }
    }
}

void font_needs_release(font_needs *needs) {
    json_decref(needs->families);
    json_decref(needs->languages);
    json_decref(needs->used);
    buffer_release(&needs->text);
}

typedef struct font_packing {
    font_needs *needs;
    font_hints hints;
    brio_packed_fonts packed;     /* what the scene has from an earlier packing, before the machine's fonts */
    brio_font_list *list;         /* the default font, on those */
    hb_set_t *characters, *typed; /* the second has those that a player is likely to type too */
    json_t *chosen;               /* a set of the faces' identities */
    json_t *families;             /* of the index */
    json_t *keys;                 /* from the name of each, as it is installed, to its key there */
    size_t file_count;            /* in the folder */
    bundle *files;
    char folder[BRIO_MAX_PATH];
} font_packing;

typedef struct identity_text {
    char text[17];
} identity_text;

static identity_text identity_of(const brio_font_face *face) {
    identity_text out;
    (void)snprintf(out.text, sizeof out.text, "%016llx", (unsigned long long)face->font.identity);
    return out;
}

static void choose(font_packing *job, const brio_font_face *face) {
    if (face && face->file) json_object_set_new(job->chosen, identity_of(face).text, json_null());
}

static brio_result choose_for_style(font_packing *job, const brio_font_style *style, brio_error *error) {
    brio_font_library *library = job->list->library;
    brio_font_face *face;
    for (brio_font_family *family = library->installed; family; family = family->next) {
        if (!family->named || family->count == 0) continue;
        BRIO_TRY(brio_family_face(library, family, style, &face, error));
        choose(job, face);
    }
    const buffer *text = &job->needs->text;
    const brio_font_face *last = NULL;
    for (size_t at = 0, size; at < text->size; at += size) {
        size = brio_grapheme_size(text->bytes + at, text->size - at);
        if (size == 1) continue;
        BRIO_TRY(brio_choose_face(job->list, text->bytes + at, size, style, &face, error));
        if (face != last) choose(job, last = face);
    }
    return BRIO_OK;
}

static brio_result choose_faces(font_packing *job, brio_error *error) {
    json_t *languages = job->needs->languages;
    for (void *at = json_object_iter(languages); at; at = json_object_iter_next(languages, at)) {
        brio_font_style style = {0};
        (void)snprintf(style.language, sizeof style.language, "%s", json_object_iter_key(at));
        for (int weight = job->hints.weights ? 50 : 400; weight <= (job->hints.weights ? 1000 : 400); weight += 50) {
            for (int italic = 0; italic <= job->hints.italics; italic++) {
                style.weight = (float)weight;
                style.italic = italic;
                BRIO_TRY(choose_for_style(job, &style, error));
            }
        }
    }
    return BRIO_OK;
}

/* Each cluster beyond ASCII once, so that a large file costs no more for having many styles. */
static brio_result drop_repeats(buffer *text, brio_error *error) {
    json_t *seen = json_object();
    buffer kept = {0};
    buffer_add_text(&kept, "");
    for (size_t at = 0, size; at < text->size; at += size) {
        const char *cluster = text->bytes + at;
        size = brio_grapheme_size(cluster, text->size - at);
        if (size == 1 || json_object_getn(seen, cluster, size)) continue;
        kept.failed |= json_object_setn_new_nocheck(seen, cluster, size, json_null()) != 0;
        buffer_add(&kept, cluster, size);
        buffer_add_text(&kept, "\n");
    }
    json_decref(seen);
    buffer_take(text, &kept);
    return buffer_check(text, error);
}

static brio_result find_named_families(font_packing *job, brio_error *error) {
    json_t *names = job->hints.names;
    json_object_update(names, job->needs->families);
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at)) {
        brio_font_family *family;
        if (brio_is_font_path(json_object_iter_key(at))) continue;
        BRIO_TRY(brio_installed_family(job->list->library, json_object_iter_key(at), &family, error));
        family->named = true;
    }
    return BRIO_OK;
}

/* In the pack's folder of fonts. *file is the name without that. */
static brio_result add_file(font_packing *job, const char *family, const char *ending, buffer *content,
                            const char *note, json_t **file, brio_error *error) {
    char name[2 * BRIO_MAX_PATH];
    size_t start = (size_t)snprintf(name, sizeof name, "%s", job->folder), end = start;
    for (const char *at = family; *at && end < start + 60; at++) {
        if (isalnum((unsigned char)*at)) name[end++] = *at;
    }
    (void)snprintf(name + end, sizeof name - end, "-%zu%s", ++job->file_count, ending);
    if (file) *file = json_string(name + start);
    return bundle_add(job->files, name, content, note, error);
}

static brio_result add_face(font_packing *job, const brio_font_family *family, const brio_family_member *member,
                            json_t *faces, brio_error *error) {
    const brio_font_face *face = member->face;
    if (!font_may_be_embedded(face)) {
        if (json_object_get(job->needs->families, family->name) || json_object_get(job->needs->used, family->name))
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s says that its licence forbids packing it", face->name);
        tell("warning: left out %s, which says that its licence forbids packing it", face->name);
        return BRIO_OK;
    }
    buffer content = {0};
    json_t *file = NULL;
    brio_result result = font_subset(face, family->named ? job->typed : job->characters, &content, error);
    if (result == BRIO_OK) result = add_file(job, face->family, ".otf", &content, "the glyphs in use", &file, error);
    if (result == BRIO_OK && json_array_size(faces) == 0) {
        font_add_notice(face, &content);
        result = add_file(job, face->family, "-NOTICE.txt", &content, NULL, NULL, error);
    }
    buffer_release(&content);
    const brio_installed_face *traits = &member->traits;
    json_t *entry =
        json_pack("{s:o,s:[oo],s:b,s:b}", "file", file, "weight", number_json((double)traits->min_weight),
                  number_json((double)traits->max_weight), "italic", traits->italic, "color", traits->color);
    if (json_array_append_new(faces, entry) != 0 && result == BRIO_OK) result = BRIO_NO_MEMORY(error);
    return result;
}

/* A family that adds to a packed one of its name needs another. */
static void list_family(font_packing *job, const char *name, json_t *faces) {
    json_t *key = brio_starts_with(name, PACKED_FONTS_HOST_MARK)
                      ? json_sprintf("%s (%d)", name + strlen(PACKED_FONTS_HOST_MARK), (int)job->file_count)
                      : json_string(name);
    json_object_set(job->families, json_string_value(key), faces);
    json_object_set_new(job->keys, name, key);
}

static brio_result add_faces(font_packing *job, brio_error *error) {
    for (const brio_font_family *family = job->list->library->installed; family; family = family->next) {
        json_t *faces = json_array();
        brio_result result = BRIO_OK;
        for (size_t i = 0; i < family->count && result == BRIO_OK; i++) {
            const brio_family_member *member = &family->members[i];
            if (member->face && json_object_get(job->chosen, identity_of(member->face).text) &&
                !brio_packed_fonts_hold(&job->packed, member->traits.path))
                result = add_face(job, family, member, faces, error);
        }
        if (json_array_size(faces) > 0) list_family(job, family->name, faces);
        json_decref(faces);
        BRIO_TRY(result);
    }
    return BRIO_OK;
}

typedef struct ordering {
    json_t *keys, *order;
} ordering;

static bool add_to_order(void *context, const char *name) {
    const ordering *job = context;
    for (void *at = json_object_iter(job->keys); at; at = json_object_iter_next(job->keys, at)) {
        if (brio_same_word(json_object_iter_key(at), name)) json_array_append(job->order, json_object_iter_value(at));
    }
    return false;
}

static brio_result add_index(font_packing *job, brio_error *error) {
    const brio_installed_fonts *installed = &job->list->library->desc.installed;
    json_t *orders = json_object(), *languages = job->needs->languages;
    for (void *at = json_object_iter(languages); at; at = json_object_iter_next(languages, at)) {
        ordering order = {job->keys, json_array()};
        installed->families(installed->user, 0, json_object_iter_key(at), add_to_order, &order);
        json_object_set_new(orders, json_object_iter_key(at), order.order);
    }
    json_t *index =
        json_pack("{s:i,s:O,s:o}", "brio", PACKED_FONTS_VERSION, "families", job->families, "fallback", orders);
    char *text = index ? json_dumps(index, JSON_INDENT(1) | JSON_SORT_KEYS) : NULL, name[2 * BRIO_MAX_PATH];
    json_decref(index);
    if (!text) return BRIO_NO_MEMORY(error);
    buffer content = {0};
    buffer_add_text(&content, text);
    free(text);
    (void)snprintf(name, sizeof name, "%s%s", job->folder, name_last_part(PACKED_FONTS_INDEX));
    for (bundle_file *file = job->files->files; file < job->files->files + job->files->count; file++) {
        if (strcmp(file->name, name) != 0) continue;
        buffer_take(&file->content, &content);
        return buffer_check(&file->content, error);
    }
    return bundle_add(job->files, name, &content, NULL, error);
}

static void take_earlier_fonts(font_packing *job) {
    const json_t *index = brio_packed_fonts_index(&job->packed);
    json_t *families = json_object_get(index, "families");
    for (void *at = json_object_iter(families); at; at = json_object_iter_next(families, at))
        list_family(job, json_object_iter_key(at), json_object_iter_value(at));
    json_object_update(job->needs->languages, json_object_get(index, "fallback"));
    for (size_t i = 0; i < job->files->count; i++)
        job->file_count += brio_starts_with(job->files->files[i].name, job->folder);
}

static brio_result pack_fonts(font_packing *job, json_t *params, brio_error *error) {
    take_earlier_fonts(job);
    BRIO_TRY(font_text_gather(job->needs, job->files, params, &job->hints, error));
    BRIO_TRY(drop_repeats(&job->needs->text, error));
    BRIO_TRY(find_named_families(job, error));
    BRIO_TRY(choose_faces(job, error));
    if (json_object_size(job->chosen) == 0) return BRIO_OK;
    hb_set_add_range(job->characters, ' ', '~');
    /* Joiners, selectors, the circle under a lone mark, and what wrapping and fitting add. */
    font_characters_add(job->characters, "\u200C\u200D\uFE0E\uFE0F\u25CC\u2010\u2026");
    /* What the shaper makes of the vowel AM in Thai and Lao, and of Khmer's split vowels. */
    font_characters_add(job->characters, "\u0E4D\u0E32\u0ECD\u0EB2\u17C1");
    font_characters_add(job->characters, job->needs->text.bytes);
    hb_set_union(job->typed, job->characters);
    hb_set_add_range(job->typed, 0xA0, 0x17F);
    font_characters_add(job->typed, "\u2013\u2014\u2018\u2019\u201C\u201D\u2022\u202F\u20AC\u2212");
    if (!hb_set_allocation_successful(job->typed)) return BRIO_NO_MEMORY(error);
    BRIO_TRY(add_faces(job, error));
    return add_index(job, error);
}

/* The scene has given it already, if it has needed the index. */
static void ignore_warning(void *user, const char *message) {
    (void)user, (void)message;
}

brio_result fonts_add(font_needs *needs, const brio_files *source, const char *folder, json_t *manifest, bundle *files,
                      brio_error *error) {
    font_packing job = {.needs = needs, .packed = {needs->installed, source, .warn = ignore_warning}, .files = files};
    const char *main = text_member(manifest, "main");
    (void)snprintf(job.folder, sizeof job.folder, "%.*s" PACKED_FONTS_FOLDER, (int)(name_last_part(main) - main), main);
    brio_font *font;
    BRIO_TRY(brio_font_read(&BRIO_FONT_FILE_DESC(.installed = brio_packed_fonts_source(&job.packed)), &font, error));
    job.packed.folder = strdup(folder);
    job.list = font->user;
    job.characters = hb_set_create();
    job.typed = hb_set_create();
    job.chosen = json_object();
    job.families = json_object();
    job.keys = json_object();
    brio_result result =
        job.packed.folder && job.chosen && job.families && job.keys && needs->families && needs->languages
            ? pack_fonts(&job, json_object_get(manifest, "params"), error)
            : (brio_result)BRIO_NO_MEMORY(error);
    json_decref(job.hints.names);
    json_decref(job.keys);
    json_decref(job.families);
    json_decref(job.chosen);
    hb_set_destroy(job.typed);
    hb_set_destroy(job.characters);
    brio_font_destroy(font);
    brio_packed_fonts_release(&job.packed);
    return result;
}
