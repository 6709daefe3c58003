/* The command line: help, and every way to get it wrong. */
#include "app/program.h"

#include <fcntl.h>
#include <unistd.h>

#define SCENE "scene{ size = {8, 4}, duration = 1, fps = 10 }"

typedef struct mistake {
    const char *words; /* in the message */
    const char *arguments[10];
} mistake;

static void assert_all_refused(const mistake *mistakes, size_t count) {
    write_text("a.lua", SCENE);
    for (size_t i = 0; i < count; i++) {
        outcome run = assert_exits(run_program((launch){.arguments = mistakes[i].arguments}), 2, mistakes[i].words);
        assert_contains(run.err, "--help");
        assert_int_equal(run.out_size, 0);
        assert_string_equal(list_folder("."), "a.lua");
    }
}

TEST(the_version_is_the_librarys) {
    assert_string_equal(assert_succeeds(run_brio("--version")).out, scratch_format("brio %s\n", brio_version()));
}

TEST(every_command_has_a_help_page_with_examples) {
    const char *overview = assert_succeeds(run_brio("--help")).out;
    assert_string_equal(assert_succeeds(run_brio("-h")).out, overview);
    const char *const pages[][2] = {
        {"render", "frames/%04d.png"}, {"inspect", "--particles"}, {"play", "Esc"}, {"reference", "--definitions"}};
    for (size_t i = 0; i < COUNT(pages); i++) {
        const char *name = pages[i][0], *example = scratch_format("  brio %s ", name);
        const char *page = assert_succeeds(run_brio(name, "--help")).out;
        assert_contains(page, pages[i][1]);
        assert_contains(page, "Examples:");
        assert_contains(strstr(page, "Examples:"), example);
        assert_contains(strstr(overview, "Examples:"), example);
        assert_string_equal(assert_succeeds(run_brio("help", name)).out, page);
    }
}

TEST(an_unknown_word_suggests_the_nearest) {
    const mistake mistakes[] = {
        {"no command", {NULL}},
        {"unknown command \"rendr\"; did you mean render?", {"rendr", "a.lua"}},
        {"did you mean inspect?", {"help", "inspcet"}},
        {"unknown option \"--verison\"; did you mean --version?", {"--verison"}},
        {"the command comes first, before \"--seed\": brio render ...", {"--seed", "3", "render", "a.lua"}},
        {"the command comes first, before \"a.lua\": brio play ...", {"a.lua", "play"}},
        {"the command comes first, before \"-o\": brio COMMAND ...", {"-o", "a.png", "a.lua"}},
        {"unknown option --thread; did you mean --threads?", {"render", "a.lua", "-o", "a.png", "--thread", "2"}},
        {"unknown option --durration; did you mean --duration?", {"render", "a.lua", "--durration=2"}},
        {"unknown option --fps", {"inspect", "a.lua", "--at", "0", "--fps", "30"}},
        {"unknown option --fit\n", {"render", "a.lua", "--fit"}}, /* nothing is near enough */
        {"unknown command \"run\"\n", {"run", "a.lua"}},
        {"did you mean --definitions?", {"reference", "--definition"}},
    };
    assert_all_refused(mistakes, COUNT(mistakes));
}

TEST(what_is_missing_or_left_over_is_named) {
    const mistake mistakes[] = {
        {"no scene", {"render", "-o", "a.png"}},
        {"no scene", {"inspect", "--at", "0"}},
        {"no scene", {"play"}},
        {"no output", {"render", "a.lua"}},
        {"no time", {"inspect", "a.lua"}},
        {"-o needs a value", {"render", "a.lua", "-o"}},
        {"--output is \"\"", {"render", "a.lua", "-o", ""}},
        {"unexpected argument \"a.gif\"", {"render", "a.lua", "a.gif"}},
        {"unexpected argument \"a.lua\"", {"reference", "a.lua"}},
        {"--particles takes no value", {"inspect", "a.lua", "--at", "0", "--particles=yes"}},
    };
    assert_all_refused(mistakes, COUNT(mistakes));
}

