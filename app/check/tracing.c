#include "check/tracing.h"

#include "base/error.h"
#include "base/memory.h"

#include <brio/layer.h>

#include <math.h>
#include <stdlib.h>

#define BLOCK 64 /* quads */

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

area area_union(area a, area b) {
    if (area_is_empty(a) || area_is_empty(b)) return area_is_empty(a) ? b : a;
    return (area){least(a.left, b.left), least(a.top, b.top), most(a.right, b.right), most(a.bottom, b.bottom)};
}

area area_overlap(area a, area b) {
    return (area){most(a.left, b.left), most(a.top, b.top), least(a.right, b.right), least(a.bottom, b.bottom)};
}

static brio_result note_drawn(void *user, const brio_drawn *drawn, brio_error *error) {
    tracing *out = user;
    quad_span run = {*drawn};
    /* An inset keeps only its background, which comes before the nodes in it. */
    for (size_t i = out->count; i > 0 && out->spans[i - 1].drawn.first >= drawn->first; i--) {
        out->spans[i - 1].inset = drawn->entity;
        run.drawn.count = out->spans[i - 1].drawn.first - drawn->first;
    }
    for (size_t i = 0; run.drawn.count < drawn->count && i < run.drawn.count; i++) {
        if (brio_quad_is_mark(&out->list.quads[drawn->first + i])) run.drawn.count = i;
    }
    if (run.drawn.count == 0) return BRIO_OK;
    brio_result result = brio_grow(NULL, &out->spans, &out->capacity, out->count + 1, sizeof run, error);
    if (result == BRIO_OK) out->spans[out->count++] = run;
    return result;
}

static int compare_strokes(const void *first, const void *second) {
    const brio_drawn *a = first, *b = second;
    if (a->entity.bits != b->entity.bits) return a->entity.bits < b->entity.bits ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

/* What a filter takes in is drawn with a clip that is wider than the frame. */
static void find_layers(tracing *out) {
    out->layered = false;
    out->reach = 0;
    for (const brio_quad *quad = out->list.quads; quad < out->list.quads + out->list.count; quad++) {
        out->layered |= brio_quad_is_mark(quad);
        if (!out->layered || !(quad->flags & BRIO_QUAD_CLIP)) continue;
        int32_t across = most(-quad->clip.left, quad->clip.right - out->whole.right);
        out->reach = most(most(out->reach, across), most(-quad->clip.top, quad->clip.bottom - out->whole.bottom));
    }
}

brio_result tracing_draw(tracing *out, brio_world *world, const brio_frame_desc *frame, brio_error *error) {
    brio_frame_desc watched = *frame;
    watched.on_drawn = note_drawn;
    watched.user = out;
    out->count = 0;
    out->whole = (area){0, 0, frame->width, frame->height};
    brio_draw_list_clear(&out->list);
    brio_result result = brio_world_draw(world, &watched, &out->list, error);
    if (out->list.count > 0) find_layers(out);
    if (out->count > 0) qsort(out->spans, out->count, sizeof *out->spans, compare_strokes);
    return result;
}

void tracing_release(tracing *drawing) {
    brio_draw_list_free(&drawing->list);
    free(drawing->spans);
    free(drawing->areas);
    free(drawing->identities);
    *drawing = (tracing){0};
}

brio_result tracing_index(tracing *drawing, brio_error *error) {
    size_t count = drawing->list.count;
    drawing->areas = calloc(count + count / BLOCK + 1, sizeof *drawing->areas);
    drawing->identities = calloc(count + 1, sizeof(const brio_image *));
    if (!drawing->areas || !drawing->identities) return BRIO_NO_MEMORY(error);
    drawing->blocks = drawing->areas + count;
    for (size_t i = 0; i < count; i++) {
        const brio_quad *quad = &drawing->list.quads[i];
        drawing->areas[i] = brio_quad_is_mark(quad) ? drawing->whole : tracing_quad_area(drawing, quad);
        drawing->blocks[i / BLOCK] = area_union(drawing->blocks[i / BLOCK], drawing->areas[i]);
        drawing->identities[i] = drawing->list.quads[i].image;
    }
    return BRIO_OK;
}

size_t tracing_next_within(const tracing *drawing, size_t begin, size_t end, area box, size_t *effort) {
    for (size_t i = begin; i < end; ++*effort) {
        if (i % BLOCK == 0 && area_is_empty(area_overlap(drawing->blocks[i / BLOCK], box))) {
            i += BLOCK;
        } else if (area_is_empty(area_overlap(drawing->areas[i], box))) {
            i++;
        } else {
            return i;
        }
    }
    return end;
}

node_spans tracing_spans(const tracing *drawing, brio_entity entity) {
    size_t first = 0, end = drawing->count;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (drawing->spans[middle].drawn.entity.bits < entity.bits) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < drawing->count && drawing->spans[end].drawn.entity.bits == entity.bits) end++;
    return (node_spans){end > first ? &drawing->spans[first] : NULL, end - first};
}

brio_vec2 quad_point(const brio_quad *quad, float x, float y) {
    const float *m = quad->matrix;
    return (brio_vec2){(double)(m[0] * x + m[2] * y + m[4]), (double)(m[1] * x + m[3] * y + m[5])};
}

static int32_t to_pixel(double place) {
    return (int32_t)fmin(fmax(place, -1e6), 1e6);
}

area tracing_quad_area(const tracing *drawing, const brio_quad *quad) {
    brio_color color = quad->color;
    if (color.r <= 0 && color.g <= 0 && color.b <= 0 && color.a <= 0) return (area){0};
    area box = {0};
    float rim = quad->feather / 2;
    for (int corner = 0; corner < 4; corner++) {
        brio_vec2 at = quad_point(quad, corner & 1 ? quad->box.right + rim : quad->box.left - rim,
                                  corner & 2 ? quad->box.bottom + rim : quad->box.top - rim);
        int32_t x = to_pixel(floor(at.x)), y = to_pixel(floor(at.y));
        box = area_union(box, (area){x - 1, y - 1, x + 2, y + 2});
    }
    brio_pixel_box clip = quad->clip;
    if (quad->flags & BRIO_QUAD_CLIP) box = area_overlap(box, (area){clip.left, clip.top, clip.right, clip.bottom});
    int32_t reach = area_is_empty(box) ? 0 : drawing->reach;
    return area_overlap((area){box.left - reach, box.top - reach, box.right + reach, box.bottom + reach},
                        drawing->whole);
}

area tracing_span_area(const tracing *drawing, const quad_span *run) {
    area box = {0};
    for (size_t i = 0; i < run->drawn.count; i++)
        box = area_union(box, tracing_quad_area(drawing, &drawing->list.quads[run->drawn.first + i]));
    return box;
}
