/* Frames that were packed by their outlines. Their rectangles overlap, so each gets a copy with its own pixels alone.
 */
#include "assets/atlas/builder.h"

#include "base/error.h"
#include "base/number.h"
#include "draw/image.h"

#include <math.h>
#include <string.h>

/* The least and greatest x at which a triangle meets the line at `y`; x > y if it does not. */
static brio_vec2 span_of(const brio_vec2 *corners, double y) {
    brio_vec2 span = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < 3; i++) {
        brio_vec2 from = corners[i], to = corners[(i + 1) % 3];
        if (from.y == to.y || y < brio_min(from.y, to.y) || y > brio_max(from.y, to.y)) continue;
        double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        span = (brio_vec2){brio_min(span.x, x), brio_max(span.y, x)};
    }
    return span;
}

/* Copies the pixels whose centres it holds, and returns how many. `area` is in the pixels of this version of the page.
 */
static int64_t copy_triangle(const brio_image *page, double density, brio_rect area, const brio_vec2 *corners,
                             uint8_t *pixels) {
    const double slack = 1e-6; /* so that a centre on an edge that two triangles share is in one of them */
    int32_t left = (int32_t)area.x, top = (int32_t)area.y, width = brio_image_width(page);
    double right = brio_min(area.x + area.width, width),
           bottom = brio_min(area.y + area.height, brio_image_height(page));
    int64_t copied = 0;
    for (int32_t y = top; y < (int32_t)bottom; y++, copied++) {
        brio_vec2 span = span_of(corners, (y + 0.5) / density);
        double first = brio_max(ceil(span.x * density - 0.5 - slack), left);
        double end = brio_min(floor(span.y * density + 0.5 + slack), right);
        if (!(first < end)) continue;
        memcpy(pixels + ((size_t)(y - top) * (size_t)area.width + (size_t)(first - left)) * 4,
               brio_image_pixels(page) + ((size_t)y * (size_t)width + (size_t)first) * 4, (size_t)(end - first) * 4);
        copied += (int64_t)(end - first);
    }
    return copied;
}

static brio_result copy_outline(brio_atlas_builder *builder, const brio_image *page, int density, brio_rect area,
                                const brio_vec2 *corners, size_t count, brio_image **out) {
    area = (brio_rect){area.x * density, area.y * density, area.width * density, area.height * density};
    uint8_t *pixels = brio_allocate(builder->allocator, (size_t)area.height, (size_t)area.width * 4);
    if (!pixels) return BRIO_NO_MEMORY(builder->error);
    /* The work counts towards the limit on pixels, since triangles could overlap without end. */
    for (size_t i = 0; i + 3 <= count && builder->pixels <= BRIO_MAX_ATLAS_PIXELS; i += 3)
        builder->pixels += copy_triangle(page, density, area, corners + i, pixels);
    brio_image_desc desc =
        BRIO_IMAGE_DESC(.allocator = *builder->allocator, .pixels = pixels, .width = (int32_t)area.width,
                        .height = (int32_t)area.height, .format = BRIO_PIXELS_PREMULTIPLIED);
    brio_result result = brio_image_create(&desc, out, builder->error);
    brio_free(builder->allocator, pixels);
    return result;
}

static bool is_span(double start, double length, int32_t side) {
    return start >= 0 && length >= 1 && start + length <= side && start == floor(start) && length == floor(length);
}

brio_result brio_atlas_builder_cut_outline(brio_atlas_builder *builder, const brio_vec2 *corners, size_t count,
                                           brio_atlas_frame *frame) {
    brio_rect area = frame->rect;
    if (frame->rotation != 0) area.width = frame->rect.height, area.height = frame->rect.width;
    /* A frame that is wrong is refused, by its name, when the atlas is made. */
    if (!is_span(area.x, area.width, brio_image_width(frame->image)) ||
        !is_span(area.y, area.height, brio_image_height(frame->image))) {
        return BRIO_OK;
    }
    brio_image *copy, *fine;
    BRIO_TRY(copy_outline(builder, frame->image, 1, area, corners, count, &copy));
    BRIO_TRY(brio_atlas_builder_adopt(builder, copy));
    for (const brio_image *page = frame->image->denser; page; page = page->denser) {
        BRIO_TRY(copy_outline(builder, page, page->density, area, corners, count, &fine));
        BRIO_TRY(brio_atlas_builder_attach(builder, copy, fine, page->density));
    }
    frame->image = copy;
    frame->rect.x = frame->rect.y = 0;
    return BRIO_OK;
}
