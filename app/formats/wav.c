/* The sound alone. */
#include "base/error.h"
#include "formats/format.h"
#include "native/message.h"

enum { HEADER_BYTES = 44 };

static void put_32_bits(uint8_t *out, int64_t value) {
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> 8 * i);
}

static brio_result add_sound(encoder *self, sound_track *track, brio_error *error) {
    int64_t size = (track->end - track->next) * SOUND_FRAME_BYTES;
    if (size > UINT32_MAX - HEADER_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "a WAV file holds 6.2 hours at most; write parts with --frames");
    /* PCM in two channels, with frames of four bytes and samples of 16 bits. The dots are filled in below. */
    uint8_t header[HEADER_BYTES + 1] = "RIFF....WAVEfmt \x10\0\0\0\1\0\2\0........\4\0\x10\0data....";
    put_32_bits(header + 4, size + HEADER_BYTES - 8);
    put_32_bits(header + 24, BRIO_AUDIO_RATE);
    put_32_bits(header + 28, (int64_t)BRIO_AUDIO_RATE * SOUND_FRAME_BYTES);
    put_32_bits(header + 40, size);
    BRIO_TRY(output_write(self->sink, header, HEADER_BYTES, error));
    while (track->next < track->end) {
        sound_part part;
        BRIO_TRY(sound_track_read(track, &part, error));
        BRIO_TRY(output_write(self->sink, part.bytes, part.size, error));
    }
    if (!brio_scene_has_sound(track->scene)) tell("the scene plays no sound, so the file is silent");
    return BRIO_OK;
}

const format wav_format = {
    .name = "WAV",
    .extension = ".wav",
    .sample = "name.wav",
    .help = "the sound alone: 48 kHz, stereo, 16 bits",
    .span = SPAN_CLIP,
    .add_sound = add_sound,
};
