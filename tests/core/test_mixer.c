#include "support/tones.h"

/* One second, at half of full scale; a frequency of 0 gives that level throughout. The right channel is inverted. */
static brio_sound *tone(double hertz, brio_sound_format format) {
    format.frames = format.rate;
    float *samples = calloc((size_t)format.frames * 2, sizeof *samples);
    for (int i = 0; i < format.frames * format.channels; i++) {
        int frame = i / format.channels;
        double level = hertz > 0 ? 0.5 * brio_sin(2 * BRIO_PI * hertz * frame / format.rate) : 0.5;
        samples[i] = (float)(i % format.channels ? -level : level);
    }
    brio_sound *sound;
    assert_ok(brio_sound_create(&BRIO_SOUND_DESC(.format = format, .samples = samples), &sound, &last_error));
    free(samples);
    return sound;
}

static double noise_of(double hertz, int rate, double pitch, double amplitude) {
    brio_sound *sound = tone(hertz, (brio_sound_format){rate, 2});
    float *samples =
        mix_cue(BRIO_CUE_DESC(.sound = sound, .loops = BRIO_FOREVER, .pitch = BRIO_NUMBER(pitch)), 46000, 4000);
    double noise = distance_from_sine(samples, 46000, 4000, hertz * pitch, amplitude);
    free(samples);
    brio_sound_destroy(sound);
    return noise;
}

TEST(a_resampled_tone_is_the_sine_even_across_its_seam) {
    const double cases[][4] = {{1000, 44100, 1, -90},    {10000, 44100, 1, -80},  {14000, 44100, 1, -75},
                               {8000, 22050, 1, -70},    {1000, 8000, 1, -80},    {1000, 96000, 1, -80},
                               {1000, 44100, 0.37, -90}, {1000, 44100, 1.5, -80}, {200, 192000, 16, -80}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double noise = noise_of(cases[i][0], (int)cases[i][1], cases[i][2], 0.5);
        print_message("%g Hz at %g Hz, pitch %g: %.1f dB\n", cases[i][0], cases[i][1], cases[i][2], noise);
        assert_true(noise < cases[i][3]);
    }
}

