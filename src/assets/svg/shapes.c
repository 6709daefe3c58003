/* The outlines of paths and basic shapes, and their fills and strokes. */
#include "assets/svg/build.h"
#include "base/number.h"
#include "vector/path_data.h"

#include <math.h>
#include <string.h>

static void add_path(const svg_style *style, brio_builder *builder) {
    const char *data = brio_svg_attribute(style->element, "d");
    brio_error error;
    if (data && strcmp(data, "none") != 0 &&
        brio_read_path_data(builder, data, strlen(data), NULL, NULL, &error) != BRIO_OK)
        brio_svg_warn(style->document, style->element, "it is drawn only up to a fault: %.200s", error.message);
}

static void add_points(const svg_style *style, brio_builder *builder) {
    const char *at = brio_svg_attribute(style->element, "points");
    size_t count = 0;
    for (brio_vec2 point; brio_svg_next_number(&at, &point.x) && brio_svg_next_number(&at, &point.y);)
        (count++ ? brio_builder_line : brio_builder_move)(builder, point);
    if (at && !brio_scan_end(&at)) brio_svg_refuse(style, at);
    if (count > 1 && style->element->tag == SVG_POLYGON) brio_builder_close(builder);
}

static brio_vec2 point_of(const svg_style *style, const char *x, const char *y, double usual) {
    return (brio_vec2){brio_svg_size(style, x, SVG_X, usual), brio_svg_size(style, y, SVG_Y, usual)};
}

/* One that is missing is as the other. */
static brio_vec2 radii_of(const svg_style *style) {
    const brio_vec2 radii = point_of(style, "rx", "ry", -1);
    return (brio_vec2){brio_max(radii.x < 0 ? radii.y : radii.x, 0), brio_max(radii.y < 0 ? radii.x : radii.y, 0)};
}

static void add_rect(const svg_style *style, brio_builder *builder) {
    const brio_vec2 corner = point_of(style, "x", "y", 0), size = point_of(style, "width", "height", 0);
    if (size.x <= 0 || size.y <= 0) return;
    brio_vec2 radii = radii_of(style);
    const bool round = radii.x > 0 && radii.y > 0;
    radii = round ? (brio_vec2){brio_min(radii.x, size.x / 2), brio_min(radii.y, size.y / 2)} : (brio_vec2){0, 0};
    brio_builder_move(builder, (brio_vec2){corner.x + radii.x, corner.y});
    for (int i = 0; i < (round ? 4 : 3); i++) {
        const brio_vec2 centre = {corner.x + (i < 2 ? size.x - radii.x : radii.x),
                                  corner.y + (i == 1 || i == 2 ? size.y - radii.y : radii.y)};
        const brio_vec2 out = brio_direction(90 * i - 90);
        brio_builder_line(builder, (brio_vec2){centre.x + out.x * radii.x, centre.y + out.y * radii.y});
        if (round) brio_builder_arc(builder, centre, radii, 90 * i - 90, 90);
    }
    brio_builder_close(builder);
}

static void add_ellipse(const svg_style *style, brio_builder *builder) {
    const double radius = brio_svg_size(style, "r", SVG_DIAGONAL, 0);
    const brio_vec2 centre = point_of(style, "cx", "cy", 0);
    const brio_vec2 radii = style->element->tag == SVG_CIRCLE ? (brio_vec2){radius, radius} : radii_of(style);
    if (radii.x <= 0 || radii.y <= 0) return;
    brio_builder_move(builder, (brio_vec2){centre.x + radii.x, centre.y});
    brio_builder_arc(builder, centre, radii, 0, 360);
    brio_builder_close(builder);
}

static void add_line(const svg_style *style, brio_builder *builder) {
    brio_builder_move(builder, point_of(style, "x1", "y1", 0));
    brio_builder_line(builder, point_of(style, "x2", "y2", 0));
}

