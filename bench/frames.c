#include "frames.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPRITES = 20000,
    SPRITE_SIDE = 32,
    ATLAS_COLUMNS = 16, /* and as many rows */
    RECTANGLES = 200000,
    RECTANGLE_SIDE = 4,
    PALETTE_SIZE = 256
};

/* What is drawn at random for each quad. */
enum { X, Y, RED, GREEN, BLUE, OPACITY, ANGLE, SCALE, CHOICE };

static double random_between(uint64_t index, uint64_t channel, double low, double high) {
    return low + (high - low) * brio_hash_unit(brio_hash(brio_hash(1, index), channel));
}

static brio_color random_color(uint64_t index) {
    return (brio_color){(float)random_between(index, RED, 0.2, 1), (float)random_between(index, GREEN, 0.2, 1),
                        (float)random_between(index, BLUE, 0.2, 1), (float)random_between(index, OPACITY, 0.2, 0.9)};
}

/* Images */

typedef brio_color painter(int x, int y);

/* A grid of soft discs, each of its own colour. */
static brio_color paint_sprites(int x, int y) {
    double across = (x % SPRITE_SIDE + 0.5) / SPRITE_SIDE * 2 - 1, down = (y % SPRITE_SIDE + 0.5) / SPRITE_SIDE * 2 - 1;
    int sprite = y / SPRITE_SIDE * ATLAS_COLUMNS + x / SPRITE_SIDE;
    brio_color color = random_color((uint64_t)sprite);
    color.a = (float)fmax(0, 1 - across * across - down * down);
    return color;
}

static float wave(int x, int y, double length) {
    return (float)(0.5 + 0.25 * (brio_sin(2 * BRIO_PI * x / length) + brio_sin(2 * BRIO_PI * y / length)));
}

static brio_color paint_backdrop(int x, int y) {
    return (brio_color){wave(x, y, 32), wave(x, y, 128), wave(x, y, 512), 1};
}

static brio_color paint_clouds(int x, int y) {
    return (brio_color){wave(x, y, 512), wave(x, y, 64), wave(x, y, 32), wave(x, y, 256)};
}

static brio_result paint_image(painter *paint, int width, int height, brio_image **out, brio_error *error) {
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4), *next = pixels;
    if (!pixels) return brio_fail(error, BRIO_ERROR_MEMORY, "out of memory");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            brio_color color = paint(x, y);
            const float channels[4] = {color.r, color.g, color.b, color.a};
            for (int c = 0; c < 4; c++) *next++ = (uint8_t)lroundf(channels[c] * 255);
        }
    }
    brio_result result =
        brio_image_create(&BRIO_IMAGE_DESC(.pixels = pixels, .width = width, .height = height), out, error);
    free(pixels);
    return result;
}

/* Sprites */

static bool uses_atlas(frame_kind kind) {
    return kind == FRAME_ATLAS || kind == FRAME_TURNED_ATLAS;
}

static brio_quad make_sprite(const brio_image *image, uint64_t index, frame_kind kind) {
    brio_vec2 place = {random_between(index, X, 0, FRAME_WIDTH), random_between(index, Y, 0, FRAME_HEIGHT)};
    bool turned = kind == FRAME_TURNED || kind == FRAME_TURNED_ATLAS;
    double angle = turned ? random_between(index, ANGLE, 0, 360) : 0;
    double scale = turned ? random_between(index, SCALE, 0.5, 2) : 1;
    if (kind == FRAME_ALIGNED) place = (brio_vec2){floor(place.x), floor(place.y)};

    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make(place, angle, (brio_vec2){scale, scale});
    pen.blend = kind == FRAME_ADDITIVE ? BRIO_BLEND_ADD : BRIO_BLEND_NORMAL;
    if (kind != FRAME_ALIGNED) pen.color = random_color(index);
    double side = kind == FRAME_ELLIPSES ? SPRITE_SIDE / 2 : SPRITE_SIDE; /* the feather makes up the rest */
    brio_quad quad = brio_pen_quad(&pen, image, (brio_rect){-side / 2, -side / 2, side, side});
    if (kind == FRAME_ELLIPSES) {
        quad.flags |= BRIO_QUAD_ELLIPSE;
        quad.feather = (float)side;
    }
    if (uses_atlas(kind)) {
        int sprite = (int)random_between(index, CHOICE, 0, ATLAS_COLUMNS * ATLAS_COLUMNS);
        int left = sprite % ATLAS_COLUMNS * SPRITE_SIDE, top = sprite / ATLAS_COLUMNS * SPRITE_SIDE;
        quad.region =
            (brio_pixel_box){(int16_t)left, (int16_t)top, (int16_t)(left + SPRITE_SIDE), (int16_t)(top + SPRITE_SIDE)};
        quad.source = (brio_box){0, 0, SPRITE_SIDE, SPRITE_SIDE};
    }
    return quad;
}

