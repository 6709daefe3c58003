/* A cell that is sampled only borrows its outline or its paint, and what made that may make the next at any time. So
 * the world keeps a reference to each, on a stack, until the node's visit, the read or the tick is over. */
#ifndef BRIO_WORLD_PROPERTY_BORROWED_H
#define BRIO_WORLD_PROPERTY_BORROWED_H

#include "motion/counted.h"
#include "world/entity/state.h"

/* It does nothing with other values. */
brio_result brio_keep_borrowed(brio_world *world, brio_value value, brio_error *error);
/* Turns path data into a borrowed outline, if the property takes one. */
brio_result brio_parse_path_data(brio_world *world, const brio_property *property, brio_value *value,
                                 brio_error *error);

/* `mark` is the count that the stack had before. */
static inline void brio_return_borrowed(brio_world *world, size_t mark) {
    while (world->borrowed.count > mark) brio_value_release(world->borrowed.items[--world->borrowed.count]);
}

void brio_release_borrowed(brio_world *world);

#endif
