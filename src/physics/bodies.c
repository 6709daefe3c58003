/* Adding, removing and pushing bodies. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

#define USUAL_FRICTION 0.6
#define MAX_FRICTION 100
#define MAX_DRAG 1000
#define MAX_PUSH 1e18 /* an impulse or a force; more than the heaviest body can use */

brio_result brio_check_vector(const char *name, brio_vec2 vector, double limit, brio_error *error) {
    brio_result result = brio_check_range("x", vector.x, -limit, limit, error);
    if (result == BRIO_OK) result = brio_check_range("y", vector.y, -limit, limit, error);
    if (result != BRIO_OK && error) brio_fail(error, result, "%s %s", name, error->message);
    return result;
}

static brio_result check_spin(double spin, brio_error *error) {
    return brio_check_range("spin", spin, -BRIO_MAX_BODY_SPEED, BRIO_MAX_BODY_SPEED, error);
}

static brio_result check_if_given(const char *name, double value, double low, double high, brio_error *error) {
    return value == 0 ? BRIO_OK : brio_check_range(name, value, low, high, error);
}

static brio_result settle_shape(brio_body_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("shape", desc->shape, BRIO_BODY_AUTO, BRIO_BODY_POLYGON, error));
    BRIO_TRY(brio_check_range("width", desc->width, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("height", desc->height, 0, HUGE_VAL, error));
    BRIO_TRY(brio_check_range("radius", desc->radius, 0, HUGE_VAL, error));
    static const char *const names[] = {"", "box", "circle", "polygon"};
    const char *const fields[] = {"", desc->width > 0 ? "width" : "height", "radius", "points"};
    const bool given[] = {false, desc->width > 0 || desc->height > 0, desc->radius > 0, desc->point_count > 0};
    for (int32_t shape = BRIO_BODY_POLYGON; shape > BRIO_BODY_AUTO; shape--) {
        if (!given[shape]) continue;
        if (desc->shape == BRIO_BODY_AUTO) desc->shape = shape;
        if (desc->shape == shape) continue;
        return BRIO_INVALID(error, "%s is for a %s, but the shape is a %s", fields[shape], names[shape],
                            names[desc->shape]);
    }
    return desc->shape == BRIO_BODY_POLYGON ? brio_check_polygon(desc->points, desc->point_count, error) : BRIO_OK;
}

/* Checks a descriptor, and fills in its defaults. */
static brio_result settle(brio_body_desc *desc, brio_error *error) {
    BRIO_TRY(brio_check_range("type", desc->type, BRIO_BODY_DYNAMIC, BRIO_BODY_KINEMATIC, error));
    BRIO_TRY(settle_shape(desc, error));
    BRIO_TRY(check_if_given("mass", desc->mass, BRIO_MIN_MASS, BRIO_MAX_MASS, error));
    BRIO_TRY(check_if_given("density", desc->density, 1e-9, 1e9, error));
    BRIO_TRY(brio_check_range("friction", desc->friction, 0, MAX_FRICTION, error));
    BRIO_TRY(brio_check_range("elasticity", desc->elasticity, 0, 1, error));
    BRIO_TRY(brio_check_range("drag", desc->drag, 0, MAX_DRAG, error));
    BRIO_TRY(brio_check_vector("velocity's", desc->velocity, BRIO_MAX_BODY_SPEED, error));
    BRIO_TRY(check_spin(desc->spin, error));
    if (desc->mass > 0 && desc->density > 0) return BRIO_INVALID(error, "it has a mass and a density; give only one");
    if (desc->frictionless && desc->friction > 0) {
        return BRIO_INVALID(error, "friction is %.10g; it must be 0 if the body is frictionless", desc->friction);
    }
    if (desc->type != BRIO_BODY_DYNAMIC && (desc->velocity.x != 0 || desc->velocity.y != 0 || desc->spin != 0)) {
        return BRIO_INVALID(error, "only a dynamic body takes a velocity or a spin; move this one's node instead");
    }
    if (desc->mass == 0) desc->mass = 1;
    if (desc->friction == 0 && !desc->frictionless) desc->friction = USUAL_FRICTION;
    return BRIO_OK;
}

