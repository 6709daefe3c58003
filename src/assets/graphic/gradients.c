/* SVG and Lottie mix a gradient's colours and its alphas each by themselves, and the engine mixes premultiplied ones.
 * That differs only between stops that differ in both, where more stops make up for it. */
#include "assets/graphic/importer.h"

#include <math.h>

enum { MOST_PIECES = 12 };

/* The error of one piece is a quarter of the product of the two changes, and falls with the square of their number. */
static uint32_t count_pieces(const brio_paint_stop *from, const brio_paint_stop *to) {
    const brio_color a = from->color, b = to->color;
    const float change = fmaxf(fabsf(a.r - b.r), fmaxf(fabsf(a.g - b.g), fabsf(a.b - b.b))) * fabsf(a.a - b.a);
    return from->at < to->at && change > 0 ? 1 + (uint32_t)(sqrtf(fminf(change, 1)) * (MOST_PIECES - 1)) : 1;
}

static float mix(float from, float to, float fraction) {
    return fminf(from + (to - from) * fraction, fmaxf(from, to));
}

brio_result brio_straight_gradient(const brio_gradient_desc *given, brio_paint **out, brio_error *error) {
    brio_gradient_desc desc = *given;
    uint32_t count = 1;
    for (uint32_t i = 1; i < desc.stop_count; i++) count += count_pieces(&desc.stops[i - 1], &desc.stops[i]);
    const bool divides = count > desc.stop_count && desc.stop_count > 1 && count <= BRIO_MAX_PAINT_STOPS;
    brio_paint_stop *stops = divides ? brio_allocate(&desc.allocator, count, sizeof *stops) : NULL;
    if (divides && !stops) return BRIO_NO_MEMORY(error);
    if (stops) {
        brio_paint_stop *next = stops;
        for (const brio_paint_stop *from = desc.stops; from + 1 < desc.stops + desc.stop_count; from++) {
            const brio_color a = from->color, b = from[1].color;
            for (uint32_t i = 0, pieces = count_pieces(from, from + 1); i < pieces; i++) {
                const float t = (float)i / (float)pieces;
                *next++ = (brio_paint_stop){mix(from->at, from[1].at, t),
                                            {mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t)}};
            }
        }
        *next = desc.stops[desc.stop_count - 1];
        desc.stops = stops, desc.stop_count = count;
    }
    brio_result result = brio_gradient_create(&desc, out, error);
    brio_free(&desc.allocator, stops);
    return result;
}

brio_paint *brio_import_gradient(brio_importer *importer, const brio_gradient_desc *given) {
    brio_gradient_desc desc = *given;
    desc.allocator = *importer->allocator;
    brio_paint *paint = NULL;
    brio_error error;
    if (importer->result == BRIO_OK) brio_import_check(importer, brio_straight_gradient(&desc, &paint, &error), &error);
    return paint;
}
