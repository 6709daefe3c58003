/* With time as a phase, in radians of the undamped spring, the offset from the target obeys x'' + 2 damping x' + x = 0.
 * The textbook's sum of two exponentials cancels near damping 1 and for large damping, so the forms here avoid it. */
#include <brio/spring.h>

#include "base/error.h"
#include "base/number.h"

#include <brio/math.h>

#include <math.h>

#define LARGEST 1e100 /* leaves room for every product below */

typedef struct motion {
    double offset, rate; /* x and x' */
} motion;

static double radians_per_second(const brio_spring *spring) {
    return 2 * BRIO_PI * spring->frequency;
}

static motion at_launch(const brio_spring *spring) {
    return (motion){spring->position - spring->target, spring->velocity / radians_per_second(spring)};
}

/* Under damping 1, the rate of the oscillation. Over it, half of the gap between the two rates of decay. */
static double split_of(double damping) {
    return sqrt(fabs((damping - 1) * (damping + 1)));
}

/* The slower rate of decay from damping 1 on, which is damping - split. */
static double slow_decay_of(double damping) {
    return 1 / (damping + split_of(damping));
}

/* (1 - exp(-x)) / x, for x from 0 on. */
static double mean_decay(double x) {
    if (x > 0.25) return (1 - brio_exp(-x)) / x;
    double sum = 1;
    for (int n = 13; n >= 2; n--) sum = 1 - x / n * sum;
    return sum;
}

/* `kick` is the offset of a spring that leaves its target at rate 1. */
static motion advance(motion from, double damping, double phase) {
    double split = split_of(damping);
    if (damping < 1) {
        double decay = brio_exp(-damping * phase);
        double even = decay * brio_cos(split * phase), kick = decay * brio_sin(split * phase) / split;
        return (motion){from.offset * even + (from.rate + damping * from.offset) * kick,
                        from.rate * even - (from.offset + damping * from.rate) * kick};
    }
    double slow_decay = slow_decay_of(damping), slow = brio_exp(-slow_decay * phase),
           fast = brio_exp(-phase / slow_decay);
    double kick = slow * phase * mean_decay(2 * split * phase);
    return (motion){from.offset * slow + (from.rate + slow_decay * from.offset) * kick,
                    from.rate * fast - (from.offset + slow_decay * from.rate) * kick};
}

/* The phase at which the spring first turns round, or 0 if it never does. */
static double first_turn(motion from, double damping) {
    double split = split_of(damping);
    if (damping < 1) {
        return brio_wrap(brio_atan2(split * from.rate, from.offset + damping * from.rate), BRIO_PI) / split;
    }
    double pull = from.offset + slow_decay_of(damping) * from.rate;
    double ratio = pull == 0 ? 0 : from.rate / pull;
    if (ratio <= 0) return 0;
    return split == 0 ? ratio : brio_log(1 + 2 * split * ratio) / (2 * split);
}

/* Twice the energy. It never grows, and so it bounds the square of every later offset. */
static double energy_at(motion from, double damping, double phase) {
    motion now = advance(from, damping, phase);
    return now.offset * now.offset + now.rate * now.rate;
}

/* The phase from which the offset stays within `precision` of the swing. */
static double settling_phase(motion from, double damping, double precision) {
    double swing = brio_max(fabs(from.offset), fabs(advance(from, damping, first_turn(from, damping)).offset));
    if (swing == 0) return 0;
    motion unit = {from.offset / swing, from.rate / swing}; /* or a tiny swing's square would be 0 */
    double early = 0, late = 1, enough = precision * precision;
    while (energy_at(unit, damping, late) > enough) {
        early = late;
        late *= 2;
    }
    for (int halving = 0; halving < 24; halving++) {
        double middle = (early + late) / 2;
        if (energy_at(unit, damping, middle) > enough) {
            early = middle;
        } else {
            late = middle;
        }
    }
    return late;
}

static brio_result check_number(const char *name, double value, brio_error *error) {
    return brio_check_range(name, value, -LARGEST, LARGEST, error);
}

