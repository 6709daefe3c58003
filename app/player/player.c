#include "player/player.h"

#include "clock.h"
#include "player/window.h"

#include <math.h>
#include <stdio.h>

typedef struct player {
    scene *loaded;
    painter *brush;
    const char *title;
    window screen;
    double time;       /* of the scene, in the picture last shown */
    double origin;     /* the clock's reading at the scene's time 0 */
    double next_frame; /* the clock's reading before which no frame starts */
    bool paused, quitting;
    bool stale; /* the window needs a picture even while paused */
} player;

static void show_title(player *self) {
    char title[512];
    (void)snprintf(title, sizeof title, "%.400s%s - Brio", self->title, self->paused ? " (paused)" : "");
    SDL_SetWindowTitle(self->screen.handle, title);
}

static void toggle_pause(player *self) {
    self->paused = !self->paused;
    self->origin = clock_seconds() - self->time;
    show_title(self);
}

static void handle_key(player *self, const SDL_KeyboardEvent *key) {
    if (key->repeat) return;
    switch (key->keysym.sym) {
    case SDLK_ESCAPE: self->quitting = true; break;
    case SDLK_SPACE: toggle_pause(self); break;
    default: break;
    }
}

static void handle_event(player *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->quitting = true; break;
    case SDL_KEYDOWN: handle_key(self, &event->key); break;
    case SDL_WINDOWEVENT: self->stale = true; break;
    default: break;
    }
}

static bool is_idle(const player *self) {
    return (self->paused && !self->stale) || (SDL_GetWindowFlags(self->screen.handle) & SDL_WINDOW_MINIMIZED);
}

static void handle_events(player *self) {
    SDL_Event event;
    while (!self->quitting && (is_idle(self) ? SDL_WaitEvent(&event) : SDL_PollEvent(&event))) {
        handle_event(self, &event);
    }
}

static brio_result show_frame(player *self, brio_error *error) {
    brio_target_desc target;
    brio_result result = window_begin_frame(&self->screen, &target, error);
    if (result != BRIO_OK) return result;
    if (!self->paused) self->time = clock_seconds() - self->origin;
    brio_frame_desc frame = BRIO_FRAME_DESC(.time = self->time, .width = target.width, .height = target.height,
                                            .pixel_ratio = window_pixel_ratio(&self->screen));
    result = painter_paint(self->brush, self->loaded, &frame, &target, error);
    self->stale = false;
    return result == BRIO_OK ? window_end_frame(&self->screen, error) : result;
}

/* SDL can grant vsync and then not wait for it. This limit is a little faster than the display, so that a real vsync
 * always sets the pace, and the two never beat against each other. */
static void limit_rate(player *self) {
    double now = clock_seconds();
    self->next_frame = fmax(self->next_frame + 1.0 / (window_refresh_rate(&self->screen) + 2), now);
    SDL_Delay((Uint32)((self->next_frame - now) * 1000));
}

brio_result player_run(scene *loaded, painter *brush, const player_options *options, brio_error *error) {
    player self = {.loaded = loaded, .brush = brush, .title = options->title, .time = options->start, .stale = true};
    brio_result result = window_open(&self.screen, options->width, options->height, error);
    if (result == BRIO_OK) show_title(&self);
    self.origin = clock_seconds() - self.time;
    while (result == BRIO_OK && !self.quitting) {
        result = show_frame(&self, error);
        if (result != BRIO_OK) break;
        limit_rate(&self);
        handle_events(&self);
    }
    window_close(&self.screen);
    return result;
}
