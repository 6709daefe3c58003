/* The root of an SVG file, and its size. */
#include "assets/svg/svg.h"

#include "assets/svg/build.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

/* A percentage is of a page that there is not, so it counts as no size. */
static double side_of(const svg_style *root, const char *name) {
    const char *text = brio_svg_attribute(root->element, name);
    return text && !strchr(text, '%') ? brio_svg_length(root, text, SVG_X, (double)NAN) : (double)NAN;
}

static brio_vec2 size_of(const svg_style *root) {
    brio_vec2 size = {side_of(root, "width"), side_of(root, "height")};
    brio_rect view;
    if (brio_svg_view_box(root->element, &view)) {
        if (isnan(size.x)) size.x = isnan(size.y) ? view.width : size.y * view.width / view.height;
        if (isnan(size.y)) size.y = size.x * view.height / view.width;
    } else if (isnan(size.x) || isnan(size.y)) {
        svg_style probe = *root;
        probe.measuring = true;
        view = brio_svg_build_children(&probe, 0);
        if (isnan(size.x)) size.x = view.x + view.width > 0 ? view.x + view.width : root->viewport.x;
        if (isnan(size.y)) size.y = view.y + view.height > 0 ? view.y + view.height : root->viewport.y;
    }
    return size;
}

static void build_root(svg_document *document) {
    const svg_style page = {document, .viewport = {300, 150}, .font_size = 16, .scale = 1};
    svg_style root;
    brio_svg_inherit(&page, document->root, &root);
    const brio_vec2 size = size_of(&root);
    if (!(brio_min(size.x, size.y) >= 1 / SVG_LARGEST && brio_max(size.x, size.y) <= SVG_LARGEST)) {
        brio_import_fail(brio_svg_at(document, document->root), BRIO_ERROR_FILE,
                         "its size is %g by %g; both must be above 0", size.x, size.y);
        return;
    }
    document->importer->made->graphic.size = root.viewport = size;
    const char *background = root.values[root.values[SVG_BACKGROUND_COLOR] ? SVG_BACKGROUND_COLOR : SVG_BACKGROUND];
    const brio_color color = background ? brio_svg_color(&root, background, NULL) : (brio_color){0};
    if (color.a > 0) brio_svg_rect(&root, 0, (brio_rect){0, 0, size.x, size.y}, color);
    root = page;
    root.viewport = size;
    brio_svg_build(&root, document->root, 0);
}

void brio_import_svg(brio_importer *importer, const char *text, size_t size) {
    svg_document document = {importer, importer->allocator, .weight = 1, .text = text, .size = size};
    importer->made->graphic.kind = "svg";
    brio_svg_parse(&document);
    if (importer->result == BRIO_OK) brio_svg_cascade(&document);
    if (importer->result == BRIO_OK) build_root(&document);
    brio_svg_release_fonts(&document);
    brio_svg_release(&document);
}
