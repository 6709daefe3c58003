/* The emitter node's brio_emitter, which asks the world for its values at each birth and its surroundings at each step.
 */
#include "base/number.h"
#include "particles/limit.h"
#include "particles/spread.h"
#include "world/emitters/emitter_values.h"
#include "world/pose/camera.h"
#include "world/property/clock.h"

#include <math.h>

#define OFFSET(member) (offsetof(brio_values, own) + offsetof(brio_emitter_values, member))
#define MAX_LIFE_TICKS (1 << 24) /* to look through at once */

static const brio_emitter_values *fixed_values(const brio_emitting_version *version) {
    return brio_version_values(version);
}

static const brio_emitter_state *state_of(const brio_emitting_version *version) {
    return (const brio_emitter_state *)version->node;
}

static bool is_bound(const brio_record *record, size_t offset, size_t size) {
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->field->offset >= offset && binding->field->offset < offset + size) return true;
    }
    return false;
}

/* In a loop, those born before time 0 have the lives of a whole period. */
static double first_life_tick(const brio_emitter_state *state) {
    const brio_world *world = state->shared.world;
    const brio_record *record = state->shared.record;
    return record->born == -HUGE_VAL ? -ceil(brio_record_loop(world, record) * world->settings.tick_rate) : 0;
}

static brio_result life_on_tick(const brio_emitter_state *state, double tick, double *out, brio_error *error) {
    brio_record *record = state->shared.record;
    brio_spread life;
    double time =
        brio_record_origin(record) + brio_max(tick, first_life_tick(state)) / state->shared.world->settings.tick_rate;
    state->shared.world->caching++;
    brio_result result = brio_sample_on_clock(record, time, OFFSET(birth.life), sizeof life, &life, error);
    state->shared.world->caching--;
    BRIO_TRY(result);
    *out = brio_spread_greatest(&life);
    return BRIO_OK;
}

/* A seek must know the longest life so far, and samples it on the ticks. So a life between two ticks is cut to the
 * longer of theirs. */
static brio_result cut_life(const brio_emitter_state *state, double time, brio_spread *life, brio_error *error) {
    if (time < 0 && first_life_tick(state) < 0) {
        double loop = brio_record_loop(state->shared.world, state->shared.record);
        time = brio_loop_time(time, loop) - loop;
    }
    double place = time * state->shared.world->settings.tick_rate, before, after;
    BRIO_TRY(life_on_tick(state, floor(place), &before, error));
    BRIO_TRY(life_on_tick(state, ceil(place - 1e-6), &after, error));
    if (brio_spread_greatest(life) > brio_max(before, after))
        life->most = (float)brio_max(brio_max(before, after), 1e-9);
    return BRIO_OK;
}

static brio_result find_longest_life(brio_emitter_state *state, double time, brio_error *error) {
    const brio_emitter *emitter = state->shared.present.emitters[0];
    if (emitter->desc.loop > 0) time = emitter->unrolled ? brio_max(time, emitter->desc.loop) : emitter->desc.loop;
    double last = ceil(time * state->shared.world->settings.tick_rate);
    if (last - state->life_tick > MAX_LIFE_TICKS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                         "life is animated, and the limit for following it is %.0f s at a time",
                         MAX_LIFE_TICKS / state->shared.world->settings.tick_rate);
    }
    for (; state->life_tick <= brio_max(last, 0); state->life_tick++) {
        double life;
        BRIO_TRY(life_on_tick(state, state->life_tick, &life, error));
        state->longest_life = brio_max(state->longest_life, life);
    }
    return BRIO_OK;
}

/* The part of a birth that has no past. An image alone makes the area a mask, and an outline its line. */
static void apply_fixed(const brio_emitting_version *version, brio_birth *birth) {
    const brio_emitter_values *fixed = fixed_values(version);
    birth->outward = fixed->birth.outward;
    if (fixed->mask && birth->area == BRIO_AREA_POINT) birth->area = BRIO_AREA_MASK;
    if (birth->area == BRIO_AREA_POINT && brio_has_area_outline(version)) birth->area = BRIO_AREA_OUTLINE;
}

static brio_result birth_at(void *user, double time, brio_birth *birth, brio_error *error) {
    const brio_emitter_state *state = state_of(user);
    brio_record *record = state->shared.record;
    state->shared.world->caching++;
    brio_result result =
        brio_sample_on_clock(record, time + brio_record_origin(record), OFFSET(birth), sizeof *birth, birth, error);
    state->shared.world->caching--;
    BRIO_TRY(result);
    apply_fixed(user, birth);
    return state->life_animated ? cut_life(state, time, &birth->life, error) : BRIO_OK;
}

