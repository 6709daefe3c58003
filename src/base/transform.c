#include <brio/math.h>

#include "base/number.h"

#include <math.h>

brio_transform brio_transform_identity(void) {
    return (brio_transform){.a = 1, .d = 1};
}

brio_transform brio_transform_make(brio_vec2 position, double degrees, brio_vec2 scale) {
    brio_vec2 axis = brio_direction(degrees);
    return (brio_transform){axis.x * scale.x, axis.y * scale.x, -axis.y * scale.y,
                            axis.x * scale.y, position.x,       position.y};
}

brio_vec2 brio_transform_vector(const brio_transform *transform, brio_vec2 vector) {
    return (brio_vec2){transform->a * vector.x + transform->c * vector.y,
                       transform->b * vector.x + transform->d * vector.y};
}

brio_vec2 brio_transform_point(const brio_transform *transform, brio_vec2 point) {
    brio_vec2 turned = brio_transform_vector(transform, point);
    return (brio_vec2){turned.x + transform->tx, turned.y + transform->ty};
}

brio_transform brio_transform_multiply(const brio_transform *outer, const brio_transform *inner) {
    brio_vec2 x_axis = brio_transform_vector(outer, (brio_vec2){inner->a, inner->b});
    brio_vec2 y_axis = brio_transform_vector(outer, (brio_vec2){inner->c, inner->d});
    brio_vec2 origin = brio_transform_point(outer, (brio_vec2){inner->tx, inner->ty});
    return (brio_transform){x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y};
}

bool brio_transform_invert(const brio_transform *transform, brio_transform *out) {
    double area = transform->a * transform->d - transform->b * transform->c;
    if (!isnormal(area)) return false;
    brio_transform inverse = {
        transform->d / area, -transform->b / area, -transform->c / area, transform->a / area, 0, 0};
    brio_vec2 origin = brio_transform_vector(&inverse, (brio_vec2){-transform->tx, -transform->ty});
    inverse.tx = origin.x;
    inverse.ty = origin.y;
    *out = inverse;
    return true;
}

brio_rect brio_transform_bounds(const brio_transform *transform, brio_rect rect) {
    brio_vec2 corner = brio_transform_point(transform, (brio_vec2){rect.x, rect.y});
    brio_vec2 across = brio_transform_vector(transform, (brio_vec2){rect.width, 0});
    brio_vec2 down = brio_transform_vector(transform, (brio_vec2){0, rect.height});
    return (brio_rect){corner.x + brio_min(across.x, 0) + brio_min(down.x, 0),
                       corner.y + brio_min(across.y, 0) + brio_min(down.y, 0), fabs(across.x) + fabs(down.x),
                       fabs(across.y) + fabs(down.y)};
}
