/* Chipmunk's space, and the limits that keep its numbers finite. */
#include "physics/physics.h"

#include "base/number.h"

#include <string.h>

#define OVERLAP_ALLOWED 0.1 /* units; with none, a resting contact would come and go */
#define OVERLAP_LEFT 1e-9   /* the share of any more than that which is left after a second */
#define ITERATIONS 16

static cpBB bounds_of(void *shape) {
    return cpShapeGetBB(shape);
}

static cpVect velocity_of(void *shape) {
    return cpBodyGetVelocity(cpShapeGetBody(shape));
}

static cpBool is_arbiter_of(const void *pair, const void *element) {
    const cpShape *const *shapes = pair;
    const cpArbiter *arbiter = element;
    return (shapes[0] == arbiter->a && shapes[1] == arbiter->b) || (shapes[0] == arbiter->b && shapes[1] == arbiter->a);
}

/* In place of cpSpaceInit, which in a build with assertions, as Debian's is, writes a greeting to standard output: that
 * is where a host may be sending frames. cpSpaceDestroy undoes it.
 *
 * Nothing sleeps, because a body that wakes inside a sensor would be reported to leave it and to enter it again. */
void brio_space_open(cpSpace *space) {
    const cpSpace empty = {.iterations = ITERATIONS,
                           .damping = 1,
                           .sleepTimeThreshold = HUGE_VAL,
                           .collisionSlop = OVERLAP_ALLOWED,
                           .collisionBias = OVERLAP_LEFT,
                           .collisionPersistence = 3};
    memcpy(space, &empty, sizeof empty);
    cpArray **const arrays[] = {&space->dynamicBodies,      &space->staticBodies,     &space->rousedBodies,
                                &space->sleepingComponents, &space->constraints,      &space->arbiters,
                                &space->pooledArbiters,     &space->allocatedBuffers, &space->postStepCallbacks};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) *arrays[i] = cpArrayNew(0);
    space->staticShapes = cpBBTreeNew(bounds_of, NULL);
    space->dynamicShapes = cpBBTreeNew(bounds_of, space->staticShapes);
    cpBBTreeSetVelocityFunc(space->dynamicShapes, velocity_of);
    space->cachedArbiters = cpHashSetNew(0, is_arbiter_of);
    space->collisionHandlers = cpHashSetNew(0, NULL); /* it stays empty, so nothing is compared */
    cpBodySetType(cpBodyInit(&space->_staticBody, 0, 0), CP_BODY_TYPE_STATIC);
    cpSpaceSetStaticBody(space, &space->_staticBody);
}

static cpVect clamp_vector(cpVect vector, double limit) {
    return cpv(brio_clamp(vector.x, -limit, limit), brio_clamp(vector.y, -limit, limit));
}

cpVect brio_within_reach(cpVect point) {
    return clamp_vector(point, BRIO_MAX_BODY_REACH);
}

void brio_solid_set_motion(cpBody *solid, cpVect velocity, double radians_per_second) {
    const double most = BRIO_MAX_BODY_SPEED * BRIO_RADIANS;
    solid->v = clamp_vector(velocity, BRIO_MAX_BODY_SPEED);
    solid->w = brio_clamp(radians_per_second, -most, most);
}

void brio_solid_move(cpBody *solid, cpFloat step) {
    brio_solid_set_motion(solid, solid->v, solid->w);
    /* Far enough out, a shape's corners would round to one point. */
    cpVect ahead = cpvadd(solid->p, cpvmult(cpvadd(solid->v, solid->v_bias), step));
    if (!cpveql(ahead, brio_within_reach(ahead))) solid->v = solid->v_bias = cpvzero;
    cpBodyUpdatePosition(solid, step);
}
