/* A Lottie file's JSON and its top level. */
#include "assets/lottie/lottie.h"

#include <brio/font_file.h>

#include "assets/files/read.h"
#include "assets/lottie/reader.h"

#include <stdlib.h>

#define MAX_WORK 5000000

double brio_lottie_member(const json_t *object, const char *key, double fallback) {
    return number_or(member(object, key), fallback);
}

const char *brio_lottie_string(const json_t *object, const char *key) {
    const char *string = json_string_value(member(object, key));
    return string ? string : "";
}

/* Jansson has one allocator for the whole process, so what it will take is reckoned beforehand. */
static size_t parsed_size(const char *text, size_t size) {
    static const uint8_t costs[256] = {['{'] = 240, ['['] = 130, [','] = 48, [':'] = 80};
    uint64_t total = size;
    for (size_t i = 0; i < size; i++) total += costs[(uint8_t)text[i]];
    return total < SIZE_MAX ? (size_t)total : SIZE_MAX;
}

json_t *brio_lottie_parse(brio_importer *importer, const char *text, size_t size) {
    if (parsed_size(text, size) > BRIO_MAX_GRAPHIC_MEMORY) {
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "its JSON needs more than the limit of %d MB",
                         BRIO_MAX_GRAPHIC_MEMORY >> 20);
        return NULL;
    }
    size_t mark = brio_utf8_mark_size(text, size);
    json_error_t fault;
    json_t *json = json_loadb(text + mark, size - mark, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (json) return json;
    importer->line = fault.line;
    brio_import_fail(importer, BRIO_ERROR_FILE, "column %d: %s", fault.column, fault.text);
    return NULL;
}

bool brio_lottie_spend(lottie_reader *reader, size_t steps) {
    if ((reader->work += steps) > MAX_WORK) {
        brio_import_fail(reader->importer, BRIO_ERROR_LIMIT,
                         "its precompositions, repeaters and paths multiply to more than the limit of %d items",
                         MAX_WORK);
    }
    return reader->importer->result == BRIO_OK;
}

typedef struct known_entry {
    uint64_t key;
    void *pointer;
} known_entry;

/* No order is taken from the table, so the addresses in its keys affect nothing. */
void **brio_lottie_known(lottie_reader *reader, const void *owner, uint64_t hash) {
    brio_error error;
    brio_result result = brio_table_reserve(&reader->known, reader->importer->allocator, sizeof(known_entry), &error);
    if (!brio_import_check(reader->importer, result, &error)) return NULL;
    uint64_t key = brio_table_key(brio_hash(brio_hash(0, (uintptr_t)owner), hash));
    known_entry *entry = brio_table_find(&reader->known, sizeof *entry, key);
    if (!entry->key) *entry = (known_entry){key}, reader->known.count++;
    return &entry->pointer;
}

static uint64_t hash_entry(const char *key, const char *string, double number) {
    uint64_t seed = brio_hash_string(1, key);
    return string ? brio_hash_string(seed, string) : brio_hash(seed, (uint64_t)(int64_t)number);
}

json_t *brio_lottie_find(lottie_reader *reader, const json_t *list, const char *key, const char *string,
                         double number) {
    void **known = brio_lottie_known(reader, list, brio_hash_string(0, key));
    if (known && !*known) {
        *known = reader;
        for (size_t i = json_array_size(list); i-- > 0;) {
            const json_t *value = member(json_array_get(list, i), key);
            known = brio_lottie_known(reader, list, hash_entry(key, json_string_value(value), number_or(value, 0)));
            if (known && value) *known = json_array_get(list, i);
        }
    }
    if (string && !brio_lottie_spend(reader, strlen(string) / 256)) return NULL;
    known = brio_lottie_known(reader, list, hash_entry(key, string, brio_clamp(number, -1e10, 1e10)));
    return known ? *known : NULL;
}

json_t *brio_lottie_slot(const lottie_reader *reader, json_t *value) {
    const char *name = json_string_value(member(value, "sid"));
    json_t *slot = name ? member(member(member(reader->root, "slots"), name), "p") : NULL;
    return slot ? slot : value;
}

static void read_markers(brio_importer *importer, const json_t *list) {
    brio_marker *markers = brio_import_allocate(importer, json_array_size(list), sizeof *markers);
    for (size_t i = 0; markers && i < json_array_size(list); i++) {
        const json_t *marker = json_array_get(list, i);
        const char *name = brio_lottie_string(marker, "cm");
        json_t *fields =
            *name == '{' && strlen(name) < 4096 ? json_loads(name, 0, NULL) : NULL; /* as some tools write */
        if (*brio_lottie_string(fields, "name")) name = brio_lottie_string(fields, "name");
        markers[i] =
            (brio_marker){brio_import_text(importer, name, strcspn(name, "\r\n")), brio_lottie_member(marker, "tm", 0),
                          brio_max(brio_lottie_member(marker, "dr", 0), 0)};
        json_decref(fields);
    }
    importer->made->graphic.markers = markers;
    importer->made->graphic.marker_count = json_array_size(list);
}

/* Before version 4.1.9 a channel went up to 255. */
static double color_unit(const char *version) {
    double number = 0;
    for (int i = 0; i < 3; i++) {
        char *end;
        number = number * 1000 + (double)strtol(version, &end, 10);
        version = end + (*end == '.');
    }
    return number >= 3000000 && number < 4001009 ? 255 : 1;
}

static void read_root(brio_importer *importer, json_t *root) {
    brio_graphic *graphic = &importer->made->graphic;
    graphic->kind = "lottie";
    graphic->size = (brio_vec2){brio_lottie_member(root, "w", 0), brio_lottie_member(root, "h", 0)};
    graphic->fps = brio_lottie_member(root, "fr", 0);
    graphic->first_frame = brio_lottie_member(root, "ip", 0);
    graphic->end_frame = brio_lottie_member(root, "op", graphic->first_frame);
    if (graphic->end_frame == graphic->first_frame) graphic->end_frame++; /* a still */
    const char *fault = !json_is_array(member(root, "layers")) ? "it is no Lottie: it has no \"layers\""
                        : !(graphic->size.x >= 1e-3 && graphic->size.y >= 1e-3) ? "its \"w\" and \"h\" must be above 0"
                        : !(graphic->fps >= 1e-3)                   ? "its frame rate \"fr\" must be above 0"
                        : graphic->end_frame < graphic->first_frame ? "its end \"op\" comes before its start \"ip\""
                                                                    : NULL;
    if (fault) brio_import_fail(importer, BRIO_ERROR_FILE, "%s", fault);
    if (fault) return;
    read_markers(importer, member(root, "markers"));
    lottie_reader reader = {importer, root, graphic->fps, color_unit(brio_lottie_string(root, "v"))};
    brio_lottie_layers(&reader, 0, root);
    brio_font_destroy(reader.font);
    brio_free(importer->allocator, reader.known.entries);
}

void brio_import_lottie(brio_importer *importer, const char *bytes, size_t size) {
    json_t *root =
        *bytes == 'P' ? brio_lottie_open_archive(importer, bytes, size) : brio_lottie_parse(importer, bytes, size);
    if (!member(root, "layers") && json_is_array(member(root, "animations")) && importer->desc->path) {
        json_t *manifest = root;
        root = brio_lottie_open_folder(importer, importer->files, importer->desc->path, manifest);
        json_decref(manifest);
    }
    if (importer->result == BRIO_OK) read_root(importer, root);
    json_decref(root);
}
