/* What tweens, timelines and paths refuse, and the words that they use. */
#include "scene/tracks.h"

/* The scenes get the CAST, and each message must have the line too. */
static void check_cast_refusals(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *message = failure_until(scratch_format("%s\n%s", CAST, cases[i][0]), "3");
        assert_contains(message, cases[i][1]);
        assert_contains(message, "a.lua:2: ");
    }
}

TEST(bad_targets_and_values_are_named) {
    static const char *const cases[][2] = {
        {"tween(a)", "tween takes a target, a table of values and a table of options"},
        {"tween(a, { x = 1 }, 2)", "tween takes a target"},
        {"tween(nil, { x = 1 })", "tween: the target is nil"},
        {"tween({ x = 0 }, { y = 1 })", "tween: the table has no y"},
        {"tween({ x = 0 }, { x = 1, duration = 2 })", "duration is an option"},
        {"tween({ p = { on = true } }, { p = { on = 1 } })", "the table's p.on is a boolean"},
        {"tween({ x = 0 }, { x = 'red' })", "x holds a number, and its value is a string"},
        {"local t = {} t.t = t tween(t, t)", "tables deep"},
        {"tween(a, { x = '+=far' })", "x is \"+=far\"; a number must follow"},
        {"tween(a, { color = '+=1' })", "a colour cannot be relative"},
        {"tween({ a, 5 }, { x = 1 })", "entry 2 is not one"},
        {"a:destroy() tween(a, { x = 1 })", "tween: the rect \"a\" was destroyed at a.lua:2"},
        {"tween(a, 5)", "tween: the values are a number"},
        {"tween(a, { opacty = 1 })", "did you mean \"opacity\"?"},
        {"tween({ a, b }, { wobble = { amplitud = 1 } })", "amplitude"},
        {"tween(a, { x = 1, duration = 2 })", "tween: duration is an option, so it goes after the values"},
        {"tween(a, { x = {} })", "x is a table; it must be a number"},
        {"tween(a, { x = 0 / 0 })", "NaN"},
        {"tween(a, { color = 'blu' })", "blu"},
        {"tween(a, { name = 'z' })", "name cannot be"},
        {"tween(a, { data = 1 })", "data cannot be animated"},
        {"tween(a, { x = keys{ {1, 0}, {0, 1} } })", "key 2"},
        {"tween(a, { x = 1 }, { from = { y = 1 } })", "tween: from has y, but the values do not"},
        {"tween(a, { path = { {0, 0} } })", "tween: path is a table; it must be made by path{"},
        {"tween(a, { path = path{ {0, 0} }, y = 1 })", "the path moves y"},
        {"tween(a, { path = path{ {0, 0} }, rotation = 1 }, { face = true })", "the path moves rotation"},
        {"tween(a, { x = 1 }, { face = true })", "face needs a path"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

TEST(bad_options_are_named) {
    static const char *const cases[][2] = {
        {"duration = -1", "duration is -1"},
        {"duration = '1'", "tween: duration is a string; it must be a number"},
        {"duraton = 1", "tween: unknown key \"duraton\"; did you mean \"duration\"?"},
        {"2", "each option needs a name"},
        {"ease = 'out_bonce'", "tween: unknown ease \"out_bonce\"; did you mean \"out_bounce\"?"},
        {"ease = 2", "the ease is a number"},
        {"ease = function() end", "the ease gives nil at 0"},
        {"ease = function(f) return 1 / (f - 0.5) end", "the ease gives infinity at 0.5"},
        {"ease = function() error 'mine' end", "mine"},
        {"spring = true, duration = 1", "duration cannot be given together with spring"},
        {"spring = {}, ease = 'linear'", "ease cannot be given together with spring"},
        {"spring = 2", "spring is a number"},
        {"spring = { dampng = 1 }", "did you mean \"damping\"?"},
        {"spring = { damping = 0 }", "spring: damping is 0"},
        {"loops = 1.5", "loops is 1.5"},
        {"loops = 0", "loops is 0"},
        {"loops = forever, duration = 0", "loop"},
        {"loop_delay = -1", "loop_delay is -1"},
        {"resolution = -1", "resolution is -1"},
        {"speed = 0", "speed is 0"},
        {"yoyo = 1", "yoyo is a number; it must be true or false"},
        {"stagger = forever", "stagger must be a finite number"},
        {"on_complete = 'f'", "on_complete is a string; it must be a function"},
        {"at = true", "at is a boolean"},
        {"on_complete = function() error 'mine' end", "a.lua:2: mine"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *const one[][2] = {{scratch_format("tween(a, { x = 1 }, { %s })", cases[i][0]), cases[i][1]}};
        check_cast_refusals(one, 1);
    }
}

TEST(a_bad_step_is_named_by_its_number) {
    static const char *const cases[][2] = {
        {"timeline(1)", "timeline takes one table"},
        {"timeline{ duration = 1 }", "write defaults = { duration = ... }"},
        {"timeline{ defaults = { delay = 1 } }", "timeline: defaults: unknown key \"delay\""},
        {"timeline{ 1, nil, 1 }", "timeline: entry 2 is nil"},
        {"timeline{ 1, true }", "a.lua:2: timeline: step 2 is a boolean"},
        {"timeline{ a, { x = 1 } }", "timeline: step 1 is a bare entity"},
        {"timeline{ 1, -1 }", "timeline: step 2: the pause is -1"},
        {"timeline{ 1, { a } }", "timeline: step 2 must be { target, values, options }"},
        {"timeline{ 1, { a, { x = {} } } }", "a.lua:2: timeline: step 2: rect: x is a table"},
        {"timeline{ 1, { a, { x = 1 }, duration = -1 } }", "a.lua:2: timeline: step 2: duration is -1"},
        {"timeline{ 1, { a, { x = 1 }, { eas = 1 } } }", "timeline: step 2: unknown key \"eas\""},
        {"timeline{ { print, delay = 1 } }", "timeline: step 1: unknown key \"delay\""},
        {"timeline{ { print, 1 } }", "takes nothing but at"},
        {"timeline{ 'intro', { print, at = 'intr' } }", "\"intr\""},
        {"timeline{ { print, at = '+=soon' } }", "timeline: step 1: at is \"+=soon\""},
        {"timeline{ { print, at = '' } }", "timeline: step 1: at is \"\""},
        {"timeline{ '+=1' }", "\"+=1\" cannot be a label"},
        {"local t = timeline{ 1 } t:add(t)", "itself"},
        {"local t = timeline{ 1 } t:add(timeline{ t })", "itself"},
        {"local t = tween(a, { x = 1 }) timeline{ t, t }", "timeline: step 2: "},
        {"timeline{ 1, function(t) t:add(1) end }", "begun"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

TEST(bad_steering_is_named) {
    static const char *const cases[][2] = {
        {"timeline{}.pause()", "call it with a colon, as in a:pause("},
        {"timeline{}.seek(1)", "call it with a colon, as in a:seek("},
        {"timeline{}.add(timeline{})", "is called with a colon"},
        {"tween(a, { x = 1 }):add(1)", "add is for timelines"},
        {"timeline{ 'intro' }:seek 'outro'", "\"outro\""},
        {"tween(a, { x = 1 }):seek 'x'", "a tween has no labels"},
        {"timeline{}.progress = 0 / 0", "progress must be a finite number"},
        {"timeline{}:seek()", "seek takes a time or a label"},
        {"print(timeline{}.progres)", "did you mean \"progress\"?"},
        {"timeline{}.duration = 2", "duration can only be read"},
        {"timeline{}.paused = true", "call a:pause()"},
        {"timeline{ { a, { x = 1 }, loops = forever } }.progress = 0", "it has no progress"},
        {"timeline{}.time = 'x'", "time is a string"},
        {"local t = tween(a, { x = 1 }) timeline{ t } t:pause()", "timeline"},
        {"a.x = function() tween(b, { x = 1 }) return 0 end", "tween cannot be used in a signal's function"},
        {"a.x = function() timeline{} return 0 end", "timeline cannot be used in a signal's function"},
        {"local t = timeline{ 9 } a.x = function() t:pause() return 0 end", "pause cannot be used in a signal's"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

TEST(bad_paths_are_named) {
    static const char *const cases[][2] = {
        {"path{}", "path: "},
        {"path({0, 0}, {1, 1})", "path takes one table"},
        {"path{ {0, 0}, {1} }", "path: point 2 must be two numbers"},
        {"path{ {0, 0}, curve = 'line' }", "did you mean \"lines\"?"},
        {"path{ {0, 0}, close = true }", "did you mean \"closed\"?"},
        {"path{ {0, 0}, {1, 1}, curve = 'bezier' }", "path: "},
        {"path{ {0, 0} }()", "a path takes a fraction"},
        {"print(path{ {0, 0} }.size)", "it has only \"length\""},
        {"path{ {0, 0} }.length = 1", "a path cannot be changed"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

TEST(a_failing_callback_leaves_no_file) {
    static const char *const cases[][2] = {{"timeline{ 1, function()\nlocal _ = nil + 1 end }", "a.lua:2: attempt"}};
    check_refusals(cases, COUNT(cases));
}

TEST(an_endless_chain_and_a_true_cycle_have_their_line) {
    static const char *const cases[][2] = {
        {"local function f() after(0, f) end f()", "animations that take no time"},
        {"local t t = timeline{ 1, function() t:seek(1) end, 1 }", "animations that take no time, at 1 s"},
        {"local p = pan{ text = 'x' } p.offset_x = function() return p.scroll_x end", "offset_x depends on itself"},
        {"local t = text{ 'x' } t.size = function() return t.width end", "size depends on itself"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

TEST(one_signal_for_a_whole_table_is_told_how_to_split) {
    static const char *const cases[][2] = {
        {"emitter{ velocity = function(t) return {t, 1} end }", "give each its own, as in velocity = {"},
        {"tween(emitter{}, { velocity = keys{ {0, {0, 0}} } })", "give each its own, as in velocity = {"},
        {"emitter{ rate = 9, gravity = function(t) return {t, 1} end }", "give each its own, as in gravity = {"},
        {"emitter{ gravity = keys{ {0, {0, 0}} } }", "give each its own, as in gravity = {"},
    };
    check_cast_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(bad_targets_and_values_are_named),
        scratch_test(bad_options_are_named),
        scratch_test(a_bad_step_is_named_by_its_number),
        scratch_test(bad_steering_is_named),
        scratch_test(bad_paths_are_named),
        scratch_test(a_failing_callback_leaves_no_file),
        scratch_test(an_endless_chain_and_a_true_cycle_have_their_line),
        scratch_test(one_signal_for_a_whole_table_is_told_how_to_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
