/* What `brio play` lends to a scene besides what every command does: the user's save, a browser, and a way out. */
#ifndef APP_PLAYER_HOST_H
#define APP_PLAYER_HOST_H

#include <brio/store.h>

typedef struct player_host {
    brio_store *store;
    bool live;       /* what the scene does now, it does for the first time: it may write, open links and quit */
    bool from_file;  /* it plays a replay's file, and so must see what `brio render` would */
    bool in_present; /* it has not been wound back, so what its scripts do as they end is live */

    /* For the player, which clears them. */
    char link[BRIO_MAX_LINK + 1];
    brio_error notice;
    bool notice_is_problem, quitting;
} player_host;

/* Adds itself to a command's table, as its `user`. Close it after its scenes, even on failure. */
brio_result host_open(player_host *self, brio_host *table, brio_error *error);
void host_close(player_host *self);

#endif
