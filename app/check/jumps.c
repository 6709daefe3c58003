#include "check/jumps.h"

#include "check/changed_nodes.h"

#include <math.h>
#include <string.h>

#define SCAN_STEPS 509 /* a prime, so that no rhythm hides between the samples */
#define NO_JUMP 1e-4
/* Of the property's range. The exponential eases start and end 1/1024 of it away from their marks. */
#define SLIGHT_JUMP 0.0011
#define SEARCH_STEPS 512 /* in the length of one loop */
#define SEARCH_LOOPS 8

double nearest_period(double period, double span) {
    double count = span / fabs(period), longer = span / fmax(floor(count), 1), shorter = span / ceil(count);
    return copysign(fabs(longer - fabs(period)) <= fabs(shorter - fabs(period)) ? longer : shorter, period);
}

static reading value_at(const crossing *jump, double time) {
    return property_reading(jump->world, jump->entity, jump->property, time);
}

static double distance(const crossing *jump, const reading *a, const reading *b) {
    return reading_distance(a, b, jump->modulus);
}

/* What its signal would give if the loop did not wrap its time, which is on its entity's clock. */
static reading unwrapped(const crossing *jump, double time) {
    brio_value value;
    if (brio_signal_at(jump->driver.signal, time, &value, &(brio_error){{0}}) != BRIO_OK) return (reading){0};
    return reading_of(value);
}

/* The size of a jump between two times, or 0 if there is none of at least `least`. */
static double find_jump(const crossing *jump, double from, double to, reading before, reading after, double least) {
    while (distance(jump, &before, &after) >= least) {
        if (to - from < 10 * SEAM_GAP * fmax(jump->loop, 1)) return distance(jump, &before, &after);
        double middle = (from + to) / 2;
        reading between = value_at(jump, middle);
        if (distance(jump, &before, &between) >= distance(jump, &between, &after)) {
            to = middle, after = between;
        } else {
            from = middle, before = between;
        }
    }
    return 0;
}

typedef struct loop_scan {
    double range;
    int as_large, alike; /* jumps inside the loop, next to the one at its seam */
} loop_scan;

static loop_scan scan_loop(const crossing *jump, double size) {
    loop_scan found = {0};
    double step = (jump->loop - SEAM_GAP) / SCAN_STEPS;
    reading before = jump->first;
    for (int i = 1; i <= SCAN_STEPS && found.alike < 2; i++) {
        reading after = value_at(jump, i * step);
        found.range = fmax(found.range, reading_distance(&jump->first, &after, 0));
        double inner = find_jump(jump, (i - 1) * step, i * step, before, after, size / 2);
        found.as_large += inner >= 0.99 * size;
        found.alike += fabs(inner - size) <= 0.01 * size;
        before = after;
    }
    return found;
}

static bool is_held(const crossing *jump) {
    reading before = value_at(jump, jump->loop - 1e-4);
    return distance(jump, &before, &jump->last) == 0;
}

static bool comes_round_by_itself(const crossing *jump) {
    if (!jump->driver.signal)
        return jump->driver.period > 0 && fabs(remainder(jump->own_loop, jump->driver.period)) < 1e-6;
    reading start = unwrapped(jump, SEAM_GAP), again = unwrapped(jump, jump->own_loop + SEAM_GAP);
    return distance(jump, &start, &again) < NO_JUMP;
}

bool jump_exists(const crossing *jump) {
    return distance(jump, &jump->first, &jump->last) >= NO_JUMP;
}

bool jump_is_fault(const crossing *jump) {
    if (!jump_exists(jump)) return false;
    double size = distance(jump, &jump->first, &jump->last);
    if (jump->driver.live) { /* its past is forgotten, but a step that is due at the loop's end can be seen */
        reading next = value_at(jump, jump->loop);
        return !is_held(jump) || distance(jump, &next, &jump->first) >= NO_JUMP;
    }
    if (jump->driver.type == BRIO_DRIVER_CONSTANT && jump->first.count == 0) return true; /* replaced as it played */
    loop_scan inside = scan_loop(jump, size);
    if (size <= SLIGHT_JUMP * inside.range) return false;
    if (!is_held(jump)) return inside.alike == 0;
    if (inside.as_large >= 1 && comes_round_by_itself(jump)) return false;
    /* Strings cannot be subtracted, so a counter that starts again would pass for one more step. */
    if (jump->first.count == 0 && jump->driver.type == BRIO_DRIVER_FUNCTION) return true;
    return inside.as_large < 2;
}

/* A function is compared with itself at these fractions of the loop. */
static const double probes[] = {0.003, 0.047, 0.19, 0.41, 0.83};
enum { PROBE_COUNT = sizeof probes / sizeof *probes };

static double mismatch(const crossing *jump, const reading starts[PROBE_COUNT], double shift) {
    double sum = 0;
    for (int i = 0; i < PROBE_COUNT; i++) {
        reading later = unwrapped(jump, probes[i] * jump->own_loop + shift);
        sum += distance(jump, &starts[i], &later);
    }
    return sum;
}

