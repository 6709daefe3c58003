#include "player/waveform.h"

#include "native/clock.h"

#include <math.h>

#define SURVEY_TIME 0.002 /* seconds in one frame of the player */
#define BINS_PER_SECOND ((double)BRIO_AUDIO_RATE / WAVEFORM_BIN_FRAMES)

void waveform_note(player_waveform *self, int64_t first, const float *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int64_t frame = first + (int64_t)i;
        if (frame < 0 || frame / WAVEFORM_BIN_FRAMES >= WAVEFORM_BINS) continue;
        uint8_t *bin = &self->peaks[frame / WAVEFORM_BIN_FRAMES];
        uint8_t level = (uint8_t)(fminf(fmaxf(fabsf(samples[2 * i]), fabsf(samples[2 * i + 1])), 1) * UINT8_MAX);
        if (level > *bin || frame % WAVEFORM_BIN_FRAMES == 0) *bin = level;
    }
}

static int64_t bin_at(double time) {
    return (int64_t)fmin(fmax(time * BINS_PER_SECOND, 0), WAVEFORM_BINS);
}

bool waveform_survey(player_waveform *self, brio_mixer *mixer, double from, double to) {
    enum { PART = 8 * WAVEFORM_BIN_FRAMES };
    int64_t first = bin_at(from) * WAVEFORM_BIN_FRAMES, end = bin_at(to) * WAVEFORM_BIN_FRAMES;
    if (self->surveyed < first) self->surveyed = first;
    if (self->surveyed >= end) return false;
    for (double began = clock_seconds(); self->surveyed < end && clock_seconds() - began < SURVEY_TIME;
         self->surveyed += PART) {
        float samples[2 * PART];
        if (brio_mixer_mix(mixer, &BRIO_MIX_DESC(.first = self->surveyed, .count = PART, .samples = samples), NULL) ==
            BRIO_OK)
            waveform_note(self, self->surveyed, samples, PART);
    }
    return true;
}

double waveform_peak(const player_waveform *self, double from, double to) {
    uint8_t peak = 0;
    for (int64_t bin = bin_at(from), last = bin_at(to); bin <= last && bin < WAVEFORM_BINS; bin++)
        peak = self->peaks[bin] > peak ? self->peaks[bin] : peak;
    return (double)peak / UINT8_MAX;
}
