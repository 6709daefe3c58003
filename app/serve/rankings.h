/* The order of each board that is in use, in memory. SQLite would count its way to a late page row by row; here a rank
 * is an index. It is a cache that follows the file, also when another program writes to that. */
#ifndef APP_SERVE_RANKINGS_H
#define APP_SERVE_RANKINGS_H

#include "serve/database.h"

#define MAX_RANKINGS 256

typedef struct ranked_score {
    double score;
    int64_t id;
} ranked_score;

typedef struct ranking {
    int64_t circle, rules;
    ranked_score *scores; /* highest first, and then oldest */
    size_t count, capacity;
    int64_t last_id, edits; /* how far it has followed the file */
    uint64_t last_use;
} ranking;

/* All zero is empty. The database's reading transaction is its lock. */
typedef struct rankings {
    ranking items[MAX_RANKINGS];
    uint64_t uses;
} rankings;

/* As that transaction sees it, and borrowed until that ends. */
const ranking *rankings_find(rankings *self, transaction *reading, int64_t circle, int64_t rules);
void rankings_release(rankings *self);

/* How many come before it. */
size_t ranking_place(const ranking *self, ranked_score score);

#endif
