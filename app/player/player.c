/* The player's loop: wait, move the playhead, paint, present. */
#include "player/state.h"

#include "base/error.h"
#include "player/notice.h"
#include "player/screenshot.h"
#include "posix/clock.h"
#include "posix/message.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Seconds. */
#define LOOK_INTERVAL 0.1 /* between looks at the scene's files */
#define NEWS_TIME 1.5
#define SHORT_WAIT 0.05 /* up to which events wait for the frame, since a plain sleep is more exact */

double player_overlay_scale(const brio_frame_desc *frame) {
    return fmin(frame->pixel_ratio, (double)frame->width / BAR_MIN_WIDTH);
}

void player_announce(player *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(self->news, sizeof self->news, format, values);
    va_end(values);
    self->news_end = clock_seconds() + NEWS_TIME;
    self->stale = true;
}

static void show_title(player *self) {
    const playhead *head = &self->head;
    const char *state = head->paused       ? " (paused)"
                        : head->from_file  ? " (replay)"
                        : self->hands.deaf ? " (rewound)"
                                           : "";
    if (playhead_at_end_of_replay(head)) state = " (end of the replay)";
    if (player_is_asking(self)) state = self->prompt.listening ? " (open the link?)" : " (link)";
    char title[512];
    (void)snprintf(title, sizeof title, "%.400s%s%s - Brio",
                   self->request.title[0] ? self->request.title : self->versions->options.path,
                   self->versions->problem.message[0] ? " (error)" : "", state);
    if (strcmp(title, SDL_GetWindowTitle(self->screen.handle)) != 0) SDL_SetWindowTitle(self->screen.handle, title);
}

static brio_window_request read_request(const player *self) {
    brio_window_request request = brio_scene_window(self->versions->current.loaded);
    brio_vec2 size = request.width ? (brio_vec2){request.width, request.height} : self->versions->settings.size;
    request.width = (int32_t)fmax(round(size.x * self->options->scale), 1);
    request.height = (int32_t)fmax(round(size.y * self->options->scale), 1);
    return request;
}

/* Only what the scene changes is carried out, so that what the user has chosen stays until then. */
static void follow_request(player *self) {
    brio_window_request old = self->request, now = self->request = read_request(self);
    if (now.fullscreen != old.fullscreen) window_set_fullscreen(&self->screen, now.fullscreen);
    if (now.width != old.width || now.height != old.height) window_resize(&self->screen, now.width, now.height);
    if (now.max_fps != old.max_fps) self->max_fps = now.max_fps;
    window_set_vsync(&self->screen, now.vsync);
}

static brio_result tune_clock(player *self, brio_error *error) {
    double refresh_rate = self->screen.vsync ? window_refresh_rate(&self->screen) : 0, cap = self->max_fps;
    double rate = cap > 0 && (refresh_rate == 0 || cap < refresh_rate) ? cap : refresh_rate;
    self->transport.times.target = rate > 0 ? 1 / rate : 0;
    self->transport.times.vsync = self->screen.vsync;
    return brio_frame_clock_update(self->clock, &BRIO_FRAME_CLOCK_DESC(.refresh_rate = refresh_rate, .max_fps = cap),
                                   error);
}

/* The time that passes before the next frame is not the scene's. */
static void stop_clock(player *self) {
    brio_frame_clock_restart(self->clock);
    self->last_frame = 0;
}

static brio_result paint(player *self, const brio_frame_desc *frame, brio_error *problem) {
    brio_result result = editor_prepare(self->versions, problem);
    if (result == BRIO_OK) {
        result = controls_fit(&self->hands, brio_scene_world(self->versions->current.loaded), frame,
                              window_event_scale(&self->screen), problem);
    }
    if (result == BRIO_OK) result = player_advance(self, frame->time, problem);
    if (result != BRIO_OK) return result;
    return canvas_paint(&self->picture, self->versions->current.loaded, frame, problem);
}

/* When the scene fails, the version before it plays on. If there is none, the player pauses on the last good picture,
 * and if that cannot be had again either, on a blank one. */
