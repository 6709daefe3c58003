/* The view, pins and cameras, for the world's own files. */
#ifndef BRIO_WORLD_RENDER_VIEW_H
#define BRIO_WORLD_RENDER_VIEW_H

#include <brio/camera.h>

#include "world/kinds/kinds.h"
#include "world/world.h"

#include <math.h>

#define BRIO_MAX_SHUTTER 3600 /* degrees */

typedef struct brio_camera_values {
    double x, y, zoom, rotation;
    double shake, shake_rotation, shake_frequency;
    const char *show, *hide;
} brio_camera_values;

/* The rows for a brio_camera_values at the start of a kind's values. `table` comes before each name. */
#define CAMERA_AT(member) .offset = offsetof(brio_camera_values, member)
// clang-format off
#define CAMERA_PROPERTIES(table) \
    {table "x", BRIO_TYPE_NUMBER, CAMERA_AT(x), ANIMATED, BRIO_NUMBER(0), "units", \
     .help = "How far it has moved to the right."}, \
    {table "y", BRIO_TYPE_NUMBER, CAMERA_AT(y), ANIMATED, BRIO_NUMBER(0), "units", \
     .help = "How far it has moved down."}, \
    {table "zoom", BRIO_TYPE_NUMBER, CAMERA_AT(zoom), ANIMATED, BRIO_NUMBER(1), .low = 1e-6, .high = 1e6, \
     .help = "Magnifies the scene about the middle of what it shows."}, \
    {table "rotation", BRIO_TYPE_NUMBER, CAMERA_AT(rotation), ANIMATED, BRIO_NUMBER(0), "degrees", \
     .help = "Clockwise, so that the scene turns the other way."}, \
    {table "shake", BRIO_TYPE_NUMBER, CAMERA_AT(shake), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL, \
     .help = "The most that its picture is shaken along each axis, at any zoom."}, \
    {table "shake_rotation", BRIO_TYPE_NUMBER, CAMERA_AT(shake_rotation), ANIMATED, BRIO_NUMBER(0), "degrees", \
     .high = 180, .help = "The most that the shake turns it to either side."}, \
    {table "shake_frequency", BRIO_TYPE_NUMBER, CAMERA_AT(shake_frequency), ANIMATED, BRIO_NUMBER(20), "per second", \
     .high = 1000, .help = "How often the shake heads for a new place; 0 holds it."}, \
    {table "show", BRIO_TYPE_STRING, CAMERA_AT(show), \
     .help = "Names, between commas: it shows only the nodes that have them, and their children."}, \
    {table "hide", BRIO_TYPE_STRING, CAMERA_AT(hide), \
     .help = "Names, between commas: it leaves out the nodes that have them, and their children."}
// clang-format on

/* A camera at one instant. */
typedef struct brio_lens {
    brio_transform transform; /* from the scene's space to that of the rectangle which it fills */
    brio_vec2 position;
    double rotation, zoom; /* with the shake */
    const char *show, *hide;
} brio_lens;

/* view.c */
/* Call it when the scene's settings have changed. */
void brio_refresh_view(brio_world *world);
brio_result brio_sample_view(const brio_world *world, double time, brio_rect *out, brio_error *error);
/* What stands in for the pose of a pinned node's parent. */
brio_transform brio_pin_transform(int32_t pin, brio_rect view);

/* camera.c */
/* It takes the point `rest` of the scene, moved by the camera, to the point `middle`. */
brio_result brio_lens_make(const brio_node *owner, const brio_camera_values *camera, brio_vec2 rest, brio_vec2 middle,
                           brio_lens *out, brio_error *error);
brio_result brio_sample_lens(brio_world *world, double time, brio_rect view, brio_lens *out, brio_error *error);
/* From the view to the scene's space. */
brio_transform brio_lens_inverse(const brio_lens *lens);
/* As brio_sample_pose, but on to the scene's space for a pinned node too. */
brio_result brio_sample_scene_pose(brio_world *world, brio_record *record, double time, brio_transform *out,
                                   brio_error *error);

/* What the camera shows, without its shake, in the space that the record's pose leads to. */
brio_result brio_sample_visible(brio_world *world, const brio_record *record, double time, brio_rect *out,
                                brio_error *error);

/* kind_inset.c */
static inline bool brio_is_inset(const brio_record *record) {
    return brio_record_is(record, &brio_inset_kind);
}
/* Its rectangle, and its camera, in its own space. */
brio_result brio_sample_inset(brio_world *world, brio_record *record, double time, brio_rect *bounds, brio_lens *lens,
                              brio_error *error);

/* frame.c: one camera's way through the systems. */
typedef struct brio_pass {
    const char *show, *hide;
    bool inset, ghost; /* it is an inset's; and that is being drawn as a ghost */
    double density;    /* the output's pixels per unit, without any camera */
} brio_pass;

/* Draws the scene through `lens` on a canvas whose pen leads from the lens's rectangle to the output. */
brio_result brio_draw_pass(brio_world *world, double time, const brio_lens *lens, brio_pass pass, brio_canvas canvas,
                           brio_error *error);
/* Whether the name is in a camera's list. Either may be NULL. */
bool brio_listed(const char *list, const char *name);

/* The nearest whole pixel. Rounding errors must not decide a tie, and odd sizes around an origin make ties common. */
static inline double brio_snap(double place) {
    return floor(place + 0.5 + 1e-6);
}

/* render.c */
bool brio_canvas_is_ghost(const brio_canvas *canvas);

#endif
