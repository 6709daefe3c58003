/* A brio_font from files and installed families. */
#include "assets/files/read.h"
#include "assets/font/library.h"
#include "assets/font/names.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

static void add_family(brio_font_list *list, brio_font_family *family) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->families[i] == family) return;
    }
    list->families[list->count++] = family;
}

static brio_result add_face(brio_font_list *list, const brio_face_source *source, brio_error *error) {
    brio_font_face *face;
    brio_font_family *family;
    BRIO_TRY(brio_face_open(&list->library->tools, source, &face, error));
    list->font.identity = brio_hash(list->font.identity, face->font.identity);
    BRIO_TRY(brio_family_take(&list->own, face, &family, error));
    add_family(list, family);
    return BRIO_OK;
}

/* `given` has the bytes, or is NULL. */
static brio_result add_file(brio_font_list *list, const brio_files *files, const char *name,
                            const brio_font_file_desc *given, brio_error *error) {
    const brio_allocator *allocator = &list->library->tools.allocator;
    brio_face_source source = {.files = files};
    char path[BRIO_MAX_PATH];
    if (name) {
        size_t length = brio_font_path_length(name);
        const char *member = name[length] ? name + length + 1 : "1", *digits = member;
        int64_t number;
        bool is_number = brio_parse_integer(&digits, '\0', 1, UINT16_MAX, &number);
        (void)snprintf(path, sizeof path, "%.*s", (int)length, name);
        source = (brio_face_source){path, files, .member = is_number ? (int32_t)number - 1 : 0,
                                    .member_name = is_number ? NULL : member};
    }
    if (given) {
        source.size = given->size;
        source.bytes = brio_duplicate(allocator, given->bytes, given->size);
        if (!source.bytes) return BRIO_NO_MEMORY(error);
    } else {
        BRIO_TRY(brio_read_file(files, source.path, allocator, &source.bytes, &source.size, error));
    }
    return add_face(list, &source, error);
}

/* The default font is installed everywhere. *out is NULL if there is no such family. */
static brio_result find_family(brio_font_library *library, const char *name, brio_font_family **out,
                               brio_error *error) {
    BRIO_TRY(brio_installed_family(library, name, out, error));
    (*out)->named = true;
    if ((*out)->count > 0) return BRIO_OK;
    BRIO_TRY(brio_built_in_family(library, out, error));
    if (!brio_same_word(name, (*out)->name)) *out = NULL;
    return BRIO_OK;
}

static brio_result add_names(brio_font_list *list, const brio_files *files, const brio_font_file_desc *desc,
                             brio_error *error) {
    const char *absent[BRIO_MAX_FONT_NAMES];
    size_t absent_count = 0;
    for (size_t i = 0; i < desc->name_count; i++) {
        const char *name = desc->names ? desc->names[i] : NULL;
        brio_font_family *family;
        if (!name) return BRIO_INVALID(error, "font: name %zu is NULL", i + 1);
        if (brio_is_font_path(name)) {
            BRIO_TRY(brio_within(error, add_file(list, files, name, NULL, error), name));
            continue;
        }
        BRIO_TRY(find_family(list->library, name, &family, error));
        if (family) add_family(list, family);
        if (!family) absent[absent_count++] = name;
        list->font.identity = brio_hash_string(list->font.identity, name);
    }
    for (size_t i = 0; i < absent_count; i++) {
        char message[200];
        (void)snprintf(message, sizeof message, "no font family named \"%.100s\" is installed", absent[i]);
        if (list->count == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s, and no file has that name", message);
        brio_font_library_warn(list->library, message);
    }
    return BRIO_OK;
}

static brio_result analyze(void *user, brio_paragraph *paragraph, brio_error *error) {
    brio_font_library *library = ((brio_font_list *)user)->library;
    return brio_analyze_paragraph(paragraph, &library->tools.allocator, &library->bidi, error);
}

static brio_result rasterize(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error) {
    return brio_face_rasterize(((brio_font_list *)user)->regular, id, canvas, error);
}

static brio_result open_list(brio_font_list *list, const brio_files *files, const brio_font_file_desc *desc,
                             brio_error *error) {
    list->reported = hb_set_create();
    if (desc->path || desc->bytes) {
        brio_result result = add_file(list, files, desc->path, desc->bytes ? desc : NULL, error);
        BRIO_TRY(brio_within(error, result, desc->path ? desc->path : "font"));
    }
    BRIO_TRY(add_names(list, files, desc, error));
    brio_font_family *first = list->families[0];
    if (!first) BRIO_TRY(brio_built_in_family(list->library, &first, error));
    BRIO_TRY(brio_family_face(list->library, first, NULL, &list->regular, error));

    uint64_t identity = brio_hash(list->font.identity, list->regular->font.identity) | 1;
    list->font = list->regular->font;
    list->font.identity = identity;
    list->font.shape = brio_font_list_shape;
    list->font.analyze = analyze;
    list->font.rasterize = rasterize;
    list->font.outline = NULL; /* each glyph's face has these two */
    list->font.paint = NULL;
    list->font.user = list;
    return BRIO_OK;
}

static void destroy_list(brio_font_list *list) {
    brio_font_library *library = list->library;
    const brio_allocator *allocator = &library->tools.allocator;
    brio_families_destroy(list->own, allocator);
    hb_set_destroy(list->reported);
    brio_free(allocator, list->choices.entries);
    brio_free(allocator, list->pieces);
    brio_free(allocator, list->levels);
    brio_free(allocator, list->glyphs);
    brio_free(allocator, list);
    brio_font_library_release(library);
}

brio_result brio_font_read_from(const brio_files *files, const brio_font_file_desc *desc, brio_font **out,
                                brio_error *error) {
    *out = NULL;
    brio_font_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "font", error));
    if (given.name_count > BRIO_MAX_FONT_NAMES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "font: the list has %zu names; the limit is %d", given.name_count,
                         BRIO_MAX_FONT_NAMES);
    }
    if (given.sibling && given.sibling->shape != brio_font_list_shape)
        return BRIO_INVALID(error, "font: the sibling is a host's own font");
    brio_font_library *library = given.sibling ? ((brio_font_list *)given.sibling->user)->library : NULL;
    if (library) library->users++;
    brio_result result = library ? BRIO_OK : brio_font_library_create(&given, &library, error);
    brio_font_list *list = result == BRIO_OK ? brio_allocate(&library->tools.allocator, 1, sizeof *list) : NULL;
    if (!list) {
        brio_font_library_release(library);
        return result == BRIO_OK ? (brio_result)BRIO_NO_MEMORY(error) : result;
    }
    list->library = library;
    result = open_list(list, files, &given, error);
    if (result == BRIO_OK) {
        *out = &list->font;
    } else {
        destroy_list(list);
    }
    return result;
}

void brio_font_destroy(brio_font *font) {
    if (font) destroy_list(font->user);
}
