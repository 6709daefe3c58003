/* What the marks of one list come to: each layer's quads, the pixels that it changes, and the passes that it needs.
 * Boxes are in the frame's pixels. */
#ifndef BRIO_RASTER_LAYERS_PLAN_H
#define BRIO_RASTER_LAYERS_PLAN_H

#include "draw/mark.h"
#include "raster/filters/filters.h"

#define BRIO_NO_LAYER UINT32_MAX

typedef enum brio_layer_route {
    BRIO_ROUTE_IN_PLACE, /* its quads are drawn straight over what lies behind */
    BRIO_ROUTE_APART,    /* they are drawn into an empty tile, which is filtered and blended */
    BRIO_ROUTE_PASS,     /* they are drawn into a surface beforehand, since a filter reads other pixels */
    BRIO_ROUTE_BACKDROP  /* all that comes before it is drawn into a surface beforehand */
} brio_layer_route;

/* A layer's own quads, its mask or its map. */
typedef struct brio_section {
    uint32_t first, end;             /* quads; both 0 if the layer has no such section */
    uint32_t first_layer, end_layer; /* those that begin in it, at any depth */
    brio_pixel_box extent;           /* all that it may touch */
    brio_pixel_box wanted;           /* what is used of it */
} brio_section;

typedef struct brio_planned_layer {
    brio_pixel_box area; /* the part of its extent that is used; it may be empty */
    uint32_t begin, end; /* its first and last marks */
    uint32_t next;       /* the first layer that is not inside it */
    uint32_t parent;     /* or BRIO_NO_LAYER */
    const brio_layer_mark *mark;
    brio_section sections[BRIO_MARK_END]; /* by the kind of their marks */
    brio_pixel_box extent;                /* all that it may change, on the frame or off it */
    brio_pixel_box clip;
    brio_pixel_box unmixed; /* where its opacity and its mask are known to leave it whole, as inside a clip */
    /* Quads that are drawn apart cannot blend with what lies behind the layer. This much of the difference that makes
     * is put back, all of it while the filters are nearly idle, so that nothing jumps as one sets in. */
    float restored;
    uint32_t pass;   /* by the last two routes, if its area is not empty */
    uint32_t level;  /* the highest of its passes and of those inside it, or 0 */
    uint8_t route;   /* brio_layer_route */
    uint8_t mask;    /* brio_mask */
    uint8_t section; /* of its parent */
} brio_planned_layer;

typedef struct brio_pass {
    uint32_t layer;
    uint32_t level;        /* from 1; it reads only passes of lower levels */
    brio_pixel_box source; /* what its first filter is given */
    brio_pixel_box map;
    uint64_t key; /* a hash of all that its result depends on, in a frame of several lists */

    /* Its block of memory has two surfaces, for the filters to take turns with, the map, and their own memory. */
    uint64_t offset, size;
    uint64_t second_at, map_at, memory_at;
    bool is_small;  /* one thread does it all */
    bool is_kept;   /* from an earlier sub-frame */
    bool is_shared; /* a bloom for all sub-frames, whose source and map the compositor fills */
    uint32_t next_in_level;

    /* The last filter that reads other pixels is drawn into the tiles that show it. Without one, the source is. */
    brio_filter_pass last;
    uint32_t tail; /* the first filter after it */
} brio_pass;

/* All zero is empty. */
typedef struct brio_layer_plan {
    brio_planned_layer *layers; /* in the order that they begin */
    /* For each, all that it or any quad in it may touch, shown or not. Every tile reads them all, so they lie apart. */
    brio_pixel_box *touched;
    uint32_t *endings; /* their indices, in the order that they end */
    brio_pass *passes; /* in the order that their layers end */
    uint32_t layer_count, pass_count;
    uint32_t buffers; /* the most tiles that the layers need at once, besides the one that is drawn to */
    size_t layer_capacity, touched_capacity, ending_capacity, pass_capacity;
} brio_layer_plan;

/* Reads the marks, and sets each layer's sections, route and extent. The quads have been checked. */
brio_result brio_read_layers(brio_layer_plan *plan, const brio_allocator *allocator, const brio_draw_list *list,
                             brio_pixel_box frame, brio_error *error);
/* Then sets their areas, and lists the passes with their boxes and levels. */
brio_result brio_plan_passes(brio_layer_plan *plan, const brio_allocator *allocator, brio_pixel_box frame,
                             brio_error *error);
void brio_layer_plan_release(brio_layer_plan *plan, const brio_allocator *allocator);

static inline bool brio_layer_has_mask(const brio_planned_layer *layer) {
    return layer->sections[BRIO_MARK_MASK].first > 0;
}

static inline bool brio_layer_mixes(const brio_planned_layer *layer) {
    return layer->mark->opacity < 1 || brio_layer_has_mask(layer);
}

/* Fading from a distorted picture to a still one would show both, so the distortion itself is made smaller. */
static inline bool brio_layer_weakens(const brio_planned_layer *layer) {
    const brio_layer_mark *mark = layer->mark;
    return mark->backdrop && mark->blend == BRIO_BLEND_NORMAL && mark->filter_count == 1 &&
           brio_filter_is_distortion(&mark->filters[0].desc) && brio_layer_mixes(layer);
}

/* Where the picture that its filters are given may show. */
brio_pixel_box brio_layer_source(const brio_planned_layer *layer);

#endif
