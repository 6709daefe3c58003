/* An emitter keeps its store filled for the time asked, and turns particles into quads. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "draw/quad.h"
#include "motion/signal.h"
#include "particles/dot.h"
#include "particles/particle.h"
#include "particles/schedule.h"
#include "particles/spread.h"

#include <math.h>
#include <string.h>

struct brio_emitter {
    brio_emitter_desc desc;
    brio_birth birth; /* it owns the stops */
    brio_schedule schedule;
    brio_image *dot; /* if the descriptor's image is our own */
    float aspect;
    double stop;
    bool unrolled;

    brio_store store;
    double from, to; /* the store holds every birth after `from` and up to `to` */

    brio_particle *alive;
    size_t alive_count, alive_capacity;
    double alive_time; /* NaN when the list is out of date */
    bool busy;
};

enum { LIFELONG = 4 };

/* The spreads that may have stops. */
static brio_spread *lifelong(brio_birth *birth, int index) {
    brio_spread *const spreads[LIFELONG] = {&birth->width, &birth->height, &birth->color, &birth->alpha};
    return spreads[index];
}

static brio_result set_up(brio_emitter *emitter, brio_error *error) {
    brio_emitter_desc *desc = &emitter->desc;
    BRIO_TRY(brio_check_range("shape", desc->shape, 0, BRIO_SHAPE_SQUARE, error));
    if (desc->loop != 0) BRIO_TRY(brio_check_range("loop", desc->loop, 1e-3, HUGE_VAL, error));
    if (desc->birth && (desc->birth_size == 0 || desc->birth_size > sizeof(brio_birth))) {
        return BRIO_INVALID(error, "birth_size is %zu; use the descriptor's macro", desc->birth_size);
    }
    brio_birth given = {0};
    if (desc->birth) memcpy(&given, desc->birth, desc->birth_size);
    BRIO_TRY(brio_birth_complete(&given, error));
    emitter->birth = given;
    for (int i = 0; i < LIFELONG; i++) lifelong(&emitter->birth, i)->stops = NULL; /* not ours to free, so far */
    for (int i = 0; i < LIFELONG; i++) {
        BRIO_TRY(brio_spread_own(lifelong(&given, i), &desc->allocator, error));
        *lifelong(&emitter->birth, i) = *lifelong(&given, i);
    }
    if (!desc->image && desc->shape == BRIO_SHAPE_SOFT) {
        BRIO_TRY(brio_soft_dot_create(&desc->allocator, &emitter->dot, error));
        desc->image = emitter->dot;
    }
    emitter->aspect = desc->image ? (float)brio_image_height(desc->image) / (float)brio_image_width(desc->image) : 1;
    return brio_schedule_init(&emitter->schedule, desc, error);
}

brio_result brio_emitter_create(const brio_emitter_desc *desc, brio_emitter **out, brio_error *error) {
    *out = NULL;
    brio_emitter_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "emitter", error));
    brio_emitter *emitter = brio_allocate(&given.allocator, 1, sizeof *emitter);
    if (!emitter) return BRIO_NO_MEMORY(error);
    emitter->desc = given;
    emitter->stop = HUGE_VAL;
    emitter->from = emitter->to = -HUGE_VAL;
    emitter->alive_time = (double)NAN;
    brio_result result = set_up(emitter, error);
    if (result != BRIO_OK) {
        brio_emitter_destroy(emitter);
        return brio_within(error, result, "emitter");
    }
    *out = emitter;
    return BRIO_OK;
}

void brio_emitter_destroy(brio_emitter *emitter) {
    if (!emitter) return;
    brio_allocator allocator = emitter->desc.allocator;
    for (int i = 0; i < LIFELONG; i++) brio_spread_release(lifelong(&emitter->birth, i), &allocator);
    brio_schedule_release(&emitter->schedule, &allocator);
    brio_store_release(&emitter->store, &allocator);
    brio_image_destroy(emitter->dot);
    brio_free(&allocator, emitter->alive);
    brio_free(&allocator, emitter);
}

/* Asks the host for the pose and the values at a birth. */
static brio_result consult(brio_emitter *emitter, double time, brio_transform *pose, brio_birth *birth,
                           brio_error *error) {
    BRIO_TRY(emitter->desc.at_birth(emitter->desc.user, time, pose, birth, error));
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "changed" only costs the checks below
    if (memcmp(birth, &emitter->birth, sizeof *birth) == 0) return BRIO_OK;
    /* The seek window and the later ages are computed from the emitter's own values, so these must not differ. */
    birth->life = emitter->birth.life;
    for (int i = 0; i < LIFELONG; i++) {
        const brio_spread *own = lifelong(&emitter->birth, i);
        brio_spread *given = lifelong(birth, i);
        if (own->stop_count || given->stop_count || !own->type || !given->type) *given = *own;
    }
    return brio_birth_complete(birth, error);
}

static brio_result arrive(void *user, const brio_arrival *arrival, brio_error *error) {
    brio_emitter *emitter = user;
    brio_transform pose = brio_transform_identity();
    brio_birth birth;
    memcpy(&birth, &emitter->birth, sizeof birth);
    double time = emitter->unrolled ? arrival->time : arrival->loop_time;
    if (emitter->desc.at_birth) BRIO_TRY(consult(emitter, time, &pose, &birth, error));
    BRIO_TRY(brio_store_reserve(&emitter->store, 1, &emitter->desc.allocator, error));
    brio_particle_bear(&emitter->store, &birth, &pose, emitter->aspect, arrival->time,
                       brio_hash(emitter->desc.seed, arrival->number));
    return BRIO_OK;
}

