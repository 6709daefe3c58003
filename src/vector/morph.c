/* A morph is two outlines with the same verbs, which draw the same pictures as its ends. Each pair of contours is laid
 * side by side by length, vertices that lie close are paired, and each of the rest splits the other's segment. */
#include "base/error.h"
#include "vector/builder.h"
#include "vector/chain.h"
#include "vector/match.h"

#define SAME_PLACE 1e-12
#define SNAP_REACH 0.3 /* of the way to a vertex's neighbours; further, and symmetrical shapes lean as they change */
#define TIE 0.01       /* of the distance between two vertices: neither is nearer, or a better partner, by less */
#define MIRRORED 1e-3  /* a fit's cost; points are about 3% of the radius from their mirror images */

struct brio_morph {
    brio_outline *given[2];
    brio_outline *matched[2];
};

/* A chain that is being written, from a place on it. A closed one goes round, a lap for each unit of place. */
typedef struct track {
    brio_chain chain;
    brio_builder *builder;
    double offset;   /* is taken from its places */
    ptrdiff_t index; /* of the link that is being written, counted through the laps */
} track;

static ptrdiff_t lap_of(const track *self, ptrdiff_t index) {
    ptrdiff_t count = (ptrdiff_t)self->chain.count;
    return (index >= 0 ? index : index - count + 1) / count;
}

static brio_link *link_at(const track *self, ptrdiff_t index) {
    return &self->chain.links[index - lap_of(self, index) * (ptrdiff_t)self->chain.count];
}

static double place_at(const track *self, ptrdiff_t index) {
    return link_at(self, index)->place + (double)lap_of(self, index) - self->offset;
}

/* Moves to the link that holds `place`. */
static void seek(track *self, double place) {
    while (place_at(self, self->index) > place + SAME_PLACE) self->index--;
    while (place_at(self, self->index + 1) <= place + SAME_PLACE) self->index++;
}

/* The first way in which a link leaves one of its ends, as a unit vector, or zero. */
static brio_vec2 heading_from(const brio_link *link, int end) {
    for (int i = 1; i <= 3; i++) {
        brio_vec2 way = brio_vec_subtract(link->points[end == 0 ? i : 3 - i], link->points[end]);
        double length = brio_vec_length(way);
        if (length > 0) return brio_vec_scale(way, 1 / length);
    }
    return (brio_vec2){0, 0};
}

/* The sine of half the turn at a link's start: positive to the right. */
static double corner_at(const track *self, ptrdiff_t index) {
    brio_vec2 back = heading_from(link_at(self, index - 1), 3), on = heading_from(link_at(self, index), 0);
    return copysign(sqrt(brio_max(1 + brio_vec_dot(back, on), 0) / 2), brio_vec_cross(on, back));
}

/* Gives a vertex the place of one of `many` between `low` and `high`, if there is one. A corner prefers a corner that
 * turns its way. If the two are `symmetrical`, it stays between a pair that suit it equally, since either would make
 * the shape lean. */
static void snap_vertex(track *few, ptrdiff_t index, track *many, double low, double high, bool symmetrical) {
    double place = place_at(few, index), corner = corner_at(few, index);
    double costs[2] = {HUGE_VAL, HUGE_VAL}, shifts[2] = {0, 0}; /* of the best before it, and of the best after it */
    if (!many->chain.closed) low = brio_max(low, 0), high = brio_min(high, 1);
    seek(many, low);
    for (ptrdiff_t i = many->index + 1; place_at(many, i) < high + SAME_PLACE; i++) {
        double other = place_at(many, i);
        if (!many->chain.closed && other > 1 - SAME_PLACE) break;
        double cost = fabs(other - place) - corner * corner_at(many, i) * (high - low);
        int side = other > place;
        if (cost < costs[side]) costs[side] = cost, shifts[side] = other - place;
    }
    if (symmetrical && fabs(costs[0] - costs[1]) < TIE * (shifts[1] - shifts[0])) return;
    link_at(few, index)->place += shifts[costs[1] < costs[0]];
}

/* Pairing vertices keeps corners sharp, and keeps the count of segments from growing when a morph starts from another
 * that was under way. The ends of an open chain stay. */
