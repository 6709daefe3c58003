#include "raster_reference.h"

#include <math.h>

#define EDGE_TIE 1e-6  /* pixels */
#define TEXEL_TIE 1e-3 /* texels */

/* Index 0 is x or u, and 1 is y or v. */
typedef struct model {
    const brio_quad *quad;
    double inverse[2][2];  /* own coordinate i per output pixel along j */
    double jacobian[2][2]; /* source coordinate i per output pixel along j */
    double stretch[2];     /* source units per own unit */
    double pixel[2];       /* own units per pixel, across the edges */
    double edges[2][2];    /* low and high */
    bool hard[2][2];
    double feather; /* of the edges */
    double bounds[2][2];
    bool ellipse, soft;
} model;

static double unit(double value) {
    return fmin(fmax(value, 0), 1);
}

static double low_of(brio_box box, int axis) {
    return axis ? box.top : box.left;
}

static double high_of(brio_box box, int axis) {
    return axis ? box.bottom : box.right;
}

/* Geometry */

/* An edge that does not cut the ellipse stands back to where its ramp ends. */
static void open_ellipse_edges(model *shape, int axis) {
    const brio_quad *quad = shape->quad;
    double diameter = fabs(1 / shape->stretch[axis]), ramp = fmax(quad->feather, shape->pixel[axis]);
    double centre = low_of(quad->box, axis) + (0.5 - low_of(quad->source, axis)) / shape->stretch[axis];
    for (int side = 0; side < 2; side++) {
        double outward = side ? 1 : -1;
        if (shape->hard[axis][side] || (shape->edges[axis][side] - centre) * outward < diameter / 2 * (1 - 1e-12)) {
            continue;
        }
        shape->edges[axis][side] = centre + outward * (fmax(diameter, ramp) + ramp) / 2;
        shape->hard[axis][side] = true;
    }
}

static void find_bounds(model *shape) {
    const float *m = shape->quad->matrix;
    for (int axis = 0; axis < 2; axis++) {
        shape->bounds[axis][0] = INFINITY;
        shape->bounds[axis][1] = -INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double place = m[4 + axis];
            for (int own = 0; own < 2; own++) {
                int side = corner >> own & 1;
                double margin = shape->hard[own][side] ? 0 : (side - 0.5) * shape->feather;
                place += m[own * 2 + axis] * (shape->edges[own][side] + margin);
            }
            shape->bounds[axis][0] = fmin(shape->bounds[axis][0], place - 1);
            shape->bounds[axis][1] = fmax(shape->bounds[axis][1], place + 1);
        }
    }
}

static bool is_soft(const brio_image *image) {
    const int sides[2] = {brio_image_width(image), brio_image_height(image)};
    if (sides[0] * sides[1] > 512 * 512) return false;
    for (int c = 0; c < 4; c++) {
        const uint8_t *channel = brio_image_pixels(image) + c;
        double least = 255, most = 0, steepest = 0;
        for (int i = 0; i < sides[0] * sides[1]; i++) {
            double value = channel[i * 4];
            least = fmin(least, value);
            most = fmax(most, value);
            if (i % sides[0] > 0)
                steepest = fmax(steepest, (fabs(value - channel[i * 4 - 4]) - 1) * fmax(sides[0], 16));
            if (i >= sides[0])
                steepest = fmax(steepest, (fabs(value - channel[(i - sides[0]) * 4]) - 1) * fmax(sides[1], 16));
            if (steepest > 6 * 255) return false;
        }
        if (steepest > 6 * (most - least)) return false;
    }
    return true;
}

