/* Warnings about emitters that bear nothing, and about their keys that do nothing. */
#include "app/scenes.h"
#include "app/scratch.h"
#include "support/effect_texts.h"

#include <string.h>

#define LOOP "scene{ loop = 2 } "

static const char *warnings_of(const char *lua) {
    write_text("a.p", libgdx_text("Life", ALWAYS(500)));
    write_png("dot.png", make_picture(4, 4, 0xffffffff));
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", "1.5")).err;
}

TEST(what_bears_nothing_or_does_nothing_gets_one_warning) {
    const char *const cases[][2] = {
        {LOOP "emitter{ rate = 0.2 }", "a.lua:1: emitter: its rate bears nothing"},
        {"emitter{ rate = 0.25 } " LOOP, "within the loop"},
        {LOOP "emitter{ rate = keys{ {0, 0}, {2, 0}, {3, 50} } }", "its rate bears nothing"},
        {LOOP "emitter{ rate = 2, time_scale = 0.1 }", "its rate bears nothing"},
        {"emitter{ rate = 2, duration = 0.2 }", "within its duration"},
        {LOOP "emitter{ burst = {{0, 5}, {2, 5}} }", "a burst bears nothing"},
        {LOOP "emitter{ burst = {{1, 5}}, delay = 1 }", "the end of the loop"},
        {"emitter{ burst = {{1, 5}}, duration = 1 }", "the end of its duration"},
        {LOOP "for i = 0, 4 do emitter{ burst = 5, delay = i } end", "its delay is as long as the loop"},
        {LOOP "effect{ 'a.p', image = 'dot.png', delay = 2 }", "effect: it bears nothing"},
        {"emitter{ life = 3 }", "neither a rate nor a burst"},
        {"emitter{ rate = 3, autostart = false }", "nothing calls start"},
        {"emitter{ rate = 3, bounds = 'view' }\nemitter{ rate = 3, bounce = 0.9 }",
         "a.lua:2: emitter: bounce has no effect without bounds"},
        {"every(0.1, function() emitter{ burst = 3, friction = 1 } end)", "friction has no effect"},
        {"emitter{ rate = 3, turbulence = { size = 9 } }", "turbulence.size has no effect without a strength"},
        {"emitter{ rate = 3, sway = { period = 9 } }", "sway.period"},
        {"emitter{ rate = 3, at_limit = 'reverse' }", "at_limit"},
        {"emitter{ rate = 3, direction = 90 }", "direction has no effect without a speed"},
        {"emitter{ rate = 3, area = { width = 90 } }", "area.width"},
        {"emitter{ rate = 3, inherit = { color = true } }", "inherit.color"},
        {"emitter{ burst = 3, prewarm = true }", "prewarm"},
        {"emitter{ 'dot.png', rate = 3, shape = 'disc' }", "shape has no effect with an image"},
        {"emitter{ 'dot.png', rate = 3, grid = {2, 1}, fps = 3 }", "fps has no effect"},
        {"emitter{ rate = 3, attractors = rect{} }", "makes no attractor"},
        {"attractor{} emitter{ rate = 3 }", "attractor: it pulls nothing"},
        {"effect{ 'a.p', image = 'dot.png', image_folder = '.' }", "image_folder"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *said = warnings_of(cases[i][0]);
        if (!strstr(said, cases[i][1]) || strchr(said, '\n')[1]) fail_msg("%s\nsays: %s", cases[i][0], said);
    }
}

TEST(what_works_or_may_yet_be_made_to_gets_none) {
    const char *const cases[] = {
        LOOP "emitter{ rate = 0.3, burst = {{1.9, 1}} }",
        LOOP "emitter{ rate = 0.2, time_scale = 2, burst = {{3, 1}} }",
        LOOP "local e = emitter{ rate = 0.1 } tween(e, { rate = 50 }, { delay = 1 })",
        LOOP "local e = emitter{ burst = {{3, 1}} } after(9, function() e:restart() end)",
        LOOP "after(1, function() emitter{ burst = {{3, 1}} } end)",
        LOOP "emitter{ at_death_of = emitter{ rate = 1 }, burst = {{3, 1}}, inherit = { color = true } }",
        "local n = 0 emitter{ rate = function() return n end, duration = 1 } after(9, function() n = 5 end)",
        "emitter{ burst = 5, duration = 0 }",
        "local e = emitter{} after(9, function() e:emit() end)",
        "local e = emitter{ rate = 3, bounce = 1 } after(9, function() e.bounds = 'view' end)",
        "local e = emitter{ rate = 3, bounce = 1 } after(9, function() e{ bounds = 'view' } end)",
        "local e = emitter{ rate = 3, sway = { period = 9 } } tween(e, { sway = { amplitude = 9 } }, { delay = 5 })",
        "emitter{ rate = 3, direction = 90, speed = keys{ {0, 0}, {1, 9} }, attractors = attractor{} }",
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *said = warnings_of(cases[i]);
        if (*said) fail_msg("%s\nsays: %s", cases[i], said);
    }
}

TEST(a_refused_emit_is_not_also_said_to_be_ignored) {
    write_text("a.lua", "emitter{}:emit(1, 300, 200)");
    assert_null(strstr(assert_exits(run_brio("inspect", "a.lua", "--at=0"), 1, "goes in a table").err, "warning"));
    assert_contains(warnings_of("emitter{}:emit(1, { x = 300 }, 200)"), "emit takes 2 arguments");
}

TEST(a_range_for_the_whole_node_names_the_particles_own_key) {
    const char *const cases[][2] = {
        {"emitter{ rate = 9, opacity = over{ 1, 0 } }", "has its own alpha"},
        {"emitter{ rate = 9, rotation = between(0, 360) }", "has its own angle"},
        {"emitter{ rate = 9, scale = over{ 1, 0 } }", "has its own size"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(what_bears_nothing_or_does_nothing_gets_one_warning),
        scratch_test(what_works_or_may_yet_be_made_to_gets_none),
        scratch_test(a_refused_emit_is_not_also_said_to_be_ignored),
        scratch_test(a_range_for_the_whole_node_names_the_particles_own_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
