/* Outlines come from the distance to a letter's edge, not from stroking its curves: that works for any font, rounds
 * every join, and leaves no holes where an outline is wider than the gap that it runs into. */
#include "draw/glyph_filter.h"

#include "base/number.h"

#include <math.h>

enum { HALF_COVERED = 128, BLUR_PASSES = 3 };

#define FAR_AWAY 1e9F

/* In texels, with whole numbers at their centres. */
typedef struct point {
    float x, y;
} point;

typedef struct edge_map {
    point *nearest; /* for each texel, the closest point of the edge found so far */
    const uint8_t *coverage;
    int32_t width, height;
    float aspect; /* multiplies vertical distances, which makes the ellipse a circle */
} edge_map;

static float distance_squared(const edge_map *map, int32_t x, int32_t y, point to) {
    float across = to.x - (float)x, down = (to.y - (float)y) * map->aspect;
    return across * across + down * down;
}

static void offer(const edge_map *map, int32_t x, int32_t y, point candidate) {
    point *best = &map->nearest[y * map->width + x];
    if (distance_squared(map, x, y, candidate) < distance_squared(map, x, y, *best)) *best = candidate;
}

/* If the edge runs between a texel and the next one along an axis, tells both where. */
static void mark_crossing(const edge_map *map, int32_t x, int32_t y, int32_t step_x, int32_t step_y) {
    int here = map->coverage[y * map->width + x], there = map->coverage[(y + step_y) * map->width + x + step_x];
    if ((here >= HALF_COVERED) == (there >= HALF_COVERED)) return;
    /* The two texels' coverage adds up to the length of the part of them that is inside. */
    float inside = (float)(here + there) / 255 - 0.5F, along = here > there ? inside : 1 - inside;
    point crossing = {(float)x + along * (float)step_x, (float)y + along * (float)step_y};
    offer(map, x, y, crossing);
    offer(map, x + step_x, y + step_y, crossing);
}

/* Hands the nearest points on from row y - step to row y, and then both ways along it. */
static void sweep_row(const edge_map *map, int32_t y, int32_t step) {
    const uint8_t *coverage = map->coverage + y * map->width;
    point *row = map->nearest + y * map->width;
    const point *before = row - step * map->width;
    for (int32_t x = 1; x < map->width - 1; x++) {
        if (coverage[x] >= HALF_COVERED) continue;
        const point candidates[] = {row[x - 1], before[x - 1], before[x], before[x + 1]};
        point best = row[x];
        float least = distance_squared(map, x, y, best);
        for (int i = 0; i < 4; i++) {
            float distance = distance_squared(map, x, y, candidates[i]);
            if (distance < least) least = distance, best = candidates[i];
        }
        row[x] = best;
    }
    for (int32_t x = map->width - 2; x > 0; x--) {
        if (coverage[x] < HALF_COVERED) offer(map, x, y, row[x + 1]);
    }
}

static uint8_t dilated_coverage(const edge_map *map, int32_t x, int32_t y, double radius) {
    uint8_t own = map->coverage[y * map->width + x];
    point nearest = map->nearest[y * map->width + x];
    if (own == 255 || nearest.x == FAR_AWAY) return own >= HALF_COVERED ? 255 : own;
    double aspect = (double)map->aspect, across = (double)nearest.x - x, down = ((double)nearest.y - y) * aspect;
    double distance = sqrt(across * across + down * down);
    /* The soft edge is one texel wide whichever way it faces, also where distances are stretched. */
    double slope = aspect != 1 && distance > 0 ? sqrt(across * across + down * down * aspect * aspect) / distance : 1;
    double depth = (own >= HALF_COVERED ? radius + distance : radius - distance) / slope;
    return (uint8_t)brio_clamp((depth + 0.5) * 255 + 0.5, own, 255);
}

size_t brio_dilate_scratch_size(const brio_glyph_canvas *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height * sizeof(point);
}

