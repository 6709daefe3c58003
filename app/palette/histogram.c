#include "palette/histogram.h"

#include "palette/pixel.h"

#include <stdlib.h>
#include <string.h>

#define SLOT_BITS 17 /* twice as many slots as colours, which keeps the searches short */

/* A colour's weight is its count over the clip, plus what it would add by staying at its peak for this share of the
 * clip. That hardly changes a steady colour, and it keeps a flash of one frame from vanishing in a long clip. */
#define PEAK_SHARE (1.0 / 64)

typedef struct bin {
    uint32_t key;
    uint32_t frame;          /* the last that had this colour */
    uint32_t in_frame, peak; /* pixels in that frame, and the most in any */
    uint64_t count, sums[3];
} bin;

struct histogram {
    uint32_t frames;
    int dropped_bits; /* of each channel; at 3, all colours fit */
    uint32_t mask;    /* from a colour to its key */
    uint32_t bin_count;
    uint32_t slots[1 << SLOT_BITS]; /* a hash table of indices into `bins`, plus 1 */
    bin bins[HISTOGRAM_MAX_COLORS + 1];
};

histogram *histogram_create(void) {
    histogram *colors = calloc(1, sizeof *colors);
    if (colors) colors->mask = PIXEL_COLOR_BITS;
    return colors;
}

void histogram_destroy(histogram *colors) {
    free(colors);
}

static inline bin *find_bin(histogram *colors, uint32_t color) {
    uint32_t key = color & colors->mask, slot = pixel_hash(key, SLOT_BITS);
    for (; colors->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS)) {
        bin *found = &colors->bins[colors->slots[slot] - 1];
        if (found->key == key) return found;
    }
    bin *added = &colors->bins[colors->bin_count++];
    colors->slots[slot] = colors->bin_count;
    *added = (bin){.key = key};
    return added;
}

/* Merges in place: a bin only ever moves down, to a place that has been read already. */
static void coarsen(histogram *colors) {
    uint32_t old_count = colors->bin_count;
    colors->mask &= ~(0x010101U << colors->dropped_bits++);
    colors->bin_count = 0;
    memset(colors->slots, 0, sizeof colors->slots);
    for (uint32_t i = 0; i < old_count; i++) {
        bin old = colors->bins[i];
        bin *merged = find_bin(colors, old.key);
        merged->frame = colors->frames;
        if (old.frame == colors->frames) merged->in_frame += old.in_frame;
        if (old.peak > merged->peak) merged->peak = old.peak;
        merged->count += old.count;
        for (int channel = 0; channel < 3; channel++) merged->sums[channel] += old.sums[channel];
    }
}

static void add_run(histogram *colors, uint32_t color, uint32_t length) {
    bin *found = find_bin(colors, color);
    found->in_frame = (found->frame == colors->frames ? found->in_frame : 0) + length;
    found->frame = colors->frames;
    if (found->in_frame > found->peak) found->peak = found->in_frame;
    found->count += length;
    for (int channel = 0; channel < 3; channel++)
        found->sums[channel] += (uint64_t)pixel_channel(color, channel) * length;
    while (colors->bin_count > HISTOGRAM_MAX_COLORS) coarsen(colors);
}

static uint32_t *first_slot(histogram *colors, uint32_t color) {
    return &colors->slots[pixel_hash(color & colors->mask, SLOT_BITS)];
}

bool histogram_add_frame(histogram *colors, const uint8_t *pixels, size_t count) {
    bool has_holes = false;
    colors->frames++;
    for (size_t at = 0, length; at < count; at += length) {
        /* A slot first, and later the bin that it names. */
        __builtin_prefetch(first_slot(colors, pixel_ahead(pixels, at + PIXEL_LOOKAHEAD, count)));
        uint32_t coming = *first_slot(colors, pixel_ahead(pixels, at + PIXEL_LOOKAHEAD / 2, count));
        __builtin_prefetch(&colors->bins[coming - (coming > 0)]);
        uint32_t pixel = pixel_load(pixels, at);
        length = pixel_run(pixels, at, count);
        if (pixel_is_hole(pixel)) {
            has_holes = true;
        } else {
            add_run(colors, pixel, (uint32_t)length);
        }
    }
    return has_holes;
}

size_t histogram_samples(const histogram *colors, color_sample *out) {
    for (uint32_t i = 0; i < colors->bin_count; i++) {
        const bin *source = &colors->bins[i];
        double count = (double)source->count;
        for (int channel = 0; channel < 3; channel++) {
            out[i].color[channel] = (float)((double)source->sums[channel] / count);
        }
        out[i].weight = (float)(count + PEAK_SHARE * colors->frames * source->peak);
    }
    return colors->bin_count;
}
