/* `brio reference`: the scene language's manual, generated from the table of properties. */
#ifndef APP_REFERENCE_REFERENCE_H
#define APP_REFERENCE_REFERENCE_H

#include <brio/base.h>

#include <stdio.h>

/* Writes the Markdown reference page or, with `definitions`, the definitions for the Lua language server. */
brio_result reference_write(FILE *out, bool definitions, brio_error *error);

#endif
