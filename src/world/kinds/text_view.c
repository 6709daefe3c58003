/* How a text is drawn at one time, and drawing a part of it so. */
#include <brio/draw_outline.h>

#include "base/hash.h"
#include "base/memory.h"
#include "text/layout.h"
#include "vector/bounds.h"
#include "world/entity/canvas_paint.h"
#include "world/kinds/text.h"
#include "world/property/borrowed.h"
#include "world/property/sample.h"

static brio_result follow_path(brio_text_state *state, brio_outline *outline, brio_error *error) {
    if (state->path && state->path_hash == brio_outline_hash(outline)) return BRIO_OK;
    brio_path_release(state->path);
    state->path = NULL;
    state->path_hash = brio_outline_hash(outline);
    return brio_path_from_outline(outline, &state->path, error);
}

/* `align` puts the text at the start, the middle or the end of an open path, and on the start of a closed one. */
static double path_start(const brio_text_state *state, const brio_text_values *text) {
    const brio_outline_data data = brio_outline_read(text->path);
    const bool closed = data.verbs[data.verb_count - 1] == BRIO_VERB_CLOSE;
    const double length = brio_path_length(state->path);
    double share = brio_align_share((brio_align)text->lettering.align, state->text->draft.paragraphs->rtl);
    return text->path_offset * length + share * ((closed ? 0 : length) - text->width);
}

static brio_rect bounds_on_path(const brio_text *text, const brio_text_style_desc *style) {
    const brio_page *page = &text->page;
    brio_bounds bounds = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (const brio_placed_letter *each = page->letters; each < page->letters + page->letter_count; each++) {
        const brio_text_line *line = &page->lines[each->line];
        const double size = style->size;
        const brio_transform bend = brio_text_bend(text, style, each->x + each->letter.advance / 2);
        const brio_rect box = brio_transform_bounds(
            &bend, (brio_rect){each->x * size, line->top * size, each->letter.advance * size, line->height * size});
        bounds = brio_bounds_with(bounds, (brio_vec2){box.x, box.y});
        bounds = brio_bounds_with(bounds, (brio_vec2){box.x + box.width, box.y + box.height});
    }
    return page->letter_count > 0 ? brio_bounds_rect(bounds) : (brio_rect){0};
}

/* How far below the text's top its origin lies. */
static double origin_depth(const brio_text_values *text, brio_text_metrics metrics, double fraction) {
    if (text->anchor == BRIO_ANCHOR_BOX) return fraction * text->height;
    if (text->anchor == BRIO_ANCHOR_BASELINE) return metrics.baseline * text->lettering.size;
    return brio_lerp(metrics.cap_top, metrics.last_baseline, fraction) * text->lettering.size;
}

brio_result brio_make_text_view(const brio_node *node, const brio_text_values *values, brio_vec2 origin,
                                brio_text_view *out, brio_error *error) {
    brio_text_state *state = node->state;
    state->view_fresh = false;
    out->values = *values;
    out->state = state;
    brio_text_style_desc *style = &out->style;
    *style = brio_lettering_style(&values->lettering);
    style->underline = values->marks.underline;
    style->strike = values->marks.strike;
    style->background = brio_marks_background(&out->values.marks, style->size);
    style->hidden = 1 - values->reveal;
    if (state->text->page.span_count > 1) BRIO_TRY(brio_gather_looks(node, style, error));
    if (values->path && brio_outline_read(values->path).verb_count > 0) {
        BRIO_TRY(follow_path(state, values->path, error));
        style->path = state->path;
        style->path_start = path_start(state, values);
        out->bounds = bounds_on_path(state->text, style);
        return BRIO_OK;
    }
    style->position =
        (brio_vec2){-origin.x * values->width, -origin_depth(values, brio_text_measure(state->text), origin.y)};
    out->bounds = (brio_rect){style->position.x, style->position.y, values->width, values->height};
    return BRIO_OK;
}