TEST(what_is_pitched_past_the_highest_frequency_does_not_alias) {
    const double cases[][3] = {{15000, 48000, 2}, {20000, 44100, 1.45}, {9000, 44100, 4}, {30000, 96000, 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double noise = noise_of(cases[i][0], (int)cases[i][1], cases[i][2], 0);
        print_message("%g Hz at %g Hz, pitch %g: %.1f dB\n", cases[i][0], cases[i][1], cases[i][2], noise);
        assert_true(noise < -80);
    }
}

static brio_signal *ramp(double from, double to, double seconds) {
    const brio_key keys[] = {{0, BRIO_NUMBER(from)}, {seconds, BRIO_NUMBER(to)}};
    brio_signal *signal;
    assert_ok(brio_signal_create_keys(&BRIO_KEYS_DESC(.keys = keys, .count = 2), &signal, &last_error));
    return signal;
}

static brio_mixer *crowd(brio_sound *const *sounds, brio_simd simd) {
    brio_mixer *mixer = new_mixer(simd);
    uint64_t seed = 3;
    for (int i = 0; i < 10; i++) {
        brio_signal *glide = ramp(0.5, random_between(&seed, 0.6, 3), 0.2);
        brio_cue_desc desc = BRIO_CUE_DESC(.sound = sounds[i % 2], .from = 0.8, .loops = i % 3, .fade_out = 0.05);
        desc.at = random_between(&seed, -0.05, 0.1);
        desc.pitch = i % 4 ? (brio_value)BRIO_NUMBER(0.5 + i * 0.125) : (brio_value)BRIO_SIGNAL(glide);
        if (i % 5 == 0) desc.pan = (brio_value)BRIO_SIGNAL(glide);
        assert_ok(brio_mixer_play(mixer, &desc, NULL, &last_error));
        brio_signal_release(glide);
    }
    return mixer;
}

TEST(the_bits_depend_on_neither_the_cuts_nor_their_order_nor_the_kernel) {
    enum { FRAMES = 16000 };
    brio_sound *sounds[] = {tone(440, (brio_sound_format){44100, 1}), tone(700, (brio_sound_format){48000, 2})};
    brio_mixer *whole = crowd(sounds, BRIO_SIMD_SCALAR), *cut = crowd(sounds, BRIO_SIMD_AUTO);
    float *wanted = mix_span(whole, -1000, FRAMES);
    uint64_t seed = 1;
    for (int end = FRAMES, first; end > 0; end = first) {
        first = end - 1 - random_below(&seed, end < 3000 ? end : 3000);
        float *part = mix_span(cut, first - 1000, (size_t)(end - first));
        assert_memory_equal(part, wanted + 2 * first, (size_t)(end - first) * 2 * sizeof(float));
        free(part);
    }
    free(wanted);
    brio_mixer_destroy(whole);
    brio_mixer_destroy(cut);
    for (int i = 0; i < 2; i++) brio_sound_destroy(sounds[i]);
}

TEST(a_cue_starts_and_ends_on_its_frame_with_its_volume_pan_and_fades) {
    brio_sound *sound = tone(0, (brio_sound_format){RATE, 1});
    brio_cue_desc desc =
        BRIO_CUE_DESC(.sound = sound, .at = 0.01, .from = 0.9, .volume = BRIO_NUMBER(0.5), .pan = BRIO_NUMBER(0.25));
    float *samples = mix_cue(desc, 0, 6000);
    for (int i = 0; i < 6000; i++) {
        bool sounds = i >= 480 && i < 5280;
        assert_true(samples[2 * i] == (sounds ? 0.1875F : 0) && samples[2 * i + 1] == (sounds ? 0.25F : 0));
    }
    free(samples);
    desc.fade_in = desc.fade_out = 0.025;
    samples = mix_cue(desc, 480, 4800);
    for (int i = 0; i < 4800; i++) assert_near(samples[2 * i + 1], 0.25 * fmin(fmin(i, 4800 - i) / 1200, 1), 1e-6);
    free(samples);
    brio_sound_destroy(sound);
}

TEST(a_pitch_signal_is_integrated) {
    brio_sound *sound = tone(100, (brio_sound_format){RATE, 1});
    brio_signal *rise = ramp(1, 3, 1);
    float *samples = mix_cue(BRIO_CUE_DESC(.sound = sound, .pitch = BRIO_SIGNAL(rise)), 0, 32000);
    for (int i = 100; i < 32000; i++) {
        double time = (double)i / RATE, place = time + time * time;
        if (fabs(place - 1) > 0.002)
            assert_near(samples[2 * i], place < 1 ? 0.5 * sin(200 * BRIO_PI * place) : 0, 2e-3);
    }
    free(samples);
    brio_signal_release(rise);
    brio_sound_destroy(sound);
}

TEST(loop_points_repeat_the_middle_between_the_start_and_the_end) {
    const float steps[] = {0.125F, 0.25F, 0.375F, 0.5F}, wanted[] = {1, 2, 3, 2, 3, 2, 3, 4, 0};
    brio_sound *sound;
    assert_ok(brio_sound_create(&BRIO_SOUND_DESC(.format = {RATE, 1, 4, 1, 3}, .samples = steps), &sound, &last_error));
    float *samples = mix_cue(BRIO_CUE_DESC(.sound = sound, .loops = 3), 0, COUNT(wanted));
    for (size_t i = 0; i < COUNT(wanted); i++) assert_true(samples[2 * i] == wanted[i] / 8);
    free(samples);
    brio_sound_destroy(sound);
}

TEST(many_loud_cues_are_turned_down_without_distortion_and_only_while_they_last) {
    brio_sound *sound = tone(100, (brio_sound_format){RATE, 1});
    brio_mixer *mixer = new_mixer(BRIO_SIMD_AUTO);
    for (int i = 0; i < 20; i++) {
        brio_cue_desc desc = BRIO_CUE_DESC(.sound = sound, .at = i ? 0.1 : 0, .from = i ? 0.7 : 0);
        assert_ok(brio_mixer_play(mixer, &desc, NULL, &last_error));
    }
    float *samples = mix_span(mixer, 0, 30000);
    for (int i = 0; i < 60000; i++) assert_true(fabsf(samples[i]) <= 1);
    assert_true(distance_from_sine(samples, 0, 4500, 100, 0.5) < -120);
    assert_true(distance_from_sine(samples + 2 * 6000, 6000, 12000, 100, 0.94) < -80);
    assert_true(distance_from_sine(samples + 2 * 25000, 25000, 5000, 100, 0.5) < -120);
    free(samples);
    brio_mixer_destroy(mixer);
    brio_sound_destroy(sound);
}

TEST(changes_and_stops_reach_a_span_that_was_mixed_before) {
    brio_sound *sound = tone(0, (brio_sound_format){RATE, 1});
    brio_mixer *mixer = new_mixer(BRIO_SIMD_AUTO);
    brio_cue cue;
    assert_ok(brio_mixer_play(mixer, &BRIO_CUE_DESC(.sound = sound, .loops = BRIO_FOREVER), &cue, &last_error));
    free(mix_span(mixer, 0, 2000));
    assert_ok(brio_mixer_change(mixer, cue, 0.01, 0.02, (brio_cue_controls){0.5, 0, 1}, &last_error));
    brio_mixer_stop(mixer, cue, 0.03, 0.01);
    float *samples = mix_span(mixer, 0, 2000);
    const double wanted[][2] = {{480, 0.5}, {720, 0.375}, {1200, 0.25}, {1680, 0.125}, {1920, 0}};
    for (size_t i = 0; i < COUNT(wanted); i++) assert_near(samples[2 * (int)wanted[i][0]], wanted[i][1], 1e-6);
    assert_near(brio_mixer_end_of(mixer, cue), 0.04, 1e-9);
    brio_mixer_forget(mixer, 1);
    assert_true(brio_mixer_end_of(mixer, cue) == -HUGE_VAL);
    assert_fails(brio_mixer_mix(mixer, &BRIO_MIX_DESC(.count = 1, .samples = samples), &last_error), BRIO_ERROR_STALE,
                 "forgotten");
    assert_fails(brio_mixer_play(mixer, &BRIO_CUE_DESC(.sound = sound, .pan = BRIO_NUMBER(2)), NULL, &last_error),
                 BRIO_ERROR_INVALID, "pan is 2");
    free(samples);
    brio_mixer_destroy(mixer);
    brio_sound_destroy(sound);
}

TEST(a_tail_wraps_round_a_loop) {
    brio_sound *sound = tone(0, (brio_sound_format){RATE, 1});
    brio_mixer *mixer = new_mixer(BRIO_SIMD_AUTO);
    assert_ok(brio_mixer_play(mixer, &BRIO_CUE_DESC(.sound = sound, .at = 0.08, .from = 0.95), NULL, &last_error));
    static float samples[2 * 4800];
    assert_ok(brio_mixer_mix(mixer, &BRIO_MIX_DESC(.count = 4800, .samples = samples, .loop = 0.1), &last_error));
    for (int i = 0; i < 4800; i++) assert_true(samples[2 * i] == (i < 1440 || i >= 3840 ? 0.5F : 0));
    brio_mixer_destroy(mixer);
    brio_sound_destroy(sound);
}

TEST(a_tone_has_its_loudness_in_its_own_band) {
    brio_sound *sound = tone(1100, (brio_sound_format){44100, 2});
    double loudness, bands[6];
    assert_ok(brio_sound_loudness(sound, 0.5, 0, HUGE_VAL, &loudness, &last_error));
    assert_near(loudness, sqrt(0.125), 1e-4);
    assert_ok(brio_sound_spectrum(sound, 0.5, 100, 6400, bands, 6, &last_error));
    for (int i = 0; i < 6; i++) assert_near(bands[i], i == 3 ? sqrt(0.125) : 0, 1e-3);
    assert_ok(brio_sound_loudness(sound, 2, 0, HUGE_VAL, &loudness, &last_error));
    assert_true(loudness == 0);
    brio_sound_destroy(sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resampled_tone_is_the_sine_even_across_its_seam),
        cmocka_unit_test(what_is_pitched_past_the_highest_frequency_does_not_alias),
        cmocka_unit_test(the_bits_depend_on_neither_the_cuts_nor_their_order_nor_the_kernel),
        cmocka_unit_test(a_cue_starts_and_ends_on_its_frame_with_its_volume_pan_and_fades),
        cmocka_unit_test(a_pitch_signal_is_integrated),
        cmocka_unit_test(loop_points_repeat_the_middle_between_the_start_and_the_end),
        cmocka_unit_test(many_loud_cues_are_turned_down_without_distortion_and_only_while_they_last),
        cmocka_unit_test(changes_and_stops_reach_a_span_that_was_mixed_before),
        cmocka_unit_test(a_tail_wraps_round_a_loop),
        cmocka_unit_test(a_tone_has_its_loudness_in_its_own_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
