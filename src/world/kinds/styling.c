#include "world/kinds/styling.h"

#include "world/render/figure.h"

const char *const brio_cap_words[] = {"butt", "round", "square", NULL};
const char *const brio_join_words[] = {"miter", "round", "bevel", NULL};
const char *const brio_fill_inputs[] = {"stroke.width", "stroke.color", NULL};
const char *const brio_stroke_width_inputs[] = {"stroke.color", NULL};
const char *const brio_no_inputs[] = {NULL};

/* An unfilled node reads as transparent, so that a tween of its colour fades the fill in. */
void brio_styling_complete(brio_fill_values *fill, brio_stroke_values *stroke) {
    bool has_width = !isnan(stroke->width), has_color = !isnan(stroke->color.color.r);
    stroke->stroked = has_width || has_color;
    stroke->colored = !isnan(fill->color.color.r);
    if (!has_width) stroke->width = has_color ? 1 : 0;
    if (!has_color) stroke->color.color = (brio_color){1, 1, 1, 1};
    if (!stroke->colored) fill->color.color = stroke->stroked ? (brio_color){0} : (brio_color){1, 1, 1, 1};
}

void brio_style_figure(const brio_stroke_values *stroke, brio_figure *figure) {
    figure->filled = stroke->colored || !stroke->stroked;
    figure->lines = !stroke->colored;
    figure->stroke = (brio_stroke){.width = stroke->width,
                                   .cap = (brio_cap)stroke->cap,
                                   .join = (brio_join)stroke->join,
                                   .miter_limit = stroke->miter_limit,
                                   .dashes = (const double *)stroke->dash.items,
                                   .dash_count = 2 * stroke->dash.count,
                                   .dash_offset = stroke->dash_offset,
                                   .trimmed = stroke->stroked && fabs(stroke->trim.to - stroke->trim.from) < 1,
                                   .trim_from = stroke->trim.from,
                                   .trim_to = stroke->trim.to,
                                   .trim_offset = stroke->trim.offset};
}

/* A stroke an odd number of pixels wide is crisp when its outline runs through their middles. */
static double odd_half(double pixels) {
    return brio_wrap(floor(fmax(fabs(pixels), 1) + 0.5), 2) / 2;
}

brio_result brio_draw_styled(const brio_node *node, const brio_figure *figure, const brio_fill_values *fill,
                             const brio_stroke_values *stroke, brio_vec2 size, brio_canvas *canvas, brio_error *error) {
    if (canvas->snap) {
        brio_transform *to = &canvas->pen.transform;
        bool crisp = stroke->width > 0 && (to->a == 0 || to->b == 0);
        double across = crisp ? odd_half(stroke->width * (to->a + to->c)) : 0;
        double down = crisp ? odd_half(stroke->width * (to->b + to->d)) : 0;
        to->tx -= across, to->ty -= down;
        (void)brio_canvas_place(canvas, size.x, size.y);
        to->tx += across, to->ty += down;
    }
    const brio_figure_look look = {fill->color, stroke->color, fill->feather};
    return brio_draw_figure(node, figure, &look, canvas, error);
}

void brio_keep_outline(brio_kept_outline *kept, brio_outline *outline, uint64_t key) {
    brio_outline_release(kept->outline);
    *kept = (brio_kept_outline){outline, key};
}

void brio_kept_outline_release(const brio_node *node) {
    brio_keep_outline(node->state, NULL, 0);
}
