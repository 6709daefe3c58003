/* What tools can ask of a world: what drives a property, and which node drew which quads. */
#include "support/check.h"

#include <brio/driver.h>

static brio_driver driver_at(brio_world *world, brio_entity entity, const char *name, double time) {
    brio_driver driver;
    assert_ok(brio_driver_of(world, entity, name, time, &driver, &last_error));
    return driver;
}

TEST(a_driver_tells_keys_from_tweens_and_what_is_live_from_what_was_authored) {
    brio_world *world;
    brio_entity box;
    brio_signal *swing;
    const brio_key keys[] = {{0, BRIO_NUMBER(0)}, {3, BRIO_NUMBER(1)}};
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(), &world, &last_error));
    assert_ok(brio_signal_create_keys(
        &BRIO_KEYS_DESC(.keys = keys, .count = 2, .loops = BRIO_FOREVER, .yoyo = true, .speed = 4), &swing,
        &last_error));
    assert_ok(brio_spawn(world, "rect", BRIO_SETTINGS({"x", BRIO_SIGNAL(swing)}), &box, &last_error));
    assert_ok(brio_tween(brio_world_animator(world),
                         &BRIO_ANIMATION_DESC(BRIO_MOVES({.entity = box, .property = "y", .to = BRIO_NUMBER(9)}),
                                              .duration = 1, .loop_delay = 0.5, .loops = BRIO_FOREVER, .speed = 2),
                         NULL, &last_error));
    assert_int_equal(driver_at(world, box, "width", 1).type, BRIO_DRIVER_CONSTANT);
    assert_int_equal(driver_at(world, box, "x", 1).type, BRIO_DRIVER_KEYS);
    assert_ptr_equal(driver_at(world, box, "x", 1).signal, swing);
    assert_near(driver_at(world, box, "x", 1).period, 1.5, 1e-12);
    assert_int_equal(driver_at(world, box, "y", 1).type, BRIO_DRIVER_TWEEN);
    assert_near(driver_at(world, box, "y", 1).period, 0.75, 1e-12);

    assert_ok(brio_world_advance(world, 1, &last_error));
    assert_ok(brio_set(world, box, BRIO_SETTINGS({"x", BRIO_NUMBER(4)}), &last_error));
    assert_true(driver_at(world, box, "x", 1).live && !driver_at(world, box, "x", 0.999).live);
    assert_fails(brio_driver_of(world, box, "wdth", 1, &(brio_driver){0}, &last_error), BRIO_ERROR_INVALID, "width");
    brio_signal_release(swing);
    brio_world_destroy(world);
}

typedef struct heard {
    brio_drawn items[4];
    size_t count;
} heard;

static brio_result hear(void *user, const brio_drawn *drawn, brio_error *error) {
    heard *all = user;
    if (all->count == COUNT(all->items)) return brio_fail(error, BRIO_ERROR_LIMIT, "enough");
    all->items[all->count++] = *drawn;
    return BRIO_OK;
}

TEST(a_frame_reports_each_node_that_it_draws_and_stops_at_a_failure) {
    brio_world *world;
    brio_entity box;
    brio_draw_list list = {0};
    heard all = {0};
    assert_ok(brio_world_create(&BRIO_WORLD_DESC(), &world, &last_error));
    assert_ok(brio_spawn(world, "rect", BRIO_SETTINGS({"visible", BRIO_FLAG(false)}), NULL, &last_error));
    assert_ok(brio_spawn(world, "rect", BRIO_SETTINGS({"x", BRIO_NUMBER(7)}, {"trail.count", BRIO_NUMBER(2)}), &box,
                         &last_error));
    brio_frame_desc frame = BRIO_FRAME_DESC(.time = 1, .width = 1280, .height = 720, .on_drawn = hear, .user = &all);
    assert_ok(brio_world_draw(world, &frame, &list, &last_error));
    assert_int_equal(all.count, 3);
    for (size_t i = 0; i < all.count; i++) {
        const brio_drawn *drawn = &all.items[i];
        assert_true(drawn->entity.bits == box.bits && drawn->first == i && drawn->count == 1);
        assert_int_equal(drawn->ghost, i < 2);
        assert_near(drawn->transform.tx, 14, 0);
        assert_near(drawn->bounds.x, -50, 0);
    }
    assert_fails(brio_world_draw(world, &frame, &list, &last_error), BRIO_ERROR_LIMIT, "enough");
    brio_draw_list_free(&list);
    brio_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_tells_keys_from_tweens_and_what_is_live_from_what_was_authored),
        cmocka_unit_test(a_frame_reports_each_node_that_it_draws_and_stops_at_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
