#include "draw/density.h"

#include "base/error.h"
#include "base/number.h"
#include "draw/taps.h"

#include <math.h>
#include <stdlib.h>

#define MAX_DENSITY 16
#define TOLERANCE 1.01 /* a fitted scene takes whole pixels, which can put its scale a hair above a whole number */

brio_result brio_image_add_density(brio_image *image, brio_image *denser, int32_t density, brio_error *error) {
    if (!image || !denser) return BRIO_INVALID(error, "image: it, or its denser version, is NULL");
    if (denser == image || denser->denser || denser->density || image->density) {
        return BRIO_INVALID(error, "image: a denser version must be an image by itself, with none of its own");
    }
    brio_image *last = image;
    while (last->denser) last = last->denser;
    BRIO_TRY(brio_check_range("image: density", density, last == image ? 2 : last->density + 1, MAX_DENSITY, error));
    const brio_level *plain = &image->levels[0], *fine = &denser->levels[0];
    /* An image that was scaled down from an odd size is a fraction of a pixel off. */
    if (abs(fine->width - plain->width * density) >= density ||
        abs(fine->height - plain->height * density) >= density || fine->width < plain->width ||
        fine->height < plain->height) {
        return BRIO_INVALID(error, "it is %dx%d; at %d times the density of a %dx%d image it must be %dx%d",
                            fine->width, fine->height, density, plain->width, plain->height, plain->width * density,
                            plain->height * density);
    }
    denser->density = density;
    last->denser = denser;
    return BRIO_OK;
}

/* One axis of a region and of the source, which counts from its edge. */
static void rescale(int16_t *low, int16_t *high, float *first, float *last, double ratio) {
    double old_size = *high - *low;
    *low = (int16_t)floor(*low * ratio + 0.5);
    *high = (int16_t)floor(*high * ratio + 0.5);
    double scale = (*high - *low) / old_size;
    *first = brio_to_float((double)*first * scale);
    *last = brio_to_float((double)*last * scale);
}

static const brio_image *denser_version(const brio_image *plain, double density) {
    const brio_image *chosen = plain->denser;
    while (chosen->denser && chosen->density * TOLERANCE < density) chosen = chosen->denser;
    return chosen;
}

void brio_choose_pattern_density(brio_paint_desc *paint, double density) {
    const brio_image *plain = paint->image;
    if (density <= TOLERANCE || !plain || !plain->denser || plain->density) return;
    paint->image = denser_version(plain, density);
    const brio_transform shrink = {.a = (double)plain->levels[0].width / paint->image->levels[0].width,
                                   .d = (double)plain->levels[0].height / paint->image->levels[0].height};
    paint->transform = brio_transform_multiply(&paint->transform, &shrink);
}

void brio_choose_density(brio_draw_list *list, size_t first, double density) {
    if (density <= TOLERANCE) return;
    for (size_t i = first; i < list->count; i++) {
        brio_quad *quad = &list->quads[i];
        const brio_image *plain = quad->image;
        if (!plain || !plain->denser || plain->density || !brio_has_valid_region(quad)) continue;
        const brio_image *chosen = denser_version(plain, density);
        quad->image = chosen;
        rescale(&quad->region.left, &quad->region.right, &quad->source.left, &quad->source.right,
                (double)chosen->levels[0].width / plain->levels[0].width);
        rescale(&quad->region.top, &quad->region.bottom, &quad->source.top, &quad->source.bottom,
                (double)chosen->levels[0].height / plain->levels[0].height);
    }
}
