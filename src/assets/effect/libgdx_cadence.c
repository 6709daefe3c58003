/* When and where libGDX emits particles. Its clocks count whole milliseconds and lose fractions, so its counts depend
 * on the frame rate. This runs its rules at the 60 steps a second that effects' authors saw. */
#include "assets/effect/libgdx.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

#define STEP_RATE 60
#define LATE 1e-6  /* seconds after a step's start; libGDX has not made that step's births at its first instant */
#define SLACK 1e-9 /* so that what is whole, but for rounding, counts as whole */
#define FARTHEST 1e14

/* The draws that a cycle or a particle makes. A curve takes two. */
enum {
    DELAY,
    DURATION,
    X_OFFSET,
    Y_OFFSET,
    ACROSS,
    ALONG,
    EMISSION = 6,
    LIFE = 8,
    OFFSET = 10,
    WIDTH = 12,
    HEIGHT = 14
};

/* In milliseconds. */
typedef struct clocks {
    uint64_t steps, cycles;
    double delay, duration;
    double delayed, elapsed;
    double credit;
    bool has_emitted;
} clocks;

double brio_gdx_keys_at(const brio_gdx_keys *keys, double progress) {
    if (keys->count == 0) return 0;
    size_t next = 1;
    for (size_t end = keys->count; next < end;) {
        size_t middle = next + (end - next) / 2;
        if (keys->timeline[middle] <= progress) {
            next = middle + 1;
        } else {
            end = middle;
        }
    }
    double value = keys->values[(next - 1) * keys->stride], start = keys->timeline[next - 1];
    if (next == keys->count || keys->timeline[next] - start < SLACK) return value;
    return brio_lerp(value, keys->values[next * keys->stride], (progress - start) / (keys->timeline[next] - start));
}

static double draw(uint64_t key, uint64_t which) {
    return brio_hash_unit(brio_hash(key, which));
}

static double draw_between(const double ends[2], uint64_t key, uint64_t which) {
    return ends[0] == ends[1] ? ends[0] : ends[0] + (ends[1] - ends[0]) * draw(key, which);
}

typedef struct roll {
    double low, rise; /* their sum is the curve's value */
} roll;

static roll roll_curve(const brio_gdx_curve *curve, uint64_t key, uint64_t which, bool whole, double progress) {
    double low = draw_between(curve->low, key, which), high = draw_between(curve->high, key, which + 1);
    if (whole) low = trunc(low), high = trunc(high);
    return (roll){low, (curve->relative ? high : high - low) * brio_gdx_keys_at(&curve->keys, progress)};
}

static uint64_t cycle_key(const brio_cadence_step *step) {
    return brio_hash(~step->seed, 2 * ((const clocks *)step->state)->cycles);
}

static uint64_t particle_key(const brio_cadence_step *step) {
    return brio_hash(~step->seed, 2 * step->born + 1);
}

static double progress_of(const clocks *now) {
    return now->duration > 0 ? brio_max(now->elapsed / now->duration, 0) : HUGE_VAL;
}

static double milliseconds(const brio_gdx_curve *curve, uint64_t which, const brio_cadence_step *step) {
    uint64_t key = curve->independent ? particle_key(step) : cycle_key(step);
    roll rolled = roll_curve(curve, key, which, true, progress_of(step->state));
    return brio_clamp(rolled.low + trunc(rolled.rise), 0, BRIO_MAX_LIFE * 1000);
}

static double extent(const brio_gdx_curve *curve, uint64_t which, const brio_cadence_step *step) {
    roll rolled = roll_curve(curve, cycle_key(step), which, false, progress_of(step->state));
    return brio_clamp(rolled.low + rolled.rise, -FARTHEST, FARTHEST);
}

/* As fractions of the shape's width and height. */
static brio_vec2 place_in_shape(const brio_gdx_emitter *emitter, uint64_t key, brio_cadence_birth *birth) {
    double across = draw(key, ACROSS), along = draw(key, ALONG), radius = sqrt(along) / 2, degrees = across * 360;
    if (emitter->shape == BRIO_GDX_LINE) return (brio_vec2){along, along};
    if (emitter->shape == BRIO_GDX_SQUARE) return (brio_vec2){across - 0.5, along - 0.5};
    if (emitter->edges) {
        if (emitter->side != BRIO_GDX_BOTH) degrees = across * (emitter->side == BRIO_GDX_TOP ? -179 : 179);
        radius = 0.5;
        birth->direction = (float)degrees;
        birth->directed = !brio_gdx_varies(&emitter->angle);
    }
    brio_vec2 way = brio_direction(degrees);
    return (brio_vec2){way.x * radius, way.y * radius};
}

static void place(const brio_gdx_emitter *emitter, const brio_cadence_step *step, brio_cadence_birth *birth) {
    uint64_t key = particle_key(step);
    birth->x = (float)draw_between(emitter->x_offset.low, key, X_OFFSET);
    birth->y = (float)draw_between(emitter->y_offset.low, key, Y_OFFSET);
    if (emitter->shape == BRIO_GDX_POINT) return;
    double width = extent(&emitter->spawn_width, WIDTH, step), height = extent(&emitter->spawn_height, HEIGHT, step);
    if (emitter->shape == BRIO_GDX_ELLIPSE && (width == 0 || height == 0)) return;
    brio_vec2 fraction = place_in_shape(emitter, key, birth);
    birth->x += (float)(fraction.x * width);
    birth->y += (float)(fraction.y * height);
}

