/* Draws a loop's two ends, and finds the pixels that differ. */
#include "check/comparison.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

#define VISIBLE_LEVELS 4 /* of 255, in one channel of one pixel */

bool pixels_differ(const uint8_t *a, const uint8_t *b) {
    for (int i = 0; i < 4; i++) {
        if (abs(a[i] - b[i]) >= VISIBLE_LEVELS) return true;
    }
    return false;
}

brio_result paint_part(comparison *self, const brio_draw_list *list, area box, int which, brio_error *error) {
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = self->pixels[which], .width = box.right - box.left,
                                               .height = box.bottom - box.top, .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_raster_draw(self->raster, list, &target, error);
}

static brio_result copy_image(comparison *self, size_t known, brio_quad *quad, brio_error *error) {
    for (size_t i = self->copy_count; i > known; i--) {
        if (self->copies[i - 1].original != quad->image) continue;
        quad->image = self->copies[i - 1].copy;
        return BRIO_OK;
    }
    brio_result result =
        brio_grow(NULL, &self->copies, &self->copy_capacity, self->copy_count + 1, sizeof(image_copy), error);
    if (result != BRIO_OK) return result;
    image_copy *entry = &self->copies[self->copy_count];
    entry->original = quad->image;
    result = brio_image_create(
        &BRIO_IMAGE_DESC(.pixels = brio_image_pixels(quad->image), .width = brio_image_width(quad->image),
                         .height = brio_image_height(quad->image), .format = BRIO_PIXELS_PREMULTIPLIED),
        &entry->copy, error);
    if (result == BRIO_OK) quad->image = self->copies[self->copy_count++].copy;
    return result;
}

/* Any image may expire, or lose its pixels, with the next draw. */
static brio_result keep_images(comparison *self, tracing *drawing, brio_error *error) {
    brio_draw_list *list = &drawing->list;
    size_t known = self->copy_count; /* an image of an earlier draw may have lain at the same address */
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < list->count && result == BRIO_OK; i++) {
        if (list->quads[i].image) result = copy_image(self, known, &list->quads[i], error);
    }
    return result;
}

static void mark_changes(comparison *self) {
    size_t at = 0;
    for (int32_t y = 0; y < self->first.whole.bottom; y++) {
        for (int32_t x = 0; x < self->first.whole.right; x++, at++) {
            self->changed[at] = pixels_differ(self->pixels[0] + 4 * at, self->pixels[1] + 4 * at) ? CHANGED : SAME;
            if (self->changed[at]) self->changes = area_union(self->changes, (area){x, y, x + 1, y + 1});
        }
    }
}

static brio_result draw_at(comparison *self, brio_frame_desc frame, double time, tracing *out, brio_error *error) {
    frame.time = time;
    brio_result result = tracing_draw(out, self->world, &frame, error);
    return result == BRIO_OK ? tracing_index(out, error) : result;
}

static brio_result draw_ends(comparison *self, const subject *place, brio_frame_desc frame, brio_error *error) {
    brio_result result = subject_advance(place, 0, error);
    self->world = subject_world(place);
    if (result == BRIO_OK) result = draw_at(self, frame, -SEAM_GAP, &self->before, error);
    if (result == BRIO_OK) result = keep_images(self, &self->before, error);
    if (result == BRIO_OK) result = draw_at(self, frame, 0, &self->first, error);
    if (result == BRIO_OK) result = paint_part(self, &self->first.list, self->first.whole, 0, error);
    if (result == BRIO_OK) result = keep_images(self, &self->first, error);
    if (result != BRIO_OK) return result;
    double end = brio_world_settings(self->world)->loop - SEAM_GAP;
    result = subject_advance(place, end, error);
    if (result == BRIO_OK) result = draw_at(self, frame, end, &self->last, error);
    if (result == BRIO_OK) result = paint_part(self, &self->last.list, self->last.whole, 1, error);
    if (result == BRIO_OK) mark_changes(self);
    return result;
}

brio_result comparison_open(comparison *self, const subject *place, const brio_frame_desc *picture, bool brief,
                            brio_error *error) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    *self = (comparison){.brief = brief, .pixels = {malloc(4 * count), malloc(4 * count)}, .changed = malloc(count)};
    brio_result result = self->pixels[0] && self->pixels[1] && self->changed ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (result == BRIO_OK) result = brio_raster_create(&BRIO_RASTER_DESC(), &self->raster, error);
    if (result == BRIO_OK) result = draw_ends(self, place, *picture, error);
    return result;
}

void comparison_close(comparison *self) {
    for (size_t i = 0; i < self->copy_count; i++) brio_image_destroy(self->copies[i].copy);
    free(self->copies);
    free(self->inconclusive.items);
    brio_draw_list_free(&self->substituted);
    tracing_release(&self->before);
    tracing_release(&self->first);
    tracing_release(&self->last);
    brio_raster_destroy(self->raster);
    free(self->changed);
    free(self->pixels[0]);
    free(self->pixels[1]);
}
