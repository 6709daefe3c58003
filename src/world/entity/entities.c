/* Looking up entities by their handles, and their children. */
#include <brio/component.h>

#include "base/error.h"
#include "motion/signal.h"
#include "world/entity/entity.h"

#include <math.h>

bool brio_alive(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && record->died == HUGE_VAL;
}

static brio_entity first_living(const brio_record *record) {
    while (record && record->died != HUGE_VAL) record = record->next;
    return record ? record->entity : (brio_entity){0};
}

brio_entity brio_first_child(const brio_world *world, brio_entity parent) {
    const brio_record *record = brio_handles_find(&world->records, parent.bits);
    return first_living(record ? record->first_child : NULL);
}

brio_entity brio_next_sibling(const brio_world *world, brio_entity child) {
    const brio_record *record = brio_handles_find(&world->records, child.bits);
    return first_living(record && record->died == HUGE_VAL ? record->next : NULL);
}

brio_result brio_find_record(const brio_world *world, brio_entity entity, brio_record **out, brio_error *error) {
    *out = brio_handles_find(&world->records, entity.bits);
    if (*out && (*out)->died == HUGE_VAL) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_STALE, "the entity has been destroyed, or never existed");
}

const brio_kind *brio_entity_kind(const brio_world *world, brio_entity entity) {
    const brio_record *record = brio_handles_find(&world->records, entity.bits);
    return record && (record->died == HUGE_VAL || world->call.number != 0) ? &record->class->kind : NULL;
}

bool brio_record_gone(const brio_record *record, double time) {
    return time + BRIO_INSTANT >= record->died;
}

brio_record *brio_node_record(const brio_node *node) {
    return brio_handles_find(&node->world->records, node->entity.bits);
}

uint64_t brio_world_change_count(const brio_world *world) {
    return world->change_count;
}

brio_result brio_check_writable(brio_world *world, brio_error *error) {
    if (world->reading == 0) {
        world->change_count++;
        return BRIO_OK;
    }
    return BRIO_INVALID(error, "%s may read the scene, but not change it",
                        world->call.number != 0 ? "a signal's function"
                                                : "a function that draws, inspects or releases");
}
