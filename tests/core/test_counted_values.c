/* Outlines and paints as the values of a kind's properties. */
#include "support/check.h"

#include <brio/brio.h>

typedef struct figure_values {
    brio_outline *outline;
    brio_ink edge;
    const char *label;
} figure_values;

static const brio_property figure_properties[] = {
    {"outline", BRIO_TYPE_OUTLINE, offsetof(figure_values, outline), BRIO_PROPERTY_ANIMATED, .help = "Its outline."},
    {"edge", BRIO_TYPE_PAINT, offsetof(figure_values, edge), BRIO_PROPERTY_ANIMATED, BRIO_COLOR(0, 0, 0, 1),
     .help = "A second colour."},
    {"label", BRIO_TYPE_STRING, offsetof(figure_values, label), BRIO_PROPERTY_ANIMATED, .help = "Words."},
};

static brio_result draw_figure(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const brio_outline *outline = ((const figure_values *)values)->outline;
    if (!outline) return BRIO_OK;
    /* Another time's outline must not end this one's loan. */
    brio_value other;
    brio_result result = brio_get(node->world, node->entity, "outline", node->world_time + 0.001, &other, error);
    canvas->bounds = brio_outline_bounds(outline);
    const brio_quad quad = brio_pen_quad(&canvas->pen, NULL, canvas->bounds);
    return result == BRIO_OK ? brio_draw_list_add(canvas->list, &quad, error) : result;
}

static const char *const small = "M0 0 H10 V10 H0 Z", *const wide = "M0 0 H110 V10 H0 Z";
static const char *const tall = "M0 0 H10 V210 H0 Z";

static counter counts;
static brio_allocator allocator;
static brio_world *world;
static brio_entity node;

static brio_result make_world(void) {
    allocator = counting_allocator(&counts);
    brio_result result = brio_world_create(&BRIO_WORLD_DESC(.allocator = allocator), &world, &last_error);
    const brio_kind kind =
        BRIO_KIND_DESC(.name = "figure", .help = "A box.", .properties = figure_properties, .property_count = 3,
                       .values_size = sizeof(figure_values), .draw = draw_figure);
    if (result == BRIO_OK) result = brio_kind_register(world, &kind, &last_error);
    if (result != BRIO_OK) return result;
    return brio_spawn(world, "figure", BRIO_SETTINGS({"outline", BRIO_STRING(small)}), &node, &last_error);
}

static int begin(void **state) {
    (void)state;
    counts = (counter){0};
    return make_world() != BRIO_OK;
}

/* Every test also shows that nothing is left. */
static int end(void **state) {
    (void)state;
    brio_world_destroy(world);
    return counts.live != 0;
}

static brio_value value_at(const char *name, double time) {
    brio_value value;
    assert_ok(brio_get(world, node, name, time, &value, &last_error));
    return value;
}

static brio_rect bounds_at(double time) {
    brio_value value = value_at("outline", time);
    assert_int_equal(value.type, BRIO_TYPE_OUTLINE);
    return brio_outline_bounds(value.as.outline);
}

static brio_result set_keys(const char *name, const brio_key *keys, size_t count, int64_t loops) {
    brio_signal *signal;
    const brio_keys_desc desc = BRIO_KEYS_DESC(.allocator = allocator, .keys = keys, .count = count, .loops = loops);
    brio_result result = brio_signal_create_keys(&desc, &signal, &last_error);
    if (result == BRIO_OK) result = brio_set(world, node, BRIO_SETTINGS({name, BRIO_SIGNAL(signal)}), &last_error);
    brio_signal_release(signal);
    return result;
}

static brio_result tween(brio_move move, brio_animation_desc desc, brio_animation *out) {
    move.entity = node;
    desc.moves = &move;
    desc.move_count = 1;
    return brio_tween(brio_world_animator(world), &desc, out, &last_error);
}

static brio_result tween_to(const char *name, brio_value goal) {
    return tween((brio_move){.property = name, .to = goal}, BRIO_ANIMATION_DESC(.duration = 1), NULL);
}

/* From red to blue, with any stops between them green. */
static brio_paint *make_gradient(brio_paint_type type, uint32_t count, float middle) {
    brio_paint_stop stops[3] = {{0, {1, 0, 0, 1}}, {middle, {0, 1, 0, 1}}};
    stops[count - 1] = (brio_paint_stop){1, {0, 0, 1, 1}};
    brio_paint *paint;
    assert_ok(brio_gradient_create(
        &BRIO_GRADIENT_DESC(.allocator = allocator, .type = type, .stops = stops, .stop_count = count), &paint,
        &last_error));
    return paint;
}

