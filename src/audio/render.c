/* One cue's share of a block. It is cut into runs, in each of which the step is constant and the gains are straight. */
#include "audio/mixer.h"
#include "base/error.h"

typedef struct run {
    int64_t first;
    size_t count;
    double position, step;
} run;

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* It may shorten the run, to fit the window. */
static brio_result resample(brio_mixer *mixer, const brio_logged_cue *cue, run *part, brio_error *error) {
    float *const out[2] = {mixer->resampled[0], mixer->resampled[1]};
    double whole = floor(part->position);
    if (part->step == 1 && whole == part->position)
        return brio_sound_gather(cue->sound, cue->loops, (int64_t)whole, part->count, out, error);

    const brio_filter_bank *filter = brio_filter_for(&mixer->filters, &mixer->allocator, part->step);
    if (!filter) return BRIO_NO_MEMORY(error);
    size_t room = (size_t)((BRIO_WINDOW_FRAMES - BRIO_MAX_TAPS) / brio_max(part->step, 1)) - BRIO_AUDIO_LANES;
    if (part->count > room) part->count = room;
    float *const window[2] = {mixer->window[0], mixer->window[1]};
    brio_resampling job = {.filter = filter,
                           .source = {window[0], cue->sound->desc.format.channels == 2 ? window[1] : NULL},
                           .position = (uint64_t)((part->position - whole) * 0x1p32),
                           .step = (uint64_t)(part->step * 0x1p32 + 0.5),
                           .count = (part->count + BRIO_AUDIO_LANES - 1) / BRIO_AUDIO_LANES * BRIO_AUDIO_LANES,
                           .out = {out[0], out[1]}};
    size_t needed = (size_t)((job.position + (job.count - 1) * job.step) >> 32) + filter->taps;
    int64_t first = (int64_t)whole - (int64_t)(filter->taps / 2 - 1);
    const float *held = brio_sound_view(cue->sound, cue->loops, first, needed);
    if (held) {
        job.source[0] = held;
        if (cue->sound->desc.format.channels == 2) job.source[1] = held + cue->sound->desc.format.frames;
    } else {
        BRIO_TRY(brio_sound_gather(cue->sound, cue->loops, first, needed, window, error));
    }
    mixer->kernel->resample(&job);
    return BRIO_OK;
}

static double fade_at(const brio_logged_cue *cue, const run *part, size_t index) {
    double position = part->position + (double)index * part->step, gain = 1;
    int64_t frame = part->first + (int64_t)index;
    if (position - cue->from < cue->fade_in && cue->fade_in > 0) gain *= (position - cue->from) / cue->fade_in;
    if (cue->length - position < cue->fade_out && cue->fade_out > 0) gain *= (cue->length - position) / cue->fade_out;
    if (frame > cue->stop_start) gain *= (double)(cue->stop_end - frame) / (double)(cue->stop_end - cue->stop_start);
    return gain;
}

static void apply_fades(brio_mixer *mixer, const brio_logged_cue *cue, const run *part) {
    if (fade_at(cue, part, 0) == 1 && fade_at(cue, part, part->count - 1) == 1) return;
    for (size_t i = 0; i < part->count; i++) {
        float gain = (float)fade_at(cue, part, i);
        for (int32_t channel = 0; channel < cue->sound->desc.format.channels; channel++)
            mixer->resampled[channel][i] *= gain;
    }
}

static bool is_silent(const brio_control_point *point) {
    return point->gains[0] == 0 && point->gains[1] == 0;
}

brio_result brio_render_cue(brio_mixer *mixer, brio_logged_cue *cue, int64_t first, brio_mix_block *sum,
                            brio_error *error) {
    BRIO_TRY(brio_sample_cue(mixer, cue, first + BRIO_BLOCK_FRAMES, error));
    int64_t end = earlier(first + BRIO_BLOCK_FRAMES, cue->end);
    for (int64_t frame = first > cue->start ? first : cue->start; frame < end;) {
        size_t index = brio_find_control_point(cue, frame);
        const brio_control_point *point = &cue->points[index], *next = index + 1 < cue->point_count ? point + 1 : point;
        int64_t since = frame - point->frame, until = next == point ? end : earlier(end, next->frame);
        run part = {frame, (size_t)(until - frame), point->position + (double)since * point->step, point->step};
        if (is_silent(point) && is_silent(next)) {
            frame = until;
            continue;
        }
        BRIO_TRY(resample(mixer, cue, &part, error));
        apply_fades(mixer, cue, &part);
        for (int side = 0; side < 2; side++) {
            double gain = (double)point->gains[side];
            double slope =
                next == point ? 0 : ((double)next->gains[side] - gain) / (double)(next->frame - point->frame);
            const float *samples = mixer->resampled[cue->sound->desc.format.channels == 2 ? side : 0];
            mixer->kernel->add(sum->samples[side] + (frame - first), samples, part.count,
                               (float)(gain + (double)since * slope), (float)slope);
        }
        frame += (int64_t)part.count;
    }
    return BRIO_OK;
}