static bool make_model(const brio_quad *quad, model *shape) {
    const float *m = quad->matrix;
    double determinant = (double)m[0] * m[3] - (double)m[1] * m[2];
    if (determinant == 0 || quad->box.right <= quad->box.left || quad->box.bottom <= quad->box.top) return false;
    *shape = (model){.quad = quad,
                     .inverse = {{m[3] / determinant, -m[2] / determinant}, {-m[1] / determinant, m[0] / determinant}},
                     .ellipse = !quad->image && (quad->flags & BRIO_QUAD_ELLIPSE)};
    shape->soft = quad->image && is_soft(quad->image);
    shape->feather = shape->ellipse ? 0 : quad->feather;
    bool pixel_art = quad->image && quad->filter == BRIO_FILTER_NEAREST && quad->feather == 0;
    const int abut[2][2] = {{BRIO_QUAD_ABUT_LEFT, BRIO_QUAD_ABUT_RIGHT}, {BRIO_QUAD_ABUT_TOP, BRIO_QUAD_ABUT_BOTTOM}};
    for (int axis = 0; axis < 2; axis++) {
        shape->edges[axis][0] = low_of(quad->box, axis);
        shape->edges[axis][1] = high_of(quad->box, axis);
        shape->stretch[axis] = (high_of(quad->source, axis) - low_of(quad->source, axis)) /
                               (shape->edges[axis][1] - shape->edges[axis][0]);
        shape->pixel[axis] = hypot(shape->inverse[axis][0], shape->inverse[axis][1]);
        for (int i = 0; i < 2; i++) {
            shape->jacobian[axis][i] = shape->inverse[axis][i] * shape->stretch[axis];
            shape->hard[axis][i] = pixel_art || (quad->flags & abut[axis][i]);
        }
        if (shape->ellipse) open_ellipse_edges(shape, axis);
    }
    find_bounds(shape);
    return true;
}

static bool within(double place, const double range[2], bool *undecided) {
    if (fabs(place - range[0]) < EDGE_TIE || fabs(place - range[1]) < EDGE_TIE) *undecided = true;
    return place >= range[0] && place < range[1];
}

/* The share of a window, as wide as the ramp, that lies between the two edges. */
static double edge_coverage(const model *shape, int axis, double own, bool *undecided) {
    double width = fmax(shape->pixel[axis], shape->feather), window[2] = {own - width / 2, own + width / 2};
    for (int side = 0; side < 2; side++) {
        double edge = shape->edges[axis][side], outside = (side ? own - edge : edge - own) / shape->pixel[axis];
        if (!shape->hard[axis][side]) {
            window[side] = side ? fmin(window[side], edge) : fmax(window[side], edge);
        } else if (fabs(outside) < EDGE_TIE) {
            *undecided = true;
        } else if (outside > 0) {
            return 0;
        } else if (shape->feather > 0 && !shape->quad->image && shape->stretch[axis] != 0) {
            /* A piece of a feathered box, whose own edge is a side of the source's unit square. */
            double source = side == (shape->stretch[axis] > 0);
            double whole = shape->edges[axis][0] + (source - low_of(shape->quad->source, axis)) / shape->stretch[axis];
            bool cut = side ? whole > edge + EDGE_TIE * width : whole < edge - EDGE_TIE * width;
            if (cut) window[side] = side ? fmin(window[side], whole) : fmax(window[side], whole);
        }
    }
    return unit((window[1] - window[0]) / width);
}

static double ellipse_coverage(const model *shape, const double source[2]) {
    /* In the space where the ellipse is the unit circle, a pixel and a feather are ellipses. */
    const double(*j)[2] = shape->jacobian;
    double feather[2] = {2 * shape->quad->feather * shape->stretch[0], 2 * shape->quad->feather * shape->stretch[1]};
    double spread[2];
    for (int i = 0; i < 2; i++) spread[i] = 4 * (j[i][0] * j[i][0] + j[i][1] * j[i][1]) + feather[i] * feather[i];
    double angle = atan2(8 * (j[0][0] * j[1][0] + j[0][1] * j[1][1]), spread[0] - spread[1]) / 2;

    double place[2], ramp[2], opacity = 1;
    for (int i = 0; i < 2; i++) {
        double x = i ? -sin(angle) : cos(angle), y = i ? cos(angle) : sin(angle);
        double pixel = 2 * hypot(j[0][0] * x + j[1][0] * y, j[0][1] * x + j[1][1] * y);
        double width = fmax(pixel, hypot(feather[0] * x, feather[1] * y));
        double radius = fmax(sqrt(fmax(1 - pixel * pixel / 12, 0)), width / 2);
        opacity /= hypot(radius, pixel / sqrt(12));
        place[i] = ((2 * source[0] - 1) * x + (2 * source[1] - 1) * y) / radius;
        ramp[i] = width / radius;
    }
    double distance = hypot(place[0], place[1]), direction = atan2(place[1], place[0]);
    return opacity * unit(0.5 + (1 - distance) / hypot(ramp[0] * cos(direction), ramp[1] * sin(direction)));
}

