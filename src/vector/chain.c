#include "vector/chain.h"

#define MIRROR_PRECISION 1e-8  /* of a contour's length */
#define FAR_FROM_MIRRORED 0.25 /* a cost that no shift of less than one sample can remove */

enum { FEWEST_SAMPLES = 32, MOST_SAMPLES = 128 };

brio_chain brio_chain_of(const brio_outline *outline, const brio_contour *contour, bool keep_close, brio_link *links) {
    brio_chain chain = {links, 0, contour->closed};
    for (brio_cursor at = brio_cursor_of(outline, contour); at.verb < at.end; brio_cursor_next(&at)) {
        brio_vec2 from = *at.from, to = *brio_cursor_to(&at);
        if (*at.verb == BRIO_VERB_CLOSE && !keep_close && chain.count > 0 && brio_vec_equal(from, to)) break;
        brio_vec2 third = brio_cubic_line(from, to).sides[0];
        brio_link link = {{from, brio_vec_add(from, third), brio_vec_subtract(to, third), to}, .straight = true};
        if (brio_cursor_is_curve(&at)) link = (brio_link){{from, at.from[1], at.from[2], to}, .straight = false};
        links[chain.count++] = link;
    }
    /* Path data that is meant for filling often leaves out its Z. */
    brio_vec2 start = links[0].points[0], gap = brio_vec_subtract(links[chain.count - 1].points[3], start);
    double across = brio_vec_length(brio_vec_subtract(links[chain.count / 2].points[0], start));
    if (brio_vec_length(gap) < 1e-6 * across) chain.closed = true;
    return chain;
}

static brio_link reversed(const brio_link *link) {
    const brio_vec2 *points = link->points;
    return (brio_link){{points[3], points[2], points[1], points[0]}, .straight = link->straight};
}

void brio_chain_reverse(brio_chain *chain) {
    for (size_t i = 0; 2 * i < chain->count; i++) {
        brio_link *early = &chain->links[i], *late = &chain->links[chain->count - 1 - i], kept = reversed(early);
        *early = reversed(late);
        *late = kept;
    }
}

/* Only the pairing depends on it, so a rough length will do. */
static double length_of(const brio_link *link) {
    if (link->straight) return brio_vec_length(brio_vec_subtract(link->points[3], link->points[0]));
    brio_cubic curve = brio_cubic_of(link->points);
    return brio_cubic_length(&curve, 0, 1);
}

void brio_chain_measure(brio_chain *chain) {
    size_t kept = 0;
    double total = 0;
    for (size_t i = 0; i < chain->count; i++) {
        double length = length_of(&chain->links[i]);
        if (total + length == total) continue;
        chain->links[kept] = chain->links[i];
        chain->links[kept++].place = total;
        total += length;
    }
    for (size_t i = 0; i < kept; i++) chain->links[i].place /= total;
    chain->count = kept > 0 ? kept : 1;
    chain->links[0].place = 0;
    chain->links[chain->count].place = 1;
}

static brio_vec2 point_on(const brio_link *link, double t) {
    brio_cubic curve = brio_cubic_of(link->points);
    return brio_cubic_point(&curve, t);
}

static brio_vec2 point_at(const brio_chain *chain, double place) {
    size_t low = 0, high = chain->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(chain->links[middle].place <= place ? &low : &high) = middle;
    }
    const brio_link *link = &chain->links[low];
    return point_on(link, brio_clamp((place - link->place) / (link[1].place - link->place), 0, 1));
}

typedef struct samples {
    brio_vec2 points[MOST_SAMPLES];
    size_t count;
} samples;

static size_t count_samples(const brio_chain *a, const brio_chain *b) {
    size_t count = FEWEST_SAMPLES;
    while (count < MOST_SAMPLES && count < 4 * (a->count + b->count)) count *= 2;
    return count;
}

static void normalise(samples *set) {
    brio_vec2 centre = {0, 0};
    double count = (double)set->count, spread = 0;
    for (size_t i = 0; i < set->count; i++) centre = brio_vec_step(centre, set->points[i], 1 / count);
    for (size_t i = 0; i < set->count; i++) {
        set->points[i] = brio_vec_subtract(set->points[i], centre);
        spread += brio_vec_dot(set->points[i], set->points[i]) / count;
    }
    double factor = spread > 0 ? 1 / sqrt(spread) : 0;
    for (size_t i = 0; i < set->count; i++) set->points[i] = brio_vec_scale(set->points[i], factor);
}

