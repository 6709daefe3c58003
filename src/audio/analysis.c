/* Loudness and spectrum, from one Fourier transform under a Hann window. The last few are kept, since the bars of a
 * visualiser all ask for the same times. */
#include "audio/sound.h"
#include "base/error.h"
#include "base/number.h"

#include <brio/math.h>

#include <math.h>

#define SHORTEST_WINDOW 0.032 /* seconds; it is the next power of two in frames */

enum { KEPT = 16 };

struct brio_analysis {
    size_t size;
    int64_t centres[KEPT]; /* the frames of those that are kept, in a ring */
    size_t made;
    double *cosine;           /* of i / size turns */
    double *real, *imaginary; /* the left and the right channel, and then their transform */
    double *below;            /* of the one in use: the mean square of all bins before each, up to size / 2 + 1 */
    float *samples[2];
    double numbers[];
};
typedef struct brio_analysis analysis;

static analysis *create_analysis(const brio_sound *sound) {
    size_t size = 4;
    while ((double)size < SHORTEST_WINDOW * sound->desc.format.rate) size *= 2;
    analysis *self =
        brio_allocate(&sound->desc.allocator, 1, sizeof *self + (4 * size + KEPT * (size / 2 + 2)) * sizeof(double));
    if (!self) return NULL;
    self->size = size;
    self->cosine = self->numbers;
    self->real = self->cosine + size;
    self->imaginary = self->real + size;
    self->samples[0] = (void *)(self->imaginary + size);
    self->samples[1] = self->samples[0] + (sound->desc.format.channels == 2 ? size : 0);
    for (size_t i = 0; i < size; i++) self->cosine[i] = brio_cos(2 * BRIO_PI * (double)i / (double)size);
    return self;
}

static void transform(analysis *self) {
    size_t size = self->size;
    double *real = self->real, *imaginary = self->imaginary;
    for (size_t i = 0, reversed = 0; i < size; i++) {
        double window = (1 - self->cosine[i]) / 2;
        real[reversed] = window * (double)self->samples[0][i];
        imaginary[reversed] = window * (double)self->samples[1][i];
        size_t bit = size / 2;
        for (; reversed & bit; bit /= 2) reversed ^= bit;
        reversed |= bit;
    }
    for (size_t half = 1; half < size; half *= 2) {
        for (size_t k = 0; k < half; k++) {
            size_t turn = k * (size / half / 2);
            double c = self->cosine[turn], s = self->cosine[turn + size / 4];
            for (size_t a = k, b = k + half; a < size; a += 2 * half, b += 2 * half) {
                double x = real[b] * c - imaginary[b] * s, y = real[b] * s + imaginary[b] * c;
                real[b] = real[a] - x;
                imaginary[b] = imaginary[a] - y;
                real[a] += x;
                imaginary[a] += y;
            }
        }
    }
}

static double energy_of(const analysis *self, size_t bin) {
    return self->real[bin] * self->real[bin] + self->imaginary[bin] * self->imaginary[bin];
}

/* A bin and its mirror image together hold that frequency's energy in both channels. */
static void sum_bins(analysis *self) {
    size_t size = self->size;
    double scale = 1 / (2 * 0.375 * (double)size * (double)size); /* two channels, and the window's mean square */
    for (size_t bin = 0; bin <= size / 2; bin++) {
        double mirror = bin == 0 || bin == size / 2 ? 0 : energy_of(self, size - bin);
        self->below[bin + 1] = self->below[bin] + (energy_of(self, bin) + mirror) * scale;
    }
}

static brio_result analyse(brio_sound *sound, double time, brio_error *error) {
    BRIO_TRY(brio_check_finite("the time", time, error));
    if (!sound->analysis) sound->analysis = create_analysis(sound);
    analysis *self = sound->analysis;
    if (!self) return BRIO_NO_MEMORY(error);
    int64_t centre = (int64_t)floor(brio_clamp(time * sound->desc.format.rate, -0x1p50, 0x1p50) + 0.5);
    size_t slot = 0, kept = self->made < KEPT ? self->made : KEPT;
    while (slot < kept && self->centres[slot] != centre) slot++;
    self->below = self->numbers + 4 * self->size + (slot < kept ? slot : self->made % KEPT) * (self->size / 2 + 2);
    if (slot < kept) return BRIO_OK;
    BRIO_TRY(brio_sound_gather(sound, 1, centre - (int64_t)self->size / 2, self->size, self->samples, error));
    transform(self);
    sum_bins(self);
    self->centres[self->made++ % KEPT] = centre;
    return BRIO_OK;
}

/* Each bin is spread evenly over its width, so that bands add up to the whole however narrow they are. */
static double energy_below(const brio_sound *sound, double hertz) {
    const analysis *self = sound->analysis;
    double size = (double)self->size, place = hertz * size / sound->desc.format.rate + 0.5;
    if (hertz <= 0) return 0;
    if (place >= size / 2 + 1) return self->below[self->size / 2 + 1];
    size_t bin = (size_t)place;
    return brio_lerp(self->below[bin], self->below[bin + 1], place - (double)bin);
}

static double loudness_between(const brio_sound *sound, double low, double high) {
    return sqrt(brio_max(energy_below(sound, high) - energy_below(sound, low), 0));
}

brio_result brio_sound_loudness(brio_sound *sound, double time, double low, double high, double *out,
                                brio_error *error) {
    *out = 0;
    if (!(low >= 0 && high > low))
        return BRIO_INVALID(error, "the band is from %g to %g Hz; it must rise from 0 or more", low, high);
    BRIO_TRY(analyse(sound, time, error));
    *out = loudness_between(sound, low, high);
    return BRIO_OK;
}

brio_result brio_sound_spectrum(brio_sound *sound, double time, double low, double high, double *bands, size_t count,
                                brio_error *error) {
    if (!(low > 0 && high > low && isfinite(high / low)))
        return BRIO_INVALID(error, "the bands are from %g to %g Hz; they must rise from above 0", low, high);
    BRIO_TRY(brio_check_range("the count of bands", (double)count, 1, BRIO_MAX_BANDS, error));
    BRIO_TRY(analyse(sound, time, error));
    double ratio = brio_pow(high / low, 1 / (double)count);
    for (size_t i = 0; i < count; i++) {
        bands[i] = loudness_between(sound, low, low * ratio);
        low *= ratio;
    }
    return BRIO_OK;
}
