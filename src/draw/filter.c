#include "draw/filter.h"

#include "base/error.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

typedef enum range { ANY, POSITIVE, UNIT, NOT_ABOVE_ZERO } range;

/* Some floats in a row, with one name and one range. */
typedef struct field {
    brio_filter_kind kind;
    const char *name;
    size_t offset, size;
    range range;
} field;

#define FIELD(kind, member, range)                                                                                     \
    { BRIO_FILTER_##kind, #member, offsetof(brio_filter_desc, member), sizeof(((brio_filter_desc *)0)->member), range }

static const field fields[] = {
    FIELD(BLUR, blur.x, POSITIVE),
    FIELD(BLUR, blur.y, POSITIVE),
    FIELD(BLUR, blur.angle, ANY),
    FIELD(SHADOW, shadow.x, ANY),
    FIELD(SHADOW, shadow.y, ANY),
    FIELD(SHADOW, shadow.blur, POSITIVE),
    FIELD(SHADOW, shadow.color, UNIT),
    FIELD(GLOW, glow.radius, POSITIVE),
    FIELD(GLOW, glow.strength, POSITIVE),
    FIELD(GLOW, glow.color, UNIT),
    FIELD(GLOW, glow.own_colors, UNIT),
    FIELD(BLOOM, bloom.radius, POSITIVE),
    FIELD(BLOOM, bloom.strength, POSITIVE),
    FIELD(BLOOM, bloom.threshold, UNIT),
    FIELD(OUTLINE, outline.width, POSITIVE),
    FIELD(OUTLINE, outline.color, UNIT),
    FIELD(FLASH, flash.amount, UNIT),
    FIELD(FLASH, flash.color, UNIT),
    FIELD(ADJUST, adjust.brightness, POSITIVE),
    FIELD(ADJUST, adjust.contrast, POSITIVE),
    FIELD(ADJUST, adjust.saturation, POSITIVE),
    FIELD(ADJUST, adjust.hue, ANY),
    FIELD(MATRIX, matrix, ANY),
    FIELD(MATRIX, matrix[3][4], NOT_ABOVE_ZERO),
    FIELD(PIXELATE, pixelate.size, POSITIVE),
    FIELD(PIXELATE, pixelate.x, ANY),
    FIELD(PIXELATE, pixelate.y, ANY),
    FIELD(NOISE, noise.amount, ANY),
    FIELD(NOISE, noise.size, POSITIVE),
    FIELD(NOISE, noise.phase, ANY),
    FIELD(NOISE, noise.period, POSITIVE),
    FIELD(NOISE, noise.x, ANY),
    FIELD(NOISE, noise.y, ANY),
    FIELD(RIPPLE, ripple.amount, ANY),
    FIELD(RIPPLE, ripple.radius, POSITIVE),
    FIELD(RIPPLE, ripple.width, POSITIVE),
    FIELD(RIPPLE, ripple.x, ANY),
    FIELD(RIPPLE, ripple.y, ANY),
    FIELD(DISPLACE, displace.x, ANY),
    FIELD(DISPLACE, displace.y, ANY),
    FIELD(CUSTOM, custom.reach, POSITIVE),
    FIELD(CUSTOM, custom.parameters, ANY),
};

static brio_result check_field(const brio_filter_desc *filter, const field *row, brio_error *error) {
    const double low = row->range == POSITIVE || row->range == UNIT ? 0 : -HUGE_VAL;
    const double high = row->range == UNIT ? 1 : row->range == NOT_ABOVE_ZERO ? 0 : HUGE_VAL;
    for (size_t at = row->offset; at < row->offset + row->size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)filter + at, sizeof value);
        BRIO_TRY(brio_within(error, brio_check_range(row->name, (double)value, low, high, error), "filter"));
    }
    return BRIO_OK;
}

brio_result brio_filter_check(const brio_filter_desc *filter, brio_error *error) {
    if (!filter) return BRIO_INVALID(error, "the filter is NULL");
    BRIO_TRY(brio_check_range("filter: kind", filter->kind, BRIO_FILTER_BLUR, BRIO_FILTER_CUSTOM, error));
    if (filter->kind == BRIO_FILTER_CUSTOM && !filter->custom.function)
        return BRIO_INVALID(error, "filter: custom.function is NULL");
    for (size_t i = 0; i < BRIO_COUNT(fields); i++) {
        if (fields[i].kind == filter->kind) BRIO_TRY(check_field(filter, &fields[i], error));
    }
    return BRIO_OK;
}

