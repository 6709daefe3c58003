/* The scene: an entity that has properties, but is not a node. */
#include <brio/raster.h>

#include "world/entity/builtin.h"
#include "world/entity/kind_table.h"

#include <math.h>

static const char *const viewports[] = {"fit", "fill", "stretch", "extend", "screen", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};

#define AT(member) .offset = offsetof(brio_scene_values, member)
// clang-format off
static const brio_property scene_properties[] = {
    {"size", BRIO_TYPE_VEC2, AT(settings.size), WHOLE, BRIO_VEC2(640, 360), "units", .low = 1,
     .high = BRIO_MAX_IMAGE_SIDE, .help = "The design size, at which a unit is a pixel."},
    {"duration", BRIO_TYPE_NUMBER, AT(settings.duration), .unit = "seconds", .low = 0.001, .high = BRIO_MAX_TIME,
     .help = "The length of a rendered file; the loop's if there is one, else until its last "
             "[authored animation](scenes.md#length) ends, and 3 at least. The window plays on."},
    {"loop", BRIO_TYPE_NUMBER, AT(settings.loop), .unit = "seconds", .low = 0.001, .high = BRIO_MAX_TIME,
     .help = "A duration that closes on itself: signals and births repeat with this period."},
    {"fps", BRIO_TYPE_NUMBER, AT(settings.fps), 0, BRIO_NUMBER(30), .low = 0.001, .high = 1000,
     .help = "Frames per second in a rendered file."},
    {"seed", BRIO_TYPE_NUMBER, AT(settings.seed), WHOLE, BRIO_NUMBER(0), .low = -0x1p53, .high = 0x1p53,
     .help = "Chooses all that is random: particles and `math.random`."},
    {"background", BRIO_TYPE_PAINT, AT(background), ANIMATED, BRIO_COLOR(0, 0, 0, 1),
     .help = "What lies behind the nodes; it may be transparent."},
    {"viewport", BRIO_TYPE_CHOICE, AT(settings.viewport), 0, BRIO_STRING("fit"), .words = viewports,
     .help = "How the scene meets an output of another shape."},
    {"integer_scale", BRIO_TYPE_FLAG, AT(settings.integer_scale), 0, BRIO_FLAG(false),
     .help = "Scale by whole pixels only, for pixel art."},
    {"pixel_snap", BRIO_TYPE_FLAG, AT(settings.pixel_snap), 0, BRIO_FLAG(false),
     .help = "Put the camera and each node's corner on whole pixels of the output, for pixel art."},
    {"view", BRIO_TYPE_RECT, AT(view), READ_ONLY, .unit = "units",
     .help = "What the output shows, before the camera."},
    {"shutter", BRIO_TYPE_NUMBER, AT(shutter), ANIMATED, BRIO_NUMBER(0), "degrees", .high = BRIO_MAX_SHUTTER,
     .help = "Motion blur: a picture is the mean over the last shutter / 360 of a frame at the scene's `fps`."},
    {"shutter_samples", BRIO_TYPE_NUMBER, AT(shutter_samples), ANIMATED | WHOLE, BRIO_NUMBER(16), .low = 1,
     .high = BRIO_MAX_SUBFRAMES, .help = "How many sub-frames make that mean."},
    {"bloom.strength", BRIO_TYPE_NUMBER, AT(bloom.strength), ANIMATED | SHORTHAND, BRIO_NUMBER(0), .high = 100,
     .help = "How much light spills from the bright parts of the picture."},
    {"bloom.radius", BRIO_TYPE_NUMBER, AT(bloom.radius), ANIMATED, BRIO_NUMBER(40), "units", .high = 1e6,
     .help = "How far it reaches."},
    {"bloom.threshold", BRIO_TYPE_NUMBER, AT(bloom.threshold), ANIMATED, BRIO_NUMBER(0.6), .high = 1,
     .help = "What is darker than this gives none."},
    {"filter", BRIO_TYPE_CHOICE, AT(settings.filter), 0, BRIO_STRING("linear"), .words = filters,
     .help = "How images are sampled; \"nearest\" keeps pixel art hard."},
    {"tick_rate", BRIO_TYPE_NUMBER, AT(settings.tick_rate), 0, BRIO_NUMBER(120), "per second", .low = 1, .high = 10000,
     .help = "How often `on_update` fires, and the grid on which a changing speed or rate is summed."},
};
// clang-format on

static brio_result check_scene(const brio_node *node, const void *values, brio_error *error) {
    (void)node;
    brio_vec2 size = ((const brio_scene_values *)values)->settings.size;
    return brio_image_check_size((int64_t)size.x, (int64_t)size.y, error);
}

static brio_result complete_scene(const brio_node *node, void *values, brio_error *error) {
    (void)error;
    ((brio_scene_values *)values)->settings.duration = brio_world_settings(node->world)->duration;
    return BRIO_OK;
}

const brio_kind brio_scene_kind = {
    KIND_TABLE(scene_properties, brio_scene_values),
    .name = "scene",
    .help = "The size, the length and the background of the whole picture.",
    .check = check_scene,
    .complete = complete_scene,
};
