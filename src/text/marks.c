/* Backgrounds, underlines and strikes. A span's mark is made for a whole stretch and then cut to the letters that show,
 * so that the pieces of a split text put it together again without a seam. */
#include "text/marks.h"

#include <brio/draw_outline.h>

#include "base/error.h"
#include "base/number.h"
#include "vector/builder.h"

/* From ems to the pen's space, with the padding. */
static brio_rect place_box(const brio_text_plan *plan, brio_rect box, brio_vec2 padding) {
    const brio_text_style_desc *style = &plan->style;
    return (brio_rect){style->position.x + box.x * style->size - padding.x,
                       style->position.y + box.y * style->size - padding.y, box.width * style->size + 2 * padding.x,
                       box.height * style->size + 2 * padding.y};
}

static void add_box(brio_builder *builder, brio_rect box, double radius) {
    if (!(box.width > 0 && box.height > 0)) return;
    radius = brio_min(radius, brio_min(box.width, box.height) / 2);
    const double left = box.x + radius, right = box.x + box.width - radius;
    const double top = box.y + radius, bottom = box.y + box.height - radius;
    const brio_vec2 centres[] = {{right, top}, {right, bottom}, {left, bottom}, {left, top}};
    for (int corner = 0; corner < 4; corner++) {
        const double from = 90.0 * (corner - 1);
        const brio_vec2 way = brio_direction(from);
        const brio_vec2 start = {centres[corner].x + way.x * radius, centres[corner].y + way.y * radius};
        (corner == 0 ? brio_builder_move : brio_builder_line)(builder, start);
        if (radius > 0) brio_builder_arc(builder, centres[corner], (brio_vec2){radius, radius}, from, 90);
    }
    brio_builder_close(builder);
}

static brio_result fill_built(brio_builder *builder, const brio_pen *pen, brio_draw_list *list, brio_error *error) {
    brio_outline *outline;
    BRIO_TRY(brio_builder_finish(builder, &outline, error));
    brio_result result = brio_draw_fill(list, pen, outline, BRIO_FILL_NONZERO, error);
    brio_outline_release(outline);
    return result;
}

/* One outline, so that a translucent colour is even where lines meet or overlap. */
brio_result brio_draw_text_background(const brio_text_plan *plan, brio_draw_list *list, brio_error *error) {
    const brio_text_background *background = &plan->style.background;
    const brio_page *page = &plan->text->page;
    if (background->color.a == 0 || plan->style.path) return BRIO_OK;
    brio_builder builder = brio_builder_make(&plan->text->allocator);
    for (const brio_text_line *line = page->lines; line < page->lines + page->line_count; line++) {
        const brio_rect box = {line->left, line->top, line->width, line->height};
        if (line->width > 0) add_box(&builder, place_box(plan, box, background->padding), background->radius);
    }
    brio_pen pen = plan->pen;
    pen.color = background->color;
    return fill_built(&builder, &pen, list, error);
}

/* Letters of a stretch that show and stand side by side. Lengths are in ems. */
typedef struct slice {
    const brio_placed_letter *first;
    size_t end;
    double left, right;
} slice;

/* Letters that a path or a wobble moves are a slice each. */
static slice slice_from(const brio_text_plan *plan, size_t first) {
    const brio_placed_letter *letters = plan->text->page.letters;
    const bool single = plan->style.path || plan->style.wobble || plan->mover.shift;
    slice found = {&letters[first], first, HUGE_VAL, -HUGE_VAL};
    do {
        const brio_placed_letter *each = &letters[found.end++];
        double left = each->x, right = each->reach;
        if (found.end == plan->letters.end && plan->last_share < 1) {
            if (each->letter.level & 1) left += each->letter.advance * (1 - plan->last_share);
            if (!(each->letter.level & 1)) right = left + each->letter.advance * plan->last_share;
        }
        found.left = brio_min(found.left, left);
        found.right = brio_max(found.right, right);
    } while (!single && found.end < plan->letters.end && letters[found.end].stretch == found.first->stretch &&
             letters[found.end].letter.level == found.first->letter.level);
    return found;
}

