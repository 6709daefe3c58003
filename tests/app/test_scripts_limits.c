/* Runaway scripts. In each scene the fault is on line 2. */
#include "app/tracks.h"

#include <glob.h>

#define LOOP "\nwhile true do end\n"
#define SPIN "function()" LOOP "end"
#define CLOSING(handler) "local _ <close> = setmetatable({}, { __close = " handler " }) "

static void check_stopped(const char *const *scenes, size_t count, const char *seconds, const char *words) {
    for (size_t i = 0; i < count; i++) {
        write_text("a.lua", scenes[i]);
        outcome run = run_brio("render", "a.lua", "--fps", "2", "--size", "8x8", "-o", "out/%d.png", "--script-time",
                               seconds, "--script-memory", "16");
        if (run.status != 1 || !strstr(run.err, "a.lua:2: ") || !strstr(run.err, words))
            fail_msg("status %d and \"%s\" from: %s", run.status, run.err, scenes[i]);
        glob_t left;
        assert_int_equal(glob("out/*", 0, NULL, &left), GLOB_NOMATCH);
        assert_int_equal(glob("out/.[!.]*", 0, NULL, &left), GLOB_NOMATCH);
    }
}

/* Only waiting shows the default time, so that run goes on beside all the tests between these two. */
static process patient;

TEST(a_run_with_no_limits_given_starts) {
    write_text("a.lua", "print 'loaded'\ntable.move({}, 1, 1 << 60, 2)");
    patient = start_program((launch){.arguments = ARGUMENTS("inspect", "a.lua", "--at", "0")});
    await_words(patient, "loaded");
}

TEST(that_run_is_stopped_after_5_seconds) {
    assert_non_null(patient.err);
    assert_exits(finish_program(patient), 1, "a.lua:2: the scene ran for 5 s");
}

TEST(an_endless_loop_is_stopped_wherever_it_is) {
    const char *const scenes[] = {
        LOOP,
        "group{ scripts = { init = " SPIN " } }",
        "group{ scripts = { update = function() wait(1)" LOOP "end } }",
        "group{ scripts = { dispose = " SPIN " } }",
        "rect{ x = " SPIN " }",
        "after(1, " SPIN ")",
        "table.sort({ 1, 2 }, " SPIN ")",
        "\nload('while true do end')()",
        "local function again()\nafter(1e-12, again) end again()",
        "setmetatable({}, { __gc = " SPIN " }) collectgarbage()",
        "local m = { __gc = true } kept = setmetatable({}, m) m.__gc = " SPIN,
        CLOSING(SPIN),
        "group{ scripts = { init = function() " CLOSING(SPIN) "wait(forever) end } }",
        "local c = coroutine.create(function() " CLOSING(SPIN) "coroutine.yield() end) "
                                                               "coroutine.resume(c) coroutine.close(c)",
    };
    check_stopped(scenes, COUNT(scenes), "0.1", "--script-time");
}

TEST(a_scene_cannot_swallow_the_stop) {
    const char *const scenes[] = {
        "while true do pcall(" SPIN ") end",
        "return pcall(" SPIN ")",
        "while true do xpcall(" SPIN ", " SPIN ") end",
        "while true do xpcall(error, " SPIN ") end",
        "while true do coroutine.resume(coroutine.create(" SPIN ")) end",
        "while true do pcall(coroutine.wrap(function() " CLOSING("function() while true do end end") LOOP "end)) end",
        "while true do pcall(group, { scripts = { init = " SPIN ", dispose = " SPIN " } }) end",
        "\nlocal function f() pcall(f) pcall(f) end f()",
    };
    check_stopped(scenes, COUNT(scenes), "0.1", "--script-time");
}

TEST(an_endless_call_of_the_library_ends_the_process_and_leaves_no_files) {
    const char *const scenes[] = {
        "after(1, function()\npcall(string.find, ('a'):rep(99), ('a*'):rep(30) .. 'b') end)",
    };
    check_stopped(scenes, COUNT(scenes), "0.1", "--script-time");
}

TEST(runaway_memory_is_stopped) {
    const char *const scenes[] = {
        "\nlocal s = ('x'):rep(1 << 30)",
        "\nlocal s = 'x' while true do s = s .. s end",
        "\nlocal t = {} for i = 1, 1e12 do t[i] = i end",
        "\nlocal t while true do t = { t } end",
        "while true do\npcall(string.rep, 'x', 1 << 30) end",
        "local t = {} group{ scripts = { update = function()\nt[#t + 1] = ('x'):rep(1024):rep(1024) end } }",
        "\nfor i = 1, 2000 do keys{ { 0, 0 }, { 1, 1, function(t) return t * i end } } end",
        /* In these, nearly all of the memory is the library's. */
        "local s = ('x'):rep(600):rep(100) every(0.01, function()\nfor _ = 1, 2 do text{ s, visible = false } end end)",
        "local k, t = {}, {} for i = 1, 1000 do k[i] = { i, i } end\nfor i = 1, 2000 do t[i] = keys(k) end",
        "local k, t = {}, {} for i = 1, 1000 do k[i] = { i, i % 2 } end\nfor i = 1, 2000 do t[i] = path(k) end",
    };
    check_stopped(scenes, COUNT(scenes), "60", "--script-memory");
}

