/* What a file's container says about it: its format, whether it is whole, and its loop. */
#include "assets/sound/decoder.h"
#include "base/error.h"

#include <ogg/ogg.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define CUT_SHORT(error) BRIO_FAIL(error, BRIO_ERROR_FILE, "it is cut short")
#define UNKNOWN_SIZE 0x7fff0000U /* or more: what a writer that cannot go back puts in a WAV's header */
#define COMMENT_BYTES (1 << 20)  /* at a file's start, in which comments are looked for */

static uint32_t little_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Writers disagree on which byte pads 24 bits to four. It is the first if that is always 0. */
static bool is_low_aligned(brio_sound_bytes *bytes, int64_t at, int64_t end) {
    for (uint8_t sample[4]; at < end && brio_sound_bytes_read(bytes, at, sample, sizeof sample) == sizeof sample;
         at += 4) {
        if (sample[0] != 0) return true;
        if (sample[3] != 0 && sample[3] != 0xff) return false;
    }
    return false;
}

static brio_result check_wave(brio_sound_bytes *bytes, brio_sound_container *out, brio_error *error) {
    enum { HEADER = 8, ENCODING = 8, CHANNELS = 10, FRAME_BYTES = 20, DEPTH = 22, BLOCK_FRAMES = 26 };
    enum { PCM = 1, MS_ADPCM = 2, IMA_ADPCM = 17, LONG_DATA_SIZE = 16 };
    uint8_t chunk[28] = {0};
    int64_t long_size = 0; /* an RF64 file states the size of its samples in a chunk of its own */
    for (int64_t at = 12; brio_sound_bytes_read(bytes, at, chunk, sizeof chunk) >= HEADER;) {
        int64_t size = little_endian(chunk + 4);
        if (memcmp(chunk, "fmt ", 4) == 0 && chunk[ENCODING] == PCM && chunk[DEPTH] == 24 &&
            chunk[FRAME_BYTES] == 4 * chunk[CHANNELS])
            bytes->depth_offset = at + DEPTH;
        if (memcmp(chunk, "fmt ", 4) == 0 && (chunk[ENCODING] == MS_ADPCM || chunk[ENCODING] == IMA_ADPCM))
            out->block_frames = chunk[BLOCK_FRAMES] | chunk[BLOCK_FRAMES + 1] << 8;
        if (memcmp(chunk, "fact", 4) == 0) out->stated_frames = little_endian(chunk + HEADER);
        if (memcmp(chunk, "ds64", 4) == 0) long_size = little_endian(chunk + LONG_DATA_SIZE);
        at += HEADER;
        if (memcmp(chunk, "data", 4) == 0) {
            if (long_size > 0) size = long_size;
            out->low_aligned = bytes->depth_offset > 0 && is_low_aligned(bytes, at, at + size);
            return size < UNKNOWN_SIZE && at + size > bytes->size ? CUT_SHORT(error) : BRIO_OK;
        }
        at += size + size % 2;
    }
    return BRIO_OK; /* the decoder refuses it */
}

/* Every page has a checksum and a number, and the last one a flag. */
static brio_result check_pages(brio_sound_bytes *bytes, ogg_sync_state *sync, brio_error *error) {
    enum { PART = 16384 };
    long next_number = -1;
    int serial = 0;
    for (int64_t at = 0;;) {
        ogg_page page;
        long size = ogg_sync_pageseek(sync, &page);
        if (size < 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged");
        if (size == 0) {
            char *room = ogg_sync_buffer(sync, PART);
            if (!room) return BRIO_NO_MEMORY(error);
            size_t count = brio_sound_bytes_read(bytes, at, room, PART);
            if (count == 0) return CUT_SHORT(error);
            ogg_sync_wrote(sync, (long)count);
            at += (int64_t)count;
        } else if (next_number < 0 || ogg_page_serialno(&page) == serial) {
            if (next_number > 0 && ogg_page_pageno(&page) != next_number)
                return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is damaged");
            if (ogg_page_eos(&page)) return BRIO_OK;
            serial = ogg_page_serialno(&page);
            next_number = ogg_page_pageno(&page) + 1;
        }
    }
}

static brio_result check_ogg(brio_sound_bytes *bytes, brio_error *error) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    brio_result result = check_pages(bytes, &sync, error);
    ogg_sync_clear(&sync);
    return result;
}

static int64_t skip_tags(brio_sound_bytes *bytes) {
    int64_t at = 0;
    uint8_t tag[10];
    while (brio_sound_bytes_read(bytes, at, tag, sizeof tag) == sizeof tag && memcmp(tag, "ID3", 3) == 0)
        at += 10 + ((tag[6] & 127) << 21 | (tag[7] & 127) << 14 | (tag[8] & 127) << 7 | (tag[9] & 127));
    return at;
}

