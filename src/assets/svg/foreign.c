/* A foreignObject holds HTML, which is not drawn, but for the two boxes that Figma writes: one with a conic gradient,
 * and one that blurs what lies behind it. */
#include "assets/svg/build.h"
#include "base/number.h"

#include <string.h>

enum { MAX_STOPS = 64 };

/* As in "from 90deg, rgba(0, 0, 0, 1) 0deg, #fff 360deg)". NULL for any other form. */
static brio_paint *read_conic(const svg_style *style, const char *at) {
    brio_paint_stop stops[MAX_STOPS];
    brio_gradient_desc desc = BRIO_GRADIENT_DESC(.type = BRIO_PAINT_CONIC, .stops = stops);
    if (brio_scan_word(&at, "from")) brio_svg_next_angle(&at, &desc.angle);
    desc.angle -= 90;
    for (double angle, last = 0; desc.stop_count < MAX_STOPS && *(at += strspn(at, SVG_SPACES)) != ')';) {
        const char *end = at + strcspn(at, SVG_SPACES "(");
        if (*end == '(') end += strcspn(end, ")"), end += *end != '\0';
        const char *color = brio_svg_copy(style->document, at, (size_t)(end - at));
        at = end;
        if (!color || !brio_svg_next_angle(&at, &angle)) return NULL;
        last = brio_clamp(angle / 360, last, 1);
        stops[desc.stop_count++] = (brio_paint_stop){(float)last, brio_svg_color(style, color, NULL)};
    }
    return desc.stop_count > 0 ? brio_import_gradient(style->document->importer, &desc) : NULL;
}

brio_rect brio_svg_build_foreign(const svg_style *style, uint32_t parent) {
    const brio_rect rect = brio_svg_region(style, false, SVG_NO_BOX, (brio_rect){0});
    svg_element *box = style->element->first;
    if (!box || style->clipping || style->measuring) return box ? rect : SVG_NO_BOX;
    svg_style own;
    brio_svg_inherit(style, box, &own);
    const char *background = own.values[SVG_BACKGROUND], *filter = own.values[SVG_BACKDROP_FILTER];
    const bool alone = !box->first && !box->next;
    brio_paint *paint =
        alone && background && brio_scan_word(&background, "conic-gradient(") ? read_conic(&own, background) : NULL;
    double blur = 0;
    if (alone && filter && brio_scan_word(&filter, "blur(")) brio_svg_next_length(&own, &filter, SVG_X, &blur);
    if (!paint && blur <= 0) {
        brio_svg_warn(style->document, style->element, "the HTML in it is not drawn");
        return rect;
    }
    if (brio_svg_has(&own, SVG_CLIPPED_BY)) {
        /* The box's clip path counts from its corner. */
        parent = brio_svg_build_clip(&own, brio_svg_group(style, parent, brio_svg_move(rect.x, rect.y)), rect);
        parent = brio_svg_group(style, parent, brio_svg_move(-rect.x, -rect.y));
    }
    parent = brio_svg_part(style, "group", parent, NULL);
    brio_svg_set_number(style, parent, "opacity", brio_svg_fraction(&own, own.values[SVG_OPACITY], 1));
    const uint32_t part = brio_svg_rect(style, parent, rect, (brio_color){0});
    if (paint) brio_svg_set(style, part, "color", (brio_value)BRIO_PAINT(paint));
    if (blur > 0) brio_svg_set_number(style, part, "backdrop_blur", brio_min(blur, 1e6));
    brio_paint_release(paint);
    return rect;
}
