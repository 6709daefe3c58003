/* Keyed signals: checking the keys, finding the place in them for a time, and the value there. */
#include "motion/signal.h"

#include <brio/outline.h>

#include "base/error.h"
#include "base/number.h"
#include "base/value.h"

#include <math.h>
#include <string.h>

#define MAX_KEYS (1 << 22)

/* The bytes of the keys' strings, or 0 unless each has one. */
static size_t size_of_strings(const brio_keys_desc *desc) {
    size_t size = 0;
    for (size_t i = 0; i < desc->count; i++) {
        const brio_value *value = &desc->keys[i].value;
        if (value->type != BRIO_TYPE_STRING || !value->as.string) return 0;
        size += strlen(value->as.string) + 1;
    }
    return size;
}

/* Copies them to behind the keys. They are colours only if all are. */
static void keep_strings(const brio_keys_desc *desc, brio_signal *signal) {
    brio_stored_key *items = (brio_stored_key *)(signal + 1);
    char *copy = (char *)(items + desc->count);
    for (size_t i = 0; i < desc->count; i++) {
        const char *string = desc->keys[i].value.as.string;
        items[i].string = memcpy(copy, string, strlen(string) + 1);
        copy += strlen(string) + 1;
        if (!signal->type && brio_color_parse(string, &(brio_color){0}, NULL) != BRIO_OK)
            signal->type = BRIO_TYPE_STRING;
    }
}

/* The type of the first outline or paint among the keys. Strings are path data if the first that is not blank is. */
static brio_type counted_type_of(const brio_keys_desc *desc, bool all_strings) {
    for (size_t i = 0; i < desc->count; i++) {
        const brio_value *value = &desc->keys[i].value;
        if (brio_is_counted(value->type)) return value->type;
        const char *start = all_strings ? value->as.string + strspn(value->as.string, " \t\r\n") : "";
        if (*start) return *start == 'M' || *start == 'm' ? BRIO_TYPE_OUTLINE : BRIO_TYPE_NONE;
    }
    return BRIO_TYPE_NONE;
}

/* The caller gets a reference. */
static brio_result read_counted(brio_value value, brio_type type, const brio_allocator *allocator, brio_value *out,
                                brio_error *error) {
    const char *string = value.as.string;
    if (value.type == BRIO_TYPE_STRING && type == BRIO_TYPE_OUTLINE && string) {
        out->type = BRIO_TYPE_OUTLINE;
        return brio_outline_parse(allocator, string, strlen(string), &out->as.outline, error);
    }
    if (value.type == BRIO_TYPE_STRING) {
        value.type = BRIO_TYPE_COLOR;
        BRIO_TRY(brio_color_parse(string, &value.as.color, error));
    }
    if (value.type != type && (value.type != BRIO_TYPE_COLOR || type != BRIO_TYPE_PAINT)) {
        return BRIO_INVALID(error, "its value is %s, but another key's is %s", brio_type_name(value.type),
                            brio_type_name(type));
    }
    if (value.type == type && (type == BRIO_TYPE_OUTLINE ? !value.as.outline : !value.as.paint))
        return BRIO_INVALID(error, "its value is NULL");
    BRIO_TRY(brio_value_check("its value", &value, 0, 1, error));
    *out = brio_value_retain(value);
    return BRIO_OK;
}

void brio_keys_release(const brio_signal *signal) {
    const brio_keys *keys = &signal->as.keys;
    if (!keys->transitions) return;
    for (size_t i = 0; i < keys->count; i++) brio_transition_release(&keys->transitions[i]);
    brio_free(&signal->allocator, keys->transitions);
}

static brio_result read_transitions(const brio_keys_desc *desc, brio_type type, brio_signal *signal,
                                    brio_error *error) {
    brio_transition *transitions = brio_allocate(&signal->allocator, desc->count, sizeof *transitions);
    if (!transitions) return BRIO_NO_MEMORY(error);
    signal->as.keys = (brio_keys){.transitions = transitions, .count = desc->count};
    for (size_t i = 0; i < desc->count; i++) {
        brio_value value;
        brio_result result = read_counted(desc->keys[i].value, type, &signal->allocator, &value, error);
        if (result != BRIO_OK) {
            brio_keys_release(signal);
            signal->as.keys.transitions = NULL;
            return BRIO_FAIL_WITHIN(error, result, "keys: key %zu", i + 1);
        }
        transitions[i].from = value;
        if (i > 0) transitions[i - 1].to = brio_value_retain(value);
    }
    signal->type = type;
    return BRIO_OK;
}

