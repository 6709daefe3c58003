#include "player/bar.h"

#include <math.h>
#include <stdio.h>

#define MARGIN 12
#define PADDING 14
#define HEIGHT 66
#define MAX_WIDTH 880
#define TRACK_Y 17 /* from the panel's top */
#define WAVEFORM_HEIGHT 26
#define WAVEFORM_PITCH 3 /* from one of its columns to the next */
#define ROW_Y 44
#define BUTTON 28
#define GRAPH_HEIGHT 24
#define WIDTH_FOR_GRAPH 600
#define LATE 1.5 /* times the target: a frame has been missed */

#define PANEL 0x14161df8
#define INK 0xf2f4f8ff
#define DIM 0x949cadff
#define FAINT 0xffffff24
#define ACCENT 0x5ab4ffff
#define AMBER 0xffbe55ff
#define RED 0xff6b6bff

static const char *const hints[ACTION_SCRUB] = {
    [ACTION_STEP_BACK] = "Previous frame   F6", [ACTION_PAUSE] = "Pause or play   F5",
    [ACTION_STEP_FORWARD] = "Next frame   F7",  [ACTION_SLOW_DOWN] = "Slow motion   F8",
    [ACTION_SCREENSHOT] = "Screenshot   F12",   [ACTION_TAKE_OVER] = "Drop the recorded input after here   F9"};

static brio_rect panel_of(const player_bar *self) {
    double width = fmin(self->window.x - 2 * MARGIN, MAX_WIDTH);
    return (brio_rect){(self->window.x - width) / 2, self->window.y - MARGIN - HEIGHT, width, HEIGHT};
}

static brio_rect track_of(const player_bar *self) {
    brio_rect panel = panel_of(self);
    return (brio_rect){panel.x + PADDING, panel.y + TRACK_Y - 2, panel.width - 2 * PADDING, 4};
}

static brio_rect place_of(const player_bar *self, action part) {
    brio_rect panel = panel_of(self);
    double left = panel.x + 8, right = panel.x + panel.width - 8, top = panel.y + ROW_Y - BUTTON / 2.0;
    switch (part) {
    case ACTION_STEP_BACK:
    case ACTION_PAUSE:
    case ACTION_STEP_FORWARD: return (brio_rect){left + (part - ACTION_STEP_BACK) * (BUTTON + 2), top, BUTTON, BUTTON};
    case ACTION_SLOW_DOWN: return (brio_rect){right - BUTTON - 42, top, 40, BUTTON};
    case ACTION_SCREENSHOT: return (brio_rect){right - BUTTON, top, BUTTON, BUTTON};
    case ACTION_TAKE_OVER: return (brio_rect){right - 74, panel.y - 30, 82, 24};
    case ACTION_SCRUB: return (brio_rect){panel.x, panel.y, panel.width, top - panel.y};
    default: return panel;
    }
}

static bool is_shown(const player_playhead *playhead, action part) {
    return part != ACTION_TAKE_OVER || playhead->controls->replaying;
}

action bar_action_at(const player_bar *self, const player_playhead *playhead, brio_vec2 point) {
    for (action part = ACTION_STEP_BACK; self->visible && part <= ACTION_PANEL; part++) {
        brio_rect box = place_of(self, part);
        bool inside =
            point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
        if (inside && is_shown(playhead, part)) return part;
    }
    return ACTION_NONE;
}

double bar_time_at(const player_bar *self, const player_playhead *playhead, double x) {
    const brio_scene_settings *settings = editor_settings(playhead->editor);
    brio_rect track = track_of(self);
    /* A loop's end is the next one's start, where the knob would jump back. */
    double length = self->held.length,
           last = settings->loop > 0 && !playhead->from_file ? length - 1 / settings->fps : length;
    double time = round((self->held.start + (x - track.x) / track.width * length) * settings->fps) / settings->fps;
    return fmax(fmin(time, self->held.start + last), self->held.start);
}

void bar_note_frame(player_bar *self, double interval, double work) {
    size_t index = self->times.count++ % GRAPH_FRAMES;
    self->times.intervals[index] = interval;
    self->times.work[index] = work;
}

static brio_vec2 middle_of(brio_rect box) {
    return (brio_vec2){box.x + box.width / 2, box.y + box.height / 2};
}

static void draw_camera(player_sketch *sketch, brio_vec2 at) {
    sketch_box(sketch, (brio_rect){at.x - 3, at.y - 7, 6, 4}, 1, INK);
    sketch_box(sketch, (brio_rect){at.x - 8, at.y - 5, 16, 12}, 2, INK);
    sketch_disc(sketch, (brio_vec2){at.x, at.y + 1}, 4, PANEL | 0xff);
    sketch_disc(sketch, (brio_vec2){at.x, at.y + 1}, 2.2, INK);
}

