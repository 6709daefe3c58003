/* What takes the place of the readers whose libraries are too large for a page. `brio pack` converts the files that
 * would need them. */
#include "assets/files/read.h"
#include "assets/image/decoders.h"
#include "base/error.h"
#include "exports.h"

#define CONVERTED "a page cannot read %s; brio pack converts it"

brio_result brio_decode_tiff(brio_decoding *job) {
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, CONVERTED, "TIFF");
}

brio_result brio_files_open_archive(const void *bytes, size_t size, const brio_allocator *allocator, brio_files *out,
                                    brio_error *error) {
    (void)bytes, (void)size, (void)allocator;
    *out = (brio_files){0};
    return BRIO_FAIL(error, BRIO_ERROR_FILE, CONVERTED, "an archive inside a scene");
}

/* A page has no disk, so this is an empty one. */
static brio_result find_nothing(void *user, const char *path, brio_file_status *out, brio_error *error) {
    (void)user, (void)path, (void)out;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "a page has no disk");
}

brio_files brio_files_folder(const char *folder) {
    (void)folder;
    return (brio_files){.status = find_nothing};
}

char *brio_fold_name(const char *name, bool ignore_case) {
    return page_fold_name(name, ignore_case);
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
