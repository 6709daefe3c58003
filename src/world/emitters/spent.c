#include "world/emitters/spent.h"

#include "base/error.h"
#include "particles/spent.h"
#include "world/emitters/emitter_values.h"
#include "world/entity/masks.h"
#include "world/property/clock.h"

#include <string.h>

#define MARGIN 1.0 /* seconds after its last particle's death; less than the past that is always kept */

static brio_record *source_of(const brio_world *world, const brio_record *record, const void *values) {
    if (!brio_is_emitter(record)) return NULL;
    return brio_handles_find(&world->records, ((const brio_emitter_values *)values)->at_death_of.bits);
}

static brio_record *present_source(const brio_world *world, const brio_record *record) {
    return source_of(world, record, brio_record_own(record));
}

/* A sub-emitter wakes when its source does. `spent_from` falls along the chain, so the loop ends even on a cycle. */
bool brio_stays_spent(const brio_world *world, const brio_record *record) {
    for (const brio_record *source; record->died == HUGE_VAL && (source = present_source(world, record));
         record = source) {
        if (!source->spent || source->spent_from >= record->spent_from) return false;
    }
    return true;
}

void brio_wake(brio_world *world, brio_record *record) {
    if (brio_has_particles(record)) ((brio_emitting *)record->state)->quiet = false;
    if (!record->spent) return;
    record->spent = false;
    brio_note_trail(world, record);
    if (!brio_has_particles(record->parent)) brio_wake(world, record->parent);
}

/* Whether the property has come to its last value. */
static brio_emission_status binding_status(const brio_binding *binding, double now) {
    const brio_segment *last = &binding->segments[binding->count - 1];
    if (!last->live && brio_binding_loop(binding) > 0) return BRIO_ENDLESS;
    if (brio_segment_is_function(last)) {
        double end = brio_signal_end(last); /* a formula may have one */
        return end == HUGE_VAL ? BRIO_ENDLESS : now > end && now >= last->start ? BRIO_ENDED : BRIO_ENDING;
    }
    if (last->start > now) return BRIO_ENDING;
    if (last->kind == BRIO_SEGMENT_SIGNAL) {
        const brio_keys *keys = &last->as.signal.signal->as.keys;
        if (keys->passes == HUGE_VAL) return BRIO_ENDLESS;
        return brio_keys_locate(keys, now - last->as.signal.origin).held > 0 ? BRIO_ENDED : BRIO_ENDING;
    }
    if (last->kind == BRIO_SEGMENT_CONSTANT) return BRIO_ENDED;
    const brio_playable *root = last->as.motion.track->playable->root;
    if (!root->handle.bits || root->paused || brio_root_resting(root)) return BRIO_ENDED;
    return brio_last_mark(root) < HUGE_VAL ? BRIO_ENDING : BRIO_ENDLESS;
}

bool brio_binding_has_ended(const brio_binding *binding) {
    return binding_status(binding, brio_binding_now(binding)) == BRIO_ENDED;
}

/* Of an emitter's rate, or of its source's deaths, after `horizon` on its clock. */
static brio_result rate_status(brio_world *world, brio_record *record, double horizon, brio_emission_status *out,
                               brio_error *error) {
    brio_emitting *state = record->state;
    const brio_emitter_values *fixed = brio_record_own(record);
    const brio_record *source = present_source(world, record);
    double now = brio_record_now(world, record), rate = fixed->rate;
    *out = BRIO_ENDED;
    if (source && !brio_spent_at(world, source, brio_world_now(world)))
        *out = BRIO_ENDLESS; /* the source triggers another review when it is spent */
    if (source && *out == BRIO_ENDED && brio_record_time(record, source->spent_from) >= horizon) *out = BRIO_ENDING;
    if (fixed->at_death_of.bits) return BRIO_OK;

    const brio_field *field;
    BRIO_TRY(brio_find_field(record->class, "rate", &field, error));
    brio_binding *binding = brio_find_binding(record, field);
    if (binding) *out = binding_status(binding, now);
    if (binding && *out == BRIO_ENDED) BRIO_TRY(brio_binding_evaluate(binding, brio_world_now(world), &rate, error));
    if (*out == BRIO_ENDED && rate != 0) *out = BRIO_ENDLESS;
    if (!binding || *out != BRIO_ENDED) return BRIO_OK;
    if (!state->quiet) state->quiet_since = now;
    state->quiet = true;
    if (state->quiet_since >= horizon) *out = BRIO_ENDING;
    return BRIO_OK;
}