TEST(values_are_read_strictly) {
    const char *const values[][14] = {
        {"--fps", "", "abc", "30x", " 30", "30 ", "0x10", "nan", "inf", "1e999", "0", "-30", "1001"},
        {"--duration", "0", "-1", "1s", "1,5", "1e7"},
        {"--at", "soon", "0,1", "1e10", "-", "1.2.3"},
        {"--frames", "3", "3:", ":3", "3:3", "4:3", "-1:3", "1.5:3", "1:2:3", "0:99999999999999999999"},
        {"--size", "64", "64x", "x64", "0x64", "64x-1", "64x64x1", "6.5x4", "16385x1"},
        {"--scale", "0", "-1", "65", "2x"},
        {"--threads", "0", "257", "1.5", "many"},
        {"--simd", "avx9", ""},
        {"--seed", "1.5", "x", "9007199254740992", "-9007199254740992"},
        {"--set", "title", "=Hello"},
    };
    write_text("a.lua", SCENE);
    for (size_t i = 0; i < COUNT(values); i++) {
        for (const char *const *value = &values[i][1]; *value; value++) {
            assert_exits(run_brio("render", "a.lua", "-o", "-", values[i][0], *value), 2,
                         scratch_format("%s is \"%s\"; it must be ", values[i][0], *value));
        }
    }
    const char *const lists[] = {"", "1,", ",1", "1,,2", "1, 2", "1,nan"};
    for (size_t i = 0; i < COUNT(lists); i++) assert_exits(run_brio("inspect", "a.lua", "--at", lists[i]), 2, "commas");
}

TEST(options_that_do_not_fit_together_are_refused) {
    const mistake mistakes[] = {
        {"GIF (name.gif), PNG (name.png), PNG sequence (frames/%04d.png)", {"render", "a.lua", "-o", "a.bmp"}},
        {"no format", {"render", "a.lua", "-o", "a.png/out"}},
        {"two places", {"render", "a.lua", "-o", "%d-%04d.png"}},
        {"use --frames", {"render", "a.lua", "-o", "a.gif", "--at", "1"}},
        {"use --frames", {"render", "a.lua", "-o", "f/%d.png", "--at", "1"}},
        {"needs a numbered name", {"render", "a.lua", "-o", "a.png", "--frames", "0:2"}},
        {"together", {"render", "a.lua", "-o", "-", "--frames", "0:2", "--at", "1"}},
        {"the last frame of 1 s at 10 fps is 9", {"render", "a.lua", "-o", "a.gif", "--frames", "10:12"}},
        {"less than one frame", {"render", "a.lua", "-o", "a.gif", "--duration", "0.04"}},
        {"too large", {"render", "a.lua", "-o", "a.png", "--size", "16384x16384"}},
        {"too large", {"play", "a.lua", "--size", "1000x10", "--scale", "20"}},
    };
    assert_all_refused(mistakes, COUNT(mistakes));
}

TEST(options_come_in_any_order_and_either_spelling) {
    write_text("-a.lua", SCENE);
    const size_t size = (size_t)5 * 3 * 2 * 4;
    assert_int_equal(assert_succeeds(run_brio("render", "./-a.lua", "-o", "-", "--size", "3x2", "--fps", "5")).out_size,
                     size);
    assert_int_equal(
        assert_succeeds(run_brio("render", "--fps=9", "--size=3X2", "--output=-", "--fps=5", "--", "-a.lua")).out_size,
        size);
}

TEST(a_missing_scene_is_a_failure_and_not_wrong_usage) {
    assert_exits(run_brio("render", "gone.lua", "-o", "a.png"), 1, "gone.lua");
    assert_exits(run_brio("inspect", "gone.lua", "--at", "0"), 1, "gone.lua");
    assert_exits(run_brio("play", "gone.lua"), 1, "gone.lua");
    assert_string_equal(list_folder("."), "");
}

TEST(the_reference_goes_to_standard_output) {
    assert_contains(assert_succeeds(run_brio("reference")).out, "emitter");
    assert_contains(assert_succeeds(run_brio("reference", "--definitions")).out, "---@");
}

TEST(text_that_cannot_be_printed_is_a_failure) {
    int full = open("/dev/full", O_WRONLY);
    assert_true(full > 0);
    assert_exits(run_program((launch){.arguments = ARGUMENTS("--help"), .out = full}), 1, "No space left");
    close(full);
}

TEST(an_option_too_long_for_its_column_has_its_help_on_the_next_line) {
    const char *page = assert_succeeds(run_brio("--help")).out;
    assert_contains(page, "\n  --version           print the version\n"
                          "  --generate man|bash|zsh|fish\n"
                          "                      print the man page");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_version_is_the_librarys),
        scratch_test(every_command_has_a_help_page_with_examples),
        scratch_test(an_unknown_word_suggests_the_nearest),
        scratch_test(what_is_missing_or_left_over_is_named),
        scratch_test(values_are_read_strictly),
        scratch_test(options_that_do_not_fit_together_are_refused),
        scratch_test(options_come_in_any_order_and_either_spelling),
        scratch_test(a_missing_scene_is_a_failure_and_not_wrong_usage),
        scratch_test(the_reference_goes_to_standard_output),
        scratch_test(text_that_cannot_be_printed_is_a_failure),
        scratch_test(an_option_too_long_for_its_column_has_its_help_on_the_next_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
