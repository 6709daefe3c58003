/* Which nodes are masks, and whose. */
#ifndef BRIO_WORLD_ENTITY_MASKS_H
#define BRIO_WORLD_ENTITY_MASKS_H

#include "world/entity/rare.h"

#define BRIO_MAX_MASK_DEPTH 16 /* masks of masks */

/* A node's mask, and its displacement map. */
typedef struct brio_mask_links {
    brio_mask_link items[2];
} brio_mask_links;

static inline const brio_layer_values *brio_record_layer(const brio_record *record) {
    return brio_group_values(record, BRIO_GROUP_LAYER);
}

static inline const brio_filter_values *brio_record_filters(const brio_record *record) {
    return brio_group_values(record, BRIO_GROUP_FILTERS);
}

static inline brio_mask_links brio_record_links(const brio_record *record) {
    return (brio_mask_links){{brio_record_layer(record)->mask, brio_record_filters(record)->displace.map}};
}

static inline bool brio_uses_masks(const brio_record *record) {
    if (record->groups == 0) return false;
    brio_mask_links links = brio_record_links(record);
    return links.items[0].node.bits || links.items[1].node.bits;
}

static inline bool brio_is_mask(const brio_record *record) {
    return brio_record_has(record, BRIO_GROUP_LAYER) && brio_record_layer(record)->users > 0;
}

/* Whether it is drawn only as a mask. */
static inline bool brio_is_hidden_mask(const brio_record *record) {
    return brio_record_has(record, BRIO_GROUP_LAYER) && brio_record_layer(record)->hiders > 0;
}

static inline bool brio_lies_within(const brio_record *record, const brio_record *ancestor) {
    while (record && record != ancestor) record = record->parent;
    return record != NULL;
}

#endif
