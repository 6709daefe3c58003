/* A runtime's templates, whose slots are names in double braces. */
#ifndef APP_PACK_TEMPLATE_H
#define APP_PACK_TEMPLATE_H

#include "pack/runtime.h"

/* Appends the template of that name, with each mark replaced by its value, which is already fit for its place. */
brio_result template_fill(const runtime *with, const char *name, const char *const *marks, const buffer *values,
                          size_t count, buffer *out, brio_error *error);

#endif
