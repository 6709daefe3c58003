/* A sound file, as libsndfile decodes it from a source of files. */
#ifndef BRIO_ASSETS_SOUND_DECODER_H
#define BRIO_ASSETS_SOUND_DECODER_H

#include <brio/sound_file.h>

#include <sndfile.h>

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
SNDFILE *brio_sound_bytes_decode(brio_sound_bytes *self, SF_INFO *info);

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

/* decoder.c */
typedef struct brio_sound_decoder {
    brio_sound_bytes bytes;
    brio_sound_container container;
    SNDFILE *file;
    SF_INFO info;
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
