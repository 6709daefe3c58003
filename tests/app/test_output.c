/* What a render does to the disk, above all when it goes wrong. */
#include "app/pictures.h"
#include "app/program.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files, a sheet with its JSON, and sequences over old frames and into a new folder. */
static const char *const outputs[] = {"out/a.png",     "out/a.gif",  "out/a.webp",    "out/a.mp4",
                                      "out/sheet.png", "out/%d.png", "out/new/%d.png"};
static const char *const other_old_files[] = {"out/a.mp4", "out/a.webp", "out/sheet.png"};
#define OLD_SHEET "{\"meta\": {\"brio\": {}}}"

/* Ten frames of noise that do `mishap`, on line 4, from the sixth on. */
static void write_scene(const char *mishap) {
    write_text("a.lua", scratch_format("scene{ size = {64, 64}, fps = 10, duration = 1 }\n"
                                       "emitter{ x = 32, y = 32, rate = 2000, speed = between(0, 300), size = 2 }\n"
                                       "rect{ width = 1, height = 1, x = function(t)\n"
                                       "  if t >= 0.5 then %s end return 0 end }\n",
                                       mishap));
}

static void write_old_files(void) {
    write_text("out/a.png", "old still");
    write_text("out/a.gif", "old clip");
    write_text("out/sheet.json", OLD_SHEET);
    write_text("old.lua", "scene{ size = {3, 3} }");
    assert_succeeds(run_brio("render", "old.lua", "-o", "out/0.png"));
    assert_succeeds(run_brio("render", "old.lua", "-o", "out/2.png"));
    for (size_t i = 0; i < COUNT(other_old_files); i++) write_text(other_old_files[i], other_old_files[i]);
}

static void assert_old_files(void) {
    assert_string_equal(list_folder("out"), "0.png 2.png a.gif a.mp4 a.png a.webp sheet.json sheet.png");
    for (size_t i = 0; i < COUNT(other_old_files); i++) {
        assert_string_equal(read_file(other_old_files[i]).data, other_old_files[i]);
    }
    assert_string_equal(read_file("out/a.png").data, "old still");
    assert_string_equal(read_file("out/a.gif").data, "old clip");
    assert_string_equal(read_file("out/sheet.json").data, OLD_SHEET);
    assert_true(read_png("out/0.png").width == 3 && read_png("out/2.png").width == 3);
}

static process start_render(const char *output, long file_size_limit) {
    bool still = strcmp(output, "out/a.png") == 0, sheet = strcmp(output, "out/sheet.png") == 0;
    return start_program((launch){.arguments = ARGUMENTS("render", "a.lua", "-o", output,
                                                         still   ? "--at=1"
                                                         : sheet ? "--sheet"
                                                                 : "--fps=10"),
                                  .file_size_limit = file_size_limit});
}

TEST(a_late_error_in_the_scene_leaves_the_old_output) {
    write_scene("error('too late')");
    write_old_files();
    for (size_t i = 0; i < COUNT(outputs); i++) {
        assert_contains(assert_exits(finish_program(start_render(outputs[i], 0)), 1, "a.lua:4").err, "too late");
        assert_old_files();
    }
}

TEST(a_full_disk_leaves_the_old_output) {
    write_scene("");
    write_old_files();
    for (size_t i = 0; i < COUNT(outputs); i++) {
        outcome run = assert_exits(finish_program(start_render(outputs[i], 1000)), 1, "cannot write out/");
        assert_contains(run.err, "File too large");
        assert_old_files();
    }
}

TEST(a_signal_ends_even_an_endless_loop_and_leaves_the_old_output) {
    write_scene("print('stuck') while true do end");
    write_old_files();
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(outputs) * COUNT(signals); i++) {
        process running = start_render(outputs[i % COUNT(outputs)], 0);
        await_words(running, "stuck");
        kill(running.id, signals[i / COUNT(outputs)]);
        assert_exits(finish_program(running), 128 + signals[i / COUNT(outputs)], "interrupted");
        assert_old_files();
    }
}

TEST(a_signal_ends_a_scene_that_never_finishes_loading) {
    write_text("a.lua", "print('stuck') while true do end");
    write_old_files();
    process running = start_render("out/a.gif", 0);
    await_words(running, "stuck");
    kill(running.id, SIGINT);
    assert_int_equal(finish_program(running).status, 128 + SIGINT);
    assert_old_files();
}

