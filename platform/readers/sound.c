/* assets/sound/decoder.h without libsndfile: Ogg Vorbis, and WAV of 16-bit or float samples, in one or two channels. */
#include "assets/sound/decoder.h"

#include "base/error.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <math.h>
#include <string.h>

typedef struct source {
    bool is_vorbis, is_open;
    OggVorbis_File vorbis;
    int64_t first_sample; /* a WAV's, as an offset */
    int32_t sample_bytes;
} source;

static brio_result refuse_damaged(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged, or cut short");
}

static brio_result refuse_format(brio_error *error) {
    return BRIO_FAIL(
        error, BRIO_ERROR_FILE,
        "a runtime plays Ogg Vorbis and 16-bit or float WAV, in mono or stereo; brio pack converts the rest");
}

/* WAV */

static uint32_t number_at(brio_sound_bytes *bytes, int64_t offset, size_t size) {
    uint32_t value = 0; /* WebAssembly is little-endian, as the file is */
    brio_sound_bytes_read(bytes, offset, &value, size);
    return value;
}

static brio_result open_wave(brio_sound_decoder *self, source *from, brio_error *error) {
    enum {
        CHANNELS = 2,
        RATE = 4,
        DEPTH = 14,
        EXTENDED_ENCODING = 24,
        LOOP_COUNT = 28,
        LOOP_START = 44,
        LOOP_END = 48
    };
    enum { PCM = 1, FLOAT = 3, EXTENSIBLE = 0xfffe };
    brio_sound_bytes *bytes = &self->bytes;
    uint32_t encoding = 0;
    int64_t data_size = 0;
    char name[4];
    for (int64_t at = 12, size; brio_sound_bytes_read(bytes, at, name, 4) == 4; at += size + size % 2) {
        size = number_at(bytes, at + 4, 4);
        at += 8;
        if (memcmp(name, "fmt ", 4) == 0) {
            encoding = number_at(bytes, at, 2);
            if (encoding == EXTENSIBLE) encoding = number_at(bytes, at + EXTENDED_ENCODING, 2);
            self->format.channels = (int32_t)number_at(bytes, at + CHANNELS, 2);
            self->format.rate = (int32_t)(number_at(bytes, at + RATE, 4) & INT32_MAX);
            from->sample_bytes = (int32_t)number_at(bytes, at + DEPTH, 2) / 8;
        } else if (memcmp(name, "data", 4) == 0) {
            from->first_sample = at;
            data_size = size < bytes->size - at ? size : bytes->size - at;
        } else if (memcmp(name, "smpl", 4) == 0 && number_at(bytes, at + LOOP_COUNT, 4) > 0) {
            self->container.loop_start = number_at(bytes, at + LOOP_START, 4);
            self->container.loop_end = (int64_t)number_at(bytes, at + LOOP_END, 4) + 1;
        }
    }
    if (!(encoding == PCM && from->sample_bytes == 2) && !(encoding == FLOAT && from->sample_bytes == 4))
        return refuse_format(error);
    if (self->format.channels > 0) self->format.frames = data_size / from->sample_bytes / self->format.channels;
    bytes->cursor = from->first_sample;
    return BRIO_OK;
}

/* Both return how many frames they have put in `decoded`. */
static int64_t read_wave(brio_sound_decoder *self, const source *from, int64_t count) {
    int16_t whole[BRIO_DECODED_FRAMES * 2];
    const size_t frame_bytes = (size_t)(from->sample_bytes * self->format.channels);
    void *into = from->sample_bytes == 2 ? (void *)whole : self->decoded;
    size_t size = brio_sound_bytes_read(&self->bytes, self->bytes.cursor, into, (size_t)count * frame_bytes);
    self->bytes.cursor += (int64_t)size;
    for (size_t i = 0; into == whole && i < size / 2; i++) self->decoded[i] = (float)whole[i] * 0x1p-15F;
    return (int64_t)(size / frame_bytes);
}

/* Vorbis */

static size_t read_on(void *out, size_t item_size, size_t count, void *user) {
    brio_sound_bytes *bytes = user;
    size_t size = brio_sound_bytes_read(bytes, bytes->cursor, out, item_size * count);
    bytes->cursor += (int64_t)size;
    return size / item_size;
}

