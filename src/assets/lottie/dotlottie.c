/* A .lottie is a zip of a manifest, animations, images, fonts and themes. Version 1 spells its folders out, and version
 * 2 has their initials. The first animation, or the one that the manifest chooses, becomes JSON that holds all it
 * needs. */
#include "assets/files/encoding.h"
#include "assets/files/read.h"
#include "assets/lottie/lottie.h"
#include "assets/lottie/reader.h"
#include "base/strings.h"

#include <stdio.h>

typedef struct package {
    brio_importer *importer;
    const brio_files *files;
    const char *beside;
    size_t room; /* bytes that may still be read */
} package;

/* NULL if it is in neither folder, or after a failure. Free it. */
static char *read_entry(package *self, const char *folder, const char *name, const char *extension, size_t *size) {
    brio_importer *importer = self->importer;
    char path[BRIO_MAX_PATH], *bytes = NULL;
    brio_found_file found = {.exists = false};
    brio_error error;
    for (int initial = 0; initial < 2 && !found.exists && importer->result == BRIO_OK; initial++) {
        (void)snprintf(path, sizeof path, "%.*s/%s%s", initial ? 1 : 99, folder, brio_file_name(name), extension);
        if (brio_files_find(self->files, self->beside, path, &found, &error) != BRIO_OK) found.exists = false;
    }
    if (!found.exists) return NULL;
    brio_result result =
        brio_files_read(self->files, found.path, self->room, importer->allocator, &bytes, size, &error);
    if (brio_import_check(importer, result, &error)) self->room -= *size;
    return bytes;
}

static json_t *read_json(package *self, const char *folder, const char *name) {
    size_t size;
    char *text = read_entry(self, folder, name, ".json", &size);
    (void)snprintf(self->importer->place, sizeof self->importer->place, "%.100s.json", name);
    if (!text) brio_import_fail(self->importer, BRIO_ERROR_FILE, "its manifest names this file, which is not there");
    json_t *json = text ? brio_lottie_parse(self->importer, text, size) : NULL;
    brio_free(self->importer->allocator, text);
    *self->importer->place = '\0';
    return json;
}

/* Replaces the name of a file by a data: address. */
static void embed(package *self, json_t *object, const char *key, const char *folder) {
    static const char start[] = "data:;base64,";
    const char *name = brio_lottie_string(object, key);
    size_t size, length = strlen(start);
    char *bytes = *name && !brio_starts_with(name, "data:") ? read_entry(self, folder, name, "", &size) : NULL;
    char *text = bytes ? brio_allocate(self->importer->allocator, length + size / 3 * 4 + 5, 1) : NULL;
    if (text) memcpy(text, start, length);
    for (size_t bit = 0; text && bit < 8 * size; bit += 6) { /* a zero follows the bytes */
        unsigned pair = (unsigned)(uint8_t)bytes[bit / 8] << 8 | (uint8_t)bytes[bit / 8 + 1];
        text[length++] = BRIO_BASE64_DIGITS[pair >> (10 - bit % 8) & 63];
    }
    if (bytes && (!text || json_object_set_new(object, key, json_stringn_nocheck(text, length)) != 0))
        brio_import_fail(self->importer, BRIO_ERROR_MEMORY, "out of memory");
    brio_free(self->importer->allocator, text);
    brio_free(self->importer->allocator, bytes);
}

/* A theme's rule as a property, or NULL. */
static json_t *property_of(const json_t *rule) {
    static const char *const names[][2] = {
        {"frame", "t"},           {"value", "s"},      {"inTangent", "i"},       {"hold", "h"},
        {"valueInTangent", "ti"}, {"outTangent", "o"}, {"valueOutTangent", "to"}};
    if (!strstr(" Color Scalar Position Vector ", brio_lottie_string(rule, "type"))) return NULL;
    const json_t *frames = member(rule, "keyframes");
    json_t *keys = frames ? json_array() : json_incref(member(rule, "value"));
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *key = json_object();
        for (size_t k = 0; k < BRIO_COUNT(names); k++)
            json_object_set(key, names[k][1], member(json_array_get(frames, i), names[k][0]));
        json_array_append_new(keys, key);
    }
    return json_pack("{s{so}}", "p", "k", keys);
}

