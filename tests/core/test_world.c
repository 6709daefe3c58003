#include "core/stage.h"

TEST(a_child_takes_its_parents_transform_and_opacity) {
    brio_entity group =
        spawn("group", {"x", N(100)}, {"y", N(50)}, {"rotation", N(90)}, {"scale", N(2)}, {"opacity", N(0.5)});
    brio_entity child =
        spawn("rect", {"parent", BRIO_ENTITY(group)}, {"x", N(10)}, {"rotation", N(400)}, {"opacity", N(0.5)});
    brio_report report = report_at(child, 0);
    assert_true(report.position.x == 100 && report.position.y == 70 && report.rotation == 490 &&
                report.opacity == 0.25);
    assert_true(number_at(child, "x", 0) == 10);
    assert_int_equal(color_at(render(0), 100, 70), 0x404040ff);
    set(group, {"visible", BRIO_FLAG(false)});
    assert_false(report_at(child, 0).visible);
    assert_int_equal(color_at(render(0), 100, 70), 0x000000ff);
}

TEST(siblings_draw_by_z_then_in_order_of_creation) {
    set_scene({"size", BRIO_VEC2(4, 4)});
    brio_entity red = spawn("rect", {"color", S("red")}, {"z", BRIO_SIGNAL(keyed(KEYS({0, N(-1)}, {2, N(1)})))});
    brio_entity group = spawn("group", {"z", N(-5)});
    spawn("rect", {"color", S("blue")});
    spawn("rect", {"color", S("lime")}, {"parent", BRIO_ENTITY(group)}, {"z", N(99)});
    assert_true(color_at(render(1), 0, 0) == 0x0000ffff && color_at(render(2), 0, 0) == 0xff0000ff);
    set(red, {"parent", BRIO_ENTITY(group)});
    set(red, {"parent", {BRIO_TYPE_NONE}});
    assert_int_equal(color_at(render(1), 0, 0), 0x0000ffff);
}

TEST(many_siblings_sort_into_place) {
    set_scene({"size", BRIO_VEC2(200, 1)});
    for (int i = 0; i < 200; i++) {
        int z = i * 77 % 200; /* each covers all from its z on, so only the right order shows every one */
        spawn("rect", {"z", N(z)}, {"x", N(z)}, {"width", N(200)}, {"origin", BRIO_VEC2(0, 0)},
              {"color", BRIO_COLOR((float)z / 255, 0, 0, 1)});
    }
    canvas picture = render(0);
    for (int x = 0; x < 200; x++) assert_int_equal(canvas_at(&picture, x, 0)[0], x);
}

TEST(a_sprite_shows_its_region_around_its_origin) {
    set_scene({"size", BRIO_VEC2(40, 40)}, {"background", S("transparent")});
    canvas texels;
    brio_entity sprite =
        spawn("sprite", {"image", BRIO_IMAGE(noise_image(20, 10, &texels))}, {"x", N(20)}, {"y", N(20)});
    assert_int_equal(color_at(render(0), 10, 15), color_at(texels, 0, 0));
    set(sprite, {"region", BRIO_RECT(4, 2, 8, 4)}, {"origin", BRIO_VEC2(1, 0)}, {"scale_x", N(-1)});
    canvas picture = render(0);
    assert_true(canvas_area(&picture) == 32 && color_at(picture, 20, 20) == color_at(texels, 11, 2));
    set(sprite, {"height", N(10)});
    assert_true(number_at(sprite, "width", 0) == 20);
    assert_fails(try_set(sprite, {"region", BRIO_RECT(15, 0, 8, 4)}), BRIO_ERROR_INVALID, "a part of the 20x10 image");
}

TEST(the_nearest_filter_keeps_pixel_art_hard) {
    set_scene({"size", BRIO_VEC2(4, 4)}, {"filter", S("Nearest")});
    canvas texels;
    spawn("sprite", {"image", BRIO_IMAGE(noise_image(4, 4, &texels))}, {"x", N(2)}, {"y", N(2)});
    canvas picture = render_sized(0, 20, 20);
    for (int i = 0; i < 400; i++)
        assert_int_equal(color_at(picture, i % 20, i / 20), color_at(texels, i % 20 / 5, i / 100));
}

