/* Small additions to Jansson. Those that make something give NULL if there is no memory. */
#ifndef BRIO_JSON_VALUES_H
#define BRIO_JSON_VALUES_H

#include "base/utf8.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CANONICAL_JSON (JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY)

/* With sorted keys and no spaces. Free it. */
static inline char *canonical_json(const json_t *value) {
    return json_dumps(value, CANONICAL_JSON);
}

/* An integer if it is whole, and null unless it is finite. */
static inline json_t *number_json(double number) {
    if (!isfinite(number)) return json_null();
    return number == floor(number) && fabs(number) <= 0x1p53 ? json_integer((json_int_t)number) : json_real(number);
}

/* For a message or a path, which need not be UTF-8 as JSON must. */
static inline json_t *text_json(const char *text) {
    char *copy = strdup(text);
    if (copy) brio_utf8_repair(copy);
    json_t *string = json_string(copy);
    free(copy);
    return string;
}

/* Makes *slot a reference to `value`, and drops the one that it was. */
static inline void json_replace(json_t **slot, json_t *value) {
    json_incref(value);
    json_decref(*slot);
    *slot = value;
}

static inline int64_t whole_member(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline const char *text_member(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

#endif
