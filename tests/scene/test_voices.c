/* What a scene plays, as brio_scene_mix gives it. Levels are those of 16-bit samples. */
#include "scene/scenes.h"
#include "scene/waves.h"

#include <brio/voice.h>

/* "flat.wav" is 8000 for a second, "click.wav" for 10 ms, and "ramp.wav" rises by 480 a second for four. */
static brio_scene *load(const char *lua) {
    write_wave("flat.wav", 8000, WAVE_RATE);
    write_wave("click.wav", 8000, WAVE_RATE / 100);
    write_wave("ramp.wav", 0, 4 * WAVE_RATE);
    return load_scene(scene_desc(lua));
}

static const float *mix(brio_scene *scene, int64_t first, size_t count, double loop) {
    float *samples = scratch_allocate(2 * count * sizeof *samples);
    assert_ok(brio_scene_mix(scene, &BRIO_MIX_DESC(.first = first, .count = count, .samples = samples, .loop = loop),
                             &last_error));
    return samples;
}

/* Pairs of a time and the left channel's level then. */
#define assert_levels(lua, tolerance, ...)                                                                             \
    check_levels(lua, tolerance, (const double[][2]){__VA_ARGS__}, COUNT(((const double[][2]){__VA_ARGS__})))

static void check_levels(const char *lua, double tolerance, const double points[][2], size_t count) {
    brio_scene *scene = load(lua);
    double loop = brio_world_settings(brio_scene_world(scene))->loop;
    for (size_t i = 0; i < count; i++) {
        double level = 32768 * mix(scene, llround(points[i][0] * WAVE_RATE), 1, loop)[0];
        if (!(fabs(level - points[i][1]) <= tolerance))
            fail_msg("%s\nat %g s the level is %g, not %g", lua, points[i][0], level, points[i][1]);
    }
}

#define FRAME (1.0 / WAVE_RATE)

TEST(a_sound_starts_on_its_own_frame_between_ticks) {
    const char *const scenes[] = {
        "sound.play('click.wav', { at = 0.503 })", "after(0.503, function() sound.play 'click.wav' end)",
        "scene{ tick_rate = 7 } after(0.1, function() sound.play('click.wav', { at = 0.503 }) end)"};
    for (size_t i = 0; i < COUNT(scenes); i++)
        assert_levels(scenes[i], 0, {0.503 - FRAME, 0}, {0.503, 8000}, {0.513 - FRAME, 8000}, {0.513, 0});
    assert_levels("sound.play 'click.wav'", 0, {0, 8000}, {0.01, 0});
}

TEST(a_sound_whose_time_has_passed_joins_in_where_it_would_be) {
    assert_levels("after(1, function() sound.play('ramp.wav', { at = 0.5 }) end)", 0, {0.99, 0}, {1, 241}, {2, 721});
    assert_levels("sound.play('ramp.wav', { at = -1, from = 1 })", 0, {0, 961});
}

TEST(pitch_loops_and_fades_set_its_length_and_shape) {
    assert_levels("sound.play('ramp.wav', { pitch = 2 })", 1, {1, 961}, {2.01, 0});
    assert_levels("sound.play('flat.wav', { loops = 2, fade_in = 0.5, fade_out = 1 })", 0.01, {0.25, 4000}, {1, 8000},
                  {1.75, 2000}, {2, 0});
}

TEST(volume_pan_and_pitch_take_keys_functions_and_tweens) {
    assert_levels("sound.play('flat.wav', { at = 0.5, volume = keys{ {0.5, 0}, {1.5, 1} } })", 0.01, {0.75, 2000},
                  {1.251, 6008});
    assert_levels("sound.play('flat.wav', { pan = function(t) return t end })", 0.01, {0.25, 6000});
    assert_levels("local v = sound.play 'flat.wav' after(0.25, function() tween(v, { volume = 0 }, { duration = 0.5, "
                  "ease = 'linear' }) end)",
                  0.01, {0.2, 8000}, {0.5, 4000}, {0.8, 0});
    assert_levels("sound.play('ramp.wav', { pitch = keys{ {0, 1}, {1, 3} } })", 1.5, {0.5, 360}, {1, 960}, {1.5, 1680});
    assert_levels("local level = 1 sound.play('flat.wav', { volume = function() return level end })\n"
                  "after(0.5, function() level = 0.5 end)",
                  0.01, {0.6, 4000}, {0.4, 8000});
}

