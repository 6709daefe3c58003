/* Particle Designer's blend functions, which are any two of OpenGL's factors, as one of Brio's four blends.
 *
 * Both engines premultiply a texture as they load it. So with T its premultiplied colour, A its alpha, and c and a the
 * particle's colour and alpha, the source is (T c, A a), or (T c a, A a) where the tint is premultiplied too. What a
 * factor takes from the texture is worked into a copy of it, and what it takes from `a` is the emitter's fade. Factors
 * that do not split like that, such as 1 - A a, take the tint as it is half way through a life. */
#include "assets/effect/designer.h"

#include "base/number.h"

#include <math.h>

enum { ZERO = 0, ONE = 1, COLOR = 768, NOT_COLOR, ALPHA, NOT_ALPHA, BACK_ALPHA, NOT_BACK_ALPHA, BACK, NOT_BACK };
enum { SATURATE = 776 };

/* Effects are made on an opaque background. */
static double on_opaque(double factor) {
    return factor == BACK_ALPHA ? ONE : factor == NOT_BACK_ALPHA || factor == SATURATE ? ZERO : factor;
}

static bool is_factor(double factor) {
    return factor == ZERO || factor == ONE || (factor >= COLOR && factor <= SATURATE);
}

/* `plain` is the factor whose `a` is left to the fade. */
static double factor_at(double factor, double color, double alpha, double particle_alpha, double plain) {
    double source_alpha = factor == plain ? alpha : alpha * particle_alpha;
    if (factor == COLOR || factor == NOT_COLOR) return factor == COLOR ? color : 1 - color;
    if (factor == ALPHA || factor == NOT_ALPHA) return factor == ALPHA ? source_alpha : 1 - source_alpha;
    return factor != ZERO;
}

static void shade_texel(const brio_designer_blend *pair, brio_blend blend, const uint8_t *texel, uint8_t *out) {
    double alpha = texel[3] / 255.0, grey = 0;
    for (int c = 0; c < 3; c++) {
        double color = texel[c] / 255.0 * pair->tint[c];
        out[c] = (uint8_t)lround(texel[c] * factor_at(pair->source, color, alpha, pair->tint[3], ALPHA));
        grey += color / 3;
    }
    double kept = factor_at(pair->destination, grey, alpha, pair->tint[3], NOT_ALPHA);
    bool covers = blend == BRIO_BLEND_NORMAL || blend == BRIO_BLEND_MULTIPLY;
    out[3] = covers ? (uint8_t)lround(255 * (1 - kept)) : texel[3];
}

static brio_result shade_image(brio_effect_builder *builder, const brio_designer_blend *pair, brio_emitter_desc *desc) {
    const brio_allocator *allocator = &builder->made->allocator;
    int32_t width = brio_image_width(desc->image), height = brio_image_height(desc->image);
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = brio_allocate(allocator, count, 4);
    if (!pixels) return BRIO_NO_MEMORY(builder->error);
    const uint8_t *texels = brio_image_pixels(desc->image);
    for (size_t i = 0; i < count; i++) shade_texel(pair, desc->blend, texels + 4 * i, pixels + 4 * i);
    brio_result result =
        brio_effect_made_image(builder,
                               &BRIO_IMAGE_DESC(.allocator = *allocator, .pixels = pixels, .width = width,
                                                .height = height, .format = BRIO_PIXELS_PREMULTIPLIED),
                               &desc->image);
    brio_free(allocator, pixels);
    return result;
}

static brio_blend blend_of(const brio_designer_blend *pair) {
    if (pair->source == BACK) return BRIO_BLEND_MULTIPLY;
    if (pair->source == NOT_BACK || (pair->destination == NOT_COLOR && pair->source != ZERO)) return BRIO_BLEND_SCREEN;
    return pair->destination == ONE ? BRIO_BLEND_ADD : BRIO_BLEND_NORMAL;
}

brio_result brio_designer_apply_blend(brio_effect_builder *builder, brio_designer_blend pair, brio_emitter_desc *desc) {
    bool usual = pair.source == ONE && pair.destination == NOT_ALPHA;
    /* OpenGL ignores a call with an unknown factor, and no factors at all would draw black boxes. */
    if (usual || !is_factor(pair.source) || !is_factor(pair.destination)) return BRIO_OK;
    if (pair.source == ZERO && pair.destination == ZERO) return BRIO_OK;
    pair.source = on_opaque(pair.source);
    pair.destination = on_opaque(pair.destination);
    if (pair.source == ZERO && pair.destination == COLOR) pair.source = BACK, pair.destination = ZERO;
    for (int c = 0; c < 4; c++) pair.tint[c] = brio_clamp(pair.tint[c], 0, 1);
    for (int c = 0; c < 3 && pair.premultiplied_tint; c++) pair.tint[c] *= pair.tint[3];

    static const brio_fade fades[] = {BRIO_FADE_NONE, BRIO_FADE_LINEAR, BRIO_FADE_SQUARED};
    desc->blend = blend_of(&pair);
    desc->fade = fades[(pair.source == ALPHA) + pair.premultiplied_tint];
    bool is_light = desc->blend == BRIO_BLEND_ADD || desc->blend == BRIO_BLEND_SCREEN;
    desc->coverage_fade = is_light ? desc->fade : fades[pair.destination == NOT_ALPHA];
    bool plain_color = pair.source == ONE || pair.source == BACK || pair.source == NOT_BACK;
    if (!desc->image || (plain_color && (is_light || pair.destination == NOT_ALPHA))) return BRIO_OK;
    return shade_image(builder, &pair, desc);
}
