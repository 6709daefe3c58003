#include "export/progress.h"

#include "native/clock.h"
#include "native/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 20
#define LINE_WIDTH 79
#define UPDATE_SECONDS 0.1

/* A line that wraps could not be drawn over. */
static int line_width(void) {
    int columns = process_terminal_columns();
    return columns > 0 && columns <= LINE_WIDTH ? columns - 1 : LINE_WIDTH;
}

static void show(const progress *bar, double now) {
    char filled[BAR_WIDTH + 1] = {0}, timing[32] = "", line[2 * LINE_WIDTH];
    for (int i = 0; i < BAR_WIDTH; i++) filled[i] = i < bar->done * BAR_WIDTH / bar->total ? '#' : '-';
    double spent = now - bar->began;
    if (bar->done == bar->total) {
        (void)snprintf(timing, sizeof timing, " in %.1f s", spent);
    } else if (bar->done > 0) {
        double left = spent * (double)(bar->total - bar->done) / (double)bar->done;
        (void)snprintf(timing, sizeof timing, ", %.0f s left", left);
    }
    (void)snprintf(line, sizeof line, "%-9s [%s] %3d%%  %" PRId64 "/%" PRId64 " frames%s", bar->activity, filled,
                   (int)(bar->done * 100 / bar->total), bar->done, bar->total, timing);
    int width = line_width();
    dprintf(STDERR_FILENO, "\r%-*.*s", width, width, line); /* stderr would escape the carriage return */
}

progress progress_begin(const char *activity, int64_t total) {
    double now = clock_seconds();
    progress bar = {total > 1 && isatty(STDERR_FILENO), activity, .total = total, .began = now, .showed = now};
    if (bar.visible) show(&bar, now);
    return bar;
}

void progress_step(progress *bar) {
    bar->done++;
    double now = clock_seconds();
    if (!bar->visible || now - bar->showed < UPDATE_SECONDS) return;
    bar->showed = now;
    show(bar, now);
}

void progress_end(const progress *bar) {
    if (!bar->visible) return;
    show(bar, clock_seconds());
    fputc('\n', stderr);
}
