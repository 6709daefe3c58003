#include "player/window.h"

#include <math.h>
#include <string.h>

#define USUAL_REFRESH_RATE 60 /* for a display that reports none */

static brio_result sdl_failure(const char *action, brio_error *error) {
    return brio_fail(error, BRIO_ERROR_FILE, "cannot %s: %s", action, SDL_GetError());
}

/* Without a display SDL still starts, on a driver that shows nothing. That is wanted only if the user named it. */
static bool is_invisible(void) {
    const char *driver = SDL_GetCurrentVideoDriver(), *named = SDL_getenv("SDL_VIDEODRIVER");
    return (!named || !*named) && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static void shrink_to_display(int *width, int *height) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) return;
    double scale = fmin(1, fmin((double)room.w / *width, (double)room.h / *height));
    *width = (int)fmax(1, round(*width * scale));
    *height = (int)fmax(1, round(*height * scale));
}

brio_result window_open(window *out, int width, int height, brio_error *error) {
    *out = (window){0};
    /* SDL would turn Ctrl-C into an event, which a scene stuck in a loop would never let us read. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"); /* or some desktops lose their effects meanwhile */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_invisible()) {
        return brio_fail(error, BRIO_ERROR_FILE,
                         "there is no display to open a window on; to write the scene to a file instead, use: "
                         "brio render SCENE -o clip.gif");
    }
    shrink_to_display(&width, &height);
    out->handle = SDL_CreateWindow("Brio", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (out->handle) out->renderer = SDL_CreateRenderer(out->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!out->renderer) return sdl_failure("open a window", error);
    SDL_ShowWindow(out->handle); /* only now: making the renderer may replace the window, which would flash */
    return BRIO_OK;
}

void window_close(window *screen) {
    if (screen->renderer) SDL_DestroyRenderer(screen->renderer); /* and with it the texture */
    if (screen->handle) SDL_DestroyWindow(screen->handle);
    SDL_Quit();
    *screen = (window){0};
}

/* The size is asked for on every frame, since moving to another display can change it without a resize. */
static bool fit_texture(window *screen) {
    int width, height;
    if (SDL_GetRendererOutputSize(screen->renderer, &width, &height) != 0) return false;
    if (screen->texture && width == screen->width && height == screen->height) return true;
    if (screen->texture) SDL_DestroyTexture(screen->texture);
    screen->texture =
        SDL_CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height);
    screen->width = width;
    screen->height = height;
    return screen->texture != NULL;
}

brio_result window_begin_frame(window *screen, brio_target_desc *out, brio_error *error) {
    void *pixels;
    int stride;
    if (!fit_texture(screen) || SDL_LockTexture(screen->texture, NULL, &pixels, &stride) != 0) {
        return sdl_failure("draw in the window", error);
    }
    /* Premultiplied pixels, copied without blending, are the scene over black. */
    *out = BRIO_TARGET_DESC(.pixels = pixels, .width = screen->width, .height = screen->height,
                            .stride = (size_t)stride, .format = BRIO_PIXELS_PREMULTIPLIED);
    return BRIO_OK;
}

brio_result window_end_frame(window *screen, brio_error *error) {
    SDL_UnlockTexture(screen->texture);
    if (SDL_RenderCopy(screen->renderer, screen->texture, NULL, NULL) != 0) {
        return sdl_failure("draw in the window", error);
    }
    SDL_RenderPresent(screen->renderer);
    return BRIO_OK;
}

double window_pixel_ratio(const window *screen) {
    int points;
    SDL_GetWindowSize(screen->handle, &points, NULL);
    return points > 0 ? (double)screen->width / points : 1;
}

int window_refresh_rate(const window *screen) {
    SDL_DisplayMode mode;
    bool known = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(screen->handle), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
}
