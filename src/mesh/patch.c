#include "mesh/patch.h"

#include "base/hash.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

#define MIN_PERIOD 128 /* texels; each period of a repeat costs triangles */
#define FAINT 2        /* levels of a channel; cutting off this much is invisible */

/* To a quarter of an octave, so that a zoom needs few patches, and none that fades between two levels. */
static double round_span(double span) {
    static const double quarters[4] = {1, 1.189207115, 1.414213562, 1.681792831};
    for (int32_t step = 0;; step++) {
        const double rounded = quarters[step % 4] * (1 << step / 4);
        if (!(span > rounded * BRIO_STEADY_SPAN) || rounded >= BRIO_MAX_IMAGE_SIDE) return rounded;
    }
}

static brio_patch_axis make_axis(const brio_region_axis *region, int32_t level) {
    const brio_texel_range range = brio_range_at_level(region, level);
    const double size = 1 << level;
    if (!region->repeats)
        return (brio_patch_axis){range.first, range.count, range.count,
                                 false,       1 / size,    region->low / size - range.first};
    const int32_t length = (MIN_PERIOD + range.count - 1) / range.count * range.count;
    return (brio_patch_axis){range.first, range.count, length, true,
                             (double)range.count / (region->high - region->low)};
}

int32_t brio_patch_side(const brio_patch *patch, int axis) {
    return patch->axes[axis].length + 2 * BRIO_GUTTER;
}

bool brio_patch_choose(const brio_quad *quad, const double spans[2], int32_t max_side, brio_patch *out) {
    const brio_level *whole = &quad->image->levels[0];
    const brio_pixel_box box = quad->region;
    const brio_region_axis region[2] = {{box.left, box.right, whole->width, quad->flags & BRIO_QUAD_REPEAT_X},
                                        {box.top, box.bottom, whole->height, quad->flags & BRIO_QUAD_REPEAT_Y}};
    out->image = quad->image;
    out->region = box;
    out->filter = (brio_filter)quad->filter;
    for (int32_t least = 1; least <= BRIO_MAX_IMAGE_SIDE; least *= 2) {
        double rounded[2];
        for (int i = 0; i < 2; i++)
            rounded[i] = brio_max(out->filter == BRIO_FILTER_NEAREST ? 1 : round_span(spans[i]), least);
        out->tap_count = brio_plan_taps(quad->image, region, rounded, out->taps);
        while (out->taps[out->tap_count - 1].level != out->taps[0].level) out->tap_count--;
        for (int i = 0; i < 2; i++) out->axes[i] = make_axis(&region[i], out->taps[0].level);
        if (brio_patch_side(out, 0) <= max_side && brio_patch_side(out, 1) <= max_side) return true;
    }
    return false;
}

uint64_t brio_patch_hash(const brio_patch *patch) {
    uint64_t region;
    memcpy(&region, &patch->region, sizeof region);
    const int32_t form =
        patch->taps[0].level << 4 | (int32_t)patch->filter << 2 | patch->axes[0].repeats << 1 | patch->axes[1].repeats;
    const uint64_t hash = brio_hash(brio_hash(patch->image->fingerprint, region), (uint64_t)form);
    return patch->tap_count == 1 ? hash
                                 : brio_hash_bytes(hash, patch->taps, (size_t)patch->tap_count * sizeof(brio_tap));
}

/* Filling */

static ptrdiff_t texel_index(const brio_patch_axis *axis, int32_t index) {
    if (index >= 0 && index < axis->count) return axis->first + index;
    if (axis->repeats) return axis->first + (index % axis->count + axis->count) % axis->count;
    return axis->first + (index < 0 ? 0 : axis->count - 1);
}

/* One texel's share in the mean of all the taps, by its place from the texel that is being made. */
typedef struct weight {
    int32_t x, y, share; /* of 1 << 16 */
} weight;

static size_t list_weights(const brio_patch *patch, weight *out) {
    double total = 0;
    for (int32_t i = 0; i < patch->tap_count; i++) total += (double)patch->taps[i].weight;
    size_t count = 0;
    for (int32_t i = 0; i < patch->tap_count * 4; i++) {
        const brio_tap *tap = &patch->taps[i / 4];
        const double x = floor((double)tap->offsets[0]) + (i & 1), y = floor((double)tap->offsets[1]) + (i >> 1 & 1);
        const double share = (1 - fabs(x - (double)tap->offsets[0])) * (1 - fabs(y - (double)tap->offsets[1]));
        out[count] = (weight){(int32_t)x, (int32_t)y, (int32_t)(share * (double)tap->weight / total * 65536 + 0.5)};
        count += out[count].share > 0;
    }
    return count;
}

static void fill_row(const brio_patch *patch, const weight *weights, size_t count, int32_t y, uint8_t *out) {
    const brio_level *level = &patch->image->levels[patch->taps[0].level];
    const brio_patch_axis *across = &patch->axes[0];
    const uint8_t *rows[4 * BRIO_MAX_TAPS];
    for (size_t i = 0; i < count; i++)
        rows[i] = level->texels + texel_index(&patch->axes[1], y + weights[i].y) * level->width * 4;
    for (int32_t x = -BRIO_GUTTER, run; x < across->length + BRIO_GUTTER; x += run, out += (ptrdiff_t)run * 4) {
        run = count == 1 && x >= 0 && x < across->length ? across->count : 1;
        if (count == 1) {
            memcpy(out, rows[0] + texel_index(across, x) * 4, (size_t)run * 4);
            continue;
        }
        int32_t sums[4] = {0};
        for (size_t i = 0; i < count; i++) {
            const uint8_t *texel = rows[i] + texel_index(across, x + weights[i].x) * 4;
            for (int c = 0; c < 4; c++) sums[c] += texel[c] * weights[i].share;
        }
        for (int c = 0; c < 4; c++) out[c] = (uint8_t)((sums[c] + 0x8000) >> 16);
    }
}

static bool is_faint(const uint8_t *texels, size_t count) {
    for (size_t i = 0; i < count * 4; i++) {
        if (texels[i] > FAINT) return false;
    }
    return true;
}

bool brio_patch_fill(const brio_patch *patch, uint8_t *pixels) {
    const brio_patch_axis *down = &patch->axes[1];
    const size_t width = (size_t)brio_patch_side(patch, 0), rim = BRIO_GUTTER + 1;
    weight weights[4 * BRIO_MAX_TAPS];
    const size_t count = list_weights(patch, weights);
    bool clear = !patch->axes[0].repeats && !down->repeats;
    for (int32_t y = -BRIO_GUTTER; y < down->length + BRIO_GUTTER; y++, pixels += width * 4) {
        fill_row(patch, weights, count, y, pixels);
        const size_t outer = y <= 0 || y >= down->length - 1 ? width : rim;
        clear = clear && is_faint(pixels, outer) && is_faint(pixels + (width - rim) * 4, rim);
    }
    return clear;
}
