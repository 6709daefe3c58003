#include "assets/svg/filter_kernels.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { WHITE = BRIO_SURFACE_WHITE, CHUNK = 64, MAX_TAPS = 128 };

static void recolor_pixel(const svg_recoloring *how, int16_t pixel[4]) {
    int32_t own[4] = {pixel[0], pixel[1], pixel[2], pixel[3]};
    for (int c = 0; c < 3; c++) own[c] = own[c] >= own[3] ? WHITE : own[3] == WHITE ? own[c] : own[c] * WHITE / own[3];
    if (pixel[3] < 64) own[0] = own[1] = own[2] = pixel[0] + pixel[1] + pixel[2] > 0 ? own[1] : 0; /* mere rounding */
    int32_t out[4];
    for (int c = 0; c < 4; c++) {
        int32_t value = own[c];
        if (how->has_matrix) {
            float sum = how->matrix[c][4] * WHITE;
            for (int i = 0; i < 4; i++) sum += how->matrix[c][i] * (float)own[i];
            value = (int32_t)brio_clamp((double)sum + 0.5, 0, WHITE);
        }
        const int16_t *curve = &how->curves[c][value >> 7];
        out[c] = curve[0] + (curve[1] - curve[0]) * (value & 127) / 128;
    }
    for (int c = 0; c < 4; c++) pixel[c] = (int16_t)(c == 3 ? out[3] : (out[c] * out[3] + WHITE / 2) / WHITE);
}

/* Drawings have long runs of one colour. */
void brio_svg_recolor(const brio_filter_call *call) {
    const brio_pixel_box box = call->target.box;
    int16_t before[4] = {0}, after[4] = {0};
    for (int32_t y = box.top; y < box.bottom; y++) {
        int16_t *pixel = brio_surface_at(&call->target, box.left, y);
        for (int32_t x = box.left; x < box.right; x++, pixel += 4) {
            if (pixel[3] == 0) continue;
            if (memcmp(pixel, before, sizeof before) != 0) {
                memcpy(before, pixel, sizeof before);
                recolor_pixel(call->user, memcpy(after, pixel, sizeof after));
            }
            memcpy(pixel, after, sizeof after);
        }
    }
}

static void read_chunk(const brio_surface *source, int32_t x, int32_t y, int16_t out[CHUNK * 4]) {
    const brio_pixel_box box = source->box;
    const int32_t first = x > box.left ? x : box.left, end = x + CHUNK < box.right ? x + CHUNK : box.right;
    if (end - first < CHUNK || y < box.top || y >= box.bottom) memset(out, 0, sizeof *out * CHUNK * 4);
    if (first < end && y >= box.top && y < box.bottom)
        memcpy(out + (ptrdiff_t)(first - x) * 4, brio_surface_at(source, first, y), (size_t)(end - first) * 8);
}

/* Eroding is dilating the negative, which flipping the bits gives. */
static void keep_most(int16_t *restrict most, const int16_t *restrict other, int16_t flip) {
    for (int i = 0; i < CHUNK * 4; i++) {
        const int16_t value = (int16_t)(other[i] ^ flip);
        most[i] = value > most[i] ? value : most[i];
    }
}

/* A radius between two whole pixels mixes their results, so that it grows smoothly. */
void brio_svg_morph(const brio_filter_call *call) {
    const brio_vec2 arm =
        brio_transform_vector(&call->transform, (brio_vec2){(double)call->parameters[0], (double)call->parameters[1]});
    const double whole = brio_max(brio_max(fabs(arm.x), fabs(arm.y)), 1e-9), radius = brio_min(whole, 4096);
    const int32_t taps = (int32_t)brio_min(ceil(radius), MAX_TAPS);
    const int32_t share = radius > MAX_TAPS ? 256 : (int32_t)((radius - taps + 1) * 256);
    const double step = brio_max(radius / MAX_TAPS, 1) / whole;
    const int16_t flip = call->parameters[2] > 0 ? 0 : -1;
    const brio_pixel_box box = call->target.box;
    int16_t most[CHUNK * 4], inner[CHUNK * 4] = {0}, other[CHUNK * 4] = {0};
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x += CHUNK) {
            memset(most, 0x80, sizeof most);
            for (int32_t tap = 0; tap <= taps; tap++) {
                const int32_t dx = (int32_t)floor(arm.x * step * tap + 0.5),
                              dy = (int32_t)floor(arm.y * step * tap + 0.5);
                if (tap == taps) memcpy(inner, most, sizeof inner);
                for (int side = tap ? -1 : 1; side < 2; side += 2) {
                    read_chunk(&call->source, x + side * dx, y + side * dy, other);
                    keep_most(most, other, flip);
                }
            }
            for (int i = 0; i < CHUNK * 4; i++)
                other[i] = (int16_t)((inner[i] + (most[i] - inner[i]) * share / 256) ^ flip);
            memcpy(brio_surface_at(&call->target, x, y), other,
                   (size_t)(box.right - x < CHUNK ? box.right - x : CHUNK) * 8);
        }
    }
}

