/* The samples are first split into boxes, always by the cut that removes the most squared error. The boxes' means are
 * then improved by Lloyd's iteration (k-means), which frees them from the axes that the cuts follow. */
#include "palette/quantise.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEVELS 256
#define REFINEMENTS 12

/* Enough of a set of samples to give their mean. */
typedef struct mass {
    double weight, sums[3];
} mass;

typedef struct box {
    color_sample *samples;
    size_t count;
    mass total;
    int axis, level; /* its best cut: samples up to this level of this channel go to one side */
    double gain;     /* the error that the cut removes; 0 if the box cannot be cut */
} box;

static void add_sample(mass *set, const color_sample *sample) {
    set->weight += (double)sample->weight;
    for (int axis = 0; axis < 3; axis++) set->sums[axis] += (double)sample->weight * (double)sample->color[axis];
}

static mass combine(mass a, const mass *b) {
    a.weight += b->weight;
    for (int axis = 0; axis < 3; axis++) a.sums[axis] += b->sums[axis];
    return a;
}

static void store_mean(const mass *set, float color[3]) {
    for (int axis = 0; axis < 3; axis++) color[axis] = (float)(set->sums[axis] / set->weight);
}

/* How much smaller the squared error is with a mean for each set than with one for both. */
static double gain_of_parting(const mass *a, const mass *b) {
    if (a->weight <= 0 || b->weight <= 0) return 0;
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        double step = a->sums[axis] / a->weight - b->sums[axis] / b->weight;
        distance += step * step;
    }
    return distance * a->weight * b->weight / (a->weight + b->weight);
}

static void try_cuts(box *part, int axis) {
    mass levels[LEVELS] = {0}, above[LEVELS] = {0}, below = {0};
    for (size_t i = 0; i < part->count; i++) add_sample(&levels[(int)part->samples[i].color[axis]], &part->samples[i]);
    /* Summed from the top: in a subtraction from the total, a rare colour would be lost to rounding. */
    for (int level = LEVELS - 1; level > 0; level--) above[level - 1] = combine(above[level], &levels[level]);
    for (int level = 0; level < LEVELS; level++) {
        below = combine(below, &levels[level]);
        double gain = gain_of_parting(&below, &above[level]);
        if (gain <= part->gain) continue;
        part->gain = gain;
        part->axis = axis;
        part->level = level;
    }
    part->total = below;
}

static box make_box(color_sample *samples, size_t count) {
    box part = {.samples = samples, .count = count};
    for (int axis = 0; axis < 3; axis++) try_cuts(&part, axis);
    return part;
}

/* Leaves one side in *part, and returns the other. */
static box cut(box *part) {
    color_sample *samples = part->samples;
    size_t count = part->count, low = 0;
    for (size_t i = 0; i < count; i++) {
        color_sample sample = samples[i];
        if ((int)sample.color[part->axis] > part->level) continue;
        samples[i] = samples[low];
        samples[low++] = sample;
    }
    *part = make_box(samples, low);
    return make_box(samples + low, count - low);
}

static void split(color_sample *samples, size_t count, uint8_t *nearest, palette *out) {
    box parts[PALETTE_MAX_COLORS] = {make_box(samples, count)};
    for (out->count = 1; out->count < PALETTE_MAX_COLORS; out->count++) {
        box *best = parts;
        for (int i = 1; i < out->count; i++) {
            if (parts[i].gain > best->gain) best = &parts[i];
        }
        if (best->gain <= 0) break;
        parts[out->count] = cut(best);
    }
    for (int i = 0; i < out->count; i++) {
        store_mean(&parts[i].total, out->colors[i]);
        memset(nearest + (parts[i].samples - samples), i, parts[i].count);
    }
}

/* `nearest` holds a guess for each sample, and is left with the answers. */
static void refine(const color_sample *samples, size_t count, uint8_t *nearest, palette *table) {
    mass clusters[PALETTE_MAX_COLORS] = {0};
    palette_prepare(table);
    for (size_t i = 0; i < count; i++) {
        nearest[i] = (uint8_t)palette_nearest(table, samples[i].color, nearest[i]);
        add_sample(&clusters[nearest[i]], &samples[i]);
    }
    for (int i = 0; i < table->count; i++) {
        if (clusters[i].weight > 0) store_mean(&clusters[i], table->colors[i]);
    }
}

brio_result quantise(const histogram *colors, palette *out, brio_error *error) {
    color_sample *samples = malloc(HISTOGRAM_MAX_COLORS * (sizeof *samples + 1));
    if (!samples) return BRIO_NO_MEMORY(error);
    uint8_t *nearest = (uint8_t *)(samples + HISTOGRAM_MAX_COLORS);
    size_t count = histogram_samples(colors, samples);
    if (count == 0) samples[count++] = (color_sample){.weight = 1}; /* the whole clip is transparent */
    split(samples, count, nearest, out);
    for (int i = 0; i < REFINEMENTS && count > PALETTE_MAX_COLORS; i++) refine(samples, count, nearest, out);
    free(samples);
    for (int i = 0; i < out->count; i++) {
        for (int axis = 0; axis < 3; axis++) out->colors[i][axis] = roundf(out->colors[i][axis]);
    }
    palette_prepare(out);
    return BRIO_OK;
}
