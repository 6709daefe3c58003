/* A text as quads: one for each glyph and layer where that gives the right picture, and one sheet where it does not. */
#include "text/draw.h"

#include <brio/draw_outline.h>

#include "base/error.h"
#include "base/number.h"
#include "text/glyph_cache.h"
#include "text/marks.h"
#include "text/sheet.h"
#include "vector/builder.h"

/* Whether the outline or the shadow would show through the letters, or the shadow through the outline. */
static bool shows_through(const brio_text_plan *plan) {
    const brio_text_layer *shadow = &plan->layers[BRIO_LAYER_SHADOW], *outline = &plan->layers[BRIO_LAYER_OUTLINE];
    if (!shadow->present && !outline->present) return false;
    if (plan->pen.opacity < 1 || plan->pen.blend != BRIO_BLEND_NORMAL) return true;
    return outline->present && (plan->least_alpha < 1 || outline->alpha < 1);
}

/* Bare letters stand apart, but outlines run into their neighbours', and so do the shadows that they cast. */
static bool shadows_overlap(const brio_text_plan *plan) {
    const brio_text_layer *shadow = &plan->layers[BRIO_LAYER_SHADOW];
    return shadow->present && shadow->radius > 0 && shadow->alpha < 1;
}

static brio_color faded(brio_color color, float strength) {
    color.a *= strength;
    return color;
}

/* Cuts the list's quads from `first` on to a range of x in their own space. */
static void cut_quads(brio_draw_list *list, size_t first, double left, double right) {
    const brio_box bounds = {brio_to_float(left), -FLT_MAX, brio_to_float(right), FLT_MAX};
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        if (brio_quad_crop(&list->quads[i], bounds, false)) list->quads[kept++] = list->quads[i];
    }
    list->count = kept;
}

/* As polygons, which are in the glyph's ems so that the list can keep them. */
static brio_result trace_glyph(const brio_text_plan *plan, const brio_text_layer *layer, const brio_glyph_shape *shape,
                               const brio_glyph_site *site, brio_glyph_cache *cache, brio_draw_list *list,
                               brio_error *error) {
    brio_outline *outline;
    BRIO_TRY(brio_glyph_cache_outline(cache, shape, &outline, error));
    const double size = layer->size;
    const brio_transform place = {size, 0, 0, size, site->origin.x, site->origin.y};
    brio_pen pen = plan->pen;
    pen.transform = brio_transform_multiply(&pen.transform, &place);
    pen.color = faded(layer->color, layer->strength);
    size_t first = list->count;
    BRIO_TRY(brio_draw_fill(list, &pen, outline, BRIO_FILL_NONZERO, error));
    const brio_stroke border = {.width = 2 * layer->radius / size, .cap = BRIO_CAP_ROUND, .join = BRIO_JOIN_ROUND};
    if (border.width > 0) BRIO_TRY(brio_draw_stroke(list, &pen, outline, &border, error));
    if (site->cut) cut_quads(list, first, (site->left - site->origin.x) / size, (site->right - site->origin.x) / size);
    return BRIO_OK;
}

static brio_result stamp_glyph(const brio_text_plan *plan, const brio_text_layer *layer, const brio_glyph_shape *shape,
                               const brio_glyph_site *site, brio_glyph_cache *cache, brio_draw_list *list,
                               brio_error *error) {
    brio_placed_mask placed;
    brio_vec2 grid = brio_text_plan_grid(plan, site->area, site->origin);
    brio_vec2 origin = brio_text_plan_texel(plan, grid, site->origin);
    brio_color color = faded(layer->color, layer->strength);
    if (layer->index != BRIO_LAYER_FILL || shape->kind == BRIO_GLYPH_PLAIN) {
        BRIO_TRY(brio_place_mask(cache, &layer->masks, shape, origin, &placed, error));
    } else {
        const brio_color opaque = {color.r, color.g, color.b, 1};
        BRIO_TRY(brio_place_picture(cache, &layer->masks, shape, origin, opaque, &placed, error));
        if (shape->kind != BRIO_GLYPH_TINTED) color = (brio_color){1, 1, 1, color.a};
    }
    size_t first = list->count;
    BRIO_TRY(brio_text_plan_emit(plan, grid, &placed, color, list, error));
    if (site->cut) cut_quads(list, first, site->left, site->right);
    return BRIO_OK;
}

/* A border is a second polygon over the first, which would show in a translucent colour. */
static bool can_trace(const brio_text_plan *plan, const brio_text_layer *layer) {
    bool opaque = layer->alpha * layer->strength * plan->pen.opacity == 1 && plan->pen.blend == BRIO_BLEND_NORMAL;
    return plan->traced && layer->blur == 0 && (layer->radius == 0 || opaque);
}

