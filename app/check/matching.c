/* Finds the quads at one end of a loop that look the same as those at the other. */
#include "check/comparison.h"

#include <brio/snapshot.h>

#include <string.h>

#define MATCH_PIXELS 0.01
#define MATCH_SAMPLES 16 /* of a node's quads, that are looked for at the other end */
#define MATCH_EFFORT 4   /* to compare two quads */

/* Quad i of one list, and quad k of another. */
static bool quads_match(const tracing *one, size_t i, const tracing *other, size_t k) {
    const brio_quad *a = &one->list.quads[i], *b = &other->list.quads[k];
    if (one->identities[i] != other->identities[k] || a->flags != b->flags || a->blend != b->blend) return false;
    if (brio_quad_detail_hash(a) != brio_quad_detail_hash(b)) return false; /* dashes march within the same box */
    for (int corner = 0; corner < 3; corner++) {
        brio_vec2 p = quad_point(a, corner & 1 ? a->box.right : a->box.left, corner & 2 ? a->box.bottom : a->box.top);
        brio_vec2 q = quad_point(b, corner & 1 ? b->box.right : b->box.left, corner & 2 ? b->box.bottom : b->box.top);
        if (fabs(p.x - q.x) > MATCH_PIXELS || fabs(p.y - q.y) > MATCH_PIXELS) return false;
    }
    return is_close(a->color.r, b->color.r) && is_close(a->color.g, b->color.g) && is_close(a->color.b, b->color.b) &&
           is_close(a->color.a, b->color.a) && is_close(a->source.left, b->source.left) &&
           is_close(a->source.top, b->source.top) && is_close(a->source.right, b->source.right) &&
           is_close(a->source.bottom, b->source.bottom) && is_close(a->feather, b->feather) &&
           memcmp(&a->region, &b->region, sizeof a->region) == 0 && memcmp(&a->clip, &b->clip, sizeof a->clip) == 0;
}

bool is_unchanged(const comparison *self, const tracing *start, node_spans first, node_spans last) {
    if (first.count != last.count) return false;
    for (size_t i = 0; i < first.count; i++) {
        const brio_drawn *a = &first.spans[i].drawn, *b = &last.spans[i].drawn;
        if (a->count != b->count) return false;
        for (size_t k = 0; k < a->count; k++) {
            if (!quads_match(start, a->first + k, &self->last, b->first + k)) return false;
        }
    }
    return true;
}

match_count count_matches(comparison *self, node_spans node, const tracing *own, size_t begin, size_t end) {
    const tracing *other = own == &self->first ? &self->last : &self->first;
    match_count count = {0};
    for (size_t s = 0; s < node.count && count.sought < MATCH_SAMPLES; s++) {
        const brio_drawn *run = &node.spans[node.count - 1 - s].drawn; /* its ghosts come before it */
        for (size_t i = run->first; i < run->first + run->count; i += 1 + run->count / MATCH_SAMPLES) {
            area box = own->areas[i];
            if (area_is_empty(box)) continue;
            size_t k = begin;
            while ((k = tracing_next_within(other, k, end, box, &self->effort)) < end &&
                   !quads_match(own, i, other, k)) {
                self->effort += MATCH_EFFORT;
                k++;
            }
            count.sought++;
            count.found += k < end;
        }
    }
    return count;
}

bool is_replaced_by_another(comparison *self, node_spans first, node_spans last) {
    if (self->effort > EFFORT) return false;
    match_count before = count_matches(self, last, &self->last, 0, self->first.list.count);
    if (before.found < before.sought) return false;
    match_count after = count_matches(self, first, &self->first, 0, self->last.list.count);
    /* With more quads than were sought, one letter of a text could be the only change. */
    return after.found == after.sought && before.sought + after.sought > 0 &&
           (first.count == 0 || first.spans[0].drawn.count < MATCH_SAMPLES) && first.count < MATCH_SAMPLES &&
           (last.count == 0 || last.spans[0].drawn.count < MATCH_SAMPLES) && last.count < MATCH_SAMPLES;
}
