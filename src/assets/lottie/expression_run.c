/* Running an expression. Times in it are seconds. */
#include "assets/lottie/expression.h"

enum { MAX_STEPS = 20000, MAX_OCTAVES = 8 };
#define VELOCITY_STEP 0.001 /* seconds */

/* Up to four numbers; or with a track, its value at `frame`, which is sampled only when numbers are needed. So a path
 * can be passed on whole. */
typedef struct value {
    double numbers[4];
    size_t count;
    lottie_track *track;
    bool raw;
    double frame, key; /* the second counts from 1, if it stands for a key */
} value;

typedef struct machine {
    lottie_budget *budget;
    double fps, frame;
    uint64_t seed, draws;
    bool timeless; /* its random numbers are the same at each frame */
    value variables[MAX_VARIABLES];
} machine;

static value scalar(double number) {
    return (value){{number}, 1};
}

static lottie_sample sample_of(const value *property) {
    return (property->raw ? brio_lottie_sample_keys : brio_lottie_sample)(property->track, property->frame);
}

static value numbers_of(value given) {
    if (!given.track) return given;
    const lottie_sample sample = sample_of(&given);
    value result = {.count = sample.count <= 4 ? sample.count : 0};
    memcpy(result.numbers, sample.numbers, sizeof result.numbers);
    return result;
}

static value at_frame(value property, double frame) {
    property.frame = brio_clamp(frame, -LOTTIE_LARGEST, LOTTIE_LARGEST);
    return property;
}

/* a + b * factor, as long as the longer. */
static value add_scaled(value a, value b, double factor) {
    a = numbers_of(a), b = numbers_of(b);
    for (size_t i = 0; i < b.count; i++) a.numbers[i] += b.numbers[i] * factor;
    if (b.count > a.count) a.count = b.count;
    return a;
}

static value scaled(value a, double factor) {
    return add_scaled((value){0}, a, factor);
}

static double length_of(value a) {
    double sum = 0;
    for (size_t i = 0; i < a.count; i++) sum += a.numbers[i] * a.numbers[i];
    return sqrt(sum);
}

/* For each frame, between two that are a step apart. */
static value slope(value property, double frame, double step) {
    return scaled(add_scaled(at_frame(property, frame + step), at_frame(property, frame), -1), 1 / step);
}

/* `extent` is how many keys or seconds repeat; with 0, all. */
static value loop(const machine *self, operation op, value property, int type, double extent) {
    const lottie_track *track = property.track;
    const bool out = op == OP_LOOP_OUT || op == OP_LOOP_OUT_FOR;
    const size_t last = track->key_count - 1;
    double from = brio_lottie_key_frame(track, 0), to = brio_lottie_key_frame(track, last), frame = property.frame;
    property.raw = true;
    if (out ? frame <= to : frame >= from) return property;
    if (extent > 0 && op >= OP_LOOP_OUT_FOR) {
        *(out ? &from : &to) = out ? brio_max(to - extent * self->fps, from) : brio_min(from + extent * self->fps, to);
    } else if (extent >= 1 && extent < (double)last) {
        *(out ? &from : &to) = brio_lottie_key_frame(track, out ? last - (size_t)extent : (size_t)extent);
    }
    if (!(to > from)) return property;
    const double passes = floor((frame - from) / (to - from)), within = frame - from - passes * (to - from);
    const double end = out ? to : from;
    if (type == LOOP_CONTINUE) return add_scaled(property, slope(property, end, out ? -0.01 : 0.01), frame - end);
    if (type == LOOP_PINGPONG && brio_wrap(passes, 2) == 1) return at_frame(property, to - within);
    if (type != LOOP_OFFSET) return at_frame(property, from + within);
    return add_scaled(at_frame(property, from + within),
                      add_scaled(at_frame(property, to), at_frame(property, from), -1), passes);
}

/* From -1 to 1, through a random value at each whole place, as a Catmull-Rom spline. */
static double noise(uint64_t seed, double place) {
    place = brio_clamp(place, -1e15, 1e15);
    double cell = floor(place), t = place - cell, p[4];
    for (int i = 0; i < 4; i++) p[i] = 2 * brio_hash_unit(brio_hash(seed, (uint64_t)((int64_t)cell + i))) - 1;
    double cubic = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] + t * (3 * (p[1] - p[2]) + p[3] - p[0]);
    return brio_clamp(p[1] + 0.5 * t * (p[2] - p[0] + t * cubic), -1, 1);
}

