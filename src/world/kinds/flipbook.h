/* The properties by which a sprite chooses a frame of its atlas or its grid. */
#ifndef BRIO_WORLD_KINDS_FLIPBOOK_H
#define BRIO_WORLD_KINDS_FLIPBOOK_H

#include "draw/atlas.h"
#include "world/entity/kind_table.h"
#include "world/property/odometer.h"

#include <math.h>

typedef struct brio_flipbook {
    const char *animation, *frame;
    double fps, speed, loops, start_time, passes, pass_duration, cycle;
    struct {
        double columns, rows, spacing, margin;
    } grid;
    brio_vec2 origin;
    brio_atlas_frame shown; /* once it is completed; for a plain image, all of that */
} brio_flipbook;

/* The state of a node that has one. */
typedef struct brio_flipbook_state {
    char cell_name[12]; /* what `frame` last read as, in a grid */
    bool cut;           /* its frame changes just as the shutter closes, */
    uint64_t exposure;  /* in this one */
} brio_flipbook_state;

/* At the start of a sprite's values. */
typedef struct brio_flipbook_values {
    brio_flipbook flipbook;
    const brio_image *image;
} brio_flipbook_values;

extern const char *const brio_loop_words[];

/* For a table whose AT(member) finds a member of its struct of values, in which this is `flipbook`. */
#define GRID_AT(member) AT(flipbook.grid.member)
// clang-format off
#define FLIPBOOK_PROPERTIES \
    {"animation", BRIO_TYPE_STRING, AT(flipbook.animation), ANIMATED, .report = "animation", \
     .help = "What plays: a name from the atlas, or frames such as \"1-8\". A change starts it from its first frame."}, \
    {"frame", BRIO_TYPE_STRING, AT(flipbook.frame), ANIMATED, .report = "frame", \
     .help = "Holds one frame, by its name or its position from 1. Unset, it reads as the name of the one that shows."}, \
    {"fps", BRIO_TYPE_NUMBER, AT(flipbook.fps), ANIMATED, .unit = "frames per second", .low = -1000, .high = 1000, \
     .help = "Replaces the frames' own durations. Frames that have none play at 12."}, \
    {"speed", BRIO_TYPE_NUMBER, AT(flipbook.speed), ANIMATED, BRIO_NUMBER(1), .low = -1000, .high = 1000, \
     .help = "Multiplies the animation's pace; 0 holds it, and negative plays it backwards."}, \
    {"loops", BRIO_TYPE_NUMBER, AT(flipbook.loops), ANIMATED | WHOLE, .low = 1, .high = HUGE_VAL, \
     .words = brio_loop_words, .help = "Passes before the last frame holds. Unset, the file decides, or it never ends."}, \
    {"start_time", BRIO_TYPE_NUMBER, AT(flipbook.start_time), ANIMATED, .unit = "seconds", \
     .help = "When the animation starts, unless it is changed later. `now()` plays it again."}, \
    {"passes", BRIO_TYPE_NUMBER, AT(flipbook.passes), ANIMATED | CYCLE, .high = HUGE_VAL, \
     .help = "How many the animation has made so far. Set, it takes the clock's place."}, \
    {"pass_duration", BRIO_TYPE_NUMBER, AT(flipbook.pass_duration), READ_ONLY, .unit = "seconds", \
     .help = "The time of the animation's first pass."}, \
    {"cycle", BRIO_TYPE_NUMBER, AT(flipbook.cycle), READ_ONLY, .unit = "seconds", \
     .help = "The time after which the animation repeats; unset unless the clock is playing it."}, \
    GRID_PROPERTIES, \
    {"origin", BRIO_TYPE_VEC2, AT(flipbook.origin), ANIMATED, \
     .help = "The point that lies at x and y, as fractions of the size. Unset, it is the frame's pivot, or the middle."}
// clang-format on

/* Whether it shows a frame, and not the image as it is. */
bool brio_flipbook_has_frames(const brio_flipbook *book, const brio_image *image);
brio_result brio_flipbook_check(const brio_flipbook *book, const brio_image *image, brio_error *error);
/* Chooses the frame for the node's time, and fills in what is unset. */
brio_result brio_flipbook_complete(const brio_node *node, brio_flipbook *book, const brio_image *image,
                                   brio_error *error);
/* When its last pass ends, if constants say so. */
double brio_flipbook_end(const brio_node *node);

/* A lottie keeps time with these too. */
/* Seconds since the animation began: at `start` or when it or the image last changed, whichever is latest. */
double brio_flipbook_time_played(const brio_node *node, double start);
/* In place of that, for one whose pace changes: how far `step` has taken it since then. */
bool brio_flipbook_changes_pace(const brio_record *record);
brio_result brio_flipbook_travel(const brio_node *node, brio_pace_step *step, double start_time,
                                 brio_odometer_value *out, brio_error *error);

#endif
