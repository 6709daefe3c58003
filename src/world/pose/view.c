/* The scene's `view`: what the output shows, as a property with a past. */
#include <brio/camera.h>

#include "base/error.h"
#include "base/number.h"
#include "world/entity/builtin.h"
#include "world/pose/pose.h"
#include "world/property/binding.h"

#include <math.h>

#define VIEW_OFFSET (offsetof(brio_values, own) + offsetof(brio_scene_values, view))
#define MAX_SIDE 1e15 /* and as far from 0 */

brio_result brio_world_viewport(const brio_world *world, const brio_frame_desc *frame, brio_viewport *out,
                                brio_error *error) {
    brio_frame_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, frame, "frame", error));
    const brio_scene_settings *settings = &world->settings;
    brio_viewport_desc desc =
        BRIO_VIEWPORT_DESC(.size = settings->size, .width = given.width ? given.width : (int32_t)settings->size.x,
                           .height = given.height ? given.height : (int32_t)settings->size.y,
                           .mode = (brio_viewport_mode)settings->viewport, .integer_scale = settings->integer_scale,
                           .pixel_ratio = given.pixel_ratio);
    return brio_viewport_compute(&desc, out, error);
}

static int32_t to_pixels(double points, double otherwise, double ratio) {
    return (int32_t)brio_clamp(floor((points > 0 ? points : otherwise) * ratio + 0.5), 1, INT32_MAX);
}

/* An output that is too large is refused when it is drawn. Here the scene may yet get another size. */
static brio_rect view_of_output(const brio_world *world) {
    brio_vec2 size = world->settings.size;
    double ratio = world->output_ratio > 0 ? world->output_ratio : 1;
    brio_frame_desc frame =
        BRIO_FRAME_DESC(.width = to_pixels(world->output_size.x, size.x, ratio),
                        .height = to_pixels(world->output_size.y, size.y, ratio), .pixel_ratio = ratio);
    brio_viewport viewport;
    if (brio_world_viewport(world, &frame, &viewport, NULL) == BRIO_OK) return viewport.view;
    return (brio_rect){0, 0, size.x, size.y};
}

static brio_rect *latest_view(const brio_world *world) {
    return (brio_rect *)(world->scene->values + VIEW_OFFSET);
}

void brio_refresh_view(brio_world *world) {
    if (!world->live && !world->view_given) *latest_view(world) = view_of_output(world);
}

static brio_result change_view(brio_world *world, brio_rect view, brio_error *error) {
    brio_rect *old = latest_view(world);
    if (view.x == old->x && view.y == old->y && view.width == old->width && view.height == old->height) return BRIO_OK;
    if (world->live) {
        const brio_field *field;
        brio_binding *binding;
        BRIO_TRY(brio_find_field(world->scene->class, "view", &field, error));
        BRIO_TRY(brio_open_binding(world, world->scene, field, &binding, error));
        /* Not from `now`, which for the input system is still the time of the tick before. */
        brio_segment segment = {
            .start = world->tick / world->settings.tick_rate, .live = true, .jump = true, .as.cell.rect = view};
        brio_binding_assign(binding, segment, false);
    }
    *old = view;
    brio_note_change(world);
    return BRIO_OK;
}

brio_result brio_world_set_output(brio_world *world, brio_vec2 size, double pixel_ratio, brio_error *error) {
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_check_range("output: the width", size.x, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("output: the height", size.y, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("output: pixel_ratio", pixel_ratio, 0, HUGE_VAL, error));
    world->output_size = size;
    world->output_ratio = pixel_ratio;
    world->view_given = false;
    return change_view(world, view_of_output(world), error);
}

brio_result brio_world_set_view(brio_world *world, brio_rect view, brio_error *error) {
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_check_range("view: x", view.x, -MAX_SIDE, MAX_SIDE, error));
    BRIO_TRY(brio_check_range("view: y", view.y, -MAX_SIDE, MAX_SIDE, error));
    BRIO_TRY(brio_check_range("view: the width", view.width, 0, MAX_SIDE, error));
    BRIO_TRY(brio_check_range("view: the height", view.height, 0, MAX_SIDE, error));
    world->view_given = true;
    return change_view(world, view, error);
}

brio_rect brio_world_view(const brio_world *world) {
    return *latest_view(world);
}

brio_result brio_sample_view(const brio_world *world, double time, brio_rect *out, brio_error *error) {
    return brio_sample(world->scene, time, VIEW_OFFSET, sizeof *out, out, error);
}

/* After "none", the pins run through three rows of three. */
brio_transform brio_pin_transform(int32_t pin, brio_rect view) {
    int32_t column = (pin - 1) % 3, row = (pin - 1) / 3;
    return (brio_transform){1, 0, 0, 1, view.x + view.width * column / 2, view.y + view.height * row / 2};
}
