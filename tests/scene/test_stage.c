/* A C program that spawns a Lua effect on an empty stage. */
#include "scene/scenes.h"

static brio_scene *load_stage(void) {
    write_text("hit.lua", "scene{ size = { 20, 20 } } print(math.random(1e9))\n"
                          "rect{ x = 10, y = 10, width = 4, height = 4, color = params.tint, opacity = keys{ {0, 1}, "
                          "{0.5, 1}, {0.5, 0} } }");
    brio_scene_desc desc = scene_desc("");
    desc.path = NULL;
    desc.script_memory = 4;
    return load_scene(desc);
}

static brio_entity spawn_at(brio_scene *stage, double time, double x) {
    brio_entity node;
    assert_ok(brio_scene_advance(stage, time, &last_error));
    assert_ok(brio_scene_instance(
        stage, "hit.lua",
        BRIO_SETTINGS({"x", BRIO_NUMBER(x)}, {"y", BRIO_NUMBER(50)}, {"params.tint", BRIO_STRING("lime")}), &node,
        &last_error));
    return node;
}

TEST(it_shows_at_its_place_and_time_also_after_going_back) {
    brio_scene *stage = load_stage();
    spawn_at(stage, 1, 100);
    spawn_at(stage, 1.25, 200);
    for (int pass = 0; pass < 2; pass++) {
        assert_pixel(draw_scene(stage, 1.1), 200, 50, 0, 0);
        assert_pixel(draw_scene(stage, 1.4), 100, 50, 0x00ff00ff, 0);
        picture later = draw_scene(stage, 1.6);
        assert_pixel(later, 100, 50, 0, 0);
        assert_pixel(later, 200, 50, 0x00ff00ff, 0);
    }
    char *second;
    long first = strtol(scene_log(), &second, 10);
    assert_true(first != strtol(second, NULL, 10));
}

TEST(those_that_have_ended_are_gone) {
    brio_scene *stage = load_stage();
    brio_entity first = spawn_at(stage, 0, 0);
    for (int i = 1; i < 400; i++) spawn_at(stage, i / 20.0, i); /* all together would need ten times the limit */
    assert_false(brio_alive(brio_scene_world(stage), first));
}

TEST(a_failure_leaves_the_stage_usable) {
    brio_scene *stage = load_stage();
    assert_int_not_equal(brio_scene_instance(stage, "hot.lua", NULL, 0, NULL, &last_error), BRIO_OK);
    assert_non_null(strstr(last_error.message, "cannot read hot.lua"));
    spawn_at(stage, 1, 100);
    assert_pixel(draw_scene(stage, 1), 100, 50, 0x00ff00ff, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_at_its_place_and_time_also_after_going_back),
        scratch_test(those_that_have_ended_are_gone),
        scratch_test(a_failure_leaves_the_stage_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
