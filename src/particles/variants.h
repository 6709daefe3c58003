/* The styles of particles that were born with other stops than the emitter's own. Like the store, they are a cache. */
#ifndef BRIO_PARTICLES_VARIANTS_H
#define BRIO_PARTICLES_VARIANTS_H

#include "particles/style.h"

typedef struct brio_variant {
    brio_style style;  /* it owns its curves, and borrows the rest from the emitter's */
    double last_birth; /* no row that has it was born later */
    bool ready;
} brio_variant;

/* COLUMN_VARIANT holds 0 for the emitter's own style, and else one more than an index here. */
typedef struct brio_variants {
    brio_variant *items;
    size_t count, capacity;
    size_t latest, cursor; /* the one last chosen, and the next to be tried for reuse */
    bool driven;           /* one of them is, or was */
} brio_variants;

/* The number of a style with the stops of `birth`. It may replace one that no row of the store has. */
brio_result brio_variants_choose(brio_variants *variants, const brio_style *own, const brio_birth *birth,
                                 const brio_store *store, const brio_allocator *allocator, size_t *number,
                                 brio_error *error);
/* The store has been emptied. */
void brio_variants_vacate(brio_variants *variants);
void brio_variants_release(brio_variants *variants, const brio_allocator *allocator);

/* It expires when another is chosen. */
static inline const brio_style *brio_variant_style(const brio_variants *variants, const brio_style *own,
                                                   size_t number) {
    return number == 0 ? own : &variants->items[number - 1].style;
}

#endif
