#include "audio/sound.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

#define MAX_FRAMES 0x1p40
#define MAX_SAMPLE 1e6 /* so that no sum overflows */

static brio_result check_desc(const brio_sound_desc *desc, brio_error *error) {
    const brio_sound_format *format = &desc->format;
    if (!desc->samples == !desc->read) return BRIO_INVALID(error, "it needs either samples or a read function");
    BRIO_TRY(brio_check_range("rate", format->rate, BRIO_MIN_SOUND_RATE, BRIO_MAX_SOUND_RATE, error));
    BRIO_TRY(brio_check_range("channels", format->channels, 1, 2, error));
    BRIO_TRY(brio_check_range("frames", (double)format->frames, 1, desc->read ? MAX_FRAMES : INT32_MAX, error));
    BRIO_TRY(brio_check_range("loop_end", (double)format->loop_end, 1, (double)format->frames, error));
    return brio_check_range("loop_start", (double)format->loop_start, 0, (double)format->loop_end - 1, error);
}

static brio_result hold(brio_sound *sound, brio_error *error) {
    size_t frames = (size_t)sound->desc.format.frames, channels = (size_t)sound->desc.format.channels;
    sound->held = brio_allocate(&sound->desc.allocator, frames, channels * sizeof(float));
    if (!sound->held) return BRIO_NO_MEMORY(error);
    for (size_t channel = 0; channel < channels; channel++) {
        for (size_t i = 0; i < frames; i++) {
            float sample = sound->desc.samples[i * channels + channel];
            if (!(fabs((double)sample) <= MAX_SAMPLE))
                return BRIO_INVALID(error, "sound: frame %zu has the sample %g; full scale is 1", i, (double)sample);
            sound->held[channel * frames + i] = sample;
        }
    }
    sound->desc.samples = NULL;
    return BRIO_OK;
}

brio_result brio_sound_create(const brio_sound_desc *given, brio_sound **out, brio_error *error) {
    *out = NULL;
    brio_sound_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, given, "sound", error));
    if (desc.format.loop_end == 0) desc.format.loop_end = desc.format.frames;
    BRIO_TRY(brio_within(error, check_desc(&desc, error), "sound"));
    brio_sound *sound = brio_allocate(&desc.allocator, 1, sizeof *sound);
    if (!sound) return BRIO_NO_MEMORY(error);
    sound->desc = desc;
    brio_result result = desc.samples ? hold(sound, error) : BRIO_OK;
    if (result == BRIO_OK) {
        *out = sound;
    } else {
        sound->desc.release = NULL;
        brio_sound_destroy(sound);
    }
    return result;
}

void brio_sound_destroy(brio_sound *sound) {
    if (!sound) return;
    const brio_allocator allocator = sound->desc.allocator;
    if (sound->desc.release) sound->desc.release(sound->desc.user);
    brio_free(&allocator, sound->held);
    brio_free(&allocator, sound->analysis);
    brio_free(&allocator, sound);
}

brio_sound_format brio_sound_format_of(const brio_sound *sound) {
    return sound->desc.format;
}

double brio_sound_length(const brio_sound *sound, int64_t loops) {
    const brio_sound_format *format = &sound->desc.format;
    if (loops == BRIO_FOREVER) return HUGE_VAL;
    return (double)format->frames + brio_max((double)loops - 1, 0) * (double)(format->loop_end - format->loop_start);
}

double brio_sound_seconds(const brio_sound *sound, int64_t loops) {
    return brio_sound_length(sound, loops) / sound->desc.format.rate;
}

/* The sound's own frame for one of the unrolled sound, and how many follow it without a jump. */
static int64_t locate(const brio_sound_format *format, int64_t loops, int64_t frame, int64_t *run) {
    int64_t period = format->loop_end - format->loop_start;
    int64_t pass = frame < format->loop_start ? 0 : (frame - format->loop_start) / period;
    bool is_last = loops != BRIO_FOREVER && pass >= loops - 1;
    frame -= (is_last ? loops - 1 : pass) * period;
    *run = frame < 0                 ? -frame
           : frame >= format->frames ? INT64_MAX
                                     : (is_last ? format->frames : format->loop_end) - frame;
    return frame;
}

const float *brio_sound_view(const brio_sound *sound, int64_t loops, int64_t first, size_t count) {
    int64_t run, frame = locate(&sound->desc.format, loops, first, &run);
    bool is_inside = frame >= 0 && frame < sound->desc.format.frames && (uint64_t)run >= count;
    return sound->held && is_inside ? sound->held + frame : NULL;
}

brio_result brio_sound_gather(const brio_sound *sound, int64_t loops, int64_t first, size_t count,
                              float *const *channels, brio_error *error) {
    const brio_sound_format *format = &sound->desc.format;
    for (size_t done = 0, part; done < count; done += part) {
        int64_t run, frame = locate(format, loops, first + (int64_t)done, &run);
        part = (uint64_t)run < count - done ? (size_t)run : count - done;
        float *const into[2] = {channels[0] + done, channels[format->channels - 1] + done};
        bool is_silent = frame < 0 || frame >= format->frames;
        if (!is_silent && !sound->held) BRIO_TRY(sound->desc.read(sound->desc.user, frame, part, into, error));
        for (int32_t i = 0; i < (format->channels == 1 ? 1 : 2); i++) {
            if (is_silent) {
                memset(into[i], 0, part * sizeof(float));
            } else if (sound->held) {
                memcpy(into[i], sound->held + i * format->frames + frame, part * sizeof(float));
            }
        }
    }
    return BRIO_OK;
}
