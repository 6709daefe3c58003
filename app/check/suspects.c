/* The pictures just before a loop's end and at its start are compared. Where they differ, each node that drew something
 * else is put into the first picture as it was in the last. So a node that is covered, off the screen, transparent or
 * symmetric is no suspect, and neither is one whose place another takes. */
#include "check/suspects.h"

#include "base/error.h"
#include "base/memory.h"
#include "check/reading.h"
#include "check/tracing.h"

#include <brio/driver.h>
#include <brio/kind.h>
#include <brio/raster.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define VISIBLE_LEVELS 4 /* of 255, in one channel of one pixel */
#define TWIN_PIXELS 0.01
#define TWIN_SAMPLES 16 /* of a node's quads, that are looked for at the other end */
#define TWIN_EFFORT 4   /* to compare two quads, where to test a quad's area takes 1 */
#define PAINT_EFFORT 64 /* to paint one */
/* What the searches and the trials may take. After that, a node that touches a changed pixel is a suspect,
 * so the time stays in proportion to the scene. */
#define EFFORT 400000000
/* A brief search ends after this much, and this much for each quad, without guessing at the rest. */
#define BRIEF_EFFORT (EFFORT / 128)
#define BRIEF_EFFORT_PER_QUAD 128

typedef struct borrowed {
    const brio_image *original;
    brio_image *copy;
} borrowed;

/* A change is explained once some node alone is seen to make it. */
enum { SAME, CHANGED, EXPLAINED };

typedef struct comparison {
    brio_world *world;
    brio_raster *raster;
    tracing before, first, last; /* a moment before time 0, at it, and a moment before the loop's end */
    size_t effort;
    bool brief;
    uint8_t *pixels[2];
    uint8_t *changed;  /* for each pixel */
    area changes;      /* around those */
    suspects doubtful; /* they change, but make no difference alone */
    brio_draw_list trial;
    borrowed *copies;
    size_t copy_count, copy_capacity;
} comparison;

static bool pixels_differ(const uint8_t *a, const uint8_t *b) {
    for (int i = 0; i < 4; i++) {
        if (abs(a[i] - b[i]) >= VISIBLE_LEVELS) return true;
    }
    return false;
}

static brio_result paint(comparison *self, const brio_draw_list *list, area box, int which, brio_error *error) {
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = self->pixels[which], .width = box.right - box.left,
                                               .height = box.bottom - box.top, .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_raster_draw(self->raster, list, &target, error);
}

static brio_result copy_image(comparison *self, size_t known, brio_quad *quad, brio_error *error) {
    for (size_t i = self->copy_count; i > known; i--) {
        if (self->copies[i - 1].original != quad->image) continue;
        quad->image = self->copies[i - 1].copy;
        return BRIO_OK;
    }
    brio_result result =
        brio_grow(NULL, &self->copies, &self->copy_capacity, self->copy_count + 1, sizeof(borrowed), error);
    if (result != BRIO_OK) return result;
    borrowed *entry = &self->copies[self->copy_count];
    entry->original = quad->image;
    result = brio_image_create(
        &BRIO_IMAGE_DESC(.pixels = brio_image_pixels(quad->image), .width = brio_image_width(quad->image),
                         .height = brio_image_height(quad->image), .format = BRIO_PIXELS_PREMULTIPLIED),
        &entry->copy, error);
    if (result == BRIO_OK) quad->image = self->copies[self->copy_count++].copy;
    return result;
}

/* Any image may expire, or lose its pixels, with the next draw. */
static brio_result keep_images(comparison *self, tracing *drawing, brio_error *error) {
    brio_draw_list *list = &drawing->list;
    size_t known = self->copy_count; /* an image of an earlier draw may have lain at the same address */
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < list->count && result == BRIO_OK; i++) {
        if (list->quads[i].image) result = copy_image(self, known, &list->quads[i], error);
    }
    return result;
}