static double best_shift(const crossing *jump, const reading starts[PROBE_COUNT], double low, double high) {
    for (int i = 0; i < 50; i++) {
        double third = (high - low) / 3;
        if (mismatch(jump, starts, low + third) < mismatch(jump, starts, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return (low + high) / 2;
}

/* The time nearest to the loop's length after which the function repeats, or 0. */
static double find_repeat(const crossing *jump) {
    reading starts[PROBE_COUNT];
    for (int i = 0; i < PROBE_COUNT; i++) starts[i] = unwrapped(jump, probes[i] * jump->own_loop);
    double step = jump->own_loop / SEARCH_STEPS, scale = mismatch(jump, starts, jump->own_loop);
    for (int i = 0; i < PROBE_COUNT; i++) scale += distance(jump, &starts[0], &starts[i]);
    for (int i = 0; i < 2 * SEARCH_LOOPS * SEARCH_STEPS; i++) {
        int steps = i % 2 ? (i + 1) / 2 : -i / 2;
        double shift = jump->own_loop + steps * step;
        if (shift < jump->own_loop / 2) continue; /* twice that would have been nearer */
        double here = mismatch(jump, starts, shift);
        if (here > scale / 2 || here >= mismatch(jump, starts, shift - step)) continue;
        if (here > mismatch(jump, starts, shift + step)) continue;
        shift = best_shift(jump, starts, shift - step, shift + step);
        if (mismatch(jump, starts, shift) < 1e-5 * scale) return shift;
    }
    return 0;
}

static void advise_period(const crossing *jump, finding *out) {
    double period = jump->driver.period, wanted = nearest_period(period, jump->own_loop);
    if (fabs(wanted - period) < 1e-9 * period) {
        finding_advice(out,
                       "its period of %g s fits; end each pass where it began or use yoyo, and make any delay "
                       "negative",
                       period);
        return;
    }
    out->fix = "period";
    out->fix_value = wanted;
    finding_advice(out,
                   "it repeats every %g s; the nearest period that closes the loop is %.7g s, at %.7g times its "
                   "speed",
                   period, wanted, period / wanted);
}

/* False unless it is an angle that goes round, and not to and fro. */
static bool advise_turns(const crossing *jump, finding *out) {
    if (jump->modulus != 360 || jump->first.count != 1) return false;
    double turned = jump->last.numbers[0] - jump->first.numbers[0];
    double half = value_at(jump, jump->loop / 2).numbers[0] - jump->first.numbers[0];
    bool steady = !jump->driver.live && fabs(2 * half - turned) < 1e-3;
    if (fabs(turned) < 180 && !steady) return false;
    double wanted = copysign(360 * fmax(round(fabs(turned) / 360), 1), turned);
    out->fix = "degrees_per_second";
    out->fix_value = wanted / jump->own_loop;
    finding_advice(out, "it turns %g degrees; the nearest whole turns are %g degrees, at %.7g degrees a second",
                   round(turned * 1e3) / 1e3, wanted, out->fix_value);
    return true;
}

/* False unless it is the offset of a stroke's dashes, of its trim or of a text on a closed path, and moves one way. */
static bool advise_offset(const crossing *jump, finding *out) {
    bool dashes = strcmp(jump->property, "stroke.dash_offset") == 0;
    bool rounds = strcmp(jump->property, "trim.offset") == 0 || strcmp(jump->property, "path_offset") == 0;
    if (jump->modulus == 0 || jump->driver.live || !(dashes || rounds)) return false;
    double moved = jump->last.numbers[0] - jump->first.numbers[0];
    double share = (value_at(jump, jump->loop / 2).numbers[0] - jump->first.numbers[0]) / moved;
    if (!(share >= 0 && share <= 1)) return false;
    double wanted = copysign(jump->modulus * fmax(round(fabs(moved) / jump->modulus), 1), moved);
    out->fix = "offset_per_second";
    out->fix_value = wanted / jump->own_loop;
    finding_advice(out, "it moves by %g, and %s every %g; the nearest that closes the loop is %g, at %.7g a second",
                   round(moved * 1e3) / 1e3, dashes ? "the dashes repeat" : "comes round", jump->modulus, wanted,
                   out->fix_value);
    return true;
}

void jump_describe(const crossing *jump, finding *out) {
    bool wordless = jump->first.type == BRIO_TYPE_OUTLINE || jump->first.type == BRIO_TYPE_PAINT;
    const wording first = wordless ? (wording){"its first value"} : reading_words(&jump->first);
    finding_problem(out, "%s jumps from %s to %s", jump->property,
                    wordless ? "its last value" : reading_words(&jump->last).text, first.text);
    if (jump->driver.period > 0 && !jump->driver.live) {
        advise_period(jump, out);
        return;
    }
    if (advise_offset(jump, out) || advise_turns(jump, out)) return;
    double repeat = jump->driver.type == BRIO_DRIVER_FUNCTION && jump->first.count > 0 ? find_repeat(jump) : 0;
    if (repeat > 0) {
        out->fix = "time_factor";
        out->fix_value = repeat / jump->own_loop;
        finding_advice(out, "its function comes round after %.6g s; multiply its t by %.7g", repeat, out->fix_value);
    } else if (jump->driver.live && jump->driver.type == BRIO_DRIVER_FUNCTION) {
        finding_advice(
            out, "its function is impure, or a script or a callback has a part in it; bring it back to %s by %g s",
            first.text, jump->loop);
    } else if (jump->driver.live || jump->driver.type == BRIO_DRIVER_CONSTANT) {
        finding_advice(out, "a script or a callback changes it, and those do not repeat; bring it back to %s by %g s",
                       first.text, jump->loop);
    } else {
        finding_advice(out, "bring it back to %s by %g s, or hide the node at both ends of the loop", first.text,
                       jump->loop);
    }
}
