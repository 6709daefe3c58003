/* Fonts through the command: the machine's own, a character that none has, and what a pack takes along. */
#include "app/packs.h"

#define SMALL "scene{ size = {320, 90}, duration = 2, background = '#336699' }\n"

/* Renders to `out` on a machine that has no fonts. */
static outcome render_bare(const char *scene, const char *out, const char *param) {
    write_text("none.conf", "<fontconfig></fontconfig>");
    return run_program((launch){.arguments = ARGUMENTS("render", scene, "--at", "1.5", "--set", param, "-o", out),
                                .environment = ARGUMENTS("FONTCONFIG_FILE=./none.conf", "FONTCONFIG_PATH=.")});
}

static void assert_pack_matches(const char *pack, const char *param) {
    assert_succeeds(run_brio("render", "a.lua", "--at", "1.5", "--set", param, "-o", "a.png"));
    assert_succeeds(render_bare(pack, "b.png", param));
    run_shell("cmp a.png b.png");
}

TEST(a_font_is_a_file_a_family_or_a_list) {
    run_shell("cp '" DEFAULT_FONT "' plain");
    assert_command_prints("local a, b = text{ 'i', font = 'inter' }, text{ 'i', font = { 'Inter', 'plain' } }\n"
                          "local c = text{ 'i', font = 'plain' }\n"
                          "print(a.font, b.font[2], a.width == b.width, c.width == text{ 'i' }.width)\n"
                          "c.font = b.font print(c.width == a.width)",
                          "inter\tplain\ttrue\ttrue\ntrue\n");
    static const char *const cases[][2] = {
        {"\ntext{ 'a', font = 'No Such' }", "a.lua:2: no font family named \"No Such\" is installed"},
        {"text{ 'a', font = { 'Inter', 'gone.ttf' } }", "a.lua:1: gone.ttf"},
        {"text{ 'a', font = { 'Inter', 3 } }", "entry 2 must be the name"},
        {"text{ 'a', font = {} }", "lists 0 fonts"}};
    check_command_refusals(cases, COUNT(cases));
}

TEST(a_character_that_no_font_has_fails_a_render_and_not_a_game) {
    const char *scene = SMALL "local label = text{ 'Name: ' .. (params.name or '宮') }\n"
                              "print(label.width > 0)";
    write_text("a.lua", scene);
    outcome run = check_outcome(render_bare("a.lua", "a.png", "name=宮"), 1, "\"宮\" (U+5BAE)", __FILE__, __LINE__);
    assert_contains(run.err, "a.lua:");
    write_text("a.lua", SMALL "\ntext{ { 'a', { '\\u{10FFFD}', weight = 700 } } }");
    assert_contains(check_outcome(run_brio("render", "a.lua", "-o", "a.png"), 1, "U+10FFFD", __FILE__, __LINE__).err,
                    "a.lua:3");
    run_shell("[ ! -e a.png ]");
    assert_ok(play_scene(scene_desc("text{ '宮' }")));
    assert_contains(scene_log(), "(U+5BAE)");
}

TEST(a_pack_looks_the_same_on_a_machine_without_its_fonts) {
    write_text("a.lua", SMALL
               "local lines = { first = '宮崎 🇯🇵 👍🏽 e\\u{301}', unseen = '\\u{99FF} 👨‍👩‍👧 "
               "1\\u{FE0F}\\u{20E3}' }\n"
               "text{ lines[params.line or 'first'], x = 160, y = 20, size = 23, weight = 700 }\n"
               "text{ function(t) return ('AV %d'):format(t * 6420) .. utf8.char(0x4E00 + t // 1) end,\n"
               "      font = 'Inter', weight = keys{ {0, 100}, {2, 900} }, x = 100, y = 60 }\n"
               "if params.line == 'unseen' then\n"
               "  text{ 'é', font = { 'Inter Display' }, italic = true, x = 290, y = 60 }\n"
               "end");
    assert_succeeds(run_brio("pack", "a.lua", "-o", "a.brio"));
    assert_true(read_file("a.brio").size < 400000);
    assert_contains(run_python("import zipfile\nz = zipfile.ZipFile('a.brio')\n"
                               "print(*[z.read(n).decode() for n in z.namelist() if 'NOTICE' in n])"),
                    "SIL Open Font License");
    assert_pack_matches("a.brio", "line=first");
    assert_succeeds(run_brio("pack", "a.brio", "-o", "b.brio"));
    assert_pack_matches("b.brio", "line=unseen");
}

TEST(a_pack_takes_a_bmfonts_pages_and_no_fonts_that_it_does_not_need) {
    run_shell("cd '" PROJECT_DIR "/tests/fuzz/inputs'; cp font/text.fnt images/page.png \"$OLDPWD\"");
    write_text("a.lua",
               SMALL "-- 宮崎 🎉\ntext{ 'Inter, é, א' } if params.more then text{ 'ab', font = 'text.fnt' } end");
    assert_string_equal(packed_names("a.lua"), "a.lua brio.json page.png text.fnt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_font_is_a_file_a_family_or_a_list),
        scratch_test(a_character_that_no_font_has_fails_a_render_and_not_a_game),
        scratch_test(a_pack_looks_the_same_on_a_machine_without_its_fonts),
        scratch_test(a_pack_takes_a_bmfonts_pages_and_no_fonts_that_it_does_not_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
