/* The values of one component: packed in pages, which never move, with an index from entities to places. */
#ifndef BRIO_WORLD_COMPONENTS_H
#define BRIO_WORLD_COMPONENTS_H

#include <brio/component.h>

#include "world/world.h"

struct brio_column {
    brio_component_desc desc; /* its name lies behind the struct */
    size_t page_length;       /* a power of two; a page holds that many entities, and then their values */
    brio_entity **pages;
    size_t page_count, page_capacity;
    size_t count;     /* of places in use, holes included */
    uint32_t *places; /* by an entity's index: its place plus 1, or 0 */
    size_t place_count, place_capacity;
    uint32_t *holes; /* places emptied during a query, which must not move what it has yet to visit */
    size_t hole_count, hole_capacity;
    uint64_t removals; /* it grows whenever a place that is in use changes its entity */
    /* What queries have found: the first `length` places hold the entities of `leader`'s, for as long as the two
     * columns' removals add up to these. */
    struct {
        const brio_column *leader;
        uint64_t removals;
        size_t length;
    } aligned;
};

static inline brio_entity *brio_column_entity(const brio_column *column, size_t place) {
    return column->pages[place / column->page_length] + (place & (column->page_length - 1));
}

/* NULL for a tag. */
static inline void *brio_column_value(const brio_column *column, size_t place) {
    if (column->desc.size == 0) return NULL;
    char *values = (char *)(column->pages[place / column->page_length] + column->page_length);
    return values + (place & (column->page_length - 1)) * column->desc.size;
}

/* The entity's place plus 1, or 0. */
static inline size_t brio_column_find(const brio_column *column, brio_entity entity) {
    uint32_t index = (uint32_t)entity.bits - 1;
    size_t found = index < column->place_count ? column->places[index] : 0;
    return found != 0 && brio_column_entity(column, found - 1)->bits == entity.bits ? found : 0;
}

brio_result brio_find_column(const brio_world *world, brio_component component, brio_column **out, brio_error *error);
void brio_close_holes(brio_world *world);

#endif