brio_outline *brio_svg_outline(const svg_style *style) {
    static void (*const adders[])(const svg_style *, brio_builder *) = {add_path, add_rect,   add_ellipse, add_ellipse,
                                                                        add_line, add_points, add_points};
    svg_element *element = style->element;
    if (element->tag > SVG_POLYGON) return NULL;
    brio_outline *outline = brio_outline_retain(element->outline);
    if (!outline) {
        brio_builder builder = brio_builder_make(style->document->allocator);
        brio_error error;
        adders[element->tag](style, &builder);
        if (!brio_import_check(style->document->importer, brio_builder_finish(&builder, &outline, &error), &error)) {
            brio_outline_release(outline);
            return NULL;
        }
        /* The others may have lengths that depend on where they are used. */
        if (element->tag == SVG_PATH || element->tag >= SVG_POLYLINE) element->outline = brio_outline_retain(outline);
    }
    const size_t verbs = brio_outline_read(outline).verb_count;
    if (verbs > 0 && brio_svg_spend(style->document, style->measuring ? 1 : 4 * (double)verbs)) return outline;
    brio_outline_release(outline);
    return NULL;
}

static void set_dashes(const svg_style *style, uint32_t part, const brio_outline *outline, double unit) {
    if (!brio_svg_has(style, SVG_STROKE_DASHARRAY)) return;
    const char *at = style->values[SVG_STROKE_DASHARRAY];
    const double stated = brio_svg_size(style, "pathLength", SVG_X, 0), length = brio_outline_length(outline);
    if (stated > 1 / SVG_LARGEST) unit = length / stated;
    double dashes[BRIO_MAX_DASH_LENGTHS], period = 0;
    size_t count = 0;
    while (count < BRIO_MAX_DASH_LENGTHS / 2 && brio_svg_next_length(style, &at, SVG_DIAGONAL, &dashes[count])) {
        if (dashes[count] < 0) break;
        period += dashes[count++] *= unit;
    }
    const bool too_fine = period > 0 && length / period * (double)count > BRIO_MAX_DASHES / 2.0;
    if (*at || too_fine) brio_svg_refuse(style, style->values[SVG_STROKE_DASHARRAY]);
    if (*at || too_fine || !(period > 0) || !brio_svg_spend(style->document, length / period * (double)count)) return;
    brio_vec2 pairs[BRIO_MAX_DASH_LENGTHS / 2];
    const size_t pair_count = count % 2 ? count : count / 2;
    for (size_t i = 0; i < pair_count; i++) pairs[i] = (brio_vec2){dashes[2 * i % count], dashes[(2 * i + 1) % count]};
    brio_svg_set(style, part, "stroke.dash", (brio_value)BRIO_PAIRS(pairs, pair_count));
    const double offset = brio_svg_length(style, style->values[SVG_STROKE_DASHOFFSET], SVG_DIAGONAL, 0);
    if (offset != 0) brio_svg_set_number(style, part, "stroke.dash_offset", offset * unit);
}

static void set_stroke(const svg_style *style, uint32_t part, const brio_outline *outline, double width) {
    static const char caps[] = "butt round square", joins[] = "miter round bevel miter-clip arcs";
    const bool fixed = brio_svg_word(style->values[SVG_VECTOR_EFFECT], "non-scaling-stroke") == 0;
    const double unit = fixed ? brio_clamp(1 / style->scale, 0, SVG_LARGEST) : 1;
    const int join = brio_svg_choice(style, SVG_STROKE_LINEJOIN, joins);
    if (join > 2) brio_svg_refuse(style, style->values[SVG_STROKE_LINEJOIN]);
    brio_svg_set_number(style, part, "stroke.width", width * unit);
    brio_svg_set_word(style, part, "stroke.cap", caps, brio_svg_choice(style, SVG_STROKE_LINECAP, caps));
    brio_svg_set_word(style, part, "stroke.join", joins, join > 2 ? 0 : join);
    const double limit = brio_svg_number(style, style->values[SVG_STROKE_MITERLIMIT], 4);
    if (limit != 4 && limit >= 1) brio_svg_set_number(style, part, "stroke.miter_limit", limit);
    set_dashes(style, part, outline, unit);
}

