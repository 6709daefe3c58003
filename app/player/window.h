/* An SDL window that shows the rasteriser's frames, pixel for pixel. */
#ifndef APP_PLAYER_WINDOW_H
#define APP_PLAYER_WINDOW_H

#include <brio/raster.h>

#include <SDL.h>

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height; /* the texture's, in pixels */
} window;

/* Starts SDL too. The size is in points, and shrinks to fit the display. Close the window even after a failure. */
brio_result window_open(window *out, int width, int height, brio_error *error);
void window_close(window *screen);

/* Lends pixels of the window's present size, until the frame is ended and shown. */
brio_result window_begin_frame(window *screen, brio_target_desc *out, brio_error *error);
brio_result window_end_frame(window *screen, brio_error *error);

/* Pixels per point in the frame last begun. */
double window_pixel_ratio(const window *screen);
/* Of the display that it is on, in hertz. */
int window_refresh_rate(const window *screen);

#endif