TEST(runaway_recursion_is_stopped) {
    const char *const scenes[] = {
        "local s = {} function s.init()\ngroup{ scripts = s } end group{ scripts = s }",
        "local s = {} function s.dispose()\ngroup{ scripts = s }:destroy() end group{ scripts = s }:destroy()",
        "local function f()\ncoroutine.wrap(f)() end f()",
        "local t = {} setmetatable(t, { __index = function()\nreturn rect(t).x end }) rect(t)",
        ("local s = {} local function f(n)\nif n == 0 then group{ scripts = s } else ('x'):gsub('x', function() "
         "f(n - 1) end) end end function s.init() f(150) end f(0)"),
    };
    check_stopped(scenes, COUNT(scenes), "60", "");
    write_text("a.lua", "local function f()\nreturn 1 + f() end f()");
    assert_exits(run_brio("inspect", "a.lua", "--at", "0"), 1, "a.lua:2: stack overflow");
}

TEST(memory_has_a_default_limit_and_a_flag_raises_it) {
    write_text("a.lua", "local s = ('x'):rep(1 << 30)");
    assert_exits(run_brio("inspect", "a.lua", "--at", "0"), 1, "more than 512 MB");
    write_text("a.lua", "local s = ('x'):rep(1024):rep(20 << 10)");
    assert_exits(run_brio("play", "a.lua", "--script-memory", "16"), 1, "more than 16 MB");
    assert_succeeds(run_brio("inspect", "a.lua", "--at", "0", "--script-memory", "64"));
    assert_exits(run_brio("inspect", "a.lua", "--at", "0", "--script-time", "0"), 2, "--script-time");
}

TEST(each_tick_has_its_own_time_and_garbage_is_not_held_against_a_scene) {
    write_text("a.lua",
               "local kept = ('x'):rep(1024):rep(10 << 10) collectgarbage('stop')\n"
               "group{ scripts = { update = function() for _ = 1, 1e5 do end local _ = kept:sub(-1e5) end } }");
    assert_succeeds(run_brio("inspect", "a.lua", "--at", "10", "--script-time", "0.2", "--script-memory", "16"));
}

TEST(what_has_been_destroyed_and_what_drawing_needs_do_not_count_as_memory) {
    write_text("a.lua", "local s = ('x'):rep(600):rep(100) for _ = 1, 300 do text{ s }:destroy() end\n"
                        "emitter{ burst = 200000, size = 1, life = 9 } every(0.1, function() rect{} end)");
    assert_succeeds(run_brio("render", "a.lua", "--fps", "1", "--size", "8x8", "-o", "a.gif", "--script-memory", "4"));
}

TEST(coroutines_and_finalisers_behave_as_in_lua) {
    assert_says("local c = coroutine.create(function(x) say(coroutine.yield(x + 1, 'y')) error('e', 0) end)\n"
                "say(coroutine.resume(c, 1)) say(coroutine.resume(c, 'back')) say(coroutine.resume(c))\n"
                "say(coroutine.close(c)) say(coroutine.close(coroutine.create(print)))\n"
                "say(pcall(coroutine.wrap(function() " CLOSING("says 'closed'") "error('w', 0) end)))",
                "0",
                "0 true 2 y; 0 back; 0 false e; 0 false cannot resume dead coroutine; 0 false e; 0 true; 0 closed; "
                "0 false w");
    assert_says("local m = { __gc = function(t) say(t[1]) end }\n"
                "local kept = setmetatable({ 'kept' }, m) setmetatable(setmetatable({ 'once' }, m), m)\n"
                "collectgarbage() say(getmetatable(kept) == m, m.__gc ~= nil)",
                "0", "0 once; 0 true true; 0 kept");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_run_with_no_limits_given_starts),
        scratch_test(an_endless_loop_is_stopped_wherever_it_is),
        scratch_test(a_scene_cannot_swallow_the_stop),
        scratch_test(an_endless_call_of_the_library_ends_the_process_and_leaves_no_files),
        scratch_test(runaway_memory_is_stopped),
        scratch_test(runaway_recursion_is_stopped),
        scratch_test(memory_has_a_default_limit_and_a_flag_raises_it),
        scratch_test(each_tick_has_its_own_time_and_garbage_is_not_held_against_a_scene),
        scratch_test(what_has_been_destroyed_and_what_drawing_needs_do_not_count_as_memory),
        scratch_test(coroutines_and_finalisers_behave_as_in_lua),
        scratch_test(that_run_is_stopped_after_5_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
