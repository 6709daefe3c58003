/* Makes an outline a verb at a time. The first failure is kept for brio_builder_finish, and later calls do nothing. */
#ifndef BRIO_VECTOR_BUILDER_H
#define BRIO_VECTOR_BUILDER_H

#include <brio/outline.h>

typedef struct brio_builder {
    brio_allocator allocator;
    uint8_t *verbs;
    brio_vec2 *points;
    size_t verb_count, verb_capacity, point_count, point_capacity, contour_count;
    brio_vec2 start, at; /* of the contour, and where the next segment begins */
    bool drawing;        /* the contour's move has been written */
    bool closed;         /* the last call closed a contour */
    brio_result result;
} brio_builder;

brio_builder brio_builder_make(const brio_allocator *allocator);

void brio_builder_move(brio_builder *builder, brio_vec2 to);
void brio_builder_line(brio_builder *builder, brio_vec2 to);
void brio_builder_quadratic(brio_builder *builder, brio_vec2 control, brio_vec2 to);
void brio_builder_cubic(brio_builder *builder, brio_vec2 first, brio_vec2 second, brio_vec2 to);
/* Part of an upright ellipse, from where the builder is, which must be the point at `from` degrees. `sweep` is degrees
 * clockwise, within 360 of 0. */
void brio_builder_arc(brio_builder *builder, brio_vec2 centre, brio_vec2 radii, double from, double sweep);
/* SVG's arc: `rotation` is the ellipse's, in degrees. */
void brio_builder_arc_to(brio_builder *builder, brio_vec2 radii, double rotation, bool large, bool clockwise,
                         brio_vec2 to);
void brio_builder_close(brio_builder *builder);

/* Frees the builder's memory, whatever the result. */
brio_result brio_builder_finish(brio_builder *builder, brio_outline **out, brio_error *error);
void brio_builder_free(brio_builder *builder);

/* Fails with the limit's message. */
brio_result brio_too_many_verbs(brio_error *error);

#endif
