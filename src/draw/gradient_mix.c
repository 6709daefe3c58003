/* The paint that lies between two others, either of which may be a colour. Parts of one type become one, whose stops
 * and geometry lie between theirs. Any others fade. */
#include "draw/gradient.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/counted.h"

#include <string.h>

enum {
    EASE_PIECES = 32,  /* straight ones, in place of an eased segment that has to be cut */
    MOST_MERGED = 1024 /* stops; or a tween that is interrupted on every tick would gather more without end */
};

typedef struct pairing {
    const brio_paint_part *from, *to; /* the same, if it has no partner */
    double weight, fraction;
} pairing;

/* Whether each stop can move to its counterpart, as in a CSS transition. A lone stop is the counterpart of all. */
static bool stops_correspond(const brio_paint_part *from, const brio_paint_part *to) {
    if (from->stop_count == 1 || to->stop_count == 1) return true;
    bool same = from->stop_count == to->stop_count;
    for (uint32_t i = 1; same && i < from->stop_count; i++)
        same = brio_same_ease(&from->stops[i].ease, &to->stops[i].ease);
    return same;
}

static void move_stops(const pairing *pair, brio_paint_stop *stops, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const brio_paint_stop *from = &pair->from->stops[pair->from->stop_count == count ? i : 0];
        const brio_paint_stop *to = &pair->to->stops[pair->to->stop_count == count ? i : 0];
        stops[i] = pair->to->stop_count == count ? *to : *from;
        stops[i].color = brio_color_mix(from->color, to->color, (float)pair->fraction);
        if (pair->from->stop_count != pair->to->stop_count) continue;
        double at = brio_lerp((double)from->at, (double)to->at, pair->fraction);
        stops[i].at = (float)brio_clamp(at, i > 0 ? (double)stops[i - 1].at : 0, 1); /* an ease may overshoot */
    }
}

/* The first position after `at` where the colours bend, or 2. `next` is a stop to search from, and is moved on. */
static float next_bend(const brio_paint_part *part, uint32_t *next, float at) {
    while (*next < part->stop_count && part->stops[*next].at <= at) ++*next;
    if (*next == part->stop_count) return 2;
    const brio_paint_stop *end = &part->stops[*next];
    if (*next == 0 || end->ease.curve == BRIO_CURVE_LINEAR) return end->at;
    for (int i = 1; i < EASE_PIECES; i++) {
        float inner = (float)brio_lerp((double)end[-1].at, (double)end->at, (double)i / EASE_PIECES);
        if (inner > at) return inner;
    }
    return end->at;
}

static brio_paint_stop stop_at(const pairing *pair, float at, bool after) {
    return (brio_paint_stop){.at = at,
                             .color =
                                 brio_color_mix(brio_paint_part_color(pair->from, at, after),
                                                brio_paint_part_color(pair->to, at, after), (float)pair->fraction)};
}

/* Puts a stop wherever either has one, so that each position's colour goes straight from the one to the other.
 * Returns their count, or one over MOST_MERGED. It only counts if `stops` is NULL. */
static uint32_t merge_stops(const pairing *pair, brio_paint_stop *stops) {
    uint32_t count = 0, next_from = 0, next_to = 0;
    for (float at = -1; count <= MOST_MERGED;) {
        float first = next_bend(pair->from, &next_from, at), second = next_bend(pair->to, &next_to, at);
        at = first < second ? first : second;
        if (at > 1) break;
        const brio_paint_stop before = stop_at(pair, at, false), after = stop_at(pair, at, true);
        bool hard = before.color.r != after.color.r || before.color.g != after.color.g ||
                    before.color.b != after.color.b || before.color.a != after.color.a;
        if (stops) stops[count] = before;
        if (stops && hard) stops[count + 1] = after;
        count += 1U + hard;
    }
    return count;
}

static brio_result mix_stops(const pairing *pair, const brio_allocator *allocator, brio_paint_part *out,
                             brio_error *error) {
    bool moves = stops_correspond(pair->from, pair->to);
    uint32_t count = pair->from->stop_count > pair->to->stop_count ? pair->from->stop_count : pair->to->stop_count;
    if (!moves) count = merge_stops(pair, NULL);
    bool resampled = !moves && count > MOST_MERGED;
    out->stop_count = resampled ? MOST_MERGED : count;
    out->stops = brio_allocate(allocator, out->stop_count, sizeof *out->stops);
    if (!out->stops) return BRIO_NO_MEMORY(error);
    if (moves) {
        move_stops(pair, out->stops, count);
    } else if (resampled) {
        for (int i = 0; i < MOST_MERGED; i++) out->stops[i] = stop_at(pair, (float)i / (MOST_MERGED - 1), true);
    } else {
        merge_stops(pair, out->stops);
    }
    return BRIO_OK;
}