static brio_result sample_surroundings(const brio_emitting_version *version, double time, brio_surroundings *around,
                                       brio_error *error) {
    const brio_emitter_state *state = state_of(version);
    const brio_emitter_values *fixed = fixed_values(version);
    brio_record *record = state->shared.record;
    brio_transform pose = brio_transform_identity(), inverse = pose;
    time = brio_record_moment(record, time + brio_record_origin(record));
    if (fixed->space == SPACE_LOCAL) BRIO_TRY(brio_sample_pose(state->shared.world, record, time, &pose, error));
    (void)brio_transform_invert(&pose, &inverse); /* a node without any size shows nothing anyway */

    brio_rect bounds;
    BRIO_TRY(brio_sample(record, time, OFFSET(bounds), sizeof bounds, &bounds, error));
    if (bounds.width < 0) {
        BRIO_TRY(brio_sample_visible(state->shared.world, record, time, &bounds, error));
        bounds = brio_transform_bounds(&inverse, bounds);
    }
    around->bounded = !isnan(bounds.x);
    around->bounds = around->bounded ? bounds : (brio_rect){0};
    /* Attractors act on all that are alive, so those of a later version take over. */
    while (version->later && time + BRIO_INSTANT >= version->until) version = version->later;
    return brio_gather_attractors(state->shared.world, fixed_values(version)->attractors, time, &inverse, around,
                                  error);
}

static brio_result surroundings_at(void *user, double time, brio_surroundings *around, brio_error *error) {
    brio_world *world = state_of(user)->shared.world;
    world->caching++;
    brio_result result = sample_surroundings(user, time, around, error);
    world->caching--;
    return result;
}

static bool surroundings_change(const brio_emitter_state *state) {
    const brio_emitter_values *fixed = brio_record_own(state->shared.record);
    return state->attracted || fixed->bounds.width < 0 || is_bound(state->shared.record, OFFSET(bounds), 1);
}

static void describe_motion(const brio_emitting_version *version, brio_emitter_desc *desc) {
    const brio_emitter_values *fixed = fixed_values(version);
    desc->bursts = fixed->bursts;
    desc->at_death_of = version->source;
    if (fixed->at_death_of.bits) desc->rate = 0, desc->rate_signal = NULL;
    if (fixed->at_death_of.bits && !version->source) desc->bursts.count = 0;
    desc->mask = fixed->mask;
    if (brio_has_area_outline(version)) desc->area_outline_at = brio_area_outline_at;
    desc->local = fixed->space == SPACE_LOCAL;
    desc->at_limit = (brio_at_limit)fixed->at_limit;
    desc->align = (brio_particle_align)fixed->align;
    desc->turbulence_size = fixed->turbulence_size;
    desc->turbulence_period = fixed->turbulence_period;
    if (surroundings_change(state_of(version))) {
        desc->surroundings_at = surroundings_at;
    } else if (!isnan(fixed->bounds.x)) {
        desc->surroundings = (brio_surroundings){fixed->bounds, true};
    }
}

static brio_result make_emitter(brio_emitting_version *version, size_t index, brio_emitter_desc *desc, bool same_past,
                                brio_error *error) {
    const brio_emitter_values *fixed = fixed_values(version);
    brio_birth birth = fixed->birth;
    apply_fixed(version, &birth);
    describe_motion(version, desc);
    desc->birth = &birth;
    desc->image = fixed->image;
    desc->shape = (brio_particle_shape)fixed->shape;
    desc->frame_order = (brio_frame_order)fixed->frame_order;
    desc->fps = fixed->fps;

    BRIO_TRY(brio_emitter_frames(fixed, NULL, &desc->frame_count, error));
    brio_atlas_frame *frames = brio_allocate(&desc->allocator, desc->frame_count + 1, sizeof *frames);
    if (!frames) return BRIO_NO_MEMORY(error);
    desc->frames = frames;
    brio_result result = brio_emitter_frames(fixed, frames, &desc->frame_count, error);
    if (result == BRIO_OK) result = brio_emitting_configure(version, index, desc, same_past, error);
    brio_free(&desc->allocator, frames);
    return result;
}

static brio_result refuse_cycle(brio_error *error) {
    return BRIO_INVALID(error, "at_death_of leads back to the emitter itself");
}