static brio_result paint_or_recover(player *self, brio_frame_desc *frame, brio_error *error) {
    playhead *head = &self->head;
    if (!head->paused) self->dead_time = NAN;
    while ((frame->time = head->time) != self->dead_time) {
        brio_result result = paint(self, frame, error);
        if (result == BRIO_OK) {
            self->shown_time = frame->time;
            if (!player_is_asking(self)) follow_request(self);
            return BRIO_OK;
        }
        if (self->options->chosen.no_reload) return result;
        stop_clock(self);
        if (editor_fall_back(self->versions, error, self->shown_time)) continue;
        self->halted = self->halted || !head->paused;
        head->paused = self->transport.was_paused = true;
        if (head->time == self->shown_time) break;
        result = playhead_seek(head, self->shown_time, error);
        if (result != BRIO_OK) return result;
        self->shown_time = head->time;
    }
    self->dead_time = head->time;
    canvas_blank(&self->picture);
    return BRIO_OK;
}

/* By the rasteriser, so that it is the picture that `render` gives. */
static void take_screenshot(player *self, const brio_frame_desc *frame) {
    brio_target_desc target = BRIO_TARGET_DESC(.pixels = malloc((size_t)frame->width * (size_t)frame->height * 4),
                                               .width = frame->width, .height = frame->height);
    char name[256];
    brio_error error;
    brio_result result = target.pixels ? BRIO_OK : BRIO_NO_MEMORY(&error);
    if (result == BRIO_OK)
        result = painter_paint(self->picture.brush, self->versions->current.loaded, frame, &target, &error);
    if (result == BRIO_OK) result = screenshot_write(self->versions->options.path, &target, name, sizeof name, &error);
    free(target.pixels);
    player_announce(self, "%s%s", result == BRIO_OK ? "saved " : "", result == BRIO_OK ? name : error.message);
    tell("%s", self->news);
    stop_clock(self);
}

static brio_result draw_overlay(player *self, const brio_frame_desc *frame, brio_error *error) {
    const editor *versions = self->versions;
    double scale = player_overlay_scale(frame), width = frame->width / scale, top = 0;
    self->transport.window = (brio_vec2){width, frame->height / scale};
    self->transport.times.on_gpu = self->picture.on_gpu;
    sketch_begin(&self->overlay, scale);
    bar_draw(&self->transport, &self->head, &self->overlay);
    if (versions->problem.message[0]) {
        const char *advice = versions->faulty ? "The scene stops here. Save a fix to go on."
                                              : "This is the last good version. Save a fix to reload.";
        top = notice_draw_error(&self->overlay, width, versions->problem.message, advice);
    }
    if (self->notice.message[0])
        top = notice_draw_message(&self->overlay, width, top, self->notice.message, self->notice_is_problem);
    if (self->news[0]) notice_draw_news(&self->overlay, width, top, self->news);
    if (player_is_asking(self))
        link_prompt_draw(&self->prompt, &self->overlay, self->transport.window, clock_seconds());
    return sketch_end(&self->overlay, error);
}

static brio_result show_frame(player *self, brio_error *error) {
    double began = clock_seconds();
    brio_frame_desc frame = window_frame(&self->screen);
    self->stale = false;
    brio_result result = tune_clock(self, error);
    if (result == BRIO_OK) result = playhead_run(&self->head, brio_frame_clock_step(self->clock, began), error);
    if (result == BRIO_OK) result = canvas_begin(&self->picture, &frame, error);
    if (result == BRIO_OK) result = paint_or_recover(self, &frame, error);
    if (result != BRIO_OK) return result;
    if (self->wants_screenshot && frame.time != self->dead_time) take_screenshot(self, &frame);
    self->wants_screenshot = false;
    result = draw_overlay(self, &frame, error);
    if (result == BRIO_OK) result = canvas_end(&self->picture, &self->overlay.list, error);
    if (result != BRIO_OK) return result;
    if (self->last_frame > 0) bar_note_frame(&self->transport, began - self->last_frame, clock_seconds() - began);
    SDL_RenderPresent(self->screen.renderer);
    show_title(self);
    double now = clock_seconds();
    self->last_frame = began;
    self->next_frame = now + brio_frame_clock_delay(self->clock, now);
    return BRIO_OK;
}

