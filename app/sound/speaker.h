/* Plays a scene's soundtrack. */
#ifndef APP_SOUND_SPEAKER_H
#define APP_SOUND_SPEAKER_H

#include "sound/clip.h"

typedef struct speaker {
    double heard; /* the scene's time up to which cues have been played or passed over */
    brio_tune playing;
} speaker;

/* `time` is that of the last tick. Unless it is `running`, all is silent. */
void speaker_follow(speaker *self, const brio_soundtrack *track, double time, bool running);

#endif