static brio_result build(brio_physics *physics, brio_body *body, brio_error *error) {
    static const cpBodyType types[] = {CP_BODY_TYPE_DYNAMIC, CP_BODY_TYPE_STATIC, CP_BODY_TYPE_KINEMATIC};
    brio_body_desc *desc = &body->desc;
    if (desc->point_count > 0) memcpy(body->points, desc->points, desc->point_count * sizeof *body->points);
    desc->points = body->points;
    BRIO_TRY(brio_read_placement(physics->world, body, brio_world_now(physics->world), &body->placement, error));
    cpBody *solid = cpBodyInit(&body->solid, 1, 1);
    cpBodySetType(solid, types[desc->type]);
    cpBodySetUserData(solid, body);
    cpBodySetPositionUpdateFunc(solid, brio_solid_move);
    cpBodySetVelocityUpdateFunc(solid, brio_solid_accelerate);
    brio_solid_set_motion(solid, cpv(desc->velocity.x, desc->velocity.y), desc->spin * BRIO_RADIANS);
    BRIO_TRY(brio_body_shape_open(physics, body, error));
    brio_body_place(body);
    return brio_attach(physics->world, body->entity, physics->component, &body, error);
}

static void free_body(brio_physics *physics, brio_body *body) {
    brio_body_release_shapes(physics, body);
    brio_free(&physics->allocator, body->counts);
    brio_free(&physics->allocator, body->touching);
    brio_free(&physics->allocator, body);
}

brio_result brio_body_add(brio_physics *physics, brio_entity entity, const brio_body_desc *desc, brio_error *error) {
    brio_body_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "body", error));
    BRIO_TRY(brio_within(error, settle(&given, error), "body"));
    if (entity.bits == brio_world_scene(physics->world).bits || entity.bits == brio_world_camera(physics->world).bits) {
        return BRIO_INVALID(error, "body: only a node can have one");
    }
    if (physics->body_count >= BRIO_MAX_BODIES && !brio_has_body(physics, entity)) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "body: a world has %d bodies at most", BRIO_MAX_BODIES);
    }
    brio_body *body = brio_allocate(&physics->allocator, 1, sizeof *body);
    if (!body) return BRIO_NO_MEMORY(error);
    body->entity = entity;
    body->desc = given;
    brio_result result = build(physics, body, error);
    if (result != BRIO_OK) {
        free_body(physics, body);
        return result == BRIO_ERROR_SCRIPT ? result : brio_within(error, result, "body");
    }
    body->serial = ++physics->bodies_added;
    physics->body_count++;
    return BRIO_OK;
}

void brio_body_release(void *user, brio_entity entity, void *value) {
    (void)entity;
    brio_physics *physics = user;
    brio_body *body = *(brio_body **)value;
    physics->body_count--;
    if (!body->solid.space) {
        free_body(physics, body);
        return;
    }
    body->gone = true;
    body->next_gone = physics->gone;
    physics->gone = body;
}

void brio_bodies_sweep(brio_physics *physics) {
    if (!physics->gone) return;
    physics->round++;
    brio_space_remove(&physics->space, physics->gone);
    while (physics->gone) {
        brio_body *body = physics->gone;
        physics->gone = body->next_gone;
        free_body(physics, body);
    }
}

brio_result brio_body_remove(brio_physics *physics, brio_entity entity, brio_error *error) {
    return brio_within(error, brio_detach(physics->world, entity, physics->component, error), "body");
}

brio_body *brio_body_of(const brio_physics *physics, brio_entity entity) {
    brio_body *const *value = brio_component_of(physics->world, entity, physics->component);
    return value ? *value : NULL;
}

bool brio_has_body(const brio_physics *physics, brio_entity entity) {
    return brio_body_of(physics, entity) != NULL;
}

static brio_result find_body(const brio_physics *physics, brio_entity entity, brio_body **out, brio_error *error) {
    *out = brio_body_of(physics, entity);
    if (*out) return BRIO_OK;
    if (brio_alive(physics->world, entity)) return BRIO_INVALID(error, "body: the entity has none");
    return BRIO_FAIL(error, BRIO_ERROR_STALE, "body: the entity has been destroyed");
}