/* Its numbers: frequency, amount, octaves, their factor, and the time. */
static value wiggle(const machine *self, value property, const double *numbers, size_t count) {
    double time = count > 4 ? numbers[4] : property.frame / self->fps, amount = numbers[1], frequency = numbers[0];
    value result = numbers_of(at_frame(property, time * self->fps));
    for (uint64_t octave = 0; octave < (uint64_t)brio_clamp(numbers[2], 1, MAX_OCTAVES); octave++) {
        for (size_t i = 0; i < result.count; i++) {
            uint64_t seed = brio_hash(self->seed, 4 * octave + i);
            result.numbers[i] += amount * noise(seed, time * frequency + brio_hash_unit(seed));
        }
        frequency *= 2;
        amount *= count > 3 ? numbers[3] : 0.5;
    }
    return result;
}

static value key_of(value property, double number) {
    property.key = floor(brio_clamp(number, 1, (double)property.track->key_count));
    property.raw = true;
    return at_frame(property, brio_lottie_key_frame(property.track, (size_t)property.key - 1));
}

static value nearest_key(value property, double frame) {
    size_t low = 0;
    for (size_t count = property.track->key_count; count > 1; count -= count / 2) {
        const size_t next = low + count / 2;
        if (2 * frame > brio_lottie_key_frame(property.track, next - 1) + brio_lottie_key_frame(property.track, next))
            low = next;
    }
    return key_of(property, (double)low + 1);
}

/* `numbers` are the arguments after the property. */
static value run_method(const machine *self, operation op, value property, const double *numbers, size_t count) {
    const double frame = count > 0 ? numbers[0] * self->fps : property.frame, step = VELOCITY_STEP * self->fps;
    if (!property.track) return (value){0};
    switch (op) {
    case OP_WIGGLE: return wiggle(self, property, numbers, count);
    case OP_VELOCITY: return scaled(slope(property, frame - step / 2, step), self->fps);
    case OP_SPEED: return scalar(length_of(slope(property, frame - step / 2, step)) * self->fps);
    case OP_KEY_COUNT: return scalar(property.track->key_count > 1 ? (double)property.track->key_count : 0);
    case OP_KEY: return key_of(property, numbers[0]);
    case OP_NEAREST_KEY: return nearest_key(property, frame);
    case OP_KEY_TIME: return scalar(property.frame / self->fps);
    case OP_KEY_INDEX: return scalar(property.key);
    default: return loop(self, op, property, (int)brio_clamp(numbers[0], 0, LOOP_CONTINUE), numbers[1]);
    }
}

static value interpolate(operation op, const value *arguments, size_t count) {
    const bool ranged = count > 3;
    const double x = arguments[0].numbers[0], from = ranged ? arguments[1].numbers[0] : 0,
                 to = ranged ? arguments[2].numbers[0] : 1;
    double t = from == to ? x >= to : brio_clamp((x - from) / (to - from), 0, 1);
    const double leaving = op == OP_LINEAR || op == OP_EASE_OUT,
                 arriving = op == OP_LINEAR || op == OP_EASE_IN; /* slopes */
    t = t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
    arguments += ranged ? 3 : 1;
    return add_scaled(scaled(arguments[0], 1 - t), arguments[1], t);
}

static value change_space(machine *self, const term *change, const value *arguments) {
    const double frame = change->count > 1
                             ? brio_clamp(arguments[1].numbers[0] * self->fps, -LOTTIE_LARGEST, LOTTIE_LARGEST)
                             : self->frame;
    brio_transform whole = brio_transform_identity();
    for (const term *each = change->rest; each && each->pose && self->budget->steps++ < MAX_STEPS; each = each->rest) {
        const brio_transform own = brio_lottie_transform(each->pose, frame);
        whole = brio_transform_multiply(&own, &whole);
    }
    if (change->operation == OP_FROM_COMPOSITION &&
        !brio_transform_invert(&(brio_transform){whole.a, whole.b, whole.c, whole.d, whole.tx, whole.ty}, &whole))
        return arguments[0];
    const brio_vec2 point = brio_transform_point(&whole, (brio_vec2){arguments[0].numbers[0], arguments[0].numbers[1]});
    return (value){{point.x, point.y}, 2};
}