void brio_filter_place(const brio_filter_desc *filter, const brio_transform *transform, brio_placed_filter *placed) {
    memset(placed, 0, sizeof *placed);
    placed->transform = *transform;
    placed->desc.kind = filter->kind;
    for (const field *row = fields; row < fields + BRIO_COUNT(fields); row++) {
        if (row->kind == filter->kind)
            memcpy((char *)&placed->desc + row->offset, (const char *)filter + row->offset, row->size);
    }
    if (filter->kind == BRIO_FILTER_SHADOW) placed->desc.shadow.of_light = filter->shadow.of_light;
    if (filter->kind == BRIO_FILTER_OUTLINE) placed->desc.outline.of_light = filter->outline.of_light;
    if (filter->kind == BRIO_FILTER_NOISE) placed->desc.noise.seed = filter->noise.seed;
    if (filter->kind == BRIO_FILTER_CUSTOM) {
        placed->desc.custom.function = filter->custom.function;
        placed->desc.custom.user = filter->custom.user;
    }
}

bool brio_filter_is_idle(const brio_filter_desc *filter) {
    switch (filter->kind) {
    case BRIO_FILTER_BLUR: return filter->blur.x == 0 && filter->blur.y == 0;
    case BRIO_FILTER_SHADOW: return filter->shadow.color.a == 0;
    case BRIO_FILTER_GLOW: return filter->glow.strength == 0 || filter->glow.color.a == 0 || filter->glow.radius == 0;
    case BRIO_FILTER_BLOOM: return filter->bloom.strength == 0 || filter->bloom.threshold == 1;
    case BRIO_FILTER_OUTLINE: return filter->outline.width == 0 || filter->outline.color.a == 0;
    case BRIO_FILTER_FLASH: return filter->flash.amount == 0 || filter->flash.color.a == 0;
    case BRIO_FILTER_ADJUST:
        return filter->adjust.brightness == 1 && filter->adjust.contrast == 1 && filter->adjust.saturation == 1 &&
               filter->adjust.hue == 0;
    case BRIO_FILTER_PIXELATE: return filter->pixelate.size == 0;
    case BRIO_FILTER_NOISE: return filter->noise.amount == 0;
    case BRIO_FILTER_RIPPLE: return filter->ripple.amount == 0 || filter->ripple.width == 0;
    case BRIO_FILTER_DISPLACE: return filter->displace.x == 0 && filter->displace.y == 0;
    default: return false;
    }
}

double brio_filter_scale(const brio_placed_filter *filter) {
    const brio_transform *t = &filter->transform;
    return sqrt(brio_clamp(fabs(t->a * t->d - t->b * t->c), 0, DBL_MAX));
}

static float distance_from_identity(const float matrix[4][5]) {
    float sum = 0;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 5; column++) sum += fabsf(matrix[row][column] - (row == column ? 1.0f : 0.0f));
    }
    return sum;
}

static double unbounded_change(const brio_filter_desc *filter, double scale) {
    const double per_unit = scale / 4; /* what has moved by 4 pixels has wholly changed */
    switch (filter->kind) {
    case BRIO_FILTER_BLUR: return (double)(filter->blur.x + filter->blur.y) / 2 * per_unit;
    case BRIO_FILTER_FLASH: return (double)(filter->flash.amount * filter->flash.color.a);
    case BRIO_FILTER_ADJUST:
        return (double)(fabsf(filter->adjust.brightness - 1) + fabsf(filter->adjust.contrast - 1) +
                        fabsf(filter->adjust.saturation - 1) + fabsf(filter->adjust.hue) / 45);
    case BRIO_FILTER_MATRIX: return (double)distance_from_identity(filter->matrix);
    case BRIO_FILTER_PIXELATE: return (double)filter->pixelate.size * per_unit;
    case BRIO_FILTER_NOISE: return (double)fabsf(filter->noise.amount) * per_unit;
    case BRIO_FILTER_RIPPLE:
        return brio_min((double)fabsf(filter->ripple.amount), (double)filter->ripple.width) * per_unit;
    case BRIO_FILTER_DISPLACE: return (double)(fabsf(filter->displace.x) + fabsf(filter->displace.y)) * per_unit;
    case BRIO_FILTER_CUSTOM: return 1;
    default: return 0;
    }
}

double brio_filter_change(const brio_placed_filter *filter) {
    return brio_clamp(unbounded_change(&filter->desc, brio_filter_scale(filter)), 0, 1);
}
