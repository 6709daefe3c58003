/* A progress bar on standard error, if that is a terminal. */
#ifndef APP_EXPORT_PROGRESS_H
#define APP_EXPORT_PROGRESS_H

#include <brio/base.h>

typedef struct progress {
    bool visible;
    const char *activity;
    int64_t done, total;  /* frames */
    double began, showed; /* readings of the clock */
} progress;

progress progress_begin(const char *activity, int64_t total);
void progress_step(progress *bar);
/* Leaves the cursor on a new line, however far the work came. */
void progress_end(const progress *bar);

#endif