static brio_result find_dynamic(const brio_physics *physics, brio_entity entity, const char *what, brio_body **out,
                                brio_error *error) {
    BRIO_TRY(find_body(physics, entity, out, error));
    if ((*out)->desc.type == BRIO_BODY_DYNAMIC) return BRIO_OK;
    return BRIO_INVALID(error, "body: it is %s, and only a dynamic body takes %s; move its node instead",
                        (*out)->desc.type == BRIO_BODY_STATIC ? "static" : "kinematic", what);
}

brio_result brio_body_get(const brio_physics *physics, brio_entity entity, brio_body_state *out, brio_error *error) {
    brio_body *body;
    BRIO_TRY(find_body(physics, entity, &body, error));
    cpBody solid = body->solid;
    brio_solid_set_motion(&solid, solid.v, solid.w); /* as the next step will, so that what is read can be set */
    double spin = brio_clamp(solid.w / BRIO_RADIANS, -BRIO_MAX_BODY_SPEED, BRIO_MAX_BODY_SPEED);
    *out = (brio_body_state){body->desc.type, solid.m, {solid.v.x, solid.v.y}, spin};
    return BRIO_OK;
}

brio_result brio_body_set_velocity(brio_physics *physics, brio_entity entity, brio_vec2 velocity, brio_error *error) {
    brio_body *body;
    BRIO_TRY(find_dynamic(physics, entity, "a velocity", &body, error));
    BRIO_TRY(brio_within(error, brio_check_vector("velocity's", velocity, BRIO_MAX_BODY_SPEED, error), "body"));
    brio_solid_set_motion(&body->solid, cpv(velocity.x, velocity.y), body->solid.w);
    return BRIO_OK;
}

brio_result brio_body_set_spin(brio_physics *physics, brio_entity entity, double spin, brio_error *error) {
    brio_body *body;
    BRIO_TRY(find_dynamic(physics, entity, "a spin", &body, error));
    BRIO_TRY(brio_within(error, check_spin(spin, error), "body"));
    brio_solid_set_motion(&body->solid, body->solid.v, spin * BRIO_RADIANS);
    return BRIO_OK;
}

/* How much a push at a point turns the body. */
static brio_result find_moment(brio_physics *physics, brio_body *body, const char *name, brio_vec2 push,
                               const brio_vec2 *at, double *out, brio_error *error) {
    *out = 0;
    BRIO_TRY(brio_within(error, brio_check_vector(name, push, MAX_PUSH, error), "body"));
    if (!at) return BRIO_OK;
    BRIO_TRY(brio_within(error, brio_check_vector("the point's", *at, BRIO_MAX_BODY_REACH, error), "body"));
    /* The node may have been moved since the last step. */
    BRIO_TRY(brio_body_read_node(physics, body, brio_world_now(physics->world), error));
    *out = cpvcross(cpvsub(cpv(at->x, at->y), body->solid.p), cpv(push.x, push.y));
    return BRIO_OK;
}

brio_result brio_body_impulse(brio_physics *physics, brio_entity entity, brio_vec2 impulse, const brio_vec2 *at,
                              brio_error *error) {
    brio_body *body;
    double moment;
    BRIO_TRY(find_dynamic(physics, entity, "an impulse", &body, error));
    BRIO_TRY(find_moment(physics, body, "the impulse's", impulse, at, &moment, error));
    cpBody *solid = &body->solid;
    brio_solid_set_motion(solid, cpvadd(solid->v, cpvmult(cpv(impulse.x, impulse.y), solid->m_inv)),
                          solid->w + moment * solid->i_inv);
    return BRIO_OK;
}

brio_result brio_body_force(brio_physics *physics, brio_entity entity, brio_vec2 force, const brio_vec2 *at,
                            brio_error *error) {
    brio_body *body;
    double moment;
    BRIO_TRY(find_dynamic(physics, entity, "a force", &body, error));
    BRIO_TRY(find_moment(physics, body, "the force's", force, at, &moment, error));
    body->force = cpvadd(body->force, cpv(force.x, force.y));
    body->torque += moment;
    return BRIO_OK;
}
