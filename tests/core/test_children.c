/* Walking the children of a node. */
#include "core/stage.h"

TEST(a_walk_gives_the_living_children_in_order) {
    brio_entity parent = spawn("group", {"x", N(0)}), children[3];
    for (int i = 0; i < 3; i++) children[i] = spawn("rect", {"parent", BRIO_ENTITY(parent)});
    assert_int_equal(brio_world_advance(world, 1, NULL), BRIO_OK); /* a destroyed node then keeps its record */
    assert_int_equal(brio_destroy(world, children[1], NULL), BRIO_OK);
    assert_int_equal(brio_first_child(world, parent).bits, children[0].bits);
    assert_int_equal(brio_next_sibling(world, children[0]).bits, children[2].bits);
    assert_int_equal(brio_next_sibling(world, children[1]).bits, 0);
    assert_int_equal(brio_next_sibling(world, children[2]).bits, 0);
    assert_int_equal(brio_first_child(world, children[0]).bits, 0);
    assert_int_equal(brio_destroy(world, parent, NULL), BRIO_OK);
    assert_int_equal(brio_first_child(world, parent).bits, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_walk_gives_the_living_children_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
