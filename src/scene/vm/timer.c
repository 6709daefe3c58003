#include "scene/vm/timer.h"

#include <math.h>

#define STEPS_PER_SECOND 5e7 /* without a clock; a desktop processor of today does 2 to 30 times 10^7 */

/* In steps. A clock costs as much as a hundred of them, but one step can also be a slow call. So the interval grows
 * while the readings come quickly. */
#define SHORTEST_INTERVAL 256
#define LONGEST_INTERVAL 16384
#define QUICK 0.005 /* seconds */

int64_t brio_restart_timer(script_timer *timer) {
    *timer = (script_timer){.last_reading = (double)NAN, .interval = SHORTEST_INTERVAL};
    return timer->interval;
}

int64_t brio_read_timer(script_timer *timer, const brio_host *host, int64_t steps_left) {
    double spent = (double)(timer->interval - steps_left) / STEPS_PER_SECOND;
    if (host->clock) {
        double now = host->clock(host->user);
        spent = now > timer->last_reading ? now - timer->last_reading : 0;
        timer->last_reading = now;
    }
    /* To read the clock around each call would cost as much as a small call. So an interval that has drawing or
     * decoding in it counts only as much as a quick one. */
    double certain = host->clock && timer->interrupted ? fmin(spent, QUICK) : spent;
    timer->seconds += certain;
    timer->doubtful += spent - certain;
    timer->interrupted = false;
    if (timer->interval < LONGEST_INTERVAL) timer->interval *= 2;
    if (spent > QUICK) timer->interval = SHORTEST_INTERVAL;
    return timer->interval;
}

void brio_resume_timer(script_timer *timer, const brio_host *host) {
    timer->last_reading = host->clock(host->user);
    timer->interrupted = false;
}
