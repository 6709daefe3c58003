/* How far back trails and the shutter look at each node, and so how much of its past must be kept.
 *
 * A trail looks at its node, at all inside it, and at the poses above it. A function, an inset or a mask among
 * those may look at anything. A ribbon looks at itself and at the poses of the nodes that it follows. */
#include "base/number.h"
#include "world/entity/builtin.h"
#include "world/entity/masks.h"
#include "world/property/clock.h"

/* A leading trail looks ahead, and needs no past. */
static double own_reach(const brio_record *record) {
    if (!brio_record_has(record, BRIO_GROUP_TRAIL)) return 0;
    const brio_trail_values *trail = brio_group_values(record, BRIO_GROUP_TRAIL);
    return brio_max(trail->count * trail->interval, 0);
}

static bool reads_others(const brio_record *record) {
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->has_function) return true;
    }
    return brio_is_inset(record) || brio_uses_masks(record);
}

static void set_reach(brio_world *world, brio_record *record, double reach) {
    record->reach = reach;
    world->longest_reach = brio_max(world->longest_reach, reach);
    if (reach > world->shared_reach && reads_others(record)) world->shared_reach = reach;
}

/* `cover` is the reach of the trails above it. Returns the longest of those in it. */
static double spread_reach(brio_world *world, brio_record *record, double cover) {
    if (record->spent && !record->first_child && record->followed == 0)
        return record->reach = 0; /* it shows nothing, and may be gone */
    double longest = own_reach(record);
    cover = brio_max(cover, longest);
    longest = brio_max(longest, (double)record->followed);
    for (brio_record *child = record->first_child; child; child = child->next) {
        longest = brio_max(longest, spread_reach(world, child, cover));
    }
    set_reach(world, record, brio_max(cover, longest));
    return longest;
}

static void note_followed(brio_world *world, brio_record *record, double seconds) {
    if (!record || seconds <= (double)record->followed) return;
    record->followed = (float)(seconds * (1 + 1e-6)); /* a float must not round it down */
    for (brio_record *above = record; above; above = above->parent) {
        if ((double)record->followed > above->reach) set_reach(world, above, (double)record->followed);
    }
}

/* The reach of the trails above it. */
static double cover_of(const brio_record *record) {
    double cover = 0;
    for (const brio_record *above = record->parent; above; above = above->parent) {
        cover = brio_max(cover, own_reach(above));
    }
    return cover;
}

/* Its ghosts look back from where they are. */
static void note_ribbon(brio_world *world, brio_record *record, double cover) {
    const brio_ribbon_source *source = brio_record_own(record);
    const double seconds = source->length + brio_max(cover, own_reach(record));
    note_followed(world, record, seconds);
    note_followed(world, brio_handles_find(&world->records, source->follow.bits), seconds);
    note_followed(world, brio_handles_find(&world->records, source->hilt.bits), seconds);
}

void brio_note_trail(brio_world *world, brio_record *record) {
    if (world->longest_reach == 0 && own_reach(record) == 0 && !brio_is_ribbon(record)) return;
    const double cover = cover_of(record);
    if (brio_is_ribbon(record)) note_ribbon(world, record, cover);
    double longest = spread_reach(world, record, cover);
    for (brio_record *above = record->parent; above; above = above->parent) {
        if (longest > above->reach) set_reach(world, above, longest);
    }
}

static void list_function(brio_binding *binding) {
    brio_world *world = binding->world;
    binding->next_function = world->first_function;
    if (world->first_function) world->first_function->function_link = &binding->next_function;
    binding->function_link = &world->first_function;
    world->first_function = binding;
}

void brio_unlist_function(brio_binding *binding) {
    if (!binding->function_link) return;
    *binding->function_link = binding->next_function;
    if (binding->next_function) binding->next_function->function_link = binding->function_link;
}

void brio_note_function(brio_binding *binding) {
    if (!binding->has_function) list_function(binding);
    binding->has_function = true;
    binding->world->shared_reach = brio_max(binding->world->shared_reach, binding->record->reach);
}

void brio_review_trails(brio_world *world) {
    if (world->longest_reach == 0) return;
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (record) record->followed = 0;
    }
    for (size_t i = 0; i < world->records.count; i++) {
        brio_record *record = world->records.slots[i].object;
        if (record && brio_is_ribbon(record)) note_ribbon(world, record, cover_of(record));
    }
    world->longest_reach = world->shared_reach = 0;
    (void)spread_reach(world, world->scene, 0);
}

/* In seconds. One that keys, a function or a tween moves may open all the way. */
static double longest_shutter(const brio_world *world) {
    if (world->outer) return 0; /* an instance is drawn under the outer one's */
    const brio_scene_values *scene = brio_record_own(world->scene);
    double degrees = scene->shutter;
    for (const brio_binding *binding = world->scene->bindings; binding; binding = binding->next) {
        if (binding->field->offset != offsetof(brio_values, own) + offsetof(brio_scene_values, shutter)) continue;
        if (binding->segments[binding->count - 1].kind != BRIO_SEGMENT_CONSTANT) degrees = BRIO_MAX_SHUTTER;
    }
    return degrees / 360 / world->settings.fps;
}

double brio_lookback(const brio_world *world, const brio_record *record) {
    return brio_max(record->reach, world->shared_reach) + longest_shutter(world) + world->outer_hindsight;
}

bool brio_record_has_past_at(const brio_record *record, double time) {
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->pruned && brio_binding_time(binding, time) + BRIO_INSTANT < binding->segments[0].start)
            return false;
    }
    return true;
}