static brio_result mix_part(const pairing *pair, const brio_allocator *allocator, brio_paint_part *out,
                            brio_error *error) {
    const brio_paint_part *from = pair->from, *to = pair->to;
    *out = from->plain ? *to : *from;
    out->weight = pair->weight;
    out->stops = NULL;
    if (!from->plain && !to->plain) {
        double numbers[BRIO_GEOMETRY_NUMBERS], goals[BRIO_GEOMETRY_NUMBERS];
        memcpy(numbers, &from->geometry, sizeof numbers);
        memcpy(goals, &to->geometry, sizeof goals);
        for (size_t i = 0; i < BRIO_GEOMETRY_NUMBERS; i++) numbers[i] = brio_lerp(numbers[i], goals[i], pair->fraction);
        memcpy(&out->geometry, numbers, sizeof numbers);
    }
    return out->image ? BRIO_OK : mix_stops(pair, allocator, out, error);
}

static bool go_together(const brio_paint_part *a, const brio_paint_part *b) {
    if (a->image != b->image) return false;
    if (a->plain || b->plain) return a->extend != BRIO_EXTEND_NONE && b->extend != BRIO_EXTEND_NONE;
    return a->type == b->type && a->extend == b->extend;
}

typedef struct side {
    const brio_paint_part *parts;
    size_t count;
    brio_paint_part colored; /* the one part of a colour */
    brio_paint_stop stop;
} side;

static void read_side(const brio_value *value, side *out) {
    if (value->type == BRIO_TYPE_PAINT) {
        *out = (side){.parts = value->as.paint->parts, .count = value->as.paint->count};
        return;
    }
    *out = (side){.parts = &out->colored,
                  .count = 1,
                  .colored = {.weight = 1, .plain = true, .stops = &out->stop, .stop_count = 1},
                  .stop = {.color = value->as.color}};
}

/* Returns their count. Those without weight are left out. */
static size_t pair_parts(const side *from, const side *to, double fraction, pairing pairs[2 * BRIO_MAX_PAINT_PARTS]) {
    double share = brio_clamp(fraction, 0, 1);
    bool taken[BRIO_MAX_PAINT_PARTS] = {0};
    size_t count = 0;
    for (const brio_paint_part *part = from->parts; part < from->parts + from->count; part++) {
        size_t at = 0;
        while (at < to->count && (taken[at] || !go_together(part, &to->parts[at]))) at++;
        pairing pair = {part, part, (1 - share) * part->weight, 0};
        if (at < to->count) {
            taken[at] = true;
            pair.to = &to->parts[at];
            pair.weight += share * pair.to->weight;
            pair.fraction = part->weight == pair.to->weight ? fraction : share * pair.to->weight / pair.weight;
        }
        if (pair.weight > 0) pairs[count++] = pair;
    }
    for (size_t i = 0; i < to->count; i++) {
        double weight = share * to->parts[i].weight;
        if (!taken[i] && weight > 0) pairs[count++] = (pairing){&to->parts[i], &to->parts[i], weight, 0};
    }
    return count;
}

static size_t drop_faintest(pairing *pairs, size_t count) {
    for (; count > BRIO_MAX_PAINT_PARTS; count--) {
        size_t faintest = 0;
        for (size_t i = 1; i < count; i++) faintest = pairs[i].weight < pairs[faintest].weight ? i : faintest;
        pairs[faintest] = pairs[count - 1];
    }
    return count;
}

brio_result brio_paint_mix(brio_value from, brio_value to, double fraction, const brio_allocator *allocator,
                           brio_paint **out, brio_error *error) {
    side first, second;
    read_side(&from, &first);
    read_side(&to, &second);
    pairing pairs[2 * BRIO_MAX_PAINT_PARTS];
    size_t count = drop_faintest(pairs, pair_parts(&first, &second, fraction, pairs));
    brio_paint *paint = brio_paint_allocate(allocator, count);
    if (!paint) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        brio_result result = mix_part(&pairs[i], allocator, &paint->parts[i], error);
        if (result == BRIO_OK) continue;
        brio_paint_release(paint);
        return result;
    }
    brio_paint_seal(paint);
    *out = paint;
    return BRIO_OK;
}