static brio_result read_numbers(const brio_key *key, brio_stored_key *out, brio_type *type, brio_error *error) {
    brio_value value = key->value;
    if (value.type == BRIO_TYPE_STRING && *type != BRIO_TYPE_STRING) {
        value.type = BRIO_TYPE_COLOR;
        BRIO_TRY(brio_color_parse(key->value.as.string, &value.as.color, error));
    }
    if (brio_value_numbers(&value, out->numbers) == 0 && value.type != BRIO_TYPE_STRING) {
        return BRIO_INVALID(
            error,
            "its value is %s; it must be a number, a colour, two or four numbers, true or false, a string, an "
            "outline or a gradient",
            brio_type_name(value.type));
    }
    if (*type != BRIO_TYPE_NONE && value.type != *type) {
        return BRIO_INVALID(error, "its value is %s, but the first key's is %s", brio_type_name(value.type),
                            brio_type_name(*type));
    }
    BRIO_TRY(brio_value_check("its value", &value, -1e30, 1e30, error));
    *type = value.type;
    return BRIO_OK;
}

static brio_result read_key(const brio_key *key, brio_stored_key *out, brio_type *type, brio_error *error) {
    if (!brio_is_counted(*type)) BRIO_TRY(read_numbers(key, out, type, error));
    BRIO_TRY(brio_check_range("its time", key->time, 0, HUGE_VAL, error));
    BRIO_TRY(brio_ease_check(&key->ease, error));
    out->time = key->time;
    out->ease = key->ease;
    return BRIO_OK;
}

static brio_result read_keys(const brio_keys_desc *desc, brio_signal *signal, brio_error *error) {
    brio_stored_key *items = (brio_stored_key *)(signal + 1);
    for (size_t i = 0; i < desc->count; i++) {
        brio_result result = read_key(&desc->keys[i], &items[i], &signal->type, error);
        if (result != BRIO_OK) return BRIO_FAIL_WITHIN(error, result, "keys: key %zu", i + 1);
        if (i > 0 && items[i].time < items[i - 1].time) {
            return BRIO_INVALID(error,
                                "keys: key %zu at %g s comes after key %zu at %g s; they must be in order of time",
                                i + 1, items[i].time, i, items[i - 1].time);
        }
    }
    double passes = desc->loops == BRIO_FOREVER ? HUGE_VAL : (double)desc->loops;
    signal->as.keys = (brio_keys){.items = items,
                                  .transitions = signal->as.keys.transitions,
                                  .count = desc->count,
                                  .length = items[desc->count - 1].time,
                                  .passes = passes > 0 ? passes : 1 + desc->yoyo,
                                  .delay = desc->delay,
                                  .speed = desc->speed > 0 ? desc->speed : 1,
                                  .yoyo = desc->yoyo};
    signal->end = brio_keys_end(&signal->as.keys);
    return BRIO_OK;
}

static brio_result fill_keys(const brio_keys_desc *desc, bool all_strings, brio_signal *signal, brio_error *error) {
    for (size_t i = 0; i < desc->count; i++) {
        const brio_value *value = &desc->keys[i].value;
        if (value->type == BRIO_TYPE_SIGNAL && value->as.signal && value->as.signal->formula)
            return BRIO_INVALID(error, "keys: key %zu: its value has members that move; it must be a constant", i + 1);
    }
    if (all_strings) keep_strings(desc, signal);
    brio_type counted = counted_type_of(desc, all_strings);
    /* Strings that are not all path data stay strings. A property that wants outlines then names the fault. */
    if (counted && !all_strings) BRIO_TRY(read_transitions(desc, counted, signal, error));
    if (counted && all_strings && read_transitions(desc, counted, signal, NULL) == BRIO_ERROR_MEMORY)
        return BRIO_NO_MEMORY(error);
    return read_keys(desc, signal, error);
}