static value draw_random(machine *self, const value *arguments, size_t count) {
    value result = count > 1 ? arguments[0] : (value){0};
    const value high = count > 0 ? arguments[count > 1] : scalar(1);
    const uint64_t seed = brio_hash(self->seed, self->timeless ? 0 : (uint64_t)(int64_t)floor(self->frame));
    for (result.count = 0; result.count < high.count; result.count++) {
        double *number = &result.numbers[result.count];
        *number = brio_lerp(*number, high.numbers[result.count], brio_hash_unit(brio_hash(seed, self->draws++)));
    }
    return result;
}

static value run_lists(machine *self, const term *call, const value *arguments) {
    value a = arguments[0], b = arguments[1];
    switch (call->operation) {
    case OP_ADD: return add_scaled(a, b, 1);
    case OP_SUBTRACT: return add_scaled(a, b, -1);
    case OP_MULTIPLY: return a.count > 1 ? scaled(a, b.numbers[0]) : scaled(b, a.numbers[0]);
    case OP_DIVIDE:
        for (size_t i = 0; i < a.count; i++) a.numbers[i] /= b.numbers[0];
        return a;
    case OP_NEGATE: return scaled(a, -1);
    case OP_LIST:
        for (a.count = 0; a.count < call->count && a.count < 4; a.count++)
            a.numbers[a.count] = arguments[a.count].numbers[0];
        for (size_t i = a.count; i < 4; i++) a.numbers[i] = 0;
        return a;
    case OP_CLAMP:
        for (size_t i = 0; i < a.count; i++) {
            double low = b.numbers[b.count > 1 ? i : 0], high = arguments[2].numbers[arguments[2].count > 1 ? i : 0];
            a.numbers[i] = brio_clamp(a.numbers[i], brio_min(low, high), brio_max(low, high));
        }
        return a;
    case OP_RANDOM: return draw_random(self, arguments, call->count);
    case OP_TO_COMPOSITION:
    case OP_FROM_COMPOSITION: return change_space(self, call, arguments);
    default: return interpolate(call->operation, arguments, call->count);
    }
}

static double run_numbers(machine *self, const term *call, const value *arguments) {
    double a = arguments[0].numbers[0], b = arguments[1].numbers[0];
    switch (call->operation) {
    case OP_TIME: return self->frame / self->fps;
    case OP_POSTERIZE:
        return self->frame = a > 1e-6 && a < 1e6 ? floor(self->frame / self->fps * a + 1e-6) / a * self->fps : 0;
    case OP_SEED:
        self->seed = brio_hash(self->seed, (uint64_t)(int64_t)brio_clamp(a, -1e15, 1e15));
        return self->timeless = b != 0;
    case OP_INDEX: return arguments[0].numbers[(int)brio_clamp(b, 0, 3)];
    case OP_LENGTH: return length_of(add_scaled(arguments[0], arguments[1], -1));
    case OP_REMAINDER: return fmod(a, b);
    case OP_LESS: return a < b;
    case OP_AT_MOST: return a <= b;
    case OP_GREATER: return a > b;
    case OP_AT_LEAST: return a >= b;
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_NOT: return a == 0;
    case OP_SIN: return brio_sin(a);
    case OP_COS: return brio_cos(a);
    case OP_TAN: return brio_sin(a) / brio_cos(a);
    case OP_ATAN2: return brio_atan2(a, b);
    case OP_ATAN: return brio_atan2(a, 1);
    case OP_EXP: return brio_exp(a);
    case OP_LOG: return brio_log(a);
    case OP_POWER: return brio_pow(a, b);
    case OP_ROOT: return sqrt(a);
    case OP_ABS: return fabs(a);
    case OP_FLOOR: return floor(a);
    case OP_CEIL: return ceil(a);
    case OP_ROUND: return floor(a + 0.5);
    case OP_RADIANS: return a * (BRIO_PI / 180);
    case OP_DEGREES: return a * (180 / BRIO_PI);
    case OP_SECONDS: return a / (call->count > 1 ? b : self->fps);
    case OP_FRAMES: return floor((call->count > 0 ? a * (call->count > 1 ? b : self->fps) : self->frame) + 1e-6);
    default:
        for (size_t i = 1; i < call->count; i++)
            a = (call->operation == OP_MIN ? brio_min : brio_max)(a, arguments[i].numbers[0]);
        return a;
    }
}

static value run(machine *self, const term *each);

