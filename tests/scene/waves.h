/* Sound files for a scene to read. */
#ifndef TESTS_WAVES_H
#define TESTS_WAVES_H

#include "scene/scratch.h"

#define WAVE_RATE 48000

/* Mono, 16 bits. Sample i is `level`, or with a level of 0 it is 1 + i / 100, which tells where it came from. */
static inline void write_wave(const char *path, int16_t level, uint32_t count) {
    const uint32_t header[] = {0x46464952, 36 + 2 * count, 0x45564157, 0x20746d66, 16,       0x00010001,
                               WAVE_RATE,  2 * WAVE_RATE,  0x00100002, 0x61746164, 2 * count};
    int16_t *file = memcpy(scratch_allocate(sizeof header + 2 * (size_t)count), header, sizeof header);
    for (uint32_t i = 0; i < count; i++) file[sizeof header / 2 + i] = (int16_t)(level ? level : 1 + (int)i / 100);
    write_bytes(path, file, sizeof header + 2 * (size_t)count);
}

#endif
