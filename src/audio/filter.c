#include "audio/filter.h"

#include "base/memory.h"
#include "base/number.h"

#include <brio/math.h>

#include <math.h>

#define LOW_STEP (2.0 / 3)
#define KAISER_BETA 8.6              /* the stop band is 86 dB down */
#define STRETCH_RATIO 1.090507732665 /* from one filter to the next: an eighth of an octave */
#define STRETCHED_CUTOFF 0.94        /* of the mix's highest frequency, so that little of the slope folds back */

static double bessel(double x) {
    double sum = 1, term = 1;
    for (int k = 1; k < 24; k++) sum += term *= x * x / (4.0 * k * k);
    return sum;
}

/* The weights add up to 1, so that a constant stays one. */
static void fill_row(float *row, size_t taps, double cutoff, double fraction) {
    double weights[BRIO_MAX_TAPS], half = (double)taps / 2, sum = 0;
    for (size_t tap = 0; tap < taps; tap++) {
        double distance = (double)tap - (half - 1) - fraction, angle = BRIO_PI * cutoff * distance;
        double window = bessel(KAISER_BETA * sqrt(brio_max(1 - distance * distance / (half * half), 0)));
        sum += weights[tap] = (angle == 0 ? 1 : brio_sin(angle) / angle) * window;
    }
    for (size_t tap = 0; tap < taps; tap++) row[tap] = (float)(weights[tap] / sum);
}

/* A filter's slope lies around half the rate at which the sound is played. Near the mix's own rate that is at the edge
 * of hearing, where a short filter's gentle slope does no harm. */
static size_t taps_for(double step, double stretch) {
    if (step < LOW_STEP) return 32;
    if (stretch == 1) return 16;
    return stretch < 1.2 ? 24 : (size_t)ceil(24 * stretch / BRIO_AUDIO_LANES - 1e-6) * BRIO_AUDIO_LANES;
}

static bool make_bank(brio_filter_bank *bank, const brio_allocator *allocator, size_t taps, double stretch) {
    int bits = 6;
    for (int octave = 2; octave <= stretch; octave *= 2) bits--; /* a stretched filter is that much smoother */
    size_t rows = (size_t)1 << bits;
    char *block = brio_allocate(allocator, 1, (rows + 1) * 2 * taps * sizeof(float) + BRIO_CACHE_LINE);
    if (!block) return false;
    void *aligned = block + (BRIO_CACHE_LINE - (uintptr_t)block % BRIO_CACHE_LINE);
    *bank = (brio_filter_bank){taps, 32 - bits, aligned, block};
    double cutoff = stretch > 1 ? STRETCHED_CUTOFF / stretch : 1;
    for (size_t i = 0; i <= rows; i++) fill_row(bank->rows + i * 2 * taps, taps, cutoff, (double)i / (double)rows);
    for (float *row = bank->rows; row < bank->rows + rows * 2 * taps; row += 2 * taps) {
        for (size_t tap = 0; tap < taps; tap++) row[taps + tap] = row[2 * taps + tap] - row[tap];
    }
    return true;
}

const brio_filter_bank *brio_filter_for(brio_filters *filters, const brio_allocator *allocator, double step) {
    double stretch = 1;
    brio_filter_bank *bank = filters->banks + (step >= LOW_STEP);
    for (; stretch + 1e-6 < step && bank + 1 < filters->banks + BRIO_FILTER_COUNT; bank++) stretch *= STRETCH_RATIO;
    return bank->rows || make_bank(bank, allocator, taps_for(step, stretch), stretch) ? bank : NULL;
}

void brio_filters_release(brio_filters *filters, const brio_allocator *allocator) {
    for (size_t i = 0; i < BRIO_FILTER_COUNT; i++) brio_free(allocator, filters->banks[i].block);
}
