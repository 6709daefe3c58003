/* Colour conversion through lcms2. Each file gets a context without plug-ins, so that the arithmetic is the library's
 * plain C whatever the host has installed, and the pixels repeat. */
#include "assets/image/profile.h"

#include <lcms2.h>
#include <stdlib.h>

enum { CUBE_SIDE = 6, CUBE = CUBE_SIDE * CUBE_SIDE * CUBE_SIDE, PROBES = CUBE + 256 };
enum { STEEPEST_FIRST_STEP = 3 }; /* sRGB levels from black to the first level that 8 bits can hold */

const brio_primaries brio_srgb_primaries = BRIO_SRGB_PRIMARIES;

static bool open_context(brio_profile *profile) {
    if (!profile->context) profile->context = cmsCreateContext(NULL, NULL);
    return profile->context != NULL;
}

static cmsHTRANSFORM transform_to_srgb(const brio_profile *profile, cmsHPROFILE source, cmsUInt32Number format,
                                       cmsUInt32Number flags) {
    cmsHPROFILE srgb = cmsCreate_sRGBProfileTHR(profile->context);
    if (!srgb) return NULL;
    cmsHTRANSFORM transform =
        cmsCreateTransformTHR(profile->context, source, format, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(srgb);
    return transform;
}

/* sRGB has many profiles, which differ in their rounding. All leave a cube of colours and the greys within a level. */
static bool changes_colors(cmsHTRANSFORM exact, bool *steep) {
    uint16_t given[PROBES][4] = {{0}};
    uint8_t shown[PROBES][4];
    for (int i = 0; i < PROBES; i++) {
        for (int c = 0, digits = i; c < 3; c++, digits /= CUBE_SIDE)
            given[i][c] = (uint16_t)(257 * (i < CUBE ? digits % CUBE_SIDE * 255 / (CUBE_SIDE - 1) : i - CUBE));
    }
    cmsDoTransform(exact, given, shown, PROBES);
    *steep = shown[CUBE + 1][1] - shown[CUBE][1] > STEEPEST_FIRST_STEP;
    for (int i = 0; i < PROBES; i++) {
        for (int c = 0; c < 3; c++) {
            if (abs(shown[i][c] - given[i][c] / 257) > 1) return true;
        }
    }
    return false;
}

/* It closes `source`, which may be NULL. The exact transform is quick to make and slow to run. */
static bool use_rgb(brio_profile *profile, cmsHPROFILE source) {
    if (!source) return false;
    cmsHTRANSFORM exact = transform_to_srgb(profile, source, TYPE_RGBA_16, cmsFLAGS_NOOPTIMIZE);
    bool steep = false, usable = exact != NULL;
    if (usable && changes_colors(exact, &steep)) {
        profile->from_bytes = transform_to_srgb(profile, source, TYPE_RGBA_8, 0);
        usable = profile->from_bytes != NULL;
    }
    if (usable && steep) {
        profile->from_wide = exact;
    } else if (exact) {
        cmsDeleteTransform(exact);
    }
    cmsCloseProfile(source);
    return usable;
}

static cmsHPROFILE rgb_profile(const brio_profile *profile, const brio_primaries *primaries, cmsToneCurve *curve) {
    if (!curve) return NULL;
    const double *xy = primaries->xy;
    cmsCIExyY white = {xy[0], xy[1], 1};
    cmsCIExyYTRIPLE corners = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    return cmsCreateRGBProfileTHR(profile->context, &white, &corners, (cmsToneCurve *[]){curve, curve, curve});
}

bool brio_profile_use_icc(brio_profile *profile, const void *icc, size_t size) {
    if (size > UINT32_MAX || !open_context(profile)) return false;
    cmsHPROFILE source = cmsOpenProfileFromMemTHR(profile->context, icc, (cmsUInt32Number)size);
    if (!source) return false;
    cmsColorSpaceSignature space = cmsGetColorSpace(source);
    bool grey = profile->model == BRIO_MODEL_GREY, usable = false;
    if (space == cmsSigRgbData && (grey || profile->model == BRIO_MODEL_RGB)) return use_rgb(profile, source);
    if (space == cmsSigGrayData && grey) {
        usable = use_rgb(profile, rgb_profile(profile, &brio_srgb_primaries, cmsReadTag(source, cmsSigGrayTRCTag)));
    } else if (space == cmsSigCmykData && profile->model == BRIO_MODEL_INKS) {
        profile->from_bytes = transform_to_srgb(profile, source, TYPE_CMYK_8, 0);
        usable = profile->from_bytes != NULL;
    }
    cmsCloseProfile(source);
    return usable;
}

void brio_profile_use_primaries(brio_profile *profile, const brio_primaries *primaries, double gamma) {
    enum { SRGB_SHAPE = 4 }; /* lcms2's number for a power curve with a straight foot */
    static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    if (!open_context(profile)) return;
    cmsToneCurve *curve = gamma > 0 ? cmsBuildGamma(profile->context, gamma)
                                    : cmsBuildParametricToneCurve(profile->context, SRGB_SHAPE, srgb_curve);
    use_rgb(profile, rgb_profile(profile, primaries, curve));
    if (curve) cmsFreeToneCurve(curve);
}

bool brio_profile_use_lab(brio_profile *profile) {
    cmsHPROFILE source = open_context(profile) ? cmsCreateLab4ProfileTHR(profile->context, NULL) : NULL;
    if (!source) return false;
    /* Not by a table, which is far off where it straddles the edge of sRGB's gamut. */
    profile->from_wide = transform_to_srgb(profile, source, TYPE_Lab_16 | EXTRA_SH(1), cmsFLAGS_NOOPTIMIZE);
    cmsCloseProfile(source);
    return profile->from_wide != NULL;
}

void brio_profile_release(brio_profile *profile) {
    if (profile->from_bytes) cmsDeleteTransform(profile->from_bytes);
    if (profile->from_wide) cmsDeleteTransform(profile->from_wide);
    if (profile->context) cmsDeleteContext(profile->context);
}

static void convert_inks(const brio_profile *profile, uint8_t *pixel, size_t count) {
    if (!profile->from_bytes) {
        brio_mix_inks(pixel, count);
        return;
    }
    cmsDoTransform(profile->from_bytes, pixel, pixel, (cmsUInt32Number)count);
    for (; count > 0; count--, pixel += 4) pixel[3] = 255;
}

/* Profiles are about straight colours. Added light is brighter than its alpha, so the divisor is the largest sample. */
static void convert_premultiplied(const brio_profile *profile, const uint16_t *wide, uint8_t *pixel) {
    uint32_t scale = 0;
    for (int c = 0; c < 4; c++) scale = wide[c] > scale ? wide[c] : scale;
    uint16_t straight[4] = {0};
    uint8_t color[4] = {0};
    for (int c = 0; c < 3 && scale > 0; c++) {
        straight[c] = (uint16_t)((wide[c] * 65535U + scale / 2) / scale);
        color[c] = (uint8_t)((straight[c] + 128) / 257);
    }
    if (profile->from_wide) cmsDoTransform(profile->from_wide, straight, color, 1);
    if (!profile->from_wide) cmsDoTransform(profile->from_bytes, color, color, 1);
    for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)((color[c] * scale + 32767) / 65535);
}

void brio_profile_convert(const brio_profile *profile, uint8_t *pixels, size_t count) {
    if (profile->model == BRIO_MODEL_INKS) {
        convert_inks(profile, pixels, count);
    } else if (profile->from_bytes && profile->premultiplied) {
        for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
            uint16_t wide[4];
            for (int c = 0; c < 4; c++) wide[c] = (uint16_t)(pixel[c] * 257);
            convert_premultiplied(profile, wide, pixel);
        }
    } else if (profile->from_bytes) {
        cmsDoTransform(profile->from_bytes, pixels, pixels, (cmsUInt32Number)count); /* which leaves alpha alone */
    }
}

void brio_profile_convert_wide(const brio_profile *profile, const uint16_t *samples, uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count * 4; i++) pixels[i] = (uint8_t)((samples[i] + 128) / 257);
    if (!profile->from_wide) {
        brio_profile_convert(profile, pixels, count);
    } else if (profile->premultiplied) {
        for (size_t i = 0; i < count; i++) convert_premultiplied(profile, samples + i * 4, pixels + i * 4);
    } else {
        cmsDoTransform(profile->from_wide, samples, pixels, (cmsUInt32Number)count);
    }
}
