/* The pictures just before a loop's end and at its start are compared. Where they differ, each node that drew something
 * else is put into the first picture as it was in the last. So a node does not count as changed if it is covered, off
 * the screen, transparent or symmetric, or if another takes its place. A layer changes a node without changing its
 * quads, so where there are layers, any node near a change that nothing explains is a suspect. */
#include "check/changed_nodes.h"

#include "base/memory.h"
#include "check/comparison.h"
#include "check/reading.h"

#include <brio/driver.h>
#include <brio/kind.h>

#include <math.h>
#include <string.h>

/* A brief search ends after this much, and this much for each quad, without guessing at the rest. */
#define BRIEF_EFFORT (EFFORT / 128)
#define BRIEF_EFFORT_PER_QUAD 128

double unfinished_cycles(brio_world *world, brio_entity entity, double fps) {
    double loop = brio_world_settings(world)->loop, end = loop - SEAM_GAP;
    const brio_kind *kind = brio_entity_kind(world, entity);
    if (!kind || strcmp(kind->name, "sprite") != 0) return 0;
    /* Whatever switches or restarts an animation cuts it short on purpose, and a pace that changes has no one cycle. */
    static const char *const names[] = {"animation", "start_time", "image", "speed", "fps"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        brio_driver driver;
        if (brio_driver_of(world, entity, names[i], end, &driver, NULL) != BRIO_OK) return 0;
        if (driver.live || driver.type != BRIO_DRIVER_CONSTANT) return 0;
    }
    double cycle = number_property(world, entity, "cycle", end, 0);
    double played = own_loop(world, entity) - fmax(number_property(world, entity, "start_time", end, 0), 0);
    return cycle > 0 && played > 0 && fabs(remainder(played, cycle)) >= 0.5 / fps - 1e-9 ? played / cycle : 0;
}

/* Whether something that could change its place in the drawing order does. */
static bool may_be_reordered(brio_world *world, brio_entity entity) {
    double end = brio_world_settings(world)->loop - SEAM_GAP;
    for (; entity.bits; entity.bits = property_reading(world, entity, "parent", end).hash) {
        brio_driver z;
        if (brio_driver_of(world, entity, "z", end, &z, NULL) != BRIO_OK) return false;
        if (z.live || number_property(world, entity, "z", 0, 0) != number_property(world, entity, "z", end, 0))
            return true;
    }
    return false;
}

static brio_result add_node(changed_nodes *list, changed_node found, brio_error *error) {
    brio_result result = brio_grow(NULL, &list->items, &list->capacity, list->count + 1, sizeof found, error);
    if (result == BRIO_OK) list->items[list->count++] = found;
    return result;
}

/* Adds a changed node, with what seams.c needs to know of its pictures. */
static brio_result describe_and_add(comparison *self, changed_node found, changed_nodes *out, brio_error *error) {
    node_spans first = tracing_spans(&self->first, found.entity), last = tracing_spans(&self->last, found.entity);
    for (size_t i = 0; i < first.count + last.count && !found.inset.bits; i++)
        found.inset = i < first.count ? first.spans[i].inset : last.spans[i - first.count].inset;
    const brio_kind *kind = brio_entity_kind(self->world, found.entity);
    for (size_t i = 0; kind && kind->particles && i < first.count && !found.carries_on; i++) {
        const brio_drawn *run = &first.spans[i].drawn;
        found.carries_on =
            !run->ghost && count_matches(self, last, &self->last, run->first, run->first + run->count).found;
    }
    node_spans before = tracing_spans(&self->before, found.entity);
    brio_result result = BRIO_OK;
    if (!is_unchanged(self, &self->before, before, last)) {
        result = before.count ? try_substitution(self, &self->before, before, last, true, &found.strays, error)
                              : try_substitution(self, &self->last, last, (node_spans){0}, true, &found.strays, error);
    }
    return result == BRIO_OK ? add_node(out, found, error) : result;
}

static brio_result examine(comparison *self, const quad_span *any, double fps, changed_nodes *out, brio_error *error) {
    brio_entity entity = any->drawn.entity;
    node_spans first = tracing_spans(&self->first, entity), last = tracing_spans(&self->last, entity), none = {0};
    changed_node found = {.entity = entity, .at_both_ends = first.count > 0 && last.count > 0};
    brio_result result = BRIO_OK;
    bool changes = !area_is_empty(self->changes), cut = false;
    bool same = !changes || is_unchanged(self, &self->first, first, last) || is_replaced_by_another(self, first, last);
    found.layered = has_layers(self);
    if (!same) {
        result = first.count ? try_substitution(self, &self->first, first, last, false, &found.jumps, error)
                             : try_substitution(self, &self->last, last, none, false, &found.jumps, error);
        if (result == BRIO_OK && !found.jumps) result = add_node(&self->inconclusive, found, error);
    } else if (changes && may_be_reordered(self->world, entity)) {
        result = try_substitution(self, &self->last, last, none, false, &found.jumps, error);
    }
    if (result == BRIO_OK && changes && same && !found.jumps && found.layered) {
        changed_node suspect = found;
        suspect.unchanged = true;
        result = add_node(&self->inconclusive, suspect, error);
    }
    if (result == BRIO_OK && !found.jumps && unfinished_cycles(self->world, entity, fps) > 0) {
        result = try_substitution(self, &self->last, last, none, true, &cut, error);
    }
    return result == BRIO_OK && (found.jumps || cut) ? describe_and_add(self, found, out, error) : result;
}