/* An encoder that knew the length put it in the first frame, with the size of the audio. */
static brio_result check_mp3(brio_sound_bytes *bytes, int64_t start, brio_sound_container *out, brio_error *error) {
    enum { HAS_FRAMES = 1, HAS_BYTES = 2, WIDEST_RATE_RATIO = 32 };
    uint8_t frame[56] = {0};
    brio_sound_bytes_read(bytes, start, frame, sizeof frame);
    out->states_length = false;
    for (const uint8_t *tag = frame + 13; tag <= frame + 38; tag++) {
        if ((memcmp(tag, "Xing", 4) != 0 && memcmp(tag, "Info", 4) != 0) || !(tag[7] & HAS_FRAMES)) continue;
        out->states_length = little_endian(tag + 8) != 0;
        int64_t size = (int64_t)tag[12] << 24 | tag[13] << 16 | tag[14] << 8 | tag[15];
        if (tag[7] & HAS_BYTES && size > bytes->size) return CUT_SHORT(error);
    }
    /* libsndfile stops at a length that it estimates from the size and the first frame's bit rate. With a size that no
     * bit rate makes too small, it reads to the real end. */
    if (!out->states_length) bytes->claimed_size = bytes->size * WIDEST_RATE_RATIO;
    return BRIO_OK;
}

brio_result brio_check_container(brio_sound_bytes *bytes, brio_sound_container *out, brio_error *error) {
    uint8_t start[4];
    int64_t offset = skip_tags(bytes);
    *out = (brio_sound_container){.states_length = true};
    if (brio_sound_bytes_read(bytes, offset, start, sizeof start) < sizeof start) return CUT_SHORT(error);
    if (memcmp(start, "RIFF", 4) == 0 || memcmp(start, "RF64", 4) == 0) return check_wave(bytes, out, error);
    if (memcmp(start, "fLaC", 4) == 0) return BRIO_OK;
    out->is_lossy = true;
    if (memcmp(start, "OggS", 4) == 0) return check_ogg(bytes, error);
    if (offset > 0 || (start[0] == 0xff && start[1] >= 0xe0)) return check_mp3(bytes, offset, out, error);
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not WAV, Ogg, FLAC or MP3");
}

/* A count of frames, or a time such as 1:02.5. It is 0 if it is neither. */
static int64_t parse_place(const char *text, int32_t rate) {
    double seconds = 0, part = 0, unit = 0;
    for (const char *next = text; *next; next++) {
        if (*next == ':') {
            seconds = (seconds + part) * 60;
            part = 0;
        } else if (*next == '.') {
            unit = 1;
        } else if (*next < '0' || *next > '9') {
            return 0;
        } else {
            unit /= 10;
            part = unit > 0 ? part + (*next - '0') * unit : part * 10 + (*next - '0');
        }
    }
    double frames = strpbrk(text, ":.") ? (seconds + part) * rate + 0.5 : part;
    return frames < 0x1p50 ? (int64_t)frames : 0;
}

/* Ogg and FLAC keep each comment as its length in four bytes, and then NAME=value. */
void brio_find_loop_comments(brio_sound_bytes *bytes, int32_t rate, brio_sound_container *out) {
    enum { LONGEST = 40, PART = 4096 };
    int64_t length = 0;
    for (int64_t at = 0; at < COMMENT_BYTES && at < bytes->size; at += PART) {
        uint8_t part[PART + 4 + LONGEST] = {0};
        brio_sound_bytes_read(bytes, at, part, sizeof part);
        for (const uint8_t *place = part; place < part + PART; place++) {
            if (place[0] > LONGEST || (place[4] | 32) != 'l' || little_endian(place) > LONGEST) continue;
            char text[LONGEST + 1] = {0};
            memcpy(text, place + 4, place[0]);
            if (strncasecmp(text, "LOOP", 4) != 0) continue;
            const char *name = text + 4 + (text[4] == '_' || text[4] == '-');
            if (strncasecmp(name, "START=", 6) == 0) out->loop_start = parse_place(name + 6, rate);
            if (strncasecmp(name, "END=", 4) == 0) out->loop_end = parse_place(name + 4, rate);
            if (strncasecmp(name, "LENGTH=", 7) == 0) length = parse_place(name + 7, rate);
        }
    }
    if (length > 0) out->loop_end = out->loop_start + length;
}

void brio_adopt_loop(const brio_sound_container *found, brio_sound_format *format) {
    int64_t end = found->loop_end > 0 && found->loop_end < format->frames ? found->loop_end : format->frames;
    if (found->loop_start >= end) return;
    format->loop_start = found->loop_start;
    format->loop_end = end;
}
