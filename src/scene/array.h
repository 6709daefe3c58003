/* Arrays from malloc that grow. */
#ifndef BRIO_SCENE_ARRAY_H
#define BRIO_SCENE_ARRAY_H

#include "scene/message.h"

#include <stdlib.h>
#include <string.h>

/* Makes room for one more after `count`. `items` is the address of the array's pointer. */
static inline brio_result make_room(void *items, size_t *capacity, size_t count, size_t size, brio_error *error) {
    if (count < *capacity) return BRIO_OK;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, (2 * count + 16) * size);
    if (!block) return out_of_memory(error);
    memcpy(items, &block, sizeof block);
    *capacity = 2 * count + 16;
    return BRIO_OK;
}

#endif
