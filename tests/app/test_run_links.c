/* Runs as links: sharing them, and opening them as they arrive. */
#include "app/saves.h"

/* The bot leans by -0.25 and 0.5 in turn, and presses on every third of 20 steps: 2.5 + 7 points. */
#define RULES                                                                                                          \
    OPEN "runs.define{ buttons = { 'hit' }, axes = { 'lean' }, start = function(run) run.data = 0 end,\n"              \
         "  read = function(run) return { hit = run.ticks % 3 == 0, lean = run.ticks % 2 == 0 and -0.25 or 0.5 } "     \
         "end,\n"                                                                                                      \
         "  step = function(run) run.data = run.data + run:axis 'lean' + (run:pressed 'hit' and 1 or 0)\n"             \
         "    if run.ticks == (run.params.ticks or 20) then run:finish(run.data) end end }\n"

static const char *shared(const char *params, const char *options) {
    write_text("a.lua", scratch_format("%s runs.begin{ params = { %s }, on_finish = function(run) "
                                       "print(runs.share(run:save('Ada').id, { %s })) end }",
                                       RULES, params, options));
    outcome run = assert_succeeds(run_brio("inspect", "a.lua", "--at", "100"));
    write_text("a.lua", RULES);
    return scratch_format("%.*s", (int)strcspn(run.err, "\n"), run.err);
}

static outcome import(const char *link) {
    return run_brio("scores", "a.lua", "--import", link);
}

TEST(a_link_carries_a_run_that_earns_its_score_however_often_it_is_opened) {
    const char *link = shared("", "address = 'https://example.org/game/', name = 'Zoë <b>'");
    assert_ptr_equal(strstr(link, "https://example.org/game/#run="), link);
    const char *row = assert_succeeds(import(link)).out;
    assert_contains(row, "\"score\": 9.5");
    assert_contains(row, " <b>");
    assert_string_equal(assert_succeeds(import(link)).out, row);
    assert_string_equal(ask_save("select count(*) from scores"), "1\n");
}

TEST(a_link_is_read_out_of_the_message_around_it) {
    const char *link = shared("", "");
    write_text("mail.txt", scratch_format("Beat this (%.50s\r\n  %s). Bye", link, link + 50));
    assert_contains(assert_succeeds(import("mail.txt")).out, "\"Ada\"");
}

TEST(a_link_holds_the_run_and_nothing_else) {
    write_text("link", shared("", "") + strlen("#run="));
    const char *script = "import base64; b = base64.urlsafe_b64decode(open('link').read() + '==');"
                         "import json; f = json.loads(b[2:2 + b[1]]); f[5] = 0; print(b[0], f, b[2 + b[1]])";
    /* The axis changes 20 times, and the button 14. */
    assert_string_equal(run_program((launch){.program = "python3", .arguments = ARGUMENTS("-c", script)}).out,
                        "1 ['game', 1, 120, ['hit'], ['lean'], 0, {}, 20, 9.5, None, 'Ada', '1970-01-01'] 34\n");
}

TEST(a_damaged_oversized_or_foreign_link_is_refused_as_such) {
    const char *link = shared("", "");
    const int length = (int)strlen(link);
    for (int at = 5; at < length - 1; at += 37) {
        assert_exits(import(scratch_format("%.*s", at, link)), 1, "the link is damaged");
        const char *changed = scratch_format("%.*s%c%s", at, link, link[at] == 'x' ? 'y' : 'x', link + at + 1);
        assert_exits(import(changed), 1, "the link is damaged");
    }
    assert_exits(import(scratch_format("%s%070000d", link, 0)), 1, "the link is too long");
    write_text("b.lua", "store.open 'other' runs.define{ read = print, start = print, step = print }");
    assert_exits(run_brio("scores", "b.lua", "--import", link), 1, "a run of another game");
    assert_string_equal(assert_succeeds(run_brio("scores", "a.lua", "--board", "friends")).out, "");
}

TEST(a_run_that_is_too_long_for_a_link_says_so) {
    assert_string_equal(shared("ticks = 7000", ""), "nil\tthe run is too long for a link, but can be exported");
}

TEST(the_window_shares_to_the_clipboard_and_imports_what_is_pasted) {
    write_text("a.lua", RULES "function runs.on_import(row) print('got', row.name, row.score) quit() end\n"
                              "runs.begin{ on_finish = function(run) runs.share(run:save('Ada').id)\n"
                              "  window.title = 'shared' end }");
    process player = start_on_display(ARGUMENTS("play", "a.lua", "--no-reload"));
    await_window("shared");
    use_hands("key", "ctrl+v");
    assert_contains(assert_succeeds(finish_program(player)).err, "got\tAda\t9.5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_link_carries_a_run_that_earns_its_score_however_often_it_is_opened),
        scratch_test(a_link_is_read_out_of_the_message_around_it),
        scratch_test(a_link_holds_the_run_and_nothing_else),
        scratch_test(a_damaged_oversized_or_foreign_link_is_refused_as_such),
        scratch_test(a_run_that_is_too_long_for_a_link_says_so),
        display_test(the_window_shares_to_the_clipboard_and_imports_what_is_pasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
