/* The decoder, on libsndfile. */
#include "assets/sound/decoder.h"

#include "base/error.h"

#include <sndfile.h>
#include <string.h>

#define RUN_UP 16384 /* frames that a lossy decoder is given to settle after a seek */
#define HALF_POWER 0.70710678F

/* A letter for each channel: left, right, centre, the bass that is left out, and the surrounds in lower case. */
static const char orders[2][BRIO_MAX_FILE_CHANNELS - 2][BRIO_MAX_FILE_CHANNELS + 1] = {
    {"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"}, /* WAV and FLAC */
    {"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"}, /* Ogg */
};

static char letter_of(int place) {
    switch (place) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT: return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT: return 'R';
    case SF_CHANNEL_MAP_LFE: return '-';
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT: return 'l';
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT: return 'r';
    case SF_CHANNEL_MAP_REAR_CENTER: return 'c';
    default: return 'C';
    }
}

/* As ITU-R BS.775. A loud sum is left to the limiter. */
static void find_weights(brio_sound_decoder *self) {
    int count = self->info.channels, places[BRIO_MAX_FILE_CHANNELS];
    bool is_ogg = (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    bool has_map = sf_command(self->file, SFC_GET_CHANNEL_MAP_INFO, places, count * (int)sizeof(int)) == SF_TRUE;
    for (int i = 0; i < count; i++) {
        int letter = has_map ? letter_of(places[i]) : orders[is_ogg][count - 3][i];
        float weight = letter == 'L' || letter == 'R' ? 1 : letter == 'c' ? 0.5F : HALF_POWER;
        self->weights[i][0] = strchr("LlCc", letter) ? weight : 0;
        self->weights[i][1] = strchr("RrCc", letter) ? weight : 0;
    }
}

static sf_count_t give_size(void *user) {
    return ((brio_sound_bytes *)user)->claimed_size;
}

static sf_count_t give_cursor(void *user) {
    return ((brio_sound_bytes *)user)->cursor;
}

static sf_count_t move_cursor(sf_count_t offset, int whence, void *user) {
    return brio_sound_bytes_seek(user, offset, whence);
}

static sf_count_t read_on(void *out, sf_count_t size, void *user) {
    brio_sound_bytes *self = user;
    sf_count_t count = size > 0 ? (sf_count_t)brio_sound_bytes_read(self, self->cursor, out, (size_t)size) : 0;
    if (self->cursor > self->size && size > 0 && size == self->claimed_size - self->cursor)
        memset(out, 0, (size_t)(count = size)); /* it looks for a tag at the end */
    int64_t depth = self->depth_offset - self->cursor;
    if (self->depth_offset > 0 && depth >= 0 && depth < count) ((uint8_t *)out)[depth] = 32;
    self->cursor += count;
    return count;
}

static SNDFILE *open_bytes(brio_sound_bytes *self, SF_INFO *info) {
    SF_VIRTUAL_IO access = {.get_filelen = give_size, .seek = move_cursor, .read = read_on, .tell = give_cursor};
    self->cursor = 0;
    *info = (SF_INFO){0};
    return sf_open_virtual(&access, SFM_READ, info, self);
}

static brio_result fail_to_decode(brio_sound_decoder *self, const char *cause, brio_error *error) {
    if (self->bytes.result != BRIO_OK) return BRIO_FAIL(error, self->bytes.result, "%s", self->bytes.error.message);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s", cause);
}

static brio_result start_decoding(brio_sound_decoder *self, brio_error *error) {
    if (self->file) sf_close(self->file);
    SF_INFO info;
    self->file = open_bytes(&self->bytes, &info);
    if (!self->file) return fail_to_decode(self, "it is damaged, or its encoding is not one that Brio reads", error);
    if (self->info.channels != 0 && info.channels != self->info.channels)
        return fail_to_decode(self, "it has changed since it was opened", error);
    self->info = (brio_stored_sound){info.frames, info.samplerate, info.channels, info.format};
    return BRIO_OK;
}

/* For a file that was written to a pipe, and so does not say. */
static brio_result count_frames(brio_sound_decoder *self, brio_error *error) {
    self->format.frames = 0;
    for (sf_count_t count = BRIO_DECODED_FRAMES; count == BRIO_DECODED_FRAMES; self->format.frames += count) {
        count = sf_readf_float(self->file, self->decoded, BRIO_DECODED_FRAMES);
        if (sf_error(self->file) != SF_ERR_NO_ERROR && !self->container.is_lossy)
            return fail_to_decode(self, "it is damaged, or cut short", error);
    }
    return start_decoding(self, error);
}

/* libsndfile counts whole blocks of ADPCM, and the padding of the last would be a gap in a loop. Some writers state a
 * wrong length, so one that does not end in the last block is ignored. */
static void trim_padding(brio_sound_decoder *self) {
    int64_t stated = self->container.stated_frames, padding = self->format.frames - stated;
    if (stated > 0 && padding > 0 && padding < self->container.block_frames) self->format.frames = stated;
}

static void find_loop(brio_sound_decoder *self) {
    brio_sound_container *found = &self->container;
    int type = self->info.format & SF_FORMAT_TYPEMASK;
    SF_INSTRUMENT instrument;
    if (type == SF_FORMAT_OGG || type == SF_FORMAT_FLAC) {
        brio_find_loop_comments(&self->bytes, self->format.rate, found);
    } else if (sf_command(self->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
               instrument.loop_count > 0) {
        found->loop_start = instrument.loops[0].start;
        found->loop_end = instrument.loops[0].end;
    }
    brio_adopt_loop(found, &self->format);
}

brio_result brio_decoder_open(brio_sound_decoder *self, const brio_allocator *allocator, brio_error *error) {
    BRIO_TRY(brio_sound_bytes_open(&self->bytes, allocator, error));
    brio_result result = brio_check_container(&self->bytes, &self->container, error);
    if (result != BRIO_OK) return self->bytes.result == BRIO_OK ? result : fail_to_decode(self, "", error);
    BRIO_TRY(start_decoding(self, error));
    const brio_stored_sound *info = &self->info;
    if (info->channels > BRIO_MAX_FILE_CHANNELS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has %d channels; the limit is %d", info->channels,
                         BRIO_MAX_FILE_CHANNELS);
    }
    BRIO_TRY(brio_check_range("its rate", info->rate, BRIO_MIN_SOUND_RATE, BRIO_MAX_SOUND_RATE, error));
    self->format = (brio_sound_format){info->rate, info->channels > 1 ? 2 : 1, info->frames};
    if (info->frames == SF_COUNT_MAX || !self->container.states_length) BRIO_TRY(count_frames(self, error));
    if (self->format.frames <= 0) return fail_to_decode(self, "it has no samples", error);
    trim_padding(self);
    if (info->channels > 2) find_weights(self);
    find_loop(self);
    return BRIO_OK;
}

void brio_decoder_close(brio_sound_decoder *self, const brio_allocator *allocator) {
    if (self->file) sf_close(self->file);
    brio_free(allocator, self->bytes.buffer);
}

brio_result brio_decoder_seek(brio_sound_decoder *self, int64_t frame, brio_error *error) {
    int64_t start = !self->container.is_lossy ? frame : frame > RUN_UP ? frame - RUN_UP : 0;
    /* A decoder that is near its goal would read on, with a state that depends on where it came from. An MP3 keeps its
     * handle, which has the index of its frames. */
    bool is_mp3 = (self->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    if (!self->file || start == 0 || (self->container.is_lossy && !is_mp3)) BRIO_TRY(start_decoding(self, error));
    if (start > 0 && is_mp3) (void)sf_seek(self->file, 0, SEEK_SET);
    if (start > 0 && sf_seek(self->file, start, SEEK_SET) != start)
        return fail_to_decode(self, "it is damaged, or cut short", error);
    return brio_decoder_read(self, NULL, frame - start, error);
}

static void mix_down(const brio_sound_decoder *self, size_t count, float *out) {
    size_t channels = (size_t)self->info.channels;
    if (channels <= 2) {
        memcpy(out, self->decoded, count * channels * sizeof *out);
        return;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        out[i] = 0;
        for (size_t channel = 0; channel < channels; channel++)
            out[i] += self->decoded[i / 2 * channels + channel] * self->weights[channel][i % 2];
    }
}

static sf_count_t decode(brio_sound_decoder *self, int64_t count) {
    if (!self->container.low_aligned) return sf_readf_float(self->file, self->decoded, count);
    int padded[BRIO_DECODED_FRAMES * BRIO_MAX_FILE_CHANNELS];
    count = sf_readf_int(self->file, padded, count);
    for (int64_t i = 0; i < count * self->info.channels; i++)
        self->decoded[i] = (float)((padded[i] & 0x7fffff) - (padded[i] & 0x800000)) * 0x1p-23F;
    return count;
}

brio_result brio_decoder_read(brio_sound_decoder *self, float *out, int64_t count, brio_error *error) {
    for (int64_t done = 0; done < count; done += BRIO_DECODED_FRAMES) {
        int64_t part = count - done < BRIO_DECODED_FRAMES ? count - done : BRIO_DECODED_FRAMES;
        if (decode(self, part) != part || sf_error(self->file) != SF_ERR_NO_ERROR)
            return fail_to_decode(self, "it is damaged, or cut short", error);
        if (!out) continue;
        BRIO_TRY(brio_limit_samples(self->decoded, (size_t)(part * self->info.channels), error));
        mix_down(self, (size_t)part, out + done * self->format.channels);
    }
    return BRIO_OK;
}