/* The glyphs of one span, in one layer. */
static brio_result draw_glyphs(brio_text_plan *plan, const brio_text_layer *layer, brio_text_range glyphs,
                               brio_glyph_cache *cache, brio_draw_list *list, brio_error *error) {
    const brio_page *page = &plan->text->page;
    const bool traced = can_trace(plan, layer);
    size_t unpainted = list->count;
    for (size_t i = glyphs.first; i < glyphs.end; i++) {
        const brio_glyph_shape *shape = &page->glyphs[i].shape;
        brio_glyph_site site;
        if (plan->style.path) brio_text_plan_bend(plan, &page->letters[page->glyphs[i].letter]);
        if (!brio_text_plan_locate(plan, layer, &page->glyphs[i], &site)) continue;
        bool has_colors =
            layer->index == BRIO_LAYER_FILL && (shape->kind == BRIO_GLYPH_COLOR || shape->kind == BRIO_GLYPH_MIXED);
        if (has_colors) BRIO_TRY(brio_text_plan_paint(plan, layer, list, unpainted, error));
        bool is_vector = shape->kind == BRIO_GLYPH_PLAIN && shape->face->outline && shape->face->pixel_size == 0;
        BRIO_TRY((traced && is_vector ? trace_glyph : stamp_glyph)(plan, layer, shape, &site, cache, list, error));
        if (has_colors) unpainted = list->count;
    }
    return brio_text_plan_paint(plan, layer, list, unpainted, error);
}

static brio_result draw_layer(brio_text_plan *plan, brio_text_layer_index index, brio_glyph_cache *cache,
                              brio_draw_list *list, brio_error *error) {
    const brio_placed_glyph *glyphs = plan->text->page.glyphs;
    if (!plan->layers[index].present) return BRIO_OK;
    for (brio_text_range span = {plan->glyphs.first}; span.first < plan->glyphs.end; span.first = span.end) {
        const brio_text_layer layer = brio_text_plan_layer(plan, index, glyphs[span.first].span);
        span.end = layer.span == glyphs[plan->glyphs.end - 1].span ? plan->glyphs.end : span.first;
        while (span.end < plan->glyphs.end && glyphs[span.end].span == layer.span) span.end++;
        bool shows = layer.color.a * layer.strength > 0 && layer.size * plan->density.x > 0;
        if (shows) BRIO_TRY(draw_glyphs(plan, &layer, span, cache, list, error));
    }
    return BRIO_OK;
}

/* As draw_layer, but flattened. */
static brio_result draw_shadows(brio_text_plan *plan, brio_glyph_cache *cache, brio_draw_list *list,
                                brio_error *error) {
    bool drawn = false;
    if (shadows_overlap(plan) && !plan->style.path) {
        brio_text_plan alone = *plan;
        alone.layers[BRIO_LAYER_OUTLINE].present = alone.layers[BRIO_LAYER_FILL].present = false;
        BRIO_TRY(brio_text_sheet_draw(&alone, cache, list, &drawn, error));
    }
    return drawn ? BRIO_OK : draw_layer(plan, BRIO_LAYER_SHADOW, cache, list, error);
}

static brio_result draw_letters(brio_text_plan *plan, brio_text_pass pass, brio_glyph_cache *cache,
                                brio_draw_list *list, brio_error *error) {
    const bool all = pass == BRIO_PASS_ALL;
    /* One sheet is the quickest to show again, but polygons are sharper. */
    bool flattens = shows_through(plan) || (all && shadows_overlap(plan) && !plan->traced), drawn = false;
    if (flattens && !all && pass != BRIO_PASS_FILLS) return BRIO_OK;
    if (flattens && !plan->style.path) BRIO_TRY(brio_text_sheet_draw(plan, cache, list, &drawn, error));
    if (drawn) return plan->mixed ? draw_layer(plan, BRIO_LAYER_FILL, cache, list, error) : BRIO_OK;
    if (all || flattens || pass == BRIO_PASS_SHADOWS) BRIO_TRY(draw_shadows(plan, cache, list, error));
    if (all || flattens || pass == BRIO_PASS_OUTLINES)
        BRIO_TRY(draw_layer(plan, BRIO_LAYER_OUTLINE, cache, list, error));
    return all || pass == BRIO_PASS_FILLS ? draw_layer(plan, BRIO_LAYER_FILL, cache, list, error) : BRIO_OK;
}

