/* Outlines and gradients as `inspect` and `check` see them, and in a scene that plays. */
#include "app/program.h"

#define STAGE "scene{ size = {60, 60}, loop = 1, fps = 10 } "

TEST(inspect_prints_path_data_and_stops) {
    write_text("a.lua", "shape{ keys{ {0, 'M0 0 H10'}, {1, 'M0 0 H30'} }, stroke = 1,\n"
                        "  color = keys{ {0, 'black'}, {1, gradient{ 'red', 'lime', type = 'conic' }} } }");
    const char *out = assert_succeeds(run_brio("inspect", "a.lua", "--at", "0.2")).out;
    assert_contains(out, "\"outline\": \"M0 0 L14 0\"");
    assert_contains(out, "\"color\": {\"type\": \"conic\", \"stops\": [[0, \"#330000\"], [1, \"#003300\"]], ");
}

static const char *checked(const char *lua) {
    write_text("a.lua", lua);
    return run_brio("check", "a.lua").out;
}

TEST(check_finds_seams_by_content) {
    assert_contains(checked(STAGE "shape{ keys{ {0, path.star{}}, {1, path.polygon{}} } }"), "outline jumps");
    assert_contains(
        checked(STAGE "scene.background = gradient{ 'red', 'blue', angle = function(t) return 180 * t end }"),
        "background jumps from its last value");
    /* Every frame has a new outline and a new gradient, and the last are as the first. */
    const char *closed =
        checked(STAGE "shape{ function(t) return path.star{ radius = 30 + 9 * math.sin(2 * math.pi * t) } end,\n"
                      "  color = gradient{ 'red', 'blue', angle = function(t) return 360 * t end } }");
    assert_contains(closed, "Signals: pure");
    assert_null(strstr(closed, "broken"));
}

TEST(a_morph_that_is_interrupted_again_and_again_is_the_same_in_any_order_of_frames) {
    write_text("a.lua",
               "local e = shape{ path.star{}, trail = 2 } local n = 0\n"
               "every(0.05, function() n = n + 1\n"
               "  tween(e, { outline = path.polygon{ 3 + n % 7 }, color = gradient{ 'red', rgb(0, n % 2, 1) } },\n"
               "        { spring = true }) end)");
    const char *alone = assert_succeeds(run_brio("inspect", "a.lua", "--at", "9")).out;
    assert_contains(assert_succeeds(run_brio("inspect", "a.lua", "--at", "0.33,10,2,9")).out, alone);
    assert_true(strlen(alone) < 8000);
}

static const char *inspected(const char *lua, const char *time) {
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", time)).out;
}

TEST(inspect_prints_where_a_gradient_lies) {
    const char *out =
        inspected("rect{ width = 80, height = 40, color = gradient{ 'red', 'blue', angle = 90, extend = 'reflect' } }\n"
                  "circle{ radius = 20, color = gradient{ 'red', 'blue', type = 'radial', focus = {3, 4} } }\n"
                  "text{ 'Hi', color = gradient{ 'red', 'blue', type = 'conic', center = {1, 2}, angle = 30 } }",
                  "0");
    assert_contains(out, "\"extend\": \"reflect\", \"from\": [0, -20], \"to\": [0, 20]}, \"box\": [-40, -20, 80, 40]");
    assert_contains(out, "\"center\": [0, 0], \"radius\": [20, 20], \"angle\": 0, \"focus\": [3, 4]}");
    assert_contains(out, "\"center\": [1, 2], \"angle\": 30}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(inspect_prints_path_data_and_stops),
        scratch_test(check_finds_seams_by_content),
        scratch_test(a_morph_that_is_interrupted_again_and_again_is_the_same_in_any_order_of_frames),
        scratch_test(inspect_prints_where_a_gradient_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
