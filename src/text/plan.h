/* One drawing of a text: its layers, their resolution, and where each glyph goes.
 *
 * Masks are upright in the pen's space, on a grid of `density` texels to the unit: one texel to an output pixel. Where
 * the pen's axes run along the output's, a grid that starts on a pixel's corner puts every texel on a pixel. */
#ifndef BRIO_TEXT_PLAN_H
#define BRIO_TEXT_PLAN_H

#include "text/draw.h"
#include "text/glyph_mask.h"
#include "text/layout.h"

/* In drawing order. */
typedef enum brio_text_layer_index {
    BRIO_LAYER_SHADOW,
    BRIO_LAYER_OUTLINE,
    BRIO_LAYER_FILL,
    BRIO_TEXT_LAYERS
} brio_text_layer_index;

/* A layer of one span. Lengths are in the pen's space. */
typedef struct brio_text_layer {
    bool present;
    brio_text_layer_index index;
    uint32_t span;
    double size, radius, blur;
    brio_mask_style masks;
    brio_vec2 margin; /* of its masks */
    brio_vec2 offset;
    brio_color color;             /* straight, and not yet faded by the pen's opacity or by `strength` */
    const brio_paint_desc *paint; /* optional */
    float alpha;                  /* of the colour, times the paint's on average */
    float strength;               /* what the span's fade leaves */
} brio_text_layer;

typedef struct brio_text_plan {
    const brio_text *text;
    brio_text_style_desc style;
    brio_letter_mover mover;
    brio_pen pen;
    brio_transform to_pen;           /* from output pixels */
    brio_transform straight;         /* the pen's own transform, which brio_text_plan_bend changes */
    brio_text_range letters, glyphs; /* that show */
    double last_share;               /* of the last letter: a typewriter may be halfway through a ligature */
    brio_vec2 density;
    bool capped;       /* the letters are too large for that, and a texel covers several pixels */
    bool traced;       /* polygons serve better than masks */
    bool recolored;    /* as in the job */
    bool mixed;        /* its letters are not all filled alike */
    float least_alpha; /* of their fills */
    brio_rect visible; /* with a clipped pen: all that can show, in the pen's space */
    brio_text_layer layers[BRIO_TEXT_LAYERS]; /* of the text's own string */
} brio_text_plan;

/* Checks the style and the pen. If nothing can show, no layer is present and there are no letters. */
brio_result brio_text_plan_make(const brio_text_job *job, brio_text_plan *out, brio_error *error);

const brio_span_look *brio_text_plan_look(const brio_text_plan *plan, uint32_t span);
brio_text_layer brio_text_plan_layer(const brio_text_plan *plan, brio_text_layer_index index, uint32_t span);

/* With a path: turns the plan's pen so that this letter, drawn in its straight place, lands on the path. */
void brio_text_plan_bend(brio_text_plan *plan, const brio_placed_letter *letter);

/* How far wobbles take a letter, in the pen's space. */
brio_vec2 brio_text_plan_shift(const brio_text_plan *plan, const brio_placed_letter *letter);

/* A glyph in a layer, in the pen's space. */
typedef struct brio_glyph_site {
    brio_vec2 origin;
    brio_rect area;     /* of its mask */
    bool cut;           /* if so, only the part */
    double left, right; /* between these shows */
} brio_glyph_site;

/* False if the mask is outside the clip. */
bool brio_text_plan_locate(const brio_text_plan *plan, const brio_text_layer *layer, const brio_placed_glyph *glyph,
                           brio_glyph_site *out);

/* A corner of the best grid for an image of that area, in the pen's space. Where no grid would stay on the pixels it
 * is `otherwise`, which should move with the text so that the same masks serve from frame to frame. */
brio_vec2 brio_text_plan_grid(const brio_text_plan *plan, brio_rect area, brio_vec2 otherwise);

/* From the pen's space to texels from the grid's corner. */
static inline brio_vec2 brio_text_plan_texel(const brio_text_plan *plan, brio_vec2 grid, brio_vec2 point) {
    return (brio_vec2){(point.x - grid.x) * plan->density.x, (point.y - grid.y) * plan->density.y};
}

/* Appends a quad that shows a placed mask on that grid, tinted by `color` and faded by the pen's opacity. */
brio_result brio_text_plan_emit(const brio_text_plan *plan, brio_vec2 grid, const brio_placed_mask *placed,
                                brio_color color, brio_draw_list *list, brio_error *error);
/* Lays the layer's paint, if it has one, over the list's quads from `first` on. */
brio_result brio_text_plan_paint(const brio_text_plan *plan, const brio_text_layer *layer, brio_draw_list *list,
                                 size_t first, brio_error *error);

#endif
