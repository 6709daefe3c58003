/* What `brio play` lends to a scene: the user's save, a browser, and a way out. `brio scores` uses one for its
 * save, but no other command lends one to a scene. */
#ifndef BRIO_STORE_HOST_H
#define BRIO_STORE_HOST_H

#include "scene/replay/answers.h"
#include "store/save.h"

#define SCORE_QUESTION "score " /* and a count. The answer is the new row. */
#define MAX_LINK 2048           /* bytes */

typedef struct host {
    answers *told;   /* the replay's */
    bool live;       /* what the scene does now, it does for the first time: it may write, open links and quit */
    bool from_file;  /* it plays a replay's file, and so must see what `brio render` would */
    bool in_present; /* it has not been wound back, so what its scripts do as they end is live */

    char game[SAVE_MAX_NAME + 1];
    save *current;      /* NULL until it is needed; in memory once there is a problem */
    brio_error problem; /* why the user's save is not in use; empty if it is */
    enum { FALLBACK_NONE, FALLBACK_COPY, FALLBACK_EMPTY } fallback; /* what is in use instead */
    json_t *undone; /* the rows of scores that were added in a future which taking over has dropped */

    /* For the player, which clears them. */
    char link[MAX_LINK + 1];
    brio_error notice;
    bool notice_is_problem, quitting;
} host;

void host_close(host *self);
/* The game's save, opened on first use. */
brio_result host_save(host *self, const char *game, save **out, brio_error *error);
/* After a failure of that save: says so, and leaves the file alone from here on. */
void host_give_up(host *self, const brio_error *problem);
/* After a failure of the copy, which has the file's damage too: goes on with nothing. False if there is no copy. */
bool host_drop_copy(host *self);
/* Shows it in the window, and with `aloud` also tells it on standard error. */
void host_notify(host *self, bool is_problem, bool aloud, const char *format, ...) BRIO_PRINTF(4);
/* Tells the user that a value was not saved, because the scene's idea of `source` is out of date. `again` keeps it off
 * standard error, which a scene that writes on every tick would flood. */
void host_refuse_write(host *self, const char *key, const char *source, bool again);

/* Call it before the answers after `tick` are forgotten. */
void host_undo_after(host *self, int64_t tick);
/* As save_add, but a score that is earned again after going back in time gets the row that it got the first time. */
brio_result host_add_score(host *self, save *file, const char *board, json_t *entry, json_t **out, brio_error *error);

#endif
