/* From font-family to a font: one that the file holds, an installed one, or the default. */
#include <brio/font_file.h>

#include "assets/font/names.h"
#include "assets/svg/text.h"
#include "base/number.h"

#include <stdio.h>

enum { MAX_NAME = 100, MAX_FAMILIES = 16 };

typedef struct svg_font {
    struct svg_font *next;
    uint64_t key;
    brio_font *font;
} svg_font;

static void pass_warning_on(void *document, const char *message) {
    brio_import_warn(((svg_document *)document)->importer, "%s", message);
}

/* `family` is NULL for the default font. */
static brio_font *open_font(svg_document *document, const char *family, const char *bytes, size_t size) {
    brio_font_file_desc desc =
        BRIO_FONT_FILE_DESC(.bytes = bytes, .size = size, .names = &family, .name_count = family != NULL,
                            .warn = pass_warning_on, .user = document, .sibling = document->importer->desc->font);
    if (document->importer->desc->installed) desc.installed = *document->importer->desc->installed;
    brio_font *font = NULL;
    brio_error error;
    if ((family && brio_is_font_path(family)) || !brio_svg_spend(document, 20000)) return NULL;
    const brio_result result = brio_font_read_from(NULL, &desc, &font, &error);
    if (result == BRIO_ERROR_MEMORY || (!family && !bytes)) brio_import_check(document->importer, result, &error);
    return font;
}

/* Steps over one name of a list, and gives it without its quotes. */
static void next_name(const char **at, char name[MAX_NAME]) {
    *at += strspn(*at, SVG_SPACES "\"',");
    size_t length = strcspn(*at, "\"',");
    const char *start = *at;
    *at += length;
    while (length > 0 && start[length - 1] == ' ') length--;
    (void)snprintf(name, MAX_NAME, "%.*s", (int)brio_min((double)length, MAX_NAME), start);
}

static float weight_of(const char *text) {
    double weight = 400;
    if (brio_svg_word(text, "bold bolder") >= 0) return 700;
    if (brio_svg_word(text, "lighter") == 0) return 100;
    brio_svg_next_number(&text, &weight);
    return (float)brio_clamp(weight, 1, 1000);
}

static bool is_italic(const char *text) {
    return text && (*text == 'i' || *text == 'o');
}

/* Of the file's faces of that family, the one that is nearest in style. */
static brio_font *open_embedded(const svg_span *span, const char *family) {
    svg_document *document = span->style.document;
    const char *source = NULL;
    double nearest = 1e9;
    for (const svg_face *face = document->faces; face && brio_svg_spend(document, 8); face = face->next) {
        char name[MAX_NAME];
        next_name(&(const char *){face->family}, name);
        const float apart = weight_of(face->weight) - span->form.weight;
        const double distance = (double)(apart * apart) + 1e6 * (is_italic(face->style) != span->form.italic);
        if (brio_same_word(name, family) && distance < nearest) source = face->source, nearest = distance;
    }
    if (!source || !(source = strstr(source, "url("))) return NULL;
    source += 4 + strspn(source + 4, SVG_SPACES "\"'");
    const char *address = brio_svg_copy(document, source, strcspn(source, "\"')"));
    char *bytes = NULL;
    size_t size;
    brio_font *font = NULL;
    if (address && brio_import_bytes(document->importer, address, &bytes, &size, &(brio_error){{0}}) == BRIO_OK)
        font = open_font(document, NULL, bytes, size);
    brio_free(document->importer->allocator, bytes);
    return font;
}

/* Illustrator names a face, as in "OpenSans-Bold". The words of its family run together before the hyphen. */
static void family_of_face(const char *name, char family[2 * MAX_NAME]) {
    for (const char *at = name; *at && *at != '-' && strcmp(at, "MT") != 0; at++) {
        if (at > name && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a') *family++ = ' ';
        *family++ = *at;
    }
    *family = '\0';
}

static void read_face_style(const char *name, brio_font_style *form) {
    static const char *const weights[] = {"Thin",   "traLight", "Light",   "Regular", "Medium",
                                          "mibold", "Bold",     "traBold", "Black"};
    const char *suffix = strchr(name, '-');
    for (size_t i = 0; suffix && form->weight == 400 && i < BRIO_COUNT(weights); i++) {
        if (strstr(suffix, weights[i])) form->weight = (float)(100 * (i + 1));
    }
    if (suffix && (strstr(suffix, "miBold") || strstr(suffix, "traBold")))
        form->weight = strstr(suffix, "mi") ? 600 : 800;
    form->italic |= suffix && (strstr(suffix, "It") || strstr(suffix, "Oblique"));
}

/* The Liberation fonts have the widths of the three that most files ask for. */
static brio_font *open_family(const svg_span *span, const char *name) {
    svg_document *document = span->style.document;
    char family[2 * MAX_NAME];
    family_of_face(name, family);
    brio_font *font = open_embedded(span, name);
    if (!font) font = open_font(document, name, NULL, 0);
    if (!font && strcmp(family, name) != 0) font = open_font(document, family, NULL, 0);
    const int generic = brio_svg_word(name, "serif monospace sans-serif system-ui sans Sans");
    if (!font && generic >= 0)
        font = open_font(document, generic == 0 ? "DejaVu Serif" : generic == 1 ? "DejaVu Sans Mono" : NULL, NULL, 0);
    family[strcspn(family, " ")] = '\0';
    const int common = brio_svg_word(family, "Times Courier Arial Helvetica");
    if (!font && common >= 0)
        font = open_font(document,
                         common == 0   ? "Liberation Serif"
                         : common == 1 ? "Liberation Mono"
                                       : "Liberation Sans",
                         NULL, 0);
    return font;
}

void brio_svg_choose_font(svg_span *span) {
    svg_document *document = span->style.document;
    const char *const *values = span->style.values, *list = values[SVG_FONT_FAMILY] ? values[SVG_FONT_FAMILY] : "";
    char first[MAX_NAME], name[MAX_NAME];
    next_name(&(const char *){list}, first);
    span->form = (brio_font_style){weight_of(values[SVG_FONT_WEIGHT]), is_italic(values[SVG_FONT_STYLE])};
    read_face_style(first, &span->form);
    if (brio_svg_word(values[SVG_FONT_VARIANT], "small-caps") == 0)
        span->form.features[span->form.feature_count++] = (brio_font_setting){{'s', 'm', 'c', 'p'}, 1};
    const uint64_t key =
        brio_hash_string(document->faces ? (uint64_t)span->form.weight * 2 + span->form.italic : 0, list);
    svg_font *known = document->fonts;
    while (known && known->key != key && brio_svg_spend(document, 1)) known = known->next;
    if (!known && (known = brio_svg_allocate(document, sizeof *known))) {
        *known = (svg_font){document->fonts, key};
        document->fonts = known;
        for (int i = 0; !known->font && i < MAX_FAMILIES && (next_name(&list, name), *name); i++)
            known->font = open_family(span, name);
        if (*first && (!known->font || strcmp(name, first) != 0)) {
            brio_svg_warn(document, span->style.element, "the font \"%s\" is not installed, so %s stands in", first,
                          known->font ? name : "the default");
        }
        if (!known->font) known->font = open_font(document, NULL, NULL, 0);
    }
    span->font = known ? known->font : NULL;
}

void brio_svg_release_fonts(svg_document *document) {
    for (const svg_font *each = document->fonts; each; each = each->next) brio_font_destroy(each->font);
}
