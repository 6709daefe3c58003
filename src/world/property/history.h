/* What a function gave in the past. A function may read state that scripts change, and that state has no past of its
 * own. So before scripts run, each function that something looks back on is recorded up to the tick before. */
#ifndef BRIO_WORLD_PROPERTY_HISTORY_H
#define BRIO_WORLD_PROPERTY_HISTORY_H

#include "world/property/binding.h"

/* Records the ticks after `first`, up to `last`, that it lacks. One in which the function fails is left out, since
 * nothing may ever ask for it. */
brio_result brio_history_record(brio_binding *binding, double first, double last, brio_error *error);
bool brio_history_is_empty(const brio_binding *binding);
/* `found` is false where the function itself is to be asked. */
brio_result brio_history_read(brio_binding *binding, double time, void *cell, bool *found, brio_error *error);
void brio_history_prune(brio_binding *binding, double cut);
void brio_history_release(brio_binding *binding);

#endif