static void draw_button(const player_bar *self, const player_playhead *playhead, action part, player_sketch *sketch) {
    brio_rect box = place_of(self, part);
    brio_vec2 at = middle_of(box);
    if (part == ACTION_TAKE_OVER) sketch_box(sketch, box, 12, PANEL);
    if (self->hovered == part) sketch_box(sketch, box, part == ACTION_TAKE_OVER ? 12 : 6, FAINT);
    if (part == ACTION_TAKE_OVER) {
        sketch_text(sketch, "Take over", at, BRIO_ALIGN_CENTER, 12, AMBER);
    } else if (part == ACTION_SCREENSHOT) {
        draw_camera(sketch, at);
    } else if (part == ACTION_SLOW_DOWN) {
        char speed[24] = "1×";
        if (playhead->slowness > 1) (void)snprintf(speed, sizeof speed, "1/%d×", playhead->slowness);
        sketch_text(sketch, speed, at, BRIO_ALIGN_CENTER, 12, playhead->slowness > 1 ? AMBER : INK);
    } else if (part != ACTION_PAUSE) {
        int direction = part == ACTION_STEP_BACK ? -1 : 1;
        sketch_triangle(sketch, (brio_vec2){at.x - direction, at.y}, 9, direction, INK);
        sketch_box(sketch, (brio_rect){at.x + 4 * direction - 1, at.y - 5, 2, 10}, 0, INK);
    } else if (self->dragging ? self->was_paused : playhead->paused) {
        sketch_triangle(sketch, (brio_vec2){at.x + 1, at.y}, 14, 1, INK);
    } else {
        for (int i = 0; i < 2; i++) sketch_box(sketch, (brio_rect){at.x - 6 + 8 * i, at.y - 7, 4, 14}, 1, INK);
    }
}

static double share_of(time_range whole, double time) {
    return fmin(fmax((time - whole.start) / whole.length, 0), 1);
}

/* By the square root of the peaks, so that quiet sounds show too. */
static void draw_waveform(const player_bar *self, const player_waveform *waveform, time_range whole, double time,
                          player_sketch *sketch) {
    brio_rect track = track_of(self);
    double seconds = whole.length * WAVEFORM_PITCH / track.width;
    for (int column = 0; (column + 1) * WAVEFORM_PITCH <= track.width; column++) {
        double start = whole.start + column * seconds;
        double half = round(sqrt(waveform_peak(waveform, start, start + seconds)) * WAVEFORM_HEIGHT / 2);
        const brio_rect box = {track.x + column * WAVEFORM_PITCH, middle_of(track).y - half, WAVEFORM_PITCH - 1,
                               2 * half};
        if (half > 0) sketch_box(sketch, box, 0, ((start < time ? ACCENT : DIM) & 0xffffff00) | 0x80);
    }
}

static void draw_scrubber(const player_bar *self, const player_playhead *playhead, time_range whole,
                          player_sketch *sketch) {
    brio_rect track = track_of(self), part = track;
    sketch_box(sketch, track, 2, FAINT);
    part.width = track.width * share_of(whole, brio_replay_seconds(playhead->controls->recorder->recording));
    if (playhead->controls->replaying) sketch_box(sketch, part, 2, (AMBER & 0xffffff00) | 0x70);
    part.width = track.width * share_of(whole, playhead->time);
    sketch_box(sketch, part, 2, ACCENT);
    brio_vec2 knob = {part.x + part.width, middle_of(track).y};
    if (self->dragging || self->hovered == ACTION_SCRUB) sketch_disc(sketch, knob, 10, (ACCENT & 0xffffff00) | 0x50);
    sketch_disc(sketch, knob, 6, INK);
}

static void format_time(char *out, size_t size, const char *before, double seconds) {
    long long hundredths = llround(fabs(seconds) * 100);
    (void)snprintf(out, size, "%s%s%lld:%02lld.%02lld", before, seconds < 0 ? "-" : "", hundredths / 6000,
                   hundredths / 100 % 60, hundredths % 100);
}

