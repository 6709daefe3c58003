#include "assets/svg/svg.h"

void brio_import_svg(brio_importer *importer, const char *text, size_t size) {
    (void)text, (void)size;
    brio_import_fail(importer, BRIO_ERROR_FILE, "SVG files cannot be read");
}
