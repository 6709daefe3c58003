#include <brio/color.h>

#include "base/number.h"

brio_color brio_color_premultiply(brio_color color, float opacity) {
    float alpha = color.a * opacity;
    return (brio_color){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

static float mix_channel(float from, float to, double fraction) {
    return (float)brio_clamp(brio_lerp((double)from, (double)to, fraction), 0, 1);
}

brio_color brio_color_mix(brio_color from, brio_color to, float fraction) {
    if (fraction == 0) return from;
    if (fraction == 1) return to;
    double share = (double)fraction, alpha = brio_lerp((double)from.a, (double)to.a, share);
    /* Mixing premultiplied colours and dividing again comes to this one weight. */
    double weight = alpha > 0 ? share * (double)to.a / alpha : share;
    return (brio_color){mix_channel(from.r, to.r, weight), mix_channel(from.g, to.g, weight),
                        mix_channel(from.b, to.b, weight), mix_channel(from.a, to.a, share)};
}
