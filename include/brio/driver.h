/* What gives a property its value, for tools that explain a scene. */
#ifndef BRIO_DRIVER_H
#define BRIO_DRIVER_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brio_driver_type {
    BRIO_DRIVER_CONSTANT = 0, /* also for a property that is unset, or that its kind computes */
    BRIO_DRIVER_KEYS = 1,
    BRIO_DRIVER_FUNCTION = 2,
    BRIO_DRIVER_TWEEN = 3
} brio_driver_type;

/* What it points to expires when the world is next changed or advanced. */
typedef struct brio_driver {
    brio_driver_type type;
    bool live;                 /* it was set after the world was authored, and so does not repeat with the loop */
    double period;             /* seconds after which keys or a tween repeat, there and back with yoyo; else 0 */
    const brio_signal *signal; /* the keys or the function; else NULL */
    const char *source;        /* where a function is written; may be NULL */
} brio_driver;

BRIO_API brio_result brio_driver_of(brio_world *world, brio_entity entity, const char *name, double time,
                                    brio_driver *out, brio_error *error);

/* A property that a function drives. */
typedef struct brio_function_use {
    brio_entity entity;
    const char *property; /* the name in its kind's table */
    const char *source;   /* as in brio_driver */
    double since;         /* when it got the function; minus infinity if it was authored */
} brio_function_use;

/* Visits each at the world's present time, and calls none of the functions. `visit` may not change the world. */
BRIO_API brio_result brio_world_functions(brio_world *world,
                                          brio_result (*visit)(void *user, const brio_function_use *use,
                                                               brio_error *error),
                                          void *user, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