TEST(a_circle_has_its_area_and_feather_softens_its_edge) {
    set_scene({"size", BRIO_VEC2(100, 100)}, {"background", S("transparent")});
    brio_entity circle = spawn("circle", {"x", N(50.5)}, {"y", N(50.5)}, {"radius", N(30)});
    canvas picture = render(0);
    assert_near(canvas_area(&picture), 900 * acos(-1), 2);
    set(circle, {"feather", N(20)});
    picture = render(0);
    assert_near(canvas_at(&picture, 80, 50)[3], 127.5, 2);
    assert_true(canvas_at(&picture, 69, 50)[3] == 255 && canvas_at(&picture, 86, 50)[3] > 0 &&
                canvas_at(&picture, 91, 50)[3] == 0);
}

static brio_result counting_text(void *user, double time, brio_value *out, brio_error *error) {
    (void)user, (void)error;
    *out = (brio_value)S(&"aaaa"[3 - (int)time % 4]);
    return BRIO_OK;
}

TEST(a_text_is_measured_as_it_changes_and_has_no_shadow_until_asked) {
    set_scene({"size", BRIO_VEC2(64, 64)}, {"background", S("transparent")});
    brio_entity text = spawn("text", {"text", BRIO_SIGNAL(function_signal(counting_text, NULL))}, {"size", N(16)},
                             {"x", N(32)}, {"y", N(32)}, {"opacity", N(0.2)});
    assert_true(number_at(text, "width", 0) == 8 && number_at(text, "width", 2) == 24 &&
                number_at(text, "height", 2) == 16);
    canvas picture = render(2);
    assert_near(canvas_area(&picture), 3 * 32 * 0.2, 0.01);
    set(text, {"shadow", N(20)}, {"shadow.color", S("red")});
    assert_int_equal(color_at(render(0), 32, 52), 0x33000033);
}

TEST(bad_settings_name_the_field_the_value_and_the_rule) {
    const struct {
        const char *kind;
        brio_setting setting;
        const char *words;
    } cases[] = {
        {"rect", {"opactiy", N(1)}, "rect: unknown key \"opactiy\"; did you mean \"opacity\"?"},
        {"rect", {"woble", N(1)}, "did you mean \"wobble\"?"},
        {"rect", {"wobble.periode", N(1)}, "did you mean \"wobble.period\"?"},
        {"rect", {"rot", N(1)}, "did you mean \"rotation\"?"},
        {"sprite", {"file", S("a.png")}, "did you mean \"image\"?"},
        {"circle", {"size", N(1)}, "did you mean \"radius\"?"},
        {"rect", {"file", N(1)}, "unknown key \"file\"; the reference lists the keys"},
        {"rect", {"wobble.mass", N(1)}, "unknown key \"wobble.mass\"; the reference lists the keys"},
        {"rect", {"x", S("left")}, "x is the string \"left\"; it must be a number"},
        {"rect", {"x", N(NAN)}, "x is NaN"},
        {"rect", {"x", N(INFINITY)}, "x is infinite"},
        {"rect", {"x", N(1e300)}, "x is 1e+300; it must be from -1e+15 to 1e+15"},
        {"rect", {"width", N(-1)}, "width is -1; it must be 0 or more"},
        {"rect", {"opacity", N(1.5)}, "opacity is 1.5; it must be from 0 to 1"},
        {"rect", {"color", BRIO_COLOR(255, 0, 0, 1)}, "color is 255"},
        {"rect", {"color", S("bleu")}, "color: \"bleu\" is no colour; did you mean \"blue\"?"},
        {"rect", {"blend", S("plus")}, "it must be \"normal\", \"add\", \"multiply\", \"screen\", "},
        {"rect", {"wobble.slice", S("word")}, "it must be a number or \"glyph\""},
        {"rect", {"name", S("caf\xe9")}, "name is not UTF-8"},
        {"rect", {"x", BRIO_SIGNAL(keyed(KEYS({0, S("red")})))}, "key 1: x is the string \"red\"; it must be a number"},
        {"rect", {"name", BRIO_SIGNAL(keyed(KEYS({0, N(0)})))}, "name cannot be animated"},
        {"emitter", {"count", N(1)}, "count can only be read"},
        {"emitter", {"rate", N(-3)}, "emitter: rate is -3; it must be 0 or more"},
        {"emitter", {"velocity", N(1)}, "velocity is a table"},
        {"emitter", {"burst", BRIO_PAIRS(&((brio_vec2){-1, 5}), 1)}, "a burst's time is -1"},
        {"sprite", {"x", N(0)}, "it needs an image"},
        {"camera", {"x", N(0)}, "a world has one camera"},
        {"blob", {"x", N(0)}, "no kind of node called \"blob\""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_fails(brio_spawn(world, cases[i].kind, &cases[i].setting, 1, NULL, &last_error), BRIO_ERROR_INVALID,
                     cases[i].words);
    }
    assert_fails(try_set(brio_world_scene(world), {"size", BRIO_VEC2(10.5, 4)}), BRIO_ERROR_INVALID, "a whole number");
    assert_fails(try_set(brio_world_scene(world), {"size", BRIO_VEC2(16000, 16000)}), BRIO_ERROR_LIMIT, "limit");
}

TEST(a_set_that_fails_changes_nothing) {
    brio_entity rect = spawn("rect", {"name", S("kept")}, {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(10)})))});
    assert_fails(try_set(rect, {"name", S("a")}, {"name", S("b")}, {"x", N(99)}, {"y", N(NAN)}), BRIO_ERROR_INVALID,
                 "y is NaN");
    assert_true(number_at(rect, "x", 0.5) == 5);
    assert_string_equal(report_at(rect, 0).name, "kept");
    set(rect, {"x", N(99)});
    assert_true(number_at(rect, "x", 0.5) == 99);
}

