#include "mesh/patch.h"

#include "base/number.h"
#include "draw/image.h"

#include <string.h>

#define MIN_PERIOD 128 /* texels; each period of a repeat costs triangles */
#define FADE_STEPS 4
#define FAINT 2 /* levels of a channel; cutting off this much is invisible */

static brio_patch_axis make_axis(const brio_patch *patch, int axis, int32_t level, bool repeats) {
    int32_t low = axis ? patch->region.top : patch->region.left;
    int32_t high = axis ? patch->region.bottom : patch->region.right;
    int32_t whole = axis ? patch->image->levels[0].height : patch->image->levels[0].width;
    int32_t size = 1 << level, rest = high % size;
    brio_patch_axis side = {.first = (low + size - 1) >> level, .repeats = repeats};
    side.count = (high >> level) - side.first;
    /* At the image's border a level's last texel is a partial one, with nothing foreign in it. */
    if (high == whole && rest > 0 && (!repeats || side.count < 1 || 2 * rest >= size)) side.count++;
    side.length = repeats && side.count > 0 ? (MIN_PERIOD + side.count - 1) / side.count * side.count : side.count;
    side.scale = repeats ? (double)side.count / (high - low) : 1.0 / size;
    side.offset = repeats ? 0 : (double)low / size - side.first;
    return side;
}

static bool next_axes(const brio_patch *patch, brio_patch_axis out[2]) {
    if (patch->level + 1 >= patch->image->level_count) return false;
    for (int axis = 0; axis < 2; axis++)
        out[axis] = make_axis(patch, axis, patch->level + 1, patch->axes[axis].repeats);
    return out[0].count > 0 && out[1].count > 0;
}

int32_t brio_patch_side(const brio_patch *patch, int axis) {
    return patch->axes[axis].length + 2 * BRIO_GUTTER;
}

bool brio_patch_choose(const brio_quad *quad, double footprint, int32_t max_side, brio_patch *out) {
    *out = (brio_patch){.image = quad->image, .region = quad->region, .filter = (brio_filter)quad->filter};
    out->axes[0] = make_axis(out, 0, 0, quad->flags & BRIO_QUAD_REPEAT_X);
    out->axes[1] = make_axis(out, 1, 0, quad->flags & BRIO_QUAD_REPEAT_Y);
    if (quad->filter == BRIO_FILTER_NEAREST) footprint = 1;
    for (;; footprint /= 2, out->level++) {
        bool fits = brio_patch_side(out, 0) <= max_side && brio_patch_side(out, 1) <= max_side;
        int32_t fade = (int32_t)(brio_clamp(2 * footprint - 3, 0, 1) * FADE_STEPS + 0.5);
        brio_patch_axis next[2];
        if ((fits && fade == 0) || !next_axes(out, next)) return fits;
        if (fits && fade < FADE_STEPS) {
            out->fade = fade;
            return true;
        }
        memcpy(out->axes, next, sizeof next);
    }
}

uint64_t brio_patch_hash(const brio_patch *patch) {
    uint64_t region;
    memcpy(&region, &patch->region, sizeof region);
    int32_t form = patch->level << 8 | patch->fade << 4 | (int32_t)patch->filter << 2 | patch->axes[0].repeats << 1 |
                   patch->axes[1].repeats;
    return brio_hash(brio_hash(patch->image->fingerprint, region), (uint64_t)form);
}

static size_t texel_index(const brio_patch_axis *side, int32_t index) {
    if (index < 0 || index >= side->count) {
        int32_t nearest = index < 0 ? 0 : side->count - 1;
        index = side->repeats ? (index % side->count + side->count) % side->count : nearest;
    }
    return (size_t)side->first + (size_t)index;
}

static const uint8_t *row_of(const brio_level *level, size_t row) {
    return level->texels + row * (size_t)level->width * 4;
}

/* The two texels of the next level around the middle of one of this level's, and the second's weight out of 256. */
typedef struct neighbours {
    size_t before, after;
    int32_t weight;
} neighbours;

static neighbours find_neighbours(const brio_patch_axis *own, const brio_patch_axis *next, int32_t index) {
    double place = (index + 0.5 - own->offset) * (next->scale / own->scale) + next->offset - 0.5;
    int32_t fixed = (int32_t)((place + 16) * 256 + 0.5), before = fixed / 256 - 16; /* positive, to round down */
    return (neighbours){texel_index(next, before), texel_index(next, before + 1), fixed % 256};
}

/* The rasteriser mixes two levels for each pixel. One pass on a GPU cannot, so they are mixed for each texel. */
static void fade_row(const brio_patch *patch, const brio_patch_axis next[2], int32_t y, uint8_t *out) {
    const brio_level *level = &patch->image->levels[patch->level + 1];
    neighbours down = find_neighbours(&patch->axes[1], &next[1], y);
    const uint8_t *upper = row_of(level, down.before), *lower = row_of(level, down.after);
    for (int32_t x = -BRIO_GUTTER; x < patch->axes[0].length + BRIO_GUTTER; x++, out += 4) {
        neighbours across = find_neighbours(&patch->axes[0], &next[0], x);
        for (size_t c = 0; c < 4; c++) {
            size_t left = across.before * 4 + c, right = across.after * 4 + c;
            int32_t high = upper[left] * (256 - across.weight) + upper[right] * across.weight;
            int32_t low = lower[left] * (256 - across.weight) + lower[right] * across.weight;
            int32_t coarse = high * (256 - down.weight) + low * down.weight;
            int32_t sum = (out[c] << 16) * (FADE_STEPS - patch->fade) + coarse * patch->fade;
            out[c] = (uint8_t)((sum / FADE_STEPS + 0x8000) >> 16);
        }
    }
}

static bool is_faint(const uint8_t *texels, size_t count) {
    for (size_t i = 0; i < count * 4; i++) {
        if (texels[i] > FAINT) return false;
    }
    return true;
}

bool brio_patch_fill(const brio_patch *patch, uint8_t *pixels) {
    const brio_patch_axis *across = &patch->axes[0], *down = &patch->axes[1];
    size_t width = (size_t)brio_patch_side(patch, 0), rim = BRIO_GUTTER + 1;
    brio_patch_axis next[2];
    bool fades = patch->fade > 0 && next_axes(patch, next), clear = !across->repeats && !down->repeats;
    for (int32_t y = -BRIO_GUTTER; y < down->length + BRIO_GUTTER; y++, pixels += width * 4) {
        const uint8_t *row = row_of(&patch->image->levels[patch->level], texel_index(down, y));
        for (int32_t x = -BRIO_GUTTER, run; x < across->length + BRIO_GUTTER; x += run) {
            run = x >= 0 && x < across->length ? across->count : 1;
            memcpy(pixels + (x + BRIO_GUTTER) * 4, row + texel_index(across, x) * 4, (size_t)run * 4);
        }
        if (fades) fade_row(patch, next, y, pixels);
        size_t outer = y <= 0 || y >= down->length - 1 ? width : rim;
        clear = clear && is_faint(pixels, outer) && is_faint(pixels + (width - rim) * 4, rim);
    }
    return clear;
}
