/* The frame clock: from a noisy timer to even steps of time, and a limiter. It reads no timer and never sleeps. */
#ifndef BRIO_FRAME_CLOCK_H
#define BRIO_FRAME_CLOCK_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_frame_clock brio_frame_clock;

typedef struct brio_frame_clock_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    double refresh_rate; /* hertz, if frames wait for the display; 0 if they do not. It may be off by a hertz. */
    double max_fps;      /* 0 for no cap */
    double max_step;     /* seconds; the rest of a longer stall is dropped. 0 means 0.25. */
} brio_frame_clock_desc;
#define BRIO_FRAME_CLOCK_DESC(...) ((brio_frame_clock_desc){.struct_size = sizeof(brio_frame_clock_desc), __VA_ARGS__})

BRIO_API brio_result brio_frame_clock_create(const brio_frame_clock_desc *desc, brio_frame_clock **out,
                                             brio_error *error);
/* For another display, or when vsync is switched. No time is lost. The descriptor's allocator is ignored. */
BRIO_API brio_result brio_frame_clock_update(brio_frame_clock *clock, const brio_frame_clock_desc *desc,
                                             brio_error *error);
BRIO_API void brio_frame_clock_destroy(brio_frame_clock *clock);

/* Call it as each frame begins, with the timer's reading in seconds. It returns how far to advance: whole refresh
 * periods when the timer is near them, and in sum within one period of the timer. The first step is 0, as is one for a
 * reading that goes back or is not finite. */
BRIO_API double brio_frame_clock_step(brio_frame_clock *clock, double now);
/* Call it once after each frame is presented, and sleep for the seconds that it returns. That holds the cap, and holds
 * a display that only pretends to wait to 3% above its rate. Under a real vsync with no lower cap it is 0. */
BRIO_API double brio_frame_clock_delay(brio_frame_clock *clock, double now);
/* Call it after a pause or a load. The next step is then 0, as the first is. */
BRIO_API void brio_frame_clock_restart(brio_frame_clock *clock);

#ifdef __cplusplus
}
#endif

#endif