static void snap(track *few, track *many, bool symmetrical) {
    ptrdiff_t count = (ptrdiff_t)few->chain.count, first = few->chain.closed ? 0 : 1;
    seek(few, 0);
    ptrdiff_t start = few->index;
    double before = place_at(few, start + first - 1), after_last = place_at(few, start + count);
    for (ptrdiff_t i = start + first; i < start + count; i++) {
        double place = place_at(few, i), after = i + 1 < start + count ? place_at(few, i + 1) : after_last;
        snap_vertex(few, i, many, place - SNAP_REACH * (place - before), place + SNAP_REACH * (after - place),
                    symmetrical);
        before = place;
    }
}

/* The part of the current link between two places. */
static brio_link part_of(const track *self, double from, double to) {
    brio_link link = *link_at(self, self->index);
    double start = place_at(self, self->index), end = place_at(self, self->index + 1);
    bool from_start = from <= start + SAME_PLACE, to_end = to >= end - SAME_PLACE;
    if (from_start && to_end) return link;
    brio_cubic curve = brio_cubic_of(link.points);
    double early = from_start ? 0 : (from - start) / (end - start), late = to_end ? 1 : (to - start) / (end - start);
    brio_cubic part = brio_cubic_part(&curve, early, late);
    brio_vec2 last = to_end ? link.points[3] : brio_cubic_point(&curve, late);
    return (brio_link){
        {part.start, brio_vec_add(part.start, part.sides[0]), brio_vec_subtract(last, part.sides[2]), last},
        .straight = link.straight};
}

static void write_links(track tracks[2], const brio_link links[2], bool first) {
    for (int side = 0; side < 2; side++) {
        const brio_vec2 *points = links[side].points;
        if (first) brio_builder_move(tracks[side].builder, points[0]);
        if (links[0].straight && links[1].straight) {
            brio_builder_line(tracks[side].builder, points[3]);
        } else {
            brio_builder_cubic(tracks[side].builder, points[1], points[2], points[3]);
        }
    }
}

static void write_in_order(track tracks[2]) {
    for (size_t i = 0; i < tracks[0].chain.count; i++) {
        write_links(tracks, (brio_link[]){tracks[0].chain.links[i], tracks[1].chain.links[i]}, i == 0);
    }
}

/* The leader's start is the start of the shapes between. */
static void write_by_length(track tracks[2], int leader, bool symmetrical) {
    int fewer = tracks[1 - leader].chain.count <= tracks[leader].chain.count ? 1 - leader : leader;
    snap(&tracks[fewer], &tracks[1 - fewer], symmetrical);
    double start = place_at(&tracks[leader], 0);
    for (double from = start; from < start + 1 - SAME_PLACE;) {
        seek(&tracks[0], from);
        seek(&tracks[1], from);
        double to = brio_min(place_at(&tracks[0], tracks[0].index + 1), place_at(&tracks[1], tracks[1].index + 1));
        write_links(tracks, (brio_link[]){part_of(&tracks[0], from, to), part_of(&tracks[1], from, to)}, from == start);
        from = to;
    }
}

static void turn_round(brio_chain *chain) {
    brio_chain_reverse(chain);
    brio_chain_measure(chain);
}

/* Turns the second chain whichever way, and starts the follower wherever, lets the points travel least. Two closed
 * chains already wind the same way. */
static brio_fit align(track tracks[2], int leader) {
    const brio_chain *leading = &tracks[leader].chain, *following = &tracks[1 - leader].chain;
    brio_chain_measure(&tracks[0].chain);
    brio_chain_measure(&tracks[1].chain);
    brio_fit fit = brio_fit_by_length(leading, following);
    if (!leading->closed) {
        turn_round(&tracks[1].chain);
        brio_fit other = brio_fit_by_length(leading, following);
        if (other.cost < fit.cost - 1e-9) {
            fit = other;
        } else {
            turn_round(&tracks[1].chain);
        }
    }
    tracks[1 - leader].offset = fit.offset;
    return fit;
}

/* If both chains are their own mirror images across lines of one direction, it starts the follower so that the shapes
 * between are too, and returns that direction. Otherwise NULL. */
static const brio_vec2 *align_mirrors(track tracks[2], int leader) {
    static const brio_vec2 axes[] = {
        {0, 1}, {1, 0}, {0.7071067811865476, 0.7071067811865476}, {0.7071067811865476, -0.7071067811865476}};
    const brio_chain *leading = &tracks[leader].chain, *following = &tracks[1 - leader].chain;
    for (const brio_vec2 *axis = axes; axis < axes + BRIO_COUNT(axes); axis++) {
        double own, other;
        if (!brio_find_mirror(leading, *axis, MIRRORED, &own) || !brio_find_mirror(following, *axis, MIRRORED, &other))
            continue;
        if (!following->closed) return axis; /* their ends go together */
        brio_fit one = brio_fit_at(leading, own, following, other);
        brio_fit opposite = brio_fit_at(leading, own, following, other + 0.5);
        tracks[1 - leader].offset = opposite.cost < one.cost ? opposite.offset : one.offset;
        return axis;
    }
    return NULL;
}

