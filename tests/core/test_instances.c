/* One world inside another. */
#include "core/stage.h"

static int released;

static void release_world(void *inner) {
    released++;
    brio_world_destroy(inner);
}

/* A scene of 20 by 20 with a red square of 4 in its middle, which fades within its first second. */
static brio_entity spawn_instance(double x, double y) {
    brio_world *outer = world, *inner;
    brio_entity node = spawn("instance", {"x", N(x)}, {"y", N(y)});
    assert_ok(brio_world_create_inner(outer, NULL, &inner, &last_error));
    world = inner;
    set_scene({"size", BRIO_VEC2(20, 20)}, {"background", S("blue")});
    spawn("rect", {"x", N(10)}, {"y", N(10)}, {"width", N(4)}, {"height", N(4)}, {"color", S("red")},
          {"opacity", BRIO_SIGNAL(keyed(KEYS({0, N(1)}, {1, N(0)})))});
    world = outer;
    assert_ok(brio_instance_attach(
        outer, node, &BRIO_INSTANCE_DESC(.world = inner, .release = release_world, .user = inner), &last_error));
    return node;
}

TEST(its_middle_lies_at_the_node_and_its_time_starts_at_its_birth) {
    assert_ok(brio_world_advance(world, 2, &last_error));
    spawn_instance(100, 50);
    assert_ok(brio_world_advance(world, 2.2, &last_error));
    canvas picture = render(2.2);
    assert_int_equal(color_at(picture, 98, 48), 0xcc0000ff);
    assert_int_equal(color_at(picture, 97, 48), 0x000000ff);
}

TEST(one_that_has_ended_lets_go_of_its_world_and_is_spent) {
    assert_ok(brio_world_advance(world, 0, &last_error));
    brio_entity node = spawn_instance(0, 0);
    released = 0;
    assert_ok(brio_abandon(world, node, &last_error));
    assert_ok(brio_world_advance(world, 0.99, &last_error));
    assert_non_null(brio_instance_world(world, node));
    assert_ok(brio_world_advance(world, 1.5, &last_error));
    assert_int_equal(released, 1);
    assert_ok(brio_world_advance(world, 5, &last_error));
    assert_false(brio_alive(world, node));
}

TEST(an_authored_one_can_be_drawn_at_any_time_again) {
    spawn_instance(100, 50);
    assert_ok(brio_world_advance(world, 1e6, &last_error));
    assert_false(brio_world_passed(world, 0));
    assert_int_equal(color_at(render(0.2), 100, 50), 0xcc0000ff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(its_middle_lies_at_the_node_and_its_time_starts_at_its_birth),
        world_test(one_that_has_ended_lets_go_of_its_world_and_is_spent),
        world_test(an_authored_one_can_be_drawn_at_any_time_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