brio_result brio_spring_init(brio_spring *spring, const brio_spring_desc *desc, double position, brio_error *error) {
    if (!spring) return BRIO_INVALID(error, "the spring is NULL");
    brio_spring_desc given = {0};
    if (desc) BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "spring", error));
    if (given.frequency == 0) given.frequency = 2;
    if (given.damping == 0) given.damping = 0.6;
    if (given.precision == 0) given.precision = 0.001;
    BRIO_TRY(brio_check_range("spring: frequency", given.frequency, 1e-6, 1e6, error));
    BRIO_TRY(brio_check_range("spring: damping", given.damping, 1e-6, 1e6, error));
    BRIO_TRY(brio_check_range("spring: precision", given.precision, 1e-12, 0.5, error));
    BRIO_TRY(check_number("spring: position", position, error));
    *spring = (brio_spring){.frequency = given.frequency,
                            .damping = given.damping,
                            .precision = given.precision,
                            .position = position,
                            .target = position};
    return BRIO_OK;
}

static brio_result check_aim(const brio_spring *spring, double time, double target, brio_error *error) {
    if (!spring) return BRIO_INVALID(error, "the spring is NULL");
    if (!(spring->frequency > 0 && spring->damping > 0 && spring->precision > 0)) {
        return BRIO_INVALID(error, "spring: it is not set up; call brio_spring_init first");
    }
    BRIO_TRY(check_number("spring: time", time, error));
    return check_number("spring: target", target, error);
}

brio_result brio_spring_launch(brio_spring *spring, double time, double position, double velocity, double target,
                               brio_error *error) {
    BRIO_TRY(check_aim(spring, time, target, error));
    BRIO_TRY(check_number("spring: position", position, error));
    BRIO_TRY(check_number("spring: velocity", velocity, error));
    spring->time = spring->fade_time = spring->rest_time = time;
    spring->position = position;
    spring->velocity = velocity;
    spring->target = target;
    if (position == target && velocity == 0) return BRIO_OK;

    /* The fade takes the spring's own time scale, so that it adds no speed to speak of. */
    double rate = radians_per_second(spring), fade = spring->damping < 1 ? 1 : 1 / slow_decay_of(spring->damping);
    spring->fade_time = time + settling_phase(at_launch(spring), spring->damping, spring->precision) / rate;
    /* Motion that is too short to change a huge time must still end after it starts. */
    spring->rest_time = brio_max(spring->fade_time + fade / rate, time + fabs(time) * DBL_EPSILON);
    return BRIO_OK;
}

brio_result brio_spring_retarget(brio_spring *spring, double time, double target, brio_error *error) {
    BRIO_TRY(check_aim(spring, time, target, error));
    /* Restarting towards the same target would measure a new, smaller swing, and so delay the rest each time. */
    if (target == spring->target && time >= spring->time) return BRIO_OK;
    return brio_spring_launch(spring, time, brio_spring_position(spring, time), brio_spring_velocity(spring, time),
                              target, error);
}

/* Between the launch and the rest. The rate is per second. */
static motion in_flight(const brio_spring *spring, double time) {
    double rate = radians_per_second(spring);
    motion now = advance(at_launch(spring), spring->damping, (time - spring->time) * rate);
    now.rate *= rate;
    if (time <= spring->fade_time) return now;
    double span = spring->rest_time - spring->fade_time, left = (spring->rest_time - time) / span;
    double weight = left * left * (3 - 2 * left), slope = -6 * left * (1 - left) / span;
    return (motion){now.offset * weight, now.rate * weight + now.offset * slope};
}

double brio_spring_position(const brio_spring *spring, double time) {
    if (time >= spring->rest_time) return spring->target;
    return time > spring->time ? spring->target + in_flight(spring, time).offset : spring->position;
}

double brio_spring_velocity(const brio_spring *spring, double time) {
    if (time >= spring->rest_time) return 0;
    if (time == spring->time) return spring->velocity;
    return time > spring->time ? in_flight(spring, time).rate : 0;
}
