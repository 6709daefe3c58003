/* Layers of nodes as a C program meets them, and the rare values that hold their keys. */
#include "core/stage.h"

#include <brio/node_filter.h>

static size_t count_quads(const brio_frame_desc *frame, size_t *marks) {
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, frame, &list, &last_error));
    size_t count = list.count;
    *marks = 0;
    for (size_t i = 0; i < count; i++) *marks += brio_quad_is_mark(&list.quads[i]);
    brio_draw_list_free(&list);
    return count;
}

TEST(no_layer_is_made_where_none_is_needed) {
    spawn("rect", {"opacity", N(0.5)}, {"blend", S("add")});
    spawn("rect", {"opacity", N(0.5)}, {"parent", BRIO_ENTITY(spawn("group", {"opacity", N(0.5)}))});
    spawn("circle", {"parent", BRIO_ENTITY(spawn("rect", {"clip", BRIO_FLAG(true)}))}, {"glow.strength", N(2)});
    size_t marks;
    assert_int_equal(count_quads(&BRIO_FRAME_DESC(.time = 0), &marks), 4);
    assert_int_equal(marks, 0);
}

typedef struct reports {
    brio_drawn items[8];
    size_t count;
} reports;

static brio_result note(void *user, const brio_drawn *drawn, brio_error *error) {
    (void)error;
    reports *all = user;
    if (drawn->count > 0) all->items[all->count++] = *drawn;
    return BRIO_OK;
}

TEST(reported_quads_stay_where_they_are) {
    brio_entity mask = spawn("rect", {"width", N(30)}), group = spawn("group", {"opacity", N(0.5)});
    spawn("rect", {"width", N(10)}, {"parent", BRIO_ENTITY(group)});
    spawn("rect", {"width", N(20)}, {"mask", BRIO_ENTITY(mask)});
    reports all = {0};
    brio_draw_list list = {0};
    assert_ok(brio_world_draw(world, &BRIO_FRAME_DESC(.on_drawn = note, .user = &all), &list, &last_error));
    assert_int_equal(all.count, 3);
    for (size_t i = 0; i < all.count; i++) {
        assert_int_equal(all.items[i].count, 1);
        assert_near(list.quads[all.items[i].first].box.right, 5.0 * (double)(i + 1), 0);
        assert_int_equal(all.items[i].mask, i == 2);
    }
    brio_draw_list_free(&list);
}

TEST(a_node_can_stay_out_of_motion_blur) {
    set_scene({"size", BRIO_VEC2(64, 32)}, {"shutter", N(360)}, {"fps", N(10)});
    set(brio_world_camera(world), {"y", BRIO_SIGNAL(keyed(KEYS({0, N(-100)}, {2, N(100)})))});
    brio_entity group = spawn("group", {"x", BRIO_SIGNAL(keyed(KEYS({0, N(-68)}, {2, N(132)})))});
    brio_entity box = spawn("rect", {"parent", BRIO_ENTITY(group)}, {"y", N(16)}, {"width", N(8)}, {"height", N(8)},
                            {"rotation", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {2, N(720)})))});
    assert_true(largest_difference(expose(1), render(1)) > 100);
    set(box, {"motion_blur", BRIO_FLAG(false)});
    assert_int_equal(largest_difference(expose(1), render(1)), 0);
}

static void scale_red(const brio_filter_call *call) {
    for (int32_t y = call->target.box.top; y < call->target.box.bottom; y++) {
        for (int32_t x = call->target.box.left; x < call->target.box.right; x++) {
            int16_t *pixel = brio_surface_at(&call->target, x, y);
            pixel[0] = (int16_t)(pixel[0] * call->parameters[0]);
        }
    }
}

static void follow_time(const brio_node *node, brio_filter_desc *desc) {
    desc->custom.parameters[0] = (float)node->time;
}

TEST(a_programs_own_filter_follows_the_nodes_time) {
    brio_entity box = spawn("rect", {"time_scale", N(0.5)});
    const brio_node_filter filter = {{BRIO_FILTER_CUSTOM, .custom = {scale_red}}, follow_time};
    assert_ok(brio_set_filters(world, box, &filter, 1, &last_error));
    set(box, {"glow.strength", N(2)});
    assert_int_equal(color_at(render(0.4), 9, 9), 0x33ffffff);
    assert_fails(brio_set_filters(world, box, &(brio_node_filter){{BRIO_FILTER_CUSTOM}}, 1, &last_error),
                 BRIO_ERROR_INVALID, "function is NULL");
    assert_ok(brio_set_filters(world, box, NULL, 0, &last_error));
    assert_int_equal(color_at(render(0.4), 9, 9), 0xffffffff);
    assert_ok(brio_set_filters(world, box, &filter, 1, &last_error)); /* for the world to free */
}

typedef struct dial_values {
    double usual, rare;
    const char *label;
} dial_values;

TEST(rare_values_read_as_defaults_until_they_are_set) {
    static const brio_property properties[] = {
        {"usual", BRIO_TYPE_NUMBER, offsetof(dial_values, usual), 0, N(1), .help = "."},
        {"rare", BRIO_TYPE_NUMBER, offsetof(dial_values, rare), BRIO_PROPERTY_ANIMATED, N(2), .help = "."},
        {"label", BRIO_TYPE_STRING, offsetof(dial_values, label), .help = "."}};
    brio_kind kind = BRIO_KIND_DESC(.name = "dial", .help = ".", .properties = properties, .property_count = 3,
                                    .values_size = sizeof(dial_values), .rare_from = 4);
    assert_fails(brio_kind_register(world, &kind, &last_error), BRIO_ERROR_INVALID, "rare_from");
    kind.rare_from = offsetof(dial_values, rare);
    assert_ok(brio_kind_register(world, &kind, &last_error));
    brio_entity first = spawn("dial", {"usual", N(5)}), second = spawn("dial", {"rare", N(7)}, {"label", S("a")});
    assert_fails(try_set(first, {"rare", N(9)}, {"label", S("b")}, {"blur", N(-1)}), BRIO_ERROR_INVALID, "blur");
    assert_near(number_at(first, "rare", 0), 2, 0);
    assert_near(number_at(second, "rare", 0), 7, 0);
    assert_ok(brio_world_advance(world, 1, &last_error));
    set(first, {"rare", N(3)});
    assert_near(number_at(first, "rare", 0.5), 2, 0);
    assert_near(number_at(first, "rare", 1), 3, 0);
    assert_near(number_at(first, "usual", 1), 5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(no_layer_is_made_where_none_is_needed),
        world_test(reported_quads_stay_where_they_are),
        world_test(a_node_can_stay_out_of_motion_blur),
        world_test(a_programs_own_filter_follows_the_nodes_time),
        world_test(rare_values_read_as_defaults_until_they_are_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