static const brio_paint_desc *paint_at(const char *name, double time) {
    static brio_paint_desc parts[BRIO_MAX_PAINT_PARTS];
    brio_value value = value_at(name, time);
    assert_int_equal(value.type, BRIO_TYPE_PAINT);
    brio_paint_fit(value.as.paint, (brio_rect){0, 0, 100, 100}, BRIO_FILTER_LINEAR, parts);
    return parts;
}

TEST(keys_of_path_data_morph_loop_and_overshoot) {
    const brio_key keys[] = {{0, BRIO_STRING(small)}, {1, BRIO_STRING(wide), BRIO_EASE(OUT, BACK)}};
    assert_ok(set_keys("outline", keys, 2, BRIO_FOREVER));
    double eased = brio_ease_at(&keys[1].ease, 0.6);
    assert_true(eased > 1);
    assert_near(bounds_at(3.6).width, 10 + 100 * eased, 1e-6);
    assert_near(bounds_at(0).width, 10, 0);
}

TEST(strings_that_are_path_data_are_still_words_to_a_property_of_strings) {
    const brio_key keys[] = {{0, BRIO_STRING("M1 2 3 4")}, {1, BRIO_STRING("M5 6 7 8")}};
    assert_ok(set_keys("label", keys, 2, 0));
    assert_string_equal(value_at("label", 0.5).as.string, "M1 2 3 4");
}

TEST(bad_path_data_in_keys_names_its_key) {
    const brio_key keys[] = {{0, BRIO_STRING(small)}, {1, BRIO_STRING("M0 0 L5 x")}};
    assert_fails(set_keys("outline", keys, 2, 0), BRIO_ERROR_INVALID, "key 2: outline");
}

TEST(an_interrupted_morph_goes_on_from_where_it_is) {
    assert_ok(tween_to("outline", (brio_value)BRIO_STRING(wide)));
    assert_ok(brio_world_advance(world, 0.5, &last_error));
    assert_ok(tween_to("outline", (brio_value)BRIO_STRING(tall)));
    assert_ok(brio_world_advance(world, 1, &last_error));
    assert_near(bounds_at(1).width, 35, 1e-6);
    assert_near(bounds_at(1).height, 110, 1e-6);
    assert_near(bounds_at(0.25).width, 35, 1e-6);
}

TEST(a_from_shows_while_its_tween_waits_and_a_spring_lands) {
    const brio_spring_desc spring = BRIO_SPRING_DESC(.damping = 0.3);
    assert_ok(tween((brio_move){.property = "outline", .from = BRIO_STRING(tall), .to = BRIO_STRING(wide)},
                    BRIO_ANIMATION_DESC(.delay = 1, .spring = &spring), NULL));
    assert_near(bounds_at(0.5).height, 210, 0);
    assert_true(bounds_at(1.25).width > 120);
    assert_near(bounds_at(20).width, 110, 0);
}

TEST(a_colour_tweens_to_a_gradient_and_back) {
    brio_paint *paint = make_gradient(BRIO_PAINT_LINEAR, 2, 0);
    assert_ok(tween_to("edge", (brio_value)BRIO_PAINT(paint)));
    brio_paint_release(paint);
    assert_ok(tween((brio_move){.property = "edge", .to = BRIO_STRING("white")},
                    BRIO_ANIMATION_DESC(.delay = 2, .duration = 1), NULL));
    assert_int_equal(value_at("edge", 0).type, BRIO_TYPE_COLOR);
    assert_near((double)paint_at("edge", 0.25)->stops[0].color.r, 0.25, 1e-6);
    assert_near((double)paint_at("edge", 2.25)->stops[1].color.g, 0.25, 1e-6);
    assert_near((double)paint_at("edge", 2.25)->stops[1].color.b, 1, 1e-6);
    assert_int_equal(value_at("edge", 3).type, BRIO_TYPE_COLOR);
}

TEST(gradients_interrupted_on_every_tick_stay_small) {
    long blocks = 0;
    for (int tick = 0; tick < 1200; tick++) {
        assert_ok(brio_world_advance(world, tick / 120.0, &last_error));
        brio_paint *paint = make_gradient((brio_paint_type)(tick % 3), 2 + (uint32_t)tick % 2, (float)tick / 1200);
        assert_ok(tween_to("color", (brio_value)BRIO_PAINT(paint)));
        brio_paint_release(paint);
        if (tick == 479) blocks = counts.live;
    }
    assert_true(counts.live <= blocks + 10);
    assert_true(paint_at("color", 10)->stop_count <= 1024);
}

