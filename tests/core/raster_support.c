#include "raster_support.h"

canvas canvas_make(int width, int height) {
    canvas picture = {width, height, calloc((size_t)width * height, 4)};
    assert_non_null(picture.pixels);
    return picture;
}

void canvas_free(canvas *picture) {
    free(picture->pixels);
}

size_t canvas_bytes(const canvas *picture) {
    return (size_t)picture->width * picture->height * 4;
}

uint8_t *canvas_at(const canvas *picture, int x, int y) {
    return picture->pixels + ((size_t)y * picture->width + x) * 4;
}

void canvas_fill(const canvas *picture, brio_pixel_box box, const uint8_t color[4]) {
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) memcpy(canvas_at(picture, x, y), color, 4);
    }
}

void canvas_fill_noise(const canvas *picture, uint64_t *seed, bool opaque) {
    for (uint8_t *pixel = picture->pixels; pixel < picture->pixels + canvas_bytes(picture); pixel += 4) {
        pixel[3] = opaque ? 255 : random_below(seed, 256);
        for (int c = 0; c < 3; c++) pixel[c] = random_below(seed, pixel[3] + 1);
    }
}

brio_image *canvas_image(const canvas *picture) {
    brio_image *image;
    assert_ok(brio_image_create(&BRIO_IMAGE_DESC(.pixels = picture->pixels, .width = picture->width,
                                                 .height = picture->height, .format = BRIO_PIXELS_PREMULTIPLIED),
                                &image, &last_error));
    return image;
}

double canvas_area(const canvas *picture) {
    double sum = 0;
    for (size_t i = 3; i < canvas_bytes(picture); i += 4) sum += picture->pixels[i];
    return sum / 255;
}

void canvas_draw_with(const canvas *picture, brio_raster *raster, brio_quad *quads, size_t count, bool keep) {
    const brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = picture->pixels, .width = picture->width, .height = picture->height,
                         .format = BRIO_PIXELS_PREMULTIPLIED, .keep = keep);
    assert_ok(brio_raster_draw(raster, &(brio_draw_list){.quads = quads, .count = count}, &target, &last_error));
}

void canvas_draw(const canvas *picture, brio_quad *quads, size_t count) {
    brio_raster *raster = make_raster(BRIO_SIMD_AUTO);
    canvas_draw_with(picture, raster, quads, count, false);
    brio_raster_destroy(raster);
}

brio_raster *make_raster(brio_simd simd) {
    brio_raster *raster;
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(.simd = simd), &raster, &last_error));
    return raster;
}

static void run_shuffled(void *user, brio_task *task, void *context, uint32_t count) {
    shuffler *jobs = user;
    uint32_t order[64];
    assert_in_range(count, 1, COUNT(order));
    for (uint32_t i = 0; i < count; i++) order[i] = i;
    for (uint32_t left = count; left > 0; left--) {
        int pick = random_below(&jobs->seed, (int)left);
        task(context, order[pick], random_below(&jobs->seed, (int)jobs->workers));
        order[pick] = order[left - 1];
    }
}

brio_jobs shuffled_jobs(shuffler *jobs) {
    return (brio_jobs){run_shuffled, jobs, jobs->workers};
}

brio_raster *make_shuffled_raster(shuffler *jobs) {
    brio_raster *raster;
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(.jobs = shuffled_jobs(jobs)), &raster, &last_error));
    return raster;
}

brio_quad make_quad(const brio_image *image, double x, double y, double width, double height) {
    const brio_pen pen = brio_pen_make();
    return brio_pen_quad(&pen, image, (brio_rect){x, y, width, height});
}

void place_quad(brio_quad *quad, double x, double y, double degrees, double scale_x, double scale_y) {
    brio_transform m = brio_transform_make((brio_vec2){x, y}, degrees, (brio_vec2){scale_x, scale_y});
    const float matrix[6] = {m.a, m.b, m.c, m.d, m.tx, m.ty};
    memcpy(quad->matrix, matrix, sizeof matrix);
}

void make_random_images(uint64_t *seed, brio_image *images[RANDOM_IMAGES]) {
    const int sizes[RANDOM_IMAGES][2] = {{1, 1}, {2, 7}, {16, 16}, {37, 21}, {64, 65}, {301, 90}};
    for (int i = 0; i < RANDOM_IMAGES; i++) {
        canvas picture = canvas_make(sizes[i][0], sizes[i][1]);
        canvas_fill_noise(&picture, seed, i % 2);
        images[i] = canvas_image(&picture);
        canvas_free(&picture);
    }
}

void destroy_random_images(brio_image *images[RANDOM_IMAGES]) {
    for (int i = 0; i < RANDOM_IMAGES; i++) brio_image_destroy(images[i]);
}

static bool one_in(uint64_t *seed, int count) {
    return random_below(seed, count) == 0;
}

/* Every order of magnitude is as likely. */
static double random_size(uint64_t *seed, double low, double high) {
    return brio_exp(random_between(seed, brio_log(low), brio_log(high)));
}

static double random_scale(uint64_t *seed) {
    switch (random_below(seed, 12)) {
    case 0: return random_size(seed, 1e-4, 0.1);
    case 1: return random_size(seed, 10, 3000);
    case 2:
    case 3: return 1;
    default: return random_size(seed, 0.1, 6);
    }
}