TEST(a_voice_can_be_stopped_and_stays_usable_after_its_end) {
    assert_levels("local v = sound.play('flat.wav', { loops = forever }) after(1.5, function() v:stop(0.5) end)", 0.01,
                  {1.5, 8000}, {1.75, 4000}, {2.01, 0}, {5, 0});
    assert_levels("local v = sound.play 'flat.wav' after(0.303, function() v:stop() end)", 0, {0.303, 8000},
                  {0.305, 0});
    assert_levels("local v = sound.play('flat.wav', { at = 1 }) after(0.5, function() v:stop() end)", 0, {0.7, 0},
                  {1.5, 0});
    assert_levels(
        "local v = sound.play 'click.wav' every(0.01, function() sound.play('click.wav', { volume = 0 }) end)\n"
        "after(3, function() v.volume = 0.5 v:stop(1) end)",
        0, {3.5, 0});
}

TEST(a_level_holds_for_later_effects_and_for_the_music) {
    assert_levels("sound.play 'flat.wav' sound.volume{ effects = 0.25 } sound.play('flat.wav', { at = 1 })", 0,
                  {0.5, 8000}, {1.5, 2000});
    assert_levels("sound.music('flat.wav', { volume = 0.5 }) after(1, function() sound.volume{ music = 0.5 } end)", 0,
                  {0, 4000}, {1.5, 2000});
}

TEST(music_cross_fades_and_goes_on_when_it_is_asked_for_again) {
    assert_levels("sound.music 'flat.wav' after(2, function() sound.music('ramp.wav', { fade = 1 }) end)", 0.1,
                  {2, 8000}, {2.5, 4000 + 241 / 2.0}, {3.5, 721});
    assert_levels("sound.music 'ramp.wav' after(1, function() sound.stop_music(1) end)\n"
                  "after(1.5, function() sound.music 'ramp.wav' end)",
                  0.1, {1.25, 0.75 * 601}, {3, 1441}, {5, 481});
}

TEST(a_voice_pauses_slows_and_ends_with_its_node) {
    assert_levels("local g = group{} sound.play('ramp.wav', { parent = g })\n"
                  "after(1, function() g.time_scale = 0 end) after(2, function() g.time_scale = 1 end)\n"
                  "after(3, function() g:destroy() end)",
                  0, {0.5, 241}, {1.5, 0}, {2.5, 721}, {3.1, 0});
    assert_levels("sound.play('ramp.wav', { parent = group{ time_scale = 0.5 }, at = 0.5 })", 1, {0.99, 0}, {3, 481});
    assert_levels("scene{ time_scale = 0 } sound.play 'flat.wav' sound.music 'ramp.wav'", 0, {0.5, 241});
}

TEST(an_instance_is_heard_on_its_clock_and_for_as_long_as_it_plays) {
    write_text("part.lua", "sound.play('ramp.wav', { at = 0.25 })");
    assert_levels("after(1.003, function() instance 'part.lua' end)", 0, {1.253 - FRAME, 0}, {1.253, 1}, {5.003, 1801});
    assert_levels("instance{ 'part.lua', time_scale = 2 }", 1, {1.125, 961});
    assert_levels("local part = instance 'part.lua' after(1, function() part:destroy() end)", 0, {0.75, 241}, {1.1, 0});
}

TEST(a_loop_repeats_what_was_authored_and_wraps_every_tail) {
    assert_levels("scene{ loop = 2 } sound.play('flat.wav', { at = 1.5 })", 0, {0.25, 8000}, {0.5, 0}, {1.75, 8000},
                  {2.25, 8000}, {3, 0}, {3.75, 8000});
    assert_levels("scene{ loop = 2 } after(1.5, function() sound.play 'flat.wav' end)", 0, {0.25, 8000}, {0.5, 0});
    assert_levels("scene{ loop = 0.5 } sound.play 'flat.wav'", 0, {0.25, 16000}, {0.75, 16000});
    assert_levels("scene{ loop = 1 } sound.music('ramp.wav', { loops = 1 })", 0, {0.5, 241}, {1.5, 721});
}

