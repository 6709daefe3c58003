/* From a file's colours to sRGB. Decoders convert each frame before they compose it, as browsers do. */
#ifndef BRIO_ASSETS_IMAGE_PROFILE_H
#define BRIO_ASSETS_IMAGE_PROFILE_H

#include <brio/base.h>

/* What a pixel's four samples are. Grey is repeated three times. All but inks end with alpha. */
typedef enum brio_color_model { BRIO_MODEL_RGB, BRIO_MODEL_GREY, BRIO_MODEL_INKS, BRIO_MODEL_LAB } brio_color_model;

/* Zeroed, it takes RGB as sRGB, and inks by a plain formula. A decoder sets the first two fields before any call. */
typedef struct brio_profile {
    brio_color_model model;
    bool premultiplied;
    void *context;    /* of lcms2, as are the transforms */
    void *from_bytes; /* NULL if the colours need no conversion */
    void *from_wide;  /* only where 8 bits are too few for the dark tones, as in linear light */
} brio_profile;

/* The x and y of white, red, green and blue. */
typedef struct brio_primaries {
    double xy[8];
} brio_primaries;
// clang-format off
#define BRIO_SRGB_PRIMARIES {{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06}}
// clang-format on
extern const brio_primaries brio_srgb_primaries;

/* Returns false, and changes nothing, if the profile is damaged or is for another model. Browsers ignore those. */
bool brio_profile_use_icc(brio_profile *profile, const void *icc, size_t size);
/* Light is a sample to the power of `gamma`; 0 means sRGB's curve. */
void brio_profile_use_primaries(brio_profile *profile, const brio_primaries *primaries, double gamma);
/* CIE L*a*b* under D50, encoded as in ICC version 4. */
bool brio_profile_use_lab(brio_profile *profile);
void brio_profile_release(brio_profile *profile);

/* Both give RGBA8, and the first works in place. Inks come out opaque. */
void brio_profile_convert(const brio_profile *profile, uint8_t *pixels, size_t count);
void brio_profile_convert_wide(const brio_profile *profile, const uint16_t *samples, uint8_t *pixels, size_t count);

/* The plain formula for inks, in place. */
static inline void brio_mix_inks(uint8_t *pixel, size_t count) {
    for (; count > 0; count--, pixel += 4) {
        for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)(((255 - pixel[c]) * (255 - pixel[3]) + 127) / 255);
        pixel[3] = 255;
    }
}

#endif
