#include "scene/files/manifest.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"

#include <stdio.h>

enum { MAX_MANIFEST_BYTES = 32 << 20 };

static const char *const field_names[] = {"brio",    "params", "include", "main", "title",
                                          "version", "icon",   "server",  "id",   "orientation"};

/* An atlas may be called brio.json too, but has none of these fields. */
static bool has_any_field(const json_t *object) {
    for (size_t i = 0; i < BRIO_COUNT(field_names); i++) {
        if (json_object_get(object, field_names[i])) return true;
    }
    return false;
}

static bool holds_only_strings(json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!json_is_string(json_array_get(value, i))) return false;
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (!json_is_string(json_object_iter_value(at))) return false;
    }
    return true;
}

static brio_result check_field(const char *name, json_t *value, brio_error *error) {
    static const json_type other_types[] = {JSON_INTEGER, JSON_OBJECT, JSON_ARRAY}; /* the rest are strings */
    for (size_t i = 0; i < BRIO_COUNT(field_names); i++) {
        if (strcmp(name, field_names[i]) != 0) continue;
        const json_type type = i < BRIO_COUNT(other_types) ? other_types[i] : JSON_STRING;
        if (json_typeof(value) == type && holds_only_strings(value)) return BRIO_OK;
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "\"%s\" must be %s", name,
                         type == JSON_STRING   ? "a string"
                         : type == JSON_OBJECT ? "an object of strings"
                                               : "a list of strings");
    }
    return BRIO_FAIL(
        error, BRIO_ERROR_FILE,
        "unknown field \"%.60s\"; there are main, title, version, icon, server, id, orientation, params and include",
        name);
}

static brio_result check_manifest(json_t *manifest, brio_error *error) {
    json_int_t version = json_integer_value(json_object_get(manifest, "brio"));
    if (version < 1) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it needs the format's version, as in \"brio\": 1");
    if (version > MANIFEST_VERSION) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE,
                         "its format has version %lld, which needs a newer Brio; this one reads %d", (long long)version,
                         MANIFEST_VERSION);
    }
    for (void *at = json_object_iter(manifest); at; at = json_object_iter_next(manifest, at))
        BRIO_TRY(check_field(json_object_iter_key(at), json_object_iter_value(at), error));
    return BRIO_OK;
}

brio_result brio_read_manifest(const brio_files *files, const char *folder, json_t **out, brio_error *error) {
    char path[BRIO_MAX_PATH + sizeof MANIFEST_NAME], *text;
    size_t size;
    *out = NULL;
    (void)snprintf(path, sizeof path, "%s" MANIFEST_NAME, folder);
    if (brio_files_status(files, path, NULL, NULL) != BRIO_OK) return BRIO_OK;
    BRIO_TRY(brio_files_read(files, path, MAX_MANIFEST_BYTES, NULL, &text, &size, error));
    size_t mark = brio_starts_with(text, BRIO_BYTE_ORDER_MARK) ? strlen(BRIO_BYTE_ORDER_MARK) : 0;
    json_error_t fault;
    json_t *manifest = json_loadb(text + mark, size - mark, 0, &fault);
    brio_free(NULL, text);
    if (!manifest) return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.300s:%d: %s", path, fault.line, fault.text);
    bool is_ours = has_any_field(manifest);
    brio_result result = is_ours ? brio_within(error, check_manifest(manifest, error), path) : BRIO_OK;
    if (is_ours && result == BRIO_OK) *out = json_incref(manifest);
    json_decref(manifest);
    return result;
}
