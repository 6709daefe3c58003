/* The inside of a store: the user's save, and what stands in for it after a failure. */
#ifndef BRIO_STORE_STORE_H
#define BRIO_STORE_STORE_H

#include "store/save.h"

struct brio_store {
    store_interface interface; /* first */
    brio_store_desc desc;
    char game[BRIO_MAX_GAME_NAME + 1];
    save *current; /* NULL until it is needed; in memory once there is a problem */
    enum { FALLBACK_NONE, FALLBACK_COPY, FALLBACK_EMPTY } fallback; /* what is in use instead */
    json_t *undone; /* the rows of scores that were added after the time at which the user took over */
    char folder[];  /* the descriptor's */
};

/* store.c */
/* The game's save, opened on first use. */
brio_result brio_store_save(brio_store *self, const char *game, save **out, brio_error *error);
/* After a failure of that save: says so, and leaves the file alone from here on. */
void brio_store_give_up(brio_store *self, const brio_error *problem);
/* As brio_save_add, but a score that is earned again after going back in time gets the row that it got the first time.
 */
brio_result brio_store_add_score(brio_store *self, save *file, const char *board, json_t *entry, json_t **out,
                                 brio_error *error);

/* serve.c. `store` is NULL for a scene's own save in memory. */
brio_result brio_serve_request(brio_store *store, save *file, const request *wanted, json_t **out, brio_error *error);

/* conflicts.c: writes the value in one transaction with the check that it may. If it may not, the save stays as it is,
 * and *stale is the reading that is out of date; else that is NULL. */
brio_result brio_readings_write(readings *self, reading *target, json_t *value, int64_t tick, save *file,
                                const reading **stale, brio_error *error);

/* boards.c */
brio_result brio_store_write_run(const brio_store *self, json_t *run, const char *path, brio_error *error);

#endif
