/* A body whose node is neither a box nor an ellipse is several Chipmunk shapes: convex polygons for what is filled, and
 * segments with a radius for what is stroked. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <chipmunk/chipmunk_unsafe.h>

#define CURVE_TOLERANCE 0.05 /* scene units */
#define THINNEST_RADIUS 0.25 /* of a segment; a contact needs more depth than the overlap that the space allows */

typedef struct planned_piece {
    size_t first; /* of the plan's points */
    int count;    /* 2 for a segment */
    double radius;
} planned_piece;

/* The pieces at their size in the scene, before they are turned. */
typedef struct plan {
    const brio_allocator *allocator;
    brio_transform stretch;
    double scale;
    brio_vec2 middle; /* of the node's bounds; sums lose their digits unless they are measured from close by */
    cpVect *points;
    size_t point_count, point_capacity;
    planned_piece *pieces;
    size_t count, capacity;
    size_t counts[BRIO_PIECE_TYPES];
    double area, moment; /* the moment is about the middle, for a density of 1 */
    cpVect weighted;     /* the sum of each piece's centre times its area */
} plan;

static int type_of(const planned_piece *piece) {
    return piece->count == 2 ? BRIO_PIECE_SEGMENT : BRIO_PIECE_POLYGON;
}

static brio_result plan_piece(void *user, const brio_convex_piece *given, brio_error *error) {
    plan *self = user;
    if (self->count == BRIO_MAX_BODY_PIECES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the outline makes more than %d convex pieces; simplify it",
                         BRIO_MAX_BODY_PIECES);
    }
    BRIO_TRY(brio_grow(self->allocator, &self->pieces, &self->capacity, self->count + 1, sizeof *self->pieces, error));
    BRIO_TRY(brio_grow(self->allocator, &self->points, &self->point_capacity, self->point_count + given->count,
                       sizeof *self->points, error));
    cpVect *points = self->points + self->point_count, centre;
    for (size_t i = 0; i < given->count; i++) {
        brio_vec2 point = {given->points[i].x - self->middle.x, given->points[i].y - self->middle.y};
        point = brio_transform_vector(&self->stretch, point);
        points[i] = cpv(point.x, point.y);
    }
    planned_piece piece = {self->point_count, (int)given->count};
    double area, moment;
    if (piece.count == 2) {
        piece.radius = brio_max(given->radius * self->scale, THINNEST_RADIUS);
        if (cpvdist(points[0], points[1]) < 1e-6) points[1].x += 2e-6; /* Chipmunk divides by the length */
        double length = cpvdist(points[0], points[1]);
        centre = cpvlerp(points[0], points[1], 0.5);
        area = 2 * piece.radius * length; /* its round ends lie within its neighbours */
        moment = (length * length + 4 * piece.radius * piece.radius) / 12 + cpvlengthsq(centre);
    } else {
        piece.count = cpConvexHull(piece.count, points, points, NULL, 1e-9);
        area = piece.count < 3 ? 0 : cpAreaForPoly(piece.count, points, 0);
        if (area < BRIO_MIN_BODY_SIZE * BRIO_MIN_BODY_SIZE / 100) return BRIO_OK;
        centre = cpCentroidForPoly(piece.count, points);
        moment = cpMomentForPoly(1, piece.count, points, cpvzero, 0);
    }
    self->area += area;
    self->moment += area * moment;
    self->weighted = cpvadd(self->weighted, cpvmult(centre, area));
    self->point_count += (size_t)piece.count;
    self->counts[type_of(&piece)]++;
    self->pieces[self->count++] = piece;
    return BRIO_OK;
}

static brio_result make_plan(const brio_physics *physics, const brio_body *body, plan *out, brio_error *error) {
    const brio_body_placement *placement = &body->placement;
    const brio_transform *by = &placement->stretch;
    brio_rect bounds = placement->bounds, reach = brio_transform_bounds(by, bounds);
    *out = (plan){&physics->allocator,
                  *by,
                  sqrt(fabs(by->a * by->d - by->b * by->c)),
                  {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2}};
    out->stretch.tx = out->stretch.ty = 0;
    BRIO_TRY(brio_check_body_size(brio_max(reach.width, reach.height), error));
    brio_node_shape shape;
    BRIO_TRY(brio_shape_of(physics->world, body->entity, placement->time, &shape, error));
    double stretch = sqrt(brio_max(by->a * by->a + by->b * by->b, by->c * by->c + by->d * by->d));
    double tolerance = brio_clamp(brio_max(reach.width, reach.height) / 200, 1e-4, CURVE_TOLERANCE) / stretch;
    brio_result result = brio_shape_split(&shape, tolerance, plan_piece, out, error);
    brio_shape_release(&shape);
    return result == BRIO_OK && out->count == 0 ? brio_check_body_size(0, error) : result;
}

