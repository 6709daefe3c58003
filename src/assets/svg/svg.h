/* SVG. */
#ifndef BRIO_ASSETS_SVG_SVG_H
#define BRIO_ASSETS_SVG_SVG_H

#include "assets/graphic/importer.h"

/* The text is inflated, and has a zero byte after it. */
void brio_import_svg(brio_importer *importer, const char *text, size_t size);

#endif
