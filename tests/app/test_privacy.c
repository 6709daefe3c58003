/* What leaves the machine: names and paths in files that people share, and links. */
#include "app/saves.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOGIN "USER=quentin"
#define RULES                                                                                                          \
    OPEN "runs.define{ read = function() return {} end,\n"                                                             \
         "  start = function(run) assert(not run.params.bad, 'bad course') end,\n"                                     \
         "  step = function(run) run:finish(7) end }\n"

static const char *here(void) {
    return getcwd(scratch_allocate(4096), 4096);
}

static const char *play_as_quentin(const char *const *arguments) {
    return assert_succeeds(finish_program(start_on_display_with(LOGIN, arguments))).err;
}

static void assert_private(const char *path) {
    assert_null(strstr(read_file(path).data, "quentin"));
    assert_null(strstr(read_file(path).data, here()));
}

TEST(no_login_name_or_path_gets_into_a_score_a_run_or_a_replay) {
    write_text("a.lua", RULES "runs.begin{ on_finish = function(run) local row = run:save()\n"
                              "  print(row.name, store.add_score('b', { score = 1 }).name) runs.export(row.id)\n"
                              "  quit() end }");
    const char *said = play_as_quentin(ARGUMENTS("play", "a.lua", "--record", "a.replay"));
    assert_contains(said, "player\tplayer\n");
    const char *path = strstr(said, "exported /") + strlen("exported ");
    path = scratch_format("%.*s", (int)strcspn(path, "\n"), path);
    assert_private(path);
    assert_private("a.replay");

    json_t *run = json_load_file(path, 0, NULL);
    json_object_set_new(run, "params", json_pack("{sb}", "bad", 1));
    json_dump_file(run, "bad.briorun", 0);
    json_decref(run);
    play_as_quentin(ARGUMENTS("play", scratch_format("%s/a.lua", here()), "--record", "a.replay", "--import",
                              scratch_format("%s/bad.briorun", here())));
    assert_contains(read_file("a.replay").data, "bad course");
    assert_private("a.replay");
}

TEST(a_login_name_in_an_old_save_is_set_aside) {
    printed_in_window(RULES "runs.begin{ on_finish = function(run) run:save 'quentin'\n"
                            "  store.add_score('mine', { score = 1, name = 'Ada' }) quit() end }");
    ask_save("ALTER TABLE scores DROP COLUMN former_name; PRAGMA user_version = 2");
    write_text("a.lua", RULES "for _, row in ipairs(store.scores 'mine') do print(row.name) end runs.watch(1) quit()");
    assert_contains(play_as_quentin(ARGUMENTS("play", "a.lua", "--record", "a.replay")), "player\nAda\n");
    assert_private("a.replay");
    assert_succeeds(run_brio("scores", "a.lua", "--export", "1", "-o", "a.briorun"));
    assert_private("a.briorun");
    assert_succeeds(run_brio("scores", "a.lua", "--import", "a.briorun"));
    assert_string_equal(ask_save("SELECT former_name FROM scores WHERE id = 1"), "quentin\n");
}

TEST(a_scene_cannot_learn_its_folder_from_an_error_or_a_module) {
    const char *const folders[] = {"q", "a folder whose name is so long that Lua cuts it down to its end/quentin"};
    for (size_t i = 0; i < COUNT(folders); i++) {
        const char *path = scratch_format("%s/%s/a.lua", here(), folders[i]);
        write_text(scratch_format("%s/part.lua", folders[i]), "return select(2, ...)");
        write_text(path, "local function fail() error 'x' end\n"
                         "print(pcall(fail)) xpcall(fail, print) print(coroutine.resume(coroutine.create(fail)))\n"
                         "print(load(fail)) print((require 'part'))\n"
                         "pcall(function() local _ <close> = setmetatable({}, { __close = function(_, problem)\n"
                         "  print(problem) end }) fail() end)\n"
                         "print(pcall(sprite, { image = 'gone.png' })) print(pcall(require, 'gone'))");
        const char *said = assert_succeeds(run_brio("inspect", path, "--at", "0")).err;
        assert_contains(said, "false\ta.lua:1: x\na.lua:1: x\nfalse\ta.lua:1: x\nnil\ta.lua:1: x");
        assert_contains(said, "\npart.lua\na.lua:1: x\n");
        assert_contains(said, " gone.png");
        assert_null(strstr(said, "quentin"));
        assert_null(strstr(said, here()));
    }
}

