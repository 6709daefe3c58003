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

/* Where each frame's work lies, found for many at once, which leaves the filter's loop little but arithmetic. */
enum { PLANNED = 64 };
typedef struct plan {
    uint32_t rows[PLANNED], firsts[PLANNED]; /* counted in floats */
    float blends[PLANNED];
} plan;

SPECIALISED void make_plan(const brio_resampling *job, size_t taps, uint64_t position, plan *out) {
    uint32_t row_width = UINT32_C(1) << job->filter->fraction_shift;
    int64_t step = (int64_t)job->step;
    const __m256i start = _mm256_set1_epi64x((int64_t)position), stride = _mm256_set1_epi64x(8 * step);
    /* In the order that the shuffles below put right. */
    __m256i low = _mm256_add_epi64(start, _mm256_setr_epi64x(0, step, 4 * step, 5 * step));
    __m256i high = _mm256_add_epi64(low, _mm256_set1_epi64x(2 * step));
    for (size_t i = 0; i < PLANNED; i += 8) {
        __m256 a = _mm256_castsi256_ps(low), b = _mm256_castsi256_ps(high);
        __m256i fractions = _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0x88));
        __m256i rows = _mm256_srlv_epi32(fractions, _mm256_set1_epi32(job->filter->fraction_shift));
        __m256 within = _mm256_cvtepi32_ps(_mm256_and_si256(fractions, _mm256_set1_epi32((int32_t)(row_width - 1))));
        _mm256_storeu_si256((void *)&out->firsts[i], _mm256_castps_si256(_mm256_shuffle_ps(a, b, 0xdd)));
        _mm256_storeu_si256((void *)&out->rows[i], _mm256_mullo_epi32(rows, _mm256_set1_epi32((int32_t)(2 * taps))));
        _mm256_storeu_ps(&out->blends[i], _mm256_mul_ps(within, _mm256_set1_ps(1 / (float)row_width)));
        low = _mm256_add_epi64(low, stride);
        high = _mm256_add_epi64(high, stride);
    }
}

SPECIALISED stereo filter_one(const brio_resampling *job, size_t taps, bool is_stereo, const plan *work, size_t frame) {
    const float *row = job->filter->rows + work->rows[frame];
    size_t first = work->firsts[frame];
    __m256 share = _mm256_broadcast_ss(&work->blends[frame]);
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
    for (size_t done = 0; done < job.count; done += PLANNED) {
        plan work;
        make_plan(&job, taps, job.position + done * job.step, &work);
        size_t count = job.count - done < PLANNED ? job.count - done : PLANNED;
        for (size_t i = 0; i < count; i += 4) {
            stereo first = add_stereo_pairs(filter_one(&job, taps, is_stereo, &work, i),
                                            filter_one(&job, taps, is_stereo, &work, i + 1));
            stereo second = add_stereo_pairs(filter_one(&job, taps, is_stereo, &work, i + 2),
                                             filter_one(&job, taps, is_stereo, &work, i + 3));
            stereo all = add_stereo_pairs(first, second);
            _mm_storeu_ps(job.out[0] + done + i, add_halves(all.left));
            if (is_stereo) _mm_storeu_ps(job.out[1] + done + i, add_halves(all.right));
        }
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
    case 16: resample_channels(job, 16); break;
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