/* The part over a slice of a box that lies along its stretch, from `top` to `bottom` in ems of its span. */
static brio_result draw_mark(brio_text_plan *plan, const slice *part, double top, double bottom,
                             const brio_text_background *mark, brio_draw_list *list, brio_error *error) {
    const brio_page *page = &plan->text->page;
    const brio_text_stretch *stretch = &page->stretches[part->first->stretch];
    const brio_span_look *look = brio_text_plan_look(plan, part->first->letter.span);
    const double scale = page->spans[part->first->letter.span].scale, size = plan->style.size;
    brio_rect box = {stretch->left, page->lines[part->first->line].baseline + top * scale,
                     stretch->right - stretch->left, (bottom - top) * scale};
    if (!(box.width > 0)) return BRIO_OK;
    box = place_box(plan, box, mark->padding);
    if (plan->style.path) brio_text_plan_bend(plan, part->first);
    const brio_vec2 shift = brio_text_plan_shift(plan, part->first);
    const brio_transform move = {1, 0, 0, 1, shift.x + look->offset.x, shift.y + look->offset.y};
    brio_pen pen = plan->pen;
    pen.transform = brio_transform_multiply(&pen.transform, &move);
    pen.color = mark->color;
    pen.color.a *= 1 - look->fade;

    size_t index = list->count;
    if (mark->radius > 0) {
        brio_builder builder = brio_builder_make(&plan->text->allocator);
        add_box(&builder, box, mark->radius);
        BRIO_TRY(fill_built(&builder, &pen, list, error));
    } else if (box.width > 0 && box.height > 0) {
        const brio_quad quad = brio_pen_quad(&pen, NULL, box);
        BRIO_TRY(brio_draw_list_add(list, &quad, error));
    }
    const double x = plan->style.position.x;
    const brio_box bounds = {part->left > stretch->left ? brio_to_float(x + part->left * size) : -FLT_MAX, -FLT_MAX,
                             part->right < stretch->right ? brio_to_float(x + part->right * size) : FLT_MAX, FLT_MAX};
    if (list->count > index && !brio_quad_crop(&list->quads[index], bounds, true)) list->count = index;
    return BRIO_OK;
}

brio_result brio_draw_span_backgrounds(brio_text_plan *plan, brio_draw_list *list, brio_error *error) {
    for (size_t i = plan->letters.first; plan->style.look_count > 0 && i < plan->letters.end;) {
        const slice part = slice_from(plan, i);
        const brio_span_look *look = brio_text_plan_look(plan, part.first->letter.span);
        const brio_font *font = &plan->text->page.spans[part.first->letter.span].font;
        if (look->background.color.a > 0 && look->fade < 1)
            BRIO_TRY(draw_mark(plan, &part, -font->ascent, font->descent, &look->background, list, error));
        i = part.end;
    }
    return BRIO_OK;
}

static brio_result draw_rule(brio_text_plan *plan, const slice *part, double middle, double thickness,
                             brio_draw_list *list, brio_error *error) {
    const brio_text_layer layer = brio_text_plan_layer(plan, BRIO_LAYER_FILL, part->first->letter.span);
    size_t first = list->count;
    BRIO_TRY(draw_mark(plan, part, middle - thickness / 2, middle + thickness / 2, &(brio_text_background){layer.color},
                       list, error));
    return brio_text_plan_paint(plan, &layer, list, first, error);
}

brio_result brio_draw_text_rules(brio_text_plan *plan, brio_draw_list *list, brio_error *error) {
    const brio_text_style_desc *style = &plan->style;
    if (style->look_count == 0 && !style->underline && !style->strike) return BRIO_OK;
    for (size_t i = plan->letters.first; i < plan->letters.end;) {
        const slice part = slice_from(plan, i);
        const brio_span_look *look = brio_text_plan_look(plan, part.first->letter.span);
        const brio_font *font = &plan->text->page.spans[part.first->letter.span].font;
        if (style->underline || look->underline)
            BRIO_TRY(draw_rule(plan, &part, font->underline_offset, font->underline_thickness, list, error));
        if (style->strike || look->strike)
            BRIO_TRY(draw_rule(plan, &part, font->strike_offset, font->strike_thickness, list, error));
        i = part.end;
    }
    return BRIO_OK;
}