TEST(a_signal_amid_the_writing_leaves_no_file) {
    write_text("a.lua", "scene{ size = {8, 8}, duration = 1e6 }\n"
                        "rect{ width = 1, height = 1, x = function(t) if t == 2 then print('busy') end return 0 end }");
    write_old_files();
    process running = start_render("out/%d.png", 0);
    await_words(running, "busy");
    kill(running.id, SIGTERM);
    assert_exits(finish_program(running), 128 + SIGTERM, "interrupted");
    assert_old_files();
}

TEST(a_sequence_that_cannot_move_into_place_is_taken_back) {
    /* The scene prints more than a pipe holds, and so waits while the test takes away a finished frame. */
    write_scene("if t == 0.5 then print(string.rep('.', 1 << 21)) end");
    write_old_files();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    process running = start_program(
        (launch){.arguments = ARGUMENTS("render", "a.lua", "-o", "out/%d.png", "--threads", "1"), .err = ends[1]});
    close(ends[1]);
    char text[4096];
    assert_int_equal(read(ends[0], text, 1), 1);
    glob_t staged;
    assert_int_equal(glob("out/.brio-*/*2", 0, NULL, &staged), 0);
    assert_int_equal(unlink(staged.gl_pathv[0]), 0);
    globfree(&staged);
    while (read(ends[0], text, sizeof text) > 0) continue;
    close(ends[0]);
    assert_int_equal(finish_program(running).status, 1);
    assert_old_files();
}

TEST(a_place_that_cannot_be_written_is_named) {
    write_scene("");
    write_text("out/3.png/kept", "");
    assert_exits(run_brio("render", "a.lua", "-o", "gone/a.gif"), 1, "gone/a.gif: its folder does not exist");
    assert_exits(run_brio("render", "a.lua", "-o", "gone/a.mp4"), 1, "gone/a.mp4: its folder does not exist");
    assert_exits(run_brio("render", "a.lua", "-o", "gone/a.png", "--sheet"), 1,
                 "gone/a.png: its folder does not exist");
    assert_exits(run_brio("render", "a.lua", "-o", "gone/too/%d.png"), 1, "the folder above its own does not exist");
    assert_exits(run_brio("render", "a.lua", "-o", "a.lua/a.png"), 1, "a.lua/a.png: Not a directory");
    assert_exits(run_brio("render", "a.lua", "-o", "out/3.png"), 1, "out/3.png: Is a directory");
    assert_exits(run_brio("render", "a.lua", "-o", "out/%d.png"), 1, "out/3.png: Is a directory");
    assert_exits(run_brio("render", "a.lua", "-o", scratch_format("%0300d.png", 0)), 1, "name too long");
    assert_exits(run_brio("render", "a.lua", "-o", scratch_format("%09000d%%d.png", 0)), 1, "name too long");
    assert_string_equal(list_folder("."), "a.lua out");
    assert_string_equal(list_folder("out"), "3.png");
    assert_succeeds(run_brio("render", "a.lua", "-o", scratch_format("%0251d.png", 0)));
}

static mode_t permissions(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 07777;
}

TEST(success_replaces_the_old_files_and_keeps_their_permissions) {
    write_scene("");
    write_old_files();
    assert_true(chmod("out/a.gif", 0604) == 0 && chmod("out/0.png", 0600) == 0);
    FILE *reader = fopen("out/a.gif", "rb");
    mode_t mask = umask(027);
    assert_succeeds(run_brio("render", "a.lua", "-o", "out/a.gif"));
    assert_succeeds(run_brio("render", "a.lua", "-o", "out/%d.png", "--frames", "0:2"));
    assert_succeeds(run_brio("render", "a.lua", "-o", "new/%d.png", "--frames", "0:1"));
    umask(mask);
    assert_string_equal(read_stream(reader).data, "old clip"); /* replaced, and not written over */
    assert_string_equal(list_folder("out"), "0.png 1.png 2.png a.gif a.mp4 a.png a.webp sheet.json sheet.png");
    assert_int_equal(read_gif("out/a.gif").count, 10);
    assert_int_equal(read_png("out/0.png").width, 64);
    assert_int_equal(read_png("out/2.png").width, 3);
    assert_int_equal(permissions("out/a.gif"), 0604);
    assert_int_equal(permissions("out/0.png"), 0600);
    assert_int_equal(permissions("out/1.png"), 0640);
    assert_int_equal(permissions("new"), 0750);
}

