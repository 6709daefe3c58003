/* Packed games. The Linux runtime here links the system's libraries, and a program without code stands in for Windows'.
 */
#include "app/packs.h"
#include "app/saves.h"

#include <sys/stat.h>
#include <unistd.h>

#define pack(...) run_brio("pack", "game", "--runtimes", "runtimes", "-o", __VA_ARGS__)
#define GAME "./my gäme.x86_64"
#define run_game(...) run_program((launch){.program = GAME, .arguments = ARGUMENTS(__VA_ARGS__)})

static void write_game(const char *lua) {
    write_text("game/main.lua", lua);
    write_text("runtimes/linux/NOTICES.txt", "Lua: MIT");
    assert_int_equal(symlink(GAME_RUNTIME, "runtimes/linux/game.x86_64"), 0);
}

static process start_game(void) {
    return launch_on_display((launch){.program = GAME, .arguments = ARGUMENTS("--no-gpu")});
}

TEST(every_key_is_the_games_and_its_save_lasts) {
    write_game(OPEN "scene.background = params.color window.title = 'Working title'\n"
                    "local plays = store.get('plays', 0) + 1 store.set('plays', plays) print('play', plays)\n"
                    "rect{ width = 1, height = 1, scripts = { { init = function() for _, key in ipairs{ 'f1', 'f4', "
                    "'f5', 'f11', 'f12', 'escape' } do\n"
                    "  print('press ' .. key) repeat wait() until input.pressed(key) end\n"
                    "  window.title = 'Level 2' end } } }");
    assert_succeeds(pack(GAME, "--title", "Night Run", "--set", "color=#204060"));
    run_shell("rm -r game runtimes");
    process game = start_game();
    await_window("Night Run");
    await_pixel(32, 32, 0x204060ff);
    const char *const keys[][2] = {{"f1", "F1"},   {"f4", "F4"},   {"f5", "F5"},
                                   {"f11", "F11"}, {"f12", "F12"}, {"escape", "Escape"}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        await_words(game, scratch_format("press %s\n", keys[i][0]));
        press_key(keys[i][1]);
    }
    await_window("Level 2");
    use_hands("key", "alt+Return");
    assert_true(await_fullscreen_request());
    close_window();
    assert_succeeds(finish_program(game));
    assert_string_equal(list_folder("."), "data my gäme.x86_64");

    game = start_game();
    await_window("Night Run");
    close_window();
    assert_contains(assert_succeeds(finish_program(game)).err, "play\t2\n");
}

TEST(an_error_stays_in_the_window_with_its_line_until_escape) {
    write_game("scene{ size = {500, 200} }\nevery(1 / 120, function() if input.held 'x' then\nerror 'oops' end end)");
    assert_succeeds(pack(GAME));
    process game = start_game();
    await_window("game");
    use_hands("keydown", "x");
    await_pixel(250, 16, 0x2a1216ff);
    press_key("Escape");
    assert_string_equal(assert_exits(finish_program(game), 1, "").err, "brio: ./main.lua:3: oops\n");
}

TEST(pack_warns_of_a_server_that_the_game_cannot_use) {
    write_game(OPEN "runs.define{ buttons = { 'a' }, read = function() return {} end, start = function() end, "
                    "step = function() end }");
    assert_contains(assert_succeeds(pack(GAME, "--server", "http://localhost")).err, "--server has no effect");
    write_text("game/brio.json", "{\"brio\": 1, \"server\": \"http://localhost\"}");
    assert_string_equal(assert_succeeds(pack(GAME)).err, "");
    assert_string_equal(assert_succeeds(pack("a.brio", "--server", "http://localhost")).err, "");
    write_text("game/main.lua", "");
    assert_contains(assert_succeeds(pack("a.brio")).err, "does not call runs.define");
}

TEST(a_game_tells_its_version_and_licences_and_knows_when_it_is_damaged) {
    write_game("");
    write_text("game/LICENSE", "Mine.");
    write_text(GAME, "an old file, which could not be run");
    assert_int_equal(chmod(GAME, 0640), 0);
    assert_succeeds(pack(GAME, "--version", "1.2"));
    assert_succeeds(pack("again.x86_64", "--version", "1.2"));
    run_shell("cmp again.x86_64 '" GAME "' && test -x again.x86_64 && test $(stat -c %a '" GAME "') = 750");
    assert_string_equal(zip_names(GAME), "NOTICES.txt about.json icon.rgba scene.brio");

    run_shell("echo a signature >>'" GAME "'");
    assert_string_equal(assert_succeeds(run_game("--version")).out, "game 1.2\n");
    assert_string_equal(assert_succeeds(run_game("--licences")).out, "game 1.2\n\nLICENSE\n\nMine.\n\nLua: MIT");
    assert_exits(run_game("--record"), 2, "unknown option");
    assert_exits(run_game("--fullscreen"), 1, "there is no display to open a window on\n");
    run_shell("truncate -s -100 '" GAME "'");
    assert_exits(run_game("--version"), 1, "damaged, or cut short");
    assert_exits(run_program((launch){.program = GAME_RUNTIME, .arguments = ARGUMENTS("--help")}), 1, "without a game");
}

