/* From the outside in, and from the front to the back: what is used of each layer. */
#include "raster/layers/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "draw/filter.h"
#include "raster/layers/boxes.h"
#include "raster/layers/chain.h"

/* A backdrop draws the layers behind it again. That is counted in pixels, with a price for each that it looks at. */
#define MAX_BACKDROP_WORK (UINT64_C(1) << 32)
enum { LOOK_WORK = 32, MAX_READS = 128 };

typedef struct planner {
    brio_layer_plan *plan;
    const brio_allocator *allocator;
    uint32_t last_backdrop; /* a pass; they are chained by next_in_level, towards the front */
    uint64_t pixels, work;
} planner;

static brio_result check_work(const planner *with, brio_error *error) {
    if (with->work <= MAX_BACKDROP_WORK) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "too many backdrop filters lie over other layers in one frame");
}

/* A backdrop sees the earlier layers of its parents, even where those parents do not show them. */
static brio_pixel_box wanted_of(planner *with, const brio_planned_layer *layer, brio_pixel_box frame) {
    if (layer->parent == BRIO_NO_LAYER) return brio_pixel_box_overlap(layer->extent, frame);
    const brio_layer_plan *plan = with->plan;
    const brio_planned_layer *parent = &plan->layers[layer->parent];
    brio_pixel_box wanted = brio_pixel_box_overlap(layer->extent, parent->sections[layer->section].wanted);
    for (uint32_t i = with->last_backdrop; i != BRIO_NO_LAYER; i = plan->passes[i].next_in_level) {
        const uint32_t begin = plan->layers[plan->passes[i].layer].begin;
        if (begin > parent->end) break;
        with->work += LOOK_WORK;
        if (begin < layer->end) continue;
        wanted = brio_pixel_box_union(wanted, brio_pixel_box_overlap(layer->extent, plan->passes[i].source));
    }
    return wanted;
}

/* A custom filter may read all that it reaches, for each pixel. Those of the frame are the job, and the rest count. */
static uint64_t reads_beyond(const brio_placed_filter *filter, brio_pixel_box made, brio_pixel_box frame) {
    if (filter->desc.kind != BRIO_FILTER_CUSTOM) return 0;
    const double reads = brio_clamp((double)filter->desc.custom.reach * brio_filter_scale(filter), 0, MAX_READS);
    return (uint64_t)reads * (brio_pixel_box_area(made) - brio_pixel_box_area(brio_pixel_box_overlap(made, frame)));
}

static brio_result add_pass(planner *with, uint32_t index, brio_pixel_box frame, brio_error *error) {
    brio_layer_plan *plan = with->plan;
    brio_planned_layer *layer = &plan->layers[index];
    const bool is_backdrop = layer->route == BRIO_ROUTE_BACKDROP;
    brio_chain_boxes boxes;
    const bool shows = brio_chain_reach(layer->mark, brio_layer_source(layer), layer->area, &boxes);
    brio_pass pass = {.layer = index, .source = boxes.inputs[0], .next_in_level = with->last_backdrop};
    if (!shows) {
        layer->area = (brio_pixel_box){0};
        return BRIO_OK;
    }
    pass.map = brio_pixel_box_overlap(boxes.map, layer->sections[BRIO_MARK_MAP].extent);
    with->pixels += brio_pixel_box_area(pass.map);
    for (uint32_t i = 0; i < layer->mark->filter_count; i++) {
        if (brio_filter_is_per_pixel(&layer->mark->filters[i].desc)) continue;
        with->pixels += brio_pixel_box_area(brio_pixel_box_union(boxes.inputs[i], boxes.inputs[i + 1]));
        with->pixels += reads_beyond(&layer->mark->filters[i], boxes.inputs[i + 1], frame);
    }
    if (with->pixels > BRIO_MAX_FILTERED_PIXELS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the frame's filters cover more than the limit of %d pixels in all",
                         BRIO_MAX_FILTERED_PIXELS);
    }
    BRIO_TRY(brio_grow(with->allocator, &plan->passes, &plan->pass_capacity, (size_t)plan->pass_count + 1,
                       sizeof *plan->passes, error));
    if (is_backdrop) with->last_backdrop = plan->pass_count;
    plan->passes[plan->pass_count++] = pass;
    layer->sections[BRIO_MARK_MAP].wanted = pass.map;
    if (!is_backdrop) layer->sections[BRIO_MARK_BEGIN].wanted = pass.source;
    return BRIO_OK;
}

