/* Sound files, read by SDL2_mixer. It has one device for the process, so the clips belong to the process too: each is
 * decoded once for all the versions of a scene, and again only when its file has changed. */
#ifndef APP_SOUND_CLIP_H
#define APP_SOUND_CLIP_H

#include <brio/file.h>
#include <brio/soundtrack.h>

#define CLIP_MAX_BYTES (256 << 20)
#define CLIP_MAX_EFFECT_SECONDS 60 /* an effect is held decoded, and music is streamed */
#define CLIP_VOICES BRIO_MAX_CUES

/* Call it before the first clip is read. Without it, or without a device, clips are read all the same, and are mute. */
void sound_use_device(void);

/* For a host's table. *out lasts until the process ends; its data is a Mix_Chunk for an effect, and else a Mix_Music.
 */
brio_result sound_load(void *user, const brio_files *files, const char *path, brio_sound_kind kind,
                       const brio_sound **out, brio_error *error);

#endif