static brio_result build_sprites(scene *out, frame_kind kind, brio_error *error) {
    int side = uses_atlas(kind) ? SPRITE_SIDE * ATLAS_COLUMNS : SPRITE_SIDE;
    brio_result result =
        kind == FRAME_ELLIPSES ? BRIO_OK : paint_image(paint_sprites, side, side, &out->images[0], error);
    for (uint64_t i = 0; i < SPRITES && result == BRIO_OK; i++) {
        brio_quad quad = make_sprite(out->images[0], i, kind);
        result = brio_draw_list_add(&out->list, &quad, error);
    }
    return result;
}

/* The rest */

static brio_result build_rectangles(scene *out, brio_error *error) {
    brio_result result = BRIO_OK;
    for (uint64_t i = 0; i < RECTANGLES && result == BRIO_OK; i++) {
        brio_pen pen = brio_pen_make();
        pen.color = random_color(i % PALETTE_SIZE);
        pen.transform.tx = random_between(i, X, 0, FRAME_WIDTH);
        pen.transform.ty = random_between(i, Y, 0, FRAME_HEIGHT);
        brio_quad quad = brio_pen_quad(&pen, NULL, (brio_rect){0, 0, RECTANGLE_SIDE, RECTANGLE_SIDE});
        result = brio_draw_list_add(&out->list, &quad, error);
    }
    return result;
}

static brio_result build_layers(scene *out, brio_error *error) {
    const brio_pen pen = brio_pen_make();
    for (int i = 0; i < SCENE_IMAGES; i++) {
        brio_result result = paint_image(i == 0 ? paint_backdrop : paint_clouds, 512, 512, &out->images[i], error);
        if (result != BRIO_OK) return result;
        brio_quad quad = brio_pen_quad(&pen, out->images[i], (brio_rect){0, 0, FRAME_WIDTH, FRAME_HEIGHT});
        float left = 100.3f * (float)(i + 1), top = 41.7f * (float)(i + 1);
        quad.source = (brio_box){left, top, left + FRAME_WIDTH, top + FRAME_HEIGHT};
        quad.flags |= BRIO_QUAD_REPEAT_X | BRIO_QUAD_REPEAT_Y;
        result = brio_draw_list_add(&out->list, &quad, error);
        if (result != BRIO_OK) return result;
    }
    return BRIO_OK;
}

static brio_result build_large(scene *out, brio_error *error) {
    brio_result result = paint_image(paint_backdrop, 2048, 2048, &out->images[0], error);
    if (result != BRIO_OK) return result;
    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make((brio_vec2){FRAME_WIDTH / 2.0, FRAME_HEIGHT / 2.0}, 30, (brio_vec2){1, 1});
    brio_quad quad = brio_pen_quad(&pen, out->images[0], (brio_rect){-1024, -1024, 2048, 2048});
    return brio_draw_list_add(&out->list, &quad, error);
}

static brio_result build_slices(scene *out, brio_error *error) {
    const int height = 400;
    brio_result result = paint_image(paint_clouds, FRAME_WIDTH, height, &out->images[0], error);
    for (int x = 0; x < FRAME_WIDTH && result == BRIO_OK; x++) {
        const brio_pen pen = brio_pen_make();
        brio_rect place = {0, 340 + 60 * brio_sin(x / 100.0), FRAME_WIDTH, height};
        brio_quad quad = brio_pen_quad(&pen, out->images[0], place);
        brio_quad_crop(&quad, (brio_box){(float)x, 0, (float)(x + 1), FRAME_HEIGHT}, true);
        result = brio_draw_list_add(&out->list, &quad, error);
    }
    return result;
}

brio_result scene_build(frame_kind kind, scene *out, brio_error *error) {
    *out = (scene){.list.background = {0.2f, 0.2f, 0.4f, 1}};
    switch (kind) {
    case FRAME_RECTANGLES: return build_rectangles(out, error);
    case FRAME_LAYERS: return build_layers(out, error);
    case FRAME_LARGE: return build_large(out, error);
    case FRAME_SLICES: return build_slices(out, error);
    default: return build_sprites(out, kind, error);
    }
}

void scene_release(scene *built) {
    brio_draw_list_free(&built->list);
    for (int i = 0; i < SCENE_IMAGES; i++) brio_image_destroy(built->images[i]);
}
