/* Text from files and params is shown, and never obeyed by a terminal. */
#include "app/scenes.h"

#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Sets the window's title; then a carriage return, DEL, C1's CSI and a right-to-left override. */
#define CONTROLS "\x1b]0;x\x07\r\x7f\xc2\x9b\xe2\x80\xae\xe2\x80\xac"
#define SHOWN "\\x1b]0;x\\x07\\x0d\\u007f\\u009b\\u202e\\u202c"

static const char param[] = "--set=text=" CONTROLS;

TEST(print_and_messages_escape_controls_and_keep_all_other_text) {
    assert_command_prints("print('\\0\\x9b\\xff\\xe2\\x80', 'é宮😀\\nليلى', '\\xc0\\x9b')",
                          "\\x00\\x9b\\xff\\xe2\\x80\té宮😀\nليلى\t\\xc0\\x9b\n");
    const char *const scenes[] = {"error(params.text)", "sprite(params.text)", "rect{ color = params.text }"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        write_text("a.lua", scenes[i]);
        assert_exits(run_brio("inspect", "a.lua", "--at=0", param), 1, SHOWN);
    }
    assert_exits(run_brio("inspect", CONTROLS ".lua", "--at=0"), 1, SHOWN ".lua");
    write_text("a.replay", "brio replay 1\n1 down \"\\x1b]0;x\\x07\"\n2 end\n");
    assert_exits(run_brio("inspect", "a.lua", "--at=0", "--replay=a.replay"), 1, "\\x1b]0;x\\x07");
}

TEST(a_character_is_judged_whole_wherever_a_buffer_ends) {
    enum { REPEATS = 9000 };
    write_text("a.lua", scratch_format("group{ name = ('\\u{202e}😀é'):rep(%d) }", REPEATS));
    const char *at = strstr(assert_succeeds(run_brio("inspect", "a.lua", "--at=0")).out, "\\u202e");
    const char *unit = "\\u202e😀é";
    for (int i = 0; i < REPEATS; i++, at += strlen(unit)) assert_memory_equal(at, unit, strlen(unit));
}

TEST(reports_escape_a_nodes_name_and_json_keeps_its_value) {
    write_text("a.lua", "scene{ size = {16, 16}, loop = 1 } "
                        "rect{ name = params.text, width = 4, height = 4, x = function(t) return 9 * t end }");
    assert_contains(assert_exits(run_brio("check", "a.lua", param), 1, "seam").out, SHOWN);
    const char *const texts[] = {run_brio("check", "a.lua", "--json", param).out,
                                 run_brio("inspect", "a.lua", "--at=0", param).out};
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_null(strpbrk(texts[i], "\x1b\x07\r\x7f\x9b\xae"));
        json_t *root = json_loads(texts[i], 0, NULL), *list = json_object_get(root, i ? "nodes" : "seams");
        assert_string_equal(json_string_value(json_object_get(json_array_get(list, 0), "name")), CONTROLS);
        json_decref(root);
    }
}

TEST(the_words_of_ffmpeg_are_escaped) {
    write_text("a.lua", "scene{ size = {16, 16} }");
    write_text("bin/ffmpeg", "#!/bin/sh\nprintf 'out\\033[2J'; printf 'err\\033[2J\\n' >&2; exit 1\n");
    assert_int_equal(chmod("bin/ffmpeg", 0755), 0);
    launch how = {.arguments = ARGUMENTS("render", "a.lua", "-o", "a.mp4"), .environment = ARGUMENTS("PATH=bin")};
    assert_string_equal(assert_exits(run_program(how), 1, "out\\x1b[2Jerr\\x1b[2J\n").out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(print_and_messages_escape_controls_and_keep_all_other_text),
        scratch_test(a_character_is_judged_whole_wherever_a_buffer_ends),
        scratch_test(reports_escape_a_nodes_name_and_json_keeps_its_value),
        scratch_test(the_words_of_ffmpeg_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