/* Its emitters and its reach are current. */
static brio_result particles_status(brio_world *world, brio_record *record, double margin, brio_emission_status *out,
                                    brio_error *error) {
    const brio_emitting *state = record->state;
    double horizon = brio_record_time(record, brio_world_now(world) - state->reach) - margin;
    bool frozen = brio_record_common(record)->time_scale == 0 && !brio_binding_at(record, BRIO_TIME_SCALE_OFFSET);
    brio_emission_status rate = BRIO_ENDED;
    if (brio_is_emitter(record)) BRIO_TRY(rate_status(world, record, horizon, &rate, error));
    *out = state->oldest ? BRIO_ENDING : BRIO_ENDED;
    for (size_t i = 0; i < state->present.count; i++) {
        brio_emitter *emitter = state->present.emitters[i];
        brio_emission_status each;
        BRIO_TRY(brio_emitter_status(emitter, horizon - brio_record_origin(record), rate, &each, error));
        if (each == BRIO_ENDING && frozen) each = BRIO_ENDLESS;
        if (each > *out) *out = each;
    }
    return BRIO_OK;
}

brio_result brio_particles_are_over(brio_world *world, brio_record *record, bool *out, brio_error *error) {
    *out = true;
    if (brio_spent_at(world, record, brio_world_now(world))) return BRIO_OK;
    double reach;
    brio_emission_status status = BRIO_ENDLESS;
    BRIO_TRY(brio_particles_reach(world, record, &reach, error));
    if (brio_has_particles(record)) BRIO_TRY(particles_status(world, record, 0, &status, error));
    *out = status == BRIO_ENDED;
    /* Pruning finds when the source of a sub-emitter is spent, and drops the nodes that linger. */
    if (present_source(world, record)) world->needs_pruning = true;
    return BRIO_OK;
}

/* Its emitters cannot be made again if they hold sums of a past that will be forgotten, or if others point to them. */
static bool can_suspend(const brio_record *record) {
    const brio_emitting_version *present = &((const brio_emitting *)record->state)->present;
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->field->own) return false;
    }
    for (size_t i = 0; i < present->count; i++) {
        if (present->emitters[i]->has_sub_emitters || present->emitters[i]->openings.count > 0) return false;
    }
    return true;
}

/* Frees all that can be made again. Without the memory for that, it stays as it is. */
static void rest(brio_world *world, brio_record *record) {
    brio_emitting *state = record->state;
    brio_emitting_version *present = &state->present;
    if (state->dormant) return;
    if (!can_suspend(record)) {
        for (size_t i = 0; i < present->count; i++) brio_emitter_free_particles(present->emitters[i]);
        return;
    }
    state->dormant = brio_allocate(&world->allocator, present->count + 1, sizeof *state->dormant);
    if (!state->dormant) return;
    for (size_t i = 0; i < present->count; i++) {
        if (present->emitters[i]->emissions.count > 0) world->last_live_tick = world->tick; /* those are forgotten */
        state->dormant[i] = brio_emitter_suspend(present->emitters[i]);
    }
    state->dormant_count = present->count;
    brio_version_release_emitters(present, &world->allocator);
    present->revision = 0;
    brio_free(&world->allocator, state->listed);
    state->listed = NULL;
    state->listed_capacity = 0;
}

static void mark_spent(brio_world *world, brio_record *record, bool *again) {
    record->spent = true;
    record->spent_from = brio_world_now(world);
    *again = true; /* for its group, and for those that emit at its deaths */
}

