/* A scene plays nothing itself: it notes what is to be heard and when, and the player's speaker follows the notes. So
 * going over the past makes no noise, and after a seek or a reload the music is where it belongs. */
#ifndef APP_SOUND_SPEAKER_H
#define APP_SOUND_SPEAKER_H

#include "sound/clip.h"

typedef struct cue {
    const sound_clip *effect;
    double time, volume, pan;
} cue;

typedef struct tune {
    const sound_clip *music; /* NULL for none */
    double start;
    int64_t loops; /* or BRIO_FOREVER */
    bool stopping;
    double fade_start, fade_end, from, to; /* of its volume */
} tune;

typedef struct soundtrack {
    cue cues[CLIP_VOICES]; /* the latest, in a ring */
    size_t cue_count;
    tune playing;
    double effects_volume, music_volume;
} soundtrack;

double tune_volume(const tune *self, double time);
bool tune_is_over(const tune *self, double time);

typedef struct speaker {
    double heard; /* the scene's time up to which cues have been played or passed over */
    tune playing;
} speaker;

/* `time` is that of the last tick. Unless it is `running`, all is silent. */
void speaker_follow(speaker *self, const soundtrack *track, double time, bool running);

#endif
