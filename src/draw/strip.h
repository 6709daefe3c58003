/* A strip: the cross-sections of a ribbon, from its tail to its head, with colours and places in the quad's image.
 * Where it overlaps itself, a pixel is as opaque as the most opaque part, and the later part lies on top. */
#ifndef BRIO_DRAW_STRIP_H
#define BRIO_DRAW_STRIP_H

#include <brio/draw.h>

/* Lengths are in the quad's own space. */
typedef struct brio_rib {
    float x, y;
    union {
        /* The rib lies across (x, y). Its way is the unit vector to the next one, or for a piece's last from the one
         * before. Joints are round. */
        struct {
            float way_x, way_y, radius;
        } line;
        /* The rib runs from (x, y) to the hilt, and two triangles join it to the next. The fade multiplies the hilt's
         * colour. */
        struct {
            float x, y, fade;
        } hilt;
    };
    float u;          /* along the image, whose region is 1 wide; its height lies across the rib */
    int16_t color[4]; /* premultiplied, with INT16_MAX as 1 */
    bool ends_piece;  /* nothing joins it to the next */
} brio_rib;

typedef struct brio_strip {
    uint32_t count; /* a piece has two or more, and no two in a row of a line lie on one point */
    bool is_blade;  /* its ribs have hilts, which with their other ends lie on the outer edges of the feather */
    bool is_round;  /* a line's pieces end in half discs */
    float feather;  /* it is no wider than the strip is at that place */
    brio_rib ribs[];
} brio_strip;

static inline size_t brio_strip_size(size_t count) {
    return sizeof(brio_strip) + count * sizeof(brio_rib);
}

#endif
