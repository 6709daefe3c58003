#include "motion/integral.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>

enum {
    /* Pieces of an eased segment. The corners of every bounce lie on multiples of 1/22, so each piece is smooth, and
     * the polynomial eases integrate exactly. */
    PANELS = 44,
    CHECKPOINTS = 512,
    RECENT = 128,
    MAX_TICKS_AT_ONCE = 1 << 24 /* 38 hours at 120 a second */
};

/* Keys: one pass is cut into smooth pieces, with the integral up to the start of each. */
typedef struct knot {
    double time, sum;
} knot;

/* A function: the running sum of its values at the middle of each tick. Summing again from a checkpoint repeats the
 * same additions, and so gives the same bits. */
typedef struct grid {
    double checkpoints[CHECKPOINTS]; /* at every `stride` ticks; the stride doubles when they run out */
    int64_t checkpoint_count, stride;
    double recent[RECENT]; /* a ring of the sums from tick `first` to tick `last` */
    int64_t first, last;
} grid;

struct brio_integral {
    brio_allocator allocator;
    brio_integrand of;
    bool busy;
    bool loop_known;
    double loop_sum;
    size_t knot_count;
    knot *knots; /* these or the grid lie behind the struct */
    grid *ticks;
    brio_integral *before; /* of the prelude */
    double lag;            /* that one evaluates its function this much earlier */
};

static double counted(const brio_integral *integral, double value) {
    return integral->of.positive ? brio_max(value, 0) : value;
}

static double keyed(const brio_integral *integral, double time) {
    return counted(integral, brio_keys_value(&integral->of.signal->as.keys, BRIO_TYPE_NUMBER, time).as.number);
}

/* Three-point Gauss-Legendre, arranged so that a constant comes out exactly. */
static double piece(const brio_integral *integral, double from, double to) {
    double middle = (from + to) / 2, reach = (to - from) * 0.3872983346207417, centre = keyed(integral, middle);
    double bend = (keyed(integral, middle - reach) - centre) + (keyed(integral, middle + reach) - centre);
    return (to - from) * (centre + bend * (5.0 / 18));
}

static size_t panels_of(const brio_stored_key *key) {
    if (key->ease.curve == BRIO_CURVE_LINEAR) return 2;
    return key->ease.curve == BRIO_CURVE_STEPS ? key->ease.as.steps : PANELS;
}

static void add_knot(brio_integral *integral, double time) {
    const knot *last = &integral->knots[integral->knot_count - 1];
    if (time <= last->time) return;
    integral->knots[integral->knot_count++] = (knot){time, last->sum + piece(integral, last->time, time)};
}

static void build_knots(brio_integral *integral, const brio_keys *keys) {
    integral->knot_count = 1;
    add_knot(integral, keys->items[0].time);
    for (size_t i = 1; i < keys->count; i++) {
        const brio_stored_key *from = &keys->items[i - 1], *to = &keys->items[i];
        double a = from->numbers[0], b = to->numbers[0];
        if (to->ease.curve != BRIO_CURVE_LINEAR) {
            size_t panels = panels_of(to);
            for (size_t j = 1; j < panels; j++) {
                add_knot(integral, brio_lerp(from->time, to->time, (double)j / (double)panels));
            }
        } else if (a * b < 0) {
            add_knot(integral, brio_lerp(from->time, to->time, a / (a - b))); /* the corner of a clamped rate */
        }
        add_knot(integral, to->time);
    }
}

/* Over the keys' own time, from 0 to `time`. */
static double within_pass(const brio_integral *integral, double time) {
    size_t at = 0;
    for (size_t end = integral->knot_count; end - at > 1;) {
        size_t middle = at + (end - at) / 2;
        *(integral->knots[middle].time <= time ? &at : &end) = middle;
    }
    return integral->knots[at].sum + piece(integral, integral->knots[at].time, time);
}

