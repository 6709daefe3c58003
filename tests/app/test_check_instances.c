/* brio check, on scenes with instances. */
#include "app/scenes.h"

TEST(check_looks_inside) {
    write_text("hit.lua", "scene{ size = { 40, 40 } } emitter{ x = 20, y = 20, burst = 20, speed = 30, life = 0.5 }");
    write_text("a.lua", "scene{ size = { 40, 40 }, loop = 1, fps = 10 } instance{ 'hit.lua', x = 20, y = 20 }");
    assert_succeeds(run_brio("check", "a.lua"));
    write_text("hit.lua", "scene{ size = { 40, 40 } }\nrect{ x = keys{ {0, 0}, {2, 40} }, y = 9, width = 6 }");
    outcome run = run_brio("check", "a.lua");
    assert_true(run.status != 0 && strstr(run.out, "hit.lua:2: rect"));
    write_text("hit.lua",
               "scene{ size = { 40, 40 }, loop = 0.7 } rect{ x = keys{ {0, 0}, {0.35, 40}, {0.7, 0} }, width = 6 }");
    assert_non_null(strstr(run_brio("check", "a.lua").out, "repeats every 0.7 s"));
    write_text("hit.lua", "local n = 0\nrect{ x = function() n = n + 1 return n end, opacity = 0.01 }");
    assert_non_null(strstr(run_brio("check", "a.lua").out, "hit.lua:2: rect: x at"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(check_looks_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
