/* What the command says about ordinary slips with sound. */
#include "app/scenes.h"
#include "scene/waves.h"

static const char *messages_of(const char *lua) {
    write_wave("a.wav", 8000, WAVE_RATE);
    write_text("a.lua", lua);
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", "3")).err;
}

TEST(a_sound_that_will_not_be_heard_gets_a_warning) {
    assert_contains(messages_of("sound.play('a.wav', { from = 500 })"), "from is past the sound's end");
    assert_contains(messages_of("sound.music('a.wav', { from = 2, loops = 2 })"), "from is past the sound's end");
    assert_contains(messages_of("scene{ loop = 2 } sound.play('a.wav', { at = 2 })"), "the first turn lacks");
}

TEST(a_sound_that_will_be_heard_gets_none) {
    assert_string_equal(messages_of("scene{ loop = 2 } sound.music('a.wav', { from = 500 })\n"
                                    "sound.play('a.wav', { from = 1.5, loops = 2, at = 1.9 })\n"
                                    "after(2.5, function() sound.play('a.wav', { at = now() + 0.1 }) end)"),
                        "");
}

TEST(a_wrong_call_is_told_the_right_one) {
    write_wave("a.wav", 8000, WAVE_RATE);
    const char *const cases[][2] = {
        {"sound:play('a.wav')", "sound.play is called with a dot"},
        {"sound:stop_music(1)", "sound.stop_music is called with a dot"},
        {"sound:duration()", "sound.duration is called with a dot"},
        {"sound.play{ 'a.wav', at = 1 }", "as in sound.play(\"a.wav\")"},
        {"sound.play('a.wav'):pause()", "pitch = 0 pauses it"},
    };
    check_command_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_sound_that_will_not_be_heard_gets_a_warning),
        scratch_test(a_sound_that_will_be_heard_gets_none),
        scratch_test(a_wrong_call_is_told_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
