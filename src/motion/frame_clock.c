/* A display shows frames at even times, but a program learns of them late by a varying amount. So a step is snapped to
 * the period, and the difference is kept as a debt. Noise leaves the debt near 0. A rate that is not quite the stated
 * one makes it grow, and it is then paid in small parts, since paying a whole frame at once would be seen. */
#include <brio/frame_clock.h>

#include "base/error.h"
#include "base/number.h"

#include <math.h>

/* In periods. */
#define NOISE 0.25    /* how far a reading may be off, and the debt that is left alone */
#define MAX_DEBT 0.75 /* what is owed beyond this is paid at once */

#define REPAYMENT 0.1 /* of the debt beyond the noise, in each frame */
/* The limiter runs faster than the display, so that a real vsync sets the pace and the two never beat. */
#define HEADROOM 1.03
#define USUAL_MAX_STEP 0.25

struct brio_frame_clock {
    brio_frame_clock_desc desc;
    bool running;
    double reading; /* at the last step */
    double debt;    /* the timer's time less the sum of the steps */
    double due;     /* the reading at which the limiter last let a frame begin */
};

static brio_result read_desc(brio_frame_clock_desc *out, const brio_frame_clock_desc *desc, brio_error *error) {
    BRIO_TRY(brio_read_desc(out, sizeof *out, desc, "frame clock", error));
    BRIO_TRY(brio_check_range("frame clock: refresh_rate", out->refresh_rate, 0, 1e6, error));
    BRIO_TRY(brio_check_range("frame clock: max_fps", out->max_fps, 0, 1e6, error));
    BRIO_TRY(brio_check_range("frame clock: max_step", out->max_step, 0, HUGE_VAL, error));
    if (out->max_step == 0) out->max_step = USUAL_MAX_STEP;
    return BRIO_OK;
}

brio_result brio_frame_clock_create(const brio_frame_clock_desc *desc, brio_frame_clock **out, brio_error *error) {
    *out = NULL;
    brio_frame_clock_desc given;
    BRIO_TRY(read_desc(&given, desc, error));
    brio_frame_clock *clock = brio_allocate(&given.allocator, 1, sizeof *clock);
    if (!clock) return BRIO_NO_MEMORY(error);
    clock->desc = given;
    *out = clock;
    return BRIO_OK;
}

brio_result brio_frame_clock_update(brio_frame_clock *clock, const brio_frame_clock_desc *desc, brio_error *error) {
    brio_frame_clock_desc given;
    BRIO_TRY(read_desc(&given, desc, error));
    given.allocator = clock->desc.allocator;
    clock->desc = given;
    return BRIO_OK;
}

void brio_frame_clock_destroy(brio_frame_clock *clock) {
    if (!clock) return;
    brio_allocator allocator = clock->desc.allocator;
    brio_free(&allocator, clock);
}

void brio_frame_clock_restart(brio_frame_clock *clock) {
    clock->running = false;
}

static double beyond(double value, double limit) {
    return value - brio_clamp(value, -limit, limit);
}

static double snap(brio_frame_clock *clock, double elapsed, double period) {
    double periods = floor(elapsed / period + 0.5), snapped = periods * period;
    if (periods < 1 || fabs(elapsed - snapped) > NOISE * period) return elapsed;
    double debt = clock->debt + elapsed - snapped;
    double paid = REPAYMENT * beyond(debt, NOISE * period);
    paid += beyond(debt - paid, MAX_DEBT * period);
    paid = brio_max(paid, -snapped); /* a debt from a slower display must not turn time back */
    clock->debt = debt - paid;
    return snapped + paid;
}

double brio_frame_clock_step(brio_frame_clock *clock, double now) {
    if (!isfinite(now)) return 0;
    double elapsed = now - clock->reading;
    clock->reading = now;
    if (!clock->running || elapsed < 0) {
        *clock = (brio_frame_clock){.desc = clock->desc, .running = true, .reading = now, .due = now};
        return 0;
    }
    const brio_frame_clock_desc *desc = &clock->desc;
    /* Waiting for a low max_fps does not count as a stall. */
    double longest = desc->max_fps > 0 ? brio_max(desc->max_step, (1 + NOISE) / desc->max_fps) : desc->max_step;
    if (elapsed > longest) return longest;
    double rate = desc->refresh_rate > 0 ? desc->refresh_rate : desc->max_fps;
    return rate > 0 ? snap(clock, elapsed, 1 / rate) : elapsed;
}

double brio_frame_clock_delay(brio_frame_clock *clock, double now) {
    const brio_frame_clock_desc *desc = &clock->desc;
    double rate = desc->refresh_rate * HEADROOM;
    if (desc->max_fps > 0 && (rate == 0 || desc->max_fps < desc->refresh_rate)) rate = desc->max_fps;
    if (rate == 0 || !clock->running || !isfinite(now)) return 0;
    /* Counting from the last deadline makes up for a sleep that overshoots. Less than a frame of lateness is kept, so
     * that a stall is not followed by a burst, and noise under a real vsync does not cause a wait. */
    double period = 1 / rate;
    clock->due = brio_clamp(clock->due + period, now - 2 * NOISE * period, now + period);
    return brio_max(clock->due - now, 0);
}
