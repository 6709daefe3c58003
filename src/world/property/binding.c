#include "world/property/binding.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "motion/signal.h"
#include "world/property/clock.h"
#include "world/property/history.h"

#include <math.h>
#include <string.h>

brio_binding *brio_find_binding(const brio_record *record, const brio_field *field) {
    brio_binding *binding = record->bindings;
    while (binding && binding->field != field) binding = binding->next;
    return binding;
}

brio_binding *brio_binding_at(const brio_record *record, size_t offset) {
    brio_binding *binding = record->bindings;
    while (binding && binding->field->offset != offset) binding = binding->next;
    return binding;
}

static brio_result create(brio_world *world, brio_record *record, const brio_field *field, brio_binding **out,
                          brio_error *error) {
    BRIO_TRY(brio_open_group(world, record, field->group, error)); /* or it would not be sampled */
    brio_segment base = {.start = -HUGE_VAL, .live = record->born > -HUGE_VAL};
    memcpy(&base.as.cell, brio_record_cell(record, field), brio_cell_size(field->property->type));
    brio_binding *binding = brio_allocate(&world->allocator, 1, sizeof *binding);
    brio_segment *segments = brio_allocate(&world->allocator, 2, sizeof base);
    if (!binding || !segments || brio_cell_own(field->property, &base.as.cell, &world->allocator, error) != BRIO_OK) {
        brio_free(&world->allocator, binding);
        brio_free(&world->allocator, segments);
        return BRIO_NO_MEMORY(error);
    }
    segments[0] = base;
    *binding = (brio_binding){.world = world,
                              .record = record,
                              .field = field,
                              .segments = segments,
                              .count = 1,
                              .capacity = 2,
                              .live_from = base.live ? -HUGE_VAL : HUGE_VAL};
    binding->next = record->bindings;
    *out = record->bindings = binding;
    return BRIO_OK;
}

brio_result brio_open_binding(brio_world *world, brio_record *record, const brio_field *field, brio_binding **out,
                              brio_error *error) {
    brio_binding *binding = *out = brio_find_binding(record, field);
    if (!binding) return create(world, record, field, out, error);
    return brio_grow(&world->allocator, &binding->segments, &binding->capacity, binding->count + 1,
                     sizeof(brio_segment), error);
}

void brio_segment_release(const brio_binding *binding, const brio_segment *segment) {
    if (segment->kind == BRIO_SEGMENT_CONSTANT) {
        brio_cell_release(binding->field->property, &segment->as.cell, &binding->world->allocator);
    } else if (segment->kind == BRIO_SEGMENT_SIGNAL) {
        brio_signal_release(segment->as.signal.signal);
    } else {
        brio_playable_release(binding->world->animator, segment->as.motion.track->playable->root);
    }
}

void brio_binding_remove(brio_binding *binding, size_t first, size_t count) {
    brio_segment *segments = binding->segments;
    bool was_first_live = segments[first].live && segments[first].start == binding->live_from && first > 0;
    for (size_t i = first; i < first + count; i++) {
        bool owns_nothing = segments[i].kind == BRIO_SEGMENT_CONSTANT && binding->field->stored_number;
        if (!owns_nothing) brio_segment_release(binding, &segments[i]);
    }
    binding->count -= count;
    memmove(segments + first, segments + first + count, (binding->count - first) * sizeof *segments);
    if (binding->captured > first) binding->captured = first;
    if (!was_first_live || binding->pruned) return;
    while (first < binding->count && !segments[first].live) first++;
    binding->live_from = first < binding->count ? segments[first].start : HUGE_VAL;
}

void brio_binding_destroy(brio_binding *binding) {
    brio_world *world = binding->world;
    brio_target_drop(world->animator, &binding->target);
    brio_binding **link = &binding->record->bindings;
    while (*link != binding) link = &(*link)->next;
    *link = binding->next;
    brio_binding_remove(binding, 0, binding->count);
    brio_unlist_function(binding);
    brio_history_release(binding);
    brio_integral_destroy(binding->integral);
    brio_signal_release(binding->as_signal);
    brio_free(&world->allocator, binding->segments);
    brio_free(&world->allocator, binding);
}

