/* Each segment is cut where others meet it. The parts with the fill on one side only are kept, and joined end to start.
 * All that is decided on chords of the curves, so that the cuts and the windings agree. */
#include "vector/uniting.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "vector/builder.h"
#include "vector/outline.h"

#define TOUCHING 1e-8 /* of the outline's size: points this near to a chord lie on it */
enum { CHORDS = 16, MAX_SEGMENTS = 2048, MAX_CUTS = 64 };
/* In multiples of that: how far to each side the fill is tried, the shortest part, and the gap that ends may leave. */
enum { PROBE = 2, SHORTEST = 8, GAP = 32 };

typedef struct segment {
    brio_cubic curve;
    brio_bounds bounds; /* with room for touching and for the probes */
    int chords;         /* 1 for a line */
    brio_vec2 points[CHORDS + 1];
} segment;

typedef struct part {
    const segment *of;
    double from, to;
    brio_vec2 start, end;
    bool used;
} part;

typedef struct uniting {
    const brio_allocator *allocator;
    double near;
    segment *segments;
    part *parts;
    size_t segment_count, part_count, part_capacity;
    bool overlaps, tangled;
} uniting;

typedef struct cuts {
    double at[MAX_CUTS]; /* parameters, in order */
    size_t count;
} cuts;

static void add_segment(uniting *job, const brio_cursor *cursor) {
    segment *each = &job->segments[job->segment_count];
    each->curve = brio_cursor_cubic(cursor);
    if (brio_cubic_size(&each->curve) <= job->near) return;
    each->chords = brio_cursor_is_curve(cursor) ? CHORDS : 1;
    brio_bounds box = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i <= each->chords; i++) {
        each->points[i] =
            i < each->chords ? brio_cubic_point(&each->curve, (double)i / CHORDS) : *brio_cursor_to(cursor);
        box = brio_bounds_with(box, each->points[i]);
    }
    each->bounds = brio_bounds_grow(box, (PROBE + 1) * job->near);
    job->segment_count++;
}

static bool may_meet(brio_bounds box, brio_vec2 a, brio_vec2 b) {
    return brio_bounds_gap(box, brio_bounds_with(brio_bounds_at(a), b)) <= 0;
}

/* A point as seen from a chord: x is the fraction along it, and y the distance to its right. */
static brio_vec2 from_chord(const brio_vec2 chord[2], double length, brio_vec2 point) {
    const brio_vec2 way = brio_vec_subtract(chord[1], chord[0]), offset = brio_vec_subtract(point, chord[0]);
    return (brio_vec2){brio_vec_dot(way, offset) / (length * length), brio_vec_cross(way, offset) / length};
}

static void add_cut(uniting *job, cuts *found, double parameter) {
    if (found->count == MAX_CUTS) {
        job->tangled = true;
        return;
    }
    size_t at = found->count++;
    for (; at > 0 && found->at[at - 1] > parameter; at--) found->at[at] = found->at[at - 1];
    found->at[at] = parameter;
}

/* Where the other crosses one chord of the segment, or has a corner on it. */
static void cut_chord(uniting *job, const segment *each, int index, const segment *other, cuts *found) {
    const brio_vec2 *chord = each->points + index;
    const double length = brio_vec_length(brio_vec_subtract(chord[1], chord[0]));
    if (length <= job->near) return;
    const double margin = job->near / length;
    brio_vec2 before = {0};
    for (int i = 0; i <= other->chords; i++) {
        const brio_vec2 corner = from_chord(chord, length, other->points[i]);
        const bool touches = fabs(corner.y) <= job->near;
        if (touches || (fabs(before.y) > job->near && (before.y < 0) != (corner.y < 0))) {
            const double along = touches ? corner.x : brio_lerp(before.x, corner.x, before.y / (before.y - corner.y));
            const double low = index == 0 ? margin : -margin,
                         high = index + 1 == each->chords ? 1 - margin : 1 + margin;
            if (along > low && along < high) add_cut(job, found, (index + along) / each->chords);
        }
        before = corner;
    }
}

static int chord_at(const segment *each, double parameter) {
    return (int)brio_min(parameter * each->chords, each->chords - 1);
}

static brio_vec2 point_at(const segment *each, double parameter) {
    if (parameter == 1) return each->points[each->chords];
    const int index = chord_at(each, parameter);
    const brio_vec2 *chord = each->points + index;
    return brio_vec_step(chord[0], brio_vec_subtract(chord[1], chord[0]), parameter * each->chords - index);
}

static bool is_filled(const uniting *job, brio_vec2 point) {
    int winding = 0;
    for (const segment *each = job->segments; each < job->segments + job->segment_count; each++) {
        if (point.y < each->bounds.top || point.y > each->bounds.bottom || point.x > each->bounds.right) continue;
        for (const brio_vec2 *chord = each->points; chord < each->points + each->chords; chord++) {
            const bool down = chord[1].y > point.y;
            if ((chord[0].y > point.y) == down) continue;
            const double side =
                brio_vec_cross(brio_vec_subtract(chord[1], chord[0]), brio_vec_subtract(point, chord[0]));
            if ((side > 0) == down) winding += down ? 1 : -1;
        }
    }
    return winding != 0;
}

