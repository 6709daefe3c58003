/* Sound as a function of time. A mixer holds a log of cues, and gives the samples of any span: the same bits however
 * time is cut, in any order, and on every CPU. It opens no device. A frame is one sample of each channel. */
#ifndef BRIO_AUDIO_H
#define BRIO_AUDIO_H

#include <brio/signal.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_AUDIO_RATE 48000    /* frames in a second of the mix, which is stereo */
#define BRIO_AUDIO_LOOKAHEAD 260 /* frames after a span that the limiter needs the log to cover */
#define BRIO_MIN_SOUND_RATE 1000
#define BRIO_MAX_SOUND_RATE 768000
#define BRIO_MAX_PITCH 16
#define BRIO_MAX_VOICES 1024 /* cues that are heard at once; of more, those played last */
#define BRIO_MAX_TAIL 60     /* seconds past a loop's end that wrap round to its start */
#define BRIO_MAX_BANDS 1024

/* Sounds */

typedef struct brio_sound brio_sound;

typedef struct brio_sound_format {
    int32_t rate;     /* frames in a second */
    int32_t channels; /* 1 or 2 */
    int64_t frames;
    int64_t loop_start, loop_end; /* the frames that repeat, without the end; an end of 0 means the sound's */
} brio_sound_format;

typedef struct brio_sound_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_sound_format format;
    /* One of these two. Samples are interleaved, and full scale is 1. */
    const float *samples;
    /* For a stream: writes `count` frames from `first` on, as one array for each channel. They must be finite, and the
     * same each time. */
    brio_result (*read)(void *user, int64_t first, size_t count, float *const *channels, brio_error *error);
    void (*release)(void *user); /* optional; called when the sound is destroyed */
    void *user;
} brio_sound_desc;
#define BRIO_SOUND_DESC(...) ((brio_sound_desc){.struct_size = sizeof(brio_sound_desc), __VA_ARGS__})

/* brio/sound_file.h makes one from a file. */
BRIO_API brio_result brio_sound_create(const brio_sound_desc *desc, brio_sound **out, brio_error *error);
BRIO_API void brio_sound_destroy(brio_sound *sound);
BRIO_API brio_sound_format brio_sound_format_of(const brio_sound *sound);
/* The seconds that it takes at pitch 1 to play with `loops` passes of its loop; HUGE_VAL for BRIO_FOREVER. */
BRIO_API double brio_sound_seconds(const brio_sound *sound, int64_t loops);

/* These measure about 45 ms around `time`, in both channels. Outside the sound there is silence.
 *
 * Loudness is the root mean square of what lies between two frequencies, so a sine at full scale gives 0.707. Pass 0
 * and HUGE_VAL for all of it. */
BRIO_API brio_result brio_sound_loudness(brio_sound *sound, double time, double low_hertz, double high_hertz,
                                         double *out, brio_error *error);
/* The loudness of `count` bands between two frequencies above 0, each as many octaves wide as the others. */
BRIO_API brio_result brio_sound_spectrum(brio_sound *sound, double time, double low_hertz, double high_hertz,
                                         double *bands, size_t count, brio_error *error);

/* The mixer */

typedef struct brio_mixer brio_mixer;

/* One playing of a sound. Zero is none. A call with one that has been forgotten does nothing. */
typedef struct brio_cue {
    uint64_t number;
} brio_cue;

typedef struct brio_mixer_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    brio_simd simd;
} brio_mixer_desc;
#define BRIO_MIXER_DESC(...) ((brio_mixer_desc){.struct_size = sizeof(brio_mixer_desc), __VA_ARGS__})

BRIO_API brio_result brio_mixer_create(const brio_mixer_desc *desc, brio_mixer **out, brio_error *error);
BRIO_API void brio_mixer_destroy(brio_mixer *mixer);

typedef struct brio_cue_desc {
    uint32_t struct_size;
    brio_sound *sound; /* borrowed until the cue is forgotten */
    double at;         /* when it starts; it is rounded to a frame */
    double from;       /* the seconds of the sound that are skipped */
    int64_t loops;     /* passes of the sound's loop, or BRIO_FOREVER; 0 means 1 */
    /* Seconds, at its first pitch. The second ends with the sound. */
    double fade_in, fade_out;
    /* Each is unset, a number, or a signal of the seconds since `at`. A signal is retained, read 240 times a second,
     * and clamped. Volume is from 0 to 1, pan from -1 (left) to 1, and pitch is a speed up to BRIO_MAX_PITCH. */
    brio_value volume, pan, pitch;
    bool no_wrap; /* see brio_mix_desc */
} brio_cue_desc;
#define BRIO_CUE_DESC(...) ((brio_cue_desc){.struct_size = sizeof(brio_cue_desc), __VA_ARGS__})

/* `out` is optional. */
BRIO_API brio_result brio_mixer_play(brio_mixer *mixer, const brio_cue_desc *desc, brio_cue *out, brio_error *error);

typedef struct brio_cue_controls {
    double volume, pan, pitch; /* they are clamped; at a pitch of 0 the cue waits in silence */
} brio_cue_controls;

/* For a cue without signals. Its volume and pan glide between the two times, and it has the pitch from the first. A
 * time before the end of its last change counts as that end. */
BRIO_API brio_result brio_mixer_change(brio_mixer *mixer, brio_cue cue, double from, double to,
                                       brio_cue_controls controls, brio_error *error);
/* Fades it out from `time`, for 2 ms at least so that it does not click, unless an earlier stop ends it sooner. A cue
 * that has not begun by then is never heard. */
BRIO_API void brio_mixer_stop(brio_mixer *mixer, brio_cue cue, double time, double fade);
/* When it ends unless it is changed: HUGE_VAL for never or not yet known, and -HUGE_VAL if it has been forgotten. */
BRIO_API double brio_mixer_end_of(const brio_mixer *mixer, brio_cue cue);
/* Frees what only the samples before `time` need. Those cannot be mixed afterwards. */
BRIO_API void brio_mixer_forget(brio_mixer *mixer, double time);

typedef struct brio_mix_desc {
    uint32_t struct_size;
    int64_t first; /* the frame of the time first / BRIO_AUDIO_RATE */
    size_t count;
    float *samples; /* receives 2 * count, left and right in turn, from -1 to 1 */
    /* Seconds; 0 for none. What the cues that start before this time play after it is also heard whole loops earlier,
     * so that the sound closes. That leaves out endless cues, and those with `no_wrap`. */
    double loop;
} brio_mix_desc;
#define BRIO_MIX_DESC(...) ((brio_mix_desc){.struct_size = sizeof(brio_mix_desc), __VA_ARGS__})

/* A sum that would pass full scale is turned down, from 4 ms before to 110 ms after. Any other is left exact. */
BRIO_API brio_result brio_mixer_mix(brio_mixer *mixer, const brio_mix_desc *desc, brio_error *error);
/* The time up to which a mix with that loop hears the cues that wrap. */
BRIO_API double brio_mixer_tail_end(const brio_mixer *mixer, double loop);

#ifdef __cplusplus
}
#endif

#endif
