#include "world/kinds.h"
#include "world/world.h"

#include <math.h>

typedef struct sprite_values {
    const brio_image *image;
    double width, height;
    brio_rect region;
    brio_color color_key;
    double feather;
} sprite_values;

#define AT(member) .offset = offsetof(sprite_values, member)
// clang-format off
static const brio_property properties[] = {
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "The image's file."},
    {"width", BRIO_TYPE_NUMBER, AT(width), ANIMATED, .unit = "units", .high = HUGE_VAL, .report = "width",
     .help = "Unset, it is the region's, or keeps its proportions with `height`."},
    {"height", BRIO_TYPE_NUMBER, AT(height), ANIMATED, .unit = "units", .high = HUGE_VAL, .report = "height",
     .help = "Unset, it is the region's, or keeps its proportions with `width`."},
    {"region", BRIO_TYPE_RECT, AT(region), ANIMATED | WHOLE, .unit = "pixels", .high = BRIO_MAX_IMAGE_SIDE,
     .help = "The part of the image to show; all of it if unset."},
    {"color_key", BRIO_TYPE_COLOR, AT(color_key), .help = "Pixels of exactly this colour become transparent."},
    {"feather", BRIO_TYPE_NUMBER, AT(feather), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "The width of a soft edge, centred on the sides of its rectangle."},
};
// clang-format on

static brio_result check_sprite(const brio_node *node, const void *values, brio_error *error) {
    (void)node;
    const sprite_values *sprite = values;
    if (!sprite->image) return BRIO_INVALID(error, "it needs an image, as in sprite{ \"logo.png\" }");
    brio_rect region = sprite->region;
    int32_t width = brio_image_width(sprite->image), height = brio_image_height(sprite->image);
    if (region.width < 1 || region.height < 1 || region.x + region.width > width || region.y + region.height > height) {
        return BRIO_INVALID(error, "region is {%g, %g, %g, %g}; it must be a part of the %dx%d image", region.x,
                            region.y, region.width, region.height, width, height);
    }
    return BRIO_OK;
}

static brio_result complete_sprite(const brio_node *node, void *values, brio_error *error) {
    sprite_values *sprite = values;
    BRIO_TRY(check_sprite(node, values, error)); /* again, for an animated region */
    brio_rect *region = &sprite->region;
    if (isnan(region->x))
        *region = (brio_rect){0, 0, brio_image_width(sprite->image), brio_image_height(sprite->image)};
    if (isnan(sprite->width)) {
        sprite->width = isnan(sprite->height) ? region->width : sprite->height * region->width / region->height;
    }
    if (isnan(sprite->height)) sprite->height = sprite->width * region->height / region->width;
    return BRIO_OK;
}

static brio_result draw_sprite(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const sprite_values *sprite = values;
    const brio_image *image;
    BRIO_TRY(brio_world_keyed_image(node->world, sprite->image, sprite->color_key, &image, error));
    brio_quad quad = brio_pen_quad(&canvas->pen, image, brio_canvas_place(canvas, sprite->width, sprite->height));
    brio_rect region = sprite->region;
    quad.region = (brio_pixel_box){(int16_t)region.x, (int16_t)region.y, (int16_t)(region.x + region.width),
                                   (int16_t)(region.y + region.height)};
    quad.source = (brio_box){0, 0, (float)region.width, (float)region.height};
    quad.feather = (float)sprite->feather;
    return brio_draw_list_add(canvas->list, &quad, error);
}

const brio_kind brio_sprite_kind = {
    KIND_TABLE(properties, sprite_values),
    .name = "sprite",
    .help = "An image, or a part of one.",
    .argument = "image",
    .check = check_sprite,
    .complete = complete_sprite,
    .draw = draw_sprite,
};
