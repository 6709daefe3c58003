#include "particles/mask.h"

#include <brio/image_cache.h>

#include "base/error.h"
#include "base/memory.h"

brio_result brio_mask_init(brio_birth_mask *mask, const brio_image *image, const brio_allocator *allocator,
                           brio_error *error) {
    size_t width = (size_t)brio_image_width(image), height = (size_t)brio_image_height(image);
    *mask = (brio_birth_mask){image, brio_allocate(allocator, height, sizeof *mask->rows),
                              brio_allocate(allocator, width * height, sizeof *mask->pixels)};
    BRIO_TRY(brio_image_fetch(image, error));
    const uint8_t *pixels = mask->colors = brio_duplicate(allocator, brio_image_pixels(image), width * height * 4);
    if (!mask->rows || !mask->pixels || !pixels) return BRIO_NO_MEMORY(error);
    uint64_t total = 0;
    for (size_t row = 0; row < height; row++) {
        uint32_t sum = 0;
        for (size_t i = row * width; i < (row + 1) * width; i++) mask->pixels[i] = sum += pixels[4 * i + 3];
        mask->rows[row] = total += sum;
    }
    return total > 0 ? BRIO_OK : BRIO_INVALID(error, "the area's image is wholly transparent");
}

void brio_mask_release(brio_birth_mask *mask, const brio_allocator *allocator) {
    brio_free(allocator, mask->rows);
    brio_free(allocator, mask->pixels);
    brio_free(allocator, mask->colors);
}

brio_vec2 brio_mask_pick(const brio_birth_mask *mask, double fraction, brio_color *color) {
    size_t width = (size_t)brio_image_width(mask->image), last_row = (size_t)brio_image_height(mask->image) - 1;
    uint64_t goal = (uint64_t)(fraction * (double)mask->rows[last_row]);
    size_t row = 0, column = 0;
    for (size_t last = last_row; row < last;) {
        size_t middle = (row + last) / 2;
        *(mask->rows[middle] > goal ? &last : &row) = middle + (mask->rows[middle] <= goal);
    }
    if (row > 0) goal -= mask->rows[row - 1];
    const uint32_t *sums = mask->pixels + row * width;
    for (size_t last = width - 1; column < last;) {
        size_t middle = (column + last) / 2;
        *(sums[middle] > goal ? &last : &column) = middle + (sums[middle] <= goal);
    }
    const uint8_t *pixel = mask->colors + 4 * (row * width + column);
    float alpha = pixel[3] > 0 ? pixel[3] : 1;
    *color = (brio_color){(float)pixel[0] / alpha, (float)pixel[1] / alpha, (float)pixel[2] / alpha, 1};
    return (brio_vec2){(double)column, (double)row};
}