static brio_result draw_text(const brio_text_job *job, brio_draw_list *list, brio_error *error) {
    brio_text_plan plan;
    BRIO_TRY(brio_text_plan_make(job, &plan, error));
    if (!plan.layers[BRIO_LAYER_FILL].present) return BRIO_OK;
    const bool all = job->pass == BRIO_PASS_ALL;
    if (all) BRIO_TRY(brio_draw_text_background(&plan, list, error));
    if (all || job->pass == BRIO_PASS_SHADOWS) BRIO_TRY(brio_draw_span_backgrounds(&plan, list, error));
    BRIO_TRY(draw_letters(&plan, job->pass, job->cache, list, error));
    return all || job->pass == BRIO_PASS_FILLS ? brio_draw_text_rules(&plan, list, error) : BRIO_OK;
}

brio_result brio_text_job_draw(const brio_text_job *job, brio_draw_list *list, brio_error *error) {
    if (!job->text || !job->pen || !job->cache || !list)
        return BRIO_INVALID(error, "text: the text, pen, cache or list is NULL");
    size_t first = list->count;
    brio_result result = draw_text(job, list, error);
    if (result != BRIO_OK) list->count = first;
    return brio_within(error, result, "text");
}

brio_result brio_text_draw(const brio_text *text, const brio_text_style_desc *style, const brio_pen *pen,
                           brio_glyph_cache *cache, brio_draw_list *list, brio_error *error) {
    return brio_text_job_draw(&(brio_text_job){text, style, pen, cache}, list, error);
}

static void add_contours(brio_builder *builder, const brio_outline *outline, const brio_transform *to) {
    const brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *point = data.points;
    for (size_t i = 0; i < data.verb_count; i++) {
        brio_vec2 moved[3];
        int count = data.verbs[i] == BRIO_VERB_CUBIC ? 3 : data.verbs[i] != BRIO_VERB_CLOSE;
        for (int each = 0; each < count; each++) moved[each] = brio_transform_point(to, *point++);
        switch (data.verbs[i]) {
        case BRIO_VERB_MOVE: brio_builder_move(builder, moved[0]); break;
        case BRIO_VERB_LINE: brio_builder_line(builder, moved[0]); break;
        case BRIO_VERB_CUBIC: brio_builder_cubic(builder, moved[0], moved[1], moved[2]); break;
        default: brio_builder_close(builder);
        }
    }
}

static brio_result add_letters(const brio_text_job *job, brio_builder *builder, brio_error *error) {
    brio_text_plan plan;
    BRIO_TRY(brio_text_plan_make(job, &plan, error));
    plan.pen.clipped = false;
    brio_text_layer layer = plan.layers[BRIO_LAYER_FILL];
    for (size_t i = plan.glyphs.first; i < plan.glyphs.end; i++) {
        const brio_placed_glyph *glyph = &job->text->page.glyphs[i];
        const brio_placed_letter *letter = &job->text->page.letters[glyph->letter];
        brio_glyph_site site;
        brio_outline *outline;
        if (glyph->span != layer.span) layer = brio_text_plan_layer(&plan, BRIO_LAYER_FILL, glyph->span);
        if (plan.style.path) brio_text_plan_bend(&plan, letter);
        if (layer.strength == 0 || !brio_text_plan_locate(&plan, &layer, glyph, &site)) continue;
        BRIO_TRY(brio_glyph_cache_outline(job->cache, &glyph->shape, &outline, error));
        brio_transform to = {layer.size, 0, 0, layer.size, site.origin.x, site.origin.y};
        if (plan.style.path) {
            const brio_transform bend = brio_text_bend(job->text, &plan.style, letter->x + letter->letter.advance / 2);
            to = brio_transform_multiply(&bend, &to);
        }
        add_contours(builder, outline, &to);
    }
    return BRIO_OK;
}

brio_result brio_text_job_outline(const brio_text_job *job, brio_outline **out, brio_error *error) {
    *out = NULL;
    if (!job->text || !job->cache) return BRIO_INVALID(error, "text: the text or the cache is NULL");
    brio_builder builder = brio_builder_make(&job->text->allocator);
    brio_result result = add_letters(job, &builder, error);
    if (result != BRIO_OK) brio_builder_free(&builder);
    return brio_within(error, result == BRIO_OK ? brio_builder_finish(&builder, out, error) : result, "text");
}

brio_result brio_text_outline(const brio_text *text, const brio_text_style_desc *style, brio_glyph_cache *cache,
                              brio_outline **out, brio_error *error) {
    /* An em to 64 pixels is never too small to draw. */
    brio_pen pen = brio_pen_make();
    if (style && style->size > 1e-100 && style->size < 64) pen.transform.a = pen.transform.d = 64 / style->size;
    return brio_text_job_outline(&(brio_text_job){text, style, &pen, cache}, out, error);
}
