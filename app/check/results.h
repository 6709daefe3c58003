/* All that a check has found, and the three forms in which it is given. */
#ifndef APP_CHECK_RESULTS_H
#define APP_CHECK_RESULTS_H

#include "check/smoothness.h"
#include "native/output.h"

typedef struct check_results {
    const char *path;
    frame_range range;
    double loop; /* 0 for none */
    bool blurred;
    findings seams, impure;
    smoothness change;
} check_results;

/* results.c: both write to standard output. */
void check_print(const check_results *found);
brio_result check_print_json(const check_results *found, brio_error *error);

/* plot.c: a PNG. It is not yet committed. */
brio_result check_plot(const check_results *found, output *sink, brio_error *error);

#endif
