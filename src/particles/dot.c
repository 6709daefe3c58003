#include "particles/dot.h"

#include "base/number.h"

brio_result brio_soft_dot_create(const brio_allocator *allocator, brio_image **out, brio_error *error) {
    enum { SIDE = 64 };
    uint8_t coverage[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double x = (2.0 * column + 1) / SIDE - 1, y = (2.0 * row + 1) / SIDE - 1;
            double inside = brio_max(1 - x * x - y * y, 0);
            coverage[row][column] = (uint8_t)(inside * inside * 255 + 0.5);
        }
    }
    return brio_image_create(&BRIO_IMAGE_DESC(.allocator = *allocator, .pixels = coverage, .width = SIDE,
                                              .height = SIDE, .format = BRIO_PIXELS_COVERAGE),
                             out, error);
}
