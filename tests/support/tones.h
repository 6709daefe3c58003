/* Making and measuring sound, for the tests of the mixer and of sound files. */
#ifndef TESTS_TONES_H
#define TESTS_TONES_H

#include "support/check.h"

#include <brio/audio.h>
#include <brio/math.h>

#include <stdlib.h>

#define RATE BRIO_AUDIO_RATE

static inline brio_mixer *new_mixer(brio_simd simd) {
    brio_mixer *mixer;
    assert_ok(brio_mixer_create(&BRIO_MIXER_DESC(.simd = simd), &mixer, &last_error));
    return mixer;
}

/* The caller frees it. */
static inline float *mix_span(brio_mixer *mixer, int64_t first, size_t count) {
    float *samples = calloc(2 * count, sizeof *samples);
    assert_ok(brio_mixer_mix(mixer, &BRIO_MIX_DESC(.first = first, .count = count, .samples = samples), &last_error));
    return samples;
}

static inline float *mix_cue(brio_cue_desc desc, int64_t first, size_t count) {
    brio_mixer *mixer = new_mixer(BRIO_SIMD_AUTO);
    assert_ok(brio_mixer_play(mixer, &desc, NULL, &last_error));
    float *samples = mix_span(mixer, first, count);
    brio_mixer_destroy(mixer);
    return samples;
}

/* By how many decibels the difference of one channel from a sine is below a sine of the amplitude 0.5. */
static inline double distance_from_sine(const float *samples, int64_t first, size_t count, double hertz,
                                        double amplitude) {
    double sum = 1e-30;
    for (size_t i = 0; i < count; i++) {
        double wanted = amplitude * sin(2 * BRIO_PI * hertz * (double)(first + (int64_t)i) / RATE);
        sum += (samples[2 * i] - wanted) * (samples[2 * i] - wanted);
    }
    return 10 * log10(sum / (double)count / 0.125);
}

#endif
