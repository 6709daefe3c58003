/* Runaway scripts under the command; tests/scene/test_limits.c has the rest. In each scene the fault is on line 2. */
#include "app/scenes.h"

#include <glob.h>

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
    write_text("a.lua", "print 'loaded'\nwhile true do end");
    patient = start_program((launch){.arguments = ARGUMENTS("inspect", "a.lua", "--at", "0")});
    await_words(patient, "loaded");
}

TEST(that_run_is_stopped_after_5_seconds) {
    assert_non_null(patient.err);
    assert_exits(finish_program(patient), 1, "a.lua:2: the scene ran for 5 s");
}

TEST(a_runaway_render_leaves_no_files) {
    const char *const scenes[] = {
        "after(1, function()\nwhile true do end end)",
        "local function again()\nafter(1e-12, again) end again()",
    };
    check_stopped(scenes, COUNT(scenes), "0.1", "--script-time");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_run_with_no_limits_given_starts),
        scratch_test(a_runaway_render_leaves_no_files),
        scratch_test(memory_has_a_default_limit_and_a_flag_raises_it),
        scratch_test(each_tick_has_its_own_time_and_garbage_is_not_held_against_a_scene),
        scratch_test(that_run_is_stopped_after_5_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
