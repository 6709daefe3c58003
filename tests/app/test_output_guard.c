/* The files that no output may replace, and the ones that it clears away. */
#include "app/saves.h"
#include "scene/waves.h"
#include "support/effect_texts.h"

#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL "scene{ size = {8, 8}, fps = 10, duration = 0.5 } "
#define render(...) run_brio("render", "a.lua", "-o", __VA_ARGS__)

/* The run is refused, and leaves the file and its folder as they were. */
static void assert_spared(const char *path, const char *words, const char *const *arguments) {
    bytes before = read_file(path);
    const char *names = list_folder(".");
    assert_exits(run_program((launch){.arguments = arguments}), 1, words);
    bytes after = read_file(path);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    assert_string_equal(list_folder("."), names);
}

static void write_art(const char *path, int side) {
    write_png(path, make_picture(side, side, 0x336699ff));
}

TEST(no_output_replaces_what_the_scene_reads_by_any_name) {
    write_art("art.png", 4);
    write_art("art@2x.png", 8);
    write_art("page.png", 4);
    write_art("dot.png", 4);
    write_art("late.png", 4);
    write_wave("beep.wav", 100, 100);
    write_text("atlas.json", "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}},"
                             " \"meta\": {\"image\": \"page.png\"}}");
    write_text("fx.pex", pex_text(NULL));
    write_text("module.lua", "return 1");
    write_text("a.replay", "brio replay 1\n60 end\n");
    write_text("a.lua", SMALL "require 'module' sprite 'art.png' sprite 'atlas.json' effect 'fx.pex' "
                              "after(0.1, function() sound.play 'beep.wav' end) "
                              "after(0.35, function() sprite 'late.png' end)");
    const char *const files[] = {"a.lua",  "module.lua", "art.png",  "art@2x.png", "atlas.json", "page.png",
                                 "fx.pex", "dot.png",    "beep.wav", "late.png",   "a.replay"};
    for (size_t i = 0; i < COUNT(files); i++) {
        assert_true(symlink(files[i], "soft.gif") == 0 && link(files[i], "hard.webp") == 0);
        const char *words = scratch_format("this run reads it, as %s", files[i]);
        assert_spared(files[i], words, ARGUMENTS("render", "a.lua", "--replay=a.replay", "-o", "soft.gif"));
        assert_spared(files[i], words, ARGUMENTS("render", "a.lua", "--replay=a.replay", "-o", "hard.webp"));
        assert_true(unlink("soft.gif") == 0 && unlink("hard.webp") == 0);
    }
    assert_spared("art.png", "art.png: this run reads it", ARGUMENTS("render", "a.lua", "-o", "./art.png"));
    assert_spared("page.png", "this run reads it", ARGUMENTS("render", "a.lua", "-o", "page.png", "--sheet"));
    assert_spared("dot.png", "this run reads it", ARGUMENTS("render", "fx.pex", "-o", "dot.png"));
}

TEST(no_output_replaces_a_file_whose_name_is_computed_later) {
    write_art("late.png", 4);
    write_text("a.lua", SMALL "after(0.35, function() sprite(('LATE'):lower() .. '.png') end)");
    assert_spared("late.png", "this run reads it", ARGUMENTS("render", "a.lua", "-o", "late.png", "--at=1"));
    assert_spared("late.png", "this run reads it", ARGUMENTS("check", "a.lua", "--plot", "late.png"));
}

TEST(no_output_replaces_a_file_that_the_scene_names_but_has_not_read) {
    assert_true(mkdir("show", 0777) == 0 && mkdir("show/lib", 0777) == 0);
    const char *const cases[][2] = {
        {"show/art.png", "main.lua names \"art.png\""},
        {"show/two.png", "slides.lua names \"Two.PNG\""},
        {"show/hero.png", "names \"hero.atlas\""},
        {"show/logo.png", "--set names \"logo.png\""},
    };
    write_text("show/lib/slides.lua", "return { 'Two.PNG' }");
    write_text("show/main.lua", SMALL "local slides = require 'lib.slides' -- not 'poster.png'\n"
                                      "after(1, function() sprite 'art.png' sprite(slides[1]) sprite 'hero.atlas'\n"
                                      "                    sprite(params.logo) end)");
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *path = cases[i][0];
        write_art(path, 4);
        assert_spared(path, cases[i][1], ARGUMENTS("render", "show", "--set=logo=logo.png", "--at=0", "-o", path));
        assert_spared(path, cases[i][1], ARGUMENTS("check", "show/main.lua", "--set=logo=logo.png", "--plot", path));
    }
    /* The same name in another folder, and a name in a comment, are not the scene's files. */
    write_art("art.png", 4);
    write_art("show/poster.png", 4);
    assert_succeeds(run_brio("render", "show", "-o", "art.png"));
    assert_succeeds(run_brio("render", "show", "-o", "show/poster.png"));
}

