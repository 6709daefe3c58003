#include "particles/emissions.h"

#include "base/error.h"
#include "base/memory.h"
#include "particles/recipe.h"

#include <string.h>

static void release_values(const brio_emissions *list, size_t count, const brio_allocator *allocator) {
    for (size_t i = 0; i < count; i++) {
        bool shared = i + 1 < list->value_count && list->values[i + 1].stops == list->values[i].stops;
        if (!shared) brio_free(allocator, list->values[i].stops);
    }
}

static void drop_old(brio_emissions *list, double horizon, const brio_allocator *allocator) {
    size_t old = 0;
    while (old + 1 < list->count && list->calls[old].own_time < horizon) old++;
    if (old == 0 || old < list->count / 4) return; /* growing is cheaper than moving all for a few */
    size_t unused = list->calls[old].values;
    release_values(list, unused, allocator);
    list->value_count -= unused;
    memmove(list->values, list->values + unused, list->value_count * sizeof *list->values);
    list->count -= old;
    memmove(list->calls, list->calls + old, list->count * sizeof *list->calls);
    for (size_t i = 0; i < list->count; i++) list->calls[i].values -= unused;
}

/* Makes the last of the values equal to `birth`. */
static brio_result keep_values(brio_emissions *list, const brio_birth *birth, const brio_allocator *allocator,
                               brio_error *error) {
    brio_emission_values added = {.stops = NULL};
    memcpy(&added.birth, birth, sizeof *birth);
    brio_emission_values *last = list->value_count > 0 ? &list->values[list->value_count - 1] : NULL;
    bool same_stops = last && brio_birth_same_stops(&last->birth, birth);
    if (same_stops) {
        added.stops = last->stops;
        for (int i = 0; i < TRAIT_COUNT; i++) {
            brio_birth_trait(&added.birth, (brio_trait)i)->stops = brio_birth_trait(&last->birth, (brio_trait)i)->stops;
        }
        if (memcmp((const void *)&added.birth, (const void *)&last->birth, sizeof *birth) == 0) return BRIO_OK;
    }
    BRIO_TRY(brio_birth_check(birth, BRIO_AT_LIMIT_STOP, error));
    BRIO_TRY(brio_grow(allocator, &list->values, &list->value_capacity, list->value_count + 1, sizeof added, error));
    if (!same_stops) BRIO_TRY(brio_birth_own_stops(&added.birth, allocator, &added.stops, error));
    memcpy(&list->values[list->value_count++], &added, sizeof added);
    return BRIO_OK;
}

brio_result brio_emissions_add(brio_emissions *list, brio_emission call, const brio_birth *birth, double horizon,
                               const brio_allocator *allocator, brio_error *error) {
    if (list->count == list->capacity) drop_old(list, horizon, allocator);
    BRIO_TRY(brio_grow(allocator, &list->calls, &list->capacity, list->count + 1, sizeof call, error));
    BRIO_TRY(keep_values(list, birth, allocator, error));
    call.values = list->value_count - 1;
    list->calls[list->count++] = call;
    return BRIO_OK;
}

size_t brio_emissions_after(const brio_emissions *list, double time) {
    size_t next = list->count;
    while (next > 0 && list->calls[next - 1].time > time) next--;
    return next;
}

void brio_emissions_release(brio_emissions *list, const brio_allocator *allocator) {
    release_values(list, list->value_count, allocator);
    brio_free(allocator, list->values);
    brio_free(allocator, list->calls);
}
