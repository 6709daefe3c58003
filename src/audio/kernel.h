/* The mixer's inner loops. Samples are floats, in one array for each channel. A position in the source is a fixed-point
 * number with 32 bits of fraction.
 *
 * A filter's sum is made in eight lanes, lane i taking every eighth tap from i on, and the lanes are then added as
 * ((0 + 1) + (2 + 3)) + ((4 + 5) + (6 + 7)). Every kernel keeps that order, and so gives the same bits. */
#ifndef BRIO_AUDIO_KERNEL_H
#define BRIO_AUDIO_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum { BRIO_AUDIO_LANES = 8 };

/* A low-pass filter, tabulated for evenly spaced fractions of a frame. */
typedef struct brio_filter_bank {
    size_t taps;        /* a multiple of the lanes */
    int fraction_shift; /* a fraction shifted right by this is its row */
    float *rows;        /* each is `taps` weights, and then their differences from the next row's */
    void *block;        /* that the rows lie in */
} brio_filter_bank;

typedef struct brio_resampling {
    const brio_filter_bank *filter;
    const float *source[2];  /* the second is NULL for mono */
    uint64_t position, step; /* of the first tap */
    size_t count;            /* a multiple of the lanes */
    float *out[2];
} brio_resampling;

typedef struct brio_audio_kernel {
    void (*resample)(const brio_resampling *job);
    /* sum[i] += samples[i] * (gain + i * slope) */
    void (*add)(float *sum, const float *samples, size_t count, float gain, float slope);
} brio_audio_kernel;

const brio_audio_kernel *brio_audio_kernel_scalar(void);
const brio_audio_kernel *brio_audio_kernel_avx2(void);

#endif
