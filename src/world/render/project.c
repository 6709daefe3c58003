/* Converting points between the scene and the view, through the camera or an inset. */
#include "base/error.h"
#include "draw/quad.h"
#include "world/property/clock.h"
#include "world/render/render.h"

/* A camera, and the rectangle that it fills. */
typedef struct window {
    brio_lens lens;
    brio_rect bounds;
    brio_transform to_view; /* from the space of the bounds */
} window;

static brio_result sample_window(brio_world *world, brio_record *record, double time, window *out, brio_error *error) {
    out->to_view = brio_transform_identity();
    if (record == world->camera) return brio_sample_main_lens(world, time, &out->bounds, &out->lens, error);
    BRIO_TRY(brio_sample_pose(world, record, time, &out->to_view, error));
    if (!brio_is_on_view(world, record, time)) {
        BRIO_TRY(brio_sample_main_lens(world, time, &out->bounds, &out->lens, error));
        out->to_view = brio_transform_multiply(&out->lens.transform, &out->to_view);
    }
    return brio_sample_inset(world, record, time, &out->bounds, &out->lens, error);
}

static brio_result find_window(brio_world *world, brio_entity camera, double time, brio_vec2 point, window *out,
                               brio_error *error) {
    brio_record *record;
    BRIO_TRY(brio_find_readable(world, camera, time, &record, error));
    BRIO_TRY(brio_check_finite("the point's x", point.x, error));
    BRIO_TRY(brio_check_finite("the point's y", point.y, error));
    if (record != world->camera && !brio_is_inset(record)) {
        return BRIO_INVALID(error, "the entity's kind is \"%s\"; only the camera and an inset can project",
                            record->class->kind.name);
    }
    world->reading++;
    brio_result result = sample_window(world, record, time, out, error);
    world->reading--;
    return result;
}

brio_result brio_camera_project(brio_world *world, brio_entity camera, double time, brio_vec2 point, brio_vec2 *out,
                                bool *inside, brio_error *error) {
    window through;
    BRIO_TRY(find_window(world, camera, brio_asked_time(world, time), point, &through, error));
    point = brio_transform_point(&through.lens.transform, point);
    if (inside) *inside = brio_rect_contains(through.bounds, point);
    *out = brio_transform_point(&through.to_view, point);
    return BRIO_OK;
}

brio_result brio_camera_unproject(brio_world *world, brio_entity camera, double time, brio_vec2 point, brio_vec2 *out,
                                  bool *inside, brio_error *error) {
    window through;
    BRIO_TRY(find_window(world, camera, brio_asked_time(world, time), point, &through, error));
    brio_transform from_view = {0}, back = brio_lens_inverse(&through.lens);
    bool flat = !brio_transform_invert(&through.to_view, &from_view); /* as an inset is that grows from nothing */
    point = brio_transform_point(&from_view, point);
    if (inside) *inside = !flat && brio_rect_contains(through.bounds, point);
    *out = brio_transform_point(&back, point);
    return BRIO_OK;
}
