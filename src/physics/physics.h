/* The inside of the physics system. Chipmunk aborts on what it dislikes, so every number is checked or clamped before
 * it gets there. A Chipmunk body stands at its shape's centroid, and is turned but never scaled. */
#ifndef BRIO_PHYSICS_PHYSICS_H
#define BRIO_PHYSICS_PHYSICS_H

#include <brio/clock.h>
#include <brio/component.h>
#include <brio/physics.h>
#include <brio/shape.h>

#include <chipmunk/chipmunk_private.h>

#define BRIO_RADIANS (BRIO_PI / 180) /* in a degree */
#define BRIO_MIN_MASS 1e-6
#define BRIO_MAX_MASS 1e12

/* A node's own properties, in its parent's space. */
typedef struct brio_local {
    brio_entity parent;
    double x, y, rotation;
} brio_local;

/* A node at one time. Its pose is `stretch`, then a turn by `angle`, then a move to `position`. */
typedef struct brio_body_placement {
    brio_local local;
    brio_vec2 position;
    double angle, parent_angle;
    brio_transform stretch;
    brio_rect bounds;
    bool round;
    uint64_t region_hash;
    double time;
} brio_body_placement;

/* A shape at its size in the scene, before it is turned. */
typedef struct brio_body_outline {
    cpVect centre; /* from the node's position */
    double radius; /* of a circle, which has no points */
    int count;
    cpVect points[BRIO_MAX_BODY_POINTS]; /* from the centre */
    double area, moment;                 /* the moment of inertia is for a mass of 1 */
} brio_body_outline;

/* What a body has on its own clock, while it is slowed down for the steps of a faster one. */
typedef struct brio_held_motion {
    cpVect velocity, bias;
    double spin, spin_bias;
    double inverse_mass, inverse_moment;
} brio_held_motion;

enum { BRIO_PIECE_POLYGON, BRIO_PIECE_SEGMENT, BRIO_PIECE_TYPES };

typedef struct brio_piece_list {
    cpShape **items;
    size_t count, capacity;
} brio_piece_list;

/* How many pairs of shapes are in contact, between a body and another. */
typedef struct brio_contact_count {
    uint64_t other; /* its serial */
    size_t count;
} brio_contact_count;

/* The component is a pointer to this, because values move and Chipmunk keeps addresses. */
typedef struct brio_body {
    cpBody solid;
    union {
        cpShape any;
        cpCircleShape circle;
        cpPolyShape polygon;
    } shape;
    brio_piece_list pieces[BRIO_PIECE_TYPES]; /* in place of that, once it has any */
    brio_contact_count *counts;               /* only where one of the two listens, and one has pieces */
    size_t count_count, count_capacity;
    brio_entity entity;
    uint64_t serial;     /* its place in the order of adding, which stands in for its address */
    brio_body_desc desc; /* with the defaults filled in */
    brio_vec2 points[BRIO_MAX_BODY_POINTS];
    bool circular;
    cpVect centre;                 /* its outline's */
    brio_body_placement measured;  /* what its outline was made for */
    brio_body_placement placement; /* as last read; `local` is as last read or written */
    bool stepped;                  /* until then its node may still be arranged */
    bool was_teleported;           /* it has been moved by hand, and the space has not been updated yet */
    bool pressed;                  /* it touched another body in the last step */
    bool gone;                     /* it has been removed, but is still in the space */
    struct brio_body *next_gone;
    int depth;    /* parents above its node */
    double pace;  /* of its clock in this tick */
    double share; /* of the pace of the space's steps; 1 outside them */
    brio_held_motion held;
    cpVect force;
    double torque;
    uint64_t *touching; /* the serials of the bodies whose contacts with it have been reported */
    size_t touching_count, touching_capacity;
} brio_body;

static inline bool brio_body_has_pieces(const brio_body *body) {
    return body->pieces[0].count + body->pieces[1].count > 0;
}

static inline size_t brio_body_shape_count(const brio_body *body) {
    return brio_body_has_pieces(body) ? body->pieces[0].count + body->pieces[1].count : 1;
}

static inline cpShape *brio_body_shape_at(brio_body *body, size_t index) {
    if (!brio_body_has_pieces(body)) return &body->shape.any;
    size_t polygons = body->pieces[0].count;
    return index < polygons ? body->pieces[0].items[index] : body->pieces[1].items[index - polygons];
}