TEST(a_link_is_written_through) {
    write_scene("");
    write_text("far/old.png", "old");
    assert_true(symlink("far/hop.png", "a.png") == 0 && symlink("old.png", "far/hop.png") == 0);
    assert_true(symlink("far/new.png", "dangling.png") == 0 && symlink("ring.png", "ring.png") == 0);
    assert_succeeds(run_brio("render", "a.lua", "-o", "a.png"));
    assert_succeeds(run_brio("render", "a.lua", "-o", "dangling.png"));
    assert_same_picture(read_png("far/old.png"), read_png("far/new.png"));
    assert_string_equal(list_folder("far"), "hop.png new.png old.png");
    assert_exits(run_brio("render", "a.lua", "-o", "ring.png"), 1, "symbolic links");
}

TEST(a_named_pipe_is_written_to_and_not_replaced) {
    write_text("a.lua", "scene{ size = {1, 1}, duration = 0.1, background = '#616263' }");
    const char *const cases[][2] = {{"pipe", "abc\377abc\377abc\377"}, {"pipe.gif", "GIF89a"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(mkfifo(cases[i][0], 0600), 0);
        int reader = open(cases[i][0], O_RDONLY | O_NONBLOCK);
        assert_succeeds(run_brio("render", "a.lua", "-o", cases[i][0]));
        char text[64] = {0};
        assert_true(read(reader, text, strlen(cases[i][1])) > 0);
        assert_string_equal(text, cases[i][1]);
        close(reader);
    }
}

TEST(a_format_that_needs_a_file_refuses_a_pipe) {
    write_scene("");
    const char *const cases[][2] = {{"a.webp", "--fps=10"}, {"a.mp4", "--fps=10"}, {"a.png", "--sheet"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(mkfifo(cases[i][0], 0600), 0);
        assert_exits(run_brio("render", "a.lua", "-o", cases[i][0], cases[i][1]), 2, "needs a file");
    }
}

TEST(a_disk_that_fills_at_the_last_byte_is_noticed) {
    write_scene("");
    const char *const names[] = {"a.gif", "a.webp", "a.apng", "a.mp4", "a.webm", "a.mov"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_succeeds(finish_program(start_render(names[i], 0)));
        long size = (long)read_file(names[i]).size;
        write_text(names[i], "old");
        assert_exits(finish_program(start_render(names[i], size - 1)), 1, "File too large");
        assert_string_equal(read_file(names[i]).data, "old");
    }
}

TEST(a_closed_pipe_is_a_plain_failure) {
    write_text("a.lua", "scene{ size = {64, 64}, duration = 1e6 }");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    launch how = {.arguments = ARGUMENTS("render", "a.lua", "-o", "-"), .out = ends[1]};
    assert_exits(run_program(how), 1, "cannot write standard output: Broken pipe");
    how.arguments = ARGUMENTS("inspect", "a.lua", "--at", "0");
    assert_exits(run_program(how), 1, "cannot write standard output: Broken pipe");
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_late_error_in_the_scene_leaves_the_old_output),
        scratch_test(a_full_disk_leaves_the_old_output),
        scratch_test(a_signal_ends_even_an_endless_loop_and_leaves_the_old_output),
        scratch_test(a_signal_ends_a_scene_that_never_finishes_loading),
        scratch_test(a_signal_amid_the_writing_leaves_no_file),
        scratch_test(a_sequence_that_cannot_move_into_place_is_taken_back),
        scratch_test(a_place_that_cannot_be_written_is_named),
        scratch_test(success_replaces_the_old_files_and_keeps_their_permissions),
        scratch_test(a_link_is_written_through),
        scratch_test(a_named_pipe_is_written_to_and_not_replaced),
        scratch_test(a_format_that_needs_a_file_refuses_a_pipe),
        scratch_test(a_disk_that_fills_at_the_last_byte_is_noticed),
        scratch_test(a_closed_pipe_is_a_plain_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
