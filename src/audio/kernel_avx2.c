/* One vector is the eight lanes of one frame's sum. Four frames are reduced together, which shares the shuffles. */
#include "audio/kernel.h"

#include <immintrin.h>
#include <stdbool.h>

/* The loops over taps and frames must be unrolled for a constant length, to keep the sums in registers. */
#ifdef __OPTIMIZE__
#define SPECIALISED static inline __attribute__((always_inline))
#else
#define SPECIALISED static
#endif

typedef struct stereo {
    __m256 left, right;
} stereo;

SPECIALISED stereo filter_one(const brio_resampling *job, size_t taps, bool is_stereo, uint64_t position,
                              const float *blend) {
    const float *row = job->filter->rows + ((uint32_t)position >> job->filter->fraction_shift) * 2 * taps;
    size_t first = (size_t)(position >> 32);
    __m256 share = _mm256_broadcast_ss(blend);
    stereo sum = {_mm256_setzero_ps(), _mm256_setzero_ps()};
#pragma GCC unroll 4
    for (size_t tap = 0; tap < taps; tap += BRIO_AUDIO_LANES) {
        __m256 weights =
            _mm256_add_ps(_mm256_load_ps(row + tap), _mm256_mul_ps(_mm256_load_ps(row + taps + tap), share));
        __m256 left = _mm256_mul_ps(weights, _mm256_loadu_ps(job->source[0] + first + tap));
        sum.left = tap == 0 ? left : _mm256_add_ps(sum.left, left);
        if (!is_stereo) continue;
        __m256 right = _mm256_mul_ps(weights, _mm256_loadu_ps(job->source[1] + first + tap));
        sum.right = tap == 0 ? right : _mm256_add_ps(sum.right, right);
    }
    return sum;
}

/* As _mm256_hadd_ps, which is slower. */
SPECIALISED __m256 add_pairs(__m256 a, __m256 b) {
    return _mm256_add_ps(_mm256_shuffle_ps(a, b, 0x88), _mm256_shuffle_ps(a, b, 0xdd));
}

SPECIALISED stereo add_stereo_pairs(stereo a, stereo b) {
    return (stereo){add_pairs(a.left, b.left), add_pairs(a.right, b.right)};
}

SPECIALISED __m128 add_halves(__m256 sums) {
    return _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
}

SPECIALISED void resample_with(const brio_resampling *given, size_t taps, bool is_stereo) {
    /* Copies, which the stores cannot alias. */
    const brio_filter_bank filter = *given->filter;
    brio_resampling job = *given;
    job.filter = &filter;
    uint32_t row_width = UINT32_C(1) << filter.fraction_shift;
    uint64_t position = job.position, step = job.step;
    const __m128i offsets = _mm_mullo_epi32(_mm_set1_epi32((int32_t)step), _mm_setr_epi32(0, 1, 2, 3));
    const __m128i mask = _mm_set1_epi32((int32_t)(row_width - 1));
    const __m128 scale = _mm_set1_ps(1 / (float)row_width);
    for (size_t i = 0; i < job.count; i += 4, position += 4 * step) {
        float blend[4];
        __m128i fractions = _mm_and_si128(_mm_add_epi32(_mm_set1_epi32((int32_t)position), offsets), mask);
        _mm_storeu_ps(blend, _mm_mul_ps(_mm_cvtepi32_ps(fractions), scale));
        stereo first = add_stereo_pairs(filter_one(&job, taps, is_stereo, position, blend),
                                        filter_one(&job, taps, is_stereo, position + step, blend + 1));
        stereo second = add_stereo_pairs(filter_one(&job, taps, is_stereo, position + 2 * step, blend + 2),
                                         filter_one(&job, taps, is_stereo, position + 3 * step, blend + 3));
        stereo all = add_stereo_pairs(first, second);
        _mm_storeu_ps(job.out[0] + i, add_halves(all.left));
        if (is_stereo) _mm_storeu_ps(job.out[1] + i, add_halves(all.right));
    }
}

SPECIALISED void resample_channels(const brio_resampling *job, size_t taps) {
    if (job->source[1]) {
        resample_with(job, taps, true);
    } else {
        resample_with(job, taps, false);
    }
}

static void resample(const brio_resampling *job) {
    switch (job->filter->taps) {
    case 24: resample_channels(job, 24); break;
    case 32: resample_channels(job, 32); break;
    default: resample_channels(job, job->filter->taps);
    }
}

static void add(float *sum, const float *samples, size_t count, float gain, float slope) {
    __m256 index = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
    size_t i = 0;
    for (; i + BRIO_AUDIO_LANES <= count; i += BRIO_AUDIO_LANES) {
        __m256 gains = _mm256_add_ps(_mm256_set1_ps(gain), _mm256_mul_ps(index, _mm256_set1_ps(slope)));
        __m256 scaled = _mm256_mul_ps(_mm256_loadu_ps(samples + i), gains);
        _mm256_storeu_ps(sum + i, _mm256_add_ps(_mm256_loadu_ps(sum + i), scaled));
        index = _mm256_add_ps(index, _mm256_set1_ps(BRIO_AUDIO_LANES));
    }
    for (; i < count; i++) sum[i] += samples[i] * (gain + (float)(int32_t)i * slope);
}

const brio_audio_kernel *brio_audio_kernel_avx2(void) {
    static const brio_audio_kernel kernel = {resample, add};
    return &kernel;
}
