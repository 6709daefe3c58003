#include "sound/speaker.h"

#include <brio/signal.h>

#include <SDL_mixer.h>

#include <limits.h>
#include <math.h>

#define LONGEST_STEP 0.5 /* seconds; to go further in one frame is a seek */

static int level(double volume) {
    return (int)lround(volume * MIX_MAX_VOLUME);
}

static void play_cue(const brio_cue *note, double volume) {
    enum { ANY = -1, FULL = 255 };
    int voice = Mix_GroupAvailable(ANY);
    if (voice < 0) {
        voice = Mix_GroupOldest(ANY);
        if (voice < 0) return;
        Mix_HaltChannel(voice);
    }
    Mix_Volume(voice, level(note->volume * volume));
    Mix_SetPanning(voice, (Uint8)lround(FULL * fmin(1 - note->pan, 1)), (Uint8)lround(FULL * fmin(1 + note->pan, 1)));
    Mix_PlayChannel(voice, note->effect->data, 0);
}

static void follow_music(speaker *self, const brio_tune *wanted, double volume, double time) {
    Mix_VolumeMusic(level(brio_tune_volume(wanted, time) * volume));
    if (self->playing.music == wanted->music && self->playing.start == wanted->start) return;
    self->playing = *wanted;
    /* Music that began within this frame keeps its first notes. */
    double played = wanted->start > self->heard ? 0 : fmax(time - wanted->start, 0), pass = wanted->music->seconds;
    double left = fmin(fmax((double)wanted->loops - floor(played / pass), 1), INT_MAX);
    Mix_FadeInMusicPos(wanted->music->data, wanted->loops == BRIO_FOREVER ? -1 : (int)left, 0, fmod(played, pass));
}

void speaker_follow(speaker *self, const brio_soundtrack *track, double time, bool running) {
    bool jumped = time < self->heard || time > self->heard + LONGEST_STEP;
    bool has_music = running && !brio_tune_is_over(&track->playing, time);
    if (jumped || !running) self->heard = time;
    if (self->playing.music && (jumped || !has_music)) {
        Mix_HaltMusic();
        self->playing.music = NULL;
    }
    if (has_music) follow_music(self, &track->playing, track->music_volume, time);
    for (size_t i = track->cue_count > CLIP_VOICES ? track->cue_count - CLIP_VOICES : 0; i < track->cue_count; i++) {
        const brio_cue *note = &track->cues[i % CLIP_VOICES];
        if (note->time > self->heard && note->time <= time) play_cue(note, track->effects_volume);
    }
    self->heard = time;
}
