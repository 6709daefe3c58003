#include "player/player.h"

#include "clock.h"
#include "player/controls.h"
#include "player/window.h"

#include <math.h>
#include <stdio.h>

/* Seconds of the scene in one frame. Catching up with a stall in full would take a live scene long enough to make the
 * next stall, and would run the game while nobody can see it. */
#define MAX_STEP 0.25

typedef struct player {
    scene *loaded;
    painter *brush;
    const player_options *options;
    window screen;
    controls hands;
    double time;       /* of the scene, in the picture last shown */
    double reading;    /* the clock's, at that time */
    double next_frame; /* the clock's reading before which no frame starts */
    double replay_end; /* the scene's time up to which the input is a file's */
    bool replaying, paused, quitting;
    bool stale; /* the window needs a picture even while paused */
} player;

static void show_title(player *self) {
    char title[512];
    const char *state = self->paused ? " (paused)" : self->replaying ? " (replay)" : "";
    if (self->replaying && self->time >= self->replay_end) state = " (end of the replay)";
    (void)snprintf(title, sizeof title, "%.400s%s - Brio", self->options->title, state);
    SDL_SetWindowTitle(self->screen.handle, title);
}

static void set_paused(player *self, bool paused) {
    self->paused = paused;
    self->reading = clock_seconds();
    show_title(self);
}

/* Once a replay is over, the user's own input goes on from there. */
static brio_result take_over(player *self, brio_error *error) {
    if (!self->replaying || self->time < self->replay_end) return BRIO_OK;
    self->replaying = self->hands.deaf = false;
    return controls_release_all(&self->hands, error);
}

static brio_result toggle_pause(player *self, brio_error *error) {
    brio_result result = take_over(self, error);
    set_paused(self, !self->paused);
    return result;
}

static brio_result handle_key(player *self, const SDL_Event *event, brio_error *error) {
    bool pressed = event->type == SDL_KEYDOWN && !event->key.repeat;
    switch (event->key.keysym.sym) {
    case SDLK_ESCAPE: self->quitting = pressed; return BRIO_OK;
    case SDLK_F5:
    case SDLK_PAUSE: return pressed ? toggle_pause(self, error) : BRIO_OK;
    default: return controls_handle(&self->hands, event, error);
    }
}

static brio_result handle_event(player *self, const SDL_Event *event, brio_error *error) {
    self->hands.paused = self->paused || self->time < 0;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) return handle_key(self, event, error);
    if (event->type == SDL_QUIT) self->quitting = true;
    if (event->type == SDL_WINDOWEVENT) self->stale = true;
    return controls_handle(&self->hands, event, error);
}

static bool is_idle(const player *self) {
    return (self->paused && !self->stale) || (SDL_GetWindowFlags(self->screen.handle) & SDL_WINDOW_MINIMIZED);
}

static brio_result handle_events(player *self, brio_error *error) {
    brio_result result = BRIO_OK;
    SDL_Event event;
    while (result == BRIO_OK && !self->quitting && (is_idle(self) ? SDL_WaitEvent(&event) : SDL_PollEvent(&event))) {
        result = handle_event(self, &event, error);
    }
    return result;
}

static void follow_clock(player *self) {
    if (self->paused) return;
    double reading = clock_seconds();
    self->time += fmin(reading - self->reading, MAX_STEP);
    self->reading = reading;
    if (self->replaying && self->time >= self->replay_end) {
        self->time = self->replay_end;
        set_paused(self, true);
    }
}

static brio_result show_frame(player *self, brio_error *error) {
    brio_target_desc target;
    brio_result result = window_begin_frame(&self->screen, &target, error);
    if (result != BRIO_OK) return result;
    follow_clock(self);
    brio_frame_desc frame = BRIO_FRAME_DESC(.time = self->time, .width = target.width, .height = target.height,
                                            .pixel_ratio = window_pixel_ratio(&self->screen));
    result = controls_fit(&self->hands, brio_world_settings(scene_world(self->loaded)), &frame, error);
    if (result != BRIO_OK) return result;
    recorder_reach(self->options->input, self->time);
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
    player self = {.loaded = loaded,
                   .brush = brush,
                   .options = options,
                   .time = options->start,
                   .replay_end = replay_seconds(options->input->tape),
                   .replaying = options->replaying,
                   .stale = true};
    brio_result result = window_open(&self.screen, options->width, options->height, error);
    if (result == BRIO_OK) {
        controls_open(&self.hands, options->input);
        self.hands.deaf = self.replaying;
        set_paused(&self, false);
    }
    while (result == BRIO_OK && !self.quitting) {
        result = show_frame(&self, error);
        if (result != BRIO_OK) break;
        limit_rate(&self);
        result = handle_events(&self, error);
    }
    window_close(&self.screen);
    return result;
}
