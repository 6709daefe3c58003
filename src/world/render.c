/* The render system: from the tree at one time to a draw list. */
#include "world/world.h"

#include "base/error.h"
#include "draw/quad.h"
#include "motion/signal.h"
#include "world/kinds.h"

/* A node's wobble. Each node passes its own quads through the waves above it, the innermost first. */
typedef struct wave {
    brio_wobble_desc wobble;
    brio_transform space; /* from the node's to output pixels */
    brio_rect picture;
    brio_pixel_box clip; /* before room was made for the wobble */
    const brio_record *record;
    const struct wave *outer;
} wave;

/* What a node hands down to its children. A kind's pointer to its canvas is a pointer to this. */
typedef struct branch {
    brio_canvas canvas;
    brio_world *world;
    double time;
    const wave *waves;
    bool moved_letters; /* the kind has applied those of the waves that go by glyph */
} branch;

brio_rect brio_canvas_place(brio_canvas *canvas, double width, double height) {
    canvas->bounds = (brio_rect){-canvas->origin.x * width, -canvas->origin.y * height, width, height};
    return canvas->bounds;
}

static brio_vec2 shift_letter(const void *waves, brio_vec2 point) {
    brio_vec2 total = {0, 0};
    for (const wave *each = waves; each; each = each->outer) {
        brio_transform to_node;
        if (each->wobble.slice != BRIO_SLICE_WHOLE || !brio_transform_invert(&each->space, &to_node)) continue;
        brio_vec2 at = brio_transform_point(&to_node, (brio_vec2){point.x + total.x, point.y + total.y});
        brio_vec2 shift = brio_wobble_shift(&each->wobble, (brio_vec2){at.x - each->picture.x, at.y - each->picture.y});
        shift = brio_transform_vector(&each->space, shift);
        total = (brio_vec2){total.x + shift.x, total.y + shift.y};
    }
    return total;
}

brio_letter_mover brio_canvas_take_letter_waves(brio_canvas *canvas) {
    branch *own = (branch *)canvas;
    own->moved_letters = true;
    return (brio_letter_mover){own->waves ? shift_letter : NULL, own->waves};
}

/* Moves the list's quads from `first` on, unless the kind that drew them has `done` so. */
static brio_result ride(const wave *ridden, bool done, brio_draw_list *list, size_t first, brio_error *error) {
    if (!done) {
        brio_result moved = brio_wobble_apply(&ridden->wobble, &ridden->space, ridden->picture, list, first, error);
        BRIO_TRY(brio_blame_record(ridden->record, moved, error));
    }
    for (size_t i = first; i < list->count; i++) list->quads[i].clip = ridden->clip;
    return BRIO_OK;
}

/* Apart from draw_node, so that the large struct of values is not on the stack at every level of the tree. */
static brio_result draw_own(branch *here, brio_record *record, brio_error *error) {
    const brio_kind *kind = &record->class->kind;
    if (!kind->draw || (brio_record_gone(record, here->time) && !kind->particles)) return BRIO_OK;
    brio_values values;
    brio_node node = brio_record_node(here->world, record, here->time);
    BRIO_TRY(brio_sample_own(&node, values.own, error));
    return kind->draw(&node, values.own, &here->canvas, error);
}

static brio_wobble_desc wobble_of(const branch *here, const brio_common *common) {
    return BRIO_WOBBLE_DESC(.time = brio_loop_time(here->time, here->world->settings.loop),
                            .amplitude = common->wobble.amplitude, .period = common->wobble.period,
                            .wavelength = common->wobble.wavelength, .slice = common->wobble.slice,
                            .axis = (brio_axis)common->wobble.axis, .phase = common->wobble.phase);
}

