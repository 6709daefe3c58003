/* All that a check has found, and the three forms in which it is given. */
#ifndef APP_CHECK_VERDICT_H
#define APP_CHECK_VERDICT_H

#include "check/smoothness.h"
#include "posix/output.h"

typedef struct verdict {
    const char *path;
    footage clip;
    double loop; /* 0 for none */
    bool blurred;
    findings seams, impure;
    smoothness change;
} verdict;

/* verdict.c: both write to standard output. */
void verdict_print(const verdict *found);
brio_result verdict_print_json(const verdict *found, brio_error *error);

/* plot.c: a PNG. It is not yet committed. */
brio_result verdict_plot(const verdict *found, output *sink, brio_error *error);

#endif