/* Sampling */

static int level_size(int size, int level) {
    return (int)ceil(ldexp(size, -level));
}

/* Adds `weight` times a texel of a mip level to `sum`, from the image's own pixels. */
static void add_texel(const brio_image *image, int level, int x, int y, double weight, double sum[4]) {
    int width = brio_image_width(image), height = brio_image_height(image);
    if (level == 0) {
        for (int c = 0; c < 4; c++) sum[c] += weight * brio_image_pixels(image)[(y * width + x) * 4 + c] / 255;
        return;
    }
    int columns = x * 2 + 1 < level_size(width, level - 1) ? 2 : 1,
        rows = y * 2 + 1 < level_size(height, level - 1) ? 2 : 1;
    for (int i = 0; i < columns * rows; i++) {
        add_texel(image, level - 1, x * 2 + i % columns, y * 2 + i / columns, weight / (columns * rows), sum);
    }
}

/* The region along one axis, at one level. */
typedef struct strip {
    int low, high;    /* in the image's texels */
    int first, count; /* in the level's */
    bool repeats;
} strip;

static strip region_strip(const brio_quad *quad, int axis, int level) {
    strip region = {.low = axis ? quad->region.top : quad->region.left,
                    .high = axis ? quad->region.bottom : quad->region.right,
                    .repeats = quad->flags & (axis ? BRIO_QUAD_REPEAT_Y : BRIO_QUAD_REPEAT_X)};
    region.first = level_size(region.low, level);
    double end = ldexp(region.high, -level);
    region.count = (int)floor(end) - region.first;
    bool at_border = region.high == (axis ? brio_image_height(quad->image) : brio_image_width(quad->image));
    if (at_border && end > floor(end) && (!region.repeats || region.count < 1 || end - floor(end) >= 0.5)) {
        region.count++;
    }
    return region;
}

static int texel_index(strip region, double index) {
    if (region.repeats) return region.first + (int)(index - floor(index / region.count) * region.count);
    return region.first + (int)fmin(fmax(index, 0), region.count - 1);
}

static void add_bilinear(const brio_quad *quad, int level, const double source[2], const double offset[2],
                         double weight, double sum[4]) {
    int index[2][2];
    double share[2][2];
    for (int axis = 0; axis < 2; axis++) {
        strip region = region_strip(quad, axis, level);
        double place = region.repeats ? source[axis] / (region.high - region.low) * region.count
                                      : ldexp(source[axis] + region.low, -level) - region.first;
        place += offset[axis];
        double before = floor(place - 0.5);
        share[axis][1] = place - 0.5 - before;
        share[axis][0] = 1 - share[axis][1];
        for (int i = 0; i < 2; i++) index[axis][i] = texel_index(region, before + i);
    }
    for (int i = 0; i < 4; i++) {
        add_texel(quad->image, level, index[0][i % 2], index[1][i / 2], weight * share[0][i % 2] * share[1][i / 2],
                  sum);
    }
}

static int last_level(const brio_quad *quad) {
    int level = 0, longest = (int)fmax(brio_image_width(quad->image), brio_image_height(quad->image));
    while (level_size(longest, level) > 1 && region_strip(quad, 0, level + 1).count > 0 &&
           region_strip(quad, 1, level + 1).count > 0) {
        level++;
    }
    return level;
}

static void add_taps(const model *shape, int level, const double spans[2], const double source[2], double weight,
                     double sum[4]) {
    double spread[2];
    for (int axis = 0; axis < 2; axis++) {
        double span = ldexp(spans[axis], -level);
        spread[axis] = shape->soft ? fmin(2 * span - 3, span)
                                   : fmax(fmin(1 + 2.6 * (span - 1.12), 1 + span / 2), span > 2 ? span : 0);
        spread[axis] = region_strip(shape->quad, axis, level).count == 1 ? 1 : fmin(fmax(spread[axis], 1), 32);
    }
    int along = spread[1] > spread[0];
    double length = fmax(spread[along], 2);
    for (int cell = -16; cell < 16; cell++) {
        double share = fmin(cell + 1, length / 2) - fmax(cell, -length / 2), offset[2];
        offset[along] = (cell + 0.5) * fmin(spread[along] - 1, 1);
        offset[!along] = (fmin(spread[!along], 2) - 1) / (cell % 2 ? -2 : 2);
        if (share > 0) add_bilinear(shape->quad, level, source, offset, weight * share / length, sum);
    }
}