TEST(in_a_loop_a_sound_that_starts_before_time_0_is_heard_once) {
    assert_levels("scene{ loop = 2 } sound.play('flat.wav', { at = -0.5 })", 0, {0.25, 8000}, {0.5, 0}, {1.75, 8000},
                  {2.25, 8000});
    assert_levels("scene{ loop = 2 } sound.play('flat.wav', { at = -4.5 })", 0, {0.25, 8000}, {0.5, 0}, {1.75, 8000});
    assert_levels("scene{ loop = 2 } sound.play('flat.wav', { at = -2 })", 0, {0.25, 8000}, {1.5, 0}, {2.25, 8000});
    assert_levels("scene{ loop = 0.5 } sound.play('flat.wav', { at = -0.125 })", 0, {0.25, 16000}, {0.75, 16000});
}

TEST(a_pitch_of_0_pauses_a_voice_in_silence) {
    assert_levels("local v = sound.play 'ramp.wav'\n"
                  "after(0.5, function() v.pitch = 0 end) after(1.5, function() v.pitch = 1 end)",
                  5, {0.25, 121}, {1, 0}, {2, 481});
}

TEST(the_samples_do_not_depend_on_how_the_scene_was_advanced) {
    const char *lua =
        "local v = sound.play('ramp.wav', { pitch = 1.3 }) tween(v, { pan = 1, pitch = 0.6 }, { duration = 0.2, delay "
        "= 0.3 })\n"
        "every(0.217, function() sound.play('flat.wav', { pitch = 1 + math.random(), loops = 2 }):stop(0.3) end)";
    const float *whole = mix(load(lua), 0, WAVE_RATE, 0);
    brio_scene *stepped = load(lua);
    assert_ok(brio_scene_advance(stepped, 0.1, &last_error));
    for (int first = 0; first < WAVE_RATE; first += 750)
        assert_memory_equal(mix(stepped, first, 750, 0), whole + 2 * first, sizeof(float[1500]));
    assert_ok(brio_scene_advance(stepped, 0.3, &last_error));
    assert_memory_equal(mix(stepped, 0, WAVE_RATE, 0), whole, sizeof(float[2 * WAVE_RATE]));
}

/* Nothing else happens in these scenes, so one long advance leaves out every tick that it can. */
TEST(a_voice_reaches_its_last_pitch_in_a_quiet_scene) {
    assert_levels("local v = sound.play 'ramp.wav' after(0.5, function() v.pitch = 2 end)", 1, {2, 1681});
    assert_levels("tween(sound.play 'ramp.wav', { pitch = 3 }, { duration = 0.05, ease = 'linear' })", 1, {1, 1417});
}

TEST(a_game_that_plays_for_ever_stays_within_its_memory_and_can_still_be_heard_from_the_start) {
    write_wave("click.wav", 8000, WAVE_RATE / 100);
    brio_scene_desc desc = scene_desc("every(0.02, function() sound.play 'click.wav' end)");
    desc.script_memory = 2;
    desc.sound_history = 1;
    brio_scene *scene = load_scene(desc);
    assert_ok(brio_scene_advance(scene, 200, &last_error));
    float samples[2];
    assert_fails(brio_mixer_mix(brio_scene_mixer(scene), &BRIO_MIX_DESC(.count = 1, .samples = samples), &last_error),
                 BRIO_ERROR_STALE, "forgotten");
    assert_near(32768 * mix(scene, 1000, 1, 0)[0], 8000, 0);
}

static double duration_of(const char *lua) {
    return brio_world_settings(brio_scene_world(load(lua)))->duration;
}

