/* The physics system: nodes to bodies, a step, bodies to nodes, and then the callbacks. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <brio/system.h>

/* A tick is cut into steps no longer than this allows, so that a low tick rate makes nothing soft or leaky. */
#define STEPS_PER_SECOND 240
#define USUAL_GRAVITY 900
#define MAX_GRAVITY 1e7

typedef struct pass {
    brio_physics *physics;
    const brio_tick *tick;
    brio_result (*each)(struct pass *self, brio_body *body, brio_error *error);
    int depth, deepest;
    double slowest, fastest; /* the paces of the bodies that move */
} pass;

static brio_result visit_bodies(void *user, const brio_batch *batch, brio_error *error) {
    pass *current = user;
    brio_body *const *bodies = batch->values[0];
    for (size_t i = 0; i < batch->count; i++) BRIO_TRY(current->each(current, bodies[i], error));
    return BRIO_OK;
}

static brio_result run_pass(pass *current, brio_error *error) {
    const brio_physics *physics = current->physics;
    return brio_query(physics->world,
                      &BRIO_QUERY_DESC(.with = {physics->component}, .visit = visit_bodies, .user = current), error);
}

/* Puts where the body's node was made before the message. */
static brio_result blame(const pass *current, const brio_body *body, brio_result result, brio_error *error) {
    brio_value source;
    brio_result found = brio_get(current->physics->world, body->entity, "source", current->tick->time, &source, NULL);
    bool known = found == BRIO_OK && source.type == BRIO_TYPE_STRING && source.as.string[0];
    return known ? brio_within(error, result, source.as.string) : result;
}

static brio_result too_many_contacts(const pass *current, const brio_body *body, brio_error *error) {
    brio_fail(error, BRIO_ERROR_LIMIT, "body: more than %d pairs of bodies overlap at %g s; spread them out",
              BRIO_MAX_CONTACTS, current->tick->time);
    return blame(current, body, BRIO_ERROR_LIMIT, error);
}

static brio_result read_pace(pass *current, brio_body *body, brio_error *error) {
    body->pace = brio_clock_pace(current->physics->world, body->entity);
    body->share = 1;
    if (body->desc.type == BRIO_BODY_STATIC) return BRIO_OK;
    current->slowest = brio_min(current->slowest, body->pace);
    current->fastest = brio_max(current->fastest, body->pace);
    if (body->pace <= BRIO_MAX_BODY_PACE) return BRIO_OK;
    brio_fail(error, BRIO_ERROR_LIMIT, "body: its clock runs at %g times the world's pace; the limit is %d", body->pace,
              BRIO_MAX_BODY_PACE);
    return blame(current, body, BRIO_ERROR_LIMIT, error);
}

static brio_result read_node(pass *current, brio_body *body, brio_error *error) {
    const brio_tick *tick = current->tick;
    BRIO_TRY(read_pace(current, body, error));
    BRIO_TRY(body->desc.type == BRIO_BODY_KINEMATIC
                 ? brio_body_follow_node(current->physics, body, tick->time, tick->step, error)
                 : brio_body_read_node(current->physics, body, tick->time, error));
    body->stepped = true;
    if (body->desc.type == BRIO_BODY_DYNAMIC && body->depth > current->deepest) current->deepest = body->depth;
    if (!body->was_teleported) return BRIO_OK;
    brio_physics *physics = current->physics;
    BRIO_TRY(brio_grow(&physics->allocator, &physics->teleported, &physics->teleported_capacity,
                       physics->teleported_count + 1, sizeof(void *), error));
    physics->teleported[physics->teleported_count++] = body;
    return BRIO_OK;
}

/* In a shuffled order: Chipmunk never balances its tree of boxes, and a row entered from end to end makes it a list. */
static brio_result insert_teleported(const pass *current, brio_error *error) {
    brio_physics *physics = current->physics;
    for (size_t neighbours = 0; physics->teleported_count > 0;) {
        brio_body **drawn = &physics->teleported[brio_hash(0, physics->teleported_count) % physics->teleported_count];
        brio_body *body = *drawn;
        *drawn = physics->teleported[--physics->teleported_count];
        /* Counted here too, because a step cannot be stopped, and n bodies in one place make n * n / 2 contacts. */
        neighbours += brio_space_insert(&physics->space, body);
        if (neighbours > BRIO_MAX_CONTACTS) return too_many_contacts(current, body, error);
    }
    return BRIO_OK;
}

static brio_result run_step(const pass *current, double step, brio_error *error) {
    cpSpace *space = &current->physics->space;
    current->physics->round++;
    cpSpaceStep(space, step);
    if (cpHashSetCount(space->cachedArbiters) <= BRIO_MAX_CONTACTS) return BRIO_OK;
    const cpArray *moving = space->dynamicBodies; /* every contact has one of these */
    return too_many_contacts(current, cpBodyGetUserData(moving->arr[moving->num - 1]), error);
}

