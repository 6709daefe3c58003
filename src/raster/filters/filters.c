#include "raster/filters/filters.h"

#include "raster/filters/kinds.h"

_Static_assert(BRIO_SURFACE_WHITE == BRIO_WHITE, "a surface holds a tile's pixels");

static const brio_filter_family *family_of(const brio_placed_filter *filter) {
    switch (filter->desc.kind) {
    case BRIO_FILTER_OUTLINE: return brio_outline_filter();
    case BRIO_FILTER_PIXELATE: return brio_pixelate_filter();
    case BRIO_FILTER_NOISE:
    case BRIO_FILTER_RIPPLE:
    case BRIO_FILTER_DISPLACE: return brio_warp_filters();
    case BRIO_FILTER_CUSTOM: return brio_custom_filters();
    default: return brio_soft_filters();
    }
}

static int16_t limited(int32_t edge) {
    return (int16_t)brio_least(brio_most(edge, INT16_MIN), INT16_MAX);
}

static brio_pixel_box box_of(brio_area area) {
    return (brio_pixel_box){limited(area.left), limited(area.top), limited(area.right), limited(area.bottom)};
}

brio_pixel_box brio_filter_reach(const brio_placed_filter *filter, brio_pixel_box area) {
    if (brio_filter_is_per_pixel(&filter->desc) || brio_area_is_empty(brio_area_of(area))) return area;
    return box_of(family_of(filter)->reach(filter, brio_area_of(area)));
}

brio_pixel_box brio_filter_spread(const brio_placed_filter *filter, brio_pixel_box source) {
    if (brio_filter_is_per_pixel(&filter->desc) || brio_area_is_empty(brio_area_of(source))) return source;
    const brio_filter_family *family = family_of(filter);
    return box_of((family->spread ? family->spread : family->reach)(filter, brio_area_of(source)));
}

static uint64_t prepare_in(const brio_filter_pass *pass, void *memory) {
    brio_filter_work work = {memory ? brio_choose_filter_rows(pass->simd) : NULL, pass->jobs, memory};
    const brio_filter_family *family = family_of(pass->filter);
    if (family->prepare) family->prepare(pass, &work);
    return work.used;
}

uint64_t brio_filter_memory(const brio_filter_pass *pass) {
    return prepare_in(pass, NULL);
}

bool brio_filter_take(const brio_filter_pass *pass, const brio_surface *tile) {
    if (!pass->offers_tiles) return false;
    const brio_filter_family *family = family_of(pass->filter);
    return family->take && family->take(pass, tile);
}

void brio_filter_prepare(const brio_filter_pass *pass) {
    prepare_in(pass, pass->memory);
}

void brio_filter_draw(const brio_filter_pass *pass, const brio_surface *target) {
    if (brio_area_is_empty(brio_area_of(target->box))) return;
    family_of(pass->filter)->draw(pass, brio_choose_filter_rows(pass->simd), target);
}
