/* Cameras: their properties, and their transform at a time. */
#ifndef BRIO_WORLD_POSE_CAMERA_H
#define BRIO_WORLD_POSE_CAMERA_H

#include <brio/camera.h>

#include "world/entity/builtin.h"
#include "world/entity/kind_table.h"
#include "world/pose/pose.h"

#include <math.h>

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
    {table "shake_frequency", BRIO_TYPE_NUMBER, CAMERA_AT(shake_frequency), ANIMATED | PACE, BRIO_NUMBER(20), \
     "per second", \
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

/* It takes the point `rest` of the scene, moved by the camera, to the point `middle`. */
brio_result brio_lens_make(const brio_node *owner, const brio_camera_values *camera, brio_vec2 rest, brio_vec2 middle,
                           brio_lens *out, brio_error *error);
brio_result brio_sample_lens(brio_world *world, double time, brio_rect view, brio_lens *out, brio_error *error);
/* The view and the main camera. */
brio_result brio_sample_main_lens(brio_world *world, double time, brio_rect *view, brio_lens *out, brio_error *error);
/* From the view to the scene's space. */
brio_transform brio_lens_inverse(const brio_lens *lens);
/* As brio_sample_pose, but on to the scene's space for a pinned node too. */
brio_result brio_sample_scene_pose(brio_world *world, brio_record *record, double time, brio_transform *out,
                                   brio_error *error);

/* What the camera shows, without its shake, in the space that the record's pose leads to. */
brio_result brio_sample_visible(brio_world *world, const brio_record *record, double time, brio_rect *out,
                                brio_error *error);

#endif