typedef struct pairing {
    brio_outline *const *outlines;
    brio_builder builders[2];
    brio_link *links[2]; /* room for any contour */
    brio_link *halfway;  /* room for any of the first outline's */
    bool in_order;
} pairing;

/* True if the two have the same segments. A close of no length counts as one where that makes them so. */
static bool load_tracks(pairing *self, const brio_contour *const contours[2], track tracks[2]) {
    for (int keep_close = 0; keep_close < 2; keep_close++) {
        for (int side = 0; side < 2; side++) {
            tracks[side] = (track){brio_chain_of(self->outlines[side], contours[side], keep_close, self->links[side]),
                                   .builder = &self->builders[side]};
        }
        if (tracks[0].chain.count != tracks[1].chain.count) continue;
        return contours[0]->closed == contours[1]->closed || tracks[0].chain.closed == tracks[1].chain.closed;
    }
    return false;
}

/* Point by point is what the author of two poses means, even where sliding along the contour would be shorter. It
 * twists if the other is the same picture from another start, or is turned far and fits much better from another. */
static bool twists(brio_fit listed, brio_fit best) {
    return best.cost < listed.cost * (listed.turned ? 0.5 : 0.02) - 1e-9;
}

/* Whether the shape half way between the two, point by point, has the symmetry of its ends. */
static bool keeps_mirror(const pairing *self, const track tracks[2], brio_vec2 axis) {
    brio_chain halfway = {self->halfway, tracks[0].chain.count, .closed = true};
    for (size_t i = 0; i < halfway.count; i++) {
        const brio_link *from = &tracks[0].chain.links[i], *to = &tracks[1].chain.links[i];
        halfway.links[i].straight = from->straight && to->straight;
        for (int k = 0; k < 4; k++)
            halfway.links[i].points[k] = brio_vec_scale(brio_vec_add(from->points[k], to->points[k]), 0.5);
    }
    brio_chain_measure(&halfway);
    return brio_find_mirror(&halfway, axis, 4 * MIRRORED, &(double){0});
}

static void pair_contours(pairing *self, const brio_contour *const contours[2], bool opposed) {
    track tracks[2];
    bool alike = load_tracks(self, contours, tracks), closed = tracks[0].chain.closed && tracks[1].chain.closed;
    bool in_order = alike && (self->in_order || !closed);
    int leader = tracks[0].chain.closed && !closed ? 1 : 0;
    const brio_vec2 *axis = NULL;
    if (!in_order) {
        bool may_keep = alike && !opposed;
        brio_fit listed = may_keep ? brio_fit_in_order(&tracks[0].chain, &tracks[1].chain) : (brio_fit){0};
        if (closed && opposed) brio_chain_reverse(&tracks[1].chain);
        brio_fit best = align(tracks, leader);
        axis = align_mirrors(tracks, leader);
        double offset = tracks[1].offset;
        in_order = may_keep && !twists(listed, best) && load_tracks(self, contours, tracks);
        if (in_order && axis && !keeps_mirror(self, tracks, *axis)) {
            in_order = false;
            for (int side = 0; side < 2; side++) brio_chain_measure(&tracks[side].chain);
            tracks[1].offset = offset;
        }
    }
    if (in_order) {
        write_in_order(tracks);
    } else {
        write_by_length(tracks, leader, axis != NULL);
    }
    if (!closed || !(contours[0]->closed || contours[1]->closed)) return;
    for (int side = 0; side < 2; side++) brio_builder_close(&self->builders[side]);
}

static void shrink_contour(pairing *self, int side, const brio_contour *contour, const brio_contour_match *match) {
    track tracks[2] = {{.builder = &self->builders[0]}, {.builder = &self->builders[1]}};
    brio_chain chain = brio_chain_of(self->outlines[side], contour, false, self->links[side]);
    if (side == 1 && match->opposed) brio_chain_reverse(&chain);
    brio_link links[2];
    links[1 - side] = (brio_link){{match->point, match->point, match->point, match->point}, .straight = true};
    for (size_t i = 0; i < chain.count; i++) {
        links[side] = chain.links[i];
        write_links(tracks, links, i == 0);
    }
    for (int i = 0; i < 2 && contour->closed; i++) brio_builder_close(&self->builders[i]);
}

