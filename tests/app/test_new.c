/* brio new */
#include "app/scenes.h"
#include "app/scratch.h"

#include <jansson.h>
#include <unistd.h>

TEST(it_starts_a_scene_that_renders_with_current_definitions) {
    const char *folder = "-mon caf\xc3\xa9";
    assert_succeeds(run_brio("new", "--", folder));
    assert_succeeds(run_brio("render", "--at", "1", "-o", "a.png", "--", folder));
    assert_int_equal(read_png("a.png").width, 640);
    assert_string_equal(read_file(scratch_format("%s/brio.d.lua", folder)).data,
                        assert_succeeds(run_brio("reference", "--definitions")).out);
    json_t *settings = json_load_file(scratch_format("%s/.luarc.json", folder), 0, NULL);
    assert_string_equal(json_string_value(json_object_get(settings, "runtime.version")), "Lua 5.4");
    json_decref(settings);
}

TEST(it_replaces_nothing_and_leaves_nothing_half_made) {
    write_text("brio.d.lua", "mine");
    assert_exits(run_brio("new", "."), 1, "cannot write brio.d.lua: File exists");
    assert_string_equal(read_file("brio.d.lua").data, "mine");
    assert_true(access("main.lua", F_OK) != 0 && access(".luarc.json", F_OK) != 0);

    assert_exits(run_program((launch){.arguments = ARGUMENTS("new", "full"), .file_size_limit = 2000}), 1,
                 "cannot write");
    assert_true(access("full", F_OK) != 0);
    assert_exits(run_brio("new", "missing/scene"), 1, "cannot write missing/scene");
    assert_exits(run_brio("new", "brio.d.lua/"), 1, "cannot write");
}

TEST(it_needs_one_name_of_a_folder) {
    assert_exits(run_brio("new"), 2, "no name is given");
    assert_exits(run_brio("new", "a", "b"), 2, "unexpected argument \"b\"");
    assert_exits(run_brio("new", "intro.LUA"), 2, "leave out the .LUA");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_starts_a_scene_that_renders_with_current_definitions),
        scratch_test(it_replaces_nothing_and_leaves_nothing_half_made),
        scratch_test(it_needs_one_name_of_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
