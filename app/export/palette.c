#include "export/palette.h"

#include "export/pixel.h"

#include <stdlib.h>

typedef struct neighbour neighbour;

static float squared_distance(const float a[3], const float b[3]) {
    float red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    return red * red + green * green + blue * blue;
}

static int compare_neighbours(const void *first, const void *second) {
    const neighbour *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->index - b->index;
}

void palette_prepare(palette *table) {
    for (int from = 0; from < table->count; from++) {
        neighbour *others = table->neighbours[from];
        for (int to = 0; to < table->count; to++) {
            others[to] = (neighbour){squared_distance(table->colors[from], table->colors[to]), to};
        }
        qsort(others, (size_t)table->count, sizeof *others, compare_neighbours);
    }
}

int palette_nearest(const palette *table, const float color[3], int guess) {
    int nearest = guess;
    float least = squared_distance(color, table->colors[guess]);
    /* By the triangle inequality, an entry more than twice as far from the guess as the colour is cannot be nearer. */
    float reach = 4 * least;
    const neighbour *others = table->neighbours[guess];
    for (int i = 0; i < table->count && others[i].distance <= reach; i++) {
        int index = others[i].index;
        float distance = squared_distance(color, table->colors[index]);
        if (distance < least || (distance == least && index < nearest)) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

static int look_up(palette *table, uint32_t color, int guess) {
    uint32_t *entry = &table->cache[pixel_hash(color, PALETTE_CACHE_BITS)];
    if ((*entry & PIXEL_COLOR_BITS) != color || *entry == color) {
        float channels[3];
        for (int channel = 0; channel < 3; channel++) channels[channel] = (float)pixel_channel(color, channel);
        *entry = color | (uint32_t)(palette_nearest(table, channels, guess) + 1) << 24;
    }
    return (int)(*entry >> 24) - 1;
}

void palette_map(palette *table, const uint8_t *pixels, size_t count, int offset, uint8_t *indices) {
    int index = 0;
    for (size_t at = 0; at < count; at++) {
        uint32_t pixel = pixel_load(pixels, at);
        if (pixel_is_hole(pixel)) {
            indices[at] = 0;
            continue;
        }
        index = look_up(table, pixel & PIXEL_COLOR_BITS, index);
        indices[at] = (uint8_t)(index + offset);
    }
}
