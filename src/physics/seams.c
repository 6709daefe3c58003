/* Contacts at the seams between a body's pieces. Chipmunk sees each piece alone, with sides and corners that lie
 * against its neighbours: what slides over a seam would catch on them, and what sinks in would be pushed sideways. */
#include "physics/physics.h"

#define PROBE 0.05 /* units */

typedef struct probe {
    const cpShape *piece;
    cpVect point;
    bool polygons_only, covered;
} probe;

static cpCollisionID try_neighbour(void *user, void *other, cpCollisionID id, void *unused) {
    (void)unused;
    probe *self = user;
    const cpShape *shape = other;
    if (self->covered || shape == self->piece || shape->body != self->piece->body) return id;
    if (self->polygons_only && shape->klass->type != CP_POLY_SHAPE) return id;
    self->covered = cpShapePointQuery(shape, self->point, NULL) < PROBE * 0.9999;
    return id;
}

/* From a point of the body's true surface, a step along the normal leads that far away from all its pieces. */
static bool is_covered(const cpShape *piece, cpVect point, cpVect normal, bool polygons_only) {
    const brio_body *body = cpBodyGetUserData(piece->body);
    cpSpatialIndex *index =
        body->desc.type == BRIO_BODY_STATIC ? piece->space->staticShapes : piece->space->dynamicShapes;
    probe step = {piece, cpvadd(point, cpvmult(normal, PROBE)), polygons_only};
    cpSpatialIndexQuery(index, &step, cpBBNewForCircle(step.point, PROBE), try_neighbour, NULL);
    return step.covered;
}

/* A point of another shape, with that shape's radius round it, and its shortest way out of a piece. */
typedef struct way_out {
    cpVect point, normal;
    double radius, distance;
} way_out;

/* Replaces `deepest` if the point is inside the piece, and further from its exposed sides. */
static void try_point(const cpPolyShape *piece, cpVect point, double radius, way_out *deepest) {
    const struct cpSplittingPlane *sides = piece->planes;
    for (int i = 0; i < piece->count; i++) {
        if (cpvdot(cpvsub(point, sides[i].v0), sides[i].n) > 0) return;
    }
    way_out shortest = {point, cpvzero, radius, HUGE_VAL};
    for (int i = 0; i < piece->count; i++) {
        double distance = cpvdot(cpvsub(sides[i].v0, point), sides[i].n);
        cpVect middle = cpvlerp(sides[i].v0, sides[(i + piece->count - 1) % piece->count].v0, 0.5);
        if (distance < shortest.distance && !is_covered(&piece->shape, middle, sides[i].n, true))
            shortest = (way_out){point, sides[i].n, radius, distance};
    }
    if (shortest.distance < HUGE_VAL && shortest.distance > deepest->distance) *deepest = shortest;
}

/* Its distance is below 0 if no corner or centre of the other shape is inside the piece. */
static way_out find_way_out(const cpShape *piece, const cpShape *other) {
    way_out deepest = {.distance = -1};
    if (piece->klass->type != CP_POLY_SHAPE) return deepest;
    const cpPolyShape *polygon = (const cpPolyShape *)piece;
    if (other->klass->type == CP_CIRCLE_SHAPE) {
        const cpCircleShape *circle = (const cpCircleShape *)other;
        try_point(polygon, circle->tc, circle->r, &deepest);
    } else if (other->klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)other;
        try_point(polygon, segment->ta, segment->r, &deepest);
        try_point(polygon, segment->tb, segment->r, &deepest);
    } else {
        const cpPolyShape *corners = (const cpPolyShape *)other;
        for (int i = 0; i < corners->count; i++) try_point(polygon, corners->planes[i].v0, 0, &deepest);
    }
    return deepest;
}

static bool is_at_seam(const cpShape *piece, const cpContactPointSet *contact, bool first) {
    if (brio_body_shape_count(cpBodyGetUserData(piece->body)) == 1) return false;
    cpVect normal = first ? contact->normal : cpvneg(contact->normal);
    for (int i = 0; i < contact->count; i++) {
        if (!is_covered(piece, first ? contact->points[i].pointA : contact->points[i].pointB, normal, false))
            return false;
    }
    return true;
}

bool brio_mend_contact(cpArbiter *arbiter) {
    cpShape *shapes[2];
    cpArbiterGetShapes(arbiter, &shapes[0], &shapes[1]);
    if (!brio_body_has_pieces(cpBodyGetUserData(shapes[0]->body)) &&
        !brio_body_has_pieces(cpBodyGetUserData(shapes[1]->body)))
        return true;
    cpContactPointSet contact = cpArbiterGetContactPointSet(arbiter);
    bool at_seam = false;
    for (int side = 0; side < 2; side++) {
        if (!is_at_seam(shapes[side], &contact, side == 0)) continue;
        at_seam = true;
        way_out way = find_way_out(shapes[side], shapes[1 - side]);
        if (way.distance < 0) continue;
        cpVect surface = cpvadd(way.point, cpvmult(way.normal, way.distance));
        cpVect sunk = cpvsub(way.point, cpvmult(way.normal, way.radius));
        contact.normal = side == 0 ? way.normal : cpvneg(way.normal);
        for (int i = 0; i < contact.count; i++) {
            contact.points[i].pointA = side == 0 ? surface : sunk;
            contact.points[i].pointB = side == 0 ? sunk : surface;
        }
        cpArbiterSetContactPointSet(arbiter, &contact);
        return true;
    }
    return !at_seam;
}
