/* Sound files, read by SDL2_mixer. It has one device for the process, so the clips belong to the process too: each is
 * read once for all the runs and versions of a scene, and again only when its file has changed. */
#ifndef APP_SOUND_CLIP_H
#define APP_SOUND_CLIP_H

#include <brio/base.h>

#define CLIP_MAX_BYTES (256 << 20)
#define CLIP_MAX_EFFECT_SECONDS 60 /* an effect is held decoded, and music is streamed */
#define CLIP_VOICES 32

typedef enum clip_kind { CLIP_EFFECT, CLIP_MUSIC } clip_kind;

typedef struct sound_clip {
    struct Mix_Chunk *effect;
    struct _Mix_Music *music; // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): SDL's name
    double seconds;
} sound_clip;

/* Call it before the first clip is read. Without it, or without a device, clips are read all the same, and are mute. */
void sound_use_device(void);

/* *out lasts until the process ends. */
brio_result sound_clip_read(const char *path, clip_kind kind, sound_clip **out, brio_error *error);

#endif
