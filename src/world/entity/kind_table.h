/* Shorthands for writing a built-in kind's table of properties. */
#ifndef BRIO_WORLD_ENTITY_KIND_TABLE_H
#define BRIO_WORLD_ENTITY_KIND_TABLE_H

#include <brio/kind.h>

#include "base/error.h"

/* Short names, to keep a row of a table on few lines. */
enum {
    ANIMATED = BRIO_PROPERTY_ANIMATED,
    READ_ONLY = BRIO_PROPERTY_READ_ONLY,
    WHOLE = BRIO_PROPERTY_WHOLE,
    SHORTHAND = BRIO_PROPERTY_SHORTHAND,
    OVER_LIFE = BRIO_PROPERTY_OVER_LIFE,
    SWITCH = BRIO_PROPERTY_SWITCH,
    POSE = BRIO_PROPERTY_POSE,
    CYCLE = BRIO_PROPERTY_CYCLE,
    SCROLL_X = BRIO_PROPERTY_SCROLL_X,
    SCROLL_Y = BRIO_PROPERTY_SCROLL_Y,
    REPEATED = BRIO_PROPERTY_REPEATED,
    PACE = BRIO_PROPERTY_PACE
};

/* The fields of a brio_kind that follow from its table and its struct of values. */
#define KIND_TABLE(table, values)                                                                                      \
    .struct_size = sizeof(brio_kind), .property_size = sizeof(brio_property), .properties = (table),                   \
    .property_count = BRIO_COUNT(table), .values_size = sizeof(values)

/* The rows that cut an image into frames, for a table whose GRID_AT(member) finds a member of its grid. */
// clang-format off
#define GRID_PROPERTIES \
    {"grid.columns", BRIO_TYPE_NUMBER, GRID_AT(columns), WHOLE | SHORTHAND, .low = 1, \
     .high = BRIO_MAX_IMAGE_SIDE, .help = "Cuts a plain image into equal frames, which count row by row."}, \
    {"grid.rows", BRIO_TYPE_NUMBER, GRID_AT(rows), WHOLE, .low = 1, .high = BRIO_MAX_IMAGE_SIDE, \
     .help = "1 if only the columns are given."}, \
    {"grid.spacing", BRIO_TYPE_NUMBER, GRID_AT(spacing), WHOLE, BRIO_NUMBER(0), "pixels", \
     .high = BRIO_MAX_IMAGE_SIDE, .help = "Between the frames."}, \
    {"grid.margin", BRIO_TYPE_NUMBER, GRID_AT(margin), WHOLE, BRIO_NUMBER(0), "pixels", \
     .high = BRIO_MAX_IMAGE_SIDE, .help = "Around them all."}
// clang-format on

#endif
