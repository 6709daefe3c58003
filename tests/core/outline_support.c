#include "core/outline_support.h"

#include <brio/raster.h>

brio_outline *outline_of(const char *path_data) {
    brio_outline *outline;
    assert_ok(brio_outline_parse(NULL, path_data, strlen(path_data), &outline, &last_error));
    return outline;
}

static brio_vec2 random_point(uint64_t *seed, const brio_vec2 *earlier, size_t count) {
    if (count > 2 && random_below(seed, 5) == 0) return earlier[count - 1 - (size_t)random_below(seed, 3)];
    double x = random_between(seed, 10, 86), y = random_between(seed, 10, 86);
    return (brio_vec2){x, y};
}

brio_outline *random_outline(uint64_t *seed, int most_contours) {
    uint8_t verbs[64];
    brio_vec2 points[192];
    brio_outline_data data = {verbs, 0, points, 0};
    for (int contours = 1 + random_below(seed, most_contours); contours > 0; contours--) {
        for (int i = 0, count = 2 + random_below(seed, 4); i < count; i++) {
            brio_verb verb = i == 0 ? BRIO_VERB_MOVE : random_below(seed, 2) ? BRIO_VERB_LINE : BRIO_VERB_CUBIC;
            verbs[data.verb_count++] = (uint8_t)verb;
            for (int j = verb == BRIO_VERB_CUBIC ? 3 : 1; j > 0; j--, data.point_count++) {
                points[data.point_count] = random_point(seed, points, data.point_count);
            }
            if (verb != BRIO_VERB_CUBIC || random_below(seed, 5) > 0) continue;
            brio_vec2 *p = points + data.point_count - 4; /* this end puts a cusp in the middle */
            p[3] = (brio_vec2){p[0].x + p[1].x - p[2].x, p[0].y + p[1].y - p[2].y};
        }
        if (random_below(seed, 2)) verbs[data.verb_count++] = BRIO_VERB_CLOSE;
    }
    brio_outline *outline;
    assert_ok(brio_outline_create(NULL, &data, &outline, &last_error));
    return outline;
}

brio_pen plate_pen(brio_transform transform) {
    brio_pen pen = brio_pen_make();
    pen.transform = transform;
    pen.clipped = true;
    pen.clip = (brio_pixel_box){0, 0, PLATE_SIZE, PLATE_SIZE};
    return pen;
}

const plate *plate_of_list(const brio_draw_list *list) {
    static plate result;
    static uint8_t pixels[PLATE_SIZE][PLATE_SIZE][4];
    brio_raster *raster;
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(), &raster, &last_error));
    assert_ok(brio_raster_draw(raster, list,
                               &BRIO_TARGET_DESC(.pixels = pixels, .width = PLATE_SIZE, .height = PLATE_SIZE,
                                                 .format = BRIO_PIXELS_PREMULTIPLIED),
                               &last_error));
    brio_raster_destroy(raster);
    result.area = 0;
    for (int y = 0; y < PLATE_SIZE; y++) {
        for (int x = 0; x < PLATE_SIZE; x++) result.area += result.at[y][x] = pixels[y][x][3] / 255.0;
    }
    return &result;
}

const plate *plate_of(const brio_outline *outline, const brio_stroke *stroke, brio_transform transform) {
    brio_draw_list list = {0};
    brio_pen pen = plate_pen(transform);
    assert_ok(stroke ? brio_draw_stroke(&list, &pen, outline, stroke, &last_error)
                     : brio_draw_fill(&list, &pen, outline, BRIO_FILL_NONZERO, &last_error));
    const plate *result = plate_of_list(&list);
    brio_draw_list_free(&list);
    return result;
}

const plate *plate_of_text(const char *path_data, const brio_stroke *stroke) {
    brio_outline *outline = outline_of(path_data);
    const plate *result = plate_of(outline, stroke, brio_transform_identity());
    brio_outline_release(outline);
    return result;
}

double plate_difference(const plate *a, const plate *b) {
    double largest = 0;
    for (int y = 0; y < PLATE_SIZE; y++) {
        for (int x = 0; x < PLATE_SIZE; x++) largest = fmax(largest, fabs(a->at[y][x] - b->at[y][x]));
    }
    return largest;
}

size_t trace_outline(const brio_outline *outline, int steps, brio_vec2 *points, size_t capacity) {
    brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *next = data.points, *start = next;
    size_t count = 0;
    for (size_t i = 0; i < data.verb_count; i++) {
        assert_true(count + (size_t)steps + 2 <= capacity);
        if (data.verbs[i] == BRIO_VERB_MOVE) {
            if (i > 0) points[count++] = (brio_vec2){(double)NAN, (double)NAN};
            start = next;
        }
        if (data.verbs[i] != BRIO_VERB_CUBIC) {
            points[count++] = data.verbs[i] == BRIO_VERB_CLOSE ? *start : *next++;
            continue;
        }
        for (int step = 1; step <= steps; step++) {
            double t = (double)step / steps, u = 1 - t,
                   weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
            brio_vec2 sum = {0, 0};
            for (int j = 0; j < 4; j++) sum.x += weights[j] * next[j - 1].x, sum.y += weights[j] * next[j - 1].y;
            points[count++] = sum;
        }
        next += 3;
    }
    return count;
}
