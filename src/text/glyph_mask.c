#include "text/glyph_mask.h"

#include "base/error.h"
#include "base/number.h"
#include "text/glyph_cache.h"
#include "text/glyph_filter.h"

#include <math.h>

enum {
    LARGE_EM = 128,      /* texels; larger letters have fewer phases, since each costs more and shows less */
    OUTLINE_EM = 96,     /* texels; a smaller letter's edge is found on a finer grid, which shows thin strokes */
    MAX_FINENESS = 16,   /* its texels to one of the mask's, along an axis */
    MAX_FINE_SIDE = 1024 /* texels */
};

brio_mask_style brio_mask_style_make(const brio_font *font, brio_vec2 scale, brio_vec2 radius, brio_vec2 deviation) {
    if (!(radius.x > 0 && radius.y > 0)) radius = (brio_vec2){0, 0};
    if (!(deviation.x > 0 && deviation.y > 0)) deviation = (brio_vec2){0, 0};
    brio_vec2 margin = {radius.x + brio_blur_reach(deviation.x) + 1, radius.y + brio_blur_reach(deviation.y) + 1};
    const double numbers[] = {scale.x, scale.y, radius.x, radius.y, deviation.x, deviation.y};
    uint64_t key = font->identity;
    for (size_t i = 0; i < BRIO_COUNT(numbers); i++) key = brio_key_with(key, numbers[i]);
    return (brio_mask_style){font, scale, radius, deviation, margin, key};
}

static int32_t fineness(double scale, int32_t side) {
    return (int32_t)brio_clamp(brio_min(ceil(OUTLINE_EM / scale), (double)MAX_FINE_SIDE / side), 1, MAX_FINENESS);
}

/* Gives the canvas its memory, and draws the glyph there. */
static brio_result paint_letter(brio_glyph_cache *cache, brio_scratch memory, const brio_font *font, uint32_t id,
                                brio_glyph_canvas *canvas, brio_error *error) {
    canvas->coverage = brio_glyph_cache_scratch(cache, memory, (size_t)canvas->width * (size_t)canvas->height);
    if (!canvas->coverage) return BRIO_NO_MEMORY(error);
    return font->rasterize(font->user, id, canvas, error);
}

static brio_result add_outline(brio_glyph_cache *cache, const brio_mask_style *style, uint32_t id,
                               const brio_glyph_canvas *canvas, brio_error *error) {
    int32_t across = fineness(canvas->scale.x, canvas->width), down = fineness(canvas->scale.y, canvas->height);
    brio_glyph_canvas fine = {.width = canvas->width * across,
                              .height = canvas->height * down,
                              .scale = {canvas->scale.x * across, canvas->scale.y * down},
                              .origin = {canvas->origin.x * across, canvas->origin.y * down}};
    BRIO_TRY(paint_letter(cache, BRIO_SCRATCH_FINE_MASK, style->font, id, &fine, error));
    void *scratch = brio_glyph_cache_scratch(cache, BRIO_SCRATCH_FILTER, brio_dilate_scratch_size(canvas));
    if (!scratch) return BRIO_NO_MEMORY(error);
    brio_dilate(canvas, &fine, style->radius, scratch);
    return BRIO_OK;
}

static brio_result paint_mask(brio_glyph_cache *cache, const brio_mask_style *style, uint32_t id,
                              brio_glyph_canvas *canvas, brio_error *error) {
    BRIO_TRY(paint_letter(cache, BRIO_SCRATCH_MASK, style->font, id, canvas, error));
    if (style->radius.x > 0) BRIO_TRY(add_outline(cache, style, id, canvas, error));
    if (style->deviation.x == 0) return BRIO_OK;
    void *scratch = brio_glyph_cache_scratch(cache, BRIO_SCRATCH_FILTER, brio_blur_scratch_size(canvas));
    if (!scratch) return BRIO_NO_MEMORY(error);
    brio_blur(canvas, style->deviation, scratch);
    return BRIO_OK;
}

/* A mask along one axis. */
typedef struct span {
    double origin; /* the glyph's, in texels from the mask's edge */
    int32_t length;
    uint64_t phase; /* below 256 */
} span;

static span span_of(double origin, double scale, double ink_start, double ink_length, double margin) {
    uint64_t phases = scale > LARGE_EM ? 4 : 8;
    uint64_t phase = (uint64_t)(brio_clamp(origin - floor(origin), 0, 1) * (double)phases + 0.5) % phases;
    double baked = (double)phase / (double)phases;
    double first = floor(baked + ink_start * scale - margin);
    double end = ceil(baked + (ink_start + ink_length) * scale + margin);
    return (span){baked - first, (int32_t)(end - first), phase};
}

brio_result brio_place_mask(brio_glyph_cache *cache, const brio_mask_style *style, const brio_placed_glyph *glyph,
                            brio_vec2 origin, brio_placed_mask *out, brio_error *error) {
    span across = span_of(origin.x, style->scale.x, glyph->ink.x, glyph->ink.width, style->margin.x);
    span down = span_of(origin.y, style->scale.y, glyph->ink.y, glyph->ink.height, style->margin.y);
    out->key = brio_hash(style->key, (uint64_t)glyph->id << 16 | across.phase << 8 | down.phase);
    out->corner = (brio_vec2){origin.x - across.origin, origin.y - down.origin};
    BRIO_TRY(brio_glyph_cache_find(cache, BRIO_GLYPH_MASKS, out->key, &out->image, error));
    if (out->image) return BRIO_OK;

    brio_glyph_canvas canvas = {NULL, across.length, down.length, style->scale, {across.origin, down.origin}};
    BRIO_TRY(paint_mask(cache, style, glyph->id, &canvas, error));
    brio_image_desc desc = BRIO_IMAGE_DESC(.pixels = canvas.coverage, .width = canvas.width, .height = canvas.height,
                                           .format = BRIO_PIXELS_COVERAGE);
    return brio_glyph_cache_add(cache, BRIO_GLYPH_MASKS, out->key, desc, &out->image, error);
}