brio_result brio_signal_create_keys(const brio_keys_desc *desc, brio_signal **out, brio_error *error) {
    *out = NULL;
    brio_keys_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "keys", error));
    if (!given.keys || given.count == 0) return BRIO_INVALID(error, "keys: there must be at least one key");
    if (given.count > MAX_KEYS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "keys: there are %zu; the limit is %d", given.count, MAX_KEYS);
    }
    if (given.loops != BRIO_FOREVER) BRIO_TRY(brio_check_range("keys: loops", (double)given.loops, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("keys: delay", given.delay, -1e9, 1e9, error));
    BRIO_TRY(brio_check_range("keys: speed", given.speed, 0, 1e9, error));

    size_t strings = size_of_strings(&given);
    brio_signal *signal = brio_signal_allocate(&given.allocator, given.count * sizeof(brio_stored_key) + strings);
    if (!signal) return BRIO_NO_MEMORY(error);
    brio_result result = fill_keys(&given, strings > 0, signal, error);
    if (result != BRIO_OK) {
        brio_keys_release(signal);
        brio_free(&given.allocator, signal);
        return result;
    }
    *out = signal;
    return BRIO_OK;
}

brio_keys_place brio_keys_locate(const brio_keys *keys, double time) {
    double elapsed = (time - keys->delay) * keys->speed;
    if (elapsed < -BRIO_INSTANT) return (brio_keys_place){.time = elapsed, .held = elapsed};
    if (keys->length < BRIO_INSTANT) return (brio_keys_place){.held = elapsed};

    brio_keys_place place = {.passes = floor((elapsed + BRIO_INSTANT) / keys->length)};
    if (place.passes >= keys->passes) {
        place.passes = keys->passes - 1;
        place.time = keys->length;
        place.held = elapsed - keys->passes * keys->length;
    } else {
        place.time = brio_clamp(elapsed - place.passes * keys->length, 0, keys->length);
    }
    place.backwards = keys->yoyo && fmod(place.passes, 2) == 1;
    if (place.backwards) place.time = keys->length - place.time;
    return place;
}

brio_value brio_interpolate(brio_type type, const double from[4], const double to[4], double fraction) {
    if (type == BRIO_TYPE_FLAG) return brio_value_from_numbers(type, from);
    if (type == BRIO_TYPE_COLOR) {
        brio_value value = brio_value_from_numbers(type, from);
        value.as.color = brio_color_mix(value.as.color, brio_value_from_numbers(type, to).as.color, (float)fraction);
        return value;
    }
    double numbers[4];
    for (int i = 0; i < 4; i++) numbers[i] = brio_lerp(from[i], to[i], fraction);
    return brio_value_from_numbers(type, numbers);
}

double brio_keys_end(const brio_keys *keys) {
    return isinf(keys->passes) ? HUGE_VAL : keys->delay + keys->passes * keys->length / keys->speed;
}

size_t brio_keys_reached(const brio_keys *keys, double time) {
    size_t next = 0; /* the first key that is still to come */
    for (size_t end = keys->count; next < end;) {
        size_t middle = next + (end - next) / 2;
        if (keys->items[middle].time <= time + BRIO_INSTANT) {
            next = middle + 1;
        } else {
            end = middle;
        }
    }
    return next;
}

brio_value brio_keys_value(const brio_keys *keys, brio_type type, double time) {
    size_t next = brio_keys_reached(keys, time);
    if (type == BRIO_TYPE_STRING) return (brio_value)BRIO_STRING(keys->items[next - (next > 0)].string);
    if (next == 0) return brio_value_from_numbers(type, keys->items[0].numbers);
    const brio_stored_key *from = &keys->items[next - 1], *to = from + 1;
    if (next == keys->count) return brio_value_from_numbers(type, from->numbers);
    double fraction = brio_ease_at(&to->ease, (time - from->time) / (to->time - from->time));
    return brio_interpolate(type, from->numbers, to->numbers, fraction);
}

brio_result brio_keys_counted_value(const brio_signal *signal, double time, brio_value *out, brio_error *error) {
    const brio_keys *keys = &signal->as.keys;
    size_t next = brio_keys_reached(keys, time), at = next - (next > 0);
    const brio_stored_key *from = &keys->items[at], *to = from + 1;
    bool held = next == 0 || next == keys->count;
    double fraction = held ? 0 : brio_ease_at(&to->ease, (time - from->time) / (to->time - from->time));
    return brio_transition_at(&keys->transitions[at], fraction, &signal->allocator, out, error);
}