TEST(a_render_that_the_scene_reads_is_an_input_too) {
    write_text("a.lua", SMALL);
    assert_succeeds(render("s.png", "--sheet"));
    assert_succeeds(render("%d.png"));
    write_text("a.lua", SMALL "sprite 's.json' after(0.15, function() sprite '4.png' end)");
    assert_spared("s.json", "this run reads it", ARGUMENTS("render", "a.lua", "-o", "s.png", "--sheet"));
    assert_spared("4.png", "4.png: this run reads it", ARGUMENTS("render", "a.lua", "-o", "%d.png"));
    assert_spared("4.png", "4.png: this run reads it", ARGUMENTS("render", "a.lua", "-o", "%d.png", "--duration=0.3"));
}

TEST(a_sheet_replaces_only_a_sheets_json) {
    write_text("a.lua", SMALL);
    const char *const others[] = {"{\"tiles\": [1, 2]}", "{\"frames\": {}, \"meta\": {\"app\": \"Aseprite\"}}",
                                  "notes"};
    for (size_t i = 0; i < COUNT(others); i++) {
        write_text("level.json", others[i]);
        assert_spared("level.json", "level.json: the file that is there is not",
                      ARGUMENTS("render", "a.lua", "-o", "level.png", "--sheet"));
    }
    write_text("level.json", "\xef\xbb\xbf{\r\n\"meta\": {\"brio\": {\"version\": 1}}}");
    assert_succeeds(render("level.png", "--sheet"));
    assert_succeeds(render("level.png", "--sheet", "--fps=20"));
    assert_contains(read_file("level.json").data, "\"fps\": 20");
}

TEST(a_whole_render_leaves_exactly_its_own_sequence) {
    static const uint8_t of_the_first_release[] = {
        0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
        0x52, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x02, 0x08, 0x02, 0x00, 0x00, 0x00, 0xfd,
        0xd4, 0x9a, 0x73, 0x00, 0x00, 0x00, 0x11, 0x49, 0x44, 0x41, 0x54, 0x08, 0x5b, 0x63, 0xfa,
        0xcf, 0xc0, 0x00, 0x44, 0x4c, 0x0c, 0x60, 0x00, 0x00, 0x17, 0x21, 0x02, 0x03, 0xab, 0xed,
        0x1c, 0x01, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};
    const char *const scenes[] = {SMALL, SMALL "scene{ size = {1, 1}, background = 'transparent' }"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        write_text("a.lua", scenes[i]);
        assert_succeeds(render("out/f%%%02d0.png"));
        write_bytes("out/f%1000.png", of_the_first_release, sizeof of_the_first_release);
        write_art("out/f%30.png", 4);
        write_art("out/g%040.png", 4);
        assert_succeeds(render("out/f%%%02d0.png", "--frames", "0:1", "--duration=0.2"));
        assert_true(file_exists("out/f%040.png"));
        assert_contains(assert_succeeds(render("out/f%%%02d0.png", "--duration=0.2")).err, "removed 4 old frames");
        assert_string_equal(list_folder("out"), "f%000.png f%010.png f%30.png g%040.png");
    }
}

TEST(a_sequence_spares_pictures_that_brio_did_not_render) {
    write_text("a.lua", SMALL);
    write_art("2024.png", 8);
    assert_spared("2024.png", "2024.png: it is in the sequence", ARGUMENTS("render", "a.lua", "-o", "%04d.png"));
    assert_succeeds(render("%04d.png", "--frames", "0:5"));
    /* A frame that somebody has retouched is theirs. */
    picture frame = read_png("0003.png");
    set_pixel(frame, 1, 1, 0xff0000ff);
    write_png("0003.png", frame);
    assert_spared("0003.png", "0003.png: it is in the sequence",
                  ARGUMENTS("render", "a.lua", "-o", "%04d.png", "--frames", "2:4"));
    assert_succeeds(render("%04d.png", "--frames", "0:3"));
}

TEST(renders_of_parts_share_a_folder_at_the_same_time) {
    write_text("a.lua", "scene{ size = {8, 8}, fps = 10, duration = 8 }");
    for (int round = 0; round < 2; round++) {
        process parts[8];
        for (int i = 0; i < 8; i++) {
            const char *frames = scratch_format("--frames=%d:%d", 10 * i, 10 * i + 10);
            parts[i] = start_program((launch){.arguments = ARGUMENTS("render", "a.lua", "-o", "out/%02d.png", frames)});
        }
        for (int i = 0; i < 8; i++) assert_succeeds(finish_program(parts[i]));
        assert_int_equal(strlen(list_folder("out")), 80 * strlen("00.png ") - 1);
    }
}

