#include "world/pose/figure.h"

#include "base/error.h"

brio_result brio_sample_figure(brio_world *world, brio_record *record, double time, brio_figure *out,
                               brio_error *error) {
    brio_vec2 origin;
    brio_values values;
    brio_node node = brio_record_node(world, record, time);
    *out = (brio_figure){0};
    brio_result result = brio_sample(record, time, offsetof(brio_common, origin), sizeof origin, &origin, error);
    if (result == BRIO_OK) result = brio_sample_own(&node, values.own, error);
    if (result == BRIO_OK) result = record->class->kind.figure(&node, values.own, origin, out, error);
    return brio_blame_record(record, result, error);
}

brio_result brio_figure_outline(const brio_figure *figure, const brio_allocator *allocator, brio_outline **out,
                                brio_error *error) {
    *out = figure->outline ? brio_outline_retain(figure->outline) : NULL;
    if (*out) return BRIO_OK;
    return figure->round ? brio_outline_ellipse(allocator, figure->box, out, error)
                         : brio_outline_rect(allocator, figure->box, NULL, out, error);
}
