/* From the inside out: what each layer holds, and how far that reaches. */
#include "base/error.h"
#include "base/memory.h"
#include "draw/paint.h"
#include "raster/bins.h"
#include "raster/layers/boxes.h"
#include "raster/layers/chain.h"
#include "raster/layers/plan.h"

#include <math.h>

enum { MAX_DOUBLINGS = 3 }; /* a layer that restores its quads' blending draws them twice, inner layers and all */

/* What has been seen of a layer that has not ended. */
typedef struct open_layer {
    uint32_t index;
    brio_mark_kind section;
    bool is_unseen;         /* it lies in a mask or a map */
    brio_pixel_box touched; /* by the layers in it */
    bool has_light;
    bool needs_backdrop; /* its quads look different when they are drawn apart */
    uint32_t buffers, doublings;
} open_layer;

typedef struct reader {
    brio_layer_plan *plan;
    const brio_allocator *allocator;
    const brio_quad *quads;
    brio_pixel_box frame;
    uint32_t depth, ended;
    open_layer open[BRIO_MAX_LAYER_DEPTH];
} reader;

static uint32_t at_least(uint32_t value, uint32_t low) {
    return value > low ? value : low;
}

brio_pixel_box brio_layer_source(const brio_planned_layer *layer) {
    return layer->route == BRIO_ROUTE_BACKDROP ? layer->clip : layer->sections[BRIO_MARK_BEGIN].extent;
}

/* Light that reaches white is lost, so what covers it must be drawn over the real sum. */
static void add_to_section(reader *from, brio_pixel_box bounds, brio_blend blend) {
    if (brio_pixel_box_is_empty(bounds)) return;
    open_layer *open = &from->open[from->depth - 1];
    brio_section *section = &from->plan->layers[open->index].sections[open->section];
    section->extent = brio_pixel_box_union(section->extent, bounds);
    if (open->section != BRIO_MARK_BEGIN) return;
    if (blend == BRIO_BLEND_ADD) {
        open->has_light = true;
    } else if (blend != BRIO_BLEND_NORMAL || open->has_light) {
        open->needs_backdrop = true;
    }
}

static brio_layer_route choose_route(const brio_layer_mark *mark) {
    if (mark->backdrop) return BRIO_ROUTE_BACKDROP;
    if (brio_chain_next_pass(mark, 0) < mark->filter_count) return BRIO_ROUTE_PASS;
    const bool apart = mark->apart || mark->filter_count > 0 || mark->blend != BRIO_BLEND_NORMAL;
    return apart ? BRIO_ROUTE_APART : BRIO_ROUTE_IN_PLACE;
}

static brio_result begin_layer(reader *from, const brio_quad *quad, uint32_t at, brio_error *error) {
    brio_layer_plan *plan = from->plan;
    if (from->depth == BRIO_MAX_LAYER_DEPTH) return brio_refuse_layer_depth(error);
    const size_t count = (size_t)plan->layer_count + 1;
    BRIO_TRY(brio_grow(from->allocator, &plan->layers, &plan->layer_capacity, count, sizeof *plan->layers, error));
    BRIO_TRY(brio_grow(from->allocator, &plan->endings, &plan->ending_capacity, count, sizeof *plan->endings, error));
    BRIO_TRY(brio_grow(from->allocator, &plan->touched, &plan->touched_capacity, count, sizeof *plan->touched, error));
    const open_layer *parent = from->depth > 0 ? &from->open[from->depth - 1] : NULL;
    const brio_layer_mark *mark = brio_quad_mark(quad);
    plan->layers[plan->layer_count] = (brio_planned_layer){
        .begin = at,
        .parent = parent ? parent->index : BRIO_NO_LAYER,
        .mark = mark,
        .sections = {{.first = at + 1, .first_layer = plan->layer_count + 1}},
        .clip = quad->flags & BRIO_QUAD_CLIP ? brio_pixel_box_overlap(quad->clip, BRIO_EVERYWHERE) : BRIO_EVERYWHERE,
        .route = (uint8_t)choose_route(mark),
        .section = (uint8_t)(parent ? parent->section : BRIO_MARK_BEGIN)};
    const bool is_unseen = parent && (parent->is_unseen || parent->section != BRIO_MARK_BEGIN);
    from->open[from->depth++] = (open_layer){.index = plan->layer_count++, .is_unseen = is_unseen};
    return BRIO_OK;
}

