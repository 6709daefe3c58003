/* Keeping the store filled for the times that are asked for.
 *
 * Ghost trails and sub-emitters go back a little in every frame. The emitter learns how far, and lags that much behind
 * in dropping its dead and in storing steps. That changes what a frame costs, and never its bits. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

#define LONGEST_LAG 1.0    /* seconds; to go further is a seek */
#define LAG_MEMORY 0.5     /* seconds of play after which a lag that was not needed is given up */
#define DEAD_KEPT 0.05     /* seconds, on top of the lag */
#define OLDEST_STEPPED 1e5 /* seconds; a float counts steps exactly up to a little more */

static double note_lag(brio_window *window, double from, double to) {
    if (window->furthest - from > LONGEST_LAG || to - window->furthest > LONGEST_LAG) {
        window->furthest = window->lag_since = to;
        window->lags[0] = window->lags[1] = 0;
    }
    window->lags[0] = brio_max(window->lags[0], brio_min(window->furthest - from, LONGEST_LAG));
    window->furthest = brio_max(window->furthest, to);
    if (window->furthest - window->lag_since > LAG_MEMORY) {
        window->lag_since = window->furthest;
        window->lags[1] = window->lags[0];
        window->lags[0] = 0;
    }
    return brio_max(window->lags[0], window->lags[1]);
}

/* Where lives differ, dead rows lie among the living, and every frame would read them. About as many die as are born,
 * so compacting when an eighth of the rows are new costs eight moved rows per birth. */
static bool needs_compacting(const brio_store *store) {
    bool mixed = store->columns[COLUMN_LIFE] || store->columns[COLUMN_CUT] || store->columns[COLUMN_AHEAD];
    return mixed && store->appended > (store->end - store->first) / 8;
}

/* Drops the particles that are dead by `time`: always those at the front, and now and then the others. */
static brio_result drop_dead(brio_emitter *emitter, double time, brio_error *error) {
    brio_store *store = &emitter->store;
    const brio_pace *pace = &emitter->schedule.pace;
    brio_particle_query query = {
        .store = store, .births = brio_store_births(store), .time = time, .scale = pace->scale};
    if (time <= emitter->window.valid_from) return BRIO_OK;
    emitter->window.valid_from = time;
    if (store->has_own) BRIO_TRY(brio_pace_own(pace, time, &query.time, error));
    for (size_t *row = &store->first; *row < store->end; ++*row) {
        float age = (float)((query.time - query.births[*row]) * query.scale) + brio_store_at(store, COLUMN_AHEAD, *row);
        if (age < brio_store_at(store, COLUMN_LIFE, *row) && age < brio_store_at(store, COLUMN_CUT, *row)) break;
    }
    if (!needs_compacting(store)) return BRIO_OK;
    /* One that is born later stays even if it has no life, since its death is still to come. */
    size_t row = store->first, born = brio_store_after(store, time), kept = 0;
    for (; row + BRIO_BLOCK_ROWS <= born; row += BRIO_BLOCK_ROWS) kept += emitter->kernel->compact(&query, row, kept);
    brio_store_close_gap(store, kept, row);
    store->appended = 0;
    return BRIO_OK;
}

static brio_result start_afresh(brio_emitter *emitter, double time, brio_error *error) {
    emitter->store.first = emitter->store.end = 0;
    emitter->window.valid_from = time;
    emitter->window.committed = -HUGE_VAL;
    brio_variants_vacate(&emitter->variants);
    return brio_emitter_reach(emitter, time, 0, &emitter->window.filled, error);
}

/* Whether every stored particle is dead by `time`, and some of the births still to be filled in would be too. */
static brio_result left_behind(const brio_emitter *emitter, double time, bool *out, brio_error *error) {
    const brio_pace *pace = &emitter->schedule.pace;
    double filled = emitter->window.filled, own_filled, own;
    *out = time < emitter->window.valid_from || filled == -HUGE_VAL;
    if (*out || filled >= time) return BRIO_OK;
    BRIO_TRY(brio_pace_own(pace, filled, &own_filled, error));
    BRIO_TRY(brio_pace_own(pace, time, &own, error));
    *out = own - own_filled > emitter->style.longest_life && time - filled > 2 * DEAD_KEPT;
    return BRIO_OK;
}

static brio_result fill_store(brio_emitter *emitter, double from, double to, double lag, brio_error *error) {
    brio_store *store = &emitter->store;
    brio_window *window = &emitter->window;
    bool fresh;
    double count = 0;
    BRIO_TRY(left_behind(emitter, from, &fresh, error));
    if (!fresh) {
        BRIO_TRY(drop_dead(emitter, brio_min(from, window->furthest - lag) - DEAD_KEPT, error));
        if (to <= window->filled) return BRIO_OK;
        BRIO_TRY(brio_schedule_estimate(&emitter->schedule, window->filled, to, &count, error));
        fresh = count + (double)(store->end - store->first) > BRIO_MAX_PARTICLES;
    }
    if (fresh) {
        BRIO_TRY(start_afresh(emitter, from, error));
        BRIO_TRY(brio_schedule_estimate(&emitter->schedule, window->filled, to, &count, error));
    }
    if (!(count <= BRIO_MAX_PARTICLES)) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "%.3g particles are born within one life; the limit is %d", count,
                         BRIO_MAX_PARTICLES);
    }
    BRIO_TRY(brio_store_reserve(store, (size_t)count, &emitter->desc.allocator, error));
    BRIO_TRY(brio_emitter_fill(emitter, window->filled, to, error));
    window->filled = to;
    return BRIO_OK;
}

