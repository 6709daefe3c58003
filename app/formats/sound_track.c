#include "formats/sound_track.h"

#include "base/error.h"

brio_result sound_track_read(sound_track *self, sound_part *out, brio_error *error) {
    float samples[2 * SOUND_PART_FRAMES];
    size_t count = self->end - self->next < SOUND_PART_FRAMES ? (size_t)(self->end - self->next) : SOUND_PART_FRAMES;
    BRIO_TRY(brio_scene_mix(self->scene,
                            &BRIO_MIX_DESC(.first = self->next, .count = count, .samples = samples, .loop = self->loop),
                            error));
    for (size_t i = 0; i < 2 * count; i++) {
        uint16_t bits = (uint16_t)sample_to_16_bits(samples[i]);
        out->bytes[2 * i] = (uint8_t)bits;
        out->bytes[2 * i + 1] = (uint8_t)(bits >> 8);
    }
    out->size = count * SOUND_FRAME_BYTES;
    self->next += (int64_t)count;
    return BRIO_OK;
}
