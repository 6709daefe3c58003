/* One effect at a time, read from text and played by its first emitter. */
#ifndef TESTS_PLAYED_EFFECT_H
#define TESTS_PLAYED_EFFECT_H

#include "support/check.h"
#include "support/effect_texts.h"

#include <brio/effect_file.h>

typedef struct played_effect {
    brio_effect *effect;
    brio_emitter *emitter;
    const brio_particle *particles; /* as last looked at */
    size_t count;
    char warnings[4096];
} played_effect;
extern played_effect played;

/* As the file "missing/a.fx", so that no image is found. */
brio_result read_effect(const char *text, size_t size);
void play(const char *text);
/* Plays the same effect anew, with the seed, the loop, the prewarm and the time scale of `changes`. */
void play_again(brio_emitter_desc changes);
size_t look(double time);
/* There must be just one. */
brio_particle only_particle(double time);
/* A teardown. */
int stop_playing(void **state);

#endif
