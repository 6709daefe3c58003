/* Path data, and all that is done with an outline. Four bytes choose a stroke and a pen, and the rest is path data: two
 * outlines, if a '|' divides it. */
#include <brio/draw_outline.h>
#include <brio/path.h>

#include "fuzz/fuzz.h"

#include <math.h>

static void draw(const brio_outline *outline, const uint8_t choices[4]) {
    static const double sizes[] = {1, 0.1, 7, 300, 1e-9, 1e5, 1e12, 1e-60};
    double zoom = sizes[choices[0] % 8], dashes[] = {choices[2] % 4 * 3, sizes[choices[2] / 4 % 8], 2};
    brio_stroke stroke = {.width = sizes[choices[0] / 8 % 8],
                          .cap = (brio_cap)(choices[1] % 3),
                          .join = (brio_join)(choices[1] / 3 % 3),
                          .dashes = dashes,
                          .dash_count = choices[2] / 64,
                          .dash_offset = choices[1] - 100,
                          .trimmed = choices[3] % 2,
                          .trim_to = choices[3] / 255.0,
                          .trim_offset = choices[1] / 16.0};
    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make((brio_vec2){9, 9}, (choices[3] >> 5) * 30.0, (brio_vec2){zoom, zoom});
    pen.clipped = true;
    pen.clip = (brio_pixel_box){0, 0, 64, 64};
    brio_draw_list list = {.allocator = modest_allocator()};
    brio_error error = {0};
    accepted(brio_draw_fill(&list, &pen, outline, BRIO_FILL_NONZERO, &error), &error);
    error = (brio_error){0};
    accepted(brio_draw_stroke(&list, &pen, outline, &stroke, &error), &error);
    for (size_t i = 0; i < list.count; i++) {
        brio_box box = list.quads[i].box;
        REQUIRE(isfinite(box.left) && isfinite(box.top) && isfinite(box.right) && isfinite(box.bottom));
    }
    brio_draw_list_free(&list);
}

static brio_outline *parse(const char *text, size_t length) {
    brio_allocator allocator = modest_allocator();
    brio_outline *outline, *rounded;
    brio_error error = {0};
    if (!accepted(brio_outline_parse(&allocator, text, length, &outline, &error), &error)) return NULL;
    REQUIRE(isfinite(brio_outline_length(outline)));
    (void)brio_outline_contains(outline, BRIO_FILL_EVENODD, (brio_vec2){1, 1});
    if (brio_outline_round(outline, 2, &rounded, NULL) == BRIO_OK) brio_outline_release(rounded);
    brio_path *path;
    if (brio_path_from_outline(outline, &path, NULL) == BRIO_OK) REQUIRE(isfinite(brio_path_at(path, 0.4).x));
    brio_path_release(path);
    return outline;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 4) return 0;
    const char *text = (const char *)bytes + 4, *end = text + size - 4, *bar = memchr(text, '|', size - 4);
    brio_outline *from = parse(text, (size_t)((bar ? bar : end) - text));
    brio_outline *to = bar ? parse(bar + 1, (size_t)(end - bar - 1)) : NULL, *between = NULL;
    brio_morph *morph = NULL;
    brio_error error = {0};
    if (from && to && accepted(brio_morph_create(from, to, bytes[0] >= 192, &morph, &error), &error)) {
        accepted(brio_morph_at(morph, bytes[1] / 200.0, &between, &error), &error);
    }
    if (from) draw(between ? between : from, bytes);
    brio_morph_destroy(morph);
    brio_outline_release(from);
    brio_outline_release(to);
    brio_outline_release(between);
    return 0;
}