static void sample_linear(const model *shape, const double source[2], double color[4]) {
    const double(*j)[2] = shape->jacobian;
    const double spans[2] = {hypot(j[0][0], j[0][1]), hypot(j[1][0], j[1][1])};
    int lesser = spans[1] < spans[0], size = region_strip(shape->quad, lesser, 0).count;
    double span = fmax(1, fmax(spans[lesser], spans[!lesser] / 16));
    if (size == 1 || shape->soft) span = fmax(span, fmin(spans[!lesser], size == 1 ? HUGE_VAL : size / 16.0));
    int last = last_level(shape->quad), level = (int)fmin(floor(log2(span)), last);
    double fade = level == last ? 0 : unit(5 * ldexp(span, -level) - 9);
    add_taps(shape, level, spans, source, 1 - fade, color);
    if (fade > 0) add_taps(shape, level + 1, spans, source, fade, color);
}

static void sample_nearest(const model *shape, const double source[2], double color[4], bool *undecided) {
    int index[2];
    for (int axis = 0; axis < 2; axis++) {
        const double *step = shape->jacobian[axis];
        double place = source[axis] + (step[0] + step[1]) / 256;
        if (fabs(place - round(place)) < TEXEL_TIE * fmax(1, hypot(step[0], step[1]) / 8)) *undecided = true;
        index[axis] = texel_index(region_strip(shape->quad, axis, 0), floor(place));
    }
    add_texel(shape->quad->image, 0, index[0], index[1], 1, color);
}

/* Blending */

static void blend_pixel(brio_blend blend, const double source[4], double pixel[4]) {
    double source_alpha = source[3], under_alpha = pixel[3];
    for (int c = 0; c < 4; c++) {
        double s = source[c], d = pixel[c];
        switch (blend) {
        case BRIO_BLEND_NORMAL: d = s + d * (1 - source_alpha); break;
        case BRIO_BLEND_ADD: d = c == 3 ? d : s + d; break;
        case BRIO_BLEND_MULTIPLY: d = s * d + s * (1 - under_alpha) + d * (1 - source_alpha); break;
        default: d = s + d - s * d; break;
        }
        pixel[c] = unit(d);
    }
}

static void draw_pixel(const model *shape, double x, double y, reference_pixel *pixel) {
    const brio_quad *quad = shape->quad;
    if (!within(x, shape->bounds[0], &pixel->undecided) || !within(y, shape->bounds[1], &pixel->undecided)) return;
    double source[2], coverage = 1;
    for (int axis = 0; axis < 2; axis++) {
        double own = shape->inverse[axis][0] * (x - quad->matrix[4]) + shape->inverse[axis][1] * (y - quad->matrix[5]);
        source[axis] = low_of(quad->source, axis) + (own - low_of(quad->box, axis)) * shape->stretch[axis];
        coverage *= edge_coverage(shape, axis, own, &pixel->undecided);
    }
    if (coverage == 0) return;
    if (shape->ellipse) coverage *= ellipse_coverage(shape, source);

    double color[4] = {0};
    if (!quad->image) {
        for (int c = 0; c < 4; c++) color[c] = 1;
    } else if (quad->filter == BRIO_FILTER_NEAREST) {
        sample_nearest(shape, source, color, &pixel->undecided);
    } else {
        sample_linear(shape, source, color);
    }
    const double tint[4] = {quad->color.r, quad->color.g, quad->color.b, quad->color.a};
    for (int c = 0; c < 4; c++) color[c] *= unit(tint[c]) * coverage;
    blend_pixel(quad->blend, color, pixel->channels);
}

void reference_draw(const brio_quad *quad, reference_pixel *pixels, int width, int height) {
    model shape;
    if (!make_model(quad, &shape)) return;
    const brio_pixel_box clip = quad->flags & BRIO_QUAD_CLIP ? quad->clip : (brio_pixel_box){0, 0, width, height};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (x < clip.left || x >= clip.right || y < clip.top || y >= clip.bottom) continue;
            draw_pixel(&shape, x + 0.5, y + 0.5, &pixels[y * width + x]);
        }
    }
}