static brio_result draw_node(void *user, brio_record *record, brio_error *error) {
    const branch *above = user;
    brio_common common;
    BRIO_TRY(brio_blame_record(record, brio_sample(record, above->time, 0, sizeof common, &common, error), error));
    if (!common.visible || common.opacity == 0) return BRIO_OK;

    branch here = *above;
    brio_canvas *canvas = &here.canvas;
    brio_transform local = brio_local_transform(&common);
    canvas->pose = brio_transform_multiply(&above->canvas.pose, &local);
    canvas->pen.transform = brio_transform_multiply(&canvas->scene, &canvas->pose);
    canvas->pen.color = common.color;
    canvas->pen.opacity *= (float)common.opacity;
    canvas->pen.blend = (brio_blend)common.blend;
    canvas->origin = common.origin;
    canvas->bounds = (brio_rect){0};
    brio_wobble_desc wobble = wobble_of(&here, &common);
    canvas->wobble = wobble.amplitude != 0 ? &wobble : NULL;
    if (canvas->wobble) brio_pen_make_room(&canvas->pen, wobble.amplitude);

    brio_draw_list *list = canvas->list;
    size_t first = list->count;
    branch own = here; /* the kind may change its canvas, but not its children's */
    BRIO_TRY(brio_blame_record(record, draw_own(&own, record, error), error));
    wave own_wave = {wobble, canvas->pen.transform, own.canvas.bounds, above->canvas.pen.clip, record, above->waves};
    if (canvas->wobble) {
        BRIO_TRY(ride(&own_wave, !own.canvas.wobble, list, first, error));
        here.waves = &own_wave;
    }
    for (const wave *each = above->waves; each && list->count > first; each = each->outer) {
        BRIO_TRY(ride(each, own.moved_letters && each->wobble.slice == BRIO_SLICE_WHOLE, list, first, error));
    }
    return brio_visit_children(here.world, record, here.time, draw_node, &here, error);
}

static brio_result draw_nodes(void *user, brio_world *world, double time, brio_canvas *canvas, brio_error *error) {
    (void)user;
    branch root = {.canvas = *canvas, .world = world, .time = time};
    return brio_visit_children(world, world->scene, time, draw_node, &root, error);
}

brio_result brio_add_render_system(brio_world *world, brio_error *error) {
    return brio_world_add_system(
        world, &BRIO_SYSTEM_DESC(.name = "nodes", .order = BRIO_ORDER_NODES, .draw = draw_nodes), error);
}

/* A kind says where its picture lies only by drawing it. So it is drawn, into an empty clip, and dropped. */
static brio_result measure(brio_world *world, brio_record *record, double time, brio_node_shape *out,
                           brio_error *error) {
    BRIO_TRY(brio_sample_pose(record, time, &out->pose, error));
    if (!record->class->node || record->class->kind.particles) return BRIO_OK;
    brio_vec2 size = world->settings.size;
    brio_viewport viewport;
    BRIO_TRY(brio_viewport_compute(
        &BRIO_VIEWPORT_DESC(.size = size, .width = (int32_t)size.x, .height = (int32_t)size.y), &viewport, error));
    branch own = {.world = world,
                  .time = time,
                  .canvas = {.list = &world->measured,
                             .pen = brio_pen_make(),
                             .pose = out->pose,
                             .scene = brio_transform_identity(),
                             .viewport = &viewport}};
    own.canvas.pen.transform = out->pose;
    own.canvas.pen.clipped = true;
    BRIO_TRY(brio_sample(record, time, offsetof(brio_common, origin), sizeof(brio_vec2), &own.canvas.origin, error));
    size_t first = world->measured.count;
    brio_result result = draw_own(&own, record, error);
    out->bounds = own.canvas.bounds;
    out->round = world->measured.count == first + 1 && world->measured.quads[first].flags & BRIO_QUAD_ELLIPSE;
    world->measured.count = first;
    return brio_blame_record(record, result, error);
}

brio_result brio_shape_of(brio_world *world, brio_entity entity, double time, brio_node_shape *out, brio_error *error) {
    *out = (brio_node_shape){.pose = brio_transform_identity()};
    brio_record *record;
    BRIO_TRY(brio_find_readable(world, entity, time, &record, error));
    world->reading++;
    brio_result result = measure(world, record, time, out, error);
    world->reading--;
    return result;
}

