#include "world/kinds/lettering.h"

#include "motion/signal.h"
#include "world/entity/canvas_paint.h"
#include "world/property/clock.h"
#include "world/render/render.h"

#include <string.h>

enum { USUAL_SIZE = 32, REGULAR_WEIGHT = 400 };

const char *const brio_align_words[] = {"left", "center", "right", "start", "end", "justify", NULL};
const char *const brio_direction_words[] = {"auto", "ltr", "rtl", NULL};
const char *const brio_size_inputs[] = {"font", NULL};

static brio_font *font_of(const brio_node *node, const brio_lettering *lettering) {
    return lettering->typeface.font ? lettering->typeface.font : node->world->font;
}

brio_result brio_lettering_check(const brio_node *node, const brio_lettering *lettering, brio_error *error) {
    if (!font_of(node, lettering)) return BRIO_INVALID(error, "it needs a font, since the world has none");
    BRIO_TRY(brio_typeface_apply(&lettering->typeface, &(brio_font_style){0}, error));
    if (!lettering->text || strlen(lettering->text) <= BRIO_MAX_TEXT_BYTES) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the text is longer than the limit of %d bytes", BRIO_MAX_TEXT_BYTES);
}

void brio_lettering_complete(const brio_node *node, brio_lettering *lettering) {
    const brio_font *font = font_of(node, lettering);
    if (isnan(lettering->size)) lettering->size = font && font->pixel_size > 0 ? font->pixel_size : USUAL_SIZE;
    if (isnan(lettering->typeface.weight) && node->wanted && node->wanted->words == brio_weight_words)
        lettering->typeface.weight = REGULAR_WEIGHT;
}

/* Whether the letter spacing is animated, or has been by now. Its ligatures would snap in and out as it passed 0. */
static bool spacing_moves(const brio_node *node) {
    const size_t offset = offsetof(brio_values, own) + offsetof(brio_lettering, letter_spacing);
    const brio_binding *binding = brio_binding_at(brio_node_record(node), offset);
    if (!binding) return false;
    const brio_segment *first = binding->segments;
    if (binding->pruned || first->kind != BRIO_SEGMENT_CONSTANT) return true;
    return binding->count > 1 && (!first[1].live || node->time + BRIO_INSTANT >= first[1].start);
}

brio_result brio_lettering_describe(const brio_node *node, const brio_lettering *lettering, brio_font_style *style,
                                    brio_text_desc *out, brio_error *error) {
    *style = (brio_font_style){0};
    *out = BRIO_TEXT_DESC(.allocator = *node->allocator, .font = font_of(node, lettering), .string = lettering->text,
                          .align = (brio_align)lettering->align, .line_height = lettering->line_height,
                          .letter_spacing = lettering->letter_spacing, .font_style = style,
                          .direction = (brio_text_direction)lettering->direction, .spaced = spacing_moves(node));
    return brio_typeface_apply(&lettering->typeface, style, error);
}

brio_result brio_lettering_lay_out(const brio_node *node, const brio_text_desc *desc, brio_error *error) {
    brio_text **text = node->state;
    return *text ? brio_text_update(*text, desc, error) : brio_text_create(desc, text, error);
}

void brio_lettering_release(const brio_node *node) {
    brio_text_destroy(*(brio_text **)node->state);
}

brio_text_style_desc brio_lettering_style(const brio_lettering *lettering) {
    return BRIO_TEXT_STYLE_DESC(.size = lettering->size, .outline_width = lettering->outline_width,
                                .outline_color = brio_ink_color(&lettering->outline_color),
                                .shadow_offset = lettering->shadow_offset, .shadow_blur = lettering->shadow_blur,
                                .shadow_color = lettering->shadow_color);
}

void brio_lettering_paint(const brio_lettering *lettering, const brio_canvas *canvas, const brio_paint *fill,
                          brio_rect box, brio_painted_style *painted) {
    const brio_paint *outline = brio_ink_paint(&lettering->outline_color);
    brio_text_style_desc *style = &painted->style;
    if (fill) brio_canvas_fit(canvas, fill, box, painted->fill);
    if (outline) brio_canvas_fit(canvas, outline, box, painted->outline);
    style->shadow_color =
        brio_shadow_color(style->shadow_offset, style->shadow_blur, style->shadow_color, &canvas->pen.transform);
    style->fill_paint = fill ? painted->fill : NULL;
    style->outline_paint = outline ? painted->outline : NULL;
    style->paint_space = &canvas->pen.transform;
}