static bool near(float a, float b) {
    return fabsf(a - b) <= 0.002f;
}

/* Quad i of one list, and quad k of another. */
static bool are_twins(const tracing *one, size_t i, const tracing *other, size_t k) {
    const brio_quad *a = &one->list.quads[i], *b = &other->list.quads[k];
    if (one->identities[i] != other->identities[k] || a->flags != b->flags || a->blend != b->blend) return false;
    for (int corner = 0; corner < 3; corner++) {
        brio_vec2 p = quad_point(a, corner & 1 ? a->box.right : a->box.left, corner & 2 ? a->box.bottom : a->box.top);
        brio_vec2 q = quad_point(b, corner & 1 ? b->box.right : b->box.left, corner & 2 ? b->box.bottom : b->box.top);
        if (fabs(p.x - q.x) > TWIN_PIXELS || fabs(p.y - q.y) > TWIN_PIXELS) return false;
    }
    return near(a->color.r, b->color.r) && near(a->color.g, b->color.g) && near(a->color.b, b->color.b) &&
           near(a->color.a, b->color.a) && near(a->source.left, b->source.left) && near(a->source.top, b->source.top) &&
           near(a->source.right, b->source.right) && near(a->source.bottom, b->source.bottom) &&
           near(a->feather, b->feather) && memcmp(&a->region, &b->region, sizeof a->region) == 0 &&
           memcmp(&a->clip, &b->clip, sizeof a->clip) == 0;
}

static bool is_unchanged(const comparison *self, const tracing *start, figure first, figure last) {
    if (first.count != last.count) return false;
    for (size_t i = 0; i < first.count; i++) {
        const brio_drawn *a = &first.strokes[i].drawn, *b = &last.strokes[i].drawn;
        if (a->count != b->count) return false;
        for (size_t k = 0; k < a->count; k++) {
            if (!are_twins(start, a->first + k, &self->last, b->first + k)) return false;
        }
    }
    return true;
}

typedef struct census {
    size_t sought, found;
} census;

/* Looks for some of a node's visible quads among those from `begin` to `end` at the other end of the loop. */
static census seek_twins(comparison *self, figure node, const tracing *own, size_t begin, size_t end) {
    const tracing *other = own == &self->first ? &self->last : &self->first;
    census count = {0};
    for (size_t s = 0; s < node.count && count.sought < TWIN_SAMPLES; s++) {
        const brio_drawn *run = &node.strokes[node.count - 1 - s].drawn; /* its ghosts come before it */
        for (size_t i = run->first; i < run->first + run->count; i += 1 + run->count / TWIN_SAMPLES) {
            area box = own->areas[i];
            if (area_is_empty(box)) continue;
            size_t k = begin;
            while ((k = tracing_next_within(other, k, end, box, &self->effort)) < end && !are_twins(own, i, other, k)) {
                self->effort += TWIN_EFFORT;
                k++;
            }
            count.sought++;
            count.found += k < end;
        }
    }
    return count;
}

static bool is_relieved(comparison *self, figure first, figure last) {
    if (self->effort > EFFORT) return false;
    census before = seek_twins(self, last, &self->last, 0, self->first.list.count);
    if (before.found < before.sought) return false;
    census after = seek_twins(self, first, &self->first, 0, self->last.list.count);
    /* With more quads than were sought, one letter of a text could be the only change. */
    return after.found == after.sought && before.sought + after.sought > 0 &&
           (first.count == 0 || first.strokes[0].drawn.count < TWIN_SAMPLES) && first.count < TWIN_SAMPLES &&
           (last.count == 0 || last.strokes[0].drawn.count < TWIN_SAMPLES) && last.count < TWIN_SAMPLES;
}

static int16_t shift(int16_t edge, int32_t by) {
    return (int16_t)(edge > by ? edge - by : 0);
}