TEST(a_scene_lasts_until_its_authored_sounds_have_ended) {
    assert_near(duration_of("sound.play('ramp.wav', { at = 1, pitch = 0.5, from = 1 })"), 7, 1e-9);
    assert_near(duration_of("sound.play('ramp.wav', { pitch = keys{ {0, 1}, {2, 0.5} } })"), 7, 0.04);
    assert_near(duration_of("sound.music('ramp.wav', { loops = 2 })"), 8, 1e-9);
    assert_near(duration_of("sound.music 'ramp.wav'"), 3, 0);
    assert_near(duration_of("sound.play('ramp.wav'):stop(100)"), 4, 1e-9);
    assert_near(duration_of("sound.play('ramp.wav', { loops = forever }):stop(5)"), 5, 1e-9);
    assert_near(duration_of("scene{ duration = 1 } sound.play 'ramp.wav'"), 1, 0);
}

TEST(a_signal_can_measure_a_sound) {
    brio_scene *scene = load("rect{ name = 'a', x = function(t) return 32768 * sound.loudness('flat.wav', t) end }\n"
                             "print(sound.duration 'ramp.wav', #sound.spectrum('flat.wav', 0.5, 12), "
                             "sound.loudness('flat.wav', 0.5, 500, 900) < 1e-6)");
    brio_value value;
    assert_ok(brio_scene_advance(scene, 0.5, &last_error));
    assert_ok(brio_scene_get(scene, brio_scene_find(scene, "a"), "x", &value, &last_error));
    assert_near(value.as.number, 8000, 1e-6);
    assert_string_equal(scene_log(), "4.0\t12\ttrue\n");
    assert_false(brio_scene_has_sound(scene));
}

TEST(a_bad_argument_is_an_error_with_its_line) {
    write_wave("a.wav", 1, 100);
    const char *const cases[][2] = {
        {"sound.play('a.wav', { pitch = -1 })", "a.lua:1: sound.play: pitch is -1; it must be from 0 to 16"},
        {"sound.play('a.wav', { at = 0/0 })", "sound.play: at is"},
        {"sound.play('a.wav', { volume = 'loud' })", "volume"},
        {"sound.play('a.wav', { parent = 3 })", "parent is a number"},
        {"local g = group{} g:destroy() sound.play('a.wav', { parent = g })", "parent"},
        {"sound.play('a.wav', { fade = 1 })", "fade_in"},
        {"sound.play('a.wav'):stop(-1)", "fade is -1"},
        {"sound.play('a.wav').volumn = 1", "volume"},
        {"sound.spectrum('a.wav', 0, 0)", "the count of bands"},
        {"sound.loudness('a.wav', 0, 200, 100)", "it must rise"},
    };
    check_refusals(cases, COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_sound_starts_on_its_own_frame_between_ticks),
        scratch_test(a_sound_whose_time_has_passed_joins_in_where_it_would_be),
        scratch_test(pitch_loops_and_fades_set_its_length_and_shape),
        scratch_test(volume_pan_and_pitch_take_keys_functions_and_tweens),
        scratch_test(a_voice_can_be_stopped_and_stays_usable_after_its_end),
        scratch_test(a_level_holds_for_later_effects_and_for_the_music),
        scratch_test(music_cross_fades_and_goes_on_when_it_is_asked_for_again),
        scratch_test(a_voice_pauses_slows_and_ends_with_its_node),
        scratch_test(an_instance_is_heard_on_its_clock_and_for_as_long_as_it_plays),
        scratch_test(a_loop_repeats_what_was_authored_and_wraps_every_tail),
        scratch_test(in_a_loop_a_sound_that_starts_before_time_0_is_heard_once),
        scratch_test(a_pitch_of_0_pauses_a_voice_in_silence),
        scratch_test(the_samples_do_not_depend_on_how_the_scene_was_advanced),
        scratch_test(a_voice_reaches_its_last_pitch_in_a_quiet_scene),
        scratch_test(a_game_that_plays_for_ever_stays_within_its_memory_and_can_still_be_heard_from_the_start),
        scratch_test(a_scene_lasts_until_its_authored_sounds_have_ended),
        scratch_test(a_signal_can_measure_a_sound),
        scratch_test(a_bad_argument_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
