#include "raster/layers/shared_bloom.h"

#include "raster/layers/boxes.h"

/* Whether the first layer holds all the others, and does nothing but bloom. */
static bool has_outer_bloom(const brio_layer_plan *plan) {
    if (plan->layer_count == 0) return false;
    const brio_planned_layer *layer = plan->layers;
    const brio_layer_mark *mark = layer->mark;
    return layer->next == plan->layer_count && layer->route == BRIO_ROUTE_PASS && mark->filter_count == 1 &&
           mark->filters[0].desc.kind == BRIO_FILTER_BLOOM && mark->blend == BRIO_BLEND_NORMAL &&
           !brio_layer_mixes(layer) && layer->restored == 0;
}

static bool same_quads(const brio_quad *a, const brio_quad *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!brio_same_quad(&a[i], &b[i])) return false;
    }
    return true;
}

/* Whether two lists are equal outside their first layers. */
static bool same_outside(const brio_draw_list lists[2], const brio_layer_plan plans[2]) {
    const brio_planned_layer *a = plans[0].layers, *b = plans[1].layers;
    const brio_color one = lists[0].background, other = lists[1].background;
    const size_t after = lists[0].count - a->end;
    return one.r == other.r && one.g == other.g && one.b == other.b && one.a == other.a &&
           memcmp(&a->clip, &b->clip, sizeof a->clip) == 0 && a->begin == b->begin &&
           after == lists[1].count - b->end && same_quads(lists[0].quads, lists[1].quads, a->begin) &&
           same_quads(lists[0].quads + a->end, lists[1].quads + b->end, after);
}

bool brio_share_bloom(const brio_frame *frame, brio_layer_plan *plans) {
    if (frame->count == 1) return false;
    brio_pixel_box content = {0}, extent = {0}, touched = {0};
    for (uint32_t i = 0; i < frame->count; i++) {
        if (!has_outer_bloom(&plans[i]) || (i > 0 && !same_outside(&frame->lists[i - 1], &plans[i - 1]))) return false;
        content = brio_pixel_box_union(content, plans[i].layers->sections[BRIO_MARK_BEGIN].extent);
        extent = brio_pixel_box_union(extent, plans[i].layers->extent);
        touched = brio_pixel_box_union(touched, plans[i].touched[0]);
    }
    const brio_layer_mark *mark = plans[frame->count / 2].layers->mark;
    for (brio_layer_plan *plan = plans; plan < plans + frame->count; plan++) {
        plan->layers->mark = mark;
        plan->layers->sections[BRIO_MARK_BEGIN].extent = content;
        plan->layers->extent = extent;
        plan->touched[0] = touched;
    }
    return true;
}
