/* Running a filter. One that is per pixel works in place. Any other is a pass, in two steps: brio_filter_prepare reads
 * the source and keeps what it needs, often at a reduced size, and brio_filter_draw then gives any part of the result,
 * so that the last filter of a layer needs no surface to write to.
 *
 * Only the pixels of a target's box are written. Any surface or tile may be read up to BRIO_FILTER_SLACK pixels past
 * the end of a row, its last too; what is there has no effect. */
#ifndef BRIO_RASTER_FILTERS_FILTERS_H
#define BRIO_RASTER_FILTERS_FILTERS_H

#include "draw/filter.h"

enum { BRIO_FILTER_SLACK = 8 };

/* For a filter that brio_filter_is_per_pixel. `simd` is false if the rasteriser's kernel is the scalar one. */
void brio_filter_apply(const brio_placed_filter *filter, bool simd, const brio_surface *pixels);

/* The pixels that may show something, of a source that is transparent outside `source`. */
brio_pixel_box brio_filter_spread(const brio_placed_filter *filter, brio_pixel_box source);
/* The source's pixels that those of `area` depend on. Both stop at the limits of a brio_pixel_box, and keep an empty
 * box empty. */
brio_pixel_box brio_filter_reach(const brio_placed_filter *filter, brio_pixel_box area);

typedef struct brio_filter_pass {
    const brio_placed_filter *filter;
    bool simd;
    const brio_jobs *jobs; /* `workers` is 1 or more; without `run`, all is done on the calling thread */
    brio_surface source;   /* it may be empty, or larger than the reach of `area`; if it extends, `area` overlaps it */
    brio_surface map;      /* for BRIO_FILTER_DISPLACE, which reads it within `area` */
    bool map_is_light;     /* for a bloom: the map has what brio_bloom_light gives, in the source's box */
    brio_surface strength; /* for a distortion, if it has pixels: their alpha scales it, in all of the target */
    brio_pixel_box area;   /* the part of the result that will be drawn; not empty */
    void *memory;          /* aligned to a cache line; it need not be zeroed */
    /* Each tile of the source is offered to brio_filter_take. One tile has its corner here, at or before the source's.
     */
    bool offers_tiles;
    int32_t tiles_x, tiles_y;
} brio_filter_pass;

/* The bytes that `memory` must have. It reads no pixels, and not `memory`. */
uint64_t brio_filter_memory(const brio_filter_pass *pass);
/* Before brio_filter_prepare, on any thread. True if it kept what it needs of the tile; if not, the caller copies the
 * tile into the source. */
bool brio_filter_take(const brio_filter_pass *pass, const brio_surface *tile);
void brio_filter_prepare(const brio_filter_pass *pass);
/* Sets the pixels of `target`, whose box lies in the area and is no wider than a tile. The source, the map and the
 * memory must be as brio_filter_prepare left them. Several threads may draw at once. */
void brio_filter_draw(const brio_filter_pass *pass, const brio_surface *target);

/* The light that a bloom takes from one tile, into another with the same box. */
void brio_bloom_light(const brio_filter_pass *pass, const brio_surface *picture, const brio_surface *light);

#endif