static brio_result slow_down(pass *current, brio_body *body, brio_error *error) {
    (void)error;
    if (body->desc.type != BRIO_BODY_STATIC && body->pace < current->fastest)
        brio_body_slow_down(body, body->pace / current->fastest);
    return BRIO_OK;
}

static brio_result speed_up(pass *current, brio_body *body, brio_error *error) {
    (void)current, (void)error;
    if (body->share < 1) brio_body_speed_up(body);
    return BRIO_OK;
}

/* While all bodies are paused there is no step at all, so even their contacts go on exactly. */
static brio_result run_steps(pass *current, brio_error *error) {
    if (current->slowest == HUGE_VAL) current->fastest = 1; /* there are only static ones */
    if (current->fastest == 0) return BRIO_OK;
    bool mixed = current->slowest < current->fastest;
    current->each = slow_down;
    brio_result result = mixed ? run_pass(current, error) : BRIO_OK;
    double seconds = current->tick->step * current->fastest;
    int steps = (int)brio_max(ceil(seconds * STEPS_PER_SECOND - 1e-6), 1);
    for (int i = 0; i < steps && result == BRIO_OK; i++) result = run_step(current, seconds / steps, error);
    current->each = speed_up;
    if (mixed) (void)run_pass(current, NULL);
    return result;
}

static brio_result write_node(pass *current, brio_body *body, brio_error *error) {
    if (body->desc.type != BRIO_BODY_DYNAMIC || body->depth != current->depth) return BRIO_OK;
    body->force = cpvzero;
    body->torque = 0;
    return brio_body_write_node(current->physics, body, current->tick->time, error);
}

static brio_result run_tick(void *user, const brio_tick *tick, brio_error *error) {
    brio_physics *physics = user;
    pass current = {physics, tick, read_node, .slowest = HUGE_VAL};
    brio_bodies_sweep(physics);
    physics->teleported_count = 0; /* a failed tick may have left some */
    BRIO_TRY(run_pass(&current, error));
    BRIO_TRY(insert_teleported(&current, error));
    BRIO_TRY(run_steps(&current, error));
    /* Parents first: where a node is in its parent depends on where that has just been put. */
    current.each = write_node;
    for (; current.depth <= current.deepest; current.depth++) BRIO_TRY(run_pass(&current, error));
    return brio_contacts_tell(physics, error);
}

static double due(void *user, const brio_world *world) {
    (void)world;
    const brio_physics *physics = user;
    return physics->body_count > 0 ? 0 : HUGE_VAL;
}

static void release(void *user) {
    brio_physics *physics = user;
    brio_allocator allocator = physics->allocator;
    brio_bodies_sweep(physics);
    cpSpaceDestroy(&physics->space);
    brio_free(&allocator, physics->teleported);
    brio_free(&allocator, physics->touches);
    brio_free(&allocator, physics);
}

static brio_result register_component(void *user, brio_world *world, brio_error *error) {
    brio_physics *physics = user;
    const brio_component_desc component =
        BRIO_COMPONENT_DESC(.name = "body", .size = sizeof(brio_body *), .release = brio_body_release, .user = physics);
    return brio_component_register(world, &component, &physics->component, error);
}

brio_result brio_physics_add(brio_world *world, const brio_physics_desc *desc, brio_physics **out, brio_error *error) {
    *out = NULL;
    brio_physics_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "physics", error));
    if (brio_component_find(world, "body").number) {
        return BRIO_INVALID(error, "physics: the world has a component \"body\" already; add physics only once");
    }
    brio_physics *physics = brio_allocate(&given.allocator, 1, sizeof *physics);
    if (!physics) return BRIO_NO_MEMORY(error);
    physics->world = world;
    physics->allocator = given.allocator;
    brio_space_open(&physics->space);
    cpSpaceSetGravity(&physics->space, cpv(0, USUAL_GRAVITY));
    brio_contacts_open(physics);
    const brio_system_desc system =
        BRIO_SYSTEM_DESC(.name = "physics", .order = BRIO_ORDER_PHYSICS, .tick = run_tick, .due = due,
                         .release = release, .user = physics, .init = register_component);
    brio_result result = brio_system_add(world, &system, error);
    if (result != BRIO_OK) {
        release(physics);
        return result;
    }
    *out = physics;
    return BRIO_OK;
}

brio_result brio_physics_set_gravity(brio_physics *physics, brio_vec2 gravity, brio_error *error) {
    BRIO_TRY(brio_within(error, brio_check_vector("gravity's", gravity, MAX_GRAVITY, error), "physics"));
    cpSpaceSetGravity(&physics->space, cpv(gravity.x, gravity.y));
    return BRIO_OK;
}

brio_vec2 brio_physics_gravity(const brio_physics *physics) {
    cpVect gravity = cpSpaceGetGravity(&physics->space);
    return (brio_vec2){gravity.x, gravity.y};
}
