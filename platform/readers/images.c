/* What takes the place of the image readers whose libraries are too large for a runtime. `brio pack` converts the files
 * that would need them. */
#include "assets/image/decoders.h"
#include "base/error.h"

brio_result brio_decode_tiff(brio_decoding *job) {
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "a runtime cannot read TIFF; brio pack converts it");
}

/* Colour profiles are ignored: all is sRGB. */

const brio_primaries brio_srgb_primaries = BRIO_SRGB_PRIMARIES;

bool brio_profile_use_icc(brio_profile *profile, const void *icc, size_t size) {
    (void)profile, (void)icc, (void)size;
    return true;
}

void brio_profile_use_primaries(brio_profile *profile, const brio_primaries *primaries, double gamma) {
    (void)profile, (void)primaries, (void)gamma;
}

void brio_profile_release(brio_profile *profile) {
    (void)profile;
}

void brio_profile_convert(const brio_profile *profile, uint8_t *pixels, size_t count) {
    if (profile->model == BRIO_MODEL_INKS) brio_mix_inks(pixels, count);
}

void brio_profile_convert_wide(const brio_profile *profile, const uint16_t *samples, uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count * 4; i++) pixels[i] = (uint8_t)((samples[i] + 128) / 257);
    brio_profile_convert(profile, pixels, count);
}
