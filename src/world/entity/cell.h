/* Between a brio_value and the field, the "cell", in which a property keeps it. */
#ifndef BRIO_WORLD_ENTITY_CELL_H
#define BRIO_WORLD_ENTITY_CELL_H

#include <brio/kind.h>
#include <brio/particles.h>

/* Large enough for a value of any type. */
typedef union brio_cell {
    double number;
    brio_rect rect;
    brio_spread spread;
} brio_cell;

/* The type of the plain values that the property takes: for a paint, colours. */
brio_type brio_plain_type(const brio_property *property);

/* The least and the most that each of its numbers may be. */
void brio_number_range(const brio_property *property, double *least, double *most);

/* Checks the value and writes the cell, which then borrows any string, list, stops, outline or paint. A value that
 * comes from a signal is clamped to the property's range, since an ease may overshoot; any other must lie in it. */
brio_result brio_cell_write(const brio_property *property, brio_value value, bool from_signal, void *cell,
                            brio_error *error);
/* BRIO_TYPE_NONE if the cell is unset. The value borrows from the cell. */
brio_value brio_cell_read(const brio_property *property, const void *cell);

/* For a rect that is BRIO_PROPERTY_REPEATED: one number as four, and four equal ones as one. Others are as given. */
brio_value brio_repeated_value(const brio_property *property, brio_value value);
brio_value brio_shortest_value(const brio_property *property, brio_value value);

/* Whether two cells hold the same value. Lists and stops are compared by address. */
bool brio_cell_equal(const brio_property *property, const void *a, const void *b);

/* Replaces what the cell borrows by a copy, or by a reference of its own. On failure it is left with nothing. */
brio_result brio_cell_own(const brio_property *property, void *cell, const brio_allocator *allocator,
                          brio_error *error);
void brio_cell_release(const brio_property *property, const void *cell, const brio_allocator *allocator);
/* Its outline or its paint; otherwise a value without a type. */
brio_value brio_cell_counted(const brio_property *property, const void *cell);
/* The block that a cell borrows or owns, or NULL. */
const void *brio_cell_block(const brio_property *property, const void *cell);

/* 0 for a type that no property can have. */
size_t brio_cell_size(brio_type type);

#endif
