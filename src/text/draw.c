/* A text as quads: one for each glyph and layer where that gives the right picture, and one sheet where it does not. */
#include "text/draw.h"

#include "base/error.h"
#include "text/sheet.h"

/* Whether separate quads would show through each other. */
static bool needs_sheet(const brio_text_plan *plan) {
    const brio_text_layer *shadow = &plan->layers[BRIO_LAYER_SHADOW], *outline = &plan->layers[BRIO_LAYER_OUTLINE];
    const brio_pen *pen = &plan->pen;
    if (!shadow->present && !outline->present) return false;
    if (pen->opacity < 1 || pen->blend != BRIO_BLEND_NORMAL) return true;
    /* Bare letters stand apart, but outlines run into their neighbours', and so do the shadows that they cast. */
    return outline->present &&
           (plan->layers[BRIO_LAYER_FILL].alpha < 1 || outline->alpha < 1 || (shadow->present && shadow->alpha < 1));
}

static brio_result draw_layer(const brio_text_plan *plan, const brio_text_layer *layer, brio_glyph_cache *cache,
                              brio_draw_list *list, brio_error *error) {
    size_t first = list->count;
    for (size_t i = 0; i < plan->text->count; i++) {
        const brio_placed_glyph *glyph = &plan->text->glyphs[i];
        brio_vec2 origin;
        brio_rect area;
        brio_placed_mask placed;
        if (!brio_text_plan_locate(plan, layer, glyph, &origin, &area)) continue;
        brio_vec2 grid = brio_text_plan_grid(plan, area, origin);
        brio_glyph_shape shape = {.face = &plan->text->font, .id = glyph->id, .ink = glyph->ink};
        BRIO_TRY(
            brio_place_mask(cache, &layer->masks, &shape, brio_text_plan_texel(plan, grid, origin), &placed, error));
        BRIO_TRY(brio_text_plan_emit(plan, grid, &placed, layer->color, list, error));
    }
    return brio_text_plan_paint(plan, layer, list, first, error);
}

static brio_result draw_text(const brio_text *text, const brio_text_style_desc *style, brio_letter_mover mover,
                             const brio_pen *pen, brio_glyph_cache *cache, brio_draw_list *list, brio_error *error) {
    brio_text_plan plan;
    BRIO_TRY(brio_text_plan_make(text, style, pen, &plan, error));
    plan.mover = mover;
    if (needs_sheet(&plan)) {
        bool drawn;
        BRIO_TRY(brio_text_sheet_draw(&plan, cache, list, &drawn, error));
        if (drawn) return BRIO_OK;
    }
    for (const brio_text_layer *layer = plan.layers; layer < plan.layers + BRIO_TEXT_LAYERS; layer++) {
        if (layer->present) BRIO_TRY(draw_layer(&plan, layer, cache, list, error));
    }
    return BRIO_OK;
}

brio_result brio_text_draw_moved(const brio_text *text, const brio_text_style_desc *style, brio_letter_mover mover,
                                 const brio_pen *pen, brio_glyph_cache *cache, brio_draw_list *list,
                                 brio_error *error) {
    if (!text || !pen || !cache || !list) return BRIO_INVALID(error, "text: the text, pen, cache or list is NULL");
    size_t first = list->count;
    brio_result result = draw_text(text, style, mover, pen, cache, list, error);
    if (result != BRIO_OK) list->count = first;
    return brio_within(error, result, "text");
}

brio_result brio_text_draw(const brio_text *text, const brio_text_style_desc *style, const brio_pen *pen,
                           brio_glyph_cache *cache, brio_draw_list *list, brio_error *error) {
    return brio_text_draw_moved(text, style, (brio_letter_mover){0}, pen, cache, list, error);
}
