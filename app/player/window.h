/* An SDL window and its renderer: its size, full screen and vsync. */
#ifndef APP_PLAYER_WINDOW_H
#define APP_PLAYER_WINDOW_H

#include <brio/world.h>

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    double given_ratio; /* pixels per point; 0 to go by the system's */
    bool vsync;
} window;

/* Starts SDL too. Sizes are in points, and shrink to fit the display. Close the window even after a failure. */
brio_result window_open(window *out, int width, int height, double given_ratio, brio_error *error);
void window_close(window *screen);
/* Until then it is hidden, since making the renderer or going full screen would make it flash. */
void window_show(window *screen);

void window_resize(window *screen, int width, int height);
void window_set_vsync(window *screen, bool vsync);
void window_set_fullscreen(window *screen, bool fullscreen);
bool window_is_fullscreen(const window *screen);

/* Its size in pixels and its pixel ratio. Ask on every frame: moving to another display changes them with no resize. */
brio_frame_desc window_frame(const window *screen);
/* Pixels per unit of the positions in SDL's events. */
double window_event_scale(const window *screen);
/* Of the display that it is on, in hertz. */
int window_refresh_rate(const window *screen);

brio_result sdl_failure(const char *action, brio_error *error);

#endif
