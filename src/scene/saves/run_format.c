#include "scene/saves/run_format.h"

#include "base/error.h"
#include "base/utf8.h"
#include "scene/saves/run_link.h"
#include "scene/vm/ticks.h"

#include <brio/math.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t brio_score_name_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = 0;
    for (int count = 0; count < SCORE_MAX_NAME; count++) {
        const uint8_t *at = bytes + length;
        if (at[0] < ' ' || at[0] == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0)) break;
        do length++;
        while (brio_utf8_is_continuation(text[length]));
    }
    return length;
}

static int hash_bytes(const char *bytes, size_t size, void *state) {
    uint64_t *hash = state;
    for (size_t i = 0; i < size; i++) *hash = brio_hash(*hash, (uint8_t)bytes[i]);
    return 0;
}

static digest digest_without(json_t *run, const char *const *keys) {
    json_t *rest = json_copy(run);
    for (; *keys; keys++) json_object_del(rest, *keys);
    uint64_t hash = 0;
    json_dump_callback(rest, hash_bytes, &hash, CANONICAL_JSON);
    json_decref(rest);
    digest made;
    (void)snprintf(made.text, sizeof made.text, "%016" PRIx64, hash);
    return made;
}

digest brio_run_identity(json_t *run) {
    return digest_without(run, (const char *const[]){"checksum", "name", "date", NULL});
}

static digest checksum_of(json_t *run) {
    return digest_without(run, (const char *const[]){"checksum", NULL});
}

void brio_run_seal(json_t *run) {
    digest sum = checksum_of(run);
    json_object_set_new(run, "checksum", json_string(sum.text));
}

bool brio_run_is_sealed(json_t *run) {
    digest sum = checksum_of(run);
    return strcmp(text_member(run, "checksum"), sum.text) == 0;
}

static bool is_shallow(json_t *value, int levels) {
    if (!json_is_array(value) && !json_is_object(value)) return !json_is_null(value);
    bool shallow = levels > 0;
    for (size_t i = 0; shallow && i < json_array_size(value); i++)
        shallow = is_shallow(json_array_get(value, i), levels - 1);
    for (void *at = json_object_iter(value); shallow && at; at = json_object_iter_next(value, at))
        shallow = is_shallow(json_object_iter_value(at), levels - 1);
    return shallow;
}

static bool is_saved_table(json_t *value) {
    return (json_is_array(value) || json_is_object(value)) && is_shallow(value, SAVED_MAX_DEPTH) &&
           json_dumpb(value, NULL, 0, CANONICAL_JSON) <= SAVED_MAX_BYTES;
}

static bool is_date(const char *text) {
    const char *form = "0000-00-00";
    for (; *form; form++, text++) {
        if (*form == '-' ? *text != '-' : *text < '0' || *text > '9') return false;
    }
    return !*text;
}

static brio_result check_input(json_t *run, brio_error *error) {
    json_t *input = json_object_get(run, "input");
    json_int_t buttons = (json_int_t)json_array_size(json_object_get(run, "buttons"));
    json_int_t controls = buttons + (json_int_t)json_array_size(json_object_get(run, "axes"));
    if (controls > RUN_MAX_CONTROLS)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "a run can have %d controls at most", RUN_MAX_CONTROLS);
    if (json_array_size(input) > RUN_MAX_CHANGES)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "a run's controls can change %d times at most", RUN_MAX_CHANGES);
    json_int_t earliest = 1, last = whole_member(run, "ticks");
    for (size_t i = 0; i < json_array_size(input); i++) {
        json_int_t tick, control, value;
        if (json_unpack(json_array_get(input, i), "[III!]", &tick, &control, &value) != 0 || tick < earliest ||
            tick > last || control < 0 || control >= controls || value < (control < buttons ? 0 : -RUN_AXIS_STEPS) ||
            value > (control < buttons ? 1 : RUN_AXIS_STEPS)) {
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged: entry %zu of its input is out of range or order",
                             i + 1);
        }
        earliest = tick;
    }
    return BRIO_OK;
}

brio_result brio_run_check(json_t *run, brio_error *error) {
    if (strcmp(text_member(run, "format"), RUN_FORMAT) != 0)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a run that Brio exported");
    if (whole_member(run, "version") > RUN_VERSION) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it needs a newer Brio");
    json_int_t version, rules, seed, ticks;
    double tick_rate, score;
    const char *game, *name, *date, *checksum;
    json_t *format, *params, *details = NULL, *buttons, *axes, *input;
    json_error_t fault;
    if (json_unpack_ex(run, &fault, JSON_STRICT, "{so sI ss sI sF so so sI so sI so sF s?o ss ss ss}", "format",
                       &format, "version", &version, "game", &game, "rules", &rules, "tick_rate", &tick_rate, "buttons",
                       &buttons, "axes", &axes, "seed", &seed, "params", &params, "ticks", &ticks, "input", &input,
                       "score", &score, "details", &details, "name", &name, "date", &date, "checksum",
                       &checksum) != 0) {
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged: a field is missing, unknown or of the wrong type");
    }
    if (ticks < 1 || ticks > RUN_MAX_TICKS)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "a run must last from 1 to %d ticks", RUN_MAX_TICKS);
    const struct {
        const char *key;
        bool valid;
    } fields[] = {{"version", version == RUN_VERSION},
                  {"seed", seed >= 0 && seed <= BRIO_MAX_SEED},
                  {"params", is_saved_table(params)},
                  {"details", !details || is_saved_table(details)},
                  {"name", !name[brio_score_name_length(name)]},
                  {"date", is_date(date)},
                  {"input", json_is_array(input)}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (!fields[i].valid)
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged: \"%s\" is not valid", fields[i].key);
    }
    return check_input(run, error);
}

static brio_result read_json(const char *text, size_t size, json_t **out, brio_error *error) {
    if (size > RUN_MAX_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "a run can have %d MiB at most", RUN_MAX_BYTES >> 20);
    size_t mark = size >= 3 && memcmp(text, BRIO_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    json_error_t fault = {.line = 1};
    *out = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    /* The parser's own message would quote bytes from an untrusted file. */
    if (!*out) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a run, or is damaged in line %d", fault.line);
    return BRIO_OK;
}

brio_result brio_run_parse(const char *text, size_t size, json_t **out, brio_error *error) {
    *out = NULL;
    const char *code = brio_run_link_find(text, size);
    BRIO_TRY(code ? brio_run_link_read(code, size - (size_t)(code - text), out, error)
                  : read_json(text, size, out, error));
    brio_result result = brio_run_check(*out, error);
    if (result != BRIO_OK) {
        json_decref(*out);
        *out = NULL;
    }
    return result;
}

/* The player's name stays out of it, since that may be any text. */
void brio_run_file_name(json_t *run, const char *folder, char *out, size_t size) {
    digest sum = checksum_of(run);
    (void)snprintf(out, size, "%s%s-%.10g-%.8s.briorun", folder, text_member(run, "date"),
                   json_number_value(json_object_get(run, "score")), sum.text);
}
