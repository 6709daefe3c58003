#include "store/readings.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void readings_release(readings *self) {
    for (size_t i = 0; i < self->count; i++) {
        reading *item = &self->items[i];
        free(item->key);
        json_decref(item->value);
        json_decref(item->base);
        json_decref(item->outdated);
        json_decref(item->places);
    }
    free(self->items);
    json_decref(self->index);
    *self = (readings){0};
}

reading *readings_find(readings *self, const char *key) {
    const json_t *place = json_object_get(self->index, key);
    if (place) return &self->items[json_integer_value(place)];
    if (!self->index) self->index = json_object();
    if (brio_grow(NULL, &self->items, &self->capacity, self->count + 1, sizeof(reading), &(brio_error){{0}}) != BRIO_OK)
        return NULL;
    char *copy = strdup(key);
    if (!copy || json_object_set_new_nocheck(self->index, key, json_integer((json_int_t)self->count)) != 0) {
        free(copy);
        return NULL;
    }
    self->items[self->count] =
        (reading){.key = copy, .used = NEVER, .updated = NEVER, .changed = NEVER, .fetched = NEVER, .checked = NEVER};
    return &self->items[self->count++];
}

static void replace(json_t **slot, json_t *value) {
    json_incref(value);
    json_decref(*slot);
    *slot = value;
}

void reading_learn(reading *self, json_t *value, int64_t tick) {
    if (self->places && !json_equal(self->value, value)) {
        if (!self->outdated) replace(&self->outdated, self->value);
        self->changed = tick;
    }
    replace(&self->value, value);
    replace(&self->base, value);
}

void reading_note_get(reading *self, const char *place, int64_t tick) {
    if (!self->places) self->places = json_object();
    const json_t *last = json_object_get(self->places, place);
    bool polls = last && json_integer_value(last) == tick - 1 && self->updated != tick - 1;
    if (!polls) self->fetched = tick;
    json_object_set_new_nocheck(self->places, place, json_integer(tick));
    if (!self->outdated) return;
    /* Once every line that read the old value has read the new one, no variable is left with the old. */
    for (void *at = json_object_iter(self->places); at; at = json_object_iter_next(self->places, at)) {
        if (json_integer_value(json_object_iter_value(at)) < self->changed) return;
    }
    replace(&self->outdated, NULL);
}

void reading_note_set(reading *self, json_t *value, int64_t tick) {
    replace(&self->value, value);
    self->checked = NEVER;
    self->used = tick;
    if (self->fetched == tick) self->updated = tick;
}

/* The sum of the differences of their numbers, plus 1 for each other member that differs. */
static double distance(json_t *one, json_t *other) {
    if (json_is_number(one) && json_is_number(other)) return fabs(json_number_value(one) - json_number_value(other));
    double sum = 0;
    if (json_is_array(one) && json_is_array(other)) {
        for (size_t i = 0; i < json_array_size(one) || i < json_array_size(other); i++)
            sum += distance(json_array_get(one, i), json_array_get(other, i));
    } else if (json_is_object(one) && json_is_object(other)) {
        for (void *at = json_object_iter(one); at; at = json_object_iter_next(one, at))
            sum += distance(json_object_iter_value(at), json_object_get(other, json_object_iter_key(at)));
        for (void *at = json_object_iter(other); at; at = json_object_iter_next(other, at))
            sum += !json_object_get(one, json_object_iter_key(at));
    } else {
        sum = !json_equal(one, other);
    }
    return sum;
}

/* Whether the save holds something that the scene has neither read nor set. */
static brio_result is_overtaken(reading *self, save *file, int64_t generation, bool *out, brio_error *error) {
    *out = false;
    if (self->checked == generation) return BRIO_OK;
    json_t *stored;
    brio_result result = save_get(file, self->key, &stored, error);
    if (result != BRIO_OK) return result;
    if (json_equal(stored, self->value)) {
        replace(&self->base, stored);
        self->checked = generation;
    } else {
        *out = !json_equal(stored, self->base);
    }
    json_decref(stored);
    return BRIO_OK;
}

/* A value that is read and written within one tick is taken to rest on that tick's readings. Any other may rest on
 * all that the scene has ever read. */
static brio_result find_stale(readings *self, reading *target, json_t *value, int64_t tick, save *file,
                              const reading **stale, brio_error *error) {
    bool is_update = target->fetched == tick;
    /* The scene holds an old reading and a new one. A small step from the old would undo the change between them. */
    if (!is_update && target->outdated && distance(value, target->outdated) <= distance(value, target->value)) {
        replace(&target->outdated, value); /* the variable goes on from here */
        *stale = target;
        return BRIO_OK;
    }
    bool overtaken = false;
    int64_t generation;
    brio_result result = save_generation(file, &generation, error);
    if (result == BRIO_OK && target->places) result = is_overtaken(target, file, generation, &overtaken, error);
    if (overtaken) *stale = target;
    for (size_t i = 0; i < self->count && result == BRIO_OK && !*stale; i++) {
        reading *item = &self->items[i];
        if (item == target || !item->places || (is_update && item->used != tick)) continue;
        result = is_overtaken(item, file, generation, &overtaken, error);
        if (overtaken || (!is_update && item->outdated && item->fetched < item->changed)) *stale = item;
    }
    return result;
}

brio_result readings_write(readings *self, reading *target, json_t *value, int64_t tick, save *file,
                           const reading **stale, brio_error *error) {
    json_t *stored = NULL;
    *stale = NULL;
    brio_result result = save_begin(file, error);
    if (result == BRIO_OK) result = save_get(file, target->key, &stored, error);
    bool differs = result == BRIO_OK && !json_equal(stored, value);
    json_decref(stored);
    /* Two copies that add 1 at once write the same number, and one of the two is lost all the same. */
    if (differs || (result == BRIO_OK && target->fetched == tick))
        result = find_stale(self, target, value, tick, file, stale, error);
    if (differs && result == BRIO_OK && !*stale) result = save_set(file, target->key, value, error);
    result = save_end(file, result, error);
    if (result != BRIO_OK || *stale) return result;
    replace(&target->base, value);
    /* The scene has shown that it knows the stored value, so the lines that read before the change no longer count. */
    if (target->outdated) json_object_clear(target->places);
    replace(&target->outdated, NULL);
    return BRIO_OK;
}