/* The camera zooms and turns about the middle of the view. */
static brio_transform look_through(const brio_camera_values *camera, const brio_viewport *viewport) {
    brio_vec2 middle = {viewport->view.x + viewport->view.width / 2, viewport->view.y + viewport->view.height / 2};
    brio_transform lens = brio_transform_make(middle, -camera->rotation, (brio_vec2){camera->zoom, camera->zoom});
    brio_transform shift = {1, 0, 0, 1, -middle.x - camera->x, -middle.y - camera->y};
    lens = brio_transform_multiply(&lens, &shift);
    return brio_transform_multiply(&viewport->transform, &lens);
}

static brio_result draw_bars(brio_pixel_box view, double width, double height, brio_draw_list *list,
                             brio_error *error) {
    const brio_rect bars[] = {{0, 0, width, view.top},
                              {0, view.bottom, width, height - view.bottom},
                              {0, view.top, view.left, view.bottom - view.top},
                              {view.right, view.top, width - view.right, view.bottom - view.top}};
    brio_pen pen = brio_pen_make();
    pen.color = (brio_color){0, 0, 0, 1};
    for (size_t i = 0; i < BRIO_COUNT(bars); i++) {
        brio_quad quad = brio_pen_quad(&pen, NULL, bars[i]);
        if (bars[i].width > 0 && bars[i].height > 0) BRIO_TRY(brio_draw_list_add(list, &quad, error));
    }
    return BRIO_OK;
}

static brio_result draw_frame(brio_world *world, const brio_frame_desc *frame, brio_draw_list *list,
                              brio_error *error) {
    const brio_scene_settings *settings = &world->settings;
    brio_viewport_desc output =
        BRIO_VIEWPORT_DESC(.size = settings->size, .width = frame->width ? frame->width : (int32_t)settings->size.x,
                           .height = frame->height ? frame->height : (int32_t)settings->size.y,
                           .mode = (brio_viewport_mode)settings->viewport, .integer_scale = settings->integer_scale,
                           .pixel_ratio = frame->pixel_ratio);
    brio_viewport viewport;
    BRIO_TRY(brio_viewport_compute(&output, &viewport, error));

    brio_scene_values scene;
    brio_camera_values camera;
    BRIO_TRY(brio_sample(world->scene, frame->time, offsetof(brio_values, own), sizeof scene, &scene, error));
    BRIO_TRY(brio_sample(world->camera, frame->time, offsetof(brio_values, own), sizeof camera, &camera, error));

    brio_canvas whole = {.list = list,
                         .pen = brio_pen_make(),
                         .pose = brio_transform_identity(),
                         .scene = look_through(&camera, &viewport),
                         .viewport = &viewport,
                         .camera = {camera.x, camera.y}};
    whole.pen.transform = whole.scene;
    whole.pen.filter = (brio_filter)settings->filter;
    whole.pen.clipped = true;
    whole.pen.clip = viewport.pixels;
    for (size_t i = 0; i < world->system_count; i++) {
        const brio_system_desc *system = &world->systems[i];
        brio_canvas canvas = whole;
        if (system->draw) BRIO_TRY(system->draw(system->user, world, frame->time, &canvas, error));
    }
    BRIO_TRY(draw_bars(viewport.pixels, output.width, output.height, list, error));
    list->background = brio_color_premultiply(scene.background, 1);
    return BRIO_OK;
}

brio_result brio_world_draw(brio_world *world, const brio_frame_desc *frame, brio_draw_list *list, brio_error *error) {
    brio_frame_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, frame, "frame", error));
    BRIO_TRY(brio_check_walk(world, given.time, error));
    brio_glyph_cache_next_frame(world->glyphs);
    size_t count = list->count;
    world->reading++;
    world->jobs = given.jobs;
    world->simd = given.simd;
    brio_result result = draw_frame(world, &given, list, error);
    world->jobs = (brio_jobs){0};
    world->reading--;
    if (result != BRIO_OK) list->count = count;
    return result;
}
