#include "serve/rankings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define MAX_INSERTIONS 64 /* more new scores than this are quicker to sort */

static int compare(const void *first, const void *second) {
    const ranked_score *a = first, *b = second;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static size_t place_among(const ranked_score *scores, size_t count, ranked_score score) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (compare(&scores[middle], &score) < 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

size_t ranking_place(const ranking *self, ranked_score score) {
    return place_among(self->scores, self->count, score);
}

static void sort_from(ranking *self, size_t first) {
    if (self->count - first > MAX_INSERTIONS) {
        qsort(self->scores, self->count, sizeof *self->scores, compare);
        return;
    }
    for (size_t i = first; i < self->count; i++) {
        const ranked_score score = self->scores[i];
        const size_t place = place_among(self->scores, i, score);
        memmove(self->scores + place + 1, self->scores + place, (i - place) * sizeof score);
        self->scores[place] = score;
    }
}

static void add_new_scores(ranking *self, transaction *reading) {
    const size_t known = self->count;
    for (bool more = transaction_query(reading,
                                       "SELECT id, score FROM scores WHERE circle = ? AND rules = ? AND id > ?"
                                       " ORDER BY id",
                                       "iii", self->circle, self->rules, self->last_id);
         more; more = transaction_next_row(reading)) {
        if (brio_grow(NULL, &self->scores, &self->capacity, self->count + 1, sizeof *self->scores, NULL) != BRIO_OK) {
            transaction_lacks_memory(reading);
            break;
        }
        self->last_id = transaction_whole(reading, 0);
        self->scores[self->count++] = (ranked_score){transaction_number(reading, 1), self->last_id};
    }
    sort_from(self, known);
}

/* One that is not there takes the place of the least recently used. */
static ranking *find_slot(rankings *self, int64_t circle, int64_t rules) {
    ranking *oldest = self->items;
    for (ranking *item = self->items; item < self->items + MAX_RANKINGS; item++) {
        if (item->circle == circle && item->rules == rules) return item;
        if (item->last_use < oldest->last_use) oldest = item;
    }
    free(oldest->scores);
    *oldest = (ranking){.circle = circle, .rules = rules};
    return oldest;
}

const ranking *rankings_find(rankings *self, transaction *reading, int64_t circle, int64_t rules) {
    ranking *found = find_slot(self, circle, rules);
    const bool exists = transaction_query(reading, "SELECT edits FROM circles WHERE id = ?", "i", circle);
    const int64_t edits = exists ? transaction_whole(reading, 0) : -1;
    if (edits != found->edits) {
        found->edits = edits;
        found->count = 0;
        found->last_id = 0;
    }
    add_new_scores(found, reading);
    /* Or asking for boards that do not exist would push out those that do. */
    found->last_use = found->count > 0 ? ++self->uses : 0;
    return found;
}

void rankings_release(rankings *self) {
    for (size_t i = 0; i < MAX_RANKINGS; i++) free(self->items[i].scores);
}