static void count_paints(const brio_text_view *view, bool retain) {
    const brio_text_values *values = &view->values;
    const brio_ink *const inks[] = {&values->fill.color, &values->stroke.color, &values->lettering.outline_color};
    for (size_t i = 0; i < BRIO_COUNT(inks); i++) {
        if (brio_ink_paint(inks[i])) brio_paint_count(brio_ink_paint(inks[i]), retain);
    }
}

void brio_hold_text(const brio_record *text, bool held) {
    brio_text_state *state = text->state;
    state->holds += held ? 1 : -1;
    if (state->holds == 0) state->view_fresh = false;
}

/* Apart, so that a piece whose text is sampled already does not have these on its stack. */
static __attribute__((noinline)) brio_result renew_view(brio_world *world, brio_record *text, double time,
                                                        brio_error *error) {
    brio_text_state *state = text->state;
    const brio_node node = brio_record_node(world, text, time);
    brio_vec2 origin;
    brio_text_values values;
    brio_text_view view;
    BRIO_TRY(brio_sample(text, time, offsetof(brio_common, origin), sizeof origin, &origin, error));
    BRIO_TRY(brio_sample_own(&node, &values, error));
    BRIO_TRY(brio_make_text_view(&node, &values, origin, &view, error));
    if (!state->view) state->view = brio_allocate(&world->allocator, 1, sizeof view);
    if (!state->view) return BRIO_NO_MEMORY(error);
    count_paints(&view, true);
    count_paints(state->view, false);
    *state->view = view;
    state->view_time = time;
    state->view_fresh = state->holds > 0;
    return BRIO_OK;
}

brio_result brio_sample_text_view(brio_world *world, brio_record *text, double time, const brio_text_view **out,
                                  brio_error *error) {
    const brio_text_state *state = text->state;
    if (!state->view_fresh || state->view_time != time) {
        size_t mark = world->borrowed.count;
        brio_result result = renew_view(world, text, time, error);
        brio_return_borrowed(world, mark);
        BRIO_TRY(brio_blame_record(text, result, error));
    }
    *out = state->view;
    return BRIO_OK;
}

void brio_release_text_view(const brio_node *node) {
    brio_text_state *state = node->state;
    if (state->view) count_paints(state->view, false);
    brio_free(node->allocator, state->view);
    brio_path_release(state->path);
    brio_keep_outline(&state->letters, NULL, 0);
}

brio_text_range brio_unsplit_letters(const brio_text *text, brio_text_range letters, const brio_split_values *split) {
    if (split->count > 0)
        letters.first = brio_text_piece(text, (brio_text_unit)split->unit, &letters, (size_t)split->count).first;
    return letters;
}

/* The spans of the letters, as indices of looks. */
static brio_text_range looks_of(const brio_text_view *view, brio_text_range letters) {
    const brio_placed_letter *placed = view->state->text->page.letters;
    if (letters.first == letters.end) return (brio_text_range){0};
    size_t first = placed[letters.first].letter.span, end = placed[letters.end - 1].letter.span;
    return (brio_text_range){first > 0 ? first - 1 : 0, end < view->style.look_count ? end : view->style.look_count};
}

/* A span's paint lies across the span, or on a path across the whole text. */
static void fit_span_paints(const brio_text_view *view, brio_text_range letters, const brio_canvas *canvas) {
    const brio_text_state *state = view->state;
    const brio_text_range looks = looks_of(view, letters);
    for (size_t i = looks.first; i < looks.end; i++) {
        const brio_span_paint *kept = &state->paints[i];
        if (!kept->paint) continue;
        const double size = view->style.size;
        brio_rect box = brio_text_box(state->text, brio_text_span_letters(state->text, i + 1));
        box =
            (brio_rect){view->bounds.x + box.x * size + state->looks[i].offset.x,
                        view->bounds.y + box.y * size + state->looks[i].offset.y, box.width * size, box.height * size};
        brio_canvas_fit(canvas, kept->paint, view->style.path ? view->bounds : box, kept->parts);
        state->looks[i].paint = kept->parts;
    }
}

