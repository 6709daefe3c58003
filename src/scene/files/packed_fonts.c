#include "scene/files/packed_fonts.h"

#include "base/error.h"
#include "base/strings.h"

#include <jansson.h>
#include <stdio.h>

/* A packed family has only some of its characters, so the host's family of that name is offered too, under this. */
#define HOSTS_MARK "/"

enum { MAX_INDEX_BYTES = 1 << 20 };

static const json_t *index_of(brio_packed_fonts *fonts) {
    if (fonts->index || !fonts->folder) return fonts->index;
    char path[BRIO_MAX_PATH], *text;
    size_t size;
    (void)snprintf(path, sizeof path, "%s" PACKED_FONTS_INDEX, fonts->folder);
    if (brio_files_status(fonts->files, path, NULL, NULL) != BRIO_OK) return fonts->index = json_null();
    if (brio_files_read(fonts->files, path, MAX_INDEX_BYTES, NULL, &text, &size, NULL) == BRIO_OK) {
        fonts->index = json_loadb(text, size, 0, NULL);
        brio_free(NULL, text);
    }
    if (json_integer_value(json_object_get(fonts->index, "brio")) != PACKED_FONTS_VERSION) {
        fonts->warn(fonts->user, PACKED_FONTS_INDEX " is damaged, or is for a later version of Brio");
        json_decref(fonts->index);
        fonts->index = json_null();
    }
    return fonts->index;
}

static const json_t *find_family(brio_packed_fonts *fonts, const char *name) {
    json_t *families = json_object_get(index_of(fonts), "families");
    for (void *at = json_object_iter(families); at; at = json_object_iter_next(families, at)) {
        if (brio_same_word(json_object_iter_key(at), name)) return json_object_iter_value(at);
    }
    return NULL;
}

static void visit_faces(void *user, const char *name, brio_face_visitor *visit, void *context) {
    brio_packed_fonts *fonts = user;
    const json_t *faces = find_family(fonts, name);
    if (!faces && fonts->host.faces)
        fonts->host.faces(fonts->host.user, name + brio_starts_with(name, HOSTS_MARK), visit, context);
    for (size_t i = 0; i < json_array_size(faces); i++) {
        const json_t *face = json_array_get(faces, i), *weights = json_object_get(face, "weight");
        const char *file = json_string_value(json_object_get(face, "file"));
        char path[256];
        (void)snprintf(path, sizeof path, PACKED_FONTS_FOLDER "%s", file ? file : "");
        visit(context, &(brio_installed_face){.path = path,
                                              .min_weight = (float)json_number_value(json_array_get(weights, 0)),
                                              .max_weight = (float)json_number_value(json_array_get(weights, 1)),
                                              .italic = json_is_true(json_object_get(face, "italic")),
                                              .color = json_is_true(json_object_get(face, "color"))});
    }
}

typedef struct host_visit {
    brio_packed_fonts *fonts;
    brio_family_visitor *visit;
    void *context;
} host_visit;

static bool visit_hosts_family(void *context, const char *name) {
    const host_visit *job = context;
    char marked[256];
    (void)snprintf(marked, sizeof marked, HOSTS_MARK "%s", name);
    return job->visit(job->context, find_family(job->fonts, name) ? marked : name);
}

static void visit_families(void *user, uint32_t character, const char *language, brio_family_visitor *visit,
                           void *context) {
    brio_packed_fonts *fonts = user;
    const json_t *orders = json_object_get(index_of(fonts), "fallback"), *order = json_object_get(orders, language);
    if (!order) order = json_object_get(orders, "");
    for (size_t i = 0; i < json_array_size(order); i++) {
        const char *name = json_string_value(json_array_get(order, i));
        if (name && visit(context, name)) return;
    }
    if (fonts->host.families)
        fonts->host.families(fonts->host.user, character, language, visit_hosts_family,
                             &(host_visit){fonts, visit, context});
}

static brio_result read_font(void *user, const char *path, const brio_allocator *allocator, char **bytes, size_t *size,
                             brio_error *error) {
    const brio_packed_fonts *fonts = user;
    if (!brio_starts_with(path, PACKED_FONTS_FOLDER))
        return fonts->host.read(fonts->host.user, path, allocator, bytes, size, error);
    brio_found_file found;
    BRIO_TRY(brio_files_find(fonts->files, fonts->folder, path, &found, error));
    return brio_files_read(fonts->files, found.path, BRIO_MAX_FILE_BYTES, allocator, bytes, size, error);
}

brio_installed_fonts brio_packed_fonts_source(brio_packed_fonts *fonts) {
    return (brio_installed_fonts){visit_faces, visit_families, read_font, fonts};
}

void brio_packed_fonts_release(brio_packed_fonts *fonts) {
    json_decref(fonts->index);
    free(fonts->folder);
}
