/* The built-in kinds, each in a kind_*.c. */
#ifndef BRIO_WORLD_KINDS_KINDS_H
#define BRIO_WORLD_KINDS_KINDS_H

#include <brio/kind.h>

#include "base/error.h"
#include "text/draw.h"

struct brio_record;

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
    SCROLL_Y = BRIO_PROPERTY_SCROLL_Y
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

extern const brio_kind brio_scene_kind, brio_camera_kind, brio_group_kind, brio_sprite_kind, brio_rect_kind,
    brio_circle_kind, brio_text_kind, brio_pan_kind, brio_emitter_kind, brio_effect_kind, brio_attractor_kind,
    brio_inset_kind;

/* render.c: the ancestors' wobbles by glyph. The world then leaves them to the kind, for all that it draws. */
brio_letter_mover brio_canvas_take_letter_waves(brio_canvas *canvas);

typedef struct brio_scene_values {
    brio_scene_settings settings; /* as set: the duration and the loop may be NaN */
    brio_color background;
    double shutter, shutter_samples;
    brio_rect view;
} brio_scene_values;

void brio_resolve_settings(brio_world *world);

/* emitting.c: how far back the living particles of a node may ask about; 0 if it has none. */
brio_result brio_particles_reach(brio_world *world, struct brio_record *record, double *seconds, brio_error *error);
/* Call it before a live change gives this cell to a field that has no past. The node's particles then stay as they are.
 */
struct brio_field;
brio_result brio_particles_keep(brio_world *world, struct brio_record *record, const struct brio_field *field,
                                const void *cell, brio_error *error);
/* Frees what that has kept, once its particles are dead. `cut` allows for the longest reach of any node. */
void brio_particles_tidy(brio_world *world, struct brio_record *record, double cut, double longest_reach);

#endif
