/* One short game that uses every module of the libraries, with each of its allocations refused in turn. The SDL
 * backend needs a display, so its turn is in tests/app/test_sdl.c. */
#include <brio/atlas_file.h>
#include <brio/brio.h>
#include <brio/effect_file.h>
#include <brio/font_file.h>
#include <brio/physics.h>

#include "support/check.h"

#define INPUTS PROJECT_DIR "/tests/fuzz/inputs/"
#define N(value) BRIO_NUMBER(value)
#define S(value) BRIO_STRING(value)
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        brio_result tried = (call);                                                                                    \
        if (tried != BRIO_OK) return tried;                                                                            \
    } while (0)
#define SPAWN(run, kind, out, ...) TRY(brio_spawn((run)->world, kind, BRIO_SETTINGS(__VA_ARGS__), out, &last_error))

enum { SIDE = 32 };

typedef struct game {
    brio_allocator allocator;
    brio_font *font;
    brio_image *image;
    brio_atlas *atlas;
    brio_effect *effects[2];
    brio_signal *sway, *pace;
    brio_path *path;
    brio_frame_clock *clock;
    brio_raster *raster;
    brio_mesh *mesh;
    brio_world *world;
    brio_input *input;
    brio_physics *physics;
    brio_entity ball, sparks, card;
    brio_component score;
    brio_draw_list list;
    brio_exposure exposure;
    float variable;
    int collisions, presses, reports;
    uint8_t pixels[SIDE][SIDE][4];
} game;

static brio_result pace_at(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)N(40 + time);
    return BRIO_OK;
}

static brio_result collide(void *user, const brio_contact *contact, brio_error *error) {
    game *run = user;
    run->collisions++;
    return brio_emit(contact->world, run->sparks, 3, error);
}

static brio_result steer(void *user, const brio_script_call *call, brio_error *error) {
    game *run = user;
    if (!brio_input_pressed(run->input, BRIO_KEY_SPACE)) return BRIO_OK;
    run->presses++;
    TRY(brio_set(call->world, run->sparks, BRIO_SETTINGS({"x", N(9)}, {"speed", N(70)}), error));
    TRY(brio_attach(call->world, call->entity, run->score, &call->step, error));
    return brio_destroy(call->world, run->card, error);
}

static brio_result count_report(void *user, const brio_report *report, brio_error *error) {
    (void)report, (void)error;
    ((game *)user)->reports++;
    return BRIO_OK;
}

static brio_result load(game *run) {
    brio_allocator memory = run->allocator;
    const brio_key keys[] = {{0, N(4)}, {0.2, N(20)}};
    const brio_vec2 points[] = {{0, 0}, {9, 20}, {30, 5}};
    TRY(brio_font_read(&BRIO_FONT_FILE_DESC(.allocator = memory), &run->font, &last_error));
    TRY(brio_image_load(INPUTS "image/rgba_lzw.tiff", &memory, &run->image, &last_error));
    TRY(brio_atlas_load(INPUTS "images/page.png", &memory, &run->atlas, &last_error));
    const char *const effects[] = {INPUTS "effect/flame.p", INPUTS "effect/embedded.plist"};
    for (size_t i = 0; i < COUNT(effects); i++) {
        TRY(brio_effect_read(
            &BRIO_EFFECT_FILE_DESC(.allocator = memory, .path = effects[i], .image_folder = INPUTS "images"),
            &run->effects[i], &last_error));
    }
    TRY(brio_signal_create_keys(&BRIO_KEYS_DESC(.allocator = memory, .keys = keys, .count = COUNT(keys)), &run->sway,
                                &last_error));
    TRY(brio_signal_create_function(&BRIO_FUNCTION_DESC(.allocator = memory, .call = pace_at), &run->pace,
                                    &last_error));
    TRY(brio_path_create(&BRIO_PATH_DESC(.allocator = memory, .points = points, .count = COUNT(points)), &run->path,
                         &last_error));
    TRY(brio_frame_clock_create(&BRIO_FRAME_CLOCK_DESC(.allocator = memory), &run->clock, &last_error));
    TRY(brio_raster_create(&BRIO_RASTER_DESC(.allocator = memory), &run->raster, &last_error));
    TRY(brio_mesh_create(&BRIO_MESH_DESC(.allocator = memory), &run->mesh, &last_error));
    return brio_world_create(&BRIO_WORLD_DESC(.allocator = memory, .font = run->font), &run->world, &last_error);
}

