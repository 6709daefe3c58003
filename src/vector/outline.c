#include "vector/outline.h"

#include "base/error.h"
#include "base/hash.h"
#include "vector/builder.h"

#include <string.h>

brio_outline *brio_outline_allocate(const brio_allocator *allocator, size_t verb_count, size_t point_count,
                                    size_t contour_count) {
    size_t size = sizeof(brio_outline) + point_count * sizeof(brio_vec2) + (verb_count + 1) * sizeof(double) +
                  contour_count * sizeof(brio_contour) + verb_count;
    brio_outline *outline = brio_allocate(allocator, 1, size);
    if (!outline) return NULL;
    if (allocator) outline->allocator = *allocator;
    outline->references = 1;
    outline->verb_count = verb_count;
    outline->point_count = point_count;
    outline->contour_count = contour_count;
    outline->points = (brio_vec2 *)(outline + 1);
    outline->lengths = (double *)(outline->points + point_count);
    outline->contours = (brio_contour *)(outline->lengths + verb_count + 1);
    outline->verbs = (uint8_t *)(outline->contours + contour_count);
    outline->lengths[verb_count] = -1; /* the total, which is not measured yet */
    return outline;
}

brio_outline *brio_outline_allocate_like(const brio_outline *outline) {
    brio_outline *copy =
        brio_outline_allocate(&outline->allocator, outline->verb_count, outline->point_count, outline->contour_count);
    if (copy) memcpy(copy->verbs, outline->verbs, outline->verb_count);
    return copy;
}

static brio_result check_points(const brio_vec2 *points, size_t count, brio_error *error) {
    const double most = BRIO_MAX_COORDINATE;
    for (size_t i = 0; i < count; i++) {
        if (fabs(points[i].x) <= most && fabs(points[i].y) <= most) continue;
        brio_result result = brio_check_range("x", points[i].x, -most, most, error);
        if (result == BRIO_OK) result = brio_check_range("y", points[i].y, -most, most, error);
        return BRIO_FAIL_WITHIN(error, result, "point %zu", i + 1);
    }
    return BRIO_OK;
}

static brio_bounds with_curve(brio_bounds bounds, const brio_vec2 points[4]) {
    bounds = brio_bounds_with(bounds, points[3]);
    if (brio_bounds_hold(bounds, brio_bounds_with(brio_bounds_at(points[1]), points[2]))) return bounds;
    brio_cubic curve = brio_cubic_of(points);
    double cuts[5];
    size_t count = brio_cubic_turns(&curve, cuts);
    for (size_t i = 0; i + 1 < count; i++) bounds = brio_bounds_with(bounds, brio_cubic_point(&curve, cuts[i]));
    return bounds;
}

static void find_contours_and_bounds(brio_outline *outline) {
    if (outline->verb_count == 0) return;
    const brio_vec2 *points = outline->points;
    brio_bounds bounds = brio_bounds_at(points[0]);
    uint32_t next = 0;
    for (uint32_t i = 0, count = 0; i < outline->verb_count; i++) {
        brio_verb verb = outline->verbs[i];
        if (verb == BRIO_VERB_MOVE) outline->contours[count++] = (brio_contour){next, i + 1, 0, false};
        outline->contours[count - 1].end_verb = i + 1;
        if (verb == BRIO_VERB_CLOSE) {
            outline->contours[count - 1].closed = true;
        } else if (verb == BRIO_VERB_CUBIC) {
            bounds = with_curve(bounds, points + next - 1);
            next += 3;
        } else {
            bounds = brio_bounds_with(bounds, points[next++]);
        }
    }
    outline->bounds = bounds;
}

brio_result brio_outline_seal(brio_outline *outline, brio_outline **out, brio_error *error) {
    brio_result result = check_points(outline->points, outline->point_count, error);
    if (result != BRIO_OK) {
        brio_outline_release(outline);
        return result;
    }
    /* Adding 0 turns a negative zero into the one that hashes as its equal does. */
    for (size_t i = 0; i < outline->point_count; i++) {
        outline->points[i] = brio_vec_add(outline->points[i], (brio_vec2){0, 0});
    }
    find_contours_and_bounds(outline);
    outline->hash = brio_hash_bytes(brio_hash_bytes(0, outline->verbs, outline->verb_count), outline->points,
                                    outline->point_count * sizeof *outline->points);
    *out = outline;
    return BRIO_OK;
}

static brio_result check_data(const brio_outline_data *data, brio_error *error) {
    static const uint8_t points_of[] = {1, 1, 3, 0, 2};
    if (data->verb_count > BRIO_MAX_OUTLINE_VERBS) return brio_too_many_verbs(error);
    if (data->verb_count > 0 && !data->verbs) return BRIO_INVALID(error, "verbs is NULL");
    if (data->point_count > 0 && !data->points) return BRIO_INVALID(error, "points is NULL");
    size_t needed = 0;
    for (size_t i = 0; i < data->verb_count; i++) {
        uint8_t verb = data->verbs[i];
        if (verb >= sizeof points_of) return BRIO_INVALID(error, "verb %zu is %d; it must be a brio_verb", i + 1, verb);
        if (i == 0 && verb != BRIO_VERB_MOVE) return BRIO_INVALID(error, "the first verb must be a move");
        needed += points_of[verb];
    }
    if (needed != data->point_count) {
        return BRIO_INVALID(error, "there are %zu points; the verbs need %zu", data->point_count, needed);
    }
    return check_points(data->points, data->point_count, error);
}

