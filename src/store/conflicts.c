/* Whether a write could be based on something that the scene has read, and that is out of date. */
#include "store/store.h"

#include <math.h>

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
static brio_result has_unseen_change(reading *self, save *file, int64_t generation, bool *out, brio_error *error) {
    *out = false;
    if (self->checked == generation) return BRIO_OK;
    json_t *stored;
    brio_result result = brio_save_get(file, self->key, &stored, error);
    if (result != BRIO_OK) return result;
    if (json_equal(stored, self->value)) {
        json_replace(&self->base, stored);
        self->checked = generation;
    } else {
        *out = !json_equal(stored, self->base);
    }
    json_decref(stored);
    return BRIO_OK;
}

/* A value that is read and written within one tick is assumed to depend only on that tick's readings. Any other may
 * depend on all that the scene has ever read. */
static brio_result find_stale(readings *self, reading *target, json_t *value, int64_t tick, save *file,
                              const reading **stale, brio_error *error) {
    bool is_update = target->fetched == tick;
    /* The scene holds an old reading and a new one. A small step from the old would undo the change between them. */
    if (!is_update && target->outdated && distance(value, target->outdated) <= distance(value, target->value)) {
        json_replace(&target->outdated, value); /* the variable goes on from here */
        *stale = target;
        return BRIO_OK;
    }
    bool unseen_change = false;
    int64_t generation;
    brio_result result = brio_save_generation(file, &generation, error);
    if (result == BRIO_OK && target->places)
        result = has_unseen_change(target, file, generation, &unseen_change, error);
    if (unseen_change) *stale = target;
    for (size_t i = 0; i < self->count && result == BRIO_OK && !*stale; i++) {
        reading *item = &self->items[i];
        if (item == target || !item->places || (is_update && item->used != tick)) continue;
        result = has_unseen_change(item, file, generation, &unseen_change, error);
        if (unseen_change || (!is_update && item->outdated && item->fetched < item->changed)) *stale = item;
    }
    return result;
}

brio_result brio_readings_write(readings *self, reading *target, json_t *value, int64_t tick, save *file,
                                const reading **stale, brio_error *error) {
    json_t *stored = NULL;
    *stale = NULL;
    brio_result result = brio_save_begin(file, error);
    if (result == BRIO_OK) result = brio_save_get(file, target->key, &stored, error);
    bool differs = result == BRIO_OK && !json_equal(stored, value);
    json_decref(stored);
    /* Two copies that add 1 at once write the same number, and one of the two is lost all the same. */
    if (differs || (result == BRIO_OK && target->fetched == tick))
        result = find_stale(self, target, value, tick, file, stale, error);
    if (differs && result == BRIO_OK && !*stale) result = brio_save_set(file, target->key, value, error);
    result = brio_save_end(file, result, error);
    if (result != BRIO_OK || *stale) return result;
    json_replace(&target->base, value);
    /* The scene has shown that it knows the stored value, so the lines that read before the change no longer count. */
    if (target->outdated) json_object_clear(target->places);
    json_replace(&target->outdated, NULL);
    return BRIO_OK;
}
