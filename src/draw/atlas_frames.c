/* The geometry of one frame: checking it, cutting it from a grid, copying it upright, and drawing it. */
#include "draw/atlas.h"

#include "base/error.h"
#include "base/number.h"
#include "draw/image_cache.h"
#include "draw/quad.h"

#include <math.h>
#include <string.h>

static brio_result check_pixels(const char *name, double a, double b, double lowest, brio_error *error) {
    BRIO_TRY(brio_check_range(name, a, lowest, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range(name, b, lowest, BRIO_MAX_IMAGE_SIDE, error));
    if (a == floor(a) && b == floor(b)) return BRIO_OK;
    return BRIO_INVALID(error, "%s is %g, %g; it must be whole pixels", name, a, b);
}

brio_result brio_check_atlas_frame(const brio_atlas_frame *frame, brio_error *error) {
    const brio_rect *rect = &frame->rect;
    if (!frame->image) return BRIO_INVALID(error, "its image is NULL");
    if (frame->rotation < 0 || frame->rotation > 270 || frame->rotation % 90 != 0) {
        return BRIO_INVALID(error, "its rotation is %d; it must be 0, 90, 180 or 270", frame->rotation);
    }
    BRIO_TRY(check_pixels("its position", rect->x, rect->y, 0, error));
    BRIO_TRY(check_pixels("its size", rect->width, rect->height, 0, error));
    /* A packer's padding may put pixels outside the untrimmed frame. They are not drawn. */
    BRIO_TRY(check_pixels("its offset", frame->offset.x, frame->offset.y, -BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(check_pixels("its untrimmed size", frame->size.x, frame->size.y, 0, error));
    BRIO_TRY(brio_image_check_size((int64_t)(frame->size.x > 0 ? frame->size.x : frame->offset.x + rect->width),
                                   (int64_t)(frame->size.y > 0 ? frame->size.y : frame->offset.y + rect->height),
                                   error));
    BRIO_TRY(brio_check_range("its pivot", frame->pivot.x, -1e6, 1e6, error));
    BRIO_TRY(brio_check_range("its pivot", frame->pivot.y, -1e6, 1e6, error));
    BRIO_TRY(brio_check_range("its duration in seconds", frame->duration, frame->duration == 0 ? 0 : 1e-6, 1e6, error));
    bool sideways = frame->rotation % 180 != 0;
    double across = sideways ? rect->height : rect->width, down = sideways ? rect->width : rect->height;
    int32_t width = brio_image_width(frame->image), height = brio_image_height(frame->image);
    if (rect->x + across <= width && rect->y + down <= height) return BRIO_OK;
    return BRIO_INVALID(error, "its %gx%g pixels at %g, %g lie outside its %dx%d image", across, down, rect->x, rect->y,
                        width, height);
}

/* The pixel at (u, v) from the top left of the upright, trimmed frame. */
static const uint8_t *stored_pixel(const brio_atlas_frame *frame, size_t u, size_t v) {
    size_t width = (size_t)frame->rect.width, height = (size_t)frame->rect.height, x = u, y = v;
    if (frame->rotation == 90) x = height - 1 - v, y = u;
    if (frame->rotation == 180) x = width - 1 - u, y = height - 1 - v;
    if (frame->rotation == 270) x = v, y = width - 1 - u;
    /* A denser page may be a fraction of a plain pixel short. */
    const brio_level *page = &frame->image->levels[0];
    size_t row = (size_t)brio_min(frame->rect.y + (double)y, page->height - 1);
    size_t column = (size_t)brio_min(frame->rect.x + (double)x, page->width - 1);
    return page->texels + (row * (size_t)page->width + column) * 4;
}

static brio_result copy_pixels(const brio_atlas_frame *frame, brio_vec2 place, brio_vec2 size,
                               const brio_allocator *allocator, brio_image **out, brio_error *error) {
    size_t width = (size_t)size.x;
    uint8_t *pixels = brio_allocate(allocator, (size_t)size.y, width * 4);
    if (!pixels) return BRIO_NO_MEMORY(error);
    brio_rect shown = brio_rect_overlap((brio_rect){place.x, place.y, frame->rect.width, frame->rect.height},
                                        (brio_rect){0, 0, size.x, size.y});
    int32_t right = (int32_t)(shown.x + shown.width), bottom = (int32_t)(shown.y + shown.height);
    for (int32_t y = (int32_t)shown.y; y < bottom; y++) {
        for (int32_t x = (int32_t)shown.x; x < right; x++) {
            memcpy(pixels + ((size_t)y * width + (size_t)x) * 4,
                   stored_pixel(frame, (size_t)(x - place.x), (size_t)(y - place.y)), 4);
        }
    }
    brio_image_desc desc = BRIO_IMAGE_DESC(.allocator = *allocator, .pixels = pixels, .width = (int32_t)size.x,
                                           .height = (int32_t)size.y, .format = BRIO_PIXELS_PREMULTIPLIED);
    brio_result result = brio_image_create(&desc, out, error);
    brio_free(allocator, pixels);
    return result;
}

brio_result brio_copy_frame(const brio_atlas_frame *frame, brio_vec2 place, brio_vec2 size,
                            const brio_allocator *allocator, brio_image **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_image_fetch(frame->image, error));
    BRIO_TRY(copy_pixels(frame, place, size, allocator, out, error));
    brio_image *last = *out;
    for (const brio_image *page = frame->image->denser; page; page = page->denser, last = last->denser) {
        double times = page->density;
        brio_rect rect = frame->rect;
        brio_atlas_frame fine = {.image = page,
                                 .rect = {rect.x * times, rect.y * times, rect.width * times, rect.height * times},
                                 .rotation = frame->rotation};
        brio_vec2 fine_place = {place.x * times, place.y * times}, fine_size = {size.x * times, size.y * times};
        /* Before trimming, a frame can be far larger than its page. */
        if (brio_image_check_size((int64_t)fine_size.x, (int64_t)fine_size.y, NULL) != BRIO_OK) break;
        brio_result result = copy_pixels(&fine, fine_place, fine_size, allocator, &last->denser, error);
        if (result != BRIO_OK) {
            brio_image_destroy(*out);
            *out = NULL;
            return result;
        }
        last->denser->density = page->density;
    }
    return BRIO_OK;
}

brio_result brio_draw_frame_part(const brio_atlas_frame *frame, brio_rect part, const brio_pen *pen, brio_rect rect,
                                 brio_draw_list *list, brio_error *error) {
    brio_rect stored = {frame->offset.x, frame->offset.y, frame->rect.width, frame->rect.height};
    brio_rect shown =
        brio_rect_overlap(brio_rect_overlap(stored, part), (brio_rect){0, 0, frame->size.x, frame->size.y});
    if (!(shown.width > 0 && shown.height > 0)) return BRIO_OK;
    brio_rect box = {rect.x + (shown.x - part.x) / part.width * rect.width,
                     rect.y + (shown.y - part.y) / part.height * rect.height, shown.width / part.width * rect.width,
                     shown.height / part.height * rect.height};
    brio_quad quad = brio_pen_quad(pen, frame->image, box);
    double left = frame->rect.x + shown.x - stored.x, top = frame->rect.y + shown.y - stored.y;
    quad.region =
        (brio_pixel_box){(int16_t)left, (int16_t)top, (int16_t)(left + shown.width), (int16_t)(top + shown.height)};
    quad.source = (brio_box){0, 0, (float)shown.width, (float)shown.height};
    return brio_draw_list_add(list, &quad, error);
}

brio_result brio_atlas_frame_draw(const brio_atlas_frame *frame, const brio_pen *pen, brio_rect rect,
                                  brio_draw_list *list, brio_error *error) {
    if (!frame || !pen || !list) return BRIO_INVALID(error, "frame: the frame, the pen or the list is NULL");
    BRIO_TRY(brio_within(error, brio_check_atlas_frame(frame, error), "frame"));
    if (frame->rotation != 0 || frame->size.x == 0 || frame->size.y == 0) {
        return BRIO_INVALID(error, "frame: it must be one that an atlas or a grid gave");
    }
    return brio_draw_frame_part(frame, (brio_rect){0, 0, frame->size.x, frame->size.y}, pen, rect, list, error);
}

static brio_result cell_side(brio_grid grid, int32_t side, int32_t count, const char *name, int32_t *out,
                             brio_error *error) {
    int32_t room = side - 2 * grid.margin - (count - 1) * grid.spacing;
    *out = room / count;
    if (*out >= 1 && room % count == 0) return BRIO_OK;
    return BRIO_INVALID(error, "grid: %d pixels do not make %d equal %s with a spacing of %d and a margin of %d", side,
                        count, name, grid.spacing, grid.margin);
}

brio_result brio_grid_frame(const brio_image *image, brio_grid grid, size_t index, brio_atlas_frame *out,
                            brio_error *error) {
    if (!image) return BRIO_INVALID(error, "grid: the image is NULL");
    BRIO_TRY(brio_check_range("grid: columns", grid.columns, 1, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range("grid: rows", grid.rows, 1, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range("grid: spacing", grid.spacing, 0, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range("grid: margin", grid.margin, 0, BRIO_MAX_IMAGE_SIDE, error));
    BRIO_TRY(brio_check_range("grid: the index", (double)index, 0, grid.columns * grid.rows - 1, error));
    int32_t width, height, column = (int32_t)index % grid.columns, row = (int32_t)index / grid.columns;
    BRIO_TRY(cell_side(grid, brio_image_width(image), grid.columns, "columns", &width, error));
    BRIO_TRY(cell_side(grid, brio_image_height(image), grid.rows, "rows", &height, error));
    *out = (brio_atlas_frame){.image = image,
                              .rect = {grid.margin + column * (width + grid.spacing),
                                       grid.margin + row * (height + grid.spacing), width, height},
                              .size = {width, height}};
    return BRIO_OK;
}