static brio_result widen(void *user, const brio_value *inputs, brio_value *out, brio_error *error) {
    (void)user;
    out->type = BRIO_TYPE_OUTLINE;
    return brio_outline_rect(&allocator, (brio_rect){0, 0, inputs[0].as.number, 10}, NULL, &out->as.outline, error);
}

static void set_widening(void) {
    const brio_key keys[] = {{0, BRIO_NUMBER(10)}, {10, BRIO_NUMBER(1010)}};
    brio_signal *width, *outline;
    assert_ok(brio_signal_create_keys(&BRIO_KEYS_DESC(.keys = keys, .count = 2), &width, &last_error));
    const brio_value input = BRIO_SIGNAL(width);
    assert_ok(brio_signal_create_formula(
        &BRIO_FORMULA_DESC(.allocator = allocator, .inputs = &input, .count = 1, .compute = widen), &outline,
        &last_error));
    assert_ok(brio_set(world, node, BRIO_SETTINGS({"outline", BRIO_SIGNAL(outline)}), &last_error));
    brio_signal_release(width);
    brio_signal_release(outline);
}

TEST(a_formula_lasts_as_long_as_its_keys) {
    set_widening();
    assert_near(brio_world_duration(world), 10, 0);
    assert_near(bounds_at(2.5).width, 260, 1e-9);
}

static brio_result idle(void *user, const brio_tick *tick, brio_error *error) {
    (void)user, (void)tick, (void)error;
    return BRIO_OK;
}

TEST(ghosts_show_the_recorded_past_in_flat_memory) {
    set_widening();
    assert_ok(brio_set(world, node,
                       BRIO_SETTINGS({"trail.count", BRIO_NUMBER(1)}, {"trail.interval", BRIO_NUMBER(0.2)}),
                       &last_error));
    assert_ok(brio_system_add(world, &BRIO_SYSTEM_DESC(.name = "idle", .tick = idle), &last_error));
    brio_draw_list list = {0};
    long most = 0;
    for (int frame = 10; frame <= 240; frame++) {
        double time = frame / 30.0;
        brio_draw_list_clear(&list);
        assert_ok(brio_world_advance(world, time, &last_error));
        assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.time = time), &list, &last_error));
        assert_near((double)list.quads[0].box.right, 10 + 100 * (time - 0.2), 0.11);
        if (frame <= 60 && counts.live > most) most = counts.live;
        assert_true(counts.live <= most + most / 4);
    }
    brio_draw_list_free(&list);
}

static void expose(double time, double *first, double *last) {
    brio_exposure exposure = {0};
    assert_ok(brio_set(world, brio_world_scene(world), BRIO_SETTINGS({"shutter", BRIO_NUMBER(180)}), &last_error));
    assert_ok(brio_world_expose(world, &BRIO_FRAME_DESC(.time = time), &exposure, &last_error));
    *first = (double)exposure.lists[0].quads[0].box.right;
    *last = (double)exposure.lists[exposure.count - 1].quads[0].box.right;
    brio_exposure_free(&exposure);
}

TEST(a_morph_is_blurred_and_a_jump_is_a_cut) {
    const brio_key keys[] = {{0, BRIO_STRING(small)}, {1, BRIO_STRING(wide)}, {1, BRIO_STRING(small)}};
    assert_ok(set_keys("outline", keys, 3, 0));
    double first, last;
    expose(0.5, &first, &last);
    assert_near(last - first, 100.0 / 60 * 15 / 16, 1e-3);
    expose(1, &first, &last);
    assert_near(first, 10, 0);
}

static brio_result morph_and_draw(void) {
    const brio_key keys[] = {{0, BRIO_STRING(small)}, {1, BRIO_STRING("M0 0 L9 9 L0 9 Z")}};
    brio_draw_list list = {0};
    brio_result result = make_world();
    if (result == BRIO_OK) result = set_keys("outline", keys, 2, 0);
    if (result == BRIO_OK) result = brio_world_advance(world, 0.5, &last_error);
    if (result == BRIO_OK) result = tween_to("outline", (brio_value)BRIO_STRING(wide));
    if (result == BRIO_OK) result = brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0.75), &list, &last_error);
    brio_draw_list_free(&list);
    brio_world_destroy(world);
    return result;
}

