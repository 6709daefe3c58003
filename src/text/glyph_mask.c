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

brio_mask_style brio_mask_style_make(brio_vec2 scale, brio_vec2 radius, brio_vec2 deviation) {
    if (!(radius.x > 0 && radius.y > 0)) radius = (brio_vec2){0, 0};
    if (!(deviation.x > 0 && deviation.y > 0)) deviation = (brio_vec2){0, 0};
    brio_vec2 margin = {radius.x + brio_blur_reach(deviation.x) + 1, radius.y + brio_blur_reach(deviation.y) + 1};
    const double numbers[] = {scale.x, scale.y, radius.x, radius.y, deviation.x, deviation.y};
    uint64_t key = 0;
    for (size_t i = 0; i < BRIO_COUNT(numbers); i++) key = brio_key_with(key, numbers[i]);
    return (brio_mask_style){scale, radius, deviation, margin, key};
}

static int32_t fineness(double scale, int32_t side) {
    return (int32_t)brio_clamp(brio_min(ceil(OUTLINE_EM / scale), (double)MAX_FINE_SIDE / side), 1, MAX_FINENESS);
}

/* Gives the canvas its memory, and draws the glyph there. */
static brio_result paint_letter(brio_glyph_cache *cache, brio_scratch memory, const brio_glyph_shape *glyph,
                                brio_glyph_canvas *canvas, brio_error *error) {
    canvas->coverage = brio_glyph_cache_scratch(cache, memory, (size_t)canvas->width * (size_t)canvas->height);
    if (!canvas->coverage) return BRIO_NO_MEMORY(error);
    canvas->style = glyph->style;
    return glyph->face->rasterize(glyph->face->user, glyph->id, canvas, error);
}

static brio_result add_outline(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                               const brio_glyph_canvas *canvas, brio_error *error) {
    int32_t across = fineness(canvas->scale.x, canvas->width), down = fineness(canvas->scale.y, canvas->height);
    brio_glyph_canvas fine = {.width = canvas->width * across,
                              .height = canvas->height * down,
                              .scale = {canvas->scale.x * across, canvas->scale.y * down},
                              .origin = {canvas->origin.x * across, canvas->origin.y * down}};
    BRIO_TRY(paint_letter(cache, BRIO_SCRATCH_FINE_MASK, glyph, &fine, error));
    void *scratch = brio_glyph_cache_scratch(cache, BRIO_SCRATCH_FILTER, brio_dilate_scratch_size(canvas));
    if (!scratch) return BRIO_NO_MEMORY(error);
    brio_dilate(canvas, &fine, style->radius, scratch);
    return BRIO_OK;
}

static brio_result paint_mask(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                              brio_glyph_canvas *canvas, brio_error *error) {
    BRIO_TRY(paint_letter(cache, BRIO_SCRATCH_MASK, glyph, canvas, error));
    if (style->radius.x > 0) BRIO_TRY(add_outline(cache, style, glyph, canvas, error));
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

/* Gives the image's key and corner, and a canvas for it that has no memory yet. */
static brio_glyph_canvas place(const brio_mask_style *style, const brio_glyph_shape *glyph, brio_vec2 origin,
                               brio_placed_mask *out) {
    if (glyph->face->pixel_size > 0) origin = (brio_vec2){floor(origin.x + 0.5), floor(origin.y + 0.5)};
    span across = span_of(origin.x, style->scale.x, glyph->ink.x, glyph->ink.width, style->margin.x);
    span down = span_of(origin.y, style->scale.y, glyph->ink.y, glyph->ink.height, style->margin.y);
    uint64_t face_key = brio_hash(style->key + glyph->style_key, glyph->face->identity);
    out->key = brio_hash(face_key, (uint64_t)glyph->id << 16 | across.phase << 8 | down.phase);
    out->corner = (brio_vec2){origin.x - across.origin, origin.y - down.origin};
    return (brio_glyph_canvas){NULL,        across.length, down.length, style->scale, {across.origin, down.origin},
                               glyph->style};
}

brio_result brio_place_mask(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                            brio_vec2 origin, brio_placed_mask *out, brio_error *error) {
    brio_glyph_canvas canvas = place(style, glyph, origin, out);
    BRIO_TRY(brio_glyph_cache_find(cache, BRIO_GLYPH_MASKS, out->key, &out->image, error));
    if (out->image) return BRIO_OK;

    BRIO_TRY(paint_mask(cache, style, glyph, &canvas, error));
    brio_image_desc desc = BRIO_IMAGE_DESC(.pixels = canvas.coverage, .width = canvas.width, .height = canvas.height,
                                           .format = BRIO_PIXELS_COVERAGE);
    return brio_glyph_cache_add(cache, BRIO_GLYPH_MASKS, out->key, desc, &out->image, error);
}

brio_result brio_place_picture(brio_glyph_cache *cache, const brio_mask_style *style, const brio_glyph_shape *glyph,
                               brio_vec2 origin, brio_color text_color, brio_placed_mask *out, brio_error *error) {
    const brio_font *face = glyph->face;
    if (!face->paint) return BRIO_INVALID(error, "font: a glyph is not plain, and paint is not set");
    if (glyph->kind != BRIO_GLYPH_MIXED) text_color = (brio_color){1, 1, 1, 1};
    brio_glyph_canvas canvas = place(style, glyph, origin, out);
    const float channels[] = {text_color.r, text_color.g, text_color.b};
    for (size_t i = 0; i < BRIO_COUNT(channels); i++) out->key = brio_key_with(out->key, (double)channels[i]);
    BRIO_TRY(brio_glyph_cache_find(cache, BRIO_GLYPH_MASKS, out->key, &out->image, error));
    if (out->image) return BRIO_OK;

    size_t size = (size_t)canvas.width * (size_t)canvas.height * 4;
    canvas.coverage = brio_glyph_cache_scratch(cache, BRIO_SCRATCH_MASK, size);
    if (!canvas.coverage) return BRIO_NO_MEMORY(error);
    BRIO_TRY(face->paint(face->user, glyph->id, &canvas, text_color, error));
    brio_image_desc desc = BRIO_IMAGE_DESC(.pixels = canvas.coverage, .width = canvas.width, .height = canvas.height,
                                           .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_glyph_cache_add(cache, BRIO_GLYPH_MASKS, out->key, desc, &out->image, error);
}
