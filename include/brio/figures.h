/* Everyday outlines: regular polygons, stars, slices, arcs and arrows. Each call gives the caller one reference. */
#ifndef BRIO_FIGURES_H
#define BRIO_FIGURES_H

#include <brio/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_FIGURE_CORNERS 100000

/* Round (0, 0), and clockwise from a corner at the top. */
BRIO_API brio_result brio_outline_polygon(const brio_allocator *allocator, int32_t sides, double radius,
                                          brio_outline **out, brio_error *error);
BRIO_API brio_result brio_outline_star(const brio_allocator *allocator, int32_t tips, double radius,
                                       double inner_radius, brio_outline **out, brio_error *error);

/* Round (0, 0), between two angles in degrees clockwise from +x, and one whole turn at most. An arc is open unless it
 * is that long. A pie with an inner radius is a slice of a ring. `round` is the radius of the corners on its
 * rims, or as much of that as fits. */
BRIO_API brio_result brio_outline_arc(const brio_allocator *allocator, double radius, double from, double to,
                                      brio_outline **out, brio_error *error);
BRIO_API brio_result brio_outline_pie(const brio_allocator *allocator, double radius, double inner_radius, double from,
                                      double to, double round, brio_outline **out, brio_error *error);

/* To be filled. Its tip is at `to`. One that is shorter than its head is a smaller head. Without a head it is
 * a bar. */
BRIO_API brio_result brio_outline_arrow(const brio_allocator *allocator, brio_vec2 from, brio_vec2 to, double width,
                                        double head_width, double head_length, brio_outline **out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
