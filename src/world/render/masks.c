/* Drawing a node as another's mask, or as a group's copy. It is drawn again for each user, from wherever it is in the
 * tree. */
#include "base/error.h"
#include "world/render/branch.h"

/* Masks that share masks multiply, so a few lines of a scene could ask for millions. */
#define MAX_MASK_WORK (1 << 20)

static brio_result count_work(brio_world *world, size_t amount, brio_error *error) {
    while (world->outer) world = world->outer;
    world->drawing.mask_work += amount;
    if (world->drawing.mask_work <= MAX_MASK_WORK) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                     "masks are drawn once for each node that uses them, and that passes the limit of %d parts in a "
                     "frame; put the nodes in a group, and mask that",
                     MAX_MASK_WORK);
}

brio_result brio_enter_mask_part(const brio_branch *above, const brio_record *record, bool *left_out,
                                 brio_error *error) {
    brio_mask_links links = brio_record_links(record);
    uint64_t open = above->mask->record->entity.bits;
    *left_out = links.items[0].node.bits == open || links.items[1].node.bits == open;
    return count_work(above->world, 1, error);
}

static brio_result check_nesting(const brio_open_mask *open, brio_error *error) {
    for (const brio_open_mask *outer = open->outer; outer; outer = outer->outer) {
        if (outer->record == open->record)
            return BRIO_INVALID(error, "masks form a cycle: this one's picture depends on itself");
    }
    if (open->depth <= BRIO_MAX_MASK_DEPTH) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "masks of masks are deeper than the limit of %d", BRIO_MAX_MASK_DEPTH);
}

/* A graphic's mask lies in a node that the walk has just passed, whose pose need not be sampled again. */
static const brio_branch *find_branch(const brio_branch *user, const brio_record *record) {
    const brio_branch *each = user;
    while (each && each->record != record) each = each->above;
    return each && each->time == user->time && each->root == user->root ? each : NULL;
}

brio_result brio_draw_mask(const brio_branch *user, brio_entity mask, brio_error *error) {
    brio_record *record = brio_handles_find(&user->world->records, mask.bits);
    if (!record || !brio_is_present(user->world, record, user->time)) return BRIO_OK;
    const brio_open_mask open = {record, user->mask, user->mask ? user->mask->depth + 1 : 1};
    BRIO_TRY(brio_blame_record(record, check_nesting(&open, error), error));

    brio_branch above = *user;
    above.mask = &open;
    above.shown = true;
    above.canvas.pen.opacity = 1;
    /* It wobbles with the parents that it shares with its user. */
    if (user->own_wave) above.waves = user->own_wave;
    while (above.waves && !brio_lies_within(record->parent, above.waves->record)) above.waves = above.waves->outer;
    const brio_branch *known = record->part_of.bits ? find_branch(user, record->parent) : NULL;
    if (known) {
        above.canvas = known->canvas;
        above.canvas.pen.opacity = 1;
        above.canvas.pen.clip = user->canvas.pen.clip;
        above.record = known->record;
    } else {
        BRIO_TRY(brio_enter_anchor(&above, (brio_anchor){record->parent}, error));
    }

    brio_draw_list *list = above.canvas.list;
    size_t first = list->count;
    BRIO_TRY(brio_draw_node(&above, record, error));
    return brio_blame_record(record, count_work(above.world, open.outer ? list->count - first + 1 : 1, error), error);
}

brio_result brio_draw_copy(const brio_branch *here, const brio_record *group, brio_error *error) {
    const brio_entity *original = brio_record_own(group);
    brio_record *record = original->bits ? brio_handles_find(&here->world->records, original->bits) : NULL;
    if (!record || !record->parent || !brio_is_present(here->world, record, here->time)) return BRIO_OK;
    const brio_open_mask open = {record, here->mask, here->mask ? here->mask->depth + 1 : 1};
    BRIO_TRY(brio_blame_record(group, check_nesting(&open, error), error));
    brio_branch above = *here;
    above.mask = &open;
    if (here->own_wave) above.waves = here->own_wave;
    BRIO_TRY(brio_draw_node(&above, record, error));
    return brio_blame_record(group, count_work(above.world, 1, error), error);
}
