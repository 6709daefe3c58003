/* The shapes of nodes, and overlaps against closed forms. */
#include "core/stage.h"

static brio_node_shape shape_at(brio_entity entity, double time) {
    brio_node_shape shape;
    assert_ok(brio_shape_of(world, entity, time, &shape, &last_error));
    return shape;
}

static void assert_bounds(brio_node_shape shape, brio_rect expected, bool round) {
    assert_near(fabs(shape.bounds.x - expected.x) + fabs(shape.bounds.y - expected.y), 0, 1e-9);
    assert_near(fabs(shape.bounds.width - expected.width) + fabs(shape.bounds.height - expected.height), 0, 1e-9);
    assert_int_equal(shape.round, round);
}

TEST(a_shape_is_the_nodes_own_picture_hidden_or_not) {
    brio_entity box = spawn("rect", {"width", N(30)}, {"height", N(10)}, {"origin", BRIO_VEC2(0, 1)}, {"wobble", N(9)});
    brio_entity ball = spawn("circle", {"parent", BRIO_ENTITY(box)}, {"x", N(5000)}, {"visible", BRIO_FLAG(false)},
                             {"opacity", N(0)}, {"radius", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(8)})))});
    assert_bounds(shape_at(box, 0), (brio_rect){0, -10, 30, 10}, false);
    assert_bounds(shape_at(ball, 0.5), (brio_rect){-4, -4, 8, 8}, true);
    brio_entity sprite = spawn("sprite", {"image", BRIO_IMAGE(noise_image(6, 4, NULL))});
    assert_bounds(shape_at(sprite, 0), (brio_rect){-3, -2, 6, 4}, false);
    assert_true(shape_at(spawn("text", {"text", S("word")}), 0).bounds.width > 0);
    assert_bounds(shape_at(spawn("group", {"x", N(3)}), 0), (brio_rect){0}, false);
    assert_bounds(shape_at(spawn("emitter", {"rate", N(99)}), 1), (brio_rect){0}, false);
}

TEST(a_pose_goes_through_the_parents_and_not_through_the_camera) {
    set(brio_world_camera(world), {"x", N(70)}, {"zoom", N(3)});
    brio_entity arm =
        spawn("group", {"x", N(100)}, {"scale", N(2)}, {"rotation", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(90)})))});
    brio_entity hand = spawn("rect", {"parent", BRIO_ENTITY(arm)}, {"x", N(10)}, {"width", N(8)}, {"height", N(2)});
    brio_transform pose;
    assert_ok(brio_pose_of(world, hand, 1, &pose, &last_error));
    brio_vec2 tip = brio_transform_point(&pose, (brio_vec2){4, 0});
    assert_near(tip.x, 100, 1e-9);
    assert_near(tip.y, 28, 1e-9);
    brio_node_shape shape = shape_at(hand, 1);
    assert_true(brio_shape_contains(&shape, (brio_vec2){102, 28}));
    assert_false(brio_shape_contains(&shape, (brio_vec2){102.001, 28}));
    assert_fails(brio_pose_of(world, hand, (double)NAN, &pose, &last_error), BRIO_ERROR_INVALID, "the time");
}

static brio_node_shape upright(double x, double y, double width, double height, bool round) {
    return (brio_node_shape){{x, y, width, height}, round, brio_transform_identity()};
}

static void assert_overlap(brio_node_shape a, brio_node_shape b, bool expected) {
    assert_int_equal(brio_shapes_overlap(&a, &b), expected);
    assert_int_equal(brio_shapes_overlap(&b, &a), expected);
}

/* Whole numbers give every way to touch and to line up, for points and lines too. */
TEST(upright_boxes_overlap_exactly_when_both_their_spans_meet) {
    for (int code = 0; code < 7 * 7 * 81; code++) {
        int x = code % 7 - 3, y = code / 7 % 7 - 3, sizes = code / 49;
        int width = sizes % 3, height = sizes / 3 % 3, other_width = sizes / 9 % 3, other_height = sizes / 27;
        assert_overlap(upright(0, 0, width, height, false), upright(x, y, other_width, other_height, false),
                       x <= width && x + other_width >= 0 && y <= height && y + other_height >= 0);
    }
}

