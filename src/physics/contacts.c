/* Contacts: friction and restitution, and the callbacks that run once the step is over. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/sort.h"

/* In seconds. A body that hits no faster than it would fall in this time does not bounce, or it would never come to
 * rest. */
#define SHORTEST_FALL (1.0 / 30)

/* A reference to a body, which may have been removed by the time it is used. */
typedef struct body_ref {
    brio_entity entity;
    uint64_t serial;
} body_ref;

typedef struct brio_contact_note {
    uint64_t round;
    body_ref older, younger;
    bool begins;
    cpVect point, normal; /* the normal points to the younger */
    double speed;
    bool at_seam; /* another pair of the same bodies' shapes may say better where they met */
} brio_contact_note;

typedef struct body_pair {
    brio_body *a, *b;
} body_pair;

static body_pair bodies_of(const cpArbiter *arbiter) {
    cpBody *a, *b;
    cpArbiterGetBodies(arbiter, &a, &b);
    return (body_pair){cpBodyGetUserData(a), cpBodyGetUserData(b)};
}

static cpVect point_of(const cpArbiter *arbiter) {
    int count = cpArbiterGetCount(arbiter);
    cpVect sum = cpvzero;
    for (int i = 0; i < count; i++) {
        sum = cpvadd(sum, cpvadd(cpArbiterGetPointA(arbiter, i), cpArbiterGetPointB(arbiter, i)));
    }
    return count > 0 ? cpvmult(sum, 0.5 / count) : sum;
}

static double speed_of(const cpArbiter *arbiter) {
    body_pair pair = bodies_of(arbiter);
    cpVect point = point_of(arbiter);
    cpVect closing = cpvsub(cpBodyGetVelocityAtWorldPoint(&pair.a->solid, point),
                            cpBodyGetVelocityAtWorldPoint(&pair.b->solid, point));
    return brio_max(cpvdot(closing, cpArbiterGetNormal(arbiter)), 0);
}

static bool listens(const brio_body *body) {
    return body->desc.on_collide || body->desc.on_separate;
}

/* Counts a contact between two shapes. Returns whether it is the first or the last between their bodies. */
static bool count_contact(brio_physics *physics, body_pair pair, bool begins) {
    /* The ground may touch thousands, so the body that moves keeps the count. */
    bool first_keeps = pair.a->desc.type == pair.b->desc.type
                           ? pair.a->serial > pair.b->serial
                           : pair.a->desc.type == BRIO_BODY_DYNAMIC || pair.b->desc.type == BRIO_BODY_STATIC;
    brio_body *keeper = first_keeps ? pair.a : pair.b;
    uint64_t other = (first_keeps ? pair.b : pair.a)->serial;
    for (size_t i = 0; i < keeper->count_count; i++) {
        brio_contact_count *entry = &keeper->counts[i];
        if (entry->other != other) continue;
        entry->count = begins ? entry->count + 1 : entry->count - 1;
        if (entry->count > 0) return false;
        *entry = keeper->counts[--keeper->count_count];
        return true;
    }
    if (!begins || !(brio_body_has_pieces(pair.a) || brio_body_has_pieces(pair.b))) return true;
    if (brio_grow(&physics->allocator, &keeper->counts, &keeper->count_capacity, keeper->count_count + 1,
                  sizeof *keeper->counts, NULL) != BRIO_OK) {
        physics->out_of_memory = true;
        return false;
    }
    keeper->counts[keeper->count_count++] = (brio_contact_count){other, 1};
    return true;
}

static void describe(cpArbiter *arbiter, bool in_order, brio_contact_note *touch) {
    touch->at_seam = !brio_mend_contact(arbiter);
    touch->point = point_of(arbiter);
    touch->normal = cpvmult(cpArbiterGetNormal(arbiter), in_order ? 1 : -1);
    if (cpvlengthsq(touch->normal) == 0) touch->normal = cpv(0, -1); /* one lies exactly on the other */
    touch->speed = speed_of(arbiter);
}

static void note(brio_physics *physics, cpArbiter *arbiter, bool begins) {
    body_pair pair = bodies_of(arbiter);
    if (!listens(pair.a) && !listens(pair.b)) return;
    body_ref a = {pair.a->entity, pair.a->serial}, b = {pair.b->entity, pair.b->serial};
    bool in_order = a.serial < b.serial;
    brio_contact_note touch = {physics->round, in_order ? a : b, in_order ? b : a, begins};
    if (!count_contact(physics, pair, begins)) {
        for (size_t i = physics->touch_count; begins && i-- > 0 && physics->touches[i].round == touch.round;) {
            brio_contact_note *first = &physics->touches[i];
            if (first->at_seam && first->older.serial == touch.older.serial &&
                first->younger.serial == touch.younger.serial)
                describe(arbiter, in_order, first);
        }
        return;
    }
    if (brio_grow(&physics->allocator, &physics->touches, &physics->touch_capacity, physics->touch_count + 1,
                  sizeof(brio_contact_note), NULL) != BRIO_OK) {
        physics->out_of_memory = true;
        return;
    }
    if (begins) describe(arbiter, in_order, &touch);
    physics->touches[physics->touch_count++] = touch;
}