size_t brio_binding_find(const brio_binding *binding, double time) {
    size_t at = 0, end = binding->count;
    if (end > 1 && binding->segments[end - 1].start <= time + BRIO_INSTANT) return end - 1; /* the usual case */
    while (end - at > 1) {
        size_t middle = at + (end - at) / 2;
        bool begun = binding->segments[middle].start <= time + BRIO_INSTANT;
        at = begun ? middle : at;
        end = begun ? end : middle;
    }
    return at;
}

size_t brio_binding_insert(brio_binding *binding, brio_segment segment) {
    size_t at = brio_binding_find(binding, segment.start) + 1;
    brio_segment *segments = binding->segments;
    /* Onsets at this instant whose events are still to come will win, in their order of creation. */
    bool waits = brio_segment_waits(&segment);
    for (; at > 1; at--) {
        const brio_segment *last = &segments[at - 1];
        if (last->start < segment.start - BRIO_INSTANT || !brio_segment_waits(last)) break;
        if (waits && last->as.motion.track->playable->root->serial <= segment.as.motion.track->playable->root->serial)
            break;
        segment.start = brio_min(segment.start, last->start);
    }
    segment.start = brio_max(segment.start, segments[at - 1].start);
    memmove(segments + at + 1, segments + at, (binding->count++ - at) * sizeof segment);
    segments[at] = segment;
    if (binding->captured >= at) binding->captured = at + (segment.kind == BRIO_SEGMENT_CONSTANT);
    if (segment.live) binding->live_from = brio_min(binding->live_from, segment.start);
    brio_note_segments(binding);
    return at;
}

/* A string or an image that is set to what it already is has not changed, so a sprite's animation goes on. */
static bool repeats(const brio_binding *binding, const brio_segment *segment) {
    const brio_property *property = binding->field->property;
    const brio_segment *last = &binding->segments[binding->count - 1];
    if (property->type != BRIO_TYPE_STRING && property->type != BRIO_TYPE_IMAGE) return false;
    if (last->kind != BRIO_SEGMENT_CONSTANT || segment->kind != BRIO_SEGMENT_CONSTANT) return false;
    return brio_cell_equal(property, &last->as.cell, &segment->as.cell);
}

/* A timeline on another clock may have got past onsets that this node has yet to reach. */
static void drop_lagging_onsets(brio_binding *binding, double now) {
    for (size_t at = binding->count - 1; at > 0 && binding->segments[at].start > now + BRIO_INSTANT; at--) {
        if (binding->segments[at].onset && !brio_segment_waits(&binding->segments[at]))
            brio_binding_remove(binding, at, 1);
    }
}

void brio_binding_assign(brio_binding *binding, brio_segment segment, bool whole) {
    brio_target_replace(binding->world->animator, &binding->target);
    if (whole) {
        /* A track that has begun may be played again, and must by then know where it started from. */
        if (binding->target.first_user) (void)brio_binding_capture(binding, binding->count - 1, NULL);
        brio_binding_remove(binding, 0, binding->count);
        segment.start = -HUGE_VAL;
        binding->segments[binding->count++] = segment;
        brio_note_readers(binding);
        return;
    }
    if (binding->record->clock) drop_lagging_onsets(binding, segment.start);
    const brio_segment *last = &binding->segments[binding->count - 1];
    if (binding->count > 1 && last->kind != BRIO_SEGMENT_TRACK && last->start >= segment.start - BRIO_INSTANT) {
        segment.jump = segment.jump || last->jump;
        brio_binding_remove(binding, binding->count - 1, 1);
    }
    if (repeats(binding, &segment)) {
        brio_segment_release(binding, &segment);
        return;
    }
    brio_binding_insert(binding, segment);
    brio_note_readers(binding);
    brio_binding_trim(binding);
}
