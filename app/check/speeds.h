/* The nodes that move fastest on the screen. */
#ifndef APP_CHECK_SPEEDS_H
#define APP_CHECK_SPEEDS_H

#include "check/findings.h"
#include "check/tracing.h"

#define MAX_RUNNERS 5

typedef struct fast_node {
    label node;
    double speed;   /* the most pixels that it moves in a frame */
    double time;    /* of that frame */
    double feather; /* pixels */
    bool takes_feather;
} fast_node;

typedef struct ranking {
    fast_node items[MAX_RUNNERS]; /* the fastest first; nodes from one line share an entry */
    size_t count;
} ranking;

/* What is kept from one frame to the next. All zero is an empty one. */
typedef struct speedometer {
    tracing now, before, earlier;
    brio_vec2 *scrolls[2]; /* of the pans, for each span of `now` and of `before` */
    size_t scroll_capacity[2];
} speedometer;

/* Call it for each frame in turn, with the world advanced to it. */
brio_result speeds_measure(speedometer *self, brio_world *world, const brio_frame_desc *frame, double fps, ranking *out,
                           brio_error *error);
void speeds_release(speedometer *self);

#endif
