/* SVG's numbers and path data, for the reader of whole files. */
#ifndef BRIO_VECTOR_PATH_DATA_H
#define BRIO_VECTOR_PATH_DATA_H

#include "vector/builder.h"

/* Moves *at past a number, which may have an exponent, if one starts there. */
bool brio_scan_svg_number(const char **at, const char *end, double *out);

/* After a failure the builder has all that came before the fault. `on_segment` is optional. */
brio_result brio_read_path_data(brio_builder *builder, const char *text, size_t length,
                                void (*on_segment)(void *user, const brio_builder *builder), void *user,
                                brio_error *error);

#endif