/* SDL hands a link to the xdg-open on the PATH, and this is the only one there. */
static process play_with_opener(const char *const *arguments) {
    write_text("bin/xdg-open", "#!/bin/sh\nprintf '%s\\n' \"$@\" >> opened\n");
    chmod("bin/xdg-open", 0755);
    return start_on_display_with(scratch_format("PATH=%s/bin", here()), arguments);
}

static const char *await_opened(void) {
    for (int tries = 0; !file_exists("opened") || !read_file("opened").size;) keep_waiting(&tries, "the link");
    return read_file("opened").data;
}

TEST(a_link_is_opened_once_the_user_has_agreed_and_never_by_a_replay) {
    write_text("a.lua", "scene{ size = {8, 8} } after(1, function() open_link 'http://past.invalid' end)\n"
                        "after(2.05, function() open_link 'HTTPS://a.invalid/?q=$(x);&b=`y`\\u{202e}' quit() end)");
    process running = play_with_opener(ARGUMENTS("play", "a.lua", "--at", "2", "--record", "r"));
    await_window("open the link?");
    await_size(480, 270);
    assert_false(file_exists("opened"));
    use_hands("key", "Tab", "Return");
    assert_succeeds(finish_program(running));
    await_opened();
    running = play_with_opener(ARGUMENTS("play", "a.lua", "--at", "2", "--replay", "r"));
    await_window("end of the replay");
    close_window();
    assert_succeeds(finish_program(running));
    assert_string_equal(read_file("opened").data, "HTTPS://a.invalid/?q=$(x);&b=`y`%E2%80%AE\n");
}

TEST(presses_that_were_meant_for_the_game_are_no_consent) {
    write_text("a.lua", "scene{ size = {64, 64} } window.title = 'playing'\n"
                        "every(1 / 120, function() if input.held 'a' then open_link 'https://a.invalid' end end)");
    process running = play_with_opener(ARGUMENTS("play", "a.lua"));
    await_window("playing");
    use_hands("keydown", "a");
    await_window("(link)");
    use_hands("sleep", "1.5", "key", "Right", "Return", "Tab", "Return", "keyup", "a");
    await_window("open the link?");
    use_hands("key", "Return"); /* on Cancel */
    await_window("playing - Brio");
    await_size(64, 64);
    close_window();
    assert_succeeds(finish_program(running));
    assert_false(file_exists("opened"));
}

TEST(a_long_address_is_opened_only_after_its_last_page) {
    write_text("a.lua", "scene{ size = {64, 64} } open_link('https://a.invalid/' .. ('x'):rep(700)) quit()");
    process running = play_with_opener(ARGUMENTS("play", "a.lua"));
    await_window("open the link?");
    use_hands("key", "Tab", "Return", "keydown", "a");
    await_window("(link)");
    use_hands("keyup", "a");
    await_window("open the link?");
    assert_false(file_exists("opened"));
    use_hands("key", "Return");
    assert_succeeds(finish_program(running));
    assert_int_equal(strlen(await_opened()), strlen("https://a.invalid/\n") + 700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(no_login_name_or_path_gets_into_a_score_a_run_or_a_replay),
        display_test(a_login_name_in_an_old_save_is_set_aside),
        scratch_test(a_scene_cannot_learn_its_folder_from_an_error_or_a_module),
        display_test(a_link_is_opened_once_the_user_has_agreed_and_never_by_a_replay),
        display_test(presses_that_were_meant_for_the_game_are_no_consent),
        display_test(a_long_address_is_opened_only_after_its_last_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
