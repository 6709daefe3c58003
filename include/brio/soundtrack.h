/* A scene plays nothing itself: it notes what is to be heard and when, and its host follows the notes. So going over
 * the past makes no noise, and after a seek the music is where it belongs. Link brio::scene. */
#ifndef BRIO_SOUNDTRACK_H
#define BRIO_SOUNDTRACK_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_CUES 32

typedef enum brio_sound_kind { BRIO_SOUND_EFFECT, BRIO_SOUND_MUSIC } brio_sound_kind;

/* A sound file, which the host has loaded. */
typedef struct brio_sound {
    void *data; /* the host's */
    double seconds;
} brio_sound;

typedef struct brio_cue {
    const brio_sound *effect;
    double time, volume, pan;
} brio_cue;

typedef struct brio_tune {
    const brio_sound *music; /* NULL for none */
    double start;
    int64_t loops; /* or BRIO_FOREVER */
    bool stopping;
    double fade_start, fade_end, from, to; /* of its volume */
} brio_tune;

typedef struct brio_soundtrack {
    brio_cue cues[BRIO_MAX_CUES]; /* the latest: number n is at n % BRIO_MAX_CUES */
    size_t cue_count;
    brio_tune playing;
    double effects_volume, music_volume;
} brio_soundtrack;

BRIO_API double brio_tune_volume(const brio_tune *tune, double time);
BRIO_API bool brio_tune_is_over(const brio_tune *tune, double time);

#ifdef __cplusplus
}
#endif

#endif
