/* Both engines emit capacity / lifespan particles a second into a pool, and differ in what they do when it is full. */
#include "assets/effect/designer.h"

#include "base/number.h"

#include <math.h>

#define PLIST_STEP_RATE 240
#define PEX_CAPACITY 16383
#define PEX_LIFESPAN 0.01
#define SLACK 1e-9 /* so that what is whole, but for rounding, counts as whole */

typedef struct clocks {
    double turn;   /* the number of this step */
    double credit; /* particles that are due */
} clocks;

static double draw_life(const brio_designer_pool *pool, uint64_t seed, uint64_t number) {
    double random = 2 * brio_hash_unit(brio_hash(~seed, number)) - 1;
    return brio_clamp(pool->lifespan + pool->variance * random, 0, BRIO_MAX_LIFE);
}

/* Nothing is emitted while the pool is full, so those birth times are skipped. */
static double next_turn(const brio_designer_pool *pool, const brio_cadence_step *step, double rate) {
    clocks *now = step->state;
    now->turn++;
    if (step->alive >= pool->capacity) now->turn = brio_max(now->turn, ceil(brio_cadence_next_death(step) * rate));
    return now->turn / rate;
}

/* The emission counter does not grow while the pool is full. A lifespan of 0 fills the pool in every step. */
static brio_result step_plist(const void *user, brio_cadence_step *step, brio_error *error) {
    const brio_designer_pool *pool = user;
    clocks *now = step->state;
    double room = pool->capacity - step->alive, count = room;
    if (pool->capacity == 0 || pool->lifespan < 0 || pool->lifespan + pool->variance == 0) return BRIO_OK;
    if (pool->lifespan > 0 && room > 0) {
        now->credit += pool->capacity / pool->lifespan / PLIST_STEP_RATE;
        count = brio_min(room, floor(now->credit + SLACK));
        now->credit -= count;
    }
    for (int64_t i = 0; i < (int64_t)count; i++) {
        double life = draw_life(pool, step->seed, step->born);
        double time = step->start + ((double)i + 0.5) / count / PLIST_STEP_RATE;
        BRIO_TRY(
            brio_cadence_bear(step, &(brio_cadence_birth){time, time, step->start + life - SLACK, (float)life}, error));
    }
    double next = next_turn(pool, step, PLIST_STEP_RATE);
    if (next <= pool->duration) step->next = next;
    return BRIO_OK;
}

/* A birth that finds no room, or draws a life of 0, is lost. */
static brio_result step_pex(const void *user, brio_cadence_step *step, brio_error *error) {
    const brio_designer_pool *pool = user;
    if (step->start >= pool->duration) return BRIO_OK;
    double life = draw_life(pool, step->seed, (uint64_t)((const clocks *)step->state)->turn), time = step->start;
    if (step->alive < pool->capacity && life > 0) {
        BRIO_TRY(brio_cadence_bear(step, &(brio_cadence_birth){time, time, time + life - SLACK, (float)life}, error));
    }
    if (pool->capacity > 1) step->next = next_turn(pool, step, (pool->capacity - 1) / pool->lifespan);
    return BRIO_OK;
}

static void schedule(const brio_designer_pool *pool, brio_effect_layer *layer) {
    layer->cadence.state_size = sizeof(clocks);
    layer->cadence.longest_life = brio_clamp(pool->lifespan + pool->variance, 0, BRIO_MAX_LIFE);
    layer->cadence.user = pool;
    /* To the end of the step in which the duration runs out. */
    if (isfinite(pool->duration)) layer->desc.duration = brio_max(pool->duration, 0) + 1.0 / PLIST_STEP_RATE;
}

void brio_plist_schedule(brio_designer_pool *pool, brio_effect_layer *layer) {
    if (pool->duration == -1) pool->duration = HUGE_VAL;
    layer->cadence.step = step_plist;
    schedule(pool, layer);
}

void brio_pex_schedule(brio_designer_pool *pool, brio_effect_layer *layer) {
    if (pool->duration < 0) pool->duration = HUGE_VAL;
    pool->capacity = brio_min(pool->capacity, PEX_CAPACITY);
    pool->lifespan = brio_max(pool->lifespan, PEX_LIFESPAN);
    layer->cadence.step = step_pex;
    schedule(pool, layer);
}
