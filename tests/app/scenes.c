#include "app/scenes.h"

void assert_command_prints(const char *lua, const char *expected) {
    write_text("a.lua", lua);
    assert_string_equal(assert_succeeds(run_brio("inspect", "a.lua", "--at", "0")).err, expected);
}

void check_command_refusals(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_text("a.lua", cases[i][0]);
        assert_exits(run_brio("render", "a.lua", "--fps", "2", "--size", "8x8", "-o", "refused.gif"), 1, cases[i][1]);
        assert_false(file_exists("refused.gif"));
    }
}
