#include "app/scenes.h"

const char *printed_until(const char *lua, const char *times) {
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", times)).err;
}

picture scene_picture(const char *lua, const char *time) {
    write_text("a.lua", lua);
    assert_succeeds(run_brio("render", "a.lua", "--at", time, "-o", "a.png"));
    return read_png("a.png");
}

void check_refusals(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_text("a.lua", cases[i][0]);
        assert_exits(run_brio("render", "a.lua", "--fps", "2", "--size", "8x8", "-o", "refused.gif"), 1, cases[i][1]);
        assert_false(file_exists("refused.gif"));
    }
}
