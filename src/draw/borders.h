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
    double own;    /* of a box: the length of a pixel across the side, in the quad's own space */
    bool outward;  /* the normal points out of the quad */
    bool rounded;  /* `offset` is the next whole pixel outwards, which is `reach` away */
    uint16_t side; /* a box's ABUT flag, or 0 for a polygon */
} brio_border;

/* A line in 32 bits: from the top, whether the normal points outwards, 7 for its direction and 24 for its offset, in
 * steps of BRIO_SAME_LINE. It is never 0. */
#define BRIO_OUTWARD_KEY (UINT32_C(1) << 31)

/* The number of a quad's borders: 4, one for each point of its polygon, or 0. */
size_t brio_count_borders(const brio_quad *quad);
/* Gives each one's line, or 0 if it cannot leave a seam. This is all that most quads need, so it is quick. */
void brio_key_borders(const brio_quad *quad, bool snapped, uint32_t *keys);
/* One that has a key. */
brio_border brio_make_border(const brio_quad *quad, size_t index, uint32_t key, bool snapped);

/* Shortens it to its longest stretch that has opaque pixels just inside, which may be nothing. */
brio_result brio_trim_border(const brio_quad *quad, brio_border *border, brio_error *error);

/* Moves a box's whole side out by its reach. */
void brio_extend_side(brio_quad *quad, const brio_border *border);
/* A thin quad that continues the picture across the border, between two places along it. Infinite ones are the box's
 * ends. False if there is no memory. */
bool brio_make_underlay(brio_draw_list *list, const brio_quad *quad, const brio_border *border, double from, double to,
                        brio_quad *out);

#endif
