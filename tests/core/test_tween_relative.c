/* Moves that count from the value that they find. */
#include "core/animations.h"

TEST(a_relative_move_adds_to_the_variable_as_it_is_when_it_begins) {
    brio_vec2 point = {1, 2};
    tween(BRIO_MOVES({.vec2 = &point, .to = BRIO_VEC2(10, -10), .relative = true}), .duration = 1, .delay = 1);
    point.x = 5;
    advance(1.5);
    assert_near(point.x, 10, 1e-9);
    assert_near(point.y, -3, 1e-9);
}

TEST(a_relative_from_shows_while_it_waits_and_is_added_once) {
    double x = 100;
    tween(BRIO_MOVES({.real64 = &x, .from = N(40), .to = N(0), .relative = true, .relative_from = true}), .duration = 1,
          .delay = 1);
    advance(0.5);
    assert_near(x, 140, 1e-9);
    advance(1.5);
    assert_near(x, 120, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        animator_test(a_relative_move_adds_to_the_variable_as_it_is_when_it_begins),
        animator_test(a_relative_from_shows_while_it_waits_and_is_added_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
