/* Calls of a scene's functions, with their values as JSON. */
#include "host/player.h"

#include "base/error.h"
#include "json/values.h"

enum { MAX_ARGUMENTS = 32, MAX_RESULTS = 8 };

static brio_result from_json(const json_t *given, brio_value *out, brio_error *error) {
    if (json_is_array(given) || json_is_object(given))
        return BRIO_INVALID(error, "an argument must be a number, a boolean, a string or null");
    *out = (brio_value){BRIO_TYPE_NONE};
    if (json_is_number(given)) *out = (brio_value)BRIO_NUMBER(json_number_value(given));
    if (json_is_boolean(given)) *out = (brio_value)BRIO_FLAG(json_is_true(given));
    if (json_is_string(given)) *out = (brio_value)BRIO_STRING(json_string_value(given));
    return BRIO_OK;
}

static json_t *to_json(brio_value value) {
    switch (value.type) {
    case BRIO_TYPE_NUMBER: return number_json(value.as.number);
    case BRIO_TYPE_FLAG: return json_boolean(value.as.flag);
    case BRIO_TYPE_STRING: return text_json(value.as.string);
    default: return json_null();
    }
}

static brio_result call(web_player *self, const char *name, const json_t *given, json_t *out, brio_error *error) {
    brio_value arguments[MAX_ARGUMENTS], results[MAX_RESULTS];
    size_t count = json_array_size(given), result_count = MAX_RESULTS;
    BRIO_TRY(player_check_loaded(self));
    if (!json_is_array(given) || count > MAX_ARGUMENTS)
        return BRIO_INVALID(error, "the arguments must be a JSON array of %d values at most", MAX_ARGUMENTS);
    for (size_t i = 0; i < count; i++) BRIO_TRY(from_json(json_array_get(given, i), &arguments[i], error));
    self->list_count = 0; /* their images may expire */
    BRIO_TRY(brio_scene_call(self->scene, name, arguments, count, results, result_count, error));
    while (result_count > 0 && results[result_count - 1].type == BRIO_TYPE_NONE) result_count--;
    for (size_t i = 0; i < result_count; i++) json_array_append_new(out, to_json(results[i]));
    return BRIO_OK;
}

const char *web_call(web_player *self, const char *name, const char *arguments) {
    json_t *given = json_loads(arguments, JSON_DECODE_INT_AS_REAL, NULL), *results = json_array();
    brio_result result = call(self, name, given, results, &self->error);
    const char *text = result == BRIO_OK ? player_give(self, json_dumps(results, JSON_COMPACT)) : NULL;
    json_decref(given);
    json_decref(results);
    return text;
}
