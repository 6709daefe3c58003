#include "particles/curve.h"

#include "base/error.h"
#include "particles/spread.h"

#include <math.h>

static bool alpha_changes(const brio_spread *spread) {
    float first = spread->stops[0].range.low[3];
    for (uint32_t i = 0; i < spread->stop_count; i++) {
        if (spread->stops[i].range.low[3] != first || spread->stops[i].range.high[3] != first) return true;
    }
    return false;
}

static void write_values(brio_life_curve *curve, size_t place, const brio_range *range, bool color) {
    for (int i = 0; i < (color ? 4 : 1); i++) {
        const brio_curve_channel *channel = &curve->channels[i];
        bool weighed = curve->premultiplied && i < 3;
        float low = range->low[i] * (weighed ? range->low[3] : 1);
        float high = range->high[i] * (weighed ? range->high[3] : 1);
        channel->base[place] = color ? low : low + range->low[1];
        channel->first[place] = high - low;
        channel->second[place] = color ? 0 : range->high[1] - range->low[1];
        curve->random[0] |= channel->first[place] != 0;
        curve->random[1] |= channel->second[place] != 0;
    }
}

static brio_result copy_eases(brio_life_curve *curve, const brio_spread *spread, const brio_allocator *allocator,
                              brio_error *error) {
    for (uint32_t i = 1; i < spread->stop_count; i++) {
        if (spread->stops[i].ease.curve == BRIO_CURVE_LINEAR) continue;
        if (!curve->eases) curve->eases = brio_allocate(allocator, spread->stop_count, sizeof *curve->eases);
        if (!curve->eases) return BRIO_NO_MEMORY(error);
        curve->eases[i - 1] = spread->stops[i].ease;
    }
    return BRIO_OK;
}

brio_result brio_life_curve_init(brio_life_curve *curve, const brio_spread *spread, const brio_allocator *allocator,
                                 brio_error *error) {
    uint32_t count = spread->stop_count;
    *curve = (brio_life_curve){.count = count, .least = spread->least, .most = spread->most};
    if (count == 0) return BRIO_OK;
    curve->clamps = brio_spread_clamps(spread);
    for (uint32_t stride = 1; stride < count; stride *= 2) curve->stride = stride;
    bool color = spread->type == BRIO_TYPE_COLOR;
    curve->premultiplied = color && alpha_changes(spread);

    size_t length = 2 * (size_t)curve->stride + 9, channels = color ? 4 : 1;
    float *table = curve->at = brio_allocate(allocator, (2 + 3 * channels) * length, sizeof(float));
    if (!table) return BRIO_NO_MEMORY(error);
    curve->slope = table += length;
    for (size_t i = 0; i < channels; i++, table += 3 * length) {
        curve->channels[i] = (brio_curve_channel){table + length, table + 2 * length, table + 3 * length};
    }
    for (size_t place = 0; place < length; place++) {
        const brio_stop *stop = &spread->stops[place < count ? place : count - 1];
        float span = place + 1 < count ? stop[1].at - stop->at : 0;
        curve->at[place] = place < count ? stop->at : HUGE_VALF;
        curve->slope[place] = span > 1e-30F ? 1 / span : 0;
        write_values(curve, place, &stop->range, color);
    }
    return copy_eases(curve, spread, allocator, error);
}

void brio_life_curve_release(brio_life_curve *curve, const brio_allocator *allocator) {
    brio_free(allocator, curve->at);
    brio_free(allocator, curve->eases);
}
