/* Messages over the top of the picture. */
#ifndef APP_PLAYER_NOTICE_H
#define APP_PLAYER_NOTICE_H

#include "player/sketch.h"

/* An error of any bytes, wrapped to the window's width, with a line of advice. Returns where it ends below. */
double notice_draw_error(player_sketch *sketch, double window_width, const char *message, const char *advice);
/* A message that is wrapped likewise, below `top`. */
double notice_draw_message(player_sketch *sketch, double window_width, double top, const char *message,
                           bool is_problem);
/* What is being done, with a bar for the share that is. Returns where it ends below. */
double notice_draw_progress(player_sketch *sketch, double window_width, double top, const char *activity, double share);
/* A few words, below `top`. */
void notice_draw_news(player_sketch *sketch, double window_width, double top, const char *news);

#endif
