/* Lottie. */
#ifndef BRIO_ASSETS_LOTTIE_LOTTIE_H
#define BRIO_ASSETS_LOTTIE_LOTTIE_H

#include "assets/graphic/importer.h"

/* JSON, a .lottie archive, or the manifest of an unpacked one. */
void brio_import_lottie(brio_importer *importer, const char *bytes, size_t size);
/* A .lottie archive as JSON that needs no other file, for a reader that has no libzip. Free the text with free. */
brio_result brio_lottie_unpack(const char *bytes, size_t size, char **text, brio_error *error);

#endif
