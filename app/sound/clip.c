#include "sound/clip.h"

#include "base/error.h"
#include "posix/file_stamp.h"
#include "posix/message.h"

#include <SDL.h>
#include <SDL_mixer.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SAMPLE_RATE 48000
#define BUFFER_FRAMES 512 /* 11 ms between a jump and its sound */

enum { OGG_HEADER = 27, OGG_LARGEST_PAGE = 65307, OGG_LAST_PAGE_FLAG = 4 };

typedef struct known_clip {
    struct known_clip *next;
    uint64_t stamp;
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
static bool ogg_is_whole(FILE *file, off_t size) {
    uint8_t tail[OGG_LARGEST_PAGE];
    if (fseeko(file, size > OGG_LARGEST_PAGE ? size - OGG_LARGEST_PAGE : 0, SEEK_SET) != 0) return false;
    size_t count = fread(tail, 1, sizeof tail, file);
    for (size_t page = 0; page + OGG_HEADER <= count; page++) {
        if (memcmp(tail + page, "OggS", 4) != 0 || !(tail[page + 5] & OGG_LAST_PAGE_FLAG)) continue;
        size_t lengths = page + OGG_HEADER, segments = tail[lengths - 1], end = lengths + segments;
        for (size_t i = 0; i < segments && end <= count; i++) end += tail[lengths + i];
        if (end <= count) return true;
    }
    return false;
}

static bool wave_is_whole(const char *path) {
    SDL_AudioSpec format;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV(path, &format, &samples, &size)) return false;
    SDL_FreeWAV(samples);
    return true;
}

/* What is wrong with it, or NULL. The library would hand any other file to its players of MIDI and tracker music. */
static const char *find_fault(const char *path, const struct stat *status) {
    if (!S_ISREG(status->st_mode)) return "it is not a file";
    if (status->st_size > CLIP_MAX_BYTES) return "it is larger than the limit of 256 MiB";
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    uint8_t start[4];
    const char *fault = NULL;
    if (fread(start, sizeof start, 1, file) != 1) {
        fault = "it is empty, or cut short";
    } else if (memcmp(start, "OggS", 4) == 0) {
        if (!ogg_is_whole(file, status->st_size)) fault = "it is cut short";
    } else if (memcmp(start, "RIFF", 4) == 0) {
        if (!wave_is_whole(path)) fault = SDL_GetError();
    } else if (memcmp(start, "fLaC", 4) != 0 && memcmp(start, "ID3", 3) != 0 && (start[0] != 0xff || start[1] < 0xe0)) {
        fault = "it is not WAV, Ogg, FLAC or MP3";
    }
    (void)fclose(file);
    return fault;
}

static const char *decode(const char *path, brio_sound_kind kind, brio_sound *out) {
    Mix_Music *music = Mix_LoadMUS_RW(SDL_RWFromFile(path, "rb"), true); /* by its content, whatever its name */
    out->seconds = music ? Mix_MusicDuration(music) : 0;
    if (kind == BRIO_SOUND_MUSIC && out->seconds > 0) {
        out->data = music;
        return NULL;
    }
    Mix_FreeMusic(music);
    if (kind == BRIO_SOUND_MUSIC) return music ? "it has no samples" : SDL_GetError();
    if (out->seconds > CLIP_MAX_EFFECT_SECONDS) return "an effect can last 60 s at most; play it with sound.music";
    out->data = Mix_LoadWAV(path);
    return out->data ? NULL : SDL_GetError();
}

brio_result sound_load(void *user, const char *path, brio_sound_kind kind, const brio_sound **out, brio_error *error) {
    (void)user;
    struct stat status;
    if (stat(path, &status) != 0) return cannot_read(path, strerror(errno), error);
    uint64_t stamp = file_stamp(path);
    for (known_clip *entry = mixer.clips; entry; entry = entry->next) {
        *out = &entry->sound;
        if (entry->kind == kind && entry->stamp == stamp) return BRIO_OK;
    }
    if (open_mixer(error) != BRIO_OK) return cannot_read(path, error->message, error);
    known_clip *entry = malloc(sizeof *entry);
    if (!entry) return BRIO_NO_MEMORY(error);
    *entry = (known_clip){.next = mixer.clips, .stamp = stamp, .kind = kind};
    const char *fault = find_fault(path, &status);
    if (!fault) fault = decode(path, kind, &entry->sound);
    if (fault) {
        free(entry);
        return cannot_read(path, fault, error);
    }
    mixer.clips = entry;
    *out = &entry->sound;
    return BRIO_OK;
}
