/* Ribbons in instances, and as `inspect` and `check` see them. */
#include "app/scenes.h"

#define STAGE "scene{ size = {64, 48}, background = 'black' } "

static const char comet[] =
    STAGE "local head = group{ x = keys{ {0, 4}, {1, 54} }, y = 10 }\n"
          "ribbon{ follow = head, length = 0.4, width = 4 }\n"
          "emitter{ x = 32, y = 30, burst = 9, speed = 40, life = 0.4, size = 3, ribbon = 0.3 }";

TEST(an_instance_shows_its_ribbons_from_its_birth_on) {
    write_text("comet.lua", comet);
    const picture alone = scene_picture(scratch_format("scene.seed = 7 %s", comet), "0.5");
    assert_pixel(alone, 20, 10, 0xffffffff, 0);
    assert_same_picture(
        scene_picture(STAGE "after(2, function() instance{ 'comet.lua', x = 32, y = 24, seed = 7 } end)", "2.5"),
        alone);
}

static const char *inspected(const char *lua, const char *time) {
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", time)).out;
}

TEST(an_instance_ends_once_its_ribbons_have_caught_up) {
    const char *host = STAGE "after(1, function() instance{ 'comet.lua', x = 32, y = 24 } end)";
    write_text("comet.lua", comet);
    assert_contains(inspected(host, "2.3"), "\"distance\": 5");
    assert_null(strstr(inspected(host, "9"), "ribbon"));

    write_text("comet.lua", STAGE "emitter{ x = 4, y = 10, burst = 1, speed = 0, velocity = {100, 0}, life = 0.5,\n"
                                  "         size = 0, ribbon = { 0.8, width = 4 } }");
    assert_pixel(scene_picture(host, "2.1"), 50, 10, 0xffffffff, 0);
}

TEST(inspect_prints_a_ribbons_length_and_distance) {
    assert_contains(inspected(comet, "0.9"), "\"length\": 0.4, \"distance\": 20}");
}

TEST(check_passes_a_ribbon_that_goes_round_and_finds_one_that_jumps) {
    const char *loop = STAGE "scene{ loop = 1, fps = 20 }\n"
                             "local arm = group{ x = 32, y = 24, rotation = keys{ {0, 0}, {1, 360} } }\n"
                             "ribbon{ parent = arm, x = 16, length = 0.3, width = %s }\n"
                             "emitter{ x = 32, y = 24, rate = 9, speed = 30, life = 0.5, size = 2, ribbon = 0.3 }";
    write_text("a.lua", scratch_format(loop, "6"));
    assert_succeeds(run_brio("check", "a.lua"));
    write_text("a.lua", scratch_format(loop, "keys{ {0, 2}, {1, 12} }"));
    assert_contains(run_brio("check", "a.lua").out, "ribbon: width");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_instance_shows_its_ribbons_from_its_birth_on),
        scratch_test(an_instance_ends_once_its_ribbons_have_caught_up),
        scratch_test(inspect_prints_a_ribbons_length_and_distance),
        scratch_test(check_passes_a_ribbon_that_goes_round_and_finds_one_that_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