/* A corner or the middle of the box lands near the target, so that even a huge quad shows an edge. */
static void random_matrix(uint64_t *seed, brio_quad *quad, int width, int height) {
    double scale_x = random_scale(seed);
    double scale_y = one_in(seed, 2) ? scale_x : random_scale(seed);
    if (one_in(seed, 5)) scale_x = -scale_x;
    if (one_in(seed, 5)) scale_y = -scale_y;
    if (one_in(seed, 50)) scale_y = 0;
    double degrees = one_in(seed, 2) ? 0 : random_between(seed, 0, 360);
    if (one_in(seed, 10)) degrees = 90 * random_below(seed, 4);
    place_quad(quad, 0, 0, degrees, scale_x, scale_y);
    float *m = quad->matrix;
    if (one_in(seed, 8)) m[2] += m[0] * (float)random_between(seed, -3, 3);

    double own_x = one_in(seed, 2) ? quad->box.left : (quad->box.left + quad->box.right) / 2;
    double own_y = one_in(seed, 2) ? quad->box.bottom : (quad->box.top + quad->box.bottom) / 2;
    m[4] = (float)(random_between(seed, -0.1, 1.1) * width - (m[0] * own_x + m[2] * own_y));
    m[5] = (float)(random_between(seed, -0.1, 1.1) * height - (m[1] * own_x + m[3] * own_y));
    if (one_in(seed, 8)) m[4] = floorf(m[4]), m[5] = floorf(m[5]);
    if (one_in(seed, 40)) m[4] -= 1e6f;
}

static brio_pixel_box random_box(uint64_t *seed, int width, int height) {
    brio_pixel_box box;
    box.left = random_below(seed, width);
    box.top = random_below(seed, height);
    box.right = box.left + 1 + random_below(seed, width - box.left);
    box.bottom = box.top + 1 + random_below(seed, height - box.top);
    return box;
}

/* A window into the source, which may be reversed or run `reach` times its size past either end. */
static void random_window(uint64_t *seed, brio_box *source, double reach) {
    double width = source->right, height = source->bottom;
    source->left = (float)(width * random_between(seed, -reach, 0.6));
    source->top = (float)(height * random_between(seed, -reach, 0.6));
    source->right = (float)(width * random_between(seed, 0.4, 1 + reach));
    source->bottom = (float)(height * random_between(seed, 0.4, 1 + reach));
}

static void random_texture(uint64_t *seed, brio_quad *quad, const brio_image *image) {
    int width = brio_image_width(image), height = brio_image_height(image);
    quad->image = image;
    quad->region = one_in(seed, 2) ? random_box(seed, width, height) : (brio_pixel_box){0, 0, width, height};
    quad->source = (brio_box){0, 0, quad->region.right - quad->region.left, quad->region.bottom - quad->region.top};
    if (one_in(seed, 2)) quad->box = quad->source;
    if (one_in(seed, 4)) quad->flags |= BRIO_QUAD_REPEAT_X;
    if (one_in(seed, 4)) quad->flags |= BRIO_QUAD_REPEAT_Y;
    if (one_in(seed, 4)) quad->filter = BRIO_FILTER_NEAREST;
    if (one_in(seed, 2)) random_window(seed, &quad->source, quad->flags ? 5 : 0.3);
}

static brio_color random_tint(uint64_t *seed) {
    if (one_in(seed, 4)) return (brio_color){1, 1, 1, 1};
    brio_color color = {.a = (float)random_between(seed, 0, 1)};
    double brightest = one_in(seed, 6) ? 1 : color.a; /* colour above alpha is light */
    color.r = (float)random_between(seed, 0, brightest);
    color.g = (float)random_between(seed, 0, brightest);
    color.b = (float)random_between(seed, 0, brightest);
    return color;
}

brio_quad random_quad(uint64_t *seed, brio_image *const images[RANDOM_IMAGES], int width, int height) {
    brio_quad quad = make_quad(NULL, 0, 0, 1, 1);
    quad.box.left = (float)random_between(seed, -40, 10);
    quad.box.top = (float)random_between(seed, -40, 10);
    quad.box.right = quad.box.left + (one_in(seed, 50) ? -1 : (float)random_size(seed, 1, 200));
    quad.box.bottom = quad.box.top + (float)random_size(seed, 1, 200);
    int kind = random_below(seed, 5);
    if (kind > 1) random_texture(seed, &quad, images[random_below(seed, RANDOM_IMAGES)]);
    if (kind == 1) quad.flags |= BRIO_QUAD_ELLIPSE;
    if (!quad.image && one_in(seed, 3)) random_window(seed, &quad.source, 0.3);
    random_matrix(seed, &quad, width, height);
    quad.color = random_tint(seed);
    quad.blend = one_in(seed, 3) ? BRIO_BLEND_NORMAL : random_below(seed, 4);
    if (one_in(seed, 4)) quad.feather = (float)random_size(seed, 0.1, 40);
    if (one_in(seed, 4)) quad.flags |= random_below(seed, 16); /* the abutting edges */
    if (one_in(seed, 6)) {
        quad.flags |= BRIO_QUAD_CLIP;
        quad.clip = random_box(seed, width + 20, height + 20);
        quad.clip.left -= 30;
        quad.clip.top -= 30;
    }
    return quad;
}