static value run_call(machine *self, const term *call) {
    value arguments[MAX_ARGUMENTS] = {0};
    double numbers[MAX_ARGUMENTS] = {0};
    const bool is_method = call->operation < OP_ADD;
    for (size_t i = 0; i < call->count; i++) {
        arguments[i] = run(self, call->arguments[i]);
        if (i > 0 || !is_method) arguments[i] = numbers_of(arguments[i]);
        numbers[i] = arguments[i].numbers[0];
    }
    if (is_method) return run_method(self, call->operation, arguments[0], numbers + 1, call->count - 1);
    return call->operation < OP_TIME ? run_lists(self, call, arguments) : scalar(run_numbers(self, call, arguments));
}

static bool is_true(value condition) {
    return fabs(numbers_of(condition).numbers[0]) > 0;
}

/* A position with separate x and y is no one track, so the time is changed while it is read. */
static value run_at_time(machine *self, const term *call) {
    const double now = self->frame, seconds = numbers_of(run(self, call->arguments[1])).numbers[0];
    self->frame = brio_clamp(seconds * self->fps, -LOTTIE_LARGEST, LOTTIE_LARGEST);
    const value result = run(self, call->arguments[0]);
    self->frame = now;
    return at_frame(result, seconds * self->fps);
}

static value run(machine *self, const term *each) {
    value result = {0};
    if (!each || self->budget->steps++ > MAX_STEPS) return result;
    term *const *arguments = each->arguments;
    switch (each->operation) {
    case OP_NUMBER: return scalar(each->number);
    case OP_PROPERTY: return (value){.track = each->track, .raw = each->raw, .frame = self->frame};
    case OP_VARIABLE: return self->variables[(int)each->number];
    case OP_ASSIGN: return self->variables[(int)each->number] = run(self, arguments[0]);
    case OP_IF: return run(self, arguments[is_true(run(self, arguments[0])) ? 1 : 2]);
    case OP_AND:
    case OP_OR:
        result = run(self, arguments[0]);
        return is_true(result) == (each->operation == OP_AND) ? run(self, arguments[1]) : result;
    case OP_VALUE_AT: return run_at_time(self, each);
    case OP_BLOCK:
        for (; each; each = each->rest) {
            for (size_t i = 0; i < each->count; i++) result = run(self, each->arguments[i]);
        }
        return result;
    default: return run_call(self, each);
    }
}

double brio_lottie_work_out(const term *constant, double fps) {
    machine self = {&(lottie_budget){0}, fps};
    return run(&self, constant).numbers[0];
}

/* A path or a list of stops can only be passed on; numbers that the result lacks are those of the keys. */
static lottie_sample finish(lottie_expression *expression, value result, lottie_track *track, double frame) {
    const size_t count = brio_lottie_sample_keys(track, frame).count;
    if (count > 4 && result.track) return sample_of(&result);
    result = numbers_of(result);
    const lottie_sample own = brio_lottie_sample_keys(track, frame);
    if (count > 4 || result.count == 0) return (lottie_sample){0};
    for (size_t i = 0; i < 4; i++) {
        if (i < result.count && !isfinite(result.numbers[i])) return (lottie_sample){0};
        double number = i < result.count ? result.numbers[i] : own.numbers[i];
        expression->numbers[i] = i < count ? brio_clamp(number, -LOTTIE_LARGEST, LOTTIE_LARGEST) : 0;
    }
    return (lottie_sample){expression->numbers, expression->count = count};
}

/* Only the outermost run uses the last result. Otherwise its steps, and so whether it fails, would depend on what was
 * asked before. */
lottie_sample brio_lottie_evaluate(lottie_track *track, double frame) {
    lottie_expression *expression = track->expression;
    lottie_budget *budget = expression->budget;
    if (budget->depth == 0 && expression->frame == frame)
        return (lottie_sample){expression->numbers, expression->count};
    if (budget->depth == 0) budget->steps = 0;
    if (budget->depth > MAX_LINK_DEPTH) budget->steps = MAX_STEPS + 1;
    if (budget->steps > MAX_STEPS) return brio_lottie_sample_keys(track, frame);
    budget->depth++;
    machine self = {budget, expression->fps, frame, expression->seed};
    const value last = run(&self, expression->body), *named = &self.variables[0];
    const lottie_sample result = finish(expression, named->count || named->track ? *named : last, track, frame);
    expression->failed = !result.numbers || budget->steps > MAX_STEPS;
    budget->depth--;
    expression->frame =
        budget->depth == 0 && !expression->failed && result.numbers == expression->numbers ? frame : (double)NAN;
    return expression->failed ? brio_lottie_sample_keys(track, frame) : result;
}
