/* Chipmunk's space, how bodies move in it, and the limits that keep its numbers finite. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

_Static_assert(CP_VERSION_MAJOR == 7 && CP_VERSION_MINOR == 0, "compare brio_space_open with this cpSpaceInit");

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
 * is where a host may be sending frames. Nothing turns the greeting off, and to redirect the stream meanwhile would
 * lose what the host's other threads write. cpSpaceDestroy undoes this.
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
    for (size_t i = 0; i < BRIO_COUNT(arrays); i++) *arrays[i] = cpArrayNew(0);
    space->staticShapes = cpBBTreeNew(bounds_of, NULL);
    space->dynamicShapes = cpBBTreeNew(bounds_of, space->staticShapes);
    cpBBTreeSetVelocityFunc(space->dynamicShapes, velocity_of);
    space->cachedArbiters = cpHashSetNew(0, is_arbiter_of);
    space->collisionHandlers = cpHashSetNew(0, NULL); /* it stays empty, so nothing is compared */
    cpBodySetType(cpBodyInit(&space->_staticBody, 0, 0), CP_BODY_TYPE_STATIC);
    cpSpaceSetStaticBody(space, &space->_staticBody);
}

static cpCollisionID count_neighbour(void *shape, void *other, cpCollisionID id, void *count) {
    if (cpShapeGetBody(shape) != cpShapeGetBody(other) && cpBBIntersects(cpShapeGetBB(shape), cpShapeGetBB(other)))
        ++*(size_t *)count;
    return id;
}

/* A body enters the space on its first tick. Before that, bodies that a scene has yet to position may all lie in one
 * place, and the space would keep a record of each pair. Its pieces enter with their indices' bits reversed, since in a
 * row they would make Chipmunk's tree of boxes a list. */
size_t brio_space_insert(cpSpace *space, brio_body *body) {
    if (!body->solid.space) cpSpaceAddBody(space, &body->solid);
    body->was_teleported = false;
    size_t count = 0, shapes = brio_body_shape_count(body), span = 1;
    while (span < shapes) span *= 2;
    for (size_t i = 0; i < span; i++) {
        size_t index = 0;
        for (size_t bit = 1; bit < span; bit *= 2) index = 2 * index + ((i & bit) != 0);
        if (index >= shapes) continue;
        cpShape *shape = brio_body_shape_at(body, index);
        if (shape->space) {
            cpSpaceReindexShape(space, shape);
        } else {
            cpSpaceAddShape(space, shape);
        }
        cpSpatialIndexQuery(space->dynamicShapes, shape, shape->bb, count_neighbour, &count);
        if (body->desc.type != BRIO_BODY_STATIC)
            cpSpatialIndexQuery(space->staticShapes, shape, shape->bb, count_neighbour, &count);
    }
    return count;
}

static bool solid_stays(const void *solid) {
    return !((const brio_body *)cpBodyGetUserData(solid))->gone;
}

static bool arbiter_stays(const void *element) {
    const cpArbiter *arbiter = element;
    return solid_stays(arbiter->body_a) && solid_stays(arbiter->body_b);
}

static void keep_only(cpArray *array, bool (*stays)(const void *)) {
    int kept = 0;
    for (int i = 0; i < array->num; i++) {
        if (stays(array->arr[i])) array->arr[kept++] = array->arr[i];
    }
    array->num = kept;
}

static cpBool keep_arbiter(void *element, void *user) {
    cpArbiter *arbiter = element;
    cpSpace *space = user;
    if (arbiter_stays(arbiter)) return cpTrue;
    const cpCollisionHandler *handler = arbiter->handler;
    if (arbiter->state != CP_ARBITER_STATE_CACHED) handler->separateFunc(arbiter, space, handler->userData);
    cpArbiterUnthread(arbiter);
    cpArrayPush(space->pooledArbiters, arbiter);
    return cpFalse;
}

/* In place of cpSpaceRemoveShape and cpSpaceRemoveBody, which go through all contacts and bodies for each one. */
void brio_space_remove(cpSpace *space, brio_body *gone) {
    keep_only(space->arbiters, arbiter_stays);
    cpHashSetFilter(space->cachedArbiters, keep_arbiter, space);
    keep_only(space->dynamicBodies, solid_stays);
    keep_only(space->staticBodies, solid_stays);
    for (; gone; gone = gone->next_gone) {
        cpSpatialIndex *index = gone->desc.type == BRIO_BODY_STATIC ? space->staticShapes : space->dynamicShapes;
        for (size_t i = 0; i < brio_body_shape_count(gone); i++) {
            cpShape *shape = brio_body_shape_at(gone, i);
            if (shape->space) cpSpatialIndexRemove(index, shape, shape->hashid);
        }
    }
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

static cpVect acceleration_of(const brio_body *body) {
    cpVect pushed = cpvadd(cpvmult(cpSpaceGetGravity(body->solid.space), body->share * body->share),
                           cpvmult(body->force, body->solid.m_inv * body->share));
    return cpvsub(pushed,
                  cpvmult(body->solid.v, brio_min(body->desc.drag * body->share, 1 / body->solid.space->curr_dt)));
}

void brio_solid_orient(cpBody *solid) {
    const cpVect axis = cpv(brio_cos(solid->a), brio_sin(solid->a));
    solid->transform = cpTransformNew(axis.x, axis.y, -axis.y, axis.x, solid->p.x, solid->p.y);
}

void brio_solid_move(cpBody *solid, cpFloat step) {
    brio_body *body = cpBodyGetUserData(solid);
    brio_solid_set_motion(solid, solid->v, solid->w);
    /* Chipmunk moves a body at the velocity that the step begins with, so a flight would lag behind its parabola, and a
     * ball would bounce higher than it fell from. The bias counts for this step alone. */
    if (body->desc.type == BRIO_BODY_DYNAMIC && !body->pressed) {
        cpVect mean = cpvadd(solid->v, cpvmult(acceleration_of(body), step / 2));
        solid->v_bias = cpvadd(solid->v_bias, cpvsub(clamp_vector(mean, BRIO_MAX_BODY_SPEED), solid->v));
    }
    body->pressed = false;
    /* Far enough out, a shape's corners would round to one point. */
    cpVect ahead = cpvadd(solid->p, cpvmult(cpvadd(solid->v, solid->v_bias), step));
    if (!cpveql(ahead, brio_within_reach(ahead))) solid->v = solid->v_bias = cpvzero;
    cpBodyUpdatePosition(solid, step);
    brio_solid_orient(solid);
}

/* Chipmunk forgets a force after one of its steps, and a tick has several. */
void brio_solid_accelerate(cpBody *solid, cpVect gravity, cpFloat damping, cpFloat step) {
    const brio_body *body = cpBodyGetUserData(solid);
    solid->f = cpvmult(body->force, body->share);
    solid->t = body->torque * body->share;
    if (body->desc.drag > 0) damping = brio_exp(-body->desc.drag * body->share * step);
    cpBodyUpdateVelocity(solid, cpvmult(gravity, body->share * body->share), damping, step);
    brio_solid_set_motion(solid, solid->v, solid->w);
}