/* Makes the store hold every particle that can be alive at `time`. */
static brio_result fill_store(brio_emitter *emitter, double time, brio_error *error) {
    brio_store *store = &emitter->store;
    const brio_range *life = &emitter->birth.life.range;
    double from = time - brio_max((double)life->low[0], (double)life->high[0]);
    double to = brio_max(brio_min(time, emitter->stop) + BRIO_INSTANT, from), count;
    BRIO_TRY(brio_schedule_estimate(&emitter->schedule, from, to, &count, error));
    if (!(count <= BRIO_MAX_PARTICLES)) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "%.0f particles are born within one life; the limit is %d", count,
                         BRIO_MAX_PARTICLES);
    }
    if (from < emitter->from || from > emitter->to) {
        store->first = store->end = 0;
        emitter->to = from;
    }
    emitter->from = from;
    while (store->first < store->end && store->birth[store->first] <= from) store->first++;
    if (to <= emitter->to) return BRIO_OK;

    size_t missing = (size_t)brio_max(count - (double)(store->end - store->first), 0);
    BRIO_TRY(brio_store_reserve(store, missing, &emitter->desc.allocator, error));
    double filled = emitter->to;
    emitter->to = -HUGE_VAL; /* so that the next call starts afresh if this one fails half way */
    BRIO_TRY(brio_schedule_visit(&emitter->schedule, filled, to, arrive, emitter, error));
    emitter->to = to;
    return BRIO_OK;
}

static brio_result seek(brio_emitter *emitter, double time, brio_error *error) {
    BRIO_TRY(brio_check_range("the time", time, -1e9, 1e9, error));
    if (emitter->busy) return BRIO_INVALID(error, "the emitter's births depend on its own particles");
    if (!emitter->unrolled) time = brio_loop_time(time, emitter->desc.loop);
    if (time == emitter->alive_time) return BRIO_OK;
    emitter->alive_time = (double)NAN;
    emitter->busy = true;
    brio_result result = fill_store(emitter, time, error);
    emitter->busy = false;
    BRIO_TRY(result);
    BRIO_TRY(brio_grow(&emitter->desc.allocator, &emitter->alive, &emitter->alive_capacity,
                       emitter->store.end - emitter->store.first, sizeof *emitter->alive, error));
    emitter->alive_count = brio_particles_at(&emitter->store, &emitter->birth, time, emitter->alive);
    emitter->alive_time = time;
    return BRIO_OK;
}

void brio_emitter_forget(brio_emitter *emitter, double time) {
    brio_store *store = &emitter->store;
    brio_integral_forget(emitter->schedule.emitted, time);
    time -= BRIO_UNSETTLED_TICKS / emitter->schedule.tick_rate;
    emitter->to = brio_min(emitter->to, time);
    while (store->first < store->end && store->birth[store->end - 1] > emitter->to) store->end--;
    emitter->alive_time = (double)NAN;
}

void brio_emitter_inherit(brio_emitter *emitter, brio_emitter *old) {
    brio_integral *fresh = emitter->schedule.emitted;
    emitter->schedule.emitted = old->schedule.emitted;
    old->schedule.emitted = fresh;
}

void brio_emitter_stop(brio_emitter *emitter, double time) {
    if (time != emitter->stop) brio_emitter_forget(emitter, time);
    emitter->stop = time;
}

void brio_emitter_unroll(brio_emitter *emitter) {
    if (!emitter->unrolled) brio_emitter_forget(emitter, -HUGE_VAL);
    emitter->unrolled = true;
}

brio_result brio_emitter_particles(brio_emitter *emitter, double time, const brio_particle **particles, size_t *count,
                                   brio_error *error) {
    *particles = NULL;
    *count = 0;
    BRIO_TRY(seek(emitter, time, error));
    *particles = emitter->alive;
    *count = emitter->alive_count;
    return BRIO_OK;
}

brio_result brio_emitter_draw(brio_emitter *emitter, double time, const brio_pen *pen, brio_draw_list *list,
                              brio_error *error) {
    BRIO_TRY(seek(emitter, time, error));
    BRIO_TRY(brio_draw_list_reserve(list, emitter->alive_count, error));
    brio_quad model = brio_pen_quad(pen, emitter->desc.image, (brio_rect){0});
    if (!emitter->desc.image && emitter->desc.shape == BRIO_SHAPE_DISC) model.flags |= BRIO_QUAD_ELLIPSE;
    for (size_t i = 0; i < emitter->alive_count; i++) {
        const brio_particle *particle = &emitter->alive[i];
        brio_transform place = brio_transform_make((brio_vec2){(double)particle->x, (double)particle->y},
                                                   (double)particle->angle, (brio_vec2){1, 1});
        place = brio_transform_multiply(&pen->transform, &place);
        brio_color color = brio_color_premultiply(particle->color, 1);
        brio_quad *quad = &list->quads[list->count++];
        *quad = model;
        brio_quad_set_transform(quad, &place);
        quad->box = (brio_box){-particle->width / 2, -particle->height / 2, particle->width / 2, particle->height / 2};
        quad->color = (brio_color){model.color.r * color.r, model.color.g * color.g, model.color.b * color.b,
                                   model.color.a * color.a};
    }
    return BRIO_OK;
}