/* From the start of the first pass to `time`, in the keys' own time. */
static double since_first_pass(const brio_integral *integral, double time) {
    brio_keys_place place = brio_keys_locate(&integral->of.signal->as.keys, time);
    double pass = integral->knots[integral->knot_count - 1].sum;
    double part = within_pass(integral, brio_max(place.time, 0));
    return place.passes * pass + (place.backwards ? pass - part : part) + place.held * keyed(integral, place.time);
}

static brio_result sample(const brio_integral *integral, double time, double *out, brio_error *error) {
    const brio_integrand *of = &integral->of;
    brio_value value;
    BRIO_TRY(brio_signal_at(of->signal, brio_loop_time(time, of->loop) - integral->lag, &value, error));
    if (value.type != BRIO_TYPE_NUMBER) {
        brio_fail(error, BRIO_ERROR_INVALID, "%s is %s; it must be a number", of->name, brio_type_name(value.type));
    } else if (brio_check_range(of->name, value.as.number, -1e30, 1e30, error) == BRIO_OK) {
        *out = counted(integral, value.as.number);
        return BRIO_OK;
    }
    (void)brio_signal_blame(of->signal, time, error);
    return BRIO_ERROR_SCRIPT;
}

static void keep_checkpoint(grid *ticks, double sum) {
    if (ticks->checkpoint_count == CHECKPOINTS) {
        for (size_t i = 1; i < CHECKPOINTS / 2; i++) ticks->checkpoints[i] = ticks->checkpoints[2 * i];
        ticks->checkpoint_count /= 2;
        ticks->stride *= 2;
    }
    ticks->checkpoints[ticks->checkpoint_count++] = sum;
}

/* Brings the sums at `tick` and at the tick after it into the ring. */
static brio_result reach_tick(brio_integral *integral, int64_t tick, brio_error *error) {
    grid *ticks = integral->ticks;
    int64_t nearest = tick / ticks->stride;
    if (nearest >= ticks->checkpoint_count) nearest = ticks->checkpoint_count - 1;
    if (tick < ticks->first || nearest * ticks->stride > ticks->last) {
        ticks->first = ticks->last = nearest * ticks->stride;
        ticks->recent[ticks->last % RECENT] = ticks->checkpoints[nearest];
    }
    if (tick - ticks->last > MAX_TICKS_AT_ONCE) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                         "%s is a function, and the limit for summing one is %.0f s at a time; keys have no limit",
                         integral->of.name, MAX_TICKS_AT_ONCE / integral->of.tick_rate);
    }
    while (ticks->last <= tick) {
        double value;
        BRIO_TRY(sample(integral, ((double)ticks->last + 0.5) / integral->of.tick_rate, &value, error));
        double sum = ticks->recent[ticks->last % RECENT] + value;
        ticks->recent[++ticks->last % RECENT] = sum;
        if (ticks->last - ticks->first == RECENT) ticks->first++;
        if (ticks->last == ticks->checkpoint_count * ticks->stride) keep_checkpoint(ticks, sum);
    }
    return BRIO_OK;
}

static brio_result integrate_function(brio_integral *integral, double time, double *out, brio_error *error) {
    if (integral->busy) return BRIO_INVALID(error, "%s depends on its own integral", integral->of.name);
    double place = time * integral->of.tick_rate;
    int64_t tick = (int64_t)brio_clamp(ceil(place) - 1, 0, 0x1p60); /* before 0, the first tick's value extends */
    integral->busy = true;
    brio_result result = reach_tick(integral, tick, error);
    integral->busy = false;
    BRIO_TRY(result);
    const double *recent = integral->ticks->recent;
    *out = brio_lerp(recent[tick % RECENT], recent[(tick + 1) % RECENT], place - (double)tick) / integral->of.tick_rate;
    return BRIO_OK;
}

static brio_result integrate_once(brio_integral *integral, double time, double *out, brio_error *error) {
    if (integral->ticks) return integrate_function(integral, time, out, error);
    *out = (since_first_pass(integral, time) - since_first_pass(integral, 0)) / integral->of.signal->as.keys.speed;
    return BRIO_OK;
}