static void drop_last(brio_physics *physics, brio_piece_list *list) {
    cpShape *shape = list->items[--list->count];
    if (shape->space) cpSpaceRemoveShape(shape->space, shape);
    cpShapeDestroy(shape);
    brio_free(&physics->allocator, shape);
}

/* New shapes are given their true places afterwards. On failure the list has some of them. */
static brio_result grow_list(brio_physics *physics, brio_body *body, int type, size_t count, brio_error *error) {
    static const cpVect corners[] = {{0, 0}, {1, 0}, {0, 1}};
    brio_piece_list *list = &body->pieces[type];
    BRIO_TRY(brio_grow(&physics->allocator, &list->items, &list->capacity, count, sizeof(cpShape *), error));
    while (list->count < count) {
        bool segment = type == BRIO_PIECE_SEGMENT;
        void *shape = brio_allocate(&physics->allocator, 1, segment ? sizeof(cpSegmentShape) : sizeof(cpPolyShape));
        if (!shape) return BRIO_NO_MEMORY(error);
        if (segment) cpSegmentShapeInit(shape, &body->solid, corners[0], corners[1], 0);
        if (!segment) cpPolyShapeInitRaw(shape, &body->solid, 3, corners, 0);
        cpShapeSetSensor(shape, body->desc.sensor);
        list->items[list->count++] = shape;
    }
    return BRIO_OK;
}

/* It changes the shapes that it has, because a new shape would end an old one's contacts and begin them again. */
static brio_result follow_plan(brio_physics *physics, brio_body *body, const plan *planned, brio_error *error) {
    const size_t had[] = {body->pieces[0].count, body->pieces[1].count};
    brio_result result = BRIO_OK;
    for (int type = 0; type < BRIO_PIECE_TYPES && result == BRIO_OK; type++)
        result = grow_list(physics, body, type, planned->counts[type], error);
    for (int type = 0; type < BRIO_PIECE_TYPES; type++) {
        while (body->pieces[type].count > (result == BRIO_OK ? planned->counts[type] : had[type]))
            drop_last(physics, &body->pieces[type]);
    }
    BRIO_TRY(result);
    cpVect centroid = cpvmult(planned->weighted, 1 / planned->area);
    size_t used[BRIO_PIECE_TYPES] = {0};
    for (const planned_piece *piece = planned->pieces; piece < planned->pieces + planned->count; piece++) {
        cpShape *shape = body->pieces[type_of(piece)].items[used[type_of(piece)]++];
        cpVect *points = planned->points + piece->first;
        for (int i = 0; i < piece->count; i++) points[i] = cpvsub(points[i], centroid);
        if (type_of(piece) == BRIO_PIECE_SEGMENT) {
            cpSegmentShapeSetEndpoints(shape, points[0], points[1]);
            cpSegmentShapeSetRadius(shape, piece->radius);
        } else {
            cpPolyShapeSetVertsRaw(shape, piece->count, points);
        }
    }
    brio_vec2 middle = brio_transform_vector(&planned->stretch, planned->middle);
    double moment = brio_max(planned->moment / planned->area - cpvlengthsq(centroid), 1e-9);
    brio_body_weigh(body, cpvadd(cpv(middle.x, middle.y), centroid), planned->area, moment);
    return BRIO_OK;
}

brio_result brio_body_fit_pieces(brio_physics *physics, brio_body *body, brio_error *error) {
    plan planned;
    brio_result result = make_plan(physics, body, &planned, error);
    if (result == BRIO_OK) {
        brio_vec2 middle = brio_transform_vector(&planned.stretch, planned.middle);
        result = brio_check_body_reach(cpv(middle.x, middle.y), error);
    }
    if (result == BRIO_OK) result = follow_plan(physics, body, &planned, error);
    brio_free(&physics->allocator, planned.points);
    brio_free(&physics->allocator, planned.pieces);
    return result;
}

void brio_body_release_shapes(brio_physics *physics, brio_body *body) {
    for (size_t i = 0; i < brio_body_shape_count(body); i++) cpShapeDestroy(brio_body_shape_at(body, i));
    for (brio_piece_list *list = body->pieces; list < body->pieces + BRIO_PIECE_TYPES; list++) {
        for (size_t i = 0; i < list->count; i++) brio_free(&physics->allocator, list->items[i]);
        brio_free(&physics->allocator, list->items);
    }
}