static void draw_time(const player_bar *self, const player_playhead *playhead, time_range whole,
                      player_sketch *sketch) {
    brio_rect button = place_of(self, ACTION_STEP_FORWARD);
    brio_vec2 at = {button.x + button.width + 10, middle_of(button).y};
    char text[64];
    format_time(text, sizeof text, "", playhead->time);
    at.x += sketch_text(sketch, text, at, BRIO_ALIGN_LEFT, 13, INK);
    format_time(text, sizeof text, " / ", whole.start + whole.length);
    at.x += sketch_text(sketch, text, at, BRIO_ALIGN_LEFT, 13, DIM) + 12;
    (void)snprintf(text, sizeof text, "#%.0f", floor(playhead->time * editor_settings(playhead->editor)->fps + 1e-6));
    sketch_text(sketch, text, at, BRIO_ALIGN_LEFT, 11, DIM);
}

/* A column for each frame: the time from the one before, and in a stronger colour the part of it that was work. */
static void draw_graph(const player_bar *self, player_sketch *sketch) {
    const frame_times *times = &self->times;
    brio_rect button = place_of(self, ACTION_SLOW_DOWN);
    double right = button.x - 8, left = right - 2 * GRAPH_FRAMES, middle = middle_of(button).y;
    double bottom = middle + GRAPH_HEIGHT / 2.0, sum = 0;
    double per_second = GRAPH_HEIGHT / (2 * (times->target > 0 ? times->target : 1.0 / 60));
    size_t count = times->count < GRAPH_FRAMES ? times->count : GRAPH_FRAMES;
    sketch_box(sketch, (brio_rect){left, bottom - GRAPH_HEIGHT, right - left, GRAPH_HEIGHT}, 2, 0xffffff0e);
    for (size_t age = 0; age < count; age++) {
        size_t index = (times->count - 1 - age) % GRAPH_FRAMES;
        bool late = times->target > 0 && times->intervals[index] > LATE * times->target;
        for (int layer = 0; layer < 2; layer++) {
            double height = fmin((layer ? times->work : times->intervals)[index] * per_second, GRAPH_HEIGHT);
            uint32_t color = ((late ? RED : ACCENT) & 0xffffff00) | (layer ? 0xff : 0x60);
            sketch_box(sketch, (brio_rect){right - 2.0 * (double)(age + 1), bottom - height, 2, height}, 0, color);
        }
        sum += times->intervals[index];
    }
    char text[64] = "";
    if (sum > 0) (void)snprintf(text, sizeof text, "%.1f ms", sum / (double)count * 1000);
    sketch_text(sketch, text, (brio_vec2){left - 8, middle - 6}, BRIO_ALIGN_RIGHT, 11, INK);
    (void)snprintf(text, sizeof text, "%s%s", times->on_gpu ? "GPU" : "CPU", times->vsync ? ", vsync" : "");
    sketch_text(sketch, text, (brio_vec2){left - 8, middle + 7}, BRIO_ALIGN_RIGHT, 9, DIM);
}

static void draw_hint(const player_bar *self, const player_playhead *playhead, player_sketch *sketch) {
    if (self->hovered == ACTION_NONE || self->hovered >= ACTION_SCRUB || !is_shown(playhead, self->hovered)) return;
    brio_rect panel = panel_of(self);
    double width = sketch_text_width(sketch, hints[self->hovered], 11) + 20;
    double end = playhead->controls->replaying ? place_of(self, ACTION_TAKE_OVER).x - 6 : panel.x + panel.width;
    double x = fmax(fmin(middle_of(place_of(self, self->hovered)).x - width / 2, end - width), panel.x);
    brio_rect box = {x, panel.y - 30, width, 24};
    sketch_box(sketch, box, 6, PANEL);
    sketch_text(sketch, hints[self->hovered], middle_of(box), BRIO_ALIGN_CENTER, 11, INK);
}

void bar_draw(const player_bar *self, const player_playhead *playhead, const player_waveform *waveform,
              player_sketch *sketch) {
    if (!self->visible) return;
    brio_rect panel = panel_of(self);
    sketch_shadow(sketch, (brio_rect){panel.x + 2, panel.y + 4, panel.width - 4, panel.height - 2}, 16, 0x00000060);
    sketch_box(sketch, (brio_rect){panel.x - 1, panel.y - 1, panel.width + 2, panel.height + 2}, 11, FAINT);
    sketch_box(sketch, panel, 10, PANEL);
    time_range whole = self->dragging ? self->held : playhead_range(playhead);
    draw_waveform(self, waveform, whole, playhead->time, sketch);
    draw_scrubber(self, playhead, whole, sketch);
    for (action part = ACTION_STEP_BACK; part < ACTION_SCRUB; part++) {
        if (is_shown(playhead, part)) draw_button(self, playhead, part, sketch);
    }
    draw_time(self, playhead, whole, sketch);
    if (self->window.x >= WIDTH_FOR_GRAPH) draw_graph(self, sketch);
    draw_hint(self, playhead, sketch);
}
