/* The inside of the player, shared by its loop, its handling of events and its services. */
#ifndef APP_PLAYER_STATE_H
#define APP_PLAYER_STATE_H

#include "player/bar.h"
#include "player/canvas.h"
#include "player/host.h"
#include "player/link_prompt.h"
#include "player/player.h"
#include "player/window.h"
#include "sound/speaker.h"
#include <brio/scene.h>

#include <brio/frame_clock.h>

typedef struct player {
    const player_options *options;
    editor *versions;
    window screen;
    canvas picture;
    sketch overlay;
    controls hands;
    playhead head;
    bar transport;
    speaker sounds;
    brio_frame_clock *clock;
    brio_window_request request; /* the scene's, as last carried out */
    double max_fps;
    double shown_time; /* of the last picture that the scene gave */
    double dead_time;  /* at which it cannot give one; NaN if there is none */
    bool halted;       /* an error paused it, and not the user */

    /* Readings of the clock. */
    double last_frame; /* 0 if the player has stood still since */
    double next_frame, next_look, next_link, news_end, notice_end;
    char news[sizeof(brio_error)]; /* empty for none */
    brio_error notice;             /* about the save; likewise */
    bool notice_is_problem;

    link_prompt prompt;
    SDL_Point size_before_asking; /* 0 unless the window was enlarged for the prompt */
    bool paused_before_asking, dropping_links;

    bool stale; /* the window needs a picture even while paused */
    bool wants_screenshot, quitting;
} player;

/* events.c */
brio_result player_handle(player *self, const SDL_Event *event, brio_error *error);

/* services.c */
brio_result player_begin_services(player *self, brio_error *error);
/* Brings the tape up to `time`, and runs those of its ticks that have never run before, which alone may save. */
brio_result player_advance(player *self, double time, brio_error *error);
/* Carries out what the scene has asked for up to the last picture. */
void player_serve(player *self, bool running);
/* A refusal of the file is told to the user and the scene, and is no failure. */
brio_result player_import(player *self, const char *path, brio_error *error);

/* links.c */
/* Asks the user whether to open it, and pauses until they have answered. */
void player_offer_link(player *self, const char *url);
bool player_is_asking(const player *self);
/* For an event that the prompt takes. */
void player_answer_link(player *self, const SDL_Event *event, brio_vec2 point);

/* player.c */
/* Pixels per point of the overlay. */
double player_overlay_scale(const brio_frame_desc *frame);
/* Shows a few words for a moment. */
void player_announce(player *self, const char *format, ...) BRIO_PRINTF(2);

#endif
