#include "particles/spread.h"

#include "base/error.h"
#include "base/memory.h"

brio_spread brio_between(float low, float high) {
    return (brio_spread){.type = BRIO_TYPE_NUMBER, .range = {{low}, {high}}};
}

brio_spread brio_between_colors(brio_color low, brio_color high) {
    return (brio_spread){.type = BRIO_TYPE_COLOR,
                         .range = {{low.r, low.g, low.b, low.a}, {high.r, high.g, high.b, high.a}}};
}

brio_spread brio_over(brio_type type, const brio_stop *stops, uint32_t count) {
    return (brio_spread){.type = type, .stop_count = count, .stops = stops};
}

static brio_result check_ends(const brio_range *range, brio_type type, const char *name, double low, double high,
                              brio_error *error) {
    bool color = type == BRIO_TYPE_COLOR;
    for (int i = 0; i < (color ? 4 : 1); i++) {
        BRIO_TRY(brio_check_range(name, (double)range->low[i], color ? 0 : low, color ? 1 : high, error));
        BRIO_TRY(brio_check_range(name, (double)range->high[i], color ? 0 : low, color ? 1 : high, error));
    }
    return BRIO_OK;
}

brio_result brio_spread_check(const brio_spread *spread, const char *name, double low, double high, brio_error *error) {
    if (spread->type != BRIO_TYPE_NUMBER && spread->type != BRIO_TYPE_COLOR) {
        return BRIO_INVALID(error, "%s holds %s; it must hold numbers or colours", name, brio_type_name(spread->type));
    }
    if (spread->stop_count == 0) return check_ends(&spread->range, spread->type, name, low, high, error);
    if (!spread->stops) return BRIO_INVALID(error, "%s: its stops are NULL", name);
    for (uint32_t i = 0; i < spread->stop_count; i++) {
        const brio_stop *stop = &spread->stops[i];
        brio_result placed = brio_check_range("a stop's fraction of the life", (double)stop->at, 0, 1, error);
        BRIO_TRY(brio_within(error, placed, name));
        if (i > 0 && stop->at < stop[-1].at) {
            return BRIO_INVALID(error, "%s: the stop at %g comes after the one at %g; they must be in order", name,
                                (double)stop->at, (double)stop[-1].at);
        }
        BRIO_TRY(brio_within(error, brio_ease_check(&stop->ease, error), name));
        BRIO_TRY(check_ends(&stop->range, spread->type, name, low, high, error));
    }
    return BRIO_OK;
}

brio_result brio_spread_own(brio_spread *spread, const brio_allocator *allocator, brio_error *error) {
    size_t size = spread->stop_count * sizeof(brio_stop);
    spread->stops = size ? brio_duplicate(allocator, spread->stops, size) : NULL;
    if (spread->stops || size == 0) return BRIO_OK;
    spread->stop_count = 0;
    return BRIO_NO_MEMORY(error);
}

void brio_spread_release(const brio_spread *spread, const brio_allocator *allocator) {
    brio_free_constant(allocator, spread->stops);
}

/* The two ranges that `progress` lies between, and how far along it is. */
typedef struct segment {
    const brio_range *from, *to;
    float fraction;
} segment;

static segment find_segment(const brio_spread *spread, float progress) {
    if (spread->stop_count == 0) return (segment){&spread->range, &spread->range, 0};
    uint32_t at = 0;
    for (uint32_t end = spread->stop_count; end - at > 1;) {
        uint32_t middle = at + (end - at) / 2;
        *(spread->stops[middle].at <= progress ? &at : &end) = middle;
    }
    const brio_stop *from = &spread->stops[at], *to = from + 1;
    if (at + 1 == spread->stop_count || progress <= from->at) return (segment){&from->range, &from->range, 0};
    double fraction = brio_ease_at(&to->ease, (double)((progress - from->at) / (to->at - from->at)));
    return (segment){&from->range, &to->range, (float)fraction};
}

static float mix(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

float brio_spread_number(const brio_spread *spread, float luck, float progress) {
    segment at = find_segment(spread, progress);
    return mix(mix(at.from->low[0], at.from->high[0], luck), mix(at.to->low[0], at.to->high[0], luck), at.fraction);
}

static brio_color pick_color(const brio_range *range, float luck) {
    const float *low = range->low, *high = range->high;
    return brio_color_mix((brio_color){low[0], low[1], low[2], low[3]},
                          (brio_color){high[0], high[1], high[2], high[3]}, luck);
}

brio_color brio_spread_color(const brio_spread *spread, float luck, float progress) {
    segment at = find_segment(spread, progress);
    brio_color from = pick_color(at.from, luck);
    return at.fraction == 0 ? from : brio_color_mix(from, pick_color(at.to, luck), at.fraction);
}