/* The shapes between have the order and the windings of the first outline. */
static void write_contours(pairing *self, brio_contour_match *const matches[2]) {
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < self->outlines[side]->contour_count; i++) {
            const brio_contour_match *match = &matches[side][i];
            const brio_contour *contour = &self->outlines[side]->contours[i];
            if (match->partner == BRIO_NO_CONTOUR) {
                shrink_contour(self, side, contour, match);
            } else if (side == 0) {
                const brio_contour *const both[] = {contour, &self->outlines[1]->contours[match->partner]};
                pair_contours(self, both, match->opposed);
            }
        }
    }
}

static size_t most_links(const brio_outline *outline) {
    size_t most = 0;
    for (const brio_contour *each = outline->contours; each < outline->contours + outline->contour_count; each++) {
        if (each->end_verb - each->first_verb > most) most = each->end_verb - each->first_verb;
    }
    return most + 1;
}

static brio_result match(brio_morph *morph, bool in_order, brio_error *error) {
    const brio_allocator *allocator = &morph->given[0]->allocator;
    pairing self = {.outlines = morph->given, .in_order = in_order};
    brio_contour_match *matches[2];
    self.halfway = brio_allocate(allocator, most_links(morph->given[0]), sizeof(brio_link));
    brio_result result = self.halfway ? BRIO_OK : BRIO_NO_MEMORY(error);
    for (int side = 0; side < 2; side++) {
        self.builders[side] = brio_builder_make(allocator);
        self.links[side] = brio_allocate(allocator, most_links(morph->given[side]), sizeof(brio_link));
        matches[side] = brio_allocate(allocator, morph->given[side]->contour_count, sizeof(brio_contour_match));
        if (!self.links[side] || !matches[side]) result = BRIO_NO_MEMORY(error);
    }
    if (result == BRIO_OK) result = brio_match_contours(morph->given, in_order, matches, error);
    if (result == BRIO_OK) write_contours(&self, matches);
    for (int side = 0; side < 2; side++) {
        if (result == BRIO_OK) result = brio_builder_finish(&self.builders[side], &morph->matched[side], error);
        brio_builder_free(&self.builders[side]);
        brio_free(allocator, self.links[side]);
        brio_free(allocator, matches[side]);
    }
    brio_free(allocator, self.halfway);
    return result;
}

brio_result brio_morph_create(brio_outline *from, brio_outline *to, bool in_order, brio_morph **out,
                              brio_error *error) {
    *out = NULL;
    if (!from || !to) return BRIO_INVALID(error, "morph: it needs two outlines");
    brio_morph *morph = brio_allocate(&from->allocator, 1, sizeof *morph);
    if (!morph) return BRIO_NO_MEMORY(error);
    *morph = (brio_morph){.given = {brio_outline_retain(from), brio_outline_retain(to)}};
    brio_result result = brio_within(error, match(morph, in_order, error), "morph");
    if (result == BRIO_OK) {
        *out = morph;
    } else {
        brio_morph_destroy(morph);
    }
    return result;
}

void brio_morph_destroy(brio_morph *morph) {
    if (!morph) return;
    brio_allocator allocator = morph->given[0]->allocator;
    for (int side = 0; side < 2; side++) {
        brio_outline_release(morph->given[side]);
        brio_outline_release(morph->matched[side]);
    }
    brio_free(&allocator, morph);
}

brio_result brio_morph_at(const brio_morph *morph, double fraction, brio_outline **out, brio_error *error) {
    *out = NULL;
    BRIO_TRY(brio_check_finite("morph: the fraction", fraction, error));
    if (fraction == 0 || fraction == 1) {
        *out = brio_outline_retain(morph->given[fraction == 1]);
        return BRIO_OK;
    }
    const brio_vec2 *from = morph->matched[0]->points, *to = morph->matched[1]->points;
    brio_outline *between = brio_outline_allocate_like(morph->matched[0]);
    if (!between) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < between->point_count; i++) {
        between->points[i] = brio_vec_step(from[i], brio_vec_subtract(to[i], from[i]), fraction);
    }
    return brio_within(error, brio_outline_seal(between, out, error), "morph");
}
