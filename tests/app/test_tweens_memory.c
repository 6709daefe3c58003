/* A program of its own, because a child's peak memory starts from its parent's, and this parent stays small. */
#include "app/program.h"

#define SLACK_KILOBYTES 3000

static long peak_kilobytes(const char *time) {
    /* ASan would hold on to freed memory, to catch its use. */
    launch how = {.arguments = ARGUMENTS("inspect", "a.lua", "--at", time),
                  .environment = ARGUMENTS("ASAN_OPTIONS=quarantine_size_mb=0")};
    return assert_succeeds(run_program(how)).peak_kilobytes;
}

static void check_bounded(const char *lua, const char *brief, const char *lengthy) {
    write_text("a.lua", lua);
    assert_in_range(peak_kilobytes(lengthy), 1, peak_kilobytes(brief) + SLACK_KILOBYTES);
}

/* Each has 45,000 further links, so the slack is under 70 bytes for one. */
TEST(an_endless_chain_of_tweens_uses_bounded_memory) {
    check_bounded(
        "local e = group{}\n"
        "local function hop() tween(e, { x = -e.x + 1 }, { duration = 0.01, on_complete = function() hop() end }) end\n"
        "hop()",
        "50", "500");
}

TEST(endless_spawning_and_destroying_uses_bounded_memory) {
    check_bounded(
        "local function again()\n"
        "  local e = group{}\n"
        "  timeline{ { group{ parent = e }, { x = 1 }, duration = 0.01 }, function() e:destroy() again() end }\n"
        "end\n"
        "again()",
        "50", "500");
}

/* A table of samples is 19 KB, and there are 450 further closures. */
TEST(equal_ease_functions_share_their_samples) {
    check_bounded("local e = group{}\n"
                  "local function hop()\n"
                  "  tween(e, { x = 1 }, { duration = 0.01, ease = function(f) return f * f end, on_complete = hop })\n"
                  "end\n"
                  "hop()",
                  "0.5", "5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_endless_chain_of_tweens_uses_bounded_memory),
        scratch_test(endless_spawning_and_destroying_uses_bounded_memory),
        scratch_test(equal_ease_functions_share_their_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
