/* The web runtime reads Ogg Vorbis, and WAV of 16 bits or floats, in one or two channels. Any other sound becomes such
 * a WAV. */
#include "pack/convert.h"

#include "audio/sound.h"
#include "base/error.h"

#include <brio/sound_file.h>

#include <math.h>
#include <string.h>

enum { WAV_PCM = 1, WAV_FLOAT = 3, PART_FRAMES = 4096 };
#define FULL_SCALE 32768.0F

static bool is_plain(const buffer *file) {
    enum { SEGMENT_COUNT = 26, VORBIS_CHANNELS = 11 };
    size_t packet = SEGMENT_COUNT + 1 + buffer_number(file, SEGMENT_COUNT, 1);
    if (buffer_has(file, 0, "OggS"))
        return buffer_has(file, packet, "\1vorbis") && buffer_number(file, packet + VORBIS_CHANNELS, 1) <= 2;
    if (!buffer_has(file, 0, "RIFF") || !buffer_has(file, 8, "WAVE")) return false;
    size_t at = 12;
    while (at < file->size && !buffer_has(file, at, "fmt "))
        at += 8 + ((size_t)buffer_number(file, at + 4, 4) + 1) / 2 * 2;
    uint32_t tag = buffer_number(file, at + 8, 2), channels = buffer_number(file, at + 10, 2),
             bits = buffer_number(file, at + 22, 2);
    return channels <= 2 && ((tag == WAV_PCM && bits == 16) || (tag == WAV_FLOAT && bits == 32));
}

/* As 16 bits, it stops at the first sample that those cannot hold, and clears *fits. */
static brio_result add_samples(buffer *out, const brio_sound *sound, bool as_floats, bool *fits, brio_error *error) {
    const brio_sound_format format = brio_sound_format_of(sound);
    size_t channels = (size_t)format.channels, frames = (size_t)format.frames, width = as_floats ? 4 : 2;
    if ((uint64_t)format.frames * channels * width > BRIO_MAX_FILE_BYTES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "as a WAV it is past the limit of %d MB; save it as Ogg Vorbis",
                         BRIO_MAX_FILE_BYTES >> 20);
    }
    float samples[2][PART_FRAMES];
    *fits = true;
    for (size_t first = 0, count; first < frames && *fits; first += count) {
        count = frames - first < PART_FRAMES ? frames - first : PART_FRAMES;
        BRIO_TRY(brio_sound_gather(sound, 1, (int64_t)first, count, (float *[]){samples[0], samples[1]}, error));
        for (size_t i = 0; i < count * channels && *fits; i++) {
            float sample = samples[i % channels][i / channels], level = sample * FULL_SCALE;
            uint32_t bits;
            memcpy(&bits, &sample, sizeof bits);
            *fits = as_floats || (level == floorf(level) && level >= -FULL_SCALE && level < FULL_SCALE);
            if (*fits) buffer_add_number(out, as_floats ? bits : (uint32_t)(int32_t)level, width, false);
        }
    }
    return buffer_check(out, error);
}

static void add_chunk(buffer *out, const char *name, const uint32_t *words, size_t count) {
    buffer_add_text(out, name);
    buffer_add_number(out, (uint32_t)count * 4, 4, false);
    for (size_t i = 0; i < count; i++) buffer_add_number(out, words[i], 4, false);
}

static void add_wav(buffer *out, brio_sound_format format, bool as_floats, const buffer *samples) {
    uint32_t channels = (uint32_t)format.channels, rate = (uint32_t)format.rate, width = as_floats ? 4 : 2;
    const uint32_t layout[] = {(as_floats ? WAV_FLOAT : WAV_PCM) | channels << 16, rate, rate * channels * width,
                               channels * width | width * 8 << 16};
    /* The note that it plays at its own pitch, the count of loops, and the first and last frame of the one. */
    const uint32_t sampler[15] = {[3] = 60, [7] = 1, [11] = (uint32_t)format.loop_start, (uint32_t)format.loop_end - 1};
    bool loops = format.loop_start > 0 || format.loop_end < format.frames;
    buffer_add_text(out, "RIFF");
    buffer_add_number(out, (uint32_t)(4 + 8 + sizeof layout + (loops ? 8 + sizeof sampler : 0) + 8 + samples->size), 4,
                      false);
    buffer_add_text(out, "WAVE");
    add_chunk(out, "fmt ", layout, BRIO_COUNT(layout));
    if (loops) add_chunk(out, "smpl", sampler, BRIO_COUNT(sampler));
    buffer_add_text(out, "data");
    buffer_add_number(out, (uint32_t)samples->size, 4, false);
    buffer_add(out, samples->bytes, samples->size);
}

static brio_result write_sound(const brio_sound *sound, buffer *out, brio_error *error) {
    buffer samples = {0};
    bool fits = true;
    brio_result result = add_samples(&samples, sound, false, &fits, error);
    bool as_floats = !fits;
    if (result == BRIO_OK && as_floats) {
        samples.size = 0;
        result = add_samples(&samples, sound, true, &fits, error);
    }
    if (result == BRIO_OK) add_wav(out, brio_sound_format_of(sound), as_floats, &samples);
    buffer_release(&samples);
    return result;
}

brio_result convert_sound(const buffer *file, buffer *out, brio_error *error) {
    if (file->size == 0 || is_plain(file)) return BRIO_OK;
    brio_files memory;
    brio_sound *sound;
    BRIO_TRY(brio_files_open_memory(&(brio_memory_file){"sound", file->bytes, file->size}, 1, NULL, &memory, error));
    brio_result result = brio_sound_read_from(&memory, &BRIO_SOUND_FILE_DESC(.path = "sound"), &sound, error);
    if (result == BRIO_OK) {
        result = write_sound(sound, out, error);
        brio_sound_destroy(sound);
    } else if (result == BRIO_ERROR_FILE) {
        result = BRIO_OK; /* it is no sound */
    }
    brio_files_close(&memory);
    return result;
}
