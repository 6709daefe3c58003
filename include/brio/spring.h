/* A damped spring in one dimension, in closed form: it can be asked for any time, in any order. */
#ifndef BRIO_SPRING_H
#define BRIO_SPRING_H

#include <brio/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_spring_desc {
    uint32_t struct_size;
    double frequency; /* Hz of the undamped spring, from 1e-6 to 1e6; 0 means 2 */
    double damping;   /* a ratio from 1e-6 to 1e6: 1 is critical, and under 1 overshoots; 0 means 0.6 */
    double precision; /* it lands once it stays within this fraction of its swing; from 1e-12 to 0.5; 0 means 0.001 */
} brio_spring_desc;
#define BRIO_SPRING_DESC(...) ((brio_spring_desc){.struct_size = sizeof(brio_spring_desc), __VA_ARGS__})

/* A plain value that owns nothing: copy it and read it freely, but change it only through the calls below.
 *
 * The swing is the farthest that a flight is ever from its target. The flight is the exact solution until it can no
 * longer leave `precision` of the swing, and then what is left fades out smoothly. */
typedef struct brio_spring {
    double frequency, damping, precision;
    double time, position, velocity; /* of the last launch */
    double target;
    double fade_time;
    /* From then on the position is exactly the target and the velocity is 0. It is finite, and 0 before any launch. */
    double rest_time;
} brio_spring;

/* At rest at `position`, at all times. A NULL descriptor means the defaults. */
BRIO_API brio_result brio_spring_init(brio_spring *spring, const brio_spring_desc *desc, double position,
                                      brio_error *error);

/* Replaces the flight. At `time` the position and the velocity, in units per second, are exactly those given; before
 * it the spring stands still at that position. All four numbers must be within 1e100 of 0. */
BRIO_API brio_result brio_spring_launch(brio_spring *spring, double time, double position, double velocity,
                                        double target, brio_error *error);

/* Launches from its own position and velocity at `time`, so that neither jumps. A spring that is already on its way
 * to `target` keeps its flight, and so lands even if this is called every frame. */
BRIO_API brio_result brio_spring_retarget(brio_spring *spring, double time, double target, brio_error *error);

BRIO_API double brio_spring_position(const brio_spring *spring, double time);
/* The derivative of the position, in the fade too. */
BRIO_API double brio_spring_velocity(const brio_spring *spring, double time);

#ifdef __cplusplus
}
#endif

#endif