TEST(circles_on_a_grid_overlap_when_they_touch_and_not_at_the_corners_of_their_bounds) {
    for (int code = 0; code < 25 * 25 * 6; code++) {
        int x = code % 25 - 12, y = code / 25 % 25 - 12, radius = code / 625;
        brio_node_shape circle = upright(x - radius, y - radius, 2 * radius, 2 * radius, true);
        assert_overlap(upright(-5, -5, 10, 10, true), circle, x * x + y * y <= (5 + radius) * (5 + radius));
        assert_overlap(upright(-5, -2, 10, 4, false), circle,
                       hypot(fmax(abs(x) - 5, 0), fmax(abs(y) - 2, 0)) <= radius + 1e-9);
    }
}

static brio_transform random_pose(uint64_t *seed, double reach, double stretch) {
    brio_vec2 position, scale;
    position.x = random_between(seed, -reach, reach);
    position.y = random_between(seed, -reach, reach);
    scale.x = pow(stretch, random_between(seed, -1, 1));
    scale.y = pow(stretch, random_between(seed, -1, 1));
    if (random_below(seed, 2)) scale.x = -scale.x;
    return brio_transform_make(position, random_between(seed, 0, 360), scale);
}

/* Two shapes a hair apart, or a hair into each other, stay so under any one transform of both. */
TEST(ellipses_and_sheared_boxes_are_told_apart_to_a_hair) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 60000; trial++) {
        double gap = pow(10, random_between(&seed, -4, 0)) * (trial % 2 ? 1 : -1);
        brio_node_shape shapes[2];
        /* Each lies against the line x = 0, with its nearest point at the origin. */
        for (int side = 0; side < 2; side++) {
            brio_transform pose = random_pose(&seed, 0, 8);
            double sign = side ? -1 : 1, length = hypot(pose.a, pose.c);
            bool round = random_below(&seed, 2);
            brio_vec2 unit = round ? (brio_vec2){pose.a / length, pose.c / length}
                                   : (brio_vec2){copysign(1, pose.a), copysign(1, pose.c)};
            brio_vec2 nearest = brio_transform_vector(&pose, (brio_vec2){20 * sign * unit.x, 20 * sign * unit.y});
            /* They part across the line, or sink along the way to the middle, which stays inside the shape. */
            double depth = gap < 0 ? 1 + gap / 20 : 1;
            pose.tx = -nearest.x * depth - sign * fmax(gap, 0);
            pose.ty = -nearest.y * depth;
            shapes[side] = (brio_node_shape){{-20, -20, 40, 40}, round, pose};
        }
        brio_transform both = random_pose(&seed, 1e5, 4);
        for (int side = 0; side < 2; side++) shapes[side].pose = brio_transform_multiply(&both, &shapes[side].pose);
        assert_overlap(shapes[0], shapes[1], gap < 0);
    }
}

TEST(a_shape_contains_the_points_that_its_equation_does) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 40000; trial++) {
        brio_node_shape shape = {{2, -7, 20, 6}, trial % 2, random_pose(&seed, 1000, 10)};
        double x = random_between(&seed, -1.5, 1.5), y = random_between(&seed, -1.5, 1.5);
        double reach = shape.round ? hypot(x, y) : fmax(fabs(x), fabs(y));
        if (fabs(reach - 1) < 1e-5) continue;
        brio_vec2 point = brio_transform_point(&shape.pose, (brio_vec2){12 + 10 * x, -4 + 3 * y});
        assert_int_equal(brio_shape_contains(&shape, point), reach < 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_shape_is_the_nodes_own_picture_hidden_or_not),
        world_test(a_pose_goes_through_the_parents_and_not_through_the_camera),
        cmocka_unit_test(upright_boxes_overlap_exactly_when_both_their_spans_meet),
        cmocka_unit_test(circles_on_a_grid_overlap_when_they_touch_and_not_at_the_corners_of_their_bounds),
        cmocka_unit_test(ellipses_and_sheared_boxes_are_told_apart_to_a_hair),
        cmocka_unit_test(a_shape_contains_the_points_that_its_equation_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
