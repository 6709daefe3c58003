/* Sub-emitters: when and where another emitter's particles die. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"
#include "particles/limit.h"

#include <math.h>

#define MARGIN 1e-6 /* for rounding, around an interval */

static bool death_burst_before(const void *a, const void *b) {
    const brio_death_burst *first = a, *second = b;
    if (first->time != second->time) return first->time < second->time;
    if (first->age != second->age) return first->age > second->age;
    return first->row != second->row ? first->row < second->row : first->burst < second->burst;
}

/* The host's time of a row's death, or NaN if its own time is not between `own_from` and the query's. */
static brio_result time_of_death(const brio_emitter *source, size_t row, double own_from, double to, double *out,
                                 brio_error *error) {
    const brio_store *store = &source->store;
    const brio_particle_query *query = &source->query;
    double span =
        brio_min((double)brio_store_at(store, COLUMN_LIFE, row), (double)brio_store_at(store, COLUMN_CUT, row));
    span = brio_max(span - (double)brio_store_at(store, COLUMN_AHEAD, row), 0);
    *out = store->birth[row] + span / query->scale;
    if (!store->has_own) return BRIO_OK;
    double own = store->own[row] + span;
    *out = (double)NAN;
    if (own < own_from - MARGIN || own > query->time) return BRIO_OK;
    BRIO_TRY(brio_pace_moment(&source->schedule.pace, own, to, to, out, error));
    *out = brio_max(*out, store->birth[row]);
    return BRIO_OK;
}

static brio_result add_death_bursts(brio_emitter *emitter, brio_death_burst death, double from, double to,
                                    size_t *count, brio_error *error) {
    const brio_schedule *schedule = &emitter->schedule;
    double start = death.death_time - emitter->source_offset;
    if (emitter->convert_time) {
        start = emitter->convert_time(emitter->desc.user, death.death_time, false);
        if (brio_emitter_source_time(emitter, start) < death.death_time - MARGIN)
            return BRIO_OK; /* it was paused then */
    }
    for (; death.burst < schedule->burst_count; death.burst++) {
        death.time = start + schedule->bursts[death.burst].time / schedule->pace.scale;
        if (death.time > to) break;
        bool on = false;
        bool too_early = (emitter->convert_time ? emitter->desc.loop == 0 : emitter->source_offset > 0) &&
                         death.time < 0; /* it came later than its source */
        if (death.time > from && !too_early && schedule->bursts[death.burst].count > 0) {
            BRIO_TRY(brio_schedule_is_on(&emitter->schedule, death.time, &on, error));
        }
        if (!on) continue;
        if (*count == BRIO_MAX_PARTICLES) return brio_too_many_particles(error);
        BRIO_TRY(brio_grow(&emitter->desc.allocator, &emitter->death_bursts, &emitter->death_burst_capacity, *count + 1,
                           sizeof death, error));
        emitter->death_bursts[(*count)++] = death;
    }
    return BRIO_OK;
}

static brio_result list_deaths(brio_emitter *emitter, brio_emitter *source, size_t age, double from, double to,
                               size_t *count, brio_error *error) {
    const brio_schedule *schedule = &emitter->schedule;
    double earliest = from - brio_schedule_last_burst(schedule) / schedule->pace.scale - MARGIN, own_from;
    double latest = brio_emitter_source_time(emitter, to);
    earliest = brio_emitter_source_time(emitter, earliest);
    BRIO_TRY(brio_emitter_cover(source, earliest - MARGIN * source->style.longest_life, latest, error));
    BRIO_TRY(brio_pace_own(&source->schedule.pace, earliest, &own_from, error));
    for (size_t row = source->store.first; row < source->query_end; row++) {
        brio_death_burst death = {.source = source, .age = age, .row = row};
        BRIO_TRY(time_of_death(source, row, own_from, latest, &death.death_time, error));
        if (death.death_time >= earliest) BRIO_TRY(add_death_bursts(emitter, death, from, to, count, error));
    }
    return BRIO_OK;
}

brio_result brio_list_death_bursts(brio_emitter *emitter, double from, double to, size_t *count, brio_error *error) {
    *count = 0;
    from = brio_max(from, emitter->schedule.after);
    to = brio_min(to, emitter->schedule.until);
    if (emitter->schedule.burst_count == 0 || from >= to) return BRIO_OK;
    size_t age = 0;
    for (brio_emitter *source = emitter->desc.at_death_of; source; source = source->earlier) {
        BRIO_TRY(list_deaths(emitter, source, age++, from, to, count, error));
    }
    brio_sort(emitter->death_bursts, *count, sizeof *emitter->death_bursts, death_burst_before);
    return BRIO_OK;
}

brio_result brio_death_of(const brio_death_burst *death_burst, brio_death *out, brio_error *error) {
    const brio_emitter *source = death_burst->source;
    const brio_store *store = &source->store;
    brio_particle_query query = source->query;
    query.style = brio_emitter_style_of(source, death_burst->row);
    query.dying = true;
    query.lag = HUGE_VALF;
    query.time = death_burst->death_time;
    if (store->has_own) BRIO_TRY(brio_pace_own(&source->schedule.pace, query.time, &query.time, error));
    brio_particle_block block;
    brio_particle_kernel_scalar()->evaluate(&query, death_burst->row, death_burst->row + 1, &block);

    brio_transform pose = brio_transform_identity();
    double time = brio_emitter_seen_time(source, death_burst->death_time);
    if (source->desc.local) BRIO_TRY(brio_emitter_pose(source, time, &pose, error));
    *out = (brio_death){
        brio_transform_point(&pose, (brio_vec2){(double)block.x[0], (double)block.y[0]}),
        brio_transform_vector(&pose, (brio_vec2){(double)block.velocity_x[0], (double)block.velocity_y[0]}),
        {block.color[0][0], block.color[1][0], block.color[2][0], 1},
        (uint64_t)brio_store_at(store, COLUMN_KEY, death_burst->row) << 24 |
            (uint64_t)brio_store_at(store, COLUMN_KEY + 1, death_burst->row),
    };
    return BRIO_OK;
}
