/* Colours and the names of eases. */
#include <brio/color.h>
#include <brio/ease.h>

#include "fuzz/fuzz.h"

#include <math.h>

static bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, bytes, size);
    brio_color color;
    brio_error error = {0};
    if (accepted(brio_color_parse(text, &color, &error), &error))
        REQUIRE(is_fraction(color.r) && is_fraction(color.g) && is_fraction(color.b) && is_fraction(color.a));
    brio_ease ease;
    error = (brio_error){0};
    if (accepted(brio_ease_parse(text, &ease, &error), &error)) {
        REQUIRE(brio_ease_check(&ease, NULL) == BRIO_OK);
        REQUIRE(brio_ease_at(&ease, 0) == 0 && isfinite(brio_ease_at(&ease, 0.3)) && brio_ease_at(&ease, 1) == 1);
    }
    free(text);
    return 0;
}