static cpBool begin(cpArbiter *arbiter, cpSpace *space, void *physics) {
    (void)space;
    note(physics, arbiter, true);
    return cpTrue;
}

static void separate(cpArbiter *arbiter, cpSpace *space, void *physics) {
    (void)space;
    note(physics, arbiter, false);
}

/* Its share of the steps' pace, if a collision can move it at all. */
static double mobility(const brio_body *body) {
    return body->desc.type == BRIO_BODY_DYNAMIC ? body->share : 0;
}

/* Chipmunk would multiply both pairs, so that no ball could bounce on a floor that was left at its defaults. */
static cpBool mix_surfaces(cpArbiter *arbiter, cpSpace *space, void *physics) {
    (void)physics;
    body_pair pair = bodies_of(arbiter);
    if (pair.a->desc.sensor || pair.b->desc.sensor) return cpTrue;
    if (!brio_mend_contact(arbiter)) return cpFalse;
    pair.a->pressed = pair.b->pressed = true;
    double share = brio_max(mobility(pair.a), mobility(pair.b));
    if (share == 0) return cpFalse; /* the solver aborts on two that it cannot move */
    double elasticity = brio_max(pair.a->desc.elasticity, pair.b->desc.elasticity);
    if (elasticity > 0 && speed_of(arbiter) <= cpvlength(cpSpaceGetGravity(space)) * SHORTEST_FALL * share)
        elasticity = 0;
    cpArbiterSetRestitution(arbiter, elasticity);
    cpArbiterSetFriction(arbiter, sqrt(pair.a->desc.friction * pair.b->desc.friction));
    return cpTrue;
}

void brio_contacts_open(brio_physics *physics) {
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(&physics->space);
    handler->beginFunc = begin;
    handler->preSolveFunc = mix_surfaces;
    handler->separateFunc = separate;
    handler->userData = physics;
}

/* Chipmunk finds the pairs that have parted in a table that is hashed by their addresses. A pair comes once in a round,
 * so this order is total. */
static bool comes_before(const void *first, const void *second) {
    const brio_contact_note *a = first, *b = second;
    if (a->round != b->round) return a->round < b->round;
    if (a->begins != b->begins) return b->begins;
    if (a->older.serial != b->older.serial) return a->older.serial < b->older.serial;
    return a->younger.serial < b->younger.serial;
}

static brio_body *find_body(const brio_physics *physics, body_ref wanted) {
    brio_body *body = brio_body_of(physics, wanted.entity);
    return body && body->serial == wanted.serial ? body : NULL;
}

static bool forget(brio_body *body, uint64_t serial) {
    for (size_t i = 0; i < body->touching_count; i++) {
        if (body->touching[i] != serial) continue;
        body->touching[i] = body->touching[--body->touching_count];
        return true;
    }
    return false;
}

static brio_result tell(brio_physics *physics, const brio_contact_note *touch, bool older, brio_error *error) {
    body_ref self = older ? touch->older : touch->younger, other = older ? touch->younger : touch->older;
    brio_body *body = find_body(physics, self);
    if (!body) return BRIO_OK;
    (void)brio_clock_enter(physics->world, self.entity);
    brio_contact contact = {physics->world, self.entity, other.entity};
    if (!touch->begins) {
        return forget(body, other.serial) ? body->desc.on_separate(body->desc.user, &contact, error) : BRIO_OK;
    }
    if (!find_body(physics, other)) return BRIO_OK;
    if (body->desc.on_separate) {
        BRIO_TRY(brio_grow(&physics->allocator, &body->touching, &body->touching_capacity, body->touching_count + 1,
                           sizeof *body->touching, error));
        body->touching[body->touching_count++] = other.serial;
    }
    double sign = older ? -1 : 1;
    contact.point = (brio_vec2){touch->point.x, touch->point.y};
    contact.normal = (brio_vec2){sign * touch->normal.x + 0.0, sign * touch->normal.y + 0.0}; /* never -0 */
    contact.speed = touch->speed;
    return body->desc.on_collide ? body->desc.on_collide(body->desc.user, &contact, error) : BRIO_OK;
}

brio_result brio_contacts_tell(brio_physics *physics, brio_error *error) {
    brio_result result = physics->out_of_memory ? BRIO_NO_MEMORY(error) : BRIO_OK;
    physics->out_of_memory = false;
    brio_entity current = brio_clock_enter(physics->world, (brio_entity){0});
    while (result == BRIO_OK && physics->touch_count > 0) {
        brio_sort(physics->touches, physics->touch_count, sizeof(brio_contact_note), comes_before);
        for (size_t i = 0; result == BRIO_OK && i < physics->touch_count; i++) {
            result = tell(physics, &physics->touches[i], true, error);
            if (result == BRIO_OK) result = tell(physics, &physics->touches[i], false, error);
        }
        physics->touch_count = 0;
        brio_bodies_sweep(physics); /* this lists the contacts that end because callbacks removed their bodies */
    }
    (void)brio_clock_enter(physics->world, current);
    return result;
}