static size_t count_matches(const char *pattern) {
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(the_next_render_clears_what_a_killed_one_left_and_nothing_else) {
    write_text("a.lua", SMALL);
    write_text("slow.lua", SMALL "after(0.25, function() print('stuck') while true do end end)");
    write_text("out/.brio-backup/new-1", "mine");
    write_text("out/.brio-backup/notes", "mine");
    process running =
        start_program((launch){.arguments = ARGUMENTS("render", "slow.lua", "-o", "out/%d.png", "--script-time=600")});
    await_words(running, "stuck");
    kill(running.id, SIGSTOP);
    outcome meanwhile = render("out/a.gif");
    size_t kept = count_matches("out/.brio-*/new-0");
    kill(running.id, SIGKILL);
    assert_int_equal(finish_program(running).status, 128 + SIGKILL);
    assert_succeeds(meanwhile);
    assert_int_equal(kept, 1);
    write_text("out/.brio-Ab3xYz/new-0", "of a release that took no lock");
    assert_succeeds(render("out/a.gif"));
    assert_string_equal(list_folder("out"), ".brio-backup a.gif");
    assert_string_equal(list_folder("out/.brio-backup"), "new-1 notes");
}

TEST(a_read_only_folder_is_not_said_to_be_missing) {
    if (geteuid() == 0) skip(); /* root may write anywhere */
    write_text("a.lua", SMALL);
    assert_int_equal(mkdir("out", 0555), 0);
    const char *const names[] = {"out/a.gif", "out/%d.png", "out/new/%d.png"};
    for (size_t i = 0; i < COUNT(names); i++) assert_exits(render(names[i]), 1, "Permission denied");
}

TEST(a_recording_replaces_only_a_replay) {
    write_art("art.png", 4);
    write_text("level.txt", "a level that is not read today");
    write_text("a.lua", OPEN "store.set('coins', 5) after(0.05, quit)");
    assert_exits(run_brio("play", "a.lua", "--record", "art.png"), 2, "such as run.replay");
    assert_exits(finish_program(start_on_display(ARGUMENTS("play", "a.lua", "--record", "level.txt"))), 1, "no replay");
    assert_string_equal(read_file("level.txt").data, "a level that is not read today");
    assert_int_equal(link(SAVE, "save.replay"), 0);
    assert_exits(finish_program(start_on_display(ARGUMENTS("play", "a.lua", "--record", "save.replay"))), 1,
                 "this run reads it");
    assert_int_equal(unlink("save.replay"), 0);
    assert_string_equal(ask_save("SELECT value FROM saved_values"), "5\n");

    write_text("a.lua", SMALL "after(0.05, quit)");
    write_text("take", "# by hand\r\n Brio  Replay 1\r\n60 end\r\n");
    play_to_end("--record", "take");
    assert_contains(read_file("take").data, "tick_rate 120\n");
}

TEST(an_exported_run_replaces_only_a_run) {
    write_text("a.lua",
               OPEN "runs.define{ read = function() return {} end, start = function() end, "
                    "step = function(run) run:finish(1) end } "
                    "after(0.05, function() runs.begin{ on_finish = function(run) run:save 'A' quit() end } end)");
    play_to_end("--seed=1");
    write_text("notes", "mine");
    assert_exits(run_brio("scores", "a.lua", "--export=1", "-o", "a.lua"), 2, "such as best.briorun");
    assert_spared(SAVE, "this run reads it", ARGUMENTS("scores", "a.lua", "--export=1", "-o", SAVE));
    assert_spared("notes", "is no run", ARGUMENTS("scores", "a.lua", "--export=1", "-o", "notes"));
    for (int i = 0; i < 2; i++) assert_succeeds(run_brio("scores", "a.lua", "--export=1", "-o", "best"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(no_output_replaces_what_the_scene_reads_by_any_name),
        scratch_test(no_output_replaces_a_file_whose_name_is_computed_later),
        scratch_test(no_output_replaces_a_file_that_the_scene_names_but_has_not_read),
        scratch_test(a_render_that_the_scene_reads_is_an_input_too),
        scratch_test(a_sheet_replaces_only_a_sheets_json),
        scratch_test(a_whole_render_leaves_exactly_its_own_sequence),
        scratch_test(a_sequence_spares_pictures_that_brio_did_not_render),
        scratch_test(renders_of_parts_share_a_folder_at_the_same_time),
        scratch_test(the_next_render_clears_what_a_killed_one_left_and_nothing_else),
        scratch_test(a_read_only_folder_is_not_said_to_be_missing),
        display_test(a_recording_replaces_only_a_replay),
        display_test(an_exported_run_replaces_only_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