static brio_result add_nodes(game *run) {
    const brio_value sway = BRIO_SIGNAL(run->sway), pace = BRIO_SIGNAL(run->pace);
    brio_entity magnet;
    TRY(brio_set(run->world, brio_world_scene(run->world),
                 BRIO_SETTINGS({"size", BRIO_VEC2(SIDE, SIDE)}, {"shutter", N(180)}, {"shutter_samples", N(2)}),
                 &last_error));
    SPAWN(run, "circle", &run->ball, {"name", S("ball")}, {"x", N(16)}, {"y", N(20)}, {"radius", N(3)});
    SPAWN(run, "group", &run->card, {"x", sway});
    SPAWN(run, "sprite", NULL, {"parent", BRIO_ENTITY(run->card)}, {"image", BRIO_IMAGE(brio_atlas_image(run->atlas))});
    SPAWN(run, "pan", NULL, {"image", BRIO_IMAGE(run->image)}, {"speed_x", pace}, {"wobble", N(2)});
    SPAWN(run, "text", NULL, {"text", S("Hi \xd7\x90")}, {"x", N(16)}, {"y", N(16)}, {"size", N(9)}, {"outline", N(1)},
          {"opacity", N(0.5)});
    SPAWN(run, "attractor", &magnet, {"x", sway});
    SPAWN(run, "emitter", &run->sparks, {"rate", pace}, {"life", sway}, {"turbulence", N(9)},
          {"attractors", BRIO_ENTITY(magnet)});
    SPAWN(run, "effect", NULL, {"file", BRIO_EFFECT(run->effects[0])}, {"scale", N(0.1)});
    SPAWN(run, "effect", NULL, {"file", BRIO_EFFECT(run->effects[1])}, {"x", sway});
    SPAWN(run, "inset", NULL, {"width", N(8)}, {"height", N(8)}, {"camera.hide", S("ball")});
    return BRIO_OK;
}

static brio_result add_motion(game *run) {
    brio_animator *animator = brio_world_animator(run->world);
    brio_entity dot;
    brio_animation timeline, tween;
    SPAWN(run, "rect", &dot, {"width", N(2)}, {"height", N(2)}, {"feather", N(1)}, {"trail.count", N(2)});
    TRY(brio_timeline(animator, &BRIO_ANIMATION_DESC(), &timeline, &last_error));
    TRY(brio_tween(
        animator,
        &BRIO_ANIMATION_DESC(.duration = 0.1,
                             BRIO_MOVES({.entity = dot, .property = "x", .path = run->path, .part = BRIO_PATH_X})),
        &tween, &last_error));
    TRY(brio_timeline_label(animator, timeline, "go", BRIO_AT_START, 0.01, &last_error));
    TRY(brio_timeline_add(animator, timeline, tween, "go", 0, &last_error));
    return brio_tween(
        animator,
        &BRIO_ANIMATION_DESC(.spring = &BRIO_SPRING_DESC(), BRIO_MOVES({.real32 = &run->variable, .to = N(1)})), NULL,
        &last_error);
}

