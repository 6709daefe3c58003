#include "raster/layers/chain.h"

#include "raster/filters/filters.h"
#include "raster/layers/boxes.h"

#include <math.h>

static brio_pixel_box spread(const brio_placed_filter *filter, brio_pixel_box source) {
    return brio_pixel_box_overlap(brio_filter_spread(filter, source), BRIO_EVERYWHERE);
}

static brio_pixel_box reach(const brio_placed_filter *filter, brio_pixel_box area) {
    return brio_pixel_box_union(area, brio_filter_reach(filter, area));
}

brio_pixel_box brio_chain_spread(const brio_layer_mark *mark, brio_pixel_box source) {
    for (size_t i = 0; i < mark->filter_count; i++) source = spread(&mark->filters[i], source);
    return source;
}

bool brio_chain_reach(const brio_layer_mark *mark, brio_pixel_box source, brio_pixel_box area,
                      brio_chain_boxes *boxes) {
    const size_t count = mark->filter_count;
    brio_pixel_box *inputs = boxes->inputs;
    inputs[0] = source;
    for (size_t i = 1; i < count; i++) {
        inputs[i] = mark->backdrop ? source : spread(&mark->filters[i - 1], inputs[i - 1]);
    }
    inputs[count] = area;
    boxes->map = (brio_pixel_box){0};
    for (size_t i = count; i-- > 0;) {
        const brio_placed_filter *filter = &mark->filters[i];
        inputs[i] = brio_pixel_box_overlap(inputs[i], reach(filter, inputs[i + 1]));
        if (brio_pixel_box_is_empty(inputs[i])) return false;
        if (filter->desc.kind == BRIO_FILTER_DISPLACE) boxes->map = brio_pixel_box_union(boxes->map, inputs[i + 1]);
    }
    return true;
}

void brio_layer_widen_pen(const brio_layer *layer, brio_pen *pen) {
    if (!pen->clipped || !layer->filters) return;
    for (size_t i = layer->filter_count; i-- > 0;) {
        const brio_filter_desc *filter = &layer->filters[i];
        if (brio_filter_check(filter, NULL) != BRIO_OK || brio_filter_is_idle(filter)) continue;
        const brio_transform *m = &layer->transform;
        if (!isfinite(m->a + m->b + m->c + m->d + m->tx + m->ty)) return;
        brio_placed_filter placed;
        brio_filter_place(filter, m, &placed);
        pen->clip = reach(&placed, pen->clip);
    }
}

uint32_t brio_chain_next_pass(const brio_layer_mark *mark, uint32_t first) {
    while (first < mark->filter_count && brio_filter_is_per_pixel(&mark->filters[first].desc)) first++;
    return first;
}

void brio_chain_apply(const brio_layer_mark *mark, uint32_t first, bool simd, const brio_surface *pixels) {
    const uint32_t end = brio_chain_next_pass(mark, first);
    for (uint32_t i = first; i < end; i++) brio_filter_apply(&mark->filters[i], simd, pixels);
}

float brio_chain_change(const brio_layer_mark *mark) {
    double sum = 0;
    for (size_t i = 0; i < mark->filter_count; i++) sum += brio_filter_change(&mark->filters[i]);
    return sum < 1 ? (float)sum : 1;
}
