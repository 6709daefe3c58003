/* A sound's samples, as the mixer and the analysis read them. */
#ifndef BRIO_AUDIO_SOUND_H
#define BRIO_AUDIO_SOUND_H

#include <brio/audio.h>

struct brio_sound {
    brio_sound_desc desc;           /* with the loop's end filled in */
    float *held;                    /* one channel after the other; NULL for a stream */
    struct brio_analysis *analysis; /* one block, made when it is first needed */
};

/* The frames of `loops` passes with what lies before and after the loop; HUGE_VAL for BRIO_FOREVER. */
double brio_sound_length(const brio_sound *sound, int64_t loops);
/* Reads from that unrolled sound, which has silence around it. So a filter sees across a loop's seam. */
brio_result brio_sound_gather(const brio_sound *sound, int64_t loops, int64_t first, size_t count,
                              float *const *channels, brio_error *error);
/* The same without a copy: the first channel's samples, if they lie together in memory; else NULL. */
const float *brio_sound_view(const brio_sound *sound, int64_t loops, int64_t first, size_t count);

#endif