/* The changes that lie near a node, at either end. */
static area changes_near(const comparison *self, brio_entity entity) {
    area box = area_union(spans_area(&self->first, tracing_spans(&self->first, entity)),
                          spans_area(&self->last, tracing_spans(&self->last, entity)));
    return area_overlap(box, self->changes);
}

/* Of faint nodes, or of those that lie on top of each other and change together, none is missed by itself. */
static bool touches_unexplained(comparison *self, brio_entity entity) {
    area box = changes_near(self, entity);
    for (int32_t y = box.top; y < box.bottom && !area_is_empty(box); y++) {
        const uint8_t *row = self->changed + (size_t)y * (size_t)self->first.whole.right;
        if (memchr(row + box.left, CHANGED, (size_t)(box.right - box.left))) return true;
    }
    return false;
}

/* A gradient or a pattern is a quad of no node's, and not the list's background. */
static bool painted_background_jumps(brio_world *world) {
    reading first = property_reading(world, brio_world_scene(world), "background", 0);
    reading last =
        property_reading(world, brio_world_scene(world), "background", brio_world_settings(world)->loop - SEAM_GAP);
    return (first.type == BRIO_TYPE_PAINT || last.type == BRIO_TYPE_PAINT) && reading_distance(&first, &last, 0) > 1e-3;
}

static void find_stray_pixels(comparison *self, changed_nodes *out) {
    size_t width = (size_t)self->first.whole.right;
    for (size_t i = 0; i < out->count; i++) {
        if (out->items[i].unchanged) continue;
        area box = changes_near(self, out->items[i].entity);
        for (int32_t y = box.top; y < box.bottom && !area_is_empty(box); y++)
            memset(self->changed + (size_t)y * width + box.left, SAME, (size_t)(box.right - box.left));
    }
    for (int32_t y = self->changes.top; y < self->changes.bottom; y++) {
        for (int32_t x = self->changes.left; x < self->changes.right; x++) {
            if (self->changed[(size_t)y * width + (size_t)x] != CHANGED) continue;
            out->stray_pixels++;
            out->stray_area = area_union(out->stray_area, (area){x, y, x + 1, y + 1});
        }
    }
}

static bool has_given_up(const comparison *self) {
    size_t quads = self->first.list.count + self->last.list.count;
    return self->brief && (self->effort > BRIEF_EFFORT + BRIEF_EFFORT_PER_QUAD * quads || self->effort > EFFORT);
}

static void reverse(changed_nodes *list) {
    for (size_t i = 0; i < list->count / 2; i++) {
        changed_node kept = list->items[i];
        list->items[i] = list->items[list->count - 1 - i];
        list->items[list->count - 1 - i] = kept;
    }
}

static brio_result examine_all(comparison *self, double fps, changed_nodes *out, brio_error *error) {
    brio_result result = BRIO_OK;
    size_t count = self->first.count + self->last.count;
    for (size_t done = 0; done < count && result == BRIO_OK && !has_given_up(self); done++) {
        size_t i = self->brief ? count - 1 - done : done; /* the newest nodes are the least likely to be covered */
        bool late = i >= self->first.count;
        const quad_span *run = late ? &self->last.spans[i - self->first.count] : &self->first.spans[i];
        node_spans first = tracing_spans(&self->first, run->drawn.entity);
        bool leads = run == (first.count ? first : tracing_spans(&self->last, run->drawn.entity)).spans;
        if (leads) result = examine(self, run, fps, out, error);
    }
    if (self->brief) reverse(out);
    out->incomplete = has_given_up(self);
    brio_color a = self->first.list.background, b = self->last.list.background;
    if (result != BRIO_OK || area_is_empty(self->changes)) return result;
    if (!is_close(a.r, b.r) || !is_close(a.g, b.g) || !is_close(a.b, b.b) || !is_close(a.a, b.a) ||
        painted_background_jumps(self->world))
        return add_node(out, (changed_node){brio_world_scene(self->world), .jumps = true, .at_both_ends = true}, error);
    for (size_t i = 0; i < self->inconclusive.count && result == BRIO_OK && !has_given_up(self); i++) {
        changed_node next = self->inconclusive.items[i];
        next.jumps = touches_unexplained(self, next.entity);
        if (next.jumps) result = describe_and_add(self, next, out, error);
    }
    out->incomplete = has_given_up(self);
    if (!out->incomplete) find_stray_pixels(self, out);
    return result;
}

brio_result changed_nodes_find(const subject *target, const brio_frame_desc *picture, double fps, bool brief,
                               changed_nodes *out, brio_error *error) {
    comparison self;
    brio_result result = comparison_open(&self, target, picture, brief, error);
    if (result == BRIO_OK) result = examine_all(&self, fps, out, error);
    comparison_close(&self);
    return result;
}