brio_result brio_integral_at(brio_integral *integral, double time, double *out, brio_error *error) {
    if (!integral->of.signal) {
        *out = counted(integral, integral->of.constant) * time;
        return BRIO_OK;
    }
    if (time < 0 && integral->before) integral = integral->before;
    double loop = integral->of.loop;
    if (loop == 0 || (time >= 0 && time <= loop)) return integrate_once(integral, time, out, error);
    if (!integral->loop_known) BRIO_TRY(integrate_once(integral, loop, &integral->loop_sum, error));
    integral->loop_known = true;
    double rest = brio_wrap(time, loop);
    BRIO_TRY(integrate_once(integral, rest, out, error));
    *out += floor((time - rest) / loop + 0.5) * integral->loop_sum;
    return BRIO_OK;
}

void brio_integral_forget(brio_integral *integral, double time) {
    grid *ticks = integral->ticks;
    if (!ticks) return;
    int64_t tick = (int64_t)brio_clamp(floor(time * integral->of.tick_rate) - BRIO_UNSETTLED_TICKS, 0, 0x1p60);
    if (ticks->checkpoint_count > tick / ticks->stride) ticks->checkpoint_count = tick / ticks->stride + 1;
    if (ticks->last > tick) ticks->last = tick;
    if (ticks->first > ticks->last) {
        ticks->first = ticks->last = 0;
        ticks->recent[0] = 0;
    }
    integral->loop_known = false;
}

void brio_integral_resume(brio_integral *integral, const brio_integral *other) {
    if (!integral || !other || !integral->ticks || !other->ticks) return;
    *integral->ticks = *other->ticks;
    integral->loop_known = other->loop_known;
    integral->loop_sum = other->loop_sum;
    brio_integral_resume(integral->before, other->before);
}

brio_result brio_integral_create(const brio_integrand *integrand, const brio_allocator *allocator, brio_integral **out,
                                 brio_error *error) {
    *out = NULL;
    const brio_signal *signal = integrand->signal;
    bool function = signal && signal->type == BRIO_TYPE_NONE;
    size_t extra = function ? sizeof(grid) : 0;
    if (signal && !function) {
        if (signal->type != BRIO_TYPE_NUMBER) {
            return BRIO_INVALID(error, "each key of %s is %s; it must be a number", integrand->name,
                                brio_type_name(signal->type));
        }
        extra = 2 * sizeof(knot);
        for (size_t i = 1; i < signal->as.keys.count; i++) extra += panels_of(&signal->as.keys.items[i]) * sizeof(knot);
    }
    brio_integral *integral = brio_allocate(allocator, 1, sizeof *integral + extra);
    if (!integral) return BRIO_NO_MEMORY(error);
    integral->allocator = *allocator;
    integral->of = *integrand;
    brio_signal_retain(integrand->signal);
    if (function) {
        integral->ticks = (grid *)(integral + 1);
        integral->ticks->checkpoint_count = 1;
        integral->ticks->stride = RECENT / 2;
    } else if (signal) {
        integral->knots = (knot *)(integral + 1);
        build_knots(integral, &signal->as.keys);
    }
    if (function && integrand->prelude > 0) {
        brio_integrand looped = *integrand;
        looped.loop = integrand->prelude;
        looped.prelude = 0;
        brio_result result = brio_integral_create(&looped, allocator, &integral->before, error);
        if (result != BRIO_OK) {
            brio_integral_destroy(integral);
            return result;
        }
        integral->before->lag = looped.loop;
    }
    *out = integral;
    return BRIO_OK;
}

void brio_integral_destroy(brio_integral *integral) {
    if (!integral) return;
    brio_integral_destroy(integral->before);
    brio_signal_release(integral->of.signal);
    brio_allocator allocator = integral->allocator;
    brio_free(&allocator, integral);
}