static void find_extent(brio_planned_layer *layer, const open_layer *open, brio_pixel_box frame) {
    if (layer->route == BRIO_ROUTE_BACKDROP) {
        layer->clip = brio_pixel_box_overlap(layer->clip, frame);
        layer->extent = open->is_unseen ? (brio_pixel_box){0} : layer->clip;
    } else {
        layer->extent = brio_pixel_box_overlap(brio_chain_spread(layer->mark, brio_layer_source(layer)), layer->clip);
    }
    if (brio_mark_shows_nothing(layer->mark)) layer->extent = (brio_pixel_box){0};
    if (brio_layer_has_mask(layer) && layer->mask < BRIO_MASK_INVERTED_ALPHA) {
        layer->extent = brio_pixel_box_overlap(layer->extent, layer->sections[BRIO_MARK_MASK].extent);
    }
}

/* With a pixel to spare, for the rounding of the quads that a pass moves. */
static brio_pixel_box find_touched(const brio_planned_layer *layer, const open_layer *open) {
    brio_pixel_box box = layer->extent;
    for (int i = 0; i < BRIO_MARK_END; i++) box = brio_pixel_box_union(box, layer->sections[i].extent);
    if (brio_pixel_box_is_empty(box)) return open->touched;
    box = brio_pixel_box_union(brio_pixel_box_move(box, -1, -1), brio_pixel_box_move(box, 1, 1));
    return brio_pixel_box_union(box, open->touched);
}

/* The pixels that a quad hides wholly, if it is an opaque, upright box, as a clip or the background in a bloom is. */
static brio_pixel_box find_hidden(const brio_quad *quad) {
    const brio_placed_paint *paint = brio_quad_paint(quad);
    const brio_detail *detail = brio_quad_detail(quad);
    if (detail && (detail->polygon || detail->strip || detail->mark)) return (brio_pixel_box){0};
    if (quad->image || quad->flags & BRIO_QUAD_ELLIPSE || quad->feather > 0 || quad->blend != BRIO_BLEND_NORMAL ||
        quad->color.a < 1 || (paint && (paint->other || !paint->paint->opaque)))
        return (brio_pixel_box){0};
    const brio_transform m = brio_quad_transform(quad);
    const brio_rect own = brio_transform_bounds(&m, brio_rect_of(quad->box));
    if (m.b != 0 || m.c != 0) return (brio_pixel_box){0};
    const brio_pixel_box inside = {brio_to_pixel(ceil(own.x)), brio_to_pixel(ceil(own.y)),
                                   brio_to_pixel(floor(own.x + own.width)), brio_to_pixel(floor(own.y + own.height))};
    return brio_pixel_box_overlap(inside, brio_measure_quad(quad, BRIO_EVERYWHERE));
}

