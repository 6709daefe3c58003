/* An effect's descriptors, for a host that plays them without a world. */
#include <brio/effect.h>

#include "base/error.h"

#include <string.h>

brio_result brio_effect_emitter_desc(const brio_effect *effect, size_t index, brio_emitter_desc *out,
                                     brio_error *error) {
    BRIO_TRY(brio_within(error, BRIO_CHECK_RESERVED(effect, error), "effect"));
    if (index >= effect->emitter_count || !effect->emitters) {
        return BRIO_INVALID(error, "effect: it has no emitter with index %zu", index);
    }
    uint32_t size = out->struct_size;
    if (size < sizeof size) return BRIO_INVALID(error, "effect: struct_size is not set; use BRIO_EMITTER_DESC()");
    brio_emitter_desc full;
    BRIO_TRY(brio_read_desc(&full, sizeof full, effect->emitters[index], "emitter", error));
    full.struct_size = size;
    memset(out, 0, size);
    memcpy(out, &full, size < sizeof full ? size : sizeof full);
    return BRIO_OK;
}
