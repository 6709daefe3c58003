/* Paints a picture with one node's quads taken from the other end of the loop, to see whether that shows. */
#include "check/comparison.h"

#include <brio/layer.h>

#define PAINT_EFFORT 64 /* to paint one quad */

/* Appends the quads from `begin` to `end` that may change the box, and all marks. */
static brio_result append_within(comparison *self, const tracing *from, size_t begin, size_t end, area box,
                                 brio_error *error) {
    brio_result result = BRIO_OK;
    for (size_t i = begin; result == BRIO_OK && (i = tracing_next_within(from, i, end, box, &self->effort)) < end;
         i++) {
        result = brio_draw_list_add(&self->substituted, &from->list.quads[i], error);
    }
    return result;
}

/* Paints a part of `base`, in which the spans `removed` give way to the last list's spans `added`. */
static brio_result paint_substituted(comparison *self, const tracing *base, node_spans removed, node_spans added,
                                     area box, int which, brio_error *error) {
    brio_draw_list_clear(&self->substituted);
    self->substituted.background = base->list.background;
    brio_result result = BRIO_OK;
    size_t next = 0, given = 0;
    for (size_t i = 0; i < removed.count && result == BRIO_OK; i++) {
        const brio_drawn *gap = &removed.spans[i].drawn;
        result = append_within(self, base, next, gap->first, box, error);
        next = gap->first + gap->count;
        for (; given < added.count && (given <= i || i + 1 == removed.count) && result == BRIO_OK; given++) {
            const brio_drawn *run = &added.spans[given].drawn;
            result = append_within(self, &self->last, run->first, run->first + run->count, box, error);
        }
    }
    if (result == BRIO_OK) result = append_within(self, base, next, base->list.count, box, error);
    if (result == BRIO_OK) result = brio_draw_list_move(&self->substituted, -box.left, -box.top, error);
    self->effort += PAINT_EFFORT * self->substituted.count;
    self->effort += (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
    return result == BRIO_OK ? paint_part(self, &self->substituted, box, which, error) : result;
}

area spans_area(const tracing *drawing, node_spans node) {
    area box = {0};
    for (size_t i = 0; i < node.count; i++) box = area_union(box, tracing_span_area(drawing, &node.spans[i]));
    return box;
}

brio_result try_substitution(comparison *self, const tracing *base, node_spans removed, node_spans added, bool anywhere,
                             bool *shows, brio_error *error) {
    area box = area_union(spans_area(base, removed), spans_area(&self->last, added));
    if (!anywhere) box = area_overlap(box, self->changes);
    *shows = !area_is_empty(box);
    if (!*shows || self->effort > EFFORT) return BRIO_OK;
    brio_result result = paint_substituted(self, base, (node_spans){0}, (node_spans){0}, box, 0, error);
    if (result == BRIO_OK) result = paint_substituted(self, base, removed, added, box, 1, error);
    *shows = false;
    for (int32_t y = box.top; y < box.bottom && result == BRIO_OK; y++) {
        size_t at = 4 * (size_t)((y - box.top) * (box.right - box.left));
        uint8_t *changed = self->changed + (size_t)y * (size_t)base->whole.right;
        for (int32_t x = box.left; x < box.right; x++, at += 4) {
            if (!(anywhere || changed[x]) || !pixels_differ(self->pixels[0] + at, self->pixels[1] + at)) continue;
            *shows = true;
            if (!anywhere) changed[x] = EXPLAINED;
        }
    }
    return result;
}
