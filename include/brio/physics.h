/* Rigid bodies for nodes, on Chipmunk2D. This is the optional library brio_physics. Bodies live in the scene's space,
 * whatever their nodes' parents: so do all the points and vectors here, except those of a shape. */
#ifndef BRIO_PHYSICS_H
#define BRIO_PHYSICS_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_BODIES 16384      /* in one world */
#define BRIO_MAX_BODY_PACE 100     /* times the world's, of the clock of a body that moves */
#define BRIO_MAX_CONTACTS 250000   /* pairs of bodies that overlap at one time; more end the advance */
#define BRIO_MAX_BODY_POINTS 12    /* of a polygon */
#define BRIO_MAX_BODY_PIECES 65536 /* convex polygons and segments, from one node's outline */
#define BRIO_MIN_BODY_SIZE 0.01    /* units across, after scaling */
#define BRIO_MAX_BODY_SIZE 1e6
#define BRIO_MAX_BODY_SPEED 1e5 /* units per second along each axis, and degrees per second; none gets faster */
#define BRIO_MAX_BODY_REACH 1e8 /* units from 0 along each axis; none gets further */

typedef struct brio_physics brio_physics;

typedef struct brio_physics_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* for the bodies; Chipmunk takes its own buffers from the C library */
} brio_physics_desc;
#define BRIO_PHYSICS_DESC(...) ((brio_physics_desc){.struct_size = sizeof(brio_physics_desc), __VA_ARGS__})

/* Adds the component "body" and the system "physics", at BRIO_ORDER_PHYSICS. It costs nothing while there are no
 * bodies. The world owns *out, and destroys it. Once for a world, and not while that is being advanced. */
BRIO_API brio_result brio_physics_add(brio_world *world, const brio_physics_desc *desc, brio_physics **out,
                                      brio_error *error);

/* Units per second squared. It is {0, 900} at first. */
BRIO_API brio_result brio_physics_set_gravity(brio_physics *physics, brio_vec2 gravity, brio_error *error);
BRIO_API brio_vec2 brio_physics_gravity(const brio_physics *physics);

typedef enum brio_body_type {
    BRIO_BODY_DYNAMIC = 0,  /* it moves its node; setting the node's x, y or rotation puts it there */
    BRIO_BODY_STATIC = 1,   /* it stays with its node, but does not carry other bodies if that moves */
    BRIO_BODY_KINEMATIC = 2 /* it follows its node, and pushes and carries other bodies as it moves */
} brio_body_type;

typedef enum brio_body_shape {
    BRIO_BODY_AUTO =
        0, /* a polygon, a circle or a box if there are points, a radius or a side; else the node's shape */
    BRIO_BODY_BOX = 1,
    BRIO_BODY_CIRCLE = 2, /* one that is stretched when it is added becomes a polygon */
    BRIO_BODY_POLYGON = 3
} brio_body_shape;

/* A contact between two bodies, as one of them sees it. In on_separate the numbers are all 0. */
typedef struct brio_contact {
    brio_world *world;
    brio_entity entity;
    brio_entity other; /* in on_separate it may have been destroyed, which also ends a contact */
    brio_vec2 point;
    brio_vec2 normal; /* of length 1, from the other towards this one: {0, -1} for one that lands on a floor */
    double speed;     /* at which they met, along the normal; 0 or more */
} brio_contact;

/* It runs after the tick's step, and may create and destroy any entity and any body. A failure ends the advance. */
typedef brio_result brio_contact_function(void *user, const brio_contact *contact, brio_error *error);

typedef struct brio_body_desc {
    uint32_t struct_size;
    int32_t type;  /* brio_body_type */
    int32_t shape; /* brio_body_shape */
    /* In the node's space, so they scale with it. A box or a circle lies around the middle of the node's picture, and
     * 0 means that picture's size. The shape follows when the node's size or scale changes. */
    double width, height, radius;
    const brio_vec2 *points; /* around a convex polygon, either way, measured from the node's x and y */
    size_t point_count;
    double mass;       /* 0 means 1, unless there is a density */
    double density;    /* mass per square unit, in place of `mass` */
    double friction;   /* 0 means 0.6; a contact uses the geometric mean of the two bodies' */
    double elasticity; /* 0 to 1, the share of its speed that a bounce keeps; the greater of two counts */
    double drag;       /* per second: left alone, its velocity and its spin shrink as exp(-drag * t) */
    bool frictionless;
    bool sensor;         /* it reports contacts, and others pass through it */
    bool fixed_rotation; /* nothing that hits it turns it */
    brio_vec2 velocity;  /* of a dynamic body at first */
    double spin;
    /* Each is optional. The older body of the two is told first. A body is not told of one that has gone meanwhile,
     * and is told once of the end of each contact that it saw begin, unless it goes itself. */
    brio_contact_function *on_collide, *on_separate;
    void *user;
} brio_body_desc;
#define BRIO_BODY_DESC(...) ((brio_body_desc){.struct_size = sizeof(brio_body_desc), __VA_ARGS__})

/* Gives a node a body, in place of any that it had. The body goes with the node. */
BRIO_API brio_result brio_body_add(brio_physics *physics, brio_entity entity, const brio_body_desc *desc,
                                   brio_error *error);
/* It is no error if the node has none. */
BRIO_API brio_result brio_body_remove(brio_physics *physics, brio_entity entity, brio_error *error);
BRIO_API bool brio_has_body(const brio_physics *physics, brio_entity entity);

/* A body as of the last tick. Bodies have no past, so a signal's function must not depend on this. */
typedef struct brio_body_state {
    int32_t type;       /* brio_body_type */
    double mass;        /* infinite unless it is dynamic */
    brio_vec2 velocity; /* of its centre, in units per second */
    double spin;        /* degrees per second */
} brio_body_state;

BRIO_API brio_result brio_body_get(const brio_physics *physics, brio_entity entity, brio_body_state *out,
                                   brio_error *error);

/* These four are for dynamic bodies. */
BRIO_API brio_result brio_body_set_velocity(brio_physics *physics, brio_entity entity, brio_vec2 velocity,
                                            brio_error *error);
BRIO_API brio_result brio_body_set_spin(brio_physics *physics, brio_entity entity, double spin, brio_error *error);
/* Adds impulse / mass to the velocity at once. `at` is the point that is hit; NULL means the centre. */
BRIO_API brio_result brio_body_impulse(brio_physics *physics, brio_entity entity, brio_vec2 impulse,
                                       const brio_vec2 *at, brio_error *error);
/* Accelerates it by force / mass during the next step, which is one tick long. Forces add up. */
BRIO_API brio_result brio_body_force(brio_physics *physics, brio_entity entity, brio_vec2 force, const brio_vec2 *at,
                                     brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
