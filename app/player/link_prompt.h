/* The player's question whether to open a link. The scene stands still meanwhile, and gets no presses. */
#ifndef APP_PLAYER_LINK_PROMPT_H
#define APP_PLAYER_LINK_PROMPT_H

#include "player/host.h"
#include "player/sketch.h"

#include <SDL.h>

/* The window that it needs, in points. */
#define LINK_PROMPT_WIDTH 480
#define LINK_PROMPT_HEIGHT 270

typedef enum link_answer { LINK_UNANSWERED, LINK_OPEN, LINK_CANCEL } link_answer;

/* All zero is none. */
typedef struct link_prompt {
    char address[3 * BRIO_MAX_LINK + 1]; /* in ASCII, as it is shown and opened; empty if nothing is being asked */
    double quiet_since;     /* when the prompt was first drawn, or anything was last pressed; 0 until then */
    bool listening;         /* the user has stopped playing, so a press is meant for the prompt */
    bool open_chosen;       /* and not Cancel */
    size_t page, next_page; /* where they start in the address */
    bool all_seen;
    brio_rect open_button, cancel_button; /* as last drawn */
} link_prompt;

void link_prompt_begin(link_prompt *self, const char *url);
/* Call it often. `now` is in seconds. Returns whether the prompt looks different. */
bool link_prompt_update(link_prompt *self, double now);
/* Whether it is the prompt's to handle, and not the scene's. */
bool link_prompt_takes(const SDL_Event *event);
/* `point` is where a click or a touch is, on the overlay. */
link_answer link_prompt_handle(link_prompt *self, const SDL_Event *event, brio_vec2 point, double now);
void link_prompt_draw(link_prompt *self, player_sketch *sketch, brio_vec2 window, double now);

#endif
