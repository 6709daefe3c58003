#include "raster/layers/chain.h"

#include "raster/filters/filters.h"
#include "raster/layers/boxes.h"

#include <math.h>

#define WHOLE_CHANGE 8.0 /* pixels of blur or of movement, past which the sharp picture is no guide to the result */

static brio_pixel_box spread(const brio_placed_filter *filter, brio_pixel_box source) {
    if (brio_filter_is_per_pixel(&filter->desc)) return source;
    return brio_pixel_box_overlap(brio_filter_spread(filter, source), BRIO_EVERYWHERE);
}

static brio_pixel_box reach(const brio_placed_filter *filter, brio_pixel_box area) {
    return brio_filter_is_per_pixel(&filter->desc) ? area : brio_filter_reach(filter, area);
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
    for (size_t i = 1; i < count; i++) inputs[i] = spread(&mark->filters[i - 1], inputs[i - 1]);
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
        pen->clip = brio_pixel_box_union(pen->clip, reach(&placed, pen->clip));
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

static double adjustment(const brio_filter_desc *filter) {
    const double turns = (double)filter->adjust.hue / 360;
    return (double)(fabsf(filter->adjust.brightness - 1) + fabsf(filter->adjust.contrast - 1) +
                    fabsf(filter->adjust.saturation - 1)) +
           4 * fabs(turns - floor(turns + 0.5));
}

static double distance_from_identity(const float matrix[4][5]) {
    double sum = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 5; column++) sum += fabs((double)matrix[row][column] - (row == column));
    }
    return sum;
}

static double change_of(const brio_placed_filter *filter) {
    const brio_transform *m = &filter->transform;
    const brio_filter_desc *desc = &filter->desc;
    const double scale = sqrt(brio_max(m->a * m->a + m->b * m->b, m->c * m->c + m->d * m->d)) / WHOLE_CHANGE;
    switch (desc->kind) {
    case BRIO_FILTER_SHADOW:
    case BRIO_FILTER_GLOW:
    case BRIO_FILTER_BLOOM:
    case BRIO_FILTER_OUTLINE: return 0;
    case BRIO_FILTER_BLUR: return (double)(desc->blur.x + desc->blur.y) * scale;
    case BRIO_FILTER_FLASH: return (double)desc->flash.amount;
    case BRIO_FILTER_ADJUST: return adjustment(desc);
    case BRIO_FILTER_MATRIX: return distance_from_identity(desc->matrix);
    case BRIO_FILTER_PIXELATE: return (double)desc->pixelate.size * scale;
    case BRIO_FILTER_NOISE: return (double)fabsf(desc->noise.amount) * scale;
    case BRIO_FILTER_RIPPLE: return (double)fabsf(desc->ripple.amount) * scale;
    case BRIO_FILTER_DISPLACE: return (double)(fabsf(desc->displace.x) + fabsf(desc->displace.y)) * scale;
    default: return 1;
    }
}

float brio_chain_change(const brio_layer_mark *mark) {
    double sum = 0;
    for (size_t i = 0; i < mark->filter_count; i++) sum += change_of(&mark->filters[i]);
    return sum < 1 ? (float)sum : 1;
}
