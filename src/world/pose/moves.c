/* A node's changes of parent or pin before its last. Particles that are still alive may have been born under those. */
#include "base/error.h"
#include "base/memory.h"
#include "motion/signal.h"
#include "world/pose/pose.h"

#include <string.h>

typedef struct move {
    double until;
    brio_entity parent;
    int32_t pin;
} move;

struct brio_moves {
    move *items; /* in order of time */
    size_t count, capacity;
};

brio_result brio_keep_last_move(brio_world *world, brio_record *record, brio_error *error) {
    if (!record->moves_particles || !record->former.parent.bits) return BRIO_OK;
    if (!record->moves) record->moves = brio_allocate(&world->allocator, 1, sizeof *record->moves);
    struct brio_moves *moves = record->moves;
    if (!moves) return BRIO_NO_MEMORY(error);
    BRIO_TRY(brio_grow(&world->allocator, &moves->items, &moves->capacity, moves->count + 1, sizeof(move), error));
    moves->items[moves->count++] = (move){record->former.until, record->former.parent, record->former.pin};
    world->needs_pruning = true;
    return BRIO_OK;
}

/* The first that is later than `time`. */
static size_t move_after(const struct brio_moves *moves, double time) {
    size_t at = 0;
    for (size_t end = moves->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (moves->items[middle].until <= time + BRIO_INSTANT) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

brio_anchor brio_earlier_anchor(const brio_world *world, const brio_record *record, double time) {
    size_t at = move_after(record->moves, time);
    const move *next = at < record->moves->count ? &record->moves->items[at] : NULL;
    brio_record *parent = next ? brio_handles_find(&world->records, next->parent.bits) : NULL;
    return parent ? (brio_anchor){parent, next->pin} : brio_anchor_at(world, record, time);
}

size_t brio_move_count(const brio_record *record) {
    return record->moves ? record->moves->count : 0;
}

brio_entity brio_move_parent(const brio_record *record, size_t index) {
    return record->moves->items[index].parent;
}

void brio_forget_moves(brio_world *world, brio_record *record, double cut) {
    struct brio_moves *moves = record->moves;
    if (!moves) return;
    size_t old = move_after(moves, cut);
    moves->count -= old;
    if (moves->count > 0) {
        memmove(moves->items, moves->items + old, moves->count * sizeof(move));
        world->needs_pruning = true;
        return;
    }
    brio_free(&world->allocator, moves->items);
    brio_free(&world->allocator, moves);
    record->moves = NULL;
}