/* A life counts from its step's start, so it must be over at a round time despite the late birth, and rounding. */
static float seconds_left(double life) {
    return (float)(life / 1000 * (1 - (double)FLT_EPSILON) - 2 * LATE);
}

/* As many of `wanted` as there is room for. With `trailing` they lie along the path that the emitter took to here. */
static brio_result emit_particles(const brio_gdx_emitter *emitter, brio_cadence_step *step, double wanted,
                                  bool trailing, brio_error *error) {
    int64_t count = (int64_t)brio_min(wanted, (double)emitter->most - step->alive);
    for (int64_t i = 0; i < count; i++) {
        double life = milliseconds(&emitter->life, LIFE, step);
        double age = brio_min(milliseconds(&emitter->life_offset, OFFSET, step), brio_max(life - 1, 0));
        double behind = trailing ? (double)(count - 1 - i) / (double)count / STEP_RATE : 0;
        brio_cadence_birth birth = {.time = step->start + LATE,
                                    .place_time = step->start - behind,
                                    .frees_at = step->start + (life - age) / 1000 - SLACK,
                                    .life = seconds_left(life),
                                    .age = (float)(age / 1000)};
        place(emitter, step, &birth);
        BRIO_TRY(brio_cadence_bear(step, &birth, error));
    }
    return BRIO_OK;
}

static void start_cycle(const brio_gdx_emitter *emitter, const brio_cadence_step *step) {
    clocks *now = step->state;
    now->elapsed -= now->cycles++ == 0 ? 1 : now->duration;
    now->delay = draw_between(emitter->delay.low, cycle_key(step), DELAY);
    now->duration = draw_between(emitter->duration.low, cycle_key(step), DURATION);
    now->delayed = 0;
}

static brio_result emit(const brio_gdx_emitter *emitter, brio_cadence_step *step, brio_error *error) {
    clocks *now = step->state;
    roll rolled = roll_curve(&emitter->emission, cycle_key(step), EMISSION, true, progress_of(now));
    double rate = rolled.low + rolled.rise, due = floor(now->credit * rate / 1000 + SLACK);
    if (due > 0) {
        now->credit = floor(brio_max(now->credit - due * 1000 / rate, 0) + SLACK);
        BRIO_TRY(emit_particles(emitter, step, due, true, error));
    }
    return emit_particles(emitter, step, (double)emitter->least - step->alive, false, error);
}

static brio_result take_step(const void *user, brio_cadence_step *step, brio_error *error) {
    const brio_gdx_emitter *emitter = user;
    clocks *now = step->state;
    if (now->cycles == 0) start_cycle(emitter, step);
    double passed = now->steps % 3 == 0 ? 16 : 17;
    step->next = (double)++now->steps / STEP_RATE;
    if (now->delayed < now->delay) {
        now->delayed += passed;
        return BRIO_OK;
    }
    if (!now->has_emitted) BRIO_TRY(emit_particles(emitter, step, 1, false, error));
    now->has_emitted = true;
    if (now->elapsed < now->duration) {
        now->elapsed += passed;
    } else if (emitter->continuous) {
        start_cycle(emitter, step);
    } else {
        step->next = HUGE_VAL;
        return BRIO_OK;
    }
    now->credit += passed;
    return emit(emitter, step, error);
}

/* The curve is linear in each draw and between its keys, so it is greatest at an end of each. */
static double greatest(const brio_gdx_curve *curve) {
    double most = 0;
    for (size_t i = 0; i <= curve->keys.count; i++) {
        double scaling = i < curve->keys.count ? curve->keys.values[i] : brio_gdx_keys_at(&curve->keys, 0);
        for (int ends = 0; ends < 4; ends++) {
            double low = trunc(curve->low[ends / 2]), high = trunc(curve->high[ends % 2]);
            most = brio_max(most, low + ceil((curve->relative ? high : high - low) * scaling));
        }
    }
    return most;
}

static double longer_end(const brio_gdx_curve *range) {
    return brio_max(brio_max(range->low[0], range->low[1]), 0);
}

double brio_gdx_longest_cycle(const brio_gdx_emitter *emitter) {
    return (longer_end(&emitter->delay) + longer_end(&emitter->duration)) / 1000;
}

void brio_gdx_schedule(const brio_gdx_emitter *emitter, brio_effect_layer *layer) {
    layer->cadence.state_size = sizeof(clocks);
    layer->cadence.longest_life = brio_min(greatest(&emitter->life) / 1000, BRIO_MAX_LIFE);
    layer->cadence.step = take_step;
    layer->cadence.user = emitter;
    /* The delay and the duration each last to the end of a step. */
    if (!emitter->continuous) layer->desc.duration = brio_gdx_longest_cycle(emitter) + 2.0 / STEP_RATE;
}
