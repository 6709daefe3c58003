/* Whole scenes keep their pixels, with each kernel. `./dev cross` holds other CPUs and compilers to the same hashes.
 * Other tests say what the pixels must be: after a change that is meant to alter them, copy the new hashes here. */
#include "core/stage.h"

#include <inttypes.h>

enum { WIDTH = 301, HEIGHT = 170 }; /* more than one tile each way, and no whole number of any kernel's groups */

static uint64_t hash_frame(brio_simd simd, double time) {
    brio_raster *raster = make_raster(simd);
    brio_draw_list list = {0};
    canvas picture = stage_canvas(WIDTH, HEIGHT);
    const brio_frame_desc frame = BRIO_FRAME_DESC(.time = time, .width = WIDTH, .height = HEIGHT, .simd = simd);
    assert_ok(brio_world_draw(world, &frame, &list, &last_error));
    assert_true(list.count > 100);
    assert_ok(brio_raster_draw(
        raster, &list, &BRIO_TARGET_DESC(.pixels = picture.pixels, .width = WIDTH, .height = HEIGHT), &last_error));
    uint64_t hash = list.count;
    for (size_t i = 0; i < canvas_bytes(&picture); i++) hash = brio_hash(hash, picture.pixels[i]);
    /* A difference in a particle's last bit seldom reaches a pixel. */
    for (size_t i = 0; i < list.count; i++) {
        uint32_t bits[6];
        memcpy(bits, list.quads[i].matrix, sizeof bits);
        for (int n = 0; n < 6; n++) hash = brio_hash(hash, bits[n]);
    }
    brio_draw_list_free(&list);
    brio_raster_destroy(raster);
    return hash;
}

static void assert_pinned(uint64_t expected) {
    const double times[] = {0.75, 2.3, 61.01};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT(times); i++) {
        assert_ok(brio_world_advance(world, times[i], &last_error));
        uint64_t scalar = hash_frame(BRIO_SIMD_SCALAR, times[i]);
        assert_int_equal(hash_frame(BRIO_SIMD_AUTO, times[i]), scalar);
        hash = brio_hash(hash, scalar);
    }
    if (hash != expected) fail_msg("the hash is 0x%016" PRIx64 ", not 0x%016" PRIx64, hash, expected);
}

static brio_signal *swinging(double from, double to, double seconds, const char *name) {
    brio_ease ease;
    assert_ok(brio_ease_parse(name, &ease, &last_error));
    return keyed(KEYS({0, N(from)}, {seconds, N(to), ease}), .loops = BRIO_FOREVER, .yoyo = true);
}

TEST(a_title_card_in_snow_keeps_its_pixels) {
    set_scene({"seed", N(7)}, {"background", S("#203050")}, {"loop", N(6)});
    spawn("pan", {"image", BRIO_IMAGE(noise_image(37, 29, NULL))}, {"speed_x", N(-81.5)}, {"opacity", N(0.4)});
    brio_signal *bounce = swinging(60, 250, 1.5, "out_bounce"), *turn = swinging(0, 360, 3, "in_out_elastic");
    spawn("sprite", {"image", BRIO_IMAGE(noise_image(96, 80, NULL))}, {"x", N(150)}, {"y", BRIO_SIGNAL(bounce)},
          {"rotation", BRIO_SIGNAL(turn)}, {"scale", N(1.4)}, {"trail.count", N(3)});
    spawn("text", {"text", S("Brio moves")}, {"x", N(420)}, {"y", N(150)}, {"size", N(70)}, {"outline.width", N(3)},
          {"shadow.y", N(8)}, {"shadow.blur", N(5)}, {"wobble.amplitude", N(9)}, {"wobble.slice", N(4)});
    spawn("circle", {"x", N(500)}, {"y", N(260)}, {"radius", N(70)}, {"scale_x", N(1.7)}, {"feather", N(20)},
          {"color", S("gold")}, {"blend", S("multiply")});
    const brio_spread speed = brio_between(60, 170), size = brio_between(6, 17), direction = brio_between(80, 118);
    spawn("emitter", {"x", N(320)}, {"area.shape", S("box")}, {"area.width", N(800)}, {"rate", N(90)}, {"life", N(4)},
          {"speed", BRIO_SPREAD(&speed)}, {"direction", BRIO_SPREAD(&direction)}, {"size", BRIO_SPREAD(&size)},
          {"sway.amplitude", N(12)}, {"blend", S("screen")});
    assert_pinned(0x1bbcd4e56d48e8a7);
}

