/* The mixer. */
#include "contestant.h"

#include <brio/audio.h>
#include <brio/math.h>

#include <stdlib.h>

enum { FILE_RATE = 44100, SOUNDS = 8, BUFFER_FRAMES = 1000 };

typedef struct mixing {
    brio_mixer *mixer;
    int64_t next;
    float samples[2 * BUFFER_FRAMES];
} mixing;

static brio_sound *make_noise(uint64_t seed) {
    float *samples = must_allocate(sizeof(float[2 * FILE_RATE]));
    for (size_t i = 0; i < 2 * FILE_RATE; i++) samples[i] = (float)(brio_hash_unit(brio_hash(seed, i)) - 0.5);
    brio_sound *sound;
    must(
        brio_sound_create(&BRIO_SOUND_DESC(.format = {FILE_RATE, 2, FILE_RATE}, .samples = samples), &sound, &failure));
    free(samples);
    return sound;
}

static void mix_second(void *context) {
    mixing *self = context;
    for (int i = 0; i < BRIO_AUDIO_RATE / BUFFER_FRAMES; i++, self->next += BUFFER_FRAMES) {
        const brio_mix_desc desc = BRIO_MIX_DESC(.first = self->next, .count = BUFFER_FRAMES, .samples = self->samples);
        must(brio_mixer_mix(self->mixer, &desc, &failure));
    }
}

/* Stereo at 44.1 kHz, each at a pitch of its own between 0.75 and 1.25, and loud enough for the limiter to work. */
void mix_voices(int variant) {
    mixing self = {0};
    brio_sound *sounds[SOUNDS];
    must(brio_mixer_create(&BRIO_MIXER_DESC(.simd = chosen_simd), &self.mixer, &failure));
    for (size_t i = 0; i < SOUNDS; i++) sounds[i] = make_noise(i);
    for (int i = 0; i < variant; i++) {
        double share = (i + 0.5) / variant;
        const brio_cue_desc desc =
            BRIO_CUE_DESC(.sound = sounds[i % SOUNDS], .from = share, .loops = BRIO_FOREVER, .volume = BRIO_NUMBER(0.5),
                          .pan = BRIO_NUMBER(2 * share - 1), .pitch = BRIO_NUMBER(0.75 + share / 2));
        must(brio_mixer_play(self.mixer, &desc, NULL, &failure));
    }
    mix_second(&self);
    time_steps(mix_second, &self);
    if (self.samples[0] == 0 && self.samples[1] == 0) give_up("the mix is silent");
    brio_mixer_destroy(self.mixer);
    for (size_t i = 0; i < SOUNDS; i++) brio_sound_destroy(sounds[i]);
}
