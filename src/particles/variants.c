#include "particles/variants.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

#define SEARCHED 16 /* enough for a palette, and few enough that always new stops cost no long search */

static bool fits(const brio_variants *variants, size_t index, const brio_birth *birth) {
    if (index >= variants->count || !variants->items[index].ready) return false;
    return brio_birth_same_stops(&variants->items[index].style.recipe.birth, birth);
}

/* Checks two slots for reuse per insertion, so that the scan outpaces the list's growth. */
static brio_result find_room(brio_variants *variants, const brio_store *store, const brio_allocator *allocator,
                             size_t *index, brio_error *error) {
    double oldest = store->first < store->end ? store->birth[store->first] : HUGE_VAL;
    for (int tries = 0; tries < 2 && variants->count >= SEARCHED; tries++) {
        *index = variants->cursor++ % variants->count;
        variants->cursor %= variants->count;
        if (variants->items[*index].last_birth < oldest) return BRIO_OK;
    }
    BRIO_TRY(brio_grow(allocator, &variants->items, &variants->capacity, variants->count + 1, sizeof *variants->items,
                       error));
    *index = variants->count++;
    variants->items[*index] = (brio_variant){.last_birth = -HUGE_VAL};
    return BRIO_OK;
}

brio_result brio_variants_choose(brio_variants *variants, const brio_style *own, const brio_birth *birth,
                                 const brio_store *store, const brio_allocator *allocator, size_t *number,
                                 brio_error *error) {
    *number = 0;
    if (brio_birth_same_stops(&own->recipe.birth, birth)) return BRIO_OK;
    size_t index = variants->latest;
    bool found = fits(variants, index, birth);
    for (size_t i = 0; i < SEARCHED && !found; i++) found = fits(variants, index = i, birth);
    if (!found) {
        BRIO_TRY(brio_birth_check(birth, BRIO_AT_LIMIT_STOP, error));
        BRIO_TRY(find_room(variants, store, allocator, &index, error));
        brio_variant *made = &variants->items[index];
        brio_style_release_curves(&made->style, allocator);
        made->ready = false;
        made->style = *own;
        BRIO_TRY(brio_style_take_birth(&made->style, birth, allocator, error));
        made->ready = true;
        variants->driven |= made->style.driven;
    }
    variants->items[index].style.longest_life = own->longest_life;
    variants->latest = index;
    *number = index + 1;
    return BRIO_OK;
}

void brio_variants_vacate(brio_variants *variants) {
    for (size_t i = 0; i < variants->count; i++) variants->items[i].last_birth = -HUGE_VAL;
}

void brio_variants_release(brio_variants *variants, const brio_allocator *allocator) {
    for (size_t i = 0; i < variants->count; i++) brio_style_release_curves(&variants->items[i].style, allocator);
    brio_free(allocator, variants->items);
    *variants = (brio_variants){0};
}