static brio_result find_area(planner *with, uint32_t index, brio_pixel_box frame, brio_error *error) {
    brio_planned_layer *layer = &with->plan->layers[index];
    layer->area = wanted_of(with, layer, frame);
    if (brio_pixel_box_is_empty(layer->area)) return check_work(with, error);
    if (layer->route >= BRIO_ROUTE_PASS) BRIO_TRY(add_pass(with, index, frame, error));
    brio_section *own = &layer->sections[BRIO_MARK_BEGIN];
    if (layer->route < BRIO_ROUTE_PASS || layer->restored > 0) {
        own->wanted = brio_pixel_box_union(own->wanted, layer->area);
    }
    layer->sections[BRIO_MARK_MASK].wanted = layer->area;
    return check_work(with, error);
}

/* The highest level among the layers that a backdrop reads. */
static uint32_t level_behind(planner *with, const brio_pass *pass) {
    const brio_planned_layer *layers = with->plan->layers;
    uint32_t level = 0;
    for (uint32_t i = 0; i < pass->layer;) {
        const brio_planned_layer *behind = &layers[i];
        const bool is_open = behind->next > pass->layer;
        const uint64_t shared = is_open ? 0 : brio_pixel_box_area(brio_pixel_box_overlap(behind->area, pass->source));
        if (shared > 0 && behind->level > level) level = behind->level;
        with->work += shared + LOOK_WORK;
        i = is_open ? i + 1 : behind->next;
    }
    return level;
}

static brio_result find_levels(planner *with, brio_error *error) {
    brio_layer_plan *plan = with->plan;
    for (uint32_t i = 0, next_pass = 0; i < plan->layer_count; i++) {
        brio_planned_layer *layer = &plan->layers[plan->endings[i]];
        if (layer->route >= BRIO_ROUTE_PASS && !brio_pixel_box_is_empty(layer->area)) {
            layer->pass = next_pass++;
            brio_pass *pass = &plan->passes[layer->pass];
            const uint32_t behind = layer->route == BRIO_ROUTE_BACKDROP ? level_behind(with, pass) : 0;
            BRIO_TRY(check_work(with, error));
            pass->level = layer->level = (behind > layer->level ? behind : layer->level) + 1;
        }
        if (layer->parent == BRIO_NO_LAYER) continue;
        brio_planned_layer *parent = &plan->layers[layer->parent];
        if (layer->level > parent->level) parent->level = layer->level;
    }
    return BRIO_OK;
}

brio_result brio_plan_passes(brio_layer_plan *plan, const brio_allocator *allocator, brio_pixel_box frame,
                             brio_error *error) {
    planner with = {plan, allocator, .last_backdrop = BRIO_NO_LAYER};
    for (uint32_t i = plan->layer_count; i-- > 0;) BRIO_TRY(find_area(&with, plan->endings[i], frame, error));
    for (uint32_t i = 0; i < plan->pass_count / 2; i++) {
        const brio_pass swapped = plan->passes[i];
        plan->passes[i] = plan->passes[plan->pass_count - 1 - i];
        plan->passes[plan->pass_count - 1 - i] = swapped;
    }
    return plan->pass_count > 0 ? find_levels(&with, error) : BRIO_OK;
}

void brio_layer_plan_release(brio_layer_plan *plan, const brio_allocator *allocator) {
    brio_free(allocator, plan->layers);
    brio_free(allocator, plan->touched);
    brio_free(allocator, plan->endings);
    brio_free(allocator, plan->passes);
    *plan = (brio_layer_plan){0};
}
