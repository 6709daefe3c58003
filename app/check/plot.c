/* The colour change over time, as a scene of rectangles and text that Brio draws. */
#include "check/results.h"

#include "base/error.h"
#include "base/utf8.h"
#include "formats/png_writer.h"

#include <brio/font_file.h>
#include <brio/raster.h>

#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1200, HEIGHT = 720, LEFT = 84, RIGHT = WIDTH - 40, TOP = 146, PANEL = 128, PITCH = 192, MAX_BARS = 538 };

#define PAPER "#10142a"
#define CARD "#181d3a"
#define RULE "#2a3158"
#define INK "#f2f0ff"
#define FAINT "#8f97c4"
#define GOOD "#4be8b0"
#define BAD "#ff5d73"

/* After a failure, drawing does nothing. */
typedef struct chart {
    brio_world *world;
    brio_result result;
    brio_error *error;
} chart;

static void box(chart *self, brio_rect place, const char *color, double opacity) {
    if (self->result != BRIO_OK) return;
    self->result = brio_spawn(self->world, "rect",
                              BRIO_SETTINGS({"x", BRIO_NUMBER(place.x)}, {"y", BRIO_NUMBER(place.y)},
                                            {"width", BRIO_NUMBER(place.width)}, {"height", BRIO_NUMBER(place.height)},
                                            {"origin", BRIO_VEC2(0, 0)}, {"color", BRIO_STRING(color)},
                                            {"opacity", BRIO_NUMBER(opacity)}),
                              NULL, self->error);
}

typedef struct text_style {
    double x, y, size;
    const char *color;
    double anchor; /* 0 for the left end, to 1 for the right */
} text_style;

static void write_words(chart *self, text_style style, const char *format, ...) BRIO_PRINTF(3);
static void write_words(chart *self, text_style style, const char *format, ...) {
    char words[160];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words, sizeof words, format, values);
    va_end(values);
    if (self->result != BRIO_OK) return;
    self->result =
        brio_spawn(self->world, "text",
                   BRIO_SETTINGS({"text", BRIO_STRING(words)}, {"x", BRIO_NUMBER(style.x)}, {"y", BRIO_NUMBER(style.y)},
                                 {"size", BRIO_NUMBER(style.size)}, {"origin", BRIO_VEC2(style.anchor, 0.5)},
                                 {"color", BRIO_STRING(style.color)}),
                   NULL, self->error);
}

