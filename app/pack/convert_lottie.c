/* A .lottie is a zip, which the web runtime cannot open. */
#include "pack/convert.h"

#include "assets/lottie/lottie.h"

#include <stdlib.h>
#include <string.h>

brio_result convert_lottie(const buffer *file, buffer *out, brio_error *error) {
    char *text;
    if (file->size < 4 || memcmp(file->bytes, "PK\3\4", 4) != 0) return BRIO_OK;
    brio_result result = brio_lottie_unpack(file->bytes, file->size, &text, error);
    if (result != BRIO_OK) return result == BRIO_ERROR_MEMORY ? result : BRIO_OK; /* it is another kind of archive */
    buffer_add_text(out, text);
    free(text);
    return BRIO_OK;
}
