/* Linking a node to its mask. A node's picture depends on its children and on its masks, and those dependencies must
 * form no cycle. The one exception is a mask that is kept and has its user inside it, which is left out of the mask. */
#include "base/error.h"
#include "world/edit/edit.h"
#include "world/entity/entity.h"

#include <math.h>

#define MAX_SEARCH 100000 /* nodes; a cycle that lies further is found when it is drawn */

static const char *const link_names[] = {"mask", "displace"};

/* For a way back to a record, as it will be after a change. */
typedef struct search {
    const brio_world *world;
    const brio_record *record, *parent;
    int steps;
} search;

static brio_record *target_of(const brio_world *world, brio_mask_link link) {
    return brio_handles_find(&world->records, link.node.bits);
}

static bool leads_back(search *way, const brio_record *from, int depth);

static bool link_leads_back(search *way, brio_mask_link link, const brio_record *parent, int depth) {
    const brio_record *mask = target_of(way->world, link);
    if (!mask || (link.keep && brio_lies_within(parent, mask))) return false;
    return depth < BRIO_MAX_MASK_DEPTH && leads_back(way, mask, depth + 1);
}

static bool children_lead_back(search *way, const brio_record *from, int depth) {
    for (const brio_record *child = from->first_child; child; child = child->next) {
        if (child != way->record && child->died == HUGE_VAL && leads_back(way, child, depth)) return true;
    }
    return false;
}

static bool leads_back(search *way, const brio_record *from, int depth) {
    if (from == way->record || from == way->parent) return true;
    if (++way->steps > MAX_SEARCH) return false;
    brio_mask_links links = brio_record_links(from);
    for (size_t i = 0; i < BRIO_COUNT(links.items); i++) {
        if (link_leads_back(way, links.items[i], from->parent, depth)) return true;
    }
    return children_lead_back(way, from, depth);
}

/* Only a link can lead back, so most changes need no search. */
static bool lies_in_mask(const brio_record *record) {
    while (record && !brio_is_mask(record)) record = record->parent;
    return record != NULL;
}

static brio_result check_link(search *way, const char *name, brio_mask_link link, brio_error *error) {
    const brio_record *mask = target_of(way->world, link);
    if (mask == way->record) return BRIO_INVALID(error, "%s is the node itself", name);
    if (mask && !link.keep && brio_lies_within(way->parent, mask)) {
        return BRIO_INVALID(error,
                            "%s is a node that it lies inside, which is a cycle; %s = { e, keep = true } uses that "
                            "node's picture without this one",
                            name, name);
    }
    if (!(brio_is_mask(way->record) || lies_in_mask(way->parent)) || !link_leads_back(way, link, way->parent, 0))
        return BRIO_OK;
    return BRIO_INVALID(error, "%s would make a cycle: that node's picture depends on this one", name);
}

static bool same_link(brio_mask_link a, brio_mask_link b) {
    return a.node.bits == b.node.bits && a.keep == b.keep;
}

brio_result brio_prepare_links(brio_world *world, const brio_record *record, const brio_mask_links *next,
                               const brio_record *parent, brio_error *error) {
    const brio_mask_links old = brio_record_links(record);
    search way = {world, record, parent};
    bool moves = parent != record->parent;
    for (size_t i = 0; i < BRIO_COUNT(old.items); i++) {
        brio_mask_link link = next->items[i];
        if (!link.node.bits || (!moves && same_link(link, old.items[i]))) continue;
        if (link.node.bits != old.items[i].node.bits) {
            brio_record *mask;
            BRIO_TRY(brio_within(error, brio_find_record(world, link.node, &mask, error), link_names[i]));
            if (!mask->class->node) return BRIO_INVALID(error, "%s must be a node", link_names[i]);
            BRIO_TRY(brio_open_group(world, mask, BRIO_GROUP_LAYER, error));
        }
        BRIO_TRY(check_link(&way, link_names[i], link, error));
    }
    if (!moves || !record->first_child || !lies_in_mask(parent) || !children_lead_back(&way, record, 0)) return BRIO_OK;
    return BRIO_INVALID(error, "parent would make a cycle: it is part of the mask of a node inside this one");
}

static void count_link(const brio_world *world, brio_mask_link link, int users, int hiders) {
    const brio_record *mask = target_of(world, link);
    if (!mask) return;
    brio_layer_values *layer = brio_group_block(mask, BRIO_GROUP_LAYER);
    layer->users += (uint32_t)users;
    if (!link.keep) layer->hiders += (uint32_t)hiders;
}

bool brio_commit_links(brio_world *world, const brio_record *record, const brio_mask_links *next) {
    const brio_mask_links old = brio_record_links(record);
    bool changed = false;
    for (size_t i = 0; i < BRIO_COUNT(old.items); i++) {
        if (same_link(old.items[i], next->items[i])) continue;
        count_link(world, old.items[i], -1, -1);
        count_link(world, next->items[i], 1, 1);
        changed = true;
    }
    return changed;
}

void brio_drop_links(brio_world *world, const brio_record *record) {
    const brio_mask_links links = brio_record_links(record);
    for (size_t i = 0; i < BRIO_COUNT(links.items); i++) count_link(world, links.items[i], -1, 0);
}
