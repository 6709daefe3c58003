#include "scene/scenes.h"

#include <brio/particles.h>
#include <brio/raster.h>

typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

static text logged;

static void append(text *to, const char *bytes, size_t size) {
    if (to->size + size >= to->capacity) {
        to->capacity = 2 * (to->size + size) + 1;
        to->bytes = memcpy(scratch_allocate(to->capacity), to->bytes ? to->bytes : "", to->size);
    }
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void append_text(text *to, const char *words) {
    append(to, words, strlen(words));
}

static void keep_line(void *user, brio_log_kind kind, const char *line, size_t size) {
    (void)user;
    if (kind != BRIO_LOG_PRINT) append_text(&logged, kind == BRIO_LOG_WARNING ? "brio: warning: " : "brio: ");
    append(&logged, line, size);
    append_text(&logged, "\n");
}

brio_scene_desc scene_desc(const char *lua) {
    write_text("a.lua", lua);
    logged = (text){0};
    return BRIO_SCENE_DESC(.path = "a.lua", .host = {.files = scratch_files(), .log = keep_line});
}

const char *scene_log(void) {
    return logged.bytes ? scratch_format("%s", logged.bytes) : "";
}

static void destroy_scene(void *scene) {
    brio_scene_destroy(scene);
}

brio_scene *load_scene(brio_scene_desc desc) {
    brio_scene *scene;
    assert_ok(brio_scene_load(&desc, &scene, &last_error));
    scratch_defer(destroy_scene, scene);
    return scene;
}

static picture blank_picture_of(const brio_scene *scene) {
    brio_vec2 size = brio_world_settings(brio_scene_world(scene))->size;
    return make_picture((int)round(size.x), (int)round(size.y), 0);
}

static brio_result paint(brio_scene *scene, double time, picture out) {
    brio_exposure exposure = {0};
    brio_raster *raster = NULL;
    brio_frame_desc frame = BRIO_FRAME_DESC(.time = time, .width = out.width, .height = out.height);
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = out.pixels, .width = out.width, .height = out.height);
    brio_result result = brio_scene_expose(scene, &frame, &exposure, &last_error);
    if (result == BRIO_OK) result = brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &last_error);
    if (result == BRIO_OK) result = brio_raster_draw_mean(raster, exposure.lists, exposure.count, &target, &last_error);
    brio_raster_destroy(raster);
    brio_exposure_free(&exposure);
    return result;
}

picture draw_scene(brio_scene *scene, double time) {
    picture drawn = blank_picture_of(scene);
    assert_ok(paint(scene, time, drawn));
    return drawn;
}

/* It destroys the scene. */
static brio_result conclude(brio_scene *scene, brio_result result) {
    if (result == BRIO_OK) result = brio_scene_finish(scene, &last_error);
    brio_scene_destroy(scene);
    return result;
}

typedef struct inspection {
    node_visitor *visit;
    void *user;
    size_t index;
} inspection;

static brio_result pass_on(void *user, const brio_report *node, brio_error *error) {
    (void)error;
    const inspection *self = user;
    if (self->visit) self->visit(self->user, self->index, node);
    return BRIO_OK;
}

static void describe_node(void *user, size_t index, const brio_report *node);

brio_result inspect_scene(brio_scene_desc desc, const char *times, node_visitor *visit, void *user) {
    brio_scene *scene;
    inspection self = {visit, user};
    brio_result result = brio_scene_load(&desc, &scene, &last_error);
    for (char *end; result == BRIO_OK && *times; times = end + (*end == ','), self.index++) {
        brio_inspect_desc look = BRIO_INSPECT_DESC(.time = strtod(times, &end), .particles = visit == describe_node,
                                                   .instances = true, .visit = pass_on, .user = &self);
        assert_true(end > times);
        result = brio_scene_advance(scene, look.time, &last_error);
        if (result == BRIO_OK) result = brio_world_inspect(brio_scene_world(scene), &look, &last_error);
    }
    return conclude(scene, result);
}

const char *printed_until(const char *lua, const char *times) {
    assert_ok(inspect_scene(scene_desc(lua), times, NULL, NULL));
    return scene_log();
}

const char *failure_until(const char *lua, const char *times) {
    if (inspect_scene(scene_desc(lua), times, NULL, NULL) == BRIO_OK) fail_msg("this did not fail: %s", lua);
    return scratch_format("%s", last_error.message);
}

static void describe_node(void *user, size_t index, const brio_report *node) {
    (void)index;
    char line[256];
    snprintf(line, sizeof line, "\n%s %.17g %.17g %.17g %.17g %d", node->kind, node->position.x, node->position.y,
             node->rotation, node->opacity, node->visible);
    append_text(user, line);
    for (size_t i = 0; i < node->field_count; i++) {
        if (node->fields[i].value.type != BRIO_TYPE_NUMBER) continue;
        snprintf(line, sizeof line, " %s=%.17g", node->fields[i].name, node->fields[i].value.as.number);
        append_text(user, line);
    }
    for (size_t i = 0; i < node->particle_count; i++) {
        const brio_particle *each = &node->particles[i];
        snprintf(line, sizeof line, " [%.7g %.7g %.7g %.7g %.7g %.7g %.7g #%02lx%02lx%02lx]", each->x, each->y,
                 each->width, each->height, each->angle, each->color.a, each->age, lroundf(each->color.r * 255),
                 lroundf(each->color.g * 255), lroundf(each->color.b * 255));
        append_text(user, line);
    }
}

const char *state_at(const char *lua, const char *times) {
    text state = {0};
    assert_ok(inspect_scene(scene_desc(lua), times, describe_node, &state));
    return state.bytes ? state.bytes : "";
}

picture scene_picture(const char *lua, const char *time) {
    brio_scene_desc desc = scene_desc(lua);
    brio_scene *scene;
    assert_ok(brio_scene_load(&desc, &scene, &last_error));
    picture drawn = blank_picture_of(scene);
    assert_ok(conclude(scene, paint(scene, strtod(time, NULL), drawn)));
    return drawn;
}

static size_t frame_count(const brio_scene *scene, double fps) {
    return (size_t)ceil(brio_world_settings(brio_scene_world(scene))->duration * fps - 1e-6);
}

const char *scene_frames(const char *lua, double fps) {
    brio_scene_desc desc = scene_desc(lua);
    desc.host.log = NULL;
    brio_scene *scene = load_scene(desc);
    picture frame = blank_picture_of(scene);
    size_t count = frame_count(scene, fps);
    uint8_t *pixels = scratch_allocate(count * picture_size(frame));
    for (size_t i = 0; i < count; i++) {
        frame.pixels = pixels + i * picture_size(frame);
        assert_ok(paint(scene, (double)i / fps, frame));
    }
    return (const char *)pixels;
}

brio_result play_scene(brio_scene_desc desc) {
    brio_scene *scene;
    picture frame = make_picture(8, 8, 0);
    desc.output_size = (brio_vec2){frame.width, frame.height};
    brio_result result = brio_scene_load(&desc, &scene, &last_error);
    size_t count = result == BRIO_OK ? frame_count(scene, 2) : 0;
    for (size_t i = 0; i < count && result == BRIO_OK; i++) result = paint(scene, (double)i / 2, frame);
    return conclude(scene, result);
}

void check_refusals(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (play_scene(scene_desc(cases[i][0])) == BRIO_OK) fail_msg("this did not fail: %s", cases[i][0]);
        assert_contains(scratch_format("%sbrio: %s\n", scene_log(), last_error.message), cases[i][1]);
    }
}