/* Whether an earlier segment passes through the point the same way. Of edges that coincide, the first is kept. */
static bool is_repeated(const uniting *job, const segment *own, brio_vec2 point, brio_vec2 way) {
    for (const segment *each = job->segments; each < own; each++) {
        if (!may_meet(each->bounds, point, point)) continue;
        for (const brio_vec2 *chord = each->points; chord < each->points + each->chords; chord++) {
            const brio_vec2 along = brio_vec_subtract(chord[1], chord[0]);
            if (brio_vec_dot(along, way) <= 0) continue;
            const brio_vec2 seen = from_chord(chord, brio_vec_length(along), point);
            if (seen.x >= 0 && seen.x <= 1 && fabs(seen.y) <= job->near) return true;
        }
    }
    return false;
}

static bool is_edge(const uniting *job, const segment *each, double from, double to) {
    const double parameter = brio_lerp(from, to, 0.47); /* the very middle is often a chord's end */
    const brio_vec2 point = point_at(each, parameter), *chord = each->points + chord_at(each, parameter);
    const brio_vec2 way = brio_vec_subtract(chord[1], chord[0]), normal = brio_vec_normal(way);
    const double step = PROBE * job->near / brio_max(brio_vec_length(way), job->near);
    return is_filled(job, brio_vec_step(point, normal, step)) != is_filled(job, brio_vec_step(point, normal, -step)) &&
           !is_repeated(job, each, point, way);
}

static brio_result keep_edges(uniting *job, const segment *each, brio_error *error) {
    cuts found = {{1}, 1};
    for (const segment *other = job->segments; other < job->segments + job->segment_count; other++) {
        if (other == each || brio_bounds_gap(other->bounds, each->bounds) > 0) continue;
        for (int i = 0; i < each->chords; i++) {
            if (may_meet(other->bounds, each->points[i], each->points[i + 1])) cut_chord(job, each, i, other, &found);
        }
    }
    const double shortest = SHORTEST * job->near / brio_cubic_size(&each->curve);
    for (size_t i = 0; i < found.count; i++) {
        const double from = i > 0 ? found.at[i - 1] : 0, to = found.at[i];
        if (to - from <= shortest) continue;
        if (!is_edge(job, each, from, to)) {
            job->overlaps = true;
            continue;
        }
        BRIO_TRY(brio_grow(job->allocator, &job->parts, &job->part_capacity, job->part_count + 1, sizeof(part), error));
        job->parts[job->part_count++] = (part){each, from, to, point_at(each, from), point_at(each, to)};
    }
    return BRIO_OK;
}

static bool meet(const uniting *job, brio_vec2 a, brio_vec2 b) {
    return fabs(a.x - b.x) <= GAP * job->near && fabs(a.y - b.y) <= GAP * job->near;
}

/* NULL if none starts where this one ends. Most often the next does. */
static part *part_after(const uniting *job, const part *last) {
    for (size_t i = 1; i < job->part_count; i++) {
        part *next = &job->parts[((size_t)(last - job->parts) + i) % job->part_count];
        if (!next->used && meet(job, last->end, next->start)) return next;
    }
    return NULL;
}

/* False if it does not come back to its start. */
static bool build_contour(const uniting *job, part *first, brio_builder *builder) {
    brio_builder_move(builder, first->start);
    for (part *each = first; each; each = part_after(job, each)) {
        const bool closes = meet(job, each->end, first->start);
        const brio_vec2 end = closes ? first->start : each->end;
        each->used = true;
        if (each->of->chords > 1) {
            const brio_cubic curve = brio_cubic_part(&each->of->curve, each->from, each->to);
            brio_builder_cubic(builder, brio_vec_add(builder->at, curve.sides[0]),
                               brio_vec_subtract(end, curve.sides[2]), end);
        } else if (!closes) {
            brio_builder_line(builder, end);
        }
        if (closes) {
            brio_builder_close(builder);
            return true;
        }
    }
    return false;
}

/* Leaves *out NULL where the outline serves as it is. */
static brio_result unite(uniting *job, const brio_outline *outline, brio_outline **out, brio_error *error) {
    for (size_t i = 0; i < outline->contour_count; i++) {
        for (brio_cursor at = brio_cursor_of(outline, &outline->contours[i]); at.verb < at.end; brio_cursor_next(&at))
            add_segment(job, &at);
    }
    for (size_t i = 0; i < job->segment_count && !job->tangled; i++)
        BRIO_TRY(keep_edges(job, &job->segments[i], error));
    if (!job->overlaps || job->tangled) return BRIO_OK;
    brio_builder builder = brio_builder_make(job->allocator);
    for (size_t i = 0; i < job->part_count; i++) {
        if (job->parts[i].used || build_contour(job, &job->parts[i], &builder)) continue;
        brio_builder_free(&builder);
        return BRIO_OK;
    }
    return brio_builder_finish(&builder, out, error);
}

brio_result brio_outline_unite(brio_outline *outline, brio_outline **out, brio_error *error) {
    *out = NULL;
    brio_result result = BRIO_OK;
    if (outline->verb_count > 0 && outline->verb_count <= MAX_SEGMENTS) {
        const brio_rect box = brio_outline_bounds(outline);
        uniting job = {&outline->allocator, TOUCHING * (box.width + box.height),
                       brio_allocate(&outline->allocator, outline->verb_count, sizeof(segment))};
        if (!job.segments) return BRIO_NO_MEMORY(error);
        result = unite(&job, outline, out, error);
        brio_free(job.allocator, job.parts);
        brio_free(job.allocator, job.segments);
    }
    if (result == BRIO_OK && !*out) *out = brio_outline_retain(outline);
    return result;
}
