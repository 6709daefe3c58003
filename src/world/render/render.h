/* Drawing the world, and what the kinds may ask of the renderer. */
#ifndef BRIO_WORLD_RENDER_RENDER_H
#define BRIO_WORLD_RENDER_RENDER_H

#include "text/draw.h"
#include "world/pose/camera.h"

/* inset.c: its rectangle, and its camera, in its own space. */
brio_result brio_sample_inset(brio_world *world, brio_record *record, double time, brio_rect *bounds, brio_lens *lens,
                              brio_error *error);

/* frame.c: one camera's way through the systems. */
typedef struct brio_pass {
    const char *show, *hide;
    bool inset, ghost; /* it is an inset's; and that is being drawn as a ghost */
    double density;    /* the output's pixels per unit, without any camera */
} brio_pass;

/* Draws the scene through `lens` on a canvas whose pen leads from the lens's rectangle to the output. */
brio_result brio_draw_pass(brio_world *world, double time, const brio_lens *lens, brio_pass pass, brio_canvas canvas,
                           brio_error *error);
/* Whether the name is in a camera's list. Either may be NULL. */
bool brio_listed(const char *list, const char *name);

/* The nearest whole pixel. Rounding errors must not decide a tie, and odd sizes around an origin make ties common. */
static inline double brio_snap(double place) {
    return floor(place + 0.5 + 1e-6);
}

/* render.c */
brio_result brio_add_render_system(brio_world *world, brio_error *error);
bool brio_canvas_is_ghost(const brio_canvas *canvas);
/* The ancestors' wobbles by glyph. The world then leaves them to the kind, for all that it draws. */
brio_letter_mover brio_canvas_take_letter_waves(brio_canvas *canvas);

/* paint.c: fills the viewport's pixels, on a canvas whose pen is in the space of its view. */
brio_result brio_draw_background(const brio_canvas *canvas, const brio_ink *ink, brio_error *error);

/* walk.c: visits the children that `parent` has at `time`, and those whose particles or ghosts may linger, by z,
 * then in order of creation. */
typedef brio_result brio_visit_record(void *user, brio_record *record, brio_error *error);
brio_result brio_visit_children(brio_world *world, const brio_record *parent, double time, brio_visit_record *visit,
                                void *user, brio_error *error);
/* Checks that a draw or an inspection may begin. */
brio_result brio_check_walk(const brio_world *world, double time, brio_error *error);

/* images.c: images that nodes share, made when they are first needed. */
void brio_begin_images(brio_world *world, double time); /* for a frame */
brio_result brio_world_keyed_image(brio_world *world, const brio_image *source, brio_color color,
                                   const brio_image **out, brio_error *error);
void brio_release_images(brio_world *world);

#endif