static int move_cursor(void *bytes, ogg_int64_t offset, int whence) {
    return brio_sound_bytes_seek(bytes, offset, whence) < 0 ? -1 : 0;
}

static long give_cursor(void *bytes) {
    return (long)((const brio_sound_bytes *)bytes)->cursor;
}

static brio_result open_vorbis(brio_sound_decoder *self, source *from, brio_error *error) {
    from->is_open = ov_open_callbacks(&self->bytes, &from->vorbis, NULL, 0,
                                      (ov_callbacks){read_on, move_cursor, NULL, give_cursor}) == 0;
    if (!from->is_open) return refuse_format(error);
    const vorbis_info *info = ov_info(&from->vorbis, 0);
    self->format = (brio_sound_format){(int32_t)info->rate, info->channels, ov_pcm_total(&from->vorbis, 0)};
    brio_find_loop_comments(&self->bytes, self->format.rate, &self->container);
    return BRIO_OK;
}

static int64_t read_vorbis(brio_sound_decoder *self, source *from, int64_t count) {
    float **channels;
    int stream;
    const long got = ov_read_float(&from->vorbis, &channels, (int)count, &stream), width = self->format.channels;
    if (got <= 0 || stream != 0) return 0;
    for (long i = 0; i < got * width; i++) self->decoded[i] = channels[i % width][i / width];
    return got;
}

/* Either */

brio_result brio_decoder_open(brio_sound_decoder *self, const brio_allocator *allocator, brio_error *error) {
    BRIO_TRY(brio_sound_bytes_open(&self->bytes, allocator, error));
    BRIO_TRY(brio_check_container(&self->bytes, &self->container, error));
    source *from = self->file = brio_allocate(allocator, 1, sizeof *from);
    if (!from) return BRIO_NO_MEMORY(error);
    char start[4] = {0};
    brio_sound_bytes_read(&self->bytes, 0, start, sizeof start);
    from->is_vorbis = memcmp(start, "OggS", 4) == 0;
    if (!from->is_vorbis && memcmp(start, "RIFF", 4) != 0) return refuse_format(error);
    BRIO_TRY((from->is_vorbis ? open_vorbis : open_wave)(self, from, error));
    if (self->format.channels < 1 || self->format.channels > 2) return refuse_format(error);
    BRIO_TRY(brio_check_range("its rate", self->format.rate, BRIO_MIN_SOUND_RATE, BRIO_MAX_SOUND_RATE, error));
    if (self->format.frames <= 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it has no samples");
    brio_adopt_loop(&self->container, &self->format);
    return BRIO_OK;
}

void brio_decoder_close(brio_sound_decoder *self, const brio_allocator *allocator) {
    source *from = self->file;
    if (from && from->is_open) ov_clear(&from->vorbis);
    brio_free(allocator, from);
    brio_free(allocator, self->bytes.buffer);
}

brio_result brio_decoder_seek(brio_sound_decoder *self, int64_t frame, brio_error *error) {
    source *from = self->file;
    if (from->is_vorbis) return ov_pcm_seek(&from->vorbis, frame) == 0 ? BRIO_OK : refuse_damaged(error);
    self->bytes.cursor = from->first_sample + frame * from->sample_bytes * self->format.channels;
    return BRIO_OK;
}

brio_result brio_decoder_read(brio_sound_decoder *self, float *out, int64_t count, brio_error *error) {
    source *from = self->file;
    for (int64_t done = 0, part; done < count; done += part) {
        part = count - done < BRIO_DECODED_FRAMES ? count - done : BRIO_DECODED_FRAMES;
        part = from->is_vorbis ? read_vorbis(self, from, part) : read_wave(self, from, part);
        if (part == 0) return refuse_damaged(error);
        const size_t samples = (size_t)(part * self->format.channels);
        BRIO_TRY(brio_limit_samples(self->decoded, samples, error));
        if (out) memcpy(out + done * self->format.channels, self->decoded, samples * sizeof *out);
    }
    return BRIO_OK;
}
