/* Markers, such as arrowheads, at the vertices of an outline. */
#include "assets/svg/build.h"
#include "vector/outline.h"
#include "vector/path_data.h"

#include <math.h>
#include <string.h>

static void build_marker(const svg_style *user, svg_property which, brio_vec2 place, double heading, uint32_t parent) {
    svg_element *marker = brio_svg_has(user, which) ? brio_svg_target(user, user->values[which], SVG_MARKER) : NULL;
    if (!marker) return;
    svg_style style;
    brio_svg_define(user, marker, &style);
    style.context = user;
    const brio_rect rect = {0, 0, brio_svg_size(&style, "markerWidth", SVG_X, 3),
                            brio_svg_size(&style, "markerHeight", SVG_Y, 3)};
    if (!(brio_min(rect.width, rect.height) >= 1 / SVG_LARGEST)) return;
    const char *orient = brio_svg_attribute(marker, "orient");
    const int follows = brio_svg_word(orient, "auto auto-start-reverse");
    if (follows < 0 && !brio_svg_next_angle(&orient, &heading)) heading = 0;
    if (follows == 1 && which == SVG_MARKER_START) heading += 180;
    const bool fixed = brio_svg_word(brio_svg_attribute(marker, "markerUnits"), "userSpaceOnUse") == 0;
    const double scale = fixed ? 1 : brio_svg_length(user, user->values[SVG_STROKE_WIDTH], SVG_DIAGONAL, 1);
    const brio_transform fit = brio_svg_enter_viewport(&style, rect);
    const brio_vec2 tip = brio_transform_point(
        &fit, (brio_vec2){brio_svg_size(&style, "refX", SVG_X, 0), brio_svg_size(&style, "refY", SVG_Y, 0)});
    parent = brio_svg_group(
        user, parent,
        brio_svg_then(brio_svg_move(-tip.x, -tip.y), brio_transform_make(place, heading, (brio_vec2){scale, scale})));
    marker->open = true;
    brio_svg_build_children(&style, brio_svg_group(user, brio_svg_cut_overflow(&style, parent, rect), fit));
    marker->open = false;
}

/* The direction in which a segment sets out or arrives; NaN if it goes nowhere. */
static double heading_of(const brio_cursor *segment, bool at_end) {
    const brio_vec2 *to = brio_cursor_to(segment);
    const bool curve = brio_cursor_is_curve(segment);
    const brio_vec2 points[] = {*segment->from, curve ? segment->from[1] : *to, curve ? segment->from[2] : *to, *to};
    for (int i = 1; i < 4; i++) {
        const brio_vec2 way = at_end ? brio_vec_subtract(*to, points[3 - i]) : brio_vec_subtract(points[i], points[0]);
        if (way.x != 0 || way.y != 0) return brio_atan2(way.y, way.x) * (180 / BRIO_PI);
    }
    return (double)NAN;
}

static double between(double in, double out) {
    if (isnan(in) || isnan(out)) return isnan(in) ? isnan(out) ? 0 : out : in;
    return (in + out) / 2 + (fabs(in - out) > 180 ? 180 : 0);
}

static void note_vertex(void *user, const brio_builder *builder) {
    if (builder->verb_count > 0) ((bool *)user)[builder->verb_count - 1] = true;
}

/* An arc is several curves, so not every verb of a path ends at a vertex. NULL if each does. */
static const bool *find_vertices(const svg_style *style, const brio_outline *outline) {
    const char *data = style->element->tag == SVG_PATH ? brio_svg_attribute(style->element, "d") : NULL;
    if (!data || !brio_svg_has(style, SVG_MARKER_MID)) return NULL;
    bool *vertices = brio_svg_allocate(style->document, outline->verb_count);
    brio_builder builder = brio_builder_make(style->document->allocator);
    if (vertices) (void)brio_read_path_data(&builder, data, strlen(data), note_vertex, vertices, NULL);
    if (builder.result != BRIO_OK) brio_import_fail(style->document->importer, builder.result, "out of memory");
    brio_builder_free(&builder);
    return vertices;
}

void brio_svg_build_markers(const svg_style *style, const brio_outline *outline, uint32_t parent) {
    const bool *vertices = find_vertices(style, outline);
    for (size_t i = 0; i < outline->contour_count; i++) {
        const brio_contour *contour = &outline->contours[i];
        brio_cursor segment = brio_cursor_of(outline, contour), each = segment;
        const double first = heading_of(&segment, false);
        double in = (double)NAN;
        for (; contour->closed && each.verb < each.end; brio_cursor_next(&each)) {
            const double arriving = heading_of(&each, true);
            if (!isnan(arriving)) in = arriving;
        }
        build_marker(style, i == 0 ? SVG_MARKER_START : SVG_MARKER_MID, *segment.from, between(in, first), parent);
        while (segment.verb < segment.end && brio_svg_spend(style->document, 8)) {
            const bool is_vertex = !vertices || vertices[segment.verb - outline->verbs];
            const double arriving = heading_of(&segment, true);
            if (!isnan(arriving)) in = arriving;
            brio_cursor_next(&segment);
            const bool ends = segment.verb == segment.end;
            const double out = !ends ? heading_of(&segment, false) : contour->closed ? first : (double)NAN;
            if (is_vertex) {
                build_marker(style, ends && i + 1 == outline->contour_count ? SVG_MARKER_END : SVG_MARKER_MID,
                             *segment.from, between(in, out), parent);
            }
        }
    }
}
