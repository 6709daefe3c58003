/* The edge of what an outline fills, without the parts of its contours that lie inside it. */
#ifndef BRIO_VECTOR_UNITING_H
#define BRIO_VECTOR_UNITING_H

#include <brio/outline.h>

/* For closed contours under the nonzero rule; curves stay curves. The work grows with the square of the segments, so it
 * is meant for a few letters at a time. *out is the same outline, retained, if nothing overlaps, if it has thousands of
 * segments, or if the parts that are left do not meet. */
brio_result brio_outline_unite(brio_outline *outline, brio_outline **out, brio_error *error);

#endif
