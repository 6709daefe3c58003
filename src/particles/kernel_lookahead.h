/* Part of the kernel: asking memory for the next block, a little before each pass over this one. A pass reads too
 * little of a column for the processor to foresee it, and all at once would be more than it can have under way. */
#ifndef BRIO_PARTICLES_KERNEL_LOOKAHEAD_H
#define BRIO_PARTICLES_KERNEL_LOOKAHEAD_H

#include "particles/kernel_living.h"

#define CACHE_LINE ((size_t)64)
#define PART_BYTES (BRIO_BLOCK_ROWS * sizeof(float))
#define BIRTH_PARTS 2 /* they come first, and then each column is one */

typedef struct lookahead {
    const brio_swarm *swarm;
    size_t row;
    size_t part, end;
} lookahead;

HOT lookahead look_ahead(const sweep *work) {
    const brio_swarm *swarm = work->swarm;
    size_t row = work->first + work->count;
    bool whole_blocks = work->count == BRIO_BLOCK_ROWS && row + BRIO_BLOCK_ROWS <= swarm->store->end;
    lookahead next = {swarm, row, 0, whole_blocks && LANES > 1 ? BIRTH_PARTS + swarm->store->varying_count : 0};
    if (next.end == 0 || !is_one_burst(work)) return next;
    fetch_early(swarm->births + row); /* the burst is likely to go on, and then only these two are read */
    fetch_early(swarm->births + row + BRIO_BLOCK_ROWS - 1);
    next.part = BIRTH_PARTS;
    return next;
}

static void fetch_part(lookahead *next) {
    const brio_store *store = next->swarm->store;
    size_t part = next->part++;
    const char *start = part < BIRTH_PARTS
                            ? (const char *)(next->swarm->births + next->row) + part * PART_BYTES
                            : (const char *)(store->columns[store->varying[part - BIRTH_PARTS]] + next->row);
    for (const char *line = start; line < start + PART_BYTES; line += 4 * CACHE_LINE) {
        fetch_early(line), fetch_early(line + CACHE_LINE);
        fetch_early(line + 2 * CACHE_LINE), fetch_early(line + 3 * CACHE_LINE);
    }
}

/* Asks for an even share of the rest, given how many calls are left, this one included. */
HOT void fetch_more(lookahead *next, size_t calls) {
    for (size_t parts = (next->end - next->part + calls - 1) / calls; parts > 0; parts--) fetch_part(next);
}

#endif
