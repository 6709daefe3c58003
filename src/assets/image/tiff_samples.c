#include "assets/image/tiff_samples.h"

#include <math.h>
#include <string.h>
#include <tiff.h>

enum { FULL = 65535, HALF_WAY = 32768, NEUTRAL_LAB = 0x8080 };

bool brio_tiff_can_read_samples(const brio_tiff_samples *samples) {
    unsigned depth = samples->depth, format = samples->format;
    if (format == SAMPLEFORMAT_IEEEFP)
        return samples->model != PHOTOMETRIC_PALETTE && (depth == 16 || depth == 32 || depth == 64);
    if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_INT && format != SAMPLEFORMAT_VOID) return false;
    return (depth >= 1 && depth <= 16) || (depth == 32 && samples->model != PHOTOMETRIC_PALETTE);
}

size_t brio_tiff_stride(const brio_tiff_samples *samples, size_t width) {
    return (width * (samples->planar ? 1 : samples->count) * samples->depth + 7) / 8;
}

static uint32_t integer_at(const uint8_t *row, size_t index, unsigned depth) {
    if (depth == 8) return row[index];
    uint16_t narrow;
    uint32_t value = 0;
    if (depth == 16) return memcpy(&narrow, row + index * 2, 2), narrow;
    if (depth == 32) return memcpy(&value, row + index * 4, 4), value;
    size_t end = (index + 1) * depth; /* other depths are packed from the high bit */
    for (size_t byte = index * depth / 8; byte * 8 < end; byte++) value = value << 8 | row[byte];
    return value >> (7 - (end + 7) % 8) & ((1U << depth) - 1);
}

static double real_at(const uint8_t *row, size_t index, unsigned depth) {
    float single;
    double value;
    if (depth == 32) return memcpy(&single, row + index * 4, 4), (double)single;
    if (depth == 64) return memcpy(&value, row + index * 8, 8), value;
    uint32_t half = integer_at(row, index, 16), exponent = half >> 10 & 31, fraction = half & 1023;
    value = exponent ? ldexp(1024 + fraction, (int)exponent - 25) : ldexp(fraction, -24);
    return half >> 15 ? -value : value;
}

/* From 0 to FULL. */
static uint16_t level_at(const brio_tiff_samples *samples, const uint8_t *row, size_t index) {
    unsigned depth = samples->depth;
    if (samples->format == SAMPLEFORMAT_IEEEFP) {
        double value = real_at(row, index, depth);
        return value >= 1 ? FULL : value > 0 ? (uint16_t)lround(value * FULL) : 0;
    }
    if (depth == 0) return 0; /* the reader has refused it */
    uint32_t value = integer_at(row, index, depth);
    if (samples->format == SAMPLEFORMAT_INT && samples->model != PHOTOMETRIC_CIELAB) value ^= 1U << (depth - 1);
    if (depth == 8) return (uint16_t)(value * 257);
    if (depth >= 16) return (uint16_t)(value >> (depth - 16));
    uint32_t most = (1U << depth) - 1;
    return (uint16_t)((value * FULL + most / 2) / most);
}

/* TIFF's a* and b* are signed, in 256ths at 16 bits. ICC's start at -128, in 257ths. */
static uint16_t icc_chroma(uint16_t level, unsigned depth) {
    uint32_t steps = (depth == 8 ? level & 0xff00U : level) ^ HALF_WAY, value = steps + steps / 256;
    return (uint16_t)(value < FULL ? value : FULL);
}

static void read_sample(const brio_tiff_samples *samples, const uint8_t *row, size_t plane_size, size_t sample,
                        uint16_t *out, size_t count) {
    size_t step = samples->planar ? 1 : samples->count, index = samples->planar ? 0 : sample;
    if (samples->planar) row += sample * plane_size;
    bool indexed = samples->model == PHOTOMETRIC_PALETTE && sample == 0;
    for (size_t i = 0; i < count; i++, index += step)
        out[i * 4] = indexed ? (uint16_t)integer_at(row, index, samples->depth) : level_at(samples, row, index);
}

static void complete_color(const brio_tiff_samples *samples, uint16_t *color) {
    uint16_t first = color[0];
    for (int c = 0; c < 3; c++) {
        switch (samples->model) {
        /* Writers widen a byte by 257 or, as Pillow does, by 256. The high byte is right for both. */
        case PHOTOMETRIC_PALETTE: color[c] = (uint16_t)((samples->palette[c][first] >> 8) * 257); break;
        case PHOTOMETRIC_MINISBLACK: color[c] = first; break;
        case PHOTOMETRIC_MINISWHITE: color[c] = FULL - first; break;
        default:
            if (c > 0 && samples->colors == 1) color[c] = NEUTRAL_LAB;
            if (c > 0 && samples->colors == 3 && samples->model == PHOTOMETRIC_CIELAB)
                color[c] = icc_chroma(color[c], samples->depth);
        }
    }
}

void brio_tiff_convert_row(const brio_tiff_samples *samples, const brio_profile *profile, const uint8_t *row,
                           size_t plane_size, uint16_t *scratch, uint8_t *pixels, size_t count) {
    bool inks = samples->model == PHOTOMETRIC_SEPARATED, has_alpha = samples->alpha < samples->count;
    for (size_t i = 0; i < count; i++) scratch[i * 4 + 3] = FULL;
    for (size_t c = 0; c < samples->colors; c++) read_sample(samples, row, plane_size, c, scratch + c, count);
    for (size_t i = 0; i < count && !inks && samples->model != PHOTOMETRIC_RGB; i++)
        complete_color(samples, scratch + i * 4);
    if (has_alpha && !inks) read_sample(samples, row, plane_size, samples->alpha, scratch + 3, count);
    brio_profile_convert_wide(profile, scratch, pixels, count);
    if (!has_alpha || !inks) return;
    read_sample(samples, row, plane_size, samples->alpha, scratch, count); /* the black ink had its place */
    for (size_t i = 0; i < count; i++) pixels[i * 4 + 3] = (uint8_t)((scratch[i * 4] + 128) / 257);
}