static brio_result build(const brio_allocator *allocator, const brio_outline_data *data, bool close_all,
                         brio_outline **out, brio_error *error) {
    brio_builder builder = brio_builder_make(allocator);
    const brio_vec2 *next = data->points;
    for (size_t i = 0; i < data->verb_count; i++) {
        switch ((brio_verb)data->verbs[i]) {
        case BRIO_VERB_MOVE: brio_builder_move(&builder, *next++); break;
        case BRIO_VERB_LINE: brio_builder_line(&builder, *next++); break;
        case BRIO_VERB_CUBIC: brio_builder_cubic(&builder, next[0], next[1], next[2]), next += 3; break;
        case BRIO_VERB_QUADRATIC: brio_builder_quadratic(&builder, next[0], next[1]), next += 2; break;
        case BRIO_VERB_CLOSE: brio_builder_close(&builder); break;
        }
        bool last = i + 1 == data->verb_count || data->verbs[i + 1] == BRIO_VERB_MOVE;
        if (close_all && last) brio_builder_close(&builder);
    }
    return brio_builder_finish(&builder, out, error);
}

brio_result brio_outline_create(const brio_allocator *allocator, const brio_outline_data *data, brio_outline **out,
                                brio_error *error) {
    *out = NULL;
    BRIO_TRY(check_data(data, error));
    return build(allocator, data, false, out, error);
}

brio_result brio_outline_from_points(const brio_allocator *allocator, const brio_vec2 *points, size_t count,
                                     bool closed, brio_outline **out, brio_error *error) {
    *out = NULL;
    if (count > BRIO_MAX_OUTLINE_VERBS - (size_t)closed) return brio_too_many_verbs(error);
    if (count > 0 && !points) return BRIO_INVALID(error, "points is NULL");
    /* A lone point is a line of no length, which caps can show. */
    size_t point_count = count == 1 ? 2 : count, verb_count = count > 0 ? point_count + closed : 0;
    brio_outline *outline = brio_outline_allocate(allocator, verb_count, point_count, count > 0);
    if (!outline) return BRIO_NO_MEMORY(error);
    if (count > 0) {
        memcpy(outline->points, points, count * sizeof *points);
        outline->points[point_count - 1] = points[count - 1];
        memset(outline->verbs + 1, BRIO_VERB_LINE, point_count - 1);
        if (closed) outline->verbs[point_count] = BRIO_VERB_CLOSE;
    }
    return brio_outline_seal(outline, out, error);
}

brio_result brio_outline_close(const brio_outline *outline, brio_outline **out, brio_error *error) {
    brio_outline_data data = brio_outline_read(outline);
    return build(&outline->allocator, &data, true, out, error);
}

brio_result brio_outline_transform(const brio_outline *outline, const brio_transform *transform, brio_outline **out,
                                   brio_error *error) {
    *out = NULL;
    brio_outline *copy = brio_outline_allocate_like(outline);
    if (!copy) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < copy->point_count; i++)
        copy->points[i] = brio_transform_point(transform, outline->points[i]);
    return brio_outline_seal(copy, out, error);
}

brio_outline *brio_outline_retain(brio_outline *outline) {
    if (outline) outline->references++;
    return outline;
}

void brio_outline_release(brio_outline *outline) {
    if (!outline || --outline->references > 0) return;
    brio_allocator allocator = outline->allocator;
    brio_free(&allocator, outline);
}

brio_outline_data brio_outline_read(const brio_outline *outline) {
    return (brio_outline_data){outline->verbs, outline->verb_count, outline->points, outline->point_count};
}

uint64_t brio_outline_hash(const brio_outline *outline) {
    return outline->hash;
}

brio_rect brio_outline_bounds(const brio_outline *outline) {
    return brio_bounds_rect(outline->bounds);
}

static double segment_length(const brio_cursor *at) {
    if (!brio_cursor_is_curve(at)) return brio_vec_length(brio_vec_subtract(*brio_cursor_to(at), *at->from));
    brio_cubic curve = brio_cubic_of(at->from);
    brio_ruler ruler;
    return brio_ruler_measure(&ruler, &curve);
}

const double *brio_outline_lengths(const brio_outline *outline) {
    double *lengths = outline->lengths, total = 0;
    if (lengths[outline->verb_count] >= 0) return lengths;
    for (size_t i = 0; i < outline->contour_count; i++) {
        double sum = 0;
        for (brio_cursor at = brio_cursor_of(outline, &outline->contours[i]); at.verb < at.end; brio_cursor_next(&at)) {
            sum += lengths[at.verb - outline->verbs] = segment_length(&at);
        }
        total += lengths[outline->contours[i].first_verb - 1] = sum;
    }
    lengths[outline->verb_count] = total;
    return lengths;
}

double brio_outline_length(const brio_outline *outline) {
    return brio_outline_lengths(outline)[outline->verb_count];
}
