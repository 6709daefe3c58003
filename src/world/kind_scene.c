/* The scene and the camera: entities with properties, but no nodes. */
#include "world/kinds.h"

#include <math.h>

static const char *const viewports[] = {"fit", "fill", "stretch", "extend", "screen", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};

#define AT(member) .offset = offsetof(brio_scene_values, member)
// clang-format off
static const brio_property scene_properties[] = {
    {"size", BRIO_TYPE_VEC2, AT(settings.size), WHOLE, BRIO_VEC2(640, 360), "units", .low = 1,
     .high = BRIO_MAX_IMAGE_SIDE, .help = "The design size, at which a unit is a pixel."},
    {"duration", BRIO_TYPE_NUMBER, AT(settings.duration), .unit = "seconds", .low = 0.001, .high = BRIO_MAX_TIME,
     .help = "The length of a rendered file; the loop's if there is one, else 3. The window plays on."},
    {"loop", BRIO_TYPE_NUMBER, AT(settings.loop), .unit = "seconds", .low = 0.001, .high = BRIO_MAX_TIME,
     .help = "A duration that closes on itself: signals and births repeat with this period."},
    {"fps", BRIO_TYPE_NUMBER, AT(settings.fps), 0, BRIO_NUMBER(30), .low = 0.001, .high = 1000,
     .help = "Frames per second in a rendered file."},
    {"seed", BRIO_TYPE_NUMBER, AT(settings.seed), WHOLE, BRIO_NUMBER(0), .low = -0x1p53, .high = 0x1p53,
     .help = "Chooses all that is random: particles and `math.random`."},
    {"background", BRIO_TYPE_COLOR, AT(background), ANIMATED, BRIO_COLOR(0, 0, 0, 1),
     .help = "What lies behind the nodes; it may be transparent."},
    {"viewport", BRIO_TYPE_CHOICE, AT(settings.viewport), 0, BRIO_STRING("fit"), .words = viewports,
     .help = "How the scene meets an output of another shape."},
    {"integer_scale", BRIO_TYPE_FLAG, AT(settings.integer_scale), 0, BRIO_FLAG(false),
     .help = "Scale by whole pixels only, for pixel art."},
    {"filter", BRIO_TYPE_CHOICE, AT(settings.filter), 0, BRIO_STRING("linear"), .words = filters,
     .help = "How images are sampled; \"nearest\" keeps pixel art hard."},
    {"tick_rate", BRIO_TYPE_NUMBER, AT(settings.tick_rate), 0, BRIO_NUMBER(120), "per second", .low = 1, .high = 10000,
     .help = "How often `on_update` fires, and the grid on which a changing speed or rate is summed."},
};
#undef AT

#define AT(member) .offset = offsetof(brio_camera_values, member)
static const brio_property camera_properties[] = {
    {"x", BRIO_TYPE_NUMBER, AT(x), ANIMATED, BRIO_NUMBER(0), "units", .help = "How far it has moved to the right."},
    {"y", BRIO_TYPE_NUMBER, AT(y), ANIMATED, BRIO_NUMBER(0), "units", .help = "How far it has moved down."},
    {"zoom", BRIO_TYPE_NUMBER, AT(zoom), ANIMATED, BRIO_NUMBER(1), .low = 1e-6, .high = 1e6,
     .help = "Magnifies the scene about the middle of the view."},
    {"rotation", BRIO_TYPE_NUMBER, AT(rotation), ANIMATED, BRIO_NUMBER(0), "degrees",
     .help = "Clockwise, so that the scene turns the other way."},
};
// clang-format on

brio_scene_settings brio_scene_resolve(const brio_scene_values *scene) {
    brio_scene_settings settings = scene->settings;
    if (isnan(settings.duration)) settings.duration = isnan(settings.loop) ? 3 : settings.loop;
    if (isnan(settings.loop)) settings.loop = 0;
    return settings;
}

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

const brio_kind brio_camera_kind = {
    KIND_TABLE(camera_properties, brio_camera_values),
    .name = "camera",
    .help = "What the scene is seen through. As it starts, it shows the scene from (0, 0) to its size.",
};
