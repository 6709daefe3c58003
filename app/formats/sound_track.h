/* The sound that goes with a clip's frames, as the formats store it: 16 bits, stereo, little-endian. */
#ifndef APP_FORMATS_SOUND_TRACK_H
#define APP_FORMATS_SOUND_TRACK_H

#include <brio/scene.h>

#include <math.h>

enum { SOUND_FRAME_BYTES = 4, SOUND_PART_FRAMES = 4096 };

typedef struct sound_track {
    brio_scene *scene;
    int64_t next, end; /* frames of sound */
    double loop;       /* round which tails wrap; 0 for none */
} sound_track;

typedef struct sound_part {
    uint8_t bytes[SOUND_PART_FRAMES * SOUND_FRAME_BYTES];
    size_t size;
} sound_part;

/* Mixes the next part. Call it while `next` is before `end`. */
brio_result sound_track_read(sound_track *self, sound_part *out, brio_error *error);

/* A 16-bit file that is played at full volume comes out as it went in. */
static inline int16_t sample_to_16_bits(float sample) {
    return (int16_t)fminf(fmaxf(rintf(sample * 32768), INT16_MIN), INT16_MAX);
}

#endif
