#include "formats/frame_rate.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_TERM 1e6    /* so that its product with a frame's number is exact */
#define SHORT_DECIMAL 9 /* digits */
#define ALL_DIGITS 17

typedef struct fraction {
    double frames, seconds;
} fraction;

/* By continued fractions. A rate that is no fraction of small terms is given over 1. */
static fraction fraction_of(double fps) {
    fraction before = {0, 1}, last = {1, 0};
    for (double rest = fps;;) {
        double whole = floor(rest);
        fraction next = {whole * last.frames + before.frames, whole * last.seconds + before.seconds};
        if (!(next.frames <= MAX_TERM && next.seconds <= MAX_TERM)) return (fraction){fps, 1};
        if (next.frames / next.seconds == fps) return next;
        before = last;
        last = next;
        rest = 1 / (rest - whole);
    }
}

double frame_time(int64_t frame, double fps) {
    fraction rate = fraction_of(fps);
    return (double)frame * rate.seconds / rate.frames;
}

int frame_rate_digits(double fps, int least) {
    int digits = least;
    for (; digits < ALL_DIGITS; digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*g", digits, fps);
        if (strtod(text, NULL) == fps) break;
    }
    return digits;
}

frame_rate_text frame_rate_spell(double fps) {
    frame_rate_text out;
    fraction rate = fraction_of(fps);
    int digits = frame_rate_digits(fps, SHORT_DECIMAL);
    if (digits > SHORT_DECIMAL && rate.seconds > 1) {
        (void)snprintf(out.text, sizeof out.text, "%.0f/%.0f", rate.frames, rate.seconds);
    } else {
        (void)snprintf(out.text, sizeof out.text, "%.*g", digits, fps);
    }
    return out;
}
