/* Plain C, in lanes that a compiler can turn into any CPU's vectors. */
#include "audio/kernel.h"

static float filter_one(const float *row, size_t taps, float blend, const float *source) {
    float lanes[BRIO_AUDIO_LANES];
    for (size_t i = 0; i < BRIO_AUDIO_LANES; i++) lanes[i] = (row[i] + row[taps + i] * blend) * source[i];
    for (size_t tap = BRIO_AUDIO_LANES; tap < taps; tap += BRIO_AUDIO_LANES) {
        for (size_t i = 0; i < BRIO_AUDIO_LANES; i++)
            lanes[i] += (row[tap + i] + row[taps + tap + i] * blend) * source[tap + i];
    }
    return ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

static void resample(const brio_resampling *job) {
    const brio_filter_bank *filter = job->filter;
    uint32_t row_width = UINT32_C(1) << filter->fraction_shift;
    float scale = 1 / (float)row_width;
    for (int channel = 0; channel < 2 && job->source[channel]; channel++) {
        uint64_t position = job->position;
        for (size_t i = 0; i < job->count; i++, position += job->step) {
            uint32_t fraction = (uint32_t)position;
            const float *row = filter->rows + (fraction >> filter->fraction_shift) * 2 * filter->taps;
            float blend = (float)(int32_t)(fraction & (row_width - 1)) * scale;
            job->out[channel][i] = filter_one(row, filter->taps, blend, job->source[channel] + (position >> 32));
        }
    }
}

static void add(float *sum, const float *samples, size_t count, float gain, float slope) {
    for (size_t i = 0; i < count; i++) sum[i] += samples[i] * (gain + (float)(int32_t)i * slope);
}

const brio_audio_kernel *brio_audio_kernel_scalar(void) {
    static const brio_audio_kernel kernel = {resample, add};
    return &kernel;
}
