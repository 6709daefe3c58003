#include "assets/svg/build.h"

brio_rect brio_svg_build_text(const svg_style *style, uint32_t parent, const char *name, uint32_t *top) {
    (void)parent, (void)name, (void)top;
    brio_svg_warn(style->document, style->element, "text is not drawn; convert it to outlines");
    return SVG_NO_BOX;
}

void brio_svg_release_fonts(svg_document *document) {
    (void)document;
}