/* Brings the emitter at whose deaths this one emits up to date. */
static brio_result refresh_source(const brio_node *node, brio_record *source, brio_error *error) {
    const brio_record *record = ((const brio_emitting *)node->state)->record;
    int generations = 1; /* the emitter counts them too, but only after the refreshing has recursed along the chain */
    for (const brio_record *each = source; each; generations++) {
        if (each == record) return refuse_cycle(error);
        if (generations == BRIO_MAX_EMITTER_GENERATIONS) return brio_too_many_generations(error);
        const brio_emitter_values *values = brio_record_own(each);
        each = brio_handles_find(&node->world->records, values->at_death_of.bits);
    }
    brio_emitter_state *state = node->state;
    if (state->refreshing) return refuse_cycle(error); /* by way of an earlier version */
    brio_node source_node = brio_record_node(node->world, source, node->world_time);
    state->refreshing = true;
    brio_result result = brio_refresh_emitter(&source_node, error);
    state->refreshing = false;
    return brio_blame_record(source, result, error);
}

static brio_result count_own_emitters(const brio_node *node, brio_emitting_version *version, size_t *count,
                                      uint64_t *revision, brio_error *error) {
    *count = 1;
    /* Constant bounds are in the descriptor, and a first live change to them leaves the node's revision as it was. */
    *revision = surroundings_change(node->state) + 2U * brio_has_area_outline(version);
    uint64_t wanted = fixed_values(version)->at_death_of.bits;
    brio_record *source = brio_handles_find(&node->world->records, wanted);
    version->source = NULL;
    if (!source) return BRIO_OK;
    bool fresh = version->earlier && fixed_values(version->earlier)->at_death_of.bits == wanted;
    if (!fresh) BRIO_TRY(refresh_source(node, source, error));
    const brio_emitting *theirs = source->state;
    version->source = theirs->present.emitters[0];
    version->source_offset = brio_record_origin(version->node->record) - brio_record_origin(source);
    *revision += brio_hash(wanted, 2 * theirs->shapes + (source->clock != version->node->record->clock));
    return BRIO_OK;
}

static const brio_record *source_record(const brio_emitting_version *version) {
    return ((const brio_emitting_version *)version->source->desc.user)->node->record;
}

static double convert_time(void *user, double time, bool to_source) {
    const brio_emitting_version *version = user;
    const brio_record *from = to_source ? version->node->record : source_record(version);
    const brio_record *to = to_source ? source_record(version) : version->node->record;
    return brio_record_time(to, brio_record_moment(from, time + brio_record_origin(from))) - brio_record_origin(to);
}

brio_result brio_refresh_emitter(const brio_node *node, brio_error *error) {
    brio_emitting_attach(node);
    brio_emitter_state *state = node->state;
    const brio_world *world = node->world;
    const brio_record *record = state->shared.record;
    bool attracted = fixed_values(&state->shared.present)->attractors.bits != 0;
    state->attracted = attracted || (state->attracted && world->live);
    if (state->shared.rate.edits != world->edits) {
        state->life_tick = first_life_tick(state);
        state->longest_life = 0;
    }
    if (state->shared.rate.changes != world->changes) {
        double settled = floor(state->shared.rate.settled * world->settings.tick_rate) - BRIO_UNSETTLED_TICKS;
        state->life_tick = brio_min(brio_max(settled, 0), state->life_tick);
    }
    bool follows_others = surroundings_change(state) || fixed_values(&state->shared.present)->area_node.bits != 0;
    const brio_emitting_plan plan = {follows_others, count_own_emitters, make_emitter};
    BRIO_TRY(brio_emitting_refresh(node, &plan, error));

    bool animated = is_bound(record, OFFSET(birth), sizeof(brio_birth));
    state->life_animated = is_bound(record, OFFSET(birth.life), 1);
    if (state->life_animated) BRIO_TRY(find_longest_life(state, node->time - brio_record_origin(record), error));
    EACH_VERSION(version, &state->shared) {
        brio_emitter *emitter = version->emitters[0];
        emitter->source_offset = version->source_offset;
        emitter->convert_time = version->source && source_record(version)->clock != record->clock ? convert_time : NULL;
        emitter->desc.birth_at = animated ? birth_at : NULL;
        if (state->life_animated) brio_emitter_allow_life(emitter, state->longest_life);
    }
    return BRIO_OK;
}
