/* Part of the kernel: prefetching the next block, a part before each pass over this one. A pass reads too little of a
 * column for the hardware prefetcher, and fetching all at once would exceed the loads that a CPU can have in flight. */
#ifndef BRIO_PARTICLES_KERNEL_LOOKAHEAD_H
#define BRIO_PARTICLES_KERNEL_LOOKAHEAD_H

#include "particles/kernel_living.h"

#define CACHE_LINE ((size_t)64)
#define PART_BYTES (BRIO_BLOCK_ROWS * sizeof(float))
#define BIRTH_PARTS 2 /* they come first, and then each column is one */

typedef struct lookahead {
    const brio_particle_query *query;
    size_t row;
    size_t part, end;
} lookahead;

HOT lookahead look_ahead(const sweep *work) {
    const brio_particle_query *query = work->query;
    size_t row = work->first + work->count;
    bool whole_blocks = work->count == BRIO_BLOCK_ROWS && row + BRIO_BLOCK_ROWS <= query->store->end;
    lookahead next = {query, row, 0, whole_blocks && LANES > 1 ? BIRTH_PARTS + query->store->varying_count : 0};
    if (next.end == 0 || !is_one_burst(work)) return next;
    prefetch(query->births + row); /* the burst is likely to go on, and then only these two are read */
    prefetch(query->births + row + BRIO_BLOCK_ROWS - 1);
    next.part = BIRTH_PARTS;
    return next;
}

static void fetch_part(lookahead *next) {
    const brio_store *store = next->query->store;
    size_t part = next->part++;
    const char *start = part < BIRTH_PARTS
                            ? (const char *)(next->query->births + next->row) + part * PART_BYTES
                            : (const char *)(store->columns[store->varying[part - BIRTH_PARTS]] + next->row);
    for (const char *line = start; line < start + PART_BYTES; line += 4 * CACHE_LINE) {
        prefetch(line), prefetch(line + CACHE_LINE);
        prefetch(line + 2 * CACHE_LINE), prefetch(line + 3 * CACHE_LINE);
    }
}

/* Prefetches an even share of the rest, given how many calls are left, this one included. */
HOT void fetch_more(lookahead *next, size_t calls) {
    for (size_t parts = (next->end - next->part + calls - 1) / calls; parts > 0; parts--) fetch_part(next);
}

#endif
