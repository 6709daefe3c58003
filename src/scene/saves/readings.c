#include "scene/saves/readings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void brio_readings_release(readings *self) {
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

reading *brio_readings_find(readings *self, const char *key) {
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

void brio_reading_learn(reading *self, json_t *value, int64_t tick) {
    if (self->places && !json_equal(self->value, value)) {
        if (!self->outdated) json_replace(&self->outdated, self->value);
        self->changed = tick;
    }
    json_replace(&self->value, value);
    json_replace(&self->base, value);
}

void brio_reading_note_get(reading *self, const char *place, int64_t tick) {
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
    json_replace(&self->outdated, NULL);
}

void brio_reading_note_set(reading *self, json_t *value, int64_t tick) {
    json_replace(&self->value, value);
    self->checked = NEVER;
    self->used = tick;
    if (self->fetched == tick) self->updated = tick;
}
