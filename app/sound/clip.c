#include "sound/clip.h"

#include "base/error.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include <stdlib.h>
#include <string.h>

#define SAMPLE_RATE 48000
#define BUFFER_FRAMES 512 /* 11 ms between a jump and its sound */

enum { OGG_HEADER = 27, OGG_LARGEST_PAGE = 65307, OGG_LAST_PAGE_FLAG = 4 };

typedef struct known_clip {
    struct known_clip *next;
    char *bytes; /* of its file, from which music is streamed */
    size_t size;
    brio_sound_kind kind;
    brio_sound sound;
} known_clip;

static struct {
    bool wants_device, open;
    known_clip *clips;
} mixer;

void sound_use_device(void) {
    mixer.wants_device = true;
}

static void close_mixer(void) {
    for (known_clip *entry = mixer.clips, *next; entry; entry = next) {
        next = entry->next;
        if (entry->kind == BRIO_SOUND_EFFECT) Mix_FreeChunk(entry->sound.data);
        if (entry->kind == BRIO_SOUND_MUSIC) Mix_FreeMusic(entry->sound.data);
        brio_free(NULL, entry->bytes);
        free(entry);
    }
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static bool open_driver(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return false;
    if (Mix_OpenAudio(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES) == 0) return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

static brio_result open_mixer(brio_error *error) {
    if (mixer.open) return BRIO_OK;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl-C would become an event that nobody reads */
    SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict");
    if (!mixer.wants_device || !open_driver()) {
        /* The library decodes nothing until some device is open. */
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!open_driver()) return brio_fail(error, BRIO_ERROR_FILE, "%s", SDL_GetError());
    }
    Mix_AllocateChannels(CLIP_VOICES);
    mixer.open = true;
    (void)atexit(close_mixer);
    return BRIO_OK;
}

/* The decoder would play what there is of a file that was cut short, and say nothing. */
static bool ogg_is_whole(const known_clip *clip) {
    size_t count = clip->size < OGG_LARGEST_PAGE ? clip->size : OGG_LARGEST_PAGE;
    const uint8_t *tail = (const uint8_t *)clip->bytes + clip->size - count;
    for (size_t page = 0; page + OGG_HEADER <= count; page++) {
        if (memcmp(tail + page, "OggS", 4) != 0 || !(tail[page + 5] & OGG_LAST_PAGE_FLAG)) continue;
        size_t lengths = page + OGG_HEADER, segments = tail[lengths - 1], end = lengths + segments;
        for (size_t i = 0; i < segments && end <= count; i++) end += tail[lengths + i];
        if (end <= count) return true;
    }
    return false;
}

static SDL_RWops *open_stream(const known_clip *clip) {
    return SDL_RWFromConstMem(clip->bytes, (int)clip->size);
}

static bool wave_is_whole(const known_clip *clip) {
    SDL_AudioSpec format;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV_RW(open_stream(clip), true, &format, &samples, &size)) return false;
    SDL_FreeWAV(samples);
    return true;
}

/* What is wrong with it, or NULL. The library would hand any other file to its players of MIDI and tracker music. */
static const char *find_fault(const known_clip *clip) {
    const uint8_t *start = (const uint8_t *)clip->bytes;
    if (clip->size < 4) return "it is empty, or cut short";
    if (memcmp(start, "OggS", 4) == 0) return ogg_is_whole(clip) ? NULL : "it is cut short";
    if (memcmp(start, "RIFF", 4) == 0) return wave_is_whole(clip) ? NULL : SDL_GetError();
    bool is_mp3 = memcmp(start, "ID3", 3) == 0 || (start[0] == 0xff && start[1] >= 0xe0);
    return is_mp3 || memcmp(start, "fLaC", 4) == 0 ? NULL : "it is not WAV, Ogg, FLAC or MP3";
}

static const char *decode(known_clip *clip) {
    brio_sound *out = &clip->sound;
    Mix_Music *music = Mix_LoadMUS_RW(open_stream(clip), true);
    out->seconds = music ? Mix_MusicDuration(music) : 0;
    if (clip->kind == BRIO_SOUND_MUSIC && out->seconds > 0) {
        out->data = music;
        return NULL;
    }
    Mix_FreeMusic(music);
    if (clip->kind == BRIO_SOUND_MUSIC) return music ? "it has no samples" : SDL_GetError();
    if (out->seconds > CLIP_MAX_EFFECT_SECONDS) return "an effect can last 60 s at most; play it with sound.music";
    out->data = Mix_LoadWAV_RW(open_stream(clip), true);
    return out->data ? NULL : SDL_GetError();
}

/* On success it takes the clip's bytes. */
static const char *add_clip(known_clip *clip, brio_error *cause) {
    if (open_mixer(cause) != BRIO_OK) return cause->message;
    known_clip *entry = malloc(sizeof *entry);
    const char *fault = entry ? find_fault(clip) : "out of memory";
    if (!fault) fault = decode(clip);
    if (fault) {
        free(entry);
        return fault;
    }
    *entry = *clip;
    mixer.clips = entry;
    return NULL;
}

brio_result sound_load(void *user, const brio_files *files, const char *path, brio_sound_kind kind,
                       const brio_sound **out, brio_error *error) {
    (void)user;
    known_clip clip = {.next = mixer.clips, .kind = kind};
    BRIO_TRY(brio_files_read(files, path, CLIP_MAX_BYTES, NULL, &clip.bytes, &clip.size, error));
    for (const known_clip *entry = mixer.clips; entry; entry = entry->next) {
        if (entry->kind != kind || entry->size != clip.size || memcmp(entry->bytes, clip.bytes, clip.size) != 0)
            continue;
        brio_free(NULL, clip.bytes);
        *out = &entry->sound;
        return BRIO_OK;
    }
    brio_error cause;
    const char *fault = add_clip(&clip, &cause);
    if (fault) {
        brio_free(NULL, clip.bytes);
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "cannot read %.300s: %s", path, fault);
    }
    *out = &mixer.clips->sound;
    return BRIO_OK;
}
