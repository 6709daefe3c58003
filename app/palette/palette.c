#include "palette/palette.h"

#include "palette/pixel.h"

#include <string.h>

typedef struct neighbour neighbour;

static float squared_distance(const float a[3], const float b[3]) {
    float red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    return red * red + green * green + blue * blue;
}

static bool comes_before(neighbour a, neighbour b) {
    return a.distance != b.distance ? a.distance < b.distance : a.index < b.index;
}

/* An insertion sort from the order before, which a refinement hardly changes. */
void palette_prepare(palette *table) {
    for (int from = 0; from < table->count; from++) {
        neighbour *others = table->neighbours[from];
        for (int i = 0; i < table->count; i++) {
            int to = table->prepared_count == table->count ? others[i].index : i, place = i;
            neighbour next = {squared_distance(table->colors[from], table->colors[to]), to};
            for (; place > 0 && comes_before(next, others[place - 1]); place--) others[place] = others[place - 1];
            others[place] = next;
        }
    }
    table->prepared_count = table->count;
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

static uint32_t *cache_entry(palette *table, uint32_t color) {
    return &table->cache[pixel_hash(color, PALETTE_CACHE_BITS)];
}

static int look_up(palette *table, uint32_t color) {
    uint32_t *entry = cache_entry(table, color);
    if ((*entry & PIXEL_COLOR_BITS) != color || *entry == color) {
        float channels[3];
        uint32_t region = 0;
        for (int channel = 0; channel < 3; channel++) {
            channels[channel] = (float)pixel_channel(color, channel);
            region = region << 5 | pixel_channel(color, channel) >> 3;
        }
        table->guesses[region] = (uint8_t)palette_nearest(table, channels, table->guesses[region]);
        *entry = color | (table->guesses[region] + 1U) << 24;
    }
    return (int)(*entry >> 24) - 1;
}

void palette_map(palette *table, const uint8_t *pixels, size_t count, int offset, uint8_t *indices) {
    for (size_t at = 0, length; at < count; at += length) {
        __builtin_prefetch(cache_entry(table, pixel_ahead(pixels, at + PIXEL_LOOKAHEAD, count) & PIXEL_COLOR_BITS));
        uint32_t pixel = pixel_load(pixels, at);
        length = pixel_run(pixels, at, count);
        indices[at] = pixel_is_hole(pixel) ? 0 : (uint8_t)(look_up(table, pixel & PIXEL_COLOR_BITS) + offset);
        if (length > 1) memset(&indices[at], indices[at], length);
    }
}
