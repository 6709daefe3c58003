/* What `brio check` says of loops with layers. */
#include "app/checks.h"

#define LOOP "scene{ size = {120, 60}, loop = 4, fps = 10 } local ramp = keys{ {0, 0}, {4, 1} }\n"
#define PAIR                                                                                                           \
    " rect{ parent = g, x = 50, y = 30, width = 30, height = 20 } circle{ parent = g, x = 70, y = 30, radius = 12, "   \
    "color = 'red' }"

static json_t *check_loop(const char *lua, size_t seams) {
    json_t *report = check_lua(scratch_format(LOOP "%s", lua));
    if (json_array_size(member(report, "seams")) != seams)
        fail_msg("%s\nhas not %zu seams:\n%s", lua, seams, run_brio("check", "a.lua").out);
    return report;
}

TEST(a_seam_in_a_layer_is_traced_to_its_key) {
    const char *const cases[][2] = {
        {"local g = group{ opacity = keys{ {0, 1}, {4, 0.5} } }" PAIR, "opacity"},
        {"local g = group{ blur = keys{ {0, 1}, {4, 5} } }" PAIR, "blur"},
        {"local g = group{ flash = ramp }" PAIR, "flash.amount"},
        {"local g = group{ shadow = { keys{ {0, 30}, {4, 40} }, 0, 'blue' } }" PAIR, "shadow.x"},
        {"local g = group{} scene.bloom = ramp" PAIR, "bloom.strength"},
        {"local g = group{ mask = circle{ x = 60, y = 30, radius = keys{ {0, 5}, {4, 15} } } }" PAIR, "radius"},
        {"local g = rect{ clip = true, color = 'transparent', width = keys{ {0, 100}, {4, 140} } }" PAIR, "width"},
        {"local g = group{}" PAIR " group{ backdrop_blur = keys{ {0, 1}, {4, 5} } }", "backdrop_blur"},
        {"local g = group{ blur = 3, opacity = 0.5, x = keys{ {0, 0}, {4, 9} } }" PAIR " inset{ width = 40 }", "x"},
        {"emitter{ x = 60, y = 30, rate = 20, speed = 20, parent = group{ opacity = keys{ {0, 1}, {4, 0.3} } } }",
         "opacity"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(string_at(check_loop(cases[i][0], 1), "seams.0.property"), cases[i][1]);
}

TEST(layers_that_close_are_no_seam) {
    check_loop("local g = group{ haze = 5, glow = 9, adjust = { hue = keys{ {0, 0}, {4, 360} } } }" PAIR, 0);
    check_loop("local g = group{ flash = function(t) return math.floor(t) % 2 end }" PAIR, 0);
    check_loop("local g = group{ blur = 4 }" PAIR
               " rect{ parent = g, width = 20, height = 20, visible = function(t) return t % 2 < 1 end }",
               0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_seam_in_a_layer_is_traced_to_its_key),
        scratch_test(layers_that_close_are_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