brio_result brio_text_part_outline(const brio_node *node, const brio_text_view *view, const brio_text_part *part,
                                   brio_outline **out, brio_error *error) {
    const brio_text_state *state = view->state;
    brio_text_style_desc style = view->style;
    style.letters = &part->letters;
    const double numbers[] = {style.position.x, style.position.y, style.size, style.hidden, style.path_start};
    uint64_t key = brio_hash(state->text->page.key, style.path ? state->path_hash : 0);
    key = brio_hash_bytes(brio_hash_bytes(key, numbers, sizeof numbers), &part->letters, sizeof part->letters);
    const brio_text_range looks = looks_of(view, part->letters);
    for (size_t i = looks.first; i < looks.end; i++)
        key = brio_hash_bytes(key + (style.looks[i].fade < 1), &style.looks[i].offset, sizeof(brio_vec2));
    if (!part->kept->outline || part->kept->key != key) {
        brio_outline *outline;
        BRIO_TRY(brio_text_outline(state->text, &style, node->world->glyphs, &outline, error));
        brio_keep_outline(part->kept, outline, key);
    }
    *out = part->kept->outline;
    return BRIO_OK;
}

static brio_result draw_stroke(const brio_node *node, const brio_text_view *view, const brio_text_part *part,
                               const brio_text_job *job, brio_canvas canvas, brio_error *error) {
    brio_outline *outline;
    if (job->style->wobble || job->mover.shift) {
        BRIO_TRY(brio_text_job_outline(job, &outline, error));
        brio_keep_outline(part->kept, outline, 0);
    } else {
        BRIO_TRY(brio_text_part_outline(node, view, part, &outline, error));
    }
    brio_figure figure;
    brio_style_figure(&part->stroke, &figure);
    size_t first = canvas.list->count;
    canvas.pen.color = brio_ink_color(&part->stroke.color);
    BRIO_TRY(brio_draw_stroke(canvas.list, &canvas.pen, outline, &figure.stroke, error));
    return brio_canvas_paint(&canvas, brio_ink_paint(&part->stroke.color), first, view->bounds, error);
}

brio_result brio_draw_text_part(const brio_node *node, const brio_text_view *view, const brio_text_part *part,
                                brio_canvas *canvas, brio_letter_mover mover, brio_error *error) {
    const brio_ink *ink = part->color ? part->color : &view->values.fill.color;
    const brio_paint *paint = brio_ink_paint(ink);
    brio_painted_style painted;
    brio_text_style_desc *style = &painted.style;
    *style = view->style;
    brio_lettering_paint(&view->values.lettering, canvas, paint, view->bounds, &painted);
    if (paint && part->color) brio_canvas_fit(canvas, paint, part->box, painted.fill);
    fit_span_paints(view, part->letters, canvas);
    style->letters = &part->letters;
    if (!part->whole) style->background.color.a = 0;
    if (part->whole && canvas->wobble && canvas->wobble->slice == BRIO_SLICE_WHOLE) {
        style->wobble = canvas->wobble;
        canvas->wobble = NULL;
    }
    canvas->pen.color = brio_ink_color(ink);
    canvas->pen.filter = BRIO_FILTER_LINEAR; /* the scene's filter is for its images */
    const brio_text_job job = {view->state->text,  style, &canvas->pen, node->world->glyphs, mover, part->pass,
                               part->color != NULL};
    BRIO_TRY(brio_text_job_draw(&job, canvas->list, error));
    bool strokes = part->stroke.width > 0 && (part->pass == BRIO_PASS_ALL || part->pass == BRIO_PASS_FILLS);
    return strokes ? draw_stroke(node, view, part, &job, *canvas, error) : BRIO_OK;
}
