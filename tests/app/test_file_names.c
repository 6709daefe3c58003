/* Files whose names are spelt otherwise on the disk, and files that are not there. */
#include "app/scenes.h"
#include "support/effect_texts.h"

#include <sys/stat.h>
#include <unistd.h>

#define COMPOSED "\xc3\xa9t\xc3\xa9"
#define DECOMPOSED "e\xcc\x81te\xcc\x81"
#define CAPITALS "\xc3\x89T\xc3\x89"

static const char *path_of(const char *name, const char *extension) {
    char *path = scratch_allocate(100);
    (void)snprintf(path, 100, "%s/%s.%s", name, name, extension);
    return path;
}

static void write_one_of_each(const char *name) {
    assert_int_equal(mkdir(name, 0700), 0);
    write_png(path_of(name, "png"), make_picture(4, 4, 0xff0000ff));
    write_text(path_of(name, "lua"), "print 'module'");
    write_text(path_of(name, "atlas"), CAPITALS ".png\nframe\nbounds:0,0,3,3\n");
    write_text(path_of(name, "p"), libgdx_text("Image Paths", CAPITALS ".png\n"));
    write_text(path_of(name, "replay"), "brio replay 1\n0 end\n");
    assert_int_equal(symlink(DEFAULT_FONT, path_of(name, "ttf")), 0);
    assert_int_equal(symlink(PROJECT_DIR "/examples/runner/sounds/jump.ogg", path_of(name, "ogg")), 0);
}

static void check_one_of_each(const char *name) {
    char lua[400];
    (void)snprintf(lua, sizeof lua,
                   "local path = '%s/%s' require(path) text{ 'a', font = path .. '.ttf' } effect(path .. '.p')\n"
                   "sound.play(path .. '.ogg') print(sprite(path .. '.png').width, sprite(path .. '.atlas').width)",
                   name, name);
    assert_prints(lua, "module\n4\t3\n");
    outcome run = run_brio("inspect", "--at", "0", path_of(name, "lua"), "--replay", path_of(name, "replay"));
    assert_string_equal(assert_succeeds(run).err, "module\n");
}

TEST(a_name_that_is_decomposed_on_the_disk_is_found_as_typed) {
    write_one_of_each(DECOMPOSED);
    check_one_of_each(COMPOSED);
    check_one_of_each(CAPITALS);
}

TEST(a_name_that_is_typed_decomposed_is_found_composed) {
    write_one_of_each(COMPOSED);
    check_one_of_each(DECOMPOSED);
}

TEST(the_same_letter_case_wins_and_a_tie_is_refused) {
    write_png(DECOMPOSED ".png", make_picture(1, 1, 0xff));
    write_png(CAPITALS ".png", make_picture(2, 1, 0xff));
    assert_prints("print(sprite '" COMPOSED ".png'.width)", "1\n");
    check_refusals((const char *const[][2]){{"sprite '" COMPOSED ".PNG'", "several names differ"}}, 1);
}

TEST(the_message_about_a_missing_file_names_the_nearest) {
    write_one_of_each("hero");
    write_png("hero/herb.png", make_picture(1, 1, 0xff));
    write_text("a.atlas", "hero/heor.png\nframe\nbounds:0,0,1,1\n");
    const char *const cases[][2] = {{"sprite 'hero/heor.png'", "did you mean \"hero/hero.png\"?"},
                                    {"sprite 'heor/Hero.png'", "did you mean \"hero/hero.png\"?"},
                                    {"sprite 'hero/herb.jpg'", "did you mean \"hero/herb.png\"?"},
                                    {"sprite 'hero/hero.pgn'", "did you mean \"hero/hero.png\"?"},
                                    {"sprite 'a.atlas'", "did you mean \"hero/hero.png\"?"},
                                    {"text{ 'a', font = 'hero/heor.ttf' }", "did you mean \"hero/hero.ttf\"?"},
                                    {"sound.play 'hero/heor.ogg'", "did you mean \"hero/hero.ogg\"?"},
                                    {"effect 'hero/heor.p'", "did you mean \"hero/hero.p\"?"},
                                    {"require 'hero.heor'", "did you mean \"hero/hero.lua\"?"}};
    check_command_refusals(cases, COUNT(cases));
    assert_exits(run_brio("inspect", "--at", "0", "hero/heor.lua"), 1, "did you mean \"hero/hero.lua\"?");
    assert_exits(run_brio("inspect", "--at", "0", "heor"), 1, "did you mean \"hero\"?");
}

TEST(a_file_that_is_not_near_is_not_suggested) {
    write_png("b.png", make_picture(1, 1, 0xff));
    write_png("hero.png", make_picture(1, 1, 0xff));
    const char *const scenes[] = {"sprite 'a.png'", "sprite 'tree.png'", "sprite 'art/hero.png'"};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        write_text("a.lua", scenes[i]);
        assert_null(
            strstr(assert_exits(run_brio("inspect", "--at", "0", "a.lua"), 1, "No such file").err, "did you mean"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_name_that_is_decomposed_on_the_disk_is_found_as_typed),
        scratch_test(a_name_that_is_typed_decomposed_is_found_composed),
        scratch_test(the_same_letter_case_wins_and_a_tie_is_refused),
        scratch_test(the_message_about_a_missing_file_names_the_nearest),
        scratch_test(a_file_that_is_not_near_is_not_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
