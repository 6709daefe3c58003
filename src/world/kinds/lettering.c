#include "world/kinds/lettering.h"

#include "base/memory.h"
#include "world/entity/canvas_paint.h"
#include "world/entity/state.h"
#include "world/render/render.h"

#include <string.h>

const char *const brio_align_words[] = {"left", "center", "right", NULL};

brio_result brio_lettering_check(const brio_node *node, const brio_lettering *lettering, brio_error *error) {
    if (!lettering->font && !node->world->font) return BRIO_INVALID(error, "it needs a font, since the world has none");
    if (strlen(lettering->text) <= BRIO_MAX_TEXT_BYTES) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the text is longer than the limit of %d bytes", BRIO_MAX_TEXT_BYTES);
}

static bool same_layout(const brio_text_desc *kept, const brio_text_desc *wanted) {
    return kept->string && kept->font == wanted->font && kept->align == wanted->align &&
           kept->line_height == wanted->line_height && kept->letter_spacing == wanted->letter_spacing &&
           strcmp(kept->string, wanted->string) == 0;
}

brio_result brio_lettering_complete(const brio_node *node, brio_lettering *lettering, brio_error *error) {
    brio_text_style_desc *style = &lettering->style;
    style->struct_size = sizeof *style;
    style->outline_color = brio_ink_color(&lettering->outline_color);

    brio_layout *layout = node->state;
    brio_text_desc wanted =
        BRIO_TEXT_DESC(.allocator = *node->allocator, .font = lettering->font ? lettering->font : node->world->font,
                       .string = lettering->text, .align = (brio_align)lettering->align,
                       .line_height = lettering->line_height, .letter_spacing = lettering->letter_spacing);
    if (same_layout(&layout->desc, &wanted)) return BRIO_OK;
    layout->desc.string = NULL;
    size_t size = strlen(wanted.string) + 1;
    BRIO_TRY(brio_grow(node->allocator, &layout->string, &layout->capacity, size, 1, error));
    BRIO_TRY(layout->text ? brio_text_update(layout->text, &wanted, error)
                          : brio_text_create(&wanted, &layout->text, error));
    layout->desc = wanted;
    layout->desc.string = memcpy(layout->string, wanted.string, size);
    return BRIO_OK;
}

void brio_lettering_style(const brio_lettering *lettering, brio_canvas *canvas, brio_painted_style *out) {
    const brio_paint *outline = brio_ink_paint(&lettering->outline_color);
    if (canvas->paint) brio_canvas_fit(canvas, canvas->paint, canvas->bounds, out->fill);
    if (outline) brio_canvas_fit(canvas, outline, canvas->bounds, out->outline);
    out->style = lettering->style;
    out->style.shadow_color = brio_shadow_color(out->style.shadow_offset, out->style.shadow_blur,
                                                out->style.shadow_color, &canvas->pen.transform);
    out->style.fill_paint = canvas->paint ? out->fill : NULL;
    out->style.outline_paint = outline ? out->outline : NULL;
    out->style.paint_space = &canvas->pen.transform;
    canvas->paint = NULL;
}

void brio_lettering_release(const brio_node *node) {
    brio_layout *layout = node->state;
    brio_text_destroy(layout->text);
    brio_free(node->allocator, layout->string);
}
