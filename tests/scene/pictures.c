#include "scene/pictures.h"

#include <png.h>

size_t picture_size(picture image) {
    return (size_t)image.width * (size_t)image.height * 4;
}

static uint8_t *pixel_at(picture image, int x, int y) {
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) fail_msg("(%d, %d) is outside the picture", x, y);
    return image.pixels + ((size_t)y * image.width + x) * 4;
}

void set_pixel(picture image, int x, int y, uint32_t color) {
    uint8_t *pixel = pixel_at(image, x, y);
    for (int channel = 0; channel < 4; channel++) pixel[channel] = (uint8_t)(color >> (24 - 8 * channel));
}

uint32_t get_pixel(picture image, int x, int y) {
    const uint8_t *pixel = pixel_at(image, x, y);
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

picture make_picture(int width, int height, uint32_t color) {
    picture image = {width, height, NULL};
    image.pixels = scratch_allocate(picture_size(image));
    for (int i = 0; color && i < width * height; i++) set_pixel(image, i % width, i / width, color);
    return image;
}

void check_pixel(picture image, int x, int y, uint32_t color, int tolerance, const char *file, int line) {
    uint32_t found = get_pixel(image, x, y);
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(color >> shift & 255)) <= tolerance) continue;
        print_error("the pixel at (%d, %d) is %08x, not within %d of %08x\n", x, y, found, tolerance, color);
        _fail(file, line);
    }
}

void check_same_picture(picture image, picture expected, const char *file, int line) {
    if (image.width != expected.width || image.height != expected.height) {
        print_error("the picture is %dx%d, not %dx%d\n", image.width, image.height, expected.width, expected.height);
        _fail(file, line);
    }
    if (memcmp(image.pixels, expected.pixels, picture_size(image)) == 0) return;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) check_pixel(image, x, y, get_pixel(expected, x, y), 0, file, line);
    }
}

void write_png(const char *path, picture image) {
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = malloc(size);
    if (!png_image_write_to_memory(&png, bytes, &size, 0, image.pixels, 0, NULL)) fail_msg("%s: %s", path, png.message);
    write_bytes(path, bytes, size);
    free(bytes);
}
