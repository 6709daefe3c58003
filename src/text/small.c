/* Small glyphs stand whole steps apart, and a mask exists for each step within a pixel. So all of a text's masks miss
 * the pixels by the same remainder, which lets the text glide. For a node on a whole pixel the remainder is 0, and the
 * rasteriser copies each mask without filtering. The quads are in output pixels. */
#include "text/small.h"

#include "base/error.h"
#include "text/glyph_cache.h"

#define FARTHEST (65536.0 * BRIO_TEXEL_STEPS) /* steps; no target reaches so far */
enum { BIAS = 1 << 20 };                      /* pixels, which keep a place positive while it is divided */

static brio_result remember(brio_glyph_cache *cache, const brio_text_layer *layer, const brio_glyph_shape *shape,
                            brio_vec2 phase, brio_mask_memo *memo, brio_error *error) {
    brio_placed_mask placed;
    BRIO_TRY(brio_place_mask(cache, &layer->masks, shape, phase, &placed, error));
    *memo = (brio_mask_memo){0,
                             placed.image,
                             (int16_t)floor(placed.corner.x + 0.5),
                             (int16_t)floor(placed.corner.y + 0.5),
                             (int16_t)brio_image_width(placed.image),
                             (int16_t)brio_image_height(placed.image)};
    return BRIO_OK;
}

/* The steps of glyphs' origins at which they may show. */
static brio_box visible_steps(const brio_text_plan *plan, const brio_text_layer *layer) {
    if (!plan->pen.clipped) return (brio_box){(float)-FARTHEST, (float)-FARTHEST, (float)FARTHEST, (float)FARTHEST};
    const brio_pixel_box clip = plan->pen.clip;
    const float x = (float)layer->masks.margin.x + 2, y = (float)layer->masks.margin.y + 2;
    return (brio_box){((float)clip.left - x) * BRIO_TEXEL_STEPS, ((float)clip.top - y) * BRIO_TEXEL_STEPS,
                      ((float)clip.right + x) * BRIO_TEXEL_STEPS, ((float)clip.bottom + y) * BRIO_TEXEL_STEPS};
}

static bool may_show(brio_box visible, brio_vec2 at, brio_rect ink, brio_vec2 em) {
    return at.x + (ink.x + ink.width) * em.x > (double)visible.left && at.x + ink.x * em.x < (double)visible.right &&
           at.y + (ink.y + ink.height) * em.y > (double)visible.top && at.y + ink.y * em.y < (double)visible.bottom;
}

static float remainder_of(double place, double steps) {
    double left = place - steps / BRIO_TEXEL_STEPS;
    return fabs(left) < 1e-6 ? 0 : (float)left;
}

brio_result brio_draw_small_glyphs(const brio_text_plan *plan, const brio_text_layer *layer, brio_text_range glyphs,
                                   brio_glyph_cache *cache, brio_draw_list *list, brio_error *error) {
    const brio_vec2 density = plan->density, position = plan->style.position;
    const brio_vec2 place = brio_transform_point(&plan->pen.transform, layer->offset);
    const brio_vec2 start = {brio_to_steps(place.x), brio_to_steps(place.y)};
    const brio_vec2 em = {layer->masks.scale.x * BRIO_TEXEL_STEPS, layer->masks.scale.y * BRIO_TEXEL_STEPS};
    const brio_box visible = visible_steps(plan, layer);
    const double size = plan->style.size;
    brio_pen pen = plan->pen;
    pen.transform =
        (brio_transform){1, 0, 0, 1, (double)remainder_of(place.x, start.x), (double)remainder_of(place.y, start.y)};
    pen.color = layer->color;
    pen.color.a *= layer->strength;
    const brio_quad model = brio_pen_quad(&pen, NULL, (brio_rect){0});
    const float border = pen.transform.tx == 0 && pen.transform.ty == 0; /* only a filter needs it */
    brio_mask_memo *memos = brio_glyph_cache_memos(cache);
    if (!memos) return BRIO_NO_MEMORY(error);

    const brio_font *face = NULL;
    uint64_t face_key = 0;
    for (const brio_placed_glyph *glyph = plan->text->page.glyphs + glyphs.first;
         glyph < plan->text->page.glyphs + glyphs.end; glyph++) {
        const brio_vec2 at = {start.x + brio_to_steps((position.x + glyph->origin.x * size) * density.x),
                              start.y + brio_to_steps((position.y + glyph->origin.y * size) * density.y)};
        if (!may_show(visible, at, glyph->shape.ink, em)) continue;
        if (glyph->shape.face != face) {
            face = glyph->shape.face;
            face_key = brio_hash(layer->masks.key + glyph->shape.style_key, face->identity);
        }
        const uint32_t x = (uint32_t)((int32_t)at.x + BIAS * BRIO_TEXEL_STEPS);
        const uint32_t y = (uint32_t)((int32_t)at.y + BIAS * BRIO_TEXEL_STEPS);
        const uint32_t across = x % BRIO_TEXEL_STEPS, down = y % BRIO_TEXEL_STEPS;
        const uint64_t which = ((uint64_t)glyph->shape.id * BRIO_TEXEL_STEPS + down) * BRIO_TEXEL_STEPS + across;
        const uint64_t key = face_key + which * 0x9e3779b97f4a7c15U;
        brio_mask_memo *memo = &memos[key >> (64 - BRIO_MEMO_BITS)];
        if (memo->key != key || !memo->image) {
            const brio_vec2 phase = {(double)across / BRIO_TEXEL_STEPS, (double)down / BRIO_TEXEL_STEPS};
            BRIO_TRY(remember(cache, layer, &glyph->shape, phase, memo, error));
            memo->key = key;
        }
        if (list->count == list->capacity) BRIO_TRY(brio_draw_list_reserve(list, 1, error));
        brio_quad *quad = &list->quads[list->count++];
        const float left = (float)((int32_t)(x / BRIO_TEXEL_STEPS) - BIAS + memo->left), width = memo->width;
        const float top = (float)((int32_t)(y / BRIO_TEXEL_STEPS) - BIAS + memo->top), height = memo->height;
        *quad = model;
        quad->image = memo->image;
        quad->box = (brio_box){left + border, top + border, left + width - border, top + height - border};
        quad->source = (brio_box){border, border, width - border, height - border};
        quad->region = (brio_pixel_box){0, 0, memo->width, memo->height};
    }
    return BRIO_OK;
}
