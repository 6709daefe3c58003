#include "assets/lottie/lottie.h"

void brio_import_lottie(brio_importer *importer, const char *bytes, size_t size) {
    (void)bytes, (void)size;
    brio_import_fail(importer, BRIO_ERROR_FILE, "Lottie files cannot be read");
}
