/* A text as one outline. Variable fonts build letters of overlapping strokes, and joined scripts overlap their
 * neighbours, so letters that touch are united: a stroke then follows only the edge that is seen. */
#include "base/error.h"
#include "text/draw.h"
#include "text/glyph_cache.h"
#include "text/plan.h"
#include "vector/bounds.h"
#include "vector/builder.h"
#include "vector/uniting.h"

enum { MOST_UNITED = 1024 }; /* segments, after which a new group starts */

/* Consecutive glyphs whose boxes touch. */
typedef struct glyph_group {
    brio_builder builder;
    brio_bounds bounds;
} glyph_group;

static void add_contours(brio_builder *builder, const brio_outline *outline, const brio_transform *to) {
    const brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *point = data.points;
    for (size_t i = 0; i < data.verb_count; i++) {
        brio_vec2 moved[3];
        int count = data.verbs[i] == BRIO_VERB_CUBIC ? 3 : data.verbs[i] != BRIO_VERB_CLOSE;
        for (int each = 0; each < count; each++) moved[each] = brio_transform_point(to, *point++);
        switch (data.verbs[i]) {
        case BRIO_VERB_MOVE: brio_builder_move(builder, moved[0]); break;
        case BRIO_VERB_LINE: brio_builder_line(builder, moved[0]); break;
        case BRIO_VERB_CUBIC: brio_builder_cubic(builder, moved[0], moved[1], moved[2]); break;
        default: brio_builder_close(builder);
        }
    }
}

/* Moves the group to the whole, and leaves it empty. */
static brio_result end_group(glyph_group *group, brio_builder *whole, brio_error *error) {
    brio_outline *parts, *united;
    brio_result result = brio_builder_finish(&group->builder, &parts, error);
    group->builder = brio_builder_make(&whole->allocator);
    BRIO_TRY(result);
    result = brio_outline_unite(parts, &united, error);
    brio_outline_release(parts);
    BRIO_TRY(result);
    const brio_transform same = brio_transform_identity();
    add_contours(whole, united, &same);
    brio_outline_release(united);
    return BRIO_OK;
}

static brio_result add_glyph(glyph_group *group, brio_builder *whole, const brio_outline *outline,
                             const brio_transform *to, bool joins, brio_error *error) {
    const brio_rect box = brio_transform_bounds(to, brio_outline_bounds(outline));
    const brio_vec2 low = {box.x, box.y}, high = {box.x + box.width, box.y + box.height};
    const size_t count = group->builder.verb_count;
    const bool touches =
        brio_bounds_gap(group->bounds, (brio_bounds){low.x, low.y, high.x, high.y}) <= 1e-9 * box.width;
    if (count > MOST_UNITED || (count > 0 && !touches && !joins)) BRIO_TRY(end_group(group, whole, error));
    if (group->builder.verb_count == 0) group->bounds = brio_bounds_at(low);
    group->bounds = brio_bounds_with(brio_bounds_with(group->bounds, low), high);
    add_contours(&group->builder, outline, to);
    return BRIO_OK;
}

static brio_result add_letters(const brio_text_job *job, glyph_group *group, brio_builder *whole, brio_error *error) {
    brio_text_plan plan;
    brio_text_job exact = *job;
    exact.exact = true;
    BRIO_TRY(brio_text_plan_make(&exact, &plan, error));
    plan.pen.clipped = false;
    brio_text_layer layer = plan.layers[BRIO_LAYER_FILL];
    for (size_t i = plan.glyphs.first; i < plan.glyphs.end; i++) {
        const brio_placed_glyph *glyph = &job->text->page.glyphs[i];
        const brio_placed_letter *letter = &job->text->page.letters[glyph->letter];
        brio_glyph_site site;
        brio_outline *outline;
        if (glyph->span != layer.span) layer = brio_text_plan_layer(&plan, BRIO_LAYER_FILL, glyph->span);
        if (plan.style.path) brio_text_plan_bend(&plan, letter);
        if (layer.strength == 0 || !brio_text_plan_locate(&plan, &layer, glyph, &site)) continue;
        BRIO_TRY(brio_glyph_cache_outline(job->cache, &glyph->shape, &outline, error));
        brio_transform to = {layer.size, 0, 0, layer.size, site.origin.x, site.origin.y};
        if (plan.style.path) {
            const brio_transform bend = brio_text_bend(job->text, &plan.style, letter->x + letter->letter.advance / 2);
            to = brio_transform_multiply(&bend, &to);
        }
        /* An accent, which touches nothing, must not come between joined letters. */
        const bool accented = letter->letter.end_glyph - letter->letter.first_glyph > 1;
        BRIO_TRY(add_glyph(group, whole, outline, &to, accented, error));
    }
    return end_group(group, whole, error);
}

brio_result brio_text_job_outline(const brio_text_job *job, brio_outline **out, brio_error *error) {
    *out = NULL;
    if (!job->text || !job->cache) return BRIO_INVALID(error, "text: the text or the cache is NULL");
    brio_builder builder = brio_builder_make(&job->text->allocator);
    glyph_group group = {builder};
    brio_result result = add_letters(job, &group, &builder, error);
    brio_builder_free(&group.builder);
    if (result != BRIO_OK) brio_builder_free(&builder);
    return brio_within(error, result == BRIO_OK ? brio_builder_finish(&builder, out, error) : result, "text");
}

brio_result brio_text_outline(const brio_text *text, const brio_text_style_desc *style, brio_glyph_cache *cache,
                              brio_outline **out, brio_error *error) {
    /* An em to 64 pixels is never too small to draw. */
    brio_pen pen = brio_pen_make();
    if (style && style->size > 1e-100 && style->size < 64) pen.transform.a = pen.transform.d = 64 / style->size;
    return brio_text_job_outline(&(brio_text_job){text, style, &pen, cache}, out, error);
}
