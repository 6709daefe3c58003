/* How much the pixels change from each frame to the next. */
#ifndef APP_CHECK_SMOOTHNESS_H
#define APP_CHECK_SMOOTHNESS_H

#include "check/speeds.h"
#include <brio/scene.h>

#define HARSH_CHANGE 128 /* levels: over half of the way from black to white */

/* A pixel's change is that of the channel which changes most, in levels of 255. */
typedef struct frame_change {
    double largest;
    double mean;    /* of all pixels */
    double changed; /* how many pixels change at all */
    double harsh;   /* how many change by more than HARSH_CHANGE */
} frame_change;

typedef struct smoothness {
    frame_change *steps; /* from malloc; step k leads from frame k to the next */
    size_t count;
    frame_change overall; /* the largest of any step, and the means of the rest */
    double largest_time;  /* seconds */
    double mean_of_changed;
    ranking fastest;
} smoothness;

typedef struct frame_range {
    brio_frame_desc picture;
    double fps;
    int64_t frames;
    bool wraps; /* the first frame follows the last */
    uint32_t threads;
} frame_range;

/* Free the steps even on failure. */
brio_result smoothness_measure(brio_scene *scene, const frame_range *range, smoothness *out, brio_error *error);

#endif
