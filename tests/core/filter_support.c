#include "filter_support.h"

brio_surface surface_make(int left, int top, int right, int bottom) {
    int16_t *pixels = calloc((size_t)(right - left) * (bottom - top) * 4, sizeof *pixels);
    assert_non_null(pixels);
    return (brio_surface){pixels, (ptrdiff_t)(right - left) * 4, {left, top, right, bottom}};
}

void surface_free(brio_surface *surface) {
    free(surface->pixels);
}

static bool holds(const brio_surface *surface, int x, int y) {
    return x >= surface->box.left && x < surface->box.right && y >= surface->box.top && y < surface->box.bottom;
}

double surface_level(const brio_surface *surface, int x, int y, int channel) {
    return holds(surface, x, y) ? brio_surface_at(surface, x, y)[channel] / LEVEL : 0;
}

void surface_paint(const brio_surface *surface, brio_rect rect, const double color[4]) {
    for (int y = surface->box.top; y < surface->box.bottom; y++) {
        const double down = fmax(fmin(y + 1, rect.y + rect.height) - fmax(y, rect.y), 0);
        for (int x = surface->box.left; down > 0 && x < surface->box.right; x++) {
            const double share = down * fmax(fmin(x + 1, rect.x + rect.width) - fmax(x, rect.x), 0);
            int16_t *pixel = brio_surface_at(surface, x, y);
            for (int c = 0; c < 4; c++) pixel[c] = (int16_t)(pixel[c] + (color[c] * LEVEL - pixel[c]) * share + 0.5);
        }
    }
}

void surface_fill_noise(const brio_surface *surface, uint64_t *seed) {
    int16_t *end = surface->pixels + surface->stride * (surface->box.bottom - surface->box.top);
    for (int16_t *pixel = surface->pixels; pixel < end; pixel += 4) {
        pixel[3] = (int16_t)(random_below(seed, 3) ? BRIO_SURFACE_WHITE : random_below(seed, BRIO_SURFACE_WHITE));
        for (int c = 0; c < 3; c++) pixel[c] = (int16_t)random_below(seed, pixel[3] + 1);
    }
}

double surface_difference(const brio_surface *a, const brio_surface *b) {
    double most = 0;
    for (int y = a->box.top; y < a->box.bottom; y++) {
        for (int x = a->box.left; x < a->box.right; x++) {
            for (int c = 0; c < 4; c++) most = fmax(most, fabs(surface_level(a, x, y, c) - surface_level(b, x, y, c)));
        }
    }
    return most;
}

static void copy_overlap(const brio_surface *to, const brio_surface *from, brio_pixel_box box) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            if (holds(to, x, y) && holds(from, x, y)) memcpy(brio_surface_at(to, x, y), brio_surface_at(from, x, y), 8);
        }
    }
}

static void put_picture(const brio_filter_call *call) {
    copy_overlap(&call->target, call->user, call->target.box);
}

static void take_picture(const brio_filter_call *call) {
    copy_overlap(call->user, &call->source, call->target.box);
}

static brio_filter_desc probe(brio_filter_function *function, const brio_surface *surface) {
    return (brio_filter_desc){BRIO_FILTER_CUSTOM, .custom = {function, (void *)surface}};
}

static void add_picture(brio_draw_list *list, const brio_surface *picture) {
    const brio_filter_desc put = probe(put_picture, picture);
    const brio_pixel_box box = picture->box;
    const brio_quad quad = make_quad(NULL, box.left, box.top, box.right - box.left, box.bottom - box.top);
    brio_layer layer = brio_layer_make();
    layer.filters = &put;
    layer.filter_count = 1;
    assert_ok(brio_layer_begin(list, &layer, &last_error));
    assert_ok(brio_draw_list_add(list, &quad, &last_error));
    assert_ok(brio_layer_end(list, &last_error));
}

void filter_into(const brio_surface *result, const brio_surface *source, filtering how) {
    const brio_filter_desc filters[] = {how.filter, probe(take_picture, result)};
    brio_layer layer = brio_layer_make();
    layer.filters = filters;
    layer.filter_count = COUNT(filters);
    layer.clipped = true;
    layer.clip = result->box;
    if (how.transform) layer.transform = *how.transform;
    brio_draw_list list = {0};
    layer.backdrop = how.backdrop;
    if (how.backdrop) add_picture(&list, source);
    assert_ok(brio_layer_begin(&list, &layer, &last_error));
    if (!how.backdrop) add_picture(&list, source);
    if (how.map) {
        assert_ok(brio_layer_map(&list, &last_error));
        add_picture(&list, how.map);
    }
    assert_ok(brio_layer_end(&list, &last_error));

    memset(result->pixels, 0, (size_t)result->stride * (result->box.bottom - result->box.top) * sizeof(int16_t));
    canvas frame = canvas_make(result->box.right, result->box.bottom);
    brio_raster *raster = how.jobs ? make_shuffled_raster(how.jobs) : make_raster(how.simd);
    const brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = frame.pixels, .width = frame.width, .height = frame.height);
    assert_ok(brio_raster_draw(raster, &list, &target, &last_error));
    brio_raster_destroy(raster);
    canvas_free(&frame);
    brio_draw_list_free(&list);
}

brio_surface filtered(const brio_surface *source, filtering how, int width, int height) {
    const brio_surface result = surface_make(0, 0, width, height);
    filter_into(&result, source, how);
    return result;
}