static brio_result add_rules(game *run) {
    brio_entity ground;
    TRY(brio_input_add(run->world, &BRIO_INPUT_DESC(.allocator = run->allocator), &run->input, &last_error));
    TRY(brio_input_queue(run->input, &(brio_input_event){9, BRIO_INPUT_DOWN, BRIO_KEY_SPACE}, &last_error));
    TRY(brio_component_register(run->world, &BRIO_COMPONENT_DESC(.name = "score", .size = sizeof(double)), &run->score,
                                &last_error));
    TRY(brio_script_add(run->world, run->ball, &BRIO_SCRIPT_DESC(.update = steer, .user = run, .state_size = 8), NULL,
                        &last_error));
    TRY(brio_physics_add(run->world, &BRIO_PHYSICS_DESC(.allocator = run->allocator), &run->physics, &last_error));
    SPAWN(run, "rect", &ground, {"x", N(16)}, {"y", N(28)}, {"width", N(SIDE)}, {"height", N(4)});
    TRY(brio_body_add(run->physics, ground, &BRIO_BODY_DESC(.type = BRIO_BODY_STATIC), &last_error));
    return brio_body_add(run->physics, run->ball,
                         &BRIO_BODY_DESC(.velocity = {0, 60}, .on_collide = collide, .user = run), &last_error);
}

static brio_result show(game *run, double time) {
    const brio_frame_desc frame = BRIO_FRAME_DESC(.time = time);
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = run->pixels, .width = SIDE, .height = SIDE);
    TRY(brio_world_advance(run->world, time, &last_error));
    brio_draw_list_clear(&run->list);
    TRY(brio_world_draw(run->world, &frame, &run->list, &last_error));
    brio_mesh_frame triangles;
    TRY(brio_mesh_build(run->mesh, &run->list, &BRIO_MESH_TARGET_DESC(.width = SIDE, .height = SIDE), &triangles,
                        &last_error));
    TRY(brio_raster_draw(run->raster, &run->list, &target, &last_error));
    TRY(brio_world_expose(run->world, &frame, &run->exposure, &last_error));
    TRY(brio_raster_draw_mean(run->raster, run->exposure.lists, run->exposure.count, &target, &last_error));
    return brio_world_inspect(run->world,
                              &BRIO_INSPECT_DESC(.time = time, .particles = true, .visit = count_report, .user = run),
                              &last_error);
}

static brio_result play(game *run) {
    TRY(load(run));
    TRY(add_nodes(run));
    TRY(add_motion(run));
    TRY(add_rules(run));
    TRY(show(run, 0.05));
    return show(run, 0.15);
}

static void end(game *run) {
    brio_exposure_free(&run->exposure);
    brio_draw_list_free(&run->list);
    brio_world_destroy(run->world);
    brio_mesh_destroy(run->mesh);
    brio_raster_destroy(run->raster);
    brio_frame_clock_destroy(run->clock);
    brio_path_release(run->path);
    brio_signal_release(run->pace);
    brio_signal_release(run->sway);
    for (size_t i = 0; i < COUNT(run->effects); i++) brio_effect_destroy(run->effects[i]);
    brio_atlas_destroy(run->atlas);
    brio_image_destroy(run->image);
    brio_font_destroy(run->font);
}

/* Plays with the `nth` allocation refused, and returns how many were asked for. */
static long play_refusing(long nth, game *run, const game *whole) {
    counter counts = {.fail_at = nth};
    brio_allocator memory = counting_allocator(&counts);
    *run = (game){.allocator = memory, .list.allocator = memory, .exposure.allocator = memory};
    brio_result result = play(run);
    if (result == BRIO_OK || !whole) {
        assert_ok(result);
        if (whole) assert_memory_equal(run->pixels, whole->pixels, sizeof run->pixels);
    } else {
        assert_fails(result, BRIO_ERROR_MEMORY, "out of memory");
        /* What was built so far can still be played. */
        if (run->world) assert_ok(show(run, 0.2));
    }
    end(run);
    if (counts.live) fail_msg("%ld blocks leak when allocation %ld fails: %s", counts.live, nth, last_error.message);
    return counts.calls;
}

TEST(any_allocation_may_fail_without_a_leak_a_crash_or_a_wrong_picture) {
    static game whole, run;
    long total = play_refusing(0, &whole, NULL);
    assert_true(whole.collisions > 0 && whole.presses == 1 && whole.reports > 0 && whole.variable > 0);
    print_message("%ld allocations\n", total);
    for (long nth = 1; nth <= total; nth++) play_refusing(nth, &run, &whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_without_a_leak_a_crash_or_a_wrong_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
