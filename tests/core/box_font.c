#include "core/box_font.h"

#include "support/check.h"

static brio_rect ink_of(const box_font *boxes) {
    return (brio_rect){BOX_INK.x, BOX_INK.y - boxes->font.ascent, boxes->ink_width, BOX_INK.height};
}

static brio_result shape(void *user, const brio_text_run *run, const brio_glyph **glyphs, size_t *count,
                         brio_error *error) {
    box_font *boxes = user;
    assert_in_range(run->size, 1, COUNT(boxes->glyphs));
    for (uint32_t i = 0; i < run->size; i++) {
        char letter = run->bytes[i];
        assert_null(strchr("\t\r\n", letter));
        if (letter == '#') return brio_fail(error, BRIO_ERROR_SCRIPT, "no shape");
        brio_glyph glyph = {.id = (uint8_t)letter, .cluster = i, .advance = 0.5};
        if (letter == '^') glyph = (brio_glyph){.id = '^', .cluster = i - 1, .offset = {-0.5, -0.5}};
        if (letter != ' ') glyph.ink = ink_of(boxes);
        boxes->glyphs[i] = glyph;
    }
    boxes->spaced = run->spaced;
    *glyphs = boxes->glyphs;
    *count = run->size;
    return BRIO_OK;
}

double pixel_coverage(brio_rect rect, int x, int y) {
    double across = fmin(rect.x + rect.width, x + 1) - fmax(rect.x, x);
    double down = fmin(rect.y + rect.height, y + 1) - fmax(rect.y, y);
    return across > 0 && down > 0 ? across * down : 0;
}

static brio_result rasterize(void *user, uint32_t id, const brio_glyph_canvas *canvas, brio_error *error) {
    box_font *boxes = user;
    if (id == '!') return brio_fail(error, BRIO_ERROR_SCRIPT, "no ink");
    boxes->rasterized++;
    if (canvas->width > boxes->largest_side) boxes->largest_side = canvas->width;
    if (canvas->height > boxes->largest_side) boxes->largest_side = canvas->height;
    brio_rect ink = ink_of(boxes);
    brio_rect box = {canvas->origin.x + ink.x * canvas->scale.x, canvas->origin.y + ink.y * canvas->scale.y,
                     ink.width * canvas->scale.x, ink.height * canvas->scale.y};
    assert_true(box.x >= 0 && box.x + box.width <= canvas->width);
    assert_true(box.y >= 0 && box.y + box.height <= canvas->height);
    for (int y = (int)box.y; y < box.y + box.height; y++) {
        for (int x = (int)box.x; x < box.x + box.width; x++) {
            canvas->coverage[y * canvas->width + x] = (uint8_t)(pixel_coverage(box, x, y) * 255 + 0.5);
        }
    }
    return BRIO_OK;
}

void box_font_init(box_font *boxes) {
    *boxes = (box_font){.font = BRIO_FONT_DESC(.identity = 1, .ascent = 0.75, .descent = 0.25, .space_width = 0.5,
                                               .shape = shape, .rasterize = rasterize, .user = boxes),
                        .ink_width = BOX_INK.width};
}

brio_text *box_text(box_font *boxes, const char *string) {
    brio_text *text;
    assert_ok(brio_text_create(&BRIO_TEXT_DESC(.font = &boxes->font, .string = string), &text, &last_error));
    return text;
}