TEST(nothing_leaks_when_memory_runs_out) {
    for (long at = 1;; at++) {
        counts = (counter){.fail_at = at};
        brio_result result = morph_and_draw();
        assert_int_equal(counts.live, 0);
        if (counts.calls >= at) continue;
        assert_ok(result);
        break;
    }
}

static double area_of(const brio_outline *outline) {
    enum { STEPS = 200 };
    int inside = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        const div_t cell = div(i, STEPS);
        inside += brio_outline_contains(outline, BRIO_FILL_NONZERO, (brio_vec2){cell.rem - 99.53, cell.quot - 99.49});
    }
    return inside;
}

static void check_figure(brio_result made, brio_outline **outline, double area, double length) {
    assert_ok(made);
    assert_near(area_of(*outline), area, area / 100);
    assert_near(brio_outline_length(*outline), length, length * 1e-4);
    brio_outline_release(*outline);
}

TEST(figures_have_the_area_and_the_perimeter_of_their_geometry) {
    brio_outline *made;
    check_figure(brio_outline_polygon(NULL, 6, 80, &made, NULL), &made, 1.5 * sqrt(3) * 6400, 480);
    check_figure(brio_outline_star(NULL, 5, 80, 40, &made, NULL), &made, 5 * 3200 * sin(BRIO_PI / 5),
                 10 * sqrt(8000 - 6400 * cos(BRIO_PI / 5)));
    check_figure(brio_outline_pie(NULL, 80, 0, 10, 100, 0, &made, NULL), &made, 1600 * BRIO_PI, 160 + 40 * BRIO_PI);
    check_figure(brio_outline_pie(NULL, 80, 40, 0, 400, 0, &made, NULL), &made, 4800 * BRIO_PI, 240 * BRIO_PI);
    check_figure(brio_outline_arc(NULL, 80, 0, -180, &made, NULL), &made, 3200 * BRIO_PI, 80 * BRIO_PI);
    check_figure(brio_outline_arrow(NULL, (brio_vec2){0, -50}, (brio_vec2){0, 50}, 20, 60, 40, &made, NULL), &made,
                 2400, 280);
    check_figure(brio_outline_arrow(NULL, (brio_vec2){0, -50}, (brio_vec2){0, 50}, 20, 60, 0, &made, NULL), &made, 2000,
                 240);
}

TEST(a_rounded_slice_has_the_corners_that_fit) {
    brio_outline *made;
    /* With the largest corners, it is a band with a half disc at each end, whichever way it runs. */
    for (int sweep = -250; sweep <= 250; sweep += 125) {
        if (sweep == 0) continue;
        double band = abs(sweep) * BRIO_PI / 180 - 2 * asin(20.0 / 60);
        check_figure(brio_outline_pie(NULL, 80, 40, 30, 30 + sweep, 999, &made, NULL), &made,
                     2400 * band + 400 * BRIO_PI, 120 * band + 40 * BRIO_PI);
    }
    /* A sixth of a disc holds a circle of a third of its radius, and the tangents to that from the centre. */
    double tangent = 30 * sqrt(3);
    check_figure(brio_outline_pie(NULL, 90, 0, 0, 60, 999, &made, NULL), &made, 30 * tangent + 600 * BRIO_PI,
                 2 * tangent + 40 * BRIO_PI);
    check_figure(brio_outline_pie(NULL, 80, 40, 0, 360, 9, &made, NULL), &made, 4800 * BRIO_PI, 240 * BRIO_PI);
}

#define world_test(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(keys_of_path_data_morph_loop_and_overshoot),
        world_test(strings_that_are_path_data_are_still_words_to_a_property_of_strings),
        world_test(bad_path_data_in_keys_names_its_key),
        world_test(an_interrupted_morph_goes_on_from_where_it_is),
        world_test(a_from_shows_while_its_tween_waits_and_a_spring_lands),
        world_test(a_colour_tweens_to_a_gradient_and_back),
        world_test(gradients_interrupted_on_every_tick_stay_small),
        world_test(a_formula_lasts_as_long_as_its_keys),
        world_test(ghosts_show_the_recorded_past_in_flat_memory),
        world_test(a_morph_is_blurred_and_a_jump_is_a_cut),
        cmocka_unit_test(nothing_leaks_when_memory_runs_out),
        cmocka_unit_test(figures_have_the_area_and_the_perimeter_of_their_geometry),
        cmocka_unit_test(a_rounded_slice_has_the_corners_that_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