/* Perlin's noise. The specification fixes the generator and the order of its draws, so that all readers agree. */

static int32_t next_random(int64_t *state) {
    return (int32_t)(*state = *state * 16807 % INT32_MAX);
}

void brio_svg_seed_noise(svg_noise *noise, double seed) {
    int64_t state = (int64_t)brio_clamp(seed, -1e12, INT32_MAX - 1);
    if (state <= 0) state = -(state % (INT32_MAX - 1)) + 1;
    for (int c = 0; c < 4; c++) {
        for (int i = 0; i < SVG_LATTICE; i++) {
            const double x = next_random(&state) % (2 * SVG_LATTICE) - SVG_LATTICE;
            const double y = next_random(&state) % (2 * SVG_LATTICE) - SVG_LATTICE;
            const double length = brio_max(sqrt(x * x + y * y), 1);
            noise->gradients[i][c][0] = (float)(x / length), noise->gradients[i][c][1] = (float)(y / length);
            noise->shuffle[i] = (uint8_t)i;
        }
    }
    for (int i = SVG_LATTICE - 1; i > 0; i--) {
        const int32_t other = next_random(&state) % SVG_LATTICE;
        const uint8_t moved = noise->shuffle[i];
        noise->shuffle[i] = noise->shuffle[other], noise->shuffle[other] = moved;
    }
}

static void add_octave(const svg_noise *noise, brio_vec2 place, float weight, float sums[4]) {
    const double x = brio_clamp(place.x, -1e15, 1e15), y = brio_clamp(place.y, -1e15, 1e15);
    const float u = (float)(x - floor(x)), v = (float)(y - floor(y));
    const float across = u * u * (3 - 2 * u), down = v * v * (3 - 2 * v);
    float values[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner & 1, below = corner >> 1;
        const uint8_t column = noise->shuffle[(uint8_t)((int64_t)floor(x) + right)];
        const float(*slopes)[2] = noise->gradients[noise->shuffle[(uint8_t)(column + (int64_t)floor(y) + below)]];
        const float share = (right ? across : 1 - across) * (below ? down : 1 - down);
        for (int c = 0; c < 4; c++)
            values[c] += share * (slopes[c][0] * (u - (float)right) + slopes[c][1] * (v - (float)below));
    }
    for (int c = 0; c < 4; c++) sums[c] += weight * (noise->fractal ? values[c] / 2 : fabsf(values[c]));
}

void brio_svg_draw_noise(const brio_filter_call *call) {
    const svg_noise *noise = call->user;
    const brio_pixel_box box = call->target.box;
    brio_transform to_units;
    if (!brio_transform_invert(&call->transform, &to_units)) return;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            int16_t *pixel = brio_surface_at(&call->target, x, y);
            if (pixel[3] == 0) continue;
            const brio_vec2 at = brio_transform_point(&to_units, (brio_vec2){x + 0.5, y + 0.5});
            const float middle = noise->fractal ? 0.5F : 0;
            float sums[4] = {middle, middle, middle, middle};
            for (int i = 0; i < noise->octaves; i++) {
                const brio_vec2 place = {at.x * noise->frequency[0] * (1 << i), at.y * noise->frequency[1] * (1 << i)};
                add_octave(noise, place, 1 / (float)(1 << i), sums);
            }
            const double alpha = brio_clamp((double)sums[3], 0, 1) * pixel[3];
            for (int c = 0; c < 4; c++)
                pixel[c] = (int16_t)((c < 3 ? brio_clamp((double)sums[c], 0, 1) : 1) * alpha + 0.5);
        }
    }
}
