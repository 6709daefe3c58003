/* An effect's descriptors, for a host that plays them without a world. */
#include <brio/effect.h>

#include "base/error.h"

brio_result brio_effect_emitter_desc(const brio_effect *effect, size_t index, brio_emitter_desc *out,
                                     brio_error *error) {
    if (index >= effect->emitter_count || !effect->emitters) {
        return BRIO_INVALID(error, "effect: it has no emitter with index %zu", index);
    }
    return brio_read_desc(out, sizeof *out, effect->emitters[index], "emitter", error);
}
