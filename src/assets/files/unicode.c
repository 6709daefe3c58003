#include "assets/files/read.h"

#include <utf8proc.h>

char *brio_fold_name(const char *name, bool ignore_case) {
    utf8proc_uint8_t *out;
    utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE;
    if (ignore_case) options |= UTF8PROC_CASEFOLD;
    return utf8proc_map((const utf8proc_uint8_t *)name, 0, &out, options) < 0 ? NULL : (char *)out;
}