static void apply_theme(package *self, json_t *animation, const char *id, const char *name) {
    json_t *theme = read_json(self, "themes", name);
    const json_t *rules = member(theme, "rules");
    if (!member(animation, "slots")) json_object_set_new(animation, "slots", json_object());
    for (size_t i = 0; i < json_array_size(rules); i++) {
        const json_t *rule = json_array_get(rules, i), *only = member(rule, "animations");
        bool applies = !only;
        for (size_t k = 0; k < json_array_size(only); k++) {
            const char *other = json_string_value(json_array_get(only, k));
            applies |= other && strcmp(other, id) == 0;
        }
        const char *slot = brio_lottie_string(rule, "id");
        if (applies && json_object_set_new(member(animation, "slots"), slot, property_of(rule)) != 0)
            brio_import_warn(self->importer, "the theme's rule for \"%.60s\" is left out", slot);
    }
    json_decref(theme);
}

json_t *brio_lottie_open_folder(brio_importer *importer, const brio_files *files, const char *beside,
                                json_t *manifest) {
    package self = {importer, files, beside, BRIO_MAX_GRAPHIC_BYTES};
    const json_t *list = member(manifest, "animations"), *chosen = json_array_get(list, 0);
    const char *id = brio_lottie_string(member(manifest, "initial"), "animation");
    if (!*id) id = brio_lottie_string(manifest, "activeAnimationId");
    for (size_t i = json_array_size(list); i-- > 0;) {
        if (has_string(json_array_get(list, i), "id", id)) chosen = json_array_get(list, i);
    }
    if (!chosen) brio_import_fail(importer, BRIO_ERROR_FILE, "its manifest lists no animation");
    id = brio_lottie_string(chosen, "id");
    if (json_array_size(list) > 1)
        brio_import_warn(importer, "of its %zu animations, only \"%.60s\" is shown", json_array_size(list), id);
    if (json_array_size(member(manifest, "stateMachines")) > 0)
        brio_import_warn(importer, "its state machines are not run; choose a marker with `animation`");
    json_t *animation = read_json(&self, "animations", id);
    const char *theme = brio_lottie_string(chosen, "initialTheme");
    if (*theme) apply_theme(&self, animation, id, theme);
    const json_t *assets = member(animation, "assets"), *fonts = member(member(animation, "fonts"), "list");
    for (size_t i = 0; i < json_array_size(assets); i++) embed(&self, json_array_get(assets, i), "p", "images");
    for (size_t i = 0; i < json_array_size(fonts); i++) embed(&self, json_array_get(fonts, i), "fPath", "fonts");
    return animation;
}

json_t *brio_lottie_open_archive(brio_importer *importer, const char *bytes, size_t size) {
    brio_files files;
    brio_error error;
    char *text = NULL;
    brio_result result = brio_files_open_archive(bytes, size, importer->allocator, &files, &error);
    if (result == BRIO_OK)
        result = brio_files_read(&files, "manifest.json", 1 << 20, importer->allocator, &text, &size, &error);
    json_t *manifest = brio_import_check(importer, result, &error) ? brio_lottie_parse(importer, text, size) : NULL;
    json_t *animation = manifest ? brio_lottie_open_folder(importer, &files, NULL, manifest) : NULL;
    json_decref(manifest);
    brio_free(importer->allocator, text);
    brio_files_close(&files);
    return animation;
}

brio_result brio_lottie_unpack(const char *bytes, size_t size, char **text, brio_error *error) {
    brio_importer importer = {.desc = &BRIO_GRAPHIC_FILE_DESC()};
    if (brio_import_begin(&importer) != BRIO_OK) return BRIO_NO_MEMORY(error);
    json_t *animation = brio_lottie_open_archive(&importer, bytes, size);
    *text = importer.result == BRIO_OK ? json_dumps(animation, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    if (!*text) brio_import_fail(&importer, BRIO_ERROR_MEMORY, "out of memory");
    json_decref(animation);
    brio_graphic *graphic;
    brio_result result = brio_import_finish(&importer, &graphic, error);
    brio_graphic_destroy(graphic);
    return result;
}
