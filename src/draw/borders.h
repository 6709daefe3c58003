/* The straight borders of an opaque quad, in output pixels: the sides of its box, or the edges of its polygon. */
#ifndef BRIO_DRAW_BORDERS_H
#define BRIO_DRAW_BORDERS_H

#include <brio/draw.h>

enum { BRIO_MAX_BORDERS = 256 }; /* a polygon with more edges is a curve or an illustration, and has none */

#define BRIO_SAME_LINE (1.0 / 128) /* pixels; a quad's floats place an edge more closely than this */

/* It lies where normal . point = offset, and runs along (-normal.y, normal.x). Borders on one line have the same
 * normal, whichever way they face. */
typedef struct brio_border {
    brio_vec2 normal;
    double offset, from, to;
    double reach;  /* how far beyond it the centre of a pixel may be that it touches */
    bool outward;  /* the normal points out of the quad */
    bool rounded;  /* `offset` is the next whole pixel outwards, which is `reach` away */
    uint16_t side; /* a box's ABUT flag, or 0 for a polygon */
} brio_border;

/* Leaves out those that cannot leave a seam, and returns the number of the rest. */
size_t brio_find_borders(const brio_quad *quad, bool snapped, brio_border borders[BRIO_MAX_BORDERS]);

/* Shortens it to its longest stretch that has opaque pixels just inside, which may be nothing. */
brio_result brio_trim_border(const brio_quad *quad, brio_border *border, brio_error *error);

/* Moves a box's whole side out by its reach. */
void brio_extend_side(brio_quad *quad, const brio_border *border);
/* A thin quad that continues the picture across the border, between two places along it. Infinite ones are the box's
 * ends. False if there is no memory. */
bool brio_make_underlay(brio_draw_list *list, const brio_quad *quad, const brio_border *border, double from, double to,
                        brio_quad *out);

#endif