/* A child that was marked in this same review does not count, or the result would depend on which of the two came
 * first. */
static void review_group(brio_world *world, brio_record *record, bool *again) {
    const brio_record *child = record->first_child;
    while (child && brio_unlisted_at(world, child, brio_world_now(world) - MARGIN / 2)) child = child->next;
    if (child) {
        brio_wake(world, record);
    } else if (!record->spent) {
        mark_spent(world, record, again);
    }
}

brio_result brio_review_spent(brio_world *world, brio_record *record, double *reach, bool *again, brio_error *error) {
    *reach = 0;
    if (record->moves_particles && record->born > -HUGE_VAL &&
        strcmp(record->class->kind.name, brio_group_kind.name) == 0)
        review_group(world, record, again);
    if (!brio_has_particles(record)) {
        const brio_instance *instance = brio_record_instance(record);
        if (instance && instance->ended && !record->spent) mark_spent(world, record, again);
        return BRIO_OK;
    }
    brio_emitting *state = record->state;
    if (record->spent && !brio_stays_spent(world, record)) brio_wake(world, record);
    if (!record->spent || !state->dormant) BRIO_TRY(brio_particles_reach(world, record, reach, error));
    EACH_VERSION(version, state) {
        const brio_record *source = source_of(world, record, brio_version_values(version));
        if (source) ((brio_emitting *)source->state)->needed_tick = world->tick;
    }
    if (!record->spent) {
        brio_emission_status status = BRIO_ENDLESS;
        world->reading++;
        brio_result result = particles_status(world, record, brio_lookback(world, record) + MARGIN, &status, error);
        world->reading--;
        BRIO_TRY(brio_blame_record(record, result, error));
        /* No inspection shows whether an authored node is spent, so it waits until the world prunes its past anyway. */
        bool shows =
            record->born > -HUGE_VAL || (state->present.count > 0 && state->present.emitters[0]->has_sub_emitters);
        if (status == BRIO_ENDING && shows) *again = true;
        if (status != BRIO_ENDED) return BRIO_OK;
        mark_spent(world, record, again);
    }
    *reach = 0;
    rest(world, record);
    return BRIO_OK;
}

double brio_spent_reach(const brio_record *record) {
    return record->spent && brio_has_particles(record) ? ((const brio_emitting *)record->state)->reach : 0;
}

/* Whether nothing refers to it but its handle, or a sub-emitter. */
static bool is_unreferenced(const brio_world *world, const brio_record *record) {
    if (!brio_unlisted_at(world, record, brio_world_now(world)) || record->dying || record->followed > 0) return false;
    if (brio_is_mask(record)) return false;
    if (record->component_count > 0 || record->scripts || record->first_child || record->first_former_child)
        return false;
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->target.first_user) return false;
    }
    return true;
}

bool brio_is_disposable(const brio_world *world, const brio_record *record) {
    if (!record->abandoned || record->died < HUGE_VAL || record->spent_from == brio_world_now(world)) return false;
    if (brio_has_particles(record) && ((const brio_emitting *)record->state)->needed_tick == world->tick) return false;
    for (; record && record->died == HUGE_VAL; record = present_source(world, record)) {
        if (!record->abandoned || !is_unreferenced(world, record)) return false;
    }
    return true;
}

bool brio_is_spent(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && is_unreferenced(world, record);
}

bool brio_is_listed(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && !brio_unlisted_at(world, record, brio_world_now(world));
}

brio_result brio_abandon(brio_world *world, brio_entity entity, brio_error *error) {
    brio_record *record;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_find_record(world, entity, &record, error));
    if (!brio_has_particles(record) && !brio_record_instance(record) &&
        strcmp(record->class->kind.name, brio_group_kind.name) != 0) {
        return BRIO_INVALID(error,
                            "a %s is never spent; only an emitter, an effect, an instance or a group can be abandoned",
                            record->class->kind.name);
    }
    record->abandoned = true;
    world->needs_pruning = world->needs_pruning || world->live;
    return BRIO_OK;
}