static void look_for_edits(player *self, double now) {
    if (self->options->chosen.no_reload || player_is_asking(self) || now < self->next_look) return;
    /* However many files there are, looking takes a twentieth of the time at most. */
    bool changed = editor_sees_change(self->versions, now);
    self->next_look = now + fmax(LOOK_INTERVAL, 20 * fmin(clock_seconds() - now, LOOK_INTERVAL));
    if (!changed) return;
    brio_frame_desc frame = window_frame(&self->screen);
    frame.time = self->head.time;
    if (editor_reload(self->versions, &frame)) {
        tell("reloaded %s", self->versions->options.path);
        if (self->halted) self->head.paused = self->halted = false;
        if (self->versions->must_rerun) self->hands.view = (brio_rect){0}; /* the tape has lost it */
        self->dead_time = NAN;
    }
    self->stale = true;
    stop_clock(self);
}

static bool is_idle(const player *self) {
    return (self->head.paused && !self->stale) || (SDL_GetWindowFlags(self->screen.handle) & SDL_WINDOW_MINIMIZED);
}

static brio_result handle_events(player *self, double patience, brio_error *error) {
    brio_result result = BRIO_OK;
    SDL_Event event;
    bool has_event = patience > 0 ? SDL_WaitEventTimeout(&event, (int)(patience * 1000)) : SDL_PollEvent(&event);
    for (; has_event; has_event = result == BRIO_OK && !self->quitting && SDL_PollEvent(&event)) {
        if (self->head.paused) stop_clock(self);
        result = player_handle(self, &event, error);
    }
    return result;
}

/* Returns when a frame is wanted and due. Events are read last, so that the frame has the freshest input. */
static brio_result wait_for_frame(player *self, brio_error *error) {
    for (;;) {
        player_serve(self, !self->head.paused && !is_idle(self));
        look_for_edits(self, clock_seconds());
        if (self->news[0] && clock_seconds() >= self->news_end) {
            self->news[0] = '\0';
            self->stale = true;
        }
        double left = self->next_frame - clock_seconds();
        bool idle = is_idle(self), due = !idle && left <= SHORT_WAIT;
        if (idle) stop_clock(self);
        if (due && left > 0) (void)nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
        brio_result result = handle_events(self, due ? 0 : idle ? LOOK_INTERVAL : SHORT_WAIT / 2, error);
        if (result != BRIO_OK || self->quitting || due) return result;
    }
}

static brio_result open_player(player *self, painter *brush, brio_error *error) {
    const player_options *options = self->options;
    const brio_window_request *request = &self->request;
    self->request = read_request(self);
    self->max_fps = options->chosen.max_fps > 0 ? options->chosen.max_fps : request->max_fps;
    brio_result result =
        window_open(&self->screen, options->width ? options->width : request->width,
                    options->height ? options->height : request->height, options->chosen.pixel_ratio, error);
    if (result == BRIO_OK)
        result = canvas_open(&self->picture, self->screen.renderer, brush, options->chosen.renderer, error);
    if (result == BRIO_OK) result = sketch_open(&self->overlay, error);
    if (result == BRIO_OK) result = brio_frame_clock_create(&BRIO_FRAME_CLOCK_DESC(.max_fps = 0), &self->clock, error);
    if (result != BRIO_OK) return result;
    if (options->chosen.fullscreen || request->fullscreen) window_set_fullscreen(&self->screen, true);
    window_show(&self->screen);
    controls_open(&self->hands, self->versions->input);
    playhead_open(&self->head, self->versions, &self->hands, options->start, options->replaying);
    return player_begin_services(self, error);
}

brio_result player_run(editor *versions, painter *brush, const player_options *options, brio_error *error) {
    player self = {.options = options, .versions = versions, .shown_time = options->start, .dead_time = NAN};
    brio_result result = open_player(&self, brush, error);
    while (result == BRIO_OK && !self.quitting) {
        result = show_frame(&self, error);
        if (result == BRIO_OK) result = wait_for_frame(&self, error);
    }
    brio_frame_clock_destroy(self.clock);
    sketch_close(&self.overlay);
    canvas_close(&self.picture);
    window_close(&self.screen);
    if (result != BRIO_OK || !versions->problem.message[0]) return result;
    return brio_fail(error, BRIO_ERROR_SCRIPT, "%s", versions->problem.message);
}
