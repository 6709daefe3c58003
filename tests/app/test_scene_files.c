/* The scene's own file, its modules, and the images and fonts that it names. */
#include "app/scenes.h"

static picture rendered(const char *path) {
    assert_succeeds(run_brio("render", path, "-o", "out.png"));
    return read_png("out.png");
}

TEST(files_are_found_beside_the_scene_wherever_it_is_run_from) {
    write_text(
        "my café/main.lua",
        "local m = require 'lib.shapes'\n"
        "print(m == require('lib/shapes'), m == require('lib.shapes.lua'), require('kit'), require('math') == math)\n"
        "scene{ size = {2, 2} } m.tile('art/été 1.png')");
    write_text("my café/lib/shapes.lua", "print('loaded', ...) return { tile = function(file) pan{ file } end }");
    write_text("my café/kit/init.lua", "");
    write_png("my café/art/été 1.png", make_picture(1, 1, 0x102030ff));
    assert_string_equal(assert_succeeds(run_brio("render", "my café", "-o", "out.png")).err,
                        "loaded\tlib.shapes\tmy café/lib/shapes.lua\ntrue\ttrue\ttrue\ttrue\n");
    assert_pixel(rendered("my café/main.lua"), 1, 1, 0x102030ff, 0);
}

TEST(a_scene_saved_on_windows_gives_the_same_picture) {
    write_png("clean/art/dot.png", make_picture(3, 3, 0xff8000ff));
    write_text("clean/words.lua", "return [[two\nlines]]\n");
    write_text("clean/main.lua",
               "scene{ size = {90, 90} }\nsprite{ 'art/dot.png' }\ntext{ require 'words', x = 45, y = 45 }\n");
    write_png("other/Art/DOT.PNG", make_picture(3, 3, 0xff8000ff));
    write_text("other/Words.LUA", "\xef\xbb\xbfreturn [[two\r\nlines]]\r\n");
    write_text("other/Main.Lua", "\xef\xbb\xbf\r\nscene{ size = {90, 90} }\r\n\r\nsprite{ 'art\\\\dot.png' }\r\ntext{ "
                                 "require 'words', x = 45, y = 45 }");
    picture clean = rendered("clean");
    assert_pixel(clean, 0, 0, 0xff8000ff, 0);
    assert_same_picture(rendered("other/"), clean);
    assert_same_picture(rendered("other/Main.Lua"), clean);
}

TEST(a_file_that_is_missing_damaged_or_ambiguous_is_named_with_the_line) {
    write_png("whole.png", make_picture(40, 40, 0x123456ff));
    bytes whole = read_file("whole.png");
    write_bytes("cut.png", whole.data, whole.size / 2);
    write_bytes("Twin.png", whole.data, whole.size);
    write_bytes("TWIN.png", whole.data, whole.size);
    write_bytes("wide.lua", "\xff\xfer\0e\0", 6);
    write_text("broken.lua", "\r\n\r\nreturn }");
    write_text("circular.lua", "\nrequire 'circular'");
    const char *const cases[][2] = {
        {"\nsprite{ 'gone.png' }", "a.lua:2: gone.png: cannot read it: No such file"},
        {"\npan{ 'cut.png' }", "a.lua:2: cut.png: "},
        {"emitter{ 'a.lua' }", "a.lua:1: a.lua: "},
        {"sprite{ '' }", "a.lua:1: "},
        {"sprite{ 'twin.png' }",
         "a.lua:1: twin.png is not there, and several names differ from it in letter case alone"},
        {"\ntext{ 'a', font = 'whole.png' }", "a.lua:2: whole.png: "},
        {"\nrequire 'gone'", "a.lua:2: module \"gone\" not found: there is neither gone.lua nor gone/init.lua"},
        {"require 'broken'", "broken.lua:3: unexpected symbol"},
        {"require 'wide'", "wide.lua:1: the file is saved as UTF-16; save it as UTF-8"},
        {"require 'circular'", "circular.lua:2: module \"circular\" is required again while it loads"},
    };
    check_refusals(cases, COUNT(cases));
    assert_exits(run_brio("inspect", "gone.lua", "--at", "0"), 1, "cannot read gone.lua: No such file");
    assert_exits(run_brio("inspect", ".", "--at", "0"), 1, "cannot read ./main.lua");
    assert_exits(run_brio("inspect", "whole.png", "--at", "0"), 1, "whole.png is no scene");
    write_text("game.html", "<!DOCTYPE html>\n<meta charset=utf-8>");
    assert_exits(run_brio("inspect", "game.html", "--at", "0"), 1, "game.html is no scene");
}

TEST(a_long_path_is_given_whole) {
    const char *path = "a folder with a rather long name/and another inside of it, longer still/scene.lua";
    const char *const scenes[] = {"\nx = = 1", "\nx = nil + 1", "\nrect{ q = 1 }"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        write_text(path, scenes[i]);
        assert_exits(run_brio("inspect", path, "--at", "0"), 1, scratch_format(" %s:2: ", path));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(files_are_found_beside_the_scene_wherever_it_is_run_from),
        scratch_test(a_scene_saved_on_windows_gives_the_same_picture),
        scratch_test(a_file_that_is_missing_damaged_or_ambiguous_is_named_with_the_line),
        scratch_test(a_long_path_is_given_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