/* In a loop the steps come out even, and each wave of the turbulence makes whole turns. */
static brio_result set_grid(brio_emitter *emitter, brio_error *error) {
    static const double speeds[BRIO_EDDIES] = {0.61, -0.83, 1.07, -1.31};
    const brio_emitter_desc *desc = &emitter->desc;
    double loop = emitter->schedule.drifts ? emitter->schedule.own_loop : 0;
    if (desc->loop > 0 && loop == 0) BRIO_TRY(brio_pace_own(&emitter->schedule.pace, desc->loop, &loop, error));
    const brio_step_grid grid = emitter->log.grid = brio_step_grid_for(loop);
    emitter->query.step_rate = (float)grid.rate;
    emitter->query.step = 1 / emitter->query.step_rate;
    for (int i = 0; i < BRIO_EDDIES; i++) {
        double speed = speeds[i] / (desc->turbulence_period > 0 ? desc->turbulence_period : 4);
        if (loop > 0) speed = floor(speed * loop + 0.5) / loop;
        emitter->query.eddy_turns[i] = speed / grid.rate;
    }
    return BRIO_OK;
}

static brio_result check_steps(const brio_emitter *emitter, double oldest, double committed, brio_error *error) {
    const brio_particle_query *query = &emitter->query;
    double own = query->time * query->scale, rows = (double)(emitter->query_end - emitter->store.first);
    double behind = committed <= own ? own - brio_max(oldest, committed) : own - oldest;
    if (brio_min(own - oldest, emitter->style.longest_life) > OLDEST_STEPPED) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "its particles move in steps, and the limit for their age is %g s",
                         OLDEST_STEPPED);
    }
    double steps = rows * brio_min(behind, emitter->style.longest_life) * BRIO_STEP_RATE / 2;
    if (steps <= BRIO_MAX_PARTICLE_STEPS) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "its particles need %.3g steps to get there; the limit is %g at a time",
                     steps, BRIO_MAX_PARTICLE_STEPS);
}

static brio_result prepare_steps(brio_emitter *emitter, double time, double lag, brio_error *error) {
    const brio_emitter_desc *desc = &emitter->desc;
    const brio_pace *pace = &emitter->schedule.pace;
    brio_particle_query *query = &emitter->query;
    brio_window *window = &emitter->window;
    double own = query->time * query->scale, oldest = query->births[emitter->store.first] * query->scale;
    double commit = window->furthest - lag - (desc->surroundings_at ? 1 / pace->tick_rate : 0), own_commit = -HUGE_VAL;
    if (isfinite(window->committed)) BRIO_TRY(brio_pace_own(pace, window->committed, &own_commit, error));
    BRIO_TRY(check_steps(emitter, oldest, own_commit, error));
    BRIO_TRY(brio_pace_own(pace, commit, &own_commit, error));
    query->lag = (float)brio_max(own - own_commit, 0);
    window->committed = brio_max(window->committed, brio_min(commit, time));

    int end = emitter->style.surrounded ? COLUMN_COUNT : COLUMN_STATE_HELD_X;
    for (int column = COLUMN_STEPS; column < end; column++) {
        BRIO_TRY(brio_store_vary(&emitter->store, column, &desc->allocator, error));
    }
    BRIO_TRY(set_grid(emitter, error));
    double first = brio_step_of(&emitter->log.grid, oldest), last = brio_step_of(&emitter->log.grid, own);
    return brio_surroundings_cover(&emitter->log, &emitter->schedule, emitter->unrolled, first, last, time, error);
}

static brio_result cover(brio_emitter *emitter, double from, double to, brio_error *error) {
    brio_store *store = &emitter->store;
    const brio_style *style = &emitter->style;
    double lag = note_lag(&emitter->window, from, to);
    BRIO_TRY(fill_store(emitter, from, to + BRIO_INSTANT, lag, error));
    emitter->query_end = brio_store_after(store, to + BRIO_INSTANT);
    emitter->query = (brio_particle_query){
        .style = style,
        .store = store,
        .log = &emitter->log,
        .births = brio_store_births(store),
        .time = to,
        .scale = emitter->schedule.pace.scale,
        .stepped = style->driven || emitter->variants.driven || style->surrounded ||
                   brio_store_may_differ(store, COLUMN_RADIAL, 0) ||
                   brio_store_may_differ(store, COLUMN_TANGENTIAL, 0) ||
                   brio_store_may_differ(store, COLUMN_TURBULENCE, 0),
    };
    if (store->has_own) BRIO_TRY(brio_pace_own(&emitter->schedule.pace, to, &emitter->query.time, error));
    return emitter->query.stepped && emitter->query_end > store->first ? prepare_steps(emitter, to, lag, error)
                                                                       : BRIO_OK;
}

brio_result brio_emitter_cover(brio_emitter *emitter, double from, double to, brio_error *error) {
    if (emitter->busy) return BRIO_INVALID(error, "the emitter's births depend on its own particles");
    emitter->query_time = (double)NAN;
    emitter->busy = true;
    brio_result result = cover(emitter, from, to, error);
    emitter->busy = false;
    if (result != BRIO_OK) emitter->window.valid_from = HUGE_VAL; /* so that the next call starts afresh */
    return result;
}