TEST(fireworks_over_a_transparent_background_keep_their_pixels) {
    set_scene({"seed", N(11)}, {"background", S("transparent")});
    set(brio_world_camera(world), {"shake", N(6)}, {"rotation", N(4)}, {"zoom", N(1.1)});
    const brio_spread up = brio_between(-115, -65), life = brio_between(0.3F, 0.6F), speed = brio_between(20, 220);
    brio_entity rockets = spawn("emitter", {"x", N(320)}, {"y", N(360)}, {"rate", N(14)}, {"life", BRIO_SPREAD(&life)},
                                {"speed", N(520)}, {"direction", BRIO_SPREAD(&up)}, {"gravity.y", N(300)});
    brio_stop stops[11]; /* more than a kernel keeps in registers */
    for (int i = 0; i < 11; i++) {
        float at = (float)i / 10;
        stops[i] = (brio_stop){.at = at, .range = {{1, 1 - at, (float)(i % 2), 1 - at}, {at, 0.5F, 1, 1}}};
    }
    const brio_spread color = brio_over(BRIO_TYPE_COLOR, stops, 11);
    const brio_vec2 burst = {0, 70};
    spawn("emitter", {"at_death_of", BRIO_ENTITY(rockets)}, {"burst", BRIO_PAIRS(&burst, 1)}, {"life", N(1.2)},
          {"speed", BRIO_SPREAD(&speed)}, {"drag", N(2)}, {"gravity.y", N(90)}, {"inherit.velocity", N(0.2)},
          {"stretch", N(0.08)}, {"color", BRIO_SPREAD(&color)}, {"blend", S("add")});
    assert_pinned(0xa726dad298400160);
}

static brio_result steer(void *user, const brio_tick *tick, brio_error *error) {
    const brio_entity *source = user;
    double lap = (double)(tick->number % 240);
    return brio_set(tick->world, *source, BRIO_SETTINGS({"x", N(100 + 3.5 * fabs(lap - 120))}), error);
}

TEST(a_live_swarm_among_forces_and_walls_keeps_its_pixels) {
    static brio_entity source;
    set_scene({"seed", N(3)});
    brio_entity pull = spawn("attractor", {"x", N(400)}, {"y", N(200)}, {"strength", N(700)}, {"radius", N(300)});
    const brio_spread speed = brio_between(50, 400), spin = brio_between(-400, 400);
    source = spawn("emitter", {"y", N(120)}, {"rate", N(300)}, {"life", N(2)}, {"speed", BRIO_SPREAD(&speed)},
                   {"shape", S("square")}, {"spin", BRIO_SPREAD(&spin)}, {"attractors", BRIO_ENTITY(pull)},
                   {"turbulence.strength", N(250)}, {"tangential", N(80)}, {"gravity.y", N(200)},
                   {"bounds", BRIO_RECT(20, 20, 600, 320)}, {"friction", N(0.2)}, {"growth", N(4)}, {"alpha", N(0.6)});
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = "steer", .tick = steer, .user = &source), &last_error));
    assert_pinned(0xfe17da330ad67d9b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_title_card_in_snow_keeps_its_pixels),
        world_test(fireworks_over_a_transparent_background_keep_their_pixels),
        world_test(a_live_swarm_among_forces_and_walls_keeps_its_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