TEST(an_overshooting_signal_is_clamped_to_the_range) {
    brio_entity rect =
        spawn("rect", {"opacity", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(1), BRIO_EASE(IN_OUT, BACK)})))});
    assert_true(number_at(rect, "opacity", 0.2) == 0 && number_at(rect, "opacity", 0.8) == 1);
}

TEST(stale_handle_cannot_touch_its_successor) {
    brio_entity parent = spawn("group", {"x", N(1)}), child = spawn("rect", {"parent", BRIO_ENTITY(parent)});
    assert_ok(brio_destroy(world, parent, &last_error));
    brio_entity successors[] = {spawn("rect", {"x", N(2)}), spawn("rect", {"x", N(2)})};
    brio_value value;
    assert_fails(brio_destroy(world, parent, &last_error), BRIO_ERROR_STALE, "destroyed");
    assert_fails(try_set(child, {"x", N(5)}), BRIO_ERROR_STALE, "destroyed");
    assert_fails(brio_get(world, (brio_entity){0}, "x", 0, &value, &last_error), BRIO_ERROR_STALE, "never existed");
    assert_fails(try_spawn("rect", {"parent", BRIO_ENTITY(parent)}), BRIO_ERROR_STALE, "parent");
    assert_true(!brio_alive(world, child) && number_at(successors[0], "x", 0) == 2 &&
                number_at(successors[1], "x", 0) == 2);
    assert_fails(brio_destroy(world, brio_world_camera(world), &last_error), BRIO_ERROR_INVALID, "cannot be destroyed");
}

TEST(the_tree_has_no_cycle_and_a_limited_depth) {
    brio_entity top = spawn("group", {"x", N(1)}), bottom = top;
    for (int i = 0; i < BRIO_MAX_DEPTH; i++) bottom = spawn("group", {"parent", BRIO_ENTITY(bottom)}, {"x", N(1)});
    assert_true(report_at(bottom, 0).position.x == BRIO_MAX_DEPTH + 1);
    assert_fails(try_spawn("group", {"parent", BRIO_ENTITY(bottom)}), BRIO_ERROR_LIMIT, "the limit is 200");
    assert_fails(try_set(top, {"parent", BRIO_ENTITY(spawn("group", {"x", N(0)}))}), BRIO_ERROR_LIMIT,
                 "the limit is 200");
    assert_fails(try_set(top, {"parent", BRIO_ENTITY(bottom)}), BRIO_ERROR_INVALID, "lies inside it");
}

static brio_result follow(void *user, double time, brio_value *out, brio_error *error) {
    return brio_get(world, *(brio_entity *)user, "x", time - 1, out, error);
}

