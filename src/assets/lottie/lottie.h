/* Lottie. */
#ifndef BRIO_ASSETS_LOTTIE_LOTTIE_H
#define BRIO_ASSETS_LOTTIE_LOTTIE_H

#include "assets/graphic/importer.h"

/* JSON, or a .lottie archive. */
void brio_import_lottie(brio_importer *importer, const char *bytes, size_t size);

#endif
