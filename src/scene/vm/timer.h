/* How long Lua has run in one load, tick, frame or call: by the host's clock, or else by its steps. */
#ifndef BRIO_SCENE_VM_TIMER_H
#define BRIO_SCENE_VM_TIMER_H

#include <brio/scene.h>

typedef struct script_timer {
    double seconds;
    double doubtful;     /* further seconds, of which some or all were not Lua's */
    double last_reading; /* of the clock; NaN before the first */
    int64_t interval;    /* the steps from one reading to the next */
    bool interrupted;    /* something else than Lua has run since the last reading */
    bool exact;          /* the clock is also read whenever Lua is entered and left */
} script_timer;

/* Both return the steps until the next reading. `steps_left` is what remains of the last such number. */
int64_t brio_restart_timer(script_timer *timer);
int64_t brio_read_timer(script_timer *timer, const brio_host *host, int64_t steps_left);
/* For an exact one, as Lua is entered. */
void brio_resume_timer(script_timer *timer, const brio_host *host);

#endif