/* The least of 1, 2 or 5 times a power of ten that reaches `value`. */
static double round_up(double value) {
    double power = pow(10, floor(log10(value))), digits = value / power;
    return power * (digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
}

typedef struct panel {
    const char *title, *color;
    size_t member;  /* of frame_change */
    double ceiling; /* 0 to follow the values */
} panel;

static double highest(const smoothness *change, size_t member, size_t first, size_t end) {
    double most = 0;
    for (size_t i = first; i < end; i++) most = fmax(most, *(const double *)((const char *)&change->steps[i] + member));
    return most;
}

static void draw_panel(chart *self, const check_results *found, panel shown, double top) {
    const smoothness *change = &found->change;
    double peak = highest(change, shown.member, 0, change->count), floor_y = top + PANEL;
    double ceiling = shown.ceiling > 0 ? shown.ceiling : peak > 0 ? 2 * round_up(peak / 2) : 2;
    box(self, (brio_rect){LEFT, top - 30, 10, 10}, shown.color, 1);
    write_words(self, (text_style){LEFT + 18, top - 25, 15, INK}, "%s", shown.title);
    box(self, (brio_rect){LEFT, top - 6, RIGHT - LEFT, PANEL + 6}, CARD, 1);
    for (int i = 0; i <= 2; i++) {
        double y = floor_y - PANEL * i / 2.0;
        box(self, (brio_rect){LEFT, y, RIGHT - LEFT, 1}, RULE, 1);
        write_words(self, (text_style){LEFT - 10, y, 12, FAINT, 1}, "%g",
                    ceiling >= 100 ? round(ceiling * i / 2) : ceiling * i / 2);
    }
    size_t bars = change->count < MAX_BARS ? change->count : MAX_BARS;
    for (size_t i = 0; i < bars; i++) {
        double value = highest(change, shown.member, i * change->count / bars, (i + 1) * change->count / bars);
        double pitch = (double)(RIGHT - LEFT) / (double)bars, x = round(LEFT + pitch * (double)i);
        double width = round(LEFT + pitch * (double)(i + 1)) - x - (pitch >= 4), height = PANEL * value / ceiling;
        bool seam = found->seams.count > 0 && found->range.wraps && i + 1 == bars;
        box(self, (brio_rect){x, floor_y - height, width, height}, seam ? BAD : shown.color, seam ? 1 : 0.42);
        box(self, (brio_rect){x, floor_y - height, width, fmin(height, 2)}, seam ? BAD : shown.color, 1);
    }
    double length = fmax((double)change->count, 1) / found->range.fps, step = round_up(length / 12);
    for (int i = 0; i * step <= length + 1e-9; i++) {
        double x = round(LEFT + (RIGHT - LEFT - 1) * i * step / length);
        box(self, (brio_rect){x, floor_y, 1, 5}, FAINT, 0.6);
        write_words(self, (text_style){x, floor_y + 15, 12, FAINT, 0.5}, "%g s", i * step);
    }
}

static void draw_heading(chart *self, const check_results *found) {
    /* The end of the path. One that is not UTF-8 cannot be set as text. */
    const char *name = found->path + (strlen(found->path) > 56 ? strlen(found->path) - 56 : 0);
    while (brio_utf8_is_continuation(*name)) name++;
    write_words(self, (text_style){LEFT, 46, 26, INK}, "%s", name);
    if (self->result == BRIO_ERROR_INVALID) self->result = BRIO_OK;
    const frame_range *range = &found->range;
    write_words(self, (text_style){LEFT, 78, 14, FAINT},
                "Colour change from frame to frame  ·  %lld frames  ·  %d × %d  ·  %g fps", (long long)range->frames,
                range->picture.width, range->picture.height, range->fps);
    bool broken = found->seams.count > 0, impure = found->impure.count > 0;
    write_words(self,
                (text_style){RIGHT, 48, 15,
                             found->loop == 0 ? FAINT
                             : broken         ? BAD
                                              : GOOD,
                             1},
                "%s  ●",
                found->loop == 0 ? "no loop"
                : broken         ? "broken seam"
                                 : "seamless loop");
    write_words(self, (text_style){RIGHT, 76, 15, impure ? BAD : GOOD, 1}, "%s signals  ●", impure ? "impure" : "pure");
}

static void draw_chart(chart *self, const check_results *found) {
    self->result =
        brio_set(self->world, brio_world_scene(self->world),
                 BRIO_SETTINGS({"size", BRIO_VEC2(WIDTH, HEIGHT)}, {"background", BRIO_STRING(PAPER)}), self->error);
    if (self->result == BRIO_OK) draw_heading(self, found);
    static const panel panels[] = {
        {"Largest change of a pixel, of 255", "#ffd166", offsetof(frame_change, largest), 255},
        {"Mean change of all pixels", "#4dc3ff", offsetof(frame_change, mean)},
        {"Harsh pixels, which change by more than half", "#c98bff", offsetof(frame_change, harsh)}};
    for (int i = 0; i < 3; i++) draw_panel(self, found, panels[i], TOP + PITCH * i);
    const smoothness *change = &found->change;
    write_words(self, (text_style){RIGHT, TOP - 25, 15, panels[0].color, 1}, "%.0f at %.3g s", change->overall.largest,
                change->largest_time);
    write_words(self, (text_style){RIGHT, TOP + PITCH - 25, 15, panels[1].color, 1}, "%.2f on average",
                change->overall.mean);
    write_words(self, (text_style){RIGHT, TOP + 2 * PITCH - 25, 15, panels[2].color, 1}, "%.0f on average",
                change->overall.harsh);
}

static brio_result write_picture(brio_world *world, output *sink, brio_error *error) {
    brio_draw_list list = {0};
    brio_raster *raster = NULL;
    png_writer *writer = NULL;
    brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = malloc((size_t)WIDTH * HEIGHT * 4), .width = WIDTH, .height = HEIGHT);
    brio_result result = target.pixels ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (result == BRIO_OK) result = brio_world_draw(world, &BRIO_FRAME_DESC(), &list, error);
    if (result == BRIO_OK) result = brio_raster_create(&BRIO_RASTER_DESC(), &raster, error);
    if (result == BRIO_OK) result = brio_raster_draw(raster, &list, &target, error);
    if (result == BRIO_OK) result = png_writer_create(sink, WIDTH, HEIGHT, true, &writer, error);
    if (result == BRIO_OK) result = png_writer_add_rows(writer, target.pixels, HEIGHT, error);
    png_writer_destroy(writer);
    brio_raster_destroy(raster);
    brio_draw_list_free(&list);
    free(target.pixels);
    return result;
}

brio_result check_plot(const check_results *found, output *sink, brio_error *error) {
    brio_font *font = NULL;
    chart self = {.error = error};
    self.result = brio_font_load(NULL, NULL, &font, error);
    if (self.result == BRIO_OK) self.result = brio_world_create(&BRIO_WORLD_DESC(.font = font), &self.world, error);
    if (self.result == BRIO_OK) draw_chart(&self, found);
    if (self.result == BRIO_OK) self.result = write_picture(self.world, sink, error);
    brio_world_destroy(self.world);
    brio_font_destroy(font);
    return self.result;
}
