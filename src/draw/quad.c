#include "draw/quad.h"

#include <math.h>

#define FILTER_REACH 2 /* pixels */

brio_pen brio_pen_make(void) {
    return (brio_pen){.transform = brio_transform_identity(), .color = {1, 1, 1, 1}, .opacity = 1};
}

brio_quad brio_pen_quad(const brio_pen *pen, const brio_image *image, brio_rect rect) {
    brio_quad quad = {
        .image = image,
        .box = brio_box_of(rect),
        .source = {0, 0, 1, 1},
        .color = brio_color_premultiply(pen->color, pen->opacity),
        .clip = pen->clip,
        .blend = (uint8_t)pen->blend,
        .filter = (uint8_t)pen->filter,
        .flags = pen->clipped ? BRIO_QUAD_CLIP : 0,
    };
    brio_quad_set_transform(&quad, &pen->transform);
    if (image) {
        quad.region = (brio_pixel_box){0, 0, (int16_t)brio_image_width(image), (int16_t)brio_image_height(image)};
        quad.source = (brio_box){0, 0, quad.region.right, quad.region.bottom};
    }
    return quad;
}

/* The source coordinate that lies at `place`, along one axis. */
static float source_at(float place, float box_low, float box_high, float source_low, float source_high) {
    double fraction = ((double)place - (double)box_low) / ((double)box_high - (double)box_low);
    return (float)brio_lerp((double)source_low, (double)source_high, fraction);
}

bool brio_quad_crop(brio_quad *quad, brio_box bounds, bool abut) {
    const brio_box box = quad->box, source = quad->source;
    brio_box kept = box;
    unsigned cut = 0;
    if (bounds.left > box.left) kept.left = bounds.left, cut |= BRIO_QUAD_ABUT_LEFT;
    if (bounds.top > box.top) kept.top = bounds.top, cut |= BRIO_QUAD_ABUT_TOP;
    if (bounds.right < box.right) kept.right = bounds.right, cut |= BRIO_QUAD_ABUT_RIGHT;
    if (bounds.bottom < box.bottom) kept.bottom = bounds.bottom, cut |= BRIO_QUAD_ABUT_BOTTOM;
    if (!(kept.left < kept.right && kept.top < kept.bottom)) return false;

    quad->box = kept;
    quad->source = (brio_box){source_at(kept.left, box.left, box.right, source.left, source.right),
                              source_at(kept.top, box.top, box.bottom, source.top, source.bottom),
                              source_at(kept.right, box.left, box.right, source.left, source.right),
                              source_at(kept.bottom, box.top, box.bottom, source.top, source.bottom)};
    quad->flags = (uint16_t)(abut ? quad->flags | cut : quad->flags & ~cut);
    return true;
}

bool brio_visible_rect(const brio_transform *transform, brio_pixel_box clip, brio_rect *out) {
    brio_transform inverse;
    if (!brio_transform_invert(transform, &inverse)) return false;
    *out = brio_transform_bounds(&inverse, brio_rect_grow(brio_pixel_rect(clip), FILTER_REACH));
    return true;
}

void brio_pen_make_room(brio_pen *pen, double distance) {
    brio_rect reach = brio_transform_bounds(&pen->transform, (brio_rect){0, 0, distance, distance});
    double across = ceil(reach.width), down = ceil(reach.height);
    pen->clip = (brio_pixel_box){brio_to_pixel(pen->clip.left - across), brio_to_pixel(pen->clip.top - down),
                                 brio_to_pixel(pen->clip.right + across), brio_to_pixel(pen->clip.bottom + down)};
}
