#ifndef BRIO_BASE_UTF8_H
#define BRIO_BASE_UTF8_H

#include <brio/base.h>

/* Fails, naming the first bad byte, unless `string` is well-formed UTF-8. */
brio_result brio_check_utf8(const char *name, const char *string, brio_error *error);

#endif