enum { FILL, STROKE, MARKERS, LAYERS };

/* Those that paint-order does not name follow in their usual order. */
static void order_layers(const char *text, int order[LAYERS]) {
    static const char *const names[] = {"fill", "stroke", "markers"};
    ptrdiff_t places[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        const char *found = text ? strstr(text, names[i]) : NULL;
        places[i] = found ? found - text : INT32_MAX - LAYERS + i;
    }
    for (int i = 0; i < LAYERS; i++) order[(places[(i + 1) % 3] < places[i]) + (places[(i + 2) % 3] < places[i])] = i;
}

static uint32_t add_shape(const svg_style *style, brio_outline *outline, uint32_t parent, const char *name) {
    const uint32_t part = brio_svg_part(style, "shape", parent, name);
    brio_svg_set(style, part, "outline", (brio_value)BRIO_OUTLINE(outline));
    return part;
}

/* One node can show a fill, then a stroke, then its children. In any other order, what comes later is a child. */
uint32_t brio_svg_build_outline(const svg_style *style, brio_outline *outline, brio_rect box, uint32_t parent,
                                const char *name) {
    if (style->measuring || brio_svg_word(style->values[SVG_VISIBILITY], "hidden collapse") >= 0) return 0;
    const svg_tag tag = style->element->tag;
    const double width = brio_svg_length(style, style->values[SVG_STROKE_WIDTH], SVG_DIAGONAL, 1);
    brio_value paints[2] = {BRIO_COLOR(1, 1, 1, 1)};
    if (!style->clipping) paints[FILL] = tag == SVG_LINE ? paints[STROKE] : brio_svg_paint(style, SVG_FILL, box);
    if (!style->clipping && width > 0) paints[STROKE] = brio_svg_paint(style, SVG_STROKE, box);
    const bool marked = !style->clipping && (tag == SVG_PATH || (tag >= SVG_LINE && tag <= SVG_POLYGON)) &&
                        (brio_svg_has(style, SVG_MARKER_START) || brio_svg_has(style, SVG_MARKER_MID) ||
                         brio_svg_has(style, SVG_MARKER_END));
    int order[LAYERS] = {FILL, STROKE, MARKERS}, last = -1;
    order_layers(style->values[SVG_PAINT_ORDER], order);
    uint32_t top = 0, part = 0;
    for (int i = 0; i < LAYERS; i++) {
        const int layer = order[i];
        if (layer == MARKERS ? !marked : paints[layer].type == BRIO_TYPE_NONE) continue;
        if (layer == MARKERS) {
            if (!top) top = brio_svg_part(style, "group", parent, name);
            brio_svg_build_markers(style, outline, top);
        } else {
            if (last != FILL) part = add_shape(style, outline, top ? top : parent, top ? NULL : name);
            if (!top) top = part;
            brio_svg_set(style, part, layer == FILL ? "color" : "stroke.color", paints[layer]);
            if (paints[layer].type == BRIO_TYPE_PAINT) brio_paint_release(paints[layer].as.paint);
        }
        if (layer == STROKE) set_stroke(style, part, outline, width);
        if (layer == FILL && tag <= SVG_POLYGON) {
            static const char rules[] = "nonzero evenodd";
            const int rule = brio_svg_choice(style, style->clipping ? SVG_CLIP_RULE : SVG_FILL_RULE, rules);
            brio_svg_set_word(style, part, "fill_rule", rules, rule);
        }
        last = layer;
    }
    /* An unpainted shape with a name is a guide, which a scene may paint or follow. */
    if (!top && name) brio_svg_set_color(style, top = add_shape(style, outline, parent, name), (brio_color){0});
    return top;
}