void brio_dilate(const brio_glyph_canvas *canvas, brio_vec2 radius, void *scratch) {
    int32_t width = canvas->width, height = canvas->height;
    edge_map map = {scratch, canvas->coverage, width, height, (float)brio_clamp(radius.x / radius.y, 1e-4, 1e4)};
    for (int32_t i = 0; i < width * height; i++) map.nearest[i] = (point){FAR_AWAY, FAR_AWAY};
    for (int32_t y = 0; y < height - 1; y++) {
        for (int32_t x = 0; x < width - 1; x++) {
            mark_crossing(&map, x, y, 1, 0);
            mark_crossing(&map, x, y, 0, 1);
        }
    }
    for (int32_t y = 1; y < height - 1; y++) sweep_row(&map, y, 1);
    for (int32_t y = height - 2; y > 0; y--) sweep_row(&map, y, -1);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) canvas->coverage[y * width + x] = dilated_coverage(&map, x, y, radius.x);
    }
}

/* A box of 2 radius + 1 texels, and a share of the next one on each side, so that a blur can grow smoothly. */
typedef struct box_kernel {
    int32_t radius;
    double share;
} box_kernel;

/* The variances of the passes add up, and a plain box has a variance of radius (radius + 1) / 3. */
static box_kernel kernel_for(double deviation) {
    double variance = deviation * deviation / BLUR_PASSES;
    double radius = floor((sqrt(12 * variance + 1) - 1) / 2), next = radius + 1;
    return (box_kernel){(int32_t)radius,
                        (radius + next) * (variance - radius * next / 3) / (2 * (next * next - variance))};
}

int32_t brio_blur_reach(double deviation) {
    return deviation > 0 ? BLUR_PASSES * (kernel_for(deviation).radius + 1) : 0;
}

/* Both lines have radius + 1 zeroes before and after their `length` values. */
static void blur_line(const double *from, double *to, int32_t length, box_kernel kernel) {
    double sum = 0, weight = 1 / (2 * (kernel.radius + kernel.share) + 1);
    for (int32_t i = 0; i < kernel.radius; i++) sum += from[i];
    for (int32_t i = 0; i < length; i++) {
        double behind = from[i - kernel.radius - 1];
        sum += from[i + kernel.radius] - behind;
        to[i] = (sum + kernel.share * (behind + from[i + kernel.radius + 1])) * weight;
    }
}

/* Along `count` lines of `length` texels, which are `step` bytes apart in lines `stride` bytes apart. */
static void blur_axis(uint8_t *texels, int32_t length, int32_t step, int32_t count, int32_t stride, double deviation,
                      double *scratch) {
    box_kernel kernel = kernel_for(deviation);
    int32_t padding = kernel.radius + 1, padded = length + 2 * padding;
    for (int32_t i = 0; i < 2 * padded; i++) scratch[i] = 0;
    double *lines[2] = {scratch + padding, scratch + padded + padding};
    for (int32_t line = 0; line < count; line++) {
        uint8_t *first = texels + line * stride;
        for (int32_t i = 0; i < length; i++) lines[0][i] = first[i * step];
        for (int pass = 0; pass < BLUR_PASSES; pass++) blur_line(lines[pass % 2], lines[1 - pass % 2], length, kernel);
        for (int32_t i = 0; i < length; i++) first[i * step] = (uint8_t)(lines[BLUR_PASSES % 2][i] + 0.5);
    }
}

size_t brio_blur_scratch_size(const brio_glyph_canvas *canvas) {
    /* Two lines, each with padding that is shorter than the line, because the canvas's margins are part of it. */
    return 4 * (size_t)(canvas->width > canvas->height ? canvas->width : canvas->height) * sizeof(double);
}

void brio_blur(const brio_glyph_canvas *canvas, brio_vec2 deviation, void *scratch) {
    blur_axis(canvas->coverage, canvas->width, 1, canvas->height, canvas->width, deviation.x, scratch);
    blur_axis(canvas->coverage, canvas->height, canvas->width, canvas->width, 1, deviation.y, scratch);
}
