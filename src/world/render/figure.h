/* Drawing a node's figure. */
#ifndef BRIO_WORLD_RENDER_FIGURE_H
#define BRIO_WORLD_RENDER_FIGURE_H

#include <brio/kind.h>

typedef struct brio_figure_look {
    brio_ink fill, stroke;
    double feather;
} brio_figure_look;

/* Its fill, then its stroke. It sets the canvas's bounds, and does not snap. */
brio_result brio_draw_figure(const brio_node *node, const brio_figure *figure, const brio_figure_look *look,
                             brio_canvas *canvas, brio_error *error);

/* Appends the inside of the node's own outline in opaque white, filled or not, with its feather but not its
 * stroke. For a kind that has no figure it is the canvas's bounds. Call it on the canvas that the kind has drawn on. */
brio_result brio_draw_interior(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error);

#endif