static void end_layer(reader *from, uint32_t at) {
    brio_layer_plan *plan = from->plan;
    const open_layer *open = &from->open[--from->depth];
    brio_planned_layer *layer = &plan->layers[open->index];
    const bool in_place = layer->route == BRIO_ROUTE_IN_PLACE;
    layer->end = at;
    layer->next = plan->layer_count;
    plan->endings[from->ended++] = open->index;
    find_extent(layer, open, from->frame);
    plan->touched[open->index] = find_touched(layer, open);
    if (!in_place && layer->route != BRIO_ROUTE_BACKDROP && layer->mark->blend == BRIO_BLEND_NORMAL &&
        !layer->mark->apart && open->needs_backdrop && open->doublings < MAX_DOUBLINGS &&
        !brio_pixel_box_holds(find_hidden(&from->quads[layer->begin + 1]), layer->extent)) {
        layer->restored = 1 - brio_chain_change(layer->mark);
    }
    const brio_section *mask = &layer->sections[BRIO_MARK_MASK];
    if (mask->end == mask->first + 1 && layer->mask == BRIO_MASK_ALPHA && layer->mark->opacity == 1)
        layer->unmixed = find_hidden(&from->quads[mask->first]);
    const bool restores = layer->restored > 0;
    const uint32_t buffers = open->buffers + brio_layer_mixes(layer) + (!in_place || brio_layer_has_mask(layer)) +
                             brio_layer_weakens(layer) + (restores ? 2 : 0);
    plan->buffers = at_least(plan->buffers, buffers);
    if (from->depth == 0) return;

    open_layer *parent = &from->open[from->depth - 1];
    parent->touched = brio_pixel_box_union(parent->touched, plan->touched[open->index]);
    parent->buffers = at_least(parent->buffers, buffers);
    parent->doublings = at_least(parent->doublings, open->doublings + restores);
    add_to_section(from, layer->extent, (brio_blend)layer->mark->blend);
    if (parent->section != BRIO_MARK_BEGIN || brio_pixel_box_is_empty(layer->extent)) return;
    const bool is_light = open->has_light || layer->mark->blend == BRIO_BLEND_ADD;
    parent->has_light |= is_light;
    parent->needs_backdrop |= restores || (in_place && open->needs_backdrop) || (is_light && brio_layer_mixes(layer));
}

static brio_result read_mark(reader *from, const brio_quad *quad, uint32_t at, brio_error *error) {
    static const char *const names[] = {"beginning", "mask", "map", "end"};
    const brio_layer_mark *mark = brio_quad_mark(quad);
    if (mark->kind == BRIO_MARK_BEGIN) return begin_layer(from, quad, at, error);
    if (from->depth == 0) {
        return BRIO_INVALID(error, "quad %u: it marks the %s of a layer, but none has begun", at, names[mark->kind]);
    }
    open_layer *open = &from->open[from->depth - 1];
    brio_planned_layer *layer = &from->plan->layers[open->index];
    layer->sections[open->section].end = at;
    layer->sections[open->section].end_layer = from->plan->layer_count;
    if (mark->kind == BRIO_MARK_END) {
        end_layer(from, at);
        return BRIO_OK;
    }
    if (layer->sections[mark->kind].first > 0) {
        return BRIO_INVALID(error, "quad %u: it marks a second %s of one layer", at, names[mark->kind]);
    }
    open->section = (brio_mark_kind)mark->kind;
    layer->sections[mark->kind] = (brio_section){.first = at + 1, .first_layer = from->plan->layer_count};
    if (mark->kind == BRIO_MARK_MASK) layer->mask = mark->mask;
    return BRIO_OK;
}

brio_result brio_read_layers(brio_layer_plan *plan, const brio_allocator *allocator, const brio_draw_list *list,
                             brio_pixel_box frame, brio_error *error) {
    reader from = {plan, allocator, list->quads, frame};
    plan->layer_count = plan->pass_count = plan->buffers = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const brio_quad *quad = &list->quads[i];
        if (brio_quad_mark(quad)) {
            BRIO_TRY(read_mark(&from, quad, i, error));
        } else if (from.depth > 0) {
            add_to_section(&from, brio_measure_quad(quad, BRIO_EVERYWHERE), (brio_blend)quad->blend);
        }
    }
    if (from.depth == 0) return BRIO_OK;
    return BRIO_INVALID(error, "quad %u: it begins a layer that does not end",
                        plan->layers[from.open[from.depth - 1].index].begin);
}
