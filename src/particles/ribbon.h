/* Making strips of ribbons. A builder serves any number that have one style and one pen. */
#ifndef BRIO_PARTICLES_RIBBON_H
#define BRIO_PARTICLES_RIBBON_H

#include <brio/ribbon.h>

/* The most seconds by which a ribbon outlives its particle. An emitter takes a whole second back for a seek. */
#define BRIO_RIBBON_LINGER 0.9

/* The width and the colour are linear between these. */
typedef struct brio_ribbon_knot {
    double at, width;
    float color[4]; /* premultiplied */
} brio_ribbon_knot;

/* A point of the way that a ribbon is drawn along. */
typedef struct brio_ribbon_post {
    brio_vec2 at, hilt;
    double distance; /* from the head */
    bool gap;
} brio_ribbon_post;

typedef struct brio_ribbon_builder {
    const brio_ribbon_style *style;
    brio_draw_list *list;
    brio_quad model;
    brio_rect visible;
    double pixel; /* in the pen's units; 0 if nothing can show */
    bool blade, trail;

    brio_ribbon_knot *knots; /* from 0 to 1 */
    size_t knot_count;
    double widest;

    brio_ribbon_post *posts;
    size_t post_count, post_capacity;
} brio_ribbon_builder;

/* Refuses what is out of range or random. `prefix` goes before the names in a message. */
brio_result brio_check_ribbon_style(const brio_ribbon_style *style, const char *prefix, brio_error *error);

/* ribbon.c. The style is checked, and borrowed. Close it after a failure too. */
brio_result brio_ribbon_open(brio_ribbon_builder *builder, const brio_ribbon_desc *desc, const brio_pen *pen,
                             brio_draw_list *list, brio_error *error);
/* `scale` multiplies the width, and `tint`, which is premultiplied, the colour. */
brio_result brio_ribbon_add(brio_ribbon_builder *builder, const brio_ribbon_point *points, size_t count, double scale,
                            brio_color tint, brio_error *error);
void brio_ribbon_close(brio_ribbon_builder *builder);

/* ribbon_knots.c: sets the knots and `widest`. */
brio_result brio_make_knots(brio_ribbon_builder *builder, brio_error *error);
/* ribbon_posts.c: sets the posts, which are as few as look the same. Each piece has two or more. */
brio_result brio_make_posts(brio_ribbon_builder *builder, const brio_ribbon_point *points, size_t count,
                            brio_error *error);

#endif
