/* A drawing in Cairo's image backend, with its default tolerance and anti-aliasing. */
#include "contestant.h"
#include "drawings.h"
#include "frames.h"

#include <cairo.h>

#include <math.h>
#include <stdlib.h>

typedef struct prepared {
    cairo_path_t *path;
    cairo_pattern_t *source;
} prepared;

typedef struct peer {
    const drawing *source;
    uint8_t *pixels;
    cairo_t *context;
    prepared marks[];
} peer;

static cairo_path_t *make_path(cairo_t *context, const brio_outline *outline) {
    const brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *p = data.points;
    for (size_t i = 0; i < data.verb_count; i++) {
        switch (data.verbs[i]) {
        case BRIO_VERB_MOVE: cairo_move_to(context, p->x, p->y), p++; break;
        case BRIO_VERB_LINE: cairo_line_to(context, p->x, p->y), p++; break;
        case BRIO_VERB_CUBIC: cairo_curve_to(context, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y), p += 3; break;
        default: cairo_close_path(context);
        }
    }
    cairo_path_t *path = cairo_copy_path(context);
    cairo_new_path(context);
    return path;
}

static cairo_pattern_t *make_source(const mark *item) {
    const brio_color *color = item->colors;
    if (!item->has_gradient) {
        return cairo_pattern_create_rgba((double)color->r, (double)color->g, (double)color->b, (double)color->a);
    }
    const brio_vec2 from = item->from, to = item->to;
    cairo_pattern_t *gradient = item->is_radial ? cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y,
                                                                              hypot(to.x - from.x, to.y - from.y))
                                                : cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
    for (int i = 0; i < MARK_STOPS; i++, color++) {
        cairo_pattern_add_color_stop_rgba(gradient, i / (MARK_STOPS - 1.0), (double)color->r, (double)color->g,
                                          (double)color->b, (double)color->a);
    }
    return gradient;
}

static void *create(const drawing *source, uint8_t *pixels) {
    peer *made = must_allocate(sizeof *made + source->count * sizeof(prepared));
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, FRAME_WIDTH, FRAME_HEIGHT, FRAME_WIDTH * 4);
    *made = (peer){source, pixels, cairo_create(surface)};
    cairo_surface_destroy(surface);
    cairo_set_miter_limit(made->context, MARK_MITER_LIMIT);
    for (size_t i = 0; i < source->count; i++) {
        made->marks[i] = (prepared){make_path(made->context, source->marks[i].outline), make_source(&source->marks[i])};
    }
    return made;
}

static void draw(void *user) {
    const peer *frame = user;
    cairo_t *context = frame->context;
    const brio_color background = frame->source->background;
    cairo_set_source_rgb(context, (double)background.r, (double)background.g, (double)background.b);
    cairo_paint(context);
    for (size_t i = 0; i < frame->source->count; i++) {
        const mark *item = &frame->source->marks[i];
        cairo_set_matrix(context, &(cairo_matrix_t){1, 0, 0, 1, item->place.x, item->place.y});
        cairo_set_source(context, frame->marks[i].source);
        cairo_append_path(context, frame->marks[i].path);
        if (item->stroke_width > 0) {
            cairo_set_line_width(context, item->stroke_width);
            cairo_stroke(context);
        } else {
            cairo_fill(context);
        }
    }
    cairo_surface_flush(cairo_get_target(context));
}

static void destroy(void *user) {
    peer *frame = user;
    for (size_t i = 0; i < frame->source->count; i++) {
        cairo_path_destroy(frame->marks[i].path);
        cairo_pattern_destroy(frame->marks[i].source);
    }
    cairo_destroy(frame->context);
    for (uint8_t *pixel = frame->pixels; pixel < frame->pixels + FRAME_BYTES; pixel += 4) {
        const uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
    free(frame);
}

const path_peer cairo_peer = {create, draw, destroy};