static brio_result meddle(void *user, double time, brio_value *out, brio_error *error) {
    *out = (brio_value)N(1 / (time - 1) * 0);
    return user ? brio_destroy(world, *(brio_entity *)user, error) : BRIO_OK;
}

TEST(a_function_may_read_the_world_but_not_change_it_or_read_itself) {
    brio_entity leader = spawn("rect", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {4, N(40)})))});
    brio_entity follower = spawn("rect", {"x", BRIO_SIGNAL(function_signal(follow, &leader))});
    assert_true(number_at(follower, "x", 3) == 20);
    brio_value value;
    set(leader, {"x", BRIO_SIGNAL(function_signal(follow, &follower))});
    assert_fails(brio_get(world, leader, "x", 0, &value, &last_error), BRIO_ERROR_INVALID, "x depends on itself");
    set(leader, {"x", BRIO_SIGNAL(function_signal(meddle, &leader))});
    assert_fails(brio_get(world, leader, "x", 0, &value, &last_error), BRIO_ERROR_INVALID, "not change it");

    set(leader, {"x", BRIO_SIGNAL(function_signal(meddle, NULL))});
    brio_draw_list list = {0};
    assert_fails(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 2), &list, &last_error), BRIO_ERROR_SCRIPT,
                 "test.c:7: at 1 s, x is NaN");
    assert_int_equal(list.count, 0);
    brio_draw_list_free(&list);
}

typedef struct gauge {
    double flow;
} gauge;

static brio_result draw_gauge(const brio_node *node, const void *values, brio_canvas *target, brio_error *error) {
    double filled;
    brio_result result = brio_node_integral(node, "flow", &filled, error);
    brio_quad quad =
        brio_pen_quad(&target->pen, NULL, brio_canvas_place(target, filled, ((const gauge *)values)->flow));
    return result == BRIO_OK ? brio_draw_list_add(target->list, &quad, error) : result;
}

TEST(a_hosts_own_kind_gets_checking_signals_and_the_common_properties) {
    static const brio_property properties[] = {
        {"flow", BRIO_TYPE_NUMBER, offsetof(gauge, flow), BRIO_PROPERTY_ANIMATED, N(2), .help = "A rate.", .high = 10}};
    brio_kind kind = BRIO_KIND_DESC(.name = "gauge", .help = "Fills up.", .properties = properties, .property_count = 1,
                                    .draw = draw_gauge);
    assert_fails(brio_kind_register(world, &kind, &last_error), BRIO_ERROR_INVALID, "flow lies outside values_size");
    kind.values_size = sizeof(gauge);
    assert_ok(brio_kind_register(world, &kind, &last_error));
    assert_fails(brio_kind_register(world, &kind, &last_error), BRIO_ERROR_INVALID, "already");

    set_scene({"size", BRIO_VEC2(40, 40)}, {"background", S("transparent")});
    assert_fails(try_spawn("gauge", {"flow", N(11)}), BRIO_ERROR_INVALID, "gauge: flow is 11; it must be from 0 to 10");
    spawn("gauge", {"x", N(20)}, {"y", N(20)}, {"flow", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {4, N(8)})))});
    canvas picture = render(4);
    assert_true(canvas_area(&picture) == 16 * 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_child_takes_its_parents_transform_and_opacity),
        world_test(siblings_draw_by_z_then_in_order_of_creation),
        world_test(many_siblings_sort_into_place),
        world_test(a_sprite_shows_its_region_around_its_origin),
        world_test(the_nearest_filter_keeps_pixel_art_hard),
        world_test(a_circle_has_its_area_and_feather_softens_its_edge),
        world_test(a_text_is_measured_as_it_changes_and_has_no_shadow_until_asked),
        world_test(bad_settings_name_the_field_the_value_and_the_rule),
        world_test(a_set_that_fails_changes_nothing),
        world_test(an_overshooting_signal_is_clamped_to_the_range),
        world_test(stale_handle_cannot_touch_its_successor),
        world_test(the_tree_has_no_cycle_and_a_limited_depth),
        world_test(a_function_may_read_the_world_but_not_change_it_or_read_itself),
        world_test(a_hosts_own_kind_gets_checking_signals_and_the_common_properties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
