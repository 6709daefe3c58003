/* Clip paths and masks. Each user gets parts of its own, in its own space. */
#include "assets/svg/build.h"

#include <string.h>

enum { MAX_USES = 4 }; /* in a row, on the way to a clip path's one shape */

/* The clip path's outline, if it is a single shape. `style` becomes that shape's, and `to_user` leads from it. */
static brio_outline *find_only_outline(svg_style *style, brio_transform *to_user) {
    svg_element *only = NULL;
    for (svg_element *child = style->element->first; child; child = child->next) {
        if (child->tag == SVG_UNSEEN) continue;
        if (only) return NULL;
        only = child;
    }
    for (int i = 0; only && i <= MAX_USES; i++) {
        brio_svg_inherit(style, only, style);
        if (!brio_svg_is_shown(style) || brio_svg_has(style, SVG_CLIPPED_BY) ||
            brio_svg_word(style->values[SVG_VISIBILITY], "hidden collapse") >= 0)
            return NULL;
        *to_user = brio_svg_then(brio_svg_own_transform(style), *to_user);
        const char *reference = only->tag == SVG_USE ? brio_svg_attribute(only, "href") : NULL;
        if (!reference) return brio_svg_outline(style);
        only = brio_svg_find(style->document, only, reference);
    }
    return NULL;
}

static bool is_upright_rect(const brio_outline *outline) {
    const brio_outline_data data = brio_outline_read(outline);
    const brio_vec2 *p = data.points;
    if (data.point_count < 4 || data.point_count > 5 || data.verb_count < data.point_count ||
        memchr(data.verbs + 1, BRIO_VERB_MOVE, data.verb_count - 1) ||
        memchr(data.verbs, BRIO_VERB_CUBIC, data.verb_count))
        return false;
    if (data.point_count == 5 && (p[4].x != p[0].x || p[4].y != p[0].y)) return false;
    return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

/* A node that cuts its children costs less than a mask. 0 if the clip path is more than one shape. */
static uint32_t build_cut(svg_style style, brio_transform to_user, uint32_t parent) {
    brio_outline *own = find_only_outline(&style, &to_user), *placed = NULL;
    brio_error error;
    uint32_t part = 0;
    if (own &&
        brio_import_check(style.document->importer, brio_outline_transform(own, &to_user, &placed, &error), &error)) {
        if (is_upright_rect(placed)) {
            part = brio_svg_cut(&style, parent, brio_outline_bounds(placed));
        } else {
            static const char rules[] = "nonzero evenodd";
            part = brio_svg_part(&style, "shape", parent, NULL);
            brio_svg_set(&style, part, "outline", (brio_value)BRIO_OUTLINE(placed));
            brio_svg_set_word(&style, part, "fill_rule", rules, brio_svg_choice(&style, SVG_CLIP_RULE, rules));
            brio_svg_set_color(&style, part, (brio_color){0});
            brio_svg_set_flag(&style, part, "clip");
        }
    }
    brio_outline_release(own);
    brio_outline_release(placed);
    return part;
}

/* The definition to which a property refers. Those that refer to each other count as nested. */
static svg_element *open_target(const svg_style *user, svg_property property, svg_tag tag, svg_style *style) {
    svg_element *target = brio_svg_target(user, user->values[property], tag);
    if (!target || !brio_svg_descend(user)) return NULL;
    brio_svg_define(user, target, style);
    target->open = true;
    return target;
}

static void close_target(const svg_style *user, svg_element *target) {
    target->open = false;
    user->document->depth--;
}

uint32_t brio_svg_build_clip(const svg_style *style, uint32_t parent, brio_rect box) {
    svg_style own;
    svg_element *path = open_target(style, SVG_CLIPPED_BY, SVG_CLIP_PATH, &own);
    if (!path) return parent;
    own.clipping = true;
    if (brio_svg_has(&own, SVG_CLIPPED_BY)) parent = brio_svg_build_clip(&own, parent, box);
    brio_transform to_user = brio_svg_transform(&own, own.values[SVG_TRANSFORM]);
    if (brio_svg_is_relative(path, "clipPathUnits", false))
        to_user = brio_svg_then(brio_svg_across(brio_svg_has_area(box) ? box : (brio_rect){0}), to_user);
    uint32_t part = build_cut(own, to_user, parent);
    if (!part) {
        const uint32_t mask = brio_svg_part(style, "group", parent, NULL);
        brio_svg_build_children(&own, brio_svg_group(style, mask, to_user));
        brio_svg_set_mask(style, part = brio_svg_part(style, "group", parent, NULL), mask);
    }
    close_target(style, path);
    return part;
}

void brio_svg_build_mask(const svg_style *style, uint32_t part, brio_rect box) {
    svg_style own;
    svg_element *mask = open_target(style, SVG_MASKED_BY, SVG_MASK, &own);
    if (!mask) return;
    const bool relative = brio_svg_is_relative(mask, "maskUnits", true);
    const uint32_t picture =
        brio_svg_cut_region(style, part, brio_svg_region(&own, relative, box, (brio_rect){-0.1, -0.1, 1.2, 1.2}));
    const bool stretched = brio_svg_is_relative(mask, "maskContentUnits", false);
    brio_svg_build_children(&own, stretched ? brio_svg_group(style, picture, brio_svg_across(box)) : picture);
    if (brio_svg_has(&own, SVG_MASKED_BY)) brio_svg_build_mask(&own, picture, box);
    brio_svg_set_mask(style, part, picture);
    brio_svg_set_word(style, part, "mask.mode", "alpha luma", !brio_svg_choice(&own, SVG_MASK_TYPE, "luminance alpha"));
    close_target(style, mask);
}