struct brio_physics {
    brio_world *world;
    brio_allocator allocator;
    brio_component component;
    cpSpace space;
    size_t body_count;
    uint64_t bodies_added;
    brio_body *gone;
    brio_body **teleported; /* this tick's */
    size_t teleported_count, teleported_capacity;
    struct brio_contact_note *touches; /* not yet told */
    size_t touch_count, touch_capacity;
    uint64_t round;     /* goes up with each step of the space and each sweep of it */
    bool out_of_memory; /* a contact was lost for lack of memory */
};

/* space.c */
void brio_space_open(cpSpace *space);
/* Updates the space for a teleported body, and returns how many others it may touch there. */
size_t brio_space_insert(cpSpace *space, brio_body *body);
/* Takes out a list of bodies, which must be all that are `gone`, and ends their contacts. */
void brio_space_remove(cpSpace *space, brio_body *gone);
/* The two halves of Chipmunk's step, in its order. */
void brio_solid_move(cpBody *solid, cpFloat step);
void brio_solid_accelerate(cpBody *solid, cpVect gravity, cpFloat damping, cpFloat step);
/* After Chipmunk has moved or turned a body. It takes the C library's sine and cosine, which differ between systems. */
void brio_solid_orient(cpBody *solid);
void brio_solid_set_motion(cpBody *solid, cpVect velocity, double radians_per_second);
cpVect brio_within_reach(cpVect point);

/* bodies.c */
brio_body *brio_body_of(const brio_physics *physics, brio_entity entity); /* NULL if there is none */
void brio_body_release(void *user, brio_entity entity, void *value);
/* Frees the bodies that have been removed since the last sweep. */
void brio_bodies_sweep(brio_physics *physics);
brio_result brio_check_vector(const char *name, brio_vec2 vector, double limit, brio_error *error);

/* outline.c */
brio_result brio_check_polygon(const brio_vec2 *points, size_t count, brio_error *error);
/* Makes the Chipmunk shape for the body's placement, and sets the mass. On failure there is nothing to destroy. */
brio_result brio_body_shape_open(brio_physics *physics, brio_body *body, brio_error *error);
/* Fits the shape to a new size, and returns whether it changed. A size that no body can have leaves it as it is. */
brio_result brio_body_refit(brio_physics *physics, brio_body *body, bool *changed, brio_error *error);
brio_result brio_check_body_size(double size, brio_error *error);
brio_result brio_check_body_reach(cpVect centre, brio_error *error);
/* Sets its centre and its mass. The moment of inertia is for a mass of 1. */
void brio_body_weigh(brio_body *body, cpVect centre, double area, double moment);

/* pieces.c */
/* Makes its pieces, or fits them to its placement. On failure they are as they were. */
brio_result brio_body_fit_pieces(brio_physics *physics, brio_body *body, brio_error *error);
/* Its one shape or its pieces, when they are in no space. */
void brio_body_release_shapes(brio_physics *physics, brio_body *body);

/* seams.c: turns a contact at a seam between two pieces to the body's true surface. False if it is to be ignored. */
bool brio_mend_contact(cpArbiter *arbiter);

/* nodes.c */
brio_result brio_read_placement(brio_world *world, const brio_body *body, double time, brio_body_placement *out,
                                brio_error *error);
/* Puts the body where its placement says. */
void brio_body_place(brio_body *body);
/* Applies the changes that were made to the node of a dynamic or static body. */
brio_result brio_body_read_node(brio_physics *physics, brio_body *body, double time, brio_error *error);
/* Gives a kinematic body the velocity that takes it to its node in the step that ends at `time`. */
brio_result brio_body_follow_node(brio_physics *physics, brio_body *body, double time, double step, brio_error *error);
brio_result brio_body_write_node(brio_physics *physics, brio_body *body, double time, brio_error *error);

/* paces.c: around a tick's steps, for a body whose clock is not the fastest. */
void brio_body_slow_down(brio_body *body, double share);
void brio_body_speed_up(brio_body *body);

/* contacts.c */
void brio_contacts_open(brio_physics *physics);
brio_result brio_contacts_tell(brio_physics *physics, brio_error *error);

#endif
