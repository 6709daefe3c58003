/* Families: collecting their faces, and choosing one for a style. */
#include "assets/font/library.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

brio_result brio_font_library_create(const brio_font_file_desc *desc, brio_font_library **out, brio_error *error) {
    brio_font_library *library = *out = brio_allocate(&desc->allocator, 1, sizeof *library);
    if (!library) return BRIO_NO_MEMORY(error);
    library->tools.allocator = desc->allocator;
    library->users = 1;
    library->desc = BRIO_FONT_FILE_DESC(.warn = desc->warn, .user = desc->user, .installed = desc->installed,
                                        .strict = desc->strict);
    library->buffer = hb_buffer_create();
    library->shaped = hb_set_create();
    if (!hb_buffer_allocation_successful(library->buffer) || !hb_set_allocation_successful(library->shaped))
        return BRIO_NO_MEMORY(error);
    return brio_face_tools_open(&library->tools, error);
}

void brio_font_library_release(brio_font_library *library) {
    if (!library || --library->users > 0) return;
    brio_allocator allocator = library->tools.allocator;
    brio_families_destroy(library->built_in, &allocator);
    brio_families_destroy(library->installed, &allocator);
    hb_set_destroy(library->shaped);
    hb_buffer_destroy(library->buffer);
    brio_face_tools_close(&library->tools);
    brio_free(&allocator, library->bidi.words);
    brio_free(&allocator, library);
}

void brio_font_library_warn(const brio_font_library *library, const char *message) {
    if (library->desc.warn) library->desc.warn(library->desc.user, message);
}

void brio_families_destroy(brio_font_family *chain, const brio_allocator *allocator) {
    for (brio_font_family *family = chain, *next; family; family = next) {
        next = family->next;
        for (size_t i = 0; i < family->count; i++) {
            brio_face_close(family->members[i].face);
            brio_free_constant(allocator, family->members[i].traits.path);
        }
        brio_free(allocator, family->members);
        brio_free(allocator, family);
    }
}

static brio_font_family *find_family(brio_font_family *chain, const char *name) {
    while (chain && !brio_same_word(chain->name, name)) chain = chain->next;
    return chain;
}

static brio_font_family *create_family(const brio_allocator *allocator, const char *name) {
    brio_font_family *family = brio_allocate(allocator, 1, sizeof *family + strlen(name) + 1);
    if (family) memcpy(family->name, name, strlen(name) + 1);
    return family;
}

static brio_result make_room(brio_font_family *family, const brio_allocator *allocator, brio_error *error) {
    return brio_grow(allocator, &family->members, &family->capacity, family->count + 1, sizeof *family->members, error);
}

/* Two files of one family in one style are its parts, such as Latin and Cyrillic, and each is an entry of the list. */
static bool has_room_for(const brio_font_family *family, const brio_installed_face *traits) {
    for (size_t i = 0; i < family->count; i++) {
        const brio_installed_face *other = &family->members[i].traits;
        if (other->italic == traits->italic && other->min_weight == traits->min_weight) return false;
    }
    return true;
}

brio_result brio_family_take(brio_font_family **chain, brio_font_face *face, brio_font_family **out,
                             brio_error *error) {
    const brio_allocator *allocator = &face->tools->allocator;
    brio_font_family *family = find_family(*chain, face->family);
    while (family && !has_room_for(family, &face->traits)) family = find_family(family->next, face->family);
    if (!family) {
        while (*chain) chain = &(*chain)->next;
        family = *chain = create_family(allocator, face->family);
    }
    if (!family || make_room(family, allocator, error) != BRIO_OK) {
        brio_face_close(face);
        return BRIO_NO_MEMORY(error);
    }
    family->members[family->count++] = (brio_family_member){.traits = face->traits, .face = face};
    *out = family;
    return BRIO_OK;
}

brio_result brio_built_in_family(brio_font_library *library, brio_font_family **out, brio_error *error) {
    *out = library->built_in;
    if (*out && (*out)->count > 0) return BRIO_OK;
    brio_font_face *face;
    BRIO_TRY(
        brio_within(error, brio_face_open(&library->tools, &(brio_face_source){0}, &face, error), "the default font"));
    return brio_family_take(&library->built_in, face, out, error);
}

typedef struct listing {
    const brio_allocator *allocator;
    brio_font_family *family;
    bool failed;
} listing;

static void add_member(void *context, const brio_installed_face *face) {
    listing *job = context;
    brio_family_member member = {.traits = *face};
    if (make_room(job->family, job->allocator, NULL) == BRIO_OK &&
        (member.traits.path = brio_duplicate(job->allocator, face->path, strlen(face->path) + 1))) {
        job->family->members[job->family->count++] = member;
    } else {
        job->failed = true;
    }
}

brio_result brio_installed_family(brio_font_library *library, const char *name, brio_font_family **out,
                                  brio_error *error) {
    if ((*out = find_family(library->installed, name))) return BRIO_OK;
    const brio_installed_fonts *installed = &library->desc.installed;
    listing job = {&library->tools.allocator, create_family(&library->tools.allocator, name), false};
    if (job.family && installed->faces) installed->faces(installed->user, name, add_member, &job);
    if (!job.family || job.failed) {
        brio_families_destroy(job.family, job.allocator);
        return BRIO_NO_MEMORY(error);
    }
    job.family->next = library->installed;
    *out = library->installed = job.family;
    return BRIO_OK;
}

/* Slant counts first. Above 500 heavier faces come before lighter ones, and elsewhere lighter ones before heavier,
 * except that from 400 on those up to 500 are best. Of equal ones, a variable face can be tweened. */
static double unsuitability(const brio_installed_face *face, double weight, bool italic) {
    double nearest = brio_clamp(weight, (double)face->min_weight, (double)face->max_weight);
    int order = weight > 500 ? nearest < weight : nearest > weight;
    if (weight >= 400 && weight <= 500) order = nearest < weight ? 1 : nearest > 500 ? 2 : 0;
    return (face->italic != italic) * 1e4 + order * 2e3 + fabs(nearest - weight) +
           (face->min_weight == face->max_weight ? 0.5 : 0);
}

static brio_result read_member(brio_font_library *library, brio_family_member *member, brio_error *error) {
    const brio_installed_fonts *installed = &library->desc.installed;
    brio_face_source source = {.path = member->traits.path, .member = member->traits.member, .installed = true};
    if (member->damaged) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s: the font cannot be read", source.path);
    char *bytes;
    brio_result result =
        installed->read(installed->user, source.path, &library->tools.allocator, &bytes, &source.size, error);
    if (result == BRIO_OK) {
        source.bytes = (uint8_t *)bytes;
        result = brio_within(error, brio_face_open(&library->tools, &source, &member->face, error), source.path);
    }
    member->damaged = result != BRIO_OK && result != BRIO_ERROR_MEMORY;
    return result;
}

brio_result brio_family_face(brio_font_library *library, brio_font_family *family, const brio_font_style *style,
                             brio_font_face **out, brio_error *error) {
    /* In steps, so that a choice can be kept while a weight is tweened. */
    double weight = style && style->weight != 0 ? ceil((double)style->weight / 50) * 50 : 400;
    bool italic = style && style->italic;
    brio_family_member *best = family->members;
    for (brio_family_member *each = best + 1; each < family->members + family->count; each++) {
        if (unsuitability(&each->traits, weight, italic) < unsuitability(&best->traits, weight, italic)) best = each;
    }
    if (!best->face) BRIO_TRY(read_member(library, best, error));
    *out = best->face;
    return BRIO_OK;
}
