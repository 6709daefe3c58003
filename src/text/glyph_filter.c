/* An outline is a round pen pressed down all along a letter's edge, which is found in its coverage. Unlike stroking
 * the curves, that works for any font, and leaves no holes where an outline is wider than the gap that it runs into. */
#include "text/glyph_filter.h"

#include "base/number.h"

#include <math.h>

enum { HALF_COVERED = 128, BLUR_PASSES = 3 };

/* Positions are in the canvas's texels, with whole numbers at their centres. */
typedef struct round_pen {
    const brio_glyph_canvas *canvas;
    /* For each texel, the end of the longest solid run that starts there. Noting a run takes one step however long it
     * is, so a press costs as much as its rim, not its area. */
    uint16_t *run_ends;
    brio_vec2 radius;
    double aspect; /* multiplies vertical distances, which makes the ellipse a circle */
} round_pen;

static void shade_rim(const round_pen *pen, brio_vec2 centre, int32_t y, int32_t first, int32_t end) {
    uint8_t *row = pen->canvas->coverage + y * pen->canvas->width;
    double down = (y - centre.y) * pen->aspect;
    for (int32_t x = first; x < end; x++) {
        if (row[x] == 255) continue;
        double across = x - centre.x, distance = sqrt(across * across + down * down);
        double depth = pen->radius.x - distance;
        /* The soft edge is one texel wide whichever way it faces, also where distances are stretched. */
        if (pen->aspect != 1 && distance > 0) {
            depth *= distance / sqrt(across * across + down * down * pen->aspect * pen->aspect);
        }
        row[x] = (uint8_t)brio_clamp((depth + 0.5) * 255 + 0.5, row[x], 255);
    }
}

/* The first texel past a position, within `count`. */
static int32_t texel_after(double position, int32_t count) {
    return (int32_t)brio_clamp(position + 1, 0, count);
}

/* Half the width of an ellipse at that distance from its centre, or 0 beyond it. */
static double half_chord(brio_vec2 radius, double down) {
    if (radius.x <= 0 || fabs(down) >= radius.y) return 0;
    double height = down / radius.y;
    return radius.x * sqrt(1 - height * height);
}

static void press(const round_pen *pen, brio_vec2 centre) {
    int32_t width = pen->canvas->width, height = pen->canvas->height;
    brio_vec2 outer = {pen->radius.x + 0.5, pen->radius.y + 0.5}, inner = {pen->radius.x - 0.5, pen->radius.y - 0.5};
    int32_t bottom = texel_after(centre.y + outer.y, height);
    for (int32_t y = texel_after(centre.y - outer.y, height); y < bottom; y++) {
        double soft = half_chord(outer, y - centre.y), solid = half_chord(inner, y - centre.y);
        int32_t first = texel_after(centre.x - solid, width), end = texel_after(centre.x + solid, width);
        shade_rim(pen, centre, y, texel_after(centre.x - soft, width), first);
        shade_rim(pen, centre, y, end, texel_after(centre.x + soft, width));
        uint16_t *run_end = &pen->run_ends[y * width + first];
        if (first < end && *run_end < end) *run_end = (uint16_t)end;
    }
}

/* How far from one texel's centre to its neighbour's the edge lies. Their coverage adds up to the part inside. */
static double crossing(int here, int there) {
    double inside = (here + there) / 255.0 - 0.5;
    return here > there ? inside : 1 - inside;
}

static void trace_edge(const round_pen *pen, const brio_glyph_canvas *fine) {
    brio_vec2 shrink = {(double)pen->canvas->width / fine->width, (double)pen->canvas->height / fine->height};
    for (int32_t y = 0; y < fine->height - 1; y++) {
        const uint8_t *row = fine->coverage + y * fine->width;
        for (int32_t x = 0; x < fine->width - 1; x++) {
            int here = row[x], right = row[x + 1], below = row[x + fine->width];
            if ((((here ^ right) | (here ^ below)) & HALF_COVERED) == 0) continue;
            brio_vec2 at = {(x + 0.5) * shrink.x - 0.5, (y + 0.5) * shrink.y - 0.5};
            if ((here ^ right) & HALF_COVERED) press(pen, (brio_vec2){at.x + crossing(here, right) * shrink.x, at.y});
            if ((here ^ below) & HALF_COVERED) press(pen, (brio_vec2){at.x, at.y + crossing(here, below) * shrink.y});
        }
    }
}

size_t brio_dilate_scratch_size(const brio_glyph_canvas *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height * sizeof(uint16_t);
}

void brio_dilate(const brio_glyph_canvas *canvas, const brio_glyph_canvas *fine, brio_vec2 radius, void *scratch) {
    round_pen pen = {canvas, scratch, radius, brio_clamp(radius.x / radius.y, 1e-4, 1e4)};
    int32_t width = canvas->width, height = canvas->height;
    /* A pen narrower than a texel does not fill the texels whose centres are inside the letter: the edge moves out. */
    int32_t gain = (int32_t)brio_clamp((radius.x + radius.y) / 2 * 255 + 0.5, 0, 255);
    for (uint8_t *texel = canvas->coverage; texel < canvas->coverage + width * height; texel++) {
        if (*texel >= HALF_COVERED) *texel = (uint8_t)(*texel + gain < 255 ? *texel + gain : 255);
    }
    trace_edge(&pen, fine);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0, end = 0; x < width; x++) {
            if (pen.run_ends[y * width + x] > end) end = pen.run_ends[y * width + x];
            if (x < end) canvas->coverage[y * width + x] = 255;
        }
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
