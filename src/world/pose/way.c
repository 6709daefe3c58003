/* A way is sampled on the ticks, which are all that is known of a node that a script moves, and between two of them
 * wherever it is not straight. Halving also finds where it jumps, begins or ends, whatever the cause. */
#include "world/pose/way.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "particles/spread.h"
#include "world/pose/pose.h"
#include "world/property/clock.h"

#include <math.h>

#define SHORTEST 1e-7  /* seconds; what still moves in so short a time jumps */
#define SMALLEST_GAP 2 /* units; some eases end with a small step */
#define FAR ((double)BRIO_FAR)

enum {
    MOST_STEPS = 512, /* of the grid, in one way */
    FULL_DEPTH = 4    /* of halving; below it only the worse half is halved again */
};

typedef struct sample {
    double time;
    brio_vec2 at, hilt;
    bool present;
} sample;

typedef struct sampler {
    brio_world *world;
    brio_record *ribbon;
    brio_way *way;
    sample last; /* the earliest so far */
} sampler;

static bool is_there(const brio_world *world, const brio_record *record, double time) {
    if (!record || time + BRIO_INSTANT < record->born || time > record->died + BRIO_INSTANT) return false;
    for (; world->live && record->parent; record = record->parent) {
        if (!brio_record_has_past_at(record, time)) return false;
    }
    return true;
}

/* A point of a node's space, in the scene's. */
static brio_result locate(const sampler *self, brio_record *record, double time, brio_vec2 *point, brio_error *error) {
    brio_transform pose;
    BRIO_TRY(brio_sample_pose_in(self->world, record, time, self->way->view, &pose, error));
    *point = brio_transform_point(&pose, *point);
    *point = (brio_vec2){brio_clamp(point->x, -FAR, FAR), brio_clamp(point->y, -FAR, FAR)};
    return BRIO_OK;
}

static brio_result sample_at(const sampler *self, double time, sample *out, brio_error *error) {
    const brio_world *world = self->world;
    *out = (sample){.time = time};
    if ((time + BRIO_INSTANT < 0 && world->settings.loop == 0) || !is_there(world, self->ribbon, time)) return BRIO_OK;
    brio_ribbon_source source;
    BRIO_TRY(brio_sample(self->ribbon, time, offsetof(brio_values, own), sizeof source, &source, error));
    brio_record *followed = source.follow.bits ? brio_handles_find(&world->records, source.follow.bits) : self->ribbon;
    brio_record *hilt = source.hilt.bits ? brio_handles_find(&world->records, source.hilt.bits) : NULL;
    if (!source.emitting || !is_there(world, followed, time) || (source.hilt.bits && !is_there(world, hilt, time)))
        return BRIO_OK;
    if (followed != self->ribbon)
        BRIO_TRY(brio_sample(self->ribbon, time, offsetof(brio_common, x), sizeof out->at, &out->at, error));
    BRIO_TRY(locate(self, followed, time, &out->at, error));
    if (hilt) BRIO_TRY(locate(self, hilt, time, &out->hilt, error));
    if (!hilt) out->hilt = out->at;
    out->present = true;
    return BRIO_OK;
}

