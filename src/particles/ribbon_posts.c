/* From a ribbon's points to the way that it is drawn along: curved between the samples of a trail, and without the
 * points that would not show. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "particles/ribbon.h"
#include "vector/curve.h"

#include <math.h>

#define TOLERANCE 0.06  /* pixels between the way and the true curve */
#define SAME_POINT 1e-3 /* pixels */
#define CORNER 0.6      /* the cosine of a bend that is too sharp to be part of a curve */

enum { MOST_PIECES = 16 }; /* between two samples */

static inline brio_vec2 between(brio_vec2 from, brio_vec2 to) {
    return brio_vec_subtract(to, from);
}

/* The signed curvature of the circle through three points, or 0 at a corner. */
static double bend_at(brio_vec2 before, brio_vec2 point, brio_vec2 after) {
    const brio_vec2 in = between(before, point), out = between(point, after);
    const double lengths = sqrt((in.x * in.x + in.y * in.y) * (out.x * out.x + out.y * out.y));
    if (!(in.x * out.x + in.y * out.y > CORNER * lengths)) return 0;
    return 2 * (in.x * out.y - in.y * out.x) / (lengths * brio_vec_length(between(before, after)));
}

static bool is_inner(const brio_ribbon_point *points, size_t count, size_t i) {
    return i > 0 && i + 1 < count && !points[i - 1].gap && !points[i].gap;
}

/* Of the point and of its hilt. The end of a piece takes those of the next point but one. */
static void find_bends(const brio_ribbon_builder *builder, const brio_ribbon_point *points, size_t count, size_t i,
                       double bends[2]) {
    bends[0] = bends[1] = 0;
    if (!builder->trail) return;
    if (!is_inner(points, count, i)) {
        const bool starts = i == 0 || points[i - 1].gap;
        if (!starts && i < 2) return;
        i = starts ? i + 2 : i - 2;
        if (!is_inner(points, count, i)) return;
    }
    bends[0] = bend_at(points[i - 1].at, points[i].at, points[i + 1].at);
    if (builder->blade) bends[1] = bend_at(points[i - 1].hilt, points[i].hilt, points[i + 1].hilt);
}

/* The gentler of a chord's two bends, if they agree. So a bounce between two straight runs leaves them straight. */
static double shared_bend(double one, double other) {
    if (!(one * other > 0)) return 0;
    return fabs(one) < fabs(other) ? one : other;
}

/* On the parabola over a chord. */
static brio_vec2 along_arc(brio_vec2 from, brio_vec2 to, double bulge, double share) {
    const brio_vec2 chord = between(from, to);
    const double aside = bulge * share * (1 - share);
    return (brio_vec2){from.x + chord.x * share + chord.y * aside, from.y + chord.y * share - chord.x * aside};
}

/* Moves the last post on to the new point while the way from the one before stays straight enough: no way of length L
 * strays further than sqrt(L^2 - c^2) / 2 from its chord c. */
static void add_post(brio_ribbon_builder *builder, brio_vec2 at, brio_vec2 hilt) {
    brio_ribbon_post *last = &builder->posts[builder->post_count - 1];
    double step = brio_vec_length(between(last->at, at));
    if (builder->blade) step = brio_max(step, brio_vec_length(between(last->hilt, hilt)));
    if (step < SAME_POINT * builder->pixel) return;
    const brio_ribbon_post post = {at, hilt, last->distance + step, false};
    if (!builder->blade && last > builder->posts && !last[-1].gap) {
        /* An image shows a joint by its angle too. */
        const double tolerance = TOLERANCE * builder->pixel * (builder->style->image ? 0.1 : 1);
        const brio_vec2 chord = between(last[-1].at, at);
        const double way = post.distance - last[-1].distance, squared = chord.x * chord.x + chord.y * chord.y;
        if (way * way - squared < 4 * tolerance * tolerance && 4 * squared > way * way) builder->post_count--;
    }
    builder->posts[builder->post_count++] = post;
}

static void add_chord(brio_ribbon_builder *builder, const brio_ribbon_point *from, const double bends[2]) {
    const brio_ribbon_point *to = from + 1;
    if (bends[0] != 0 || bends[1] != 0) {
        const double lengths[2] = {brio_vec_length(between(from->at, to->at)),
                                   builder->blade ? brio_vec_length(between(from->hilt, to->hilt)) : 0};
        const double bulges[2] = {bends[0] * lengths[0] / 2, bends[1] * lengths[1] / 2};
        const double height = brio_max(fabs(bulges[0]) * lengths[0], fabs(bulges[1]) * lengths[1]) / 4;
        const int pieces = (int)brio_clamp(ceil(sqrt(height / (TOLERANCE * builder->pixel))), 1, MOST_PIECES);
        for (int i = 1; i < pieces; i++) {
            add_post(builder, along_arc(from->at, to->at, bulges[0], (double)i / pieces),
                     along_arc(from->hilt, to->hilt, bulges[1], (double)i / pieces));
        }
    }
    add_post(builder, to->at, to->hilt);
}

/* Drops the last piece if it is one point. */
static void end_piece(brio_ribbon_builder *builder) {
    if (builder->post_count == 0) return;
    brio_ribbon_post *last = &builder->posts[builder->post_count - 1];
    if (last == builder->posts || last[-1].gap) builder->post_count--;
    last->gap = true;
}

brio_result brio_make_posts(brio_ribbon_builder *builder, const brio_ribbon_point *points, size_t count,
                            brio_error *error) {
    builder->post_count = 0;
    double before[2] = {0, 0}, here[2];
    for (size_t i = 0; i < count; i++, before[0] = here[0], before[1] = here[1]) {
        if (builder->post_count + MOST_PIECES > builder->post_capacity) {
            BRIO_TRY(brio_grow(&builder->list->allocator, &builder->posts, &builder->post_capacity,
                               builder->post_count + MOST_PIECES, sizeof *builder->posts, error));
        }
        find_bends(builder, points, count, i, here);
        if (i > 0 && !points[i - 1].gap) {
            add_chord(builder, &points[i - 1],
                      (double[]){shared_bend(before[0], here[0]), shared_bend(before[1], here[1])});
            continue;
        }
        end_piece(builder);
        const double distance = builder->post_count > 0 ? builder->posts[builder->post_count - 1].distance : 0;
        builder->posts[builder->post_count++] = (brio_ribbon_post){points[i].at, points[i].hilt, distance, false};
    }
    end_piece(builder);
    return BRIO_OK;
}
