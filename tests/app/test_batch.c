/* Many renders of one template, and one render in many parts. The recipes are those of docs/output.md. */
#include "app/clips.h"

/* Particles, a script that keeps a state, and a callback that draws a random number: a part must get all right. */
#define LIVE_SCENE                                                                                                     \
    "scene{ size = {24, 16}, fps = 25, duration = 6, background = 'transparent' }\n"                                   \
    "emitter{ x = 12, y = 8, rate = 30, speed = between(2, 9), size = 3, blend = 'add' }\n"                            \
    "local ball = circle{ y = 8, radius = 2, scripts = { { update = function(e, dt)\n"                                 \
    "  e.x = (e.x + 30 * dt * math.random()) % 24 end } } }\n"                                                         \
    "tween(ball, { y = 2 }, { duration = 2.5, on_complete = function() ball.radius = 2 + math.random() end })\n"

/* Runs the sh block of the page that has these words, with the scratch folder as the home. */
static void run_recipe(const char *words) {
    const char *page = read_file(PROJECT_DIR "/docs/output.md").data, *found = strstr(page, words), *start = page;
    assert_non_null(found);
    for (const char *at = page; (at = strstr(at, "```sh\n")) && at < found; at++) start = at + strlen("```sh\n");
    write_bytes("recipe.sh", start, (size_t)(strstr(start, "```") - start));
    launch how = {.program = "sh",
                  .arguments = ARGUMENTS("-e", "recipe.sh"),
                  .environment = ARGUMENTS(scratch_format("PATH=%s:%s", EXAMPLES_DIR, getenv("PATH")), "HOME=.",
                                           "PARALLEL=", "PARALLEL_SHELL=/bin/sh")};
    assert_succeeds(run_program(how));
}

TEST(raw_parts_join_into_the_whole) {
    write_text("a.lua", LIVE_SCENE);
    outcome whole = assert_succeeds(run_brio("render", "a.lua", "-o", "-"));
    const char *const parts[] = {"0:1", "1:63", "63:64", "64:150"};
    size_t joined = 0;
    for (size_t i = 0; i < COUNT(parts); i++) {
        outcome part = assert_succeeds(run_brio("render", "a.lua", "-o", "-", "--frames", parts[i]));
        assert_true(joined + part.out_size <= whole.out_size &&
                    memcmp(whole.out + joined, part.out, part.out_size) == 0);
        joined += part.out_size;
    }
    assert_int_equal(joined, whole.out_size);
}

TEST(the_recipe_for_several_machines_gives_the_same_files) {
    write_text("title/main.lua", LIVE_SCENE);
    write_text("machines", "2/:\n"); /* two jobs at a time, on this machine and without ssh */
    run_recipe("--sshloginfile");
    assert_succeeds(run_brio("render", "title", "-o", "whole/%04d.png"));
    assert_string_equal(list_folder("frames"), list_folder("whole"));
    for (int i = 0; i < 150; i++) {
        bytes part = read_file(scratch_format("frames/%04d.png", i)),
              whole = read_file(scratch_format("whole/%04d.png", i));
        assert_int_equal(part.size, whole.size);
        assert_memory_equal(part.data, whole.data, whole.size);
    }
}

TEST(the_recipe_for_a_template_keeps_text_as_text) {
    const char *const titles[] = {"Zoë's \"big\" day", "$HOME; `date` & {} *", "--fps=1 ]] .. x .. [[ %s\\n"};
    write_text("titles.txt", scratch_format("%s\r\n%s\n%s\r\n", titles[0], titles[1], titles[2]));
    const char *scene = "scene{ size = {200, 16}, duration = 0.1 } text{ %s, x = 100, y = 8, size = 12 }";
    write_text("card.lua", scratch_format(scene, "params.title"));
    run_recipe("titles.txt");
    for (size_t i = 0; i < COUNT(titles); i++) {
        write_text("fixed.lua", scratch_format(scene, scratch_format("[=[%s]=]", titles[i])));
        assert_succeeds(run_brio("render", "fixed.lua", "-o", "fixed.gif"));
        assert_same_frames(read_gif(scratch_format("card-%zu.gif", i + 1)), read_gif("fixed.gif"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(raw_parts_join_into_the_whole),
        scratch_test(the_recipe_for_several_machines_gives_the_same_files),
        scratch_test(the_recipe_for_a_template_keeps_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
