/* Spent nodes: emitters and effects whose particles are dead and that emit no more, and groups that held only those.
 *
 * They are found as the world prunes its past, so whether a node is spent follows from the scene and the time. Whether
 * it has been abandoned does not, since a garbage collector may decide that. So nothing that can be seen may depend on
 * whether a node that is `unlisted` is still there. */
#ifndef BRIO_WORLD_EMITTERS_SPENT_H
#define BRIO_WORLD_EMITTERS_SPENT_H

#include "world/entity/state.h"

#include <math.h>

bool brio_stays_spent(const brio_world *world, const brio_record *record);

static inline bool brio_spent_at(const brio_world *world, const brio_record *record, double time) {
    return record->spent && time >= record->spent_from && brio_stays_spent(world, record);
}

/* Whether an inspection leaves it out. */
static inline bool brio_unlisted_at(const brio_world *world, const brio_record *record, double time) {
    return brio_spent_at(world, record, time) && record->born > -HUGE_VAL && !brio_record_common(record)->name;
}

/* Call it when something has happened that may make the node emit again, or has given it a child. */
void brio_wake(brio_world *world, brio_record *record);

/* Whether the property has come to its last value. */
bool brio_binding_has_ended(const brio_binding *binding);
/* Whether the node has no particles now, and will have none unless it is changed. */
brio_result brio_particles_are_over(brio_world *world, brio_record *record, bool *out, brio_error *error);

/* For pruning. brio_review_spent finds whether the node is spent, and gives how far back its particles need the rest of
 * the world. It sets *again if a later review may find more without any change. After all nodes have been reviewed,
 * brio_is_disposable says which to destroy. */
brio_result brio_review_spent(brio_world *world, brio_record *record, double *reach, bool *again, brio_error *error);
bool brio_is_disposable(const brio_world *world, const brio_record *record);
/* The seconds of its own past that a spent node needs, which are not in that reach. */
double brio_spent_reach(const brio_record *record);

#endif