static void sample_by_length(samples *set, const brio_chain *chain, double offset) {
    for (size_t i = 0; i < set->count; i++) {
        double place = offset + ((double)i + 0.5) / (double)set->count;
        set->points[i] = point_at(chain, place - floor(place));
    }
    normalise(set);
}

static void sample_in_order(samples *set, const brio_chain *chain) {
    for (size_t i = 0; i < set->count; i++) {
        double place = ((double)i + 0.5) / (double)set->count * (double)chain->count;
        set->points[i] = point_on(&chain->links[(size_t)place], place - floor(place));
    }
    normalise(set);
}

/* With `b` taken from `shift` on. The count is a power of two. */
static double cost_of(const samples *a, const samples *b, size_t shift) {
    double sum = 0;
    for (size_t i = 0; i < a->count; i++) {
        brio_vec2 travel = brio_vec_subtract(b->points[(i + shift) & (a->count - 1)], a->points[i]);
        sum += brio_vec_dot(travel, travel);
    }
    return sum / (double)a->count;
}

brio_fit brio_fit_in_order(const brio_chain *a, const brio_chain *b) {
    samples first = {.count = count_samples(a, b)}, second = {.count = first.count};
    sample_in_order(&first, a);
    sample_in_order(&second, b);
    double along = 0, across = 0;
    for (size_t i = 0; i < first.count; i++) {
        along += brio_vec_dot(first.points[i], second.points[i]);
        across += brio_vec_cross(first.points[i], second.points[i]);
    }
    return (brio_fit){.cost = cost_of(&first, &second, 0), .turned = fabs(across) > 0.84 * along};
}

/* Tries each of the samples of `b` as its start. */
static brio_fit fit_roughly(const samples *first, const brio_chain *b) {
    samples second = {.count = first->count};
    sample_by_length(&second, b, 0);
    brio_fit best = {.cost = cost_of(first, &second, 0)};
    for (size_t shift = 1; b->closed && shift < first->count; shift++) {
        double cost = cost_of(first, &second, shift);
        if (cost < best.cost) best = (brio_fit){.cost = cost, .offset = (double)shift / (double)first->count};
    }
    return best;
}

/* Then tries starts between the samples, down to `precision`. */
static brio_fit refine(const samples *first, const brio_chain *b, brio_fit best, double precision) {
    samples second = {.count = first->count};
    for (size_t parts = 2 * first->count; b->closed && (double)parts * precision <= 1; parts *= 2) {
        double centre = best.offset;
        for (int sign = -1; sign <= 1; sign += 2) {
            double offset = centre + sign / (double)parts;
            sample_by_length(&second, b, offset);
            double cost = cost_of(first, &second, 0);
            if (cost < best.cost) best = (brio_fit){.cost = cost, .offset = offset};
        }
    }
    best.offset -= floor(best.offset);
    return best;
}

brio_fit brio_fit_by_length(const brio_chain *a, const brio_chain *b) {
    samples first = {.count = count_samples(a, b)};
    sample_by_length(&first, a, 0);
    return refine(&first, b, fit_roughly(&first, b), 1 / (256 * (double)b->count));
}

brio_fit brio_fit_at(const brio_chain *a, double on_a, const brio_chain *b, double on_b) {
    samples first = {.count = count_samples(a, b)}, second = {.count = first.count};
    sample_by_length(&first, a, on_a);
    sample_by_length(&second, b, on_b);
    return (brio_fit){.cost = cost_of(&first, &second, 0), .offset = brio_wrap(on_b - on_a, 1)};
}

/* The mirror image runs the other way, so its start goes with twice the place where the two meet. */
bool brio_find_mirror(const brio_chain *chain, brio_vec2 axis, double tolerance, double *place) {
    samples own = {.count = count_samples(chain, chain)}, mirrored = {.count = own.count};
    sample_by_length(&own, chain, 0);
    for (size_t i = 0; i < own.count; i++) {
        brio_vec2 point = own.points[own.count - 1 - i];
        mirrored.points[i] = brio_vec_subtract(brio_vec_scale(axis, 2 * brio_vec_dot(point, axis)), point);
    }
    brio_fit fit = fit_roughly(&mirrored, chain);
    if (fit.cost < FAR_FROM_MIRRORED) fit = refine(&mirrored, chain, fit, MIRROR_PRECISION);
    *place = fit.offset / 2;
    return fit.cost <= tolerance;
}
