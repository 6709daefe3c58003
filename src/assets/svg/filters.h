/* What the property `filter` and the element <filter> share. */
#ifndef BRIO_ASSETS_SVG_FILTERS_H
#define BRIO_ASSETS_SVG_FILTERS_H

#include "assets/svg/build.h"
#include "assets/svg/filter_kernels.h"

/* How a picture's colours are encoded. One of which only the alpha is read may be in any space. */
typedef enum svg_space { SVG_SRGB, SVG_LINEAR, SVG_ANY_SPACE } svg_space;

void brio_svg_add_filter(const svg_style *style, uint32_t part, brio_filter_desc filter);
/* `user` must last as long as the graphic. The call does nothing if it is NULL. */
void brio_svg_add_kernel(const svg_style *style, uint32_t part, brio_filter_function *function, void *user);
void brio_svg_add_conversion(const svg_style *style, uint32_t part, svg_space from, svg_space to);
double brio_svg_convert(double channel, svg_space from, svg_space to);
/* One that changes nothing, for the graphic's life; or NULL. */
svg_recoloring *brio_svg_recoloring(const svg_style *style);

/* The matrix of the style's <feColorMatrix>. */
brio_filter_desc brio_svg_color_matrix(const svg_style *style);
/* The curves of its <feComponentTransfer>, or NULL. */
svg_recoloring *brio_svg_transfer(const svg_style *style);
/* The noise of its <feTurbulence>, or NULL. */
svg_noise *brio_svg_turbulence(const svg_style *style);

#endif