/* Appends the quads from `begin` to `end` that touch the box, moved so that its corner is the origin. */
static brio_result take(comparison *self, const tracing *from, size_t begin, size_t end, area box, brio_error *error) {
    brio_result result = BRIO_OK;
    for (size_t i = begin; result == BRIO_OK && (i = tracing_next_within(from, i, end, box, &self->effort)) < end;
         i++) {
        brio_quad quad = from->list.quads[i];
        self->effort += PAINT_EFFORT;
        quad.matrix[4] -= (float)box.left;
        quad.matrix[5] -= (float)box.top;
        quad.clip = (brio_pixel_box){shift(quad.clip.left, box.left), shift(quad.clip.top, box.top),
                                     shift(quad.clip.right, box.left), shift(quad.clip.bottom, box.top)};
        result = brio_draw_list_add(&self->trial, &quad, error);
    }
    return result;
}

/* Paints a part of `base`, in which the strokes `removed` give way to the last list's strokes `added`. */
static brio_result paint_trial(comparison *self, const tracing *base, figure removed, figure added, area box, int which,
                               brio_error *error) {
    brio_draw_list_clear(&self->trial);
    self->trial.background = base->list.background;
    brio_result result = BRIO_OK;
    size_t next = 0, given = 0;
    for (size_t i = 0; i < removed.count && result == BRIO_OK; i++) {
        const brio_drawn *gap = &removed.strokes[i].drawn;
        result = take(self, base, next, gap->first, box, error);
        next = gap->first + gap->count;
        for (; given < added.count && (given <= i || i + 1 == removed.count) && result == BRIO_OK; given++) {
            const brio_drawn *run = &added.strokes[given].drawn;
            result = take(self, &self->last, run->first, run->first + run->count, box, error);
        }
    }
    if (result == BRIO_OK) result = take(self, base, next, base->list.count, box, error);
    self->effort += (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
    return result == BRIO_OK ? paint(self, &self->trial, box, which, error) : result;
}

static area figure_area(const tracing *drawing, figure node) {
    area box = {0};
    for (size_t i = 0; i < node.count; i++) box = area_union(box, tracing_stroke_area(drawing, &node.strokes[i]));
    return box;
}

/* Whether the exchange shows: anywhere, or only in pixels that change at the seam. */
static brio_result try_exchange(comparison *self, const tracing *base, figure removed, figure added, bool anywhere,
                                bool *shows, brio_error *error) {
    area box = area_union(figure_area(base, removed), figure_area(&self->last, added));
    if (!anywhere) box = area_overlap(box, self->changes);
    *shows = !area_is_empty(box);
    if (!*shows || self->effort > EFFORT) return BRIO_OK;
    brio_result result = paint_trial(self, base, (figure){0}, (figure){0}, box, 0, error);
    if (result == BRIO_OK) result = paint_trial(self, base, removed, added, box, 1, error);
    *shows = false;
    size_t at = 0;
    for (int32_t y = box.top; y < box.bottom && result == BRIO_OK; y++) {
        uint8_t *changed = self->changed + (size_t)y * (size_t)base->whole.right;
        for (int32_t x = box.left; x < box.right; x++, at += 4) {
            if (!(anywhere || changed[x]) || !pixels_differ(self->pixels[0] + at, self->pixels[1] + at)) continue;
            *shows = true;
            if (!anywhere) changed[x] = EXPLAINED;
        }
    }
    return result;
}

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
    double played = loop - fmax(number_property(world, entity, "start_time", end, 0), 0);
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

static brio_result add_suspect(suspects *list, suspect found, brio_error *error) {
    brio_result result = brio_grow(NULL, &list->items, &list->capacity, list->count + 1, sizeof found, error);
    if (result == BRIO_OK) list->items[list->count++] = found;
    return result;
}

/* Adds a suspect, with what seams.c needs to know of its pictures. */
static brio_result admit(comparison *self, suspect found, suspects *out, brio_error *error) {
    figure first = tracing_figure(&self->first, found.entity), last = tracing_figure(&self->last, found.entity);
    for (size_t i = 0; i < first.count + last.count && !found.inset.bits; i++)
        found.inset = i < first.count ? first.strokes[i].inset : last.strokes[i - first.count].inset;
    const brio_kind *kind = brio_entity_kind(self->world, found.entity);
    for (size_t i = 0; kind && kind->particles && i < first.count && !found.carries_on; i++) {
        const brio_drawn *run = &first.strokes[i].drawn;
        found.carries_on =
            !run->ghost && seek_twins(self, last, &self->last, run->first, run->first + run->count).found;
    }
    figure before = tracing_figure(&self->before, found.entity);
    brio_result result = BRIO_OK;
    if (!is_unchanged(self, &self->before, before, last)) {
        result = before.count ? try_exchange(self, &self->before, before, last, true, &found.strays, error)
                              : try_exchange(self, &self->last, last, (figure){0}, true, &found.strays, error);
    }
    return result == BRIO_OK ? add_suspect(out, found, error) : result;
}

static brio_result examine(comparison *self, const stroke *any, double fps, suspects *out, brio_error *error) {
    brio_entity entity = any->drawn.entity;
    figure first = tracing_figure(&self->first, entity), last = tracing_figure(&self->last, entity), none = {0};
    suspect found = {.entity = entity, .at_both_ends = first.count > 0 && last.count > 0};
    brio_result result = BRIO_OK;
    bool changes = !area_is_empty(self->changes), cut = false;
    if (changes && !is_unchanged(self, &self->first, first, last) && !is_relieved(self, first, last)) {
        result = first.count ? try_exchange(self, &self->first, first, last, false, &found.jumps, error)
                             : try_exchange(self, &self->last, last, none, false, &found.jumps, error);
        if (result == BRIO_OK && !found.jumps) result = add_suspect(&self->doubtful, found, error);
    } else if (changes && may_be_reordered(self->world, entity)) {
        result = try_exchange(self, &self->last, last, none, false, &found.jumps, error);
    }
    if (result == BRIO_OK && !found.jumps && unfinished_cycles(self->world, entity, fps) > 0) {
        result = try_exchange(self, &self->last, last, none, true, &cut, error);
    }
    return result == BRIO_OK && (found.jumps || cut) ? admit(self, found, out, error) : result;
}

/* The changes that lie near a node, at either end. */
static area changes_near(const comparison *self, brio_entity entity) {
    area box = area_union(figure_area(&self->first, tracing_figure(&self->first, entity)),
                          figure_area(&self->last, tracing_figure(&self->last, entity)));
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

static void find_stray_pixels(comparison *self, suspects *out) {
    size_t width = (size_t)self->first.whole.right;
    for (size_t i = 0; i < out->count; i++) {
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

static void mark_changes(comparison *self) {
    size_t at = 0;
    for (int32_t y = 0; y < self->first.whole.bottom; y++) {
        for (int32_t x = 0; x < self->first.whole.right; x++, at++) {
            self->changed[at] = pixels_differ(self->pixels[0] + 4 * at, self->pixels[1] + 4 * at) ? CHANGED : SAME;
            if (self->changed[at]) self->changes = area_union(self->changes, (area){x, y, x + 1, y + 1});
        }
    }
}

static brio_result draw_at(comparison *self, brio_frame_desc frame, double time, tracing *out, brio_error *error) {
    frame.time = time;
    brio_result result = tracing_draw(out, self->world, &frame, error);
    return result == BRIO_OK ? tracing_index(out, error) : result;
}

static brio_result draw_ends(comparison *self, scene *loaded, brio_frame_desc frame, brio_error *error) {
    brio_result result = scene_advance(loaded, 0, error);
    self->world = scene_world(loaded);
    if (result == BRIO_OK) result = draw_at(self, frame, -SEAM_GAP, &self->before, error);
    if (result == BRIO_OK) result = keep_images(self, &self->before, error);
    if (result == BRIO_OK) result = draw_at(self, frame, 0, &self->first, error);
    if (result == BRIO_OK) result = paint(self, &self->first.list, self->first.whole, 0, error);
    if (result == BRIO_OK) result = keep_images(self, &self->first, error);
    if (result != BRIO_OK) return result;
    double end = brio_world_settings(self->world)->loop - SEAM_GAP;
    result = scene_advance(loaded, end, error);
    if (result == BRIO_OK) result = draw_at(self, frame, end, &self->last, error);
    if (result == BRIO_OK) result = paint(self, &self->last.list, self->last.whole, 1, error);
    if (result == BRIO_OK) mark_changes(self);
    return result;
}

static bool has_given_up(const comparison *self) {
    size_t quads = self->first.list.count + self->last.list.count;
    return self->brief && (self->effort > BRIEF_EFFORT + BRIEF_EFFORT_PER_QUAD * quads || self->effort > EFFORT);
}

static void reverse(suspects *list) {
    for (size_t i = 0; i < list->count / 2; i++) {
        suspect kept = list->items[i];
        list->items[i] = list->items[list->count - 1 - i];
        list->items[list->count - 1 - i] = kept;
    }
}

static brio_result examine_all(comparison *self, double fps, suspects *out, brio_error *error) {
    brio_result result = BRIO_OK;
    size_t count = self->first.count + self->last.count;
    for (size_t done = 0; done < count && result == BRIO_OK && !has_given_up(self); done++) {
        size_t i = self->brief ? count - 1 - done : done; /* the newest nodes are the least likely to be covered */
        bool late = i >= self->first.count;
        const stroke *run = late ? &self->last.strokes[i - self->first.count] : &self->first.strokes[i];
        figure first = tracing_figure(&self->first, run->drawn.entity);
        bool leads = run == (first.count ? first : tracing_figure(&self->last, run->drawn.entity)).strokes;
        if (leads) result = examine(self, run, fps, out, error);
    }
    if (self->brief) reverse(out);
    out->incomplete = has_given_up(self);
    brio_color a = self->first.list.background, b = self->last.list.background;
    if (result != BRIO_OK || area_is_empty(self->changes)) return result;
    if (!near(a.r, b.r) || !near(a.g, b.g) || !near(a.b, b.b) || !near(a.a, b.a))
        return add_suspect(out, (suspect){brio_world_scene(self->world), .jumps = true, .at_both_ends = true}, error);
    for (size_t i = 0; i < self->doubtful.count && result == BRIO_OK && !has_given_up(self); i++) {
        suspect next = self->doubtful.items[i];
        next.jumps = touches_unexplained(self, next.entity);
        if (next.jumps) result = admit(self, next, out, error);
    }
    out->incomplete = has_given_up(self);
    if (!out->incomplete) find_stray_pixels(self, out);
    return result;
}

brio_result suspects_find(scene *loaded, const brio_frame_desc *picture, double fps, bool brief, suspects *out,
                          brio_error *error) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    comparison self = {.brief = brief, .pixels = {malloc(4 * count), malloc(4 * count)}, .changed = malloc(count)};
    brio_result result = self.pixels[0] && self.pixels[1] && self.changed ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (result == BRIO_OK) result = brio_raster_create(&BRIO_RASTER_DESC(), &self.raster, error);
    if (result == BRIO_OK) result = draw_ends(&self, loaded, *picture, error);
    if (result == BRIO_OK) result = examine_all(&self, fps, out, error);
    for (size_t i = 0; i < self.copy_count; i++) brio_image_destroy(self.copies[i].copy);
    free(self.copies);
    free(self.doubtful.items);
    brio_draw_list_free(&self.trial);
    tracing_release(&self.before);
    tracing_release(&self.first);
    tracing_release(&self.last);
    brio_raster_destroy(self.raster);
    free(self.changed);
    free(self.pixels[0]);
    free(self.pixels[1]);
    return result;
}
