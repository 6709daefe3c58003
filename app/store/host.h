/* What `brio play` lends to a scene: the user's save, a browser, and a way out. `brio scores` uses one for its
 * save, but no other command lends one to a scene. */
#ifndef APP_STORE_HOST_H
#define APP_STORE_HOST_H

#include "store/answers.h"
#include "store/save.h"

#define MAX_LINK 2048 /* bytes */

typedef struct host {
    answers *told;   /* the replay's */
    bool live;       /* what the scene does now, it does for the first time: it may write, open links and quit */
    bool from_file;  /* it plays a replay's file, and so must see what `brio render` would */
    bool in_present; /* it has not been wound back, so what its scripts do as they end is live */

    char game[SAVE_MAX_NAME + 1];
    save *current;      /* NULL until it is needed; in memory once there is a problem */
    brio_error problem; /* why the user's save is not in use; empty if it is */

    /* For the player, which clears them. */
    char link[MAX_LINK + 1];
    bool quitting, problem_is_news;
} host;

void host_close(host *self);
/* The game's save, opened on first use. */
brio_result host_save(host *self, const char *game, save **out, brio_error *error);
/* After a failure of that save: says so, and leaves the file alone from here on. */
void host_give_up(host *self, const brio_error *problem);

#endif
