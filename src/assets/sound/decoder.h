/* A sound file, as it is decoded from a source of files. */
#ifndef BRIO_ASSETS_SOUND_DECODER_H
#define BRIO_ASSETS_SOUND_DECODER_H

#include <brio/sound_file.h>

#include "base/error.h"

#include <math.h>

enum { BRIO_MAX_FILE_CHANNELS = 8, BRIO_DECODED_FRAMES = 1024 };

/* bytes.c: the file's bytes, through a buffer; or all in memory, if the source cannot read a part. */
typedef struct brio_sound_bytes {
    brio_files files;
    const char *path;
    int64_t size, cursor;
    int64_t claimed_size; /* that the decoder is told */
    int64_t depth_offset; /* of a WAV's "24 bits", which the decoder is to read as 32; else 0 */
    uint8_t *buffer;
    int64_t buffer_start, buffer_size;
    brio_result result; /* the first failure to read, since libsndfile cannot pass one on */
    brio_error error;
} brio_sound_bytes;

/* Free `buffer` afterwards, even after a failure. */
brio_result brio_sound_bytes_open(brio_sound_bytes *self, const brio_allocator *allocator, brio_error *error);
/* Returns how many there were. */
size_t brio_sound_bytes_read(brio_sound_bytes *self, int64_t offset, void *out, size_t size);
/* Moves the cursor, as fseek would. Returns its place, or -1. */
int64_t brio_sound_bytes_seek(brio_sound_bytes *self, int64_t offset, int whence);

/* container.c: what libsndfile does not tell. It plays what there is of a damaged file, and says nothing. */
typedef struct brio_sound_container {
    bool states_length;           /* false for an MP3 whose length is an estimate */
    bool is_lossy;                /* so its decoder needs a run-up after a seek */
    bool low_aligned;             /* its samples are the low 24 of 32 bits */
    int64_t stated_frames;        /* by a WAV's "fact" chunk; 0 for none */
    int64_t block_frames;         /* in each block of an ADPCM WAV, of which the last is padded; else 0 */
    int64_t loop_start, loop_end; /* from its comments; 0 for none */
} brio_sound_container;

/* A failure's message is the cause alone, here and below. */
brio_result brio_check_container(brio_sound_bytes *bytes, brio_sound_container *out, brio_error *error);
void brio_find_loop_comments(brio_sound_bytes *bytes, int32_t rate, brio_sound_container *out);
/* Points that do not fit the sound are ignored, as they are after an editor has trimmed it. */
void brio_adopt_loop(const brio_sound_container *found, brio_sound_format *format);

/* Keeps decoded samples within what the mixer can sum. */
static inline brio_result brio_limit_samples(float *samples, size_t count, brio_error *error) {
    const float loudest = 16;
    for (float *sample = samples; sample < samples + count; sample++) {
        if (!isfinite(*sample)) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it has a sample that is not a number");
        *sample = *sample > loudest ? loudest : *sample < -loudest ? -loudest : *sample;
    }
    return BRIO_OK;
}

/* decoder.c; the web runtime has a smaller one. */
typedef struct brio_stored_sound {
    int64_t frames;
    int rate, channels, format;
} brio_stored_sound;

typedef struct brio_sound_decoder {
    brio_sound_bytes bytes;
    brio_sound_container container;
    void *file; /* the codec's */
    brio_stored_sound info;
    brio_sound_format format; /* after mixing down */
    float weights[BRIO_MAX_FILE_CHANNELS][2];
    float decoded[BRIO_DECODED_FRAMES * BRIO_MAX_FILE_CHANNELS];
} brio_sound_decoder;

/* It is all zero but for its bytes' files and path, and must stay where it is. Close it even after a failure. */
brio_result brio_decoder_open(brio_sound_decoder *self, const brio_allocator *allocator, brio_error *error);
void brio_decoder_close(brio_sound_decoder *self, const brio_allocator *allocator);
/* The samples from there on are then the same, whatever was read before. */
brio_result brio_decoder_seek(brio_sound_decoder *self, int64_t frame, brio_error *error);
/* Writes the next frames, mixed down and interleaved, or skips them if `out` is NULL. It fails if there are fewer. */
brio_result brio_decoder_read(brio_sound_decoder *self, float *out, int64_t count, brio_error *error);

#endif