static double apart(brio_vec2 a, brio_vec2 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static brio_vec2 halfway(brio_vec2 a, brio_vec2 b) {
    return (brio_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

/* How far the middle one is from where an even motion would have it. */
static double unevenness(const sample *later, const sample *middle, const sample *earlier) {
    if (later->present != middle->present || middle->present != earlier->present) return HUGE_VAL;
    return brio_max(apart(middle->at, halfway(later->at, earlier->at)),
                    apart(middle->hilt, halfway(later->hilt, earlier->hilt)));
}

static brio_result append(sampler *self, const sample *next, bool may_jump, brio_error *error) {
    brio_way *way = self->way;
    const double step = brio_max(apart(next->at, self->last.at), apart(next->hilt, self->last.hilt));
    const bool gap = !self->last.present || (may_jump && step > SMALLEST_GAP);
    self->last = *next;
    if (!next->present || (!gap && step == 0)) return BRIO_OK;
    if (way->count > 0) way->points[way->count - 1].gap = gap;
    BRIO_TRY(
        brio_grow(&self->world->allocator, &way->points, &way->capacity, way->count + 1, sizeof *way->points, error));
    way->points[way->count++] = (brio_ribbon_point){next->at, next->hilt, false};
    return BRIO_OK;
}

/* Appends the way back from the last sample to `earlier`. */
// NOLINTNEXTLINE(misc-no-recursion): until the time between them is SHORTEST
static brio_result go_back(sampler *self, const sample *middle, const sample *earlier, int depth, brio_error *error) {
    const sample later = self->last;
    if (unevenness(&later, middle, earlier) <= self->way->tolerance) return append(self, earlier, false, error);
    if (later.time - earlier->time < brio_max(SHORTEST, fabs(later.time) * 1e-14))
        return append(self, earlier, true, error);
    sample halves[2];
    BRIO_TRY(sample_at(self, (later.time + middle->time) / 2, &halves[0], error));
    BRIO_TRY(sample_at(self, (middle->time + earlier->time) / 2, &halves[1], error));
    if (depth < FULL_DEPTH) {
        BRIO_TRY(go_back(self, &halves[0], middle, depth + 1, error));
        return go_back(self, &halves[1], earlier, depth + 1, error);
    }
    /* Only the side of a jump or a corner that it lies on needs a point. */
    if (unevenness(&later, &halves[0], middle) > unevenness(middle, &halves[1], earlier)) {
        BRIO_TRY(go_back(self, &halves[0], middle, depth + 1, error));
        return append(self, earlier, false, error);
    }
    BRIO_TRY(append(self, middle, false, error));
    return go_back(self, &halves[1], earlier, depth + 1, error);
}

static brio_result reach_back(sampler *self, double time, brio_error *error) {
    if (!(time < self->last.time - BRIO_INSTANT)) return BRIO_OK;
    sample middle, earlier;
    BRIO_TRY(sample_at(self, (self->last.time + time) / 2, &middle, error));
    BRIO_TRY(sample_at(self, time, &earlier, error));
    return go_back(self, &middle, &earlier, 0, error);
}

/* The grid is in the ribbon's own time, of which a pause takes none, and a loop a whole number of steps. */
brio_result brio_sample_way(brio_world *world, brio_record *ribbon, double time, brio_way *way, brio_error *error) {
    brio_ribbon_source source;
    BRIO_TRY(brio_sample(ribbon, time, offsetof(brio_values, own), sizeof source, &source, error));
    const double ticks = world->settings.tick_rate, loop = brio_record_loop(world, ribbon);
    const double now = brio_record_time(ribbon, time), start = now - source.length;
    double rate = ticks;
    while (rate * source.length > MOST_STEPS) rate /= 2;
    if (loop > 0 && rate * loop >= 1) rate = floor(rate * loop + 0.5) / loop;
    const double reached = brio_record_moment(ribbon, now), tail = brio_record_moment(ribbon, start);

    sampler self = {world, ribbon, way, {0}};
    sample head;
    BRIO_TRY(sample_at(&self, reached < time - 1e-6 ? reached : time, &head, error));
    BRIO_TRY(append(&self, &head, false, error));
    const double latest = floor(now * rate);
    for (int step = 0; step <= 2 * MOST_STEPS && (latest - step) / rate > start; step++) {
        double moment = brio_record_moment(ribbon, (latest - step) / rate);
        if (ribbon->clock && world->live) moment = floor(moment * ticks + 0.5) / ticks;
        if (moment > tail) BRIO_TRY(reach_back(&self, moment, error));
    }
    return reach_back(&self, tail, error);
}

brio_result brio_way_distance(brio_world *world, brio_record *ribbon, double time, double *out, brio_error *error) {
    brio_way way = {.tolerance = 0.01};
    const brio_result result = brio_sample_way(world, ribbon, time, &way, error);
    *out = 0;
    for (size_t i = 1; i < way.count; i++) {
        const brio_ribbon_point *from = &way.points[i - 1], *to = &way.points[i];
        if (!from->gap) *out += brio_max(apart(from->at, to->at), apart(from->hilt, to->hilt));
    }
    brio_free(&world->allocator, way.points);
    return result;
}