TEST(without_a_good_runtime_the_old_output_stays) {
    write_text("game/main.lua", "");
    write_text("a.exe", "old");
    assert_exits(pack("a.exe"), 1, "run `./dev runtimes windows`");
    assert_exits(pack("a.x86_64"), 1, "run `./dev runtimes linux`");
    write_text("runtimes/windows/game.exe", "MZ");
    write_text("runtimes/linux/game.x86_64", "\177ELF");
    assert_exits(pack("a.exe"), 1, "damaged, or of another version; `./dev runtimes windows`");
    assert_exits(pack("a.x86_64"), 1, "damaged, or of another version; `./dev runtimes linux`");
    assert_string_equal(read_file("a.exe").data, "old");
    assert_string_equal(list_folder("."), "a.exe game runtimes");
}

/* pefile, wrestool and ImageMagick read it. */
TEST(an_exe_has_its_icon_title_version_and_manifest_as_resources) {
    write_text("game/main.lua", "scene{ size = {64, 64}, background = '#204060' }");
    write_text("runtimes/windows/NOTICES.txt", "");
    run_shell("printf '<brio payload 1>\\0\\0\\0\\0\\0\\0\\0\\0' >place &&"
              "ld -m i386pep -s -e 0 -b binary place -o runtimes/windows/game.exe");
    assert_succeeds(pack("a.exe", "--title", "Zoë's 🐟", "--version", "v1.20.300-beta 4"));
    const char *script =
        "import pefile, xml.dom.minidom, zipfile, io, struct\n"
        "pe = pefile.PE('a.exe'); fixed = pe.VS_FIXEDFILEINFO[0]; data = open('a.exe', 'rb').read()\n"
        "print(*divmod(fixed.FileVersionMS, 65536), *divmod(fixed.ProductVersionLS, 65536))\n"
        "table = pe.FileInfo[0][0].StringTable[0]; at = table.entries_offsets[b'ProductName'][1]\n"
        "print(table.entries[b'FileVersion'].decode(), data[at:at + 16].decode('utf-16'))\n"
        "place = pe.DIRECTORY_ENTRY_RESOURCE.entries[-1].directory.entries[0].directory.entries[0].data.struct\n"
        "manifest = xml.dom.minidom.parseString(pe.get_data(place.OffsetToData, place.Size))\n"
        "print(*[manifest.getElementsByTagName(n)[0].firstChild.data for n in ('activeCodePage', 'dpiAwareness')])\n"
        "offset, size = struct.unpack_from('<II', data, data.index(b'<brio payload 1>') + 16)\n"
        "print(offset == pe.get_overlay_data_start_offset(), "
        "zipfile.ZipFile(io.BytesIO(data[offset:][:size])).namelist())";
    assert_string_equal(
        assert_succeeds(run_program((launch){.program = "/usr/bin/python3", .arguments = ARGUMENTS("-c", script)})).out,
        "1 20 300 0\nv1.20.300-beta 4 Zoë's 🐟\nUTF-8 PerMonitorV2\nTrue ['NOTICES.txt', 'about.json', 'scene.brio']\n");
    run_shell(
        "wrestool -x -t 14 a.exe -o a.ico && identify -format '%w:%[hex:p{8,8}] ' a.ico | sed 's/FF / /g' >icons");
    assert_string_equal(read_file("icons").data,
                        "16:204060 20:204060 24:204060 32:204060 40:204060 48:204060 64:204060 256:204060 ");
    assert_exits(pack("a.exe", "--title", scratch_format("%01001d", 0)), 1, "limit of 1000 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(every_key_is_the_games_and_its_save_lasts),
        display_test(an_error_stays_in_the_window_with_its_line_until_escape),
        scratch_test(pack_warns_of_a_server_that_the_game_cannot_use),
        scratch_test(a_game_tells_its_version_and_licences_and_knows_when_it_is_damaged),
        scratch_test(without_a_good_runtime_the_old_output_stays),
        scratch_test(an_exe_has_its_icon_title_version_and_manifest_as_resources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
