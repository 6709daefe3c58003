/* The desktop's loop around the player. All waiting is done here. */
#include "player/player.h"

#include <time.h>

#define SHORT_WAIT 0.05 /* seconds up to which events wait for the frame, since a plain sleep is more exact */

/* Events are read last, so that the frame has the freshest input. */
static brio_result wait_and_pass_events(player *self, brio_error *error) {
    double delay = player_delay(self);
    bool is_short = delay <= SHORT_WAIT;
    if (is_short && delay > 0) (void)nanosleep(&(struct timespec){.tv_nsec = (long)(delay * 1e9)}, NULL);
    SDL_Event event;
    bool has_event =
        is_short ? SDL_PollEvent(&event) : SDL_WaitEventTimeout(&event, (int)((delay - SHORT_WAIT / 2) * 1000));
    brio_result result = BRIO_OK;
    for (; has_event; has_event = result == BRIO_OK && !player_is_done(self) && SDL_PollEvent(&event))
        result = player_event(self, &event, error);
    return result;
}

brio_result player_run(player_editor *editor, frame_painter *painter, const player_options *options,
                       brio_error *error) {
    player *self;
    brio_result result = player_start(editor, painter, options, &self, error);
    while (result == BRIO_OK && !player_is_done(self)) {
        result = player_frame(self, error);
        if (result == BRIO_OK && !player_is_done(self)) result = wait_and_pass_events(self, error);
    }
    return player_stop(self, result, error);
}
