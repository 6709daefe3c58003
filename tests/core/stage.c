#include "core/stage.h"

#include "core/box_font.h"

brio_world *world;

static struct {
    box_font boxes;
    uint64_t seed;
    size_t count;
    struct {
        void *object;
        void (*release)(void *);
    } kept[4096];
} stage;

static void *keep(void *object, void (*release)(void *)) {
    assert_true(stage.count < COUNT(stage.kept));
    stage.kept[stage.count].object = object;
    stage.kept[stage.count++].release = release;
    return object;
}

int stage_enter(void **state) {
    (void)state;
    box_font_init(&stage.boxes);
    stage.seed = 1;
    return brio_world_create(&BRIO_WORLD_DESC(.font = &stage.boxes.font), &world, &last_error) != BRIO_OK;
}

int stage_leave(void **state) {
    (void)state;
    brio_world_destroy(world);
    while (stage.count > 0) {
        stage.count--;
        stage.kept[stage.count].release(stage.kept[stage.count].object);
    }
    return 0;
}

brio_entity spawn_settings(const char *kind, const brio_setting *settings, size_t count) {
    brio_entity entity;
    assert_ok(brio_spawn(world, kind, settings, count, &entity, &last_error));
    return entity;
}

double number_at(brio_entity entity, const char *name, double time) {
    brio_value value;
    assert_ok(brio_get(world, entity, name, time, &value, &last_error));
    assert_int_equal(value.type, BRIO_TYPE_NUMBER);
    return value.as.number;
}

static void release_signal(void *signal) {
    brio_signal_release(signal);
}

brio_signal *keys_signal(brio_keys_desc desc) {
    brio_signal *signal;
    assert_ok(brio_signal_create_keys(&desc, &signal, &last_error));
    return keep(signal, release_signal);
}

brio_signal *function_signal(brio_result (*call)(void *, double, brio_value *, brio_error *), void *user) {
    brio_signal *signal;
    assert_ok(brio_signal_create_function(&BRIO_FUNCTION_DESC(.call = call, .user = user, .source = "test.c:7"),
                                          &signal, &last_error));
    return keep(signal, release_signal);
}

canvas stage_canvas(int width, int height) {
    canvas picture = canvas_make(width, height);
    keep(picture.pixels, free);
    return picture;
}

static void release_image(void *image) {
    brio_image_destroy(image);
}

const brio_image *stage_image(const canvas *pixels) {
    return keep(canvas_image(pixels), release_image);
}

const brio_image *noise_image(int width, int height, canvas *pixels) {
    canvas noise = stage_canvas(width, height);
    canvas_fill_noise(&noise, &stage.seed, true);
    if (pixels) *pixels = noise;
    return stage_image(&noise);
}

canvas render_sized(double time, int width, int height) {
    brio_vec2 size = brio_world_settings(world)->size;
    canvas picture = stage_canvas(width ? width : (int)size.x, height ? height : (int)size.y);
    brio_draw_list list = {0};
    assert_ok(
        brio_world_draw(world, &BRIO_FRAME_DESC(.time = time, .width = width, .height = height), &list, &last_error));
    brio_raster *raster = make_raster(BRIO_SIMD_AUTO);
    assert_ok(brio_raster_draw(raster, &list,
                               &BRIO_TARGET_DESC(.pixels = picture.pixels, .width = picture.width,
                                                 .height = picture.height, .format = BRIO_PIXELS_PREMULTIPLIED),
                               &last_error));
    brio_raster_destroy(raster);
    brio_draw_list_free(&list);
    return picture;
}

canvas render(double time) {
    return render_sized(time, 0, 0);
}

canvas draw_mean(brio_raster *raster, const brio_draw_list *lists, size_t count, int width, int height) {
    canvas picture = stage_canvas(width, height);
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = picture.pixels, .width = width, .height = height,
                                               .format = BRIO_PIXELS_PREMULTIPLIED);
    assert_ok(brio_raster_draw_mean(raster, lists, count, &target, &last_error));
    return picture;
}

canvas expose(double time) {
    brio_exposure exposure = {0};
    assert_ok(brio_world_expose(world, &BRIO_FRAME_DESC(.time = time), &exposure, &last_error));
    brio_raster *raster = make_raster(BRIO_SIMD_AUTO);
    brio_vec2 size = brio_world_settings(world)->size;
    canvas picture = draw_mean(raster, exposure.lists, exposure.count, (int)size.x, (int)size.y);
    brio_raster_destroy(raster);
    brio_exposure_free(&exposure);
    return picture;
}

uint32_t color_at(canvas picture, int x, int y) {
    const uint8_t *pixel = canvas_at(&picture, x, y);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

int largest_difference(canvas a, canvas b) {
    assert_true(a.width == b.width && a.height == b.height);
    int largest = 0;
    for (size_t i = 0; i < canvas_bytes(&a); i++) {
        if (abs(a.pixels[i] - b.pixels[i]) > largest) largest = abs(a.pixels[i] - b.pixels[i]);
    }
    return largest;
}

static brio_result take_report(void *user, const brio_report *report, brio_error *error) {
    (void)error;
    brio_report *wanted = user;
    if (report->entity.bits != wanted->entity.bits) return BRIO_OK;
    *wanted = *report;
    brio_particle *copy = keep(calloc(report->particle_count + 1, sizeof *copy), free);
    for (size_t i = 0; i < report->particle_count; i++) copy[i] = report->particles[i];
    wanted->particles = copy;
    return BRIO_OK;
}

brio_report report_at(brio_entity entity, double time) {
    brio_report report = {.entity = entity};
    assert_ok(brio_world_inspect(
        world, &BRIO_INSPECT_DESC(.time = time, .particles = true, .visit = take_report, .user = &report),
        &last_error));
    assert_non_null(report.kind);
    return report;
}

swarm particles_at(brio_entity emitter, double time) {
    brio_report report = report_at(emitter, time);
    return (swarm){(brio_particle *)report.particles, report.particle_count};
}
