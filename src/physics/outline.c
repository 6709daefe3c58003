/* A body's shape and mass, from its descriptor and its node. */
#include "physics/physics.h"

#include "base/error.h"
#include "base/number.h"

#include <chipmunk/chipmunk_unsafe.h>

static cpVect between(brio_vec2 from, brio_vec2 to) {
    return cpv(to.x - from.x, to.y - from.y);
}

/* Every point is tried against every side: turning one way at each corner is not enough, as a star does that too. */
brio_result brio_check_polygon(const brio_vec2 *points, size_t count, brio_error *error) {
    if (count < 3 || count > BRIO_MAX_BODY_POINTS) {
        return BRIO_INVALID(error, "the polygon has %zu points; it must have from 3 to %d", count,
                            BRIO_MAX_BODY_POINTS);
    }
    if (!points) return BRIO_INVALID(error, "points is NULL");
    for (size_t i = 0; i < count; i++) BRIO_TRY(brio_check_vector("a point's", points[i], BRIO_MAX_BODY_SIZE, error));
    bool left = false, right = false;
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        cpVect side = between(points[i], points[next]);
        if (cpvlengthsq(side) == 0) {
            return BRIO_INVALID(error, "points %zu and %zu of the polygon are the same; they must differ", i + 1,
                                next + 1);
        }
        for (size_t j = 0; j < count; j++) {
            cpVect to = between(points[i], points[j]);
            double turn = cpvcross(side, to), rounding = 1e-9 * cpvlength(side) * cpvlength(to);
            left = left || turn < -rounding;
            right = right || turn > rounding;
        }
    }
    if (left && right) return BRIO_INVALID(error, "the polygon is concave or crosses itself; it must be convex");
    if (!left && !right) return BRIO_INVALID(error, "the polygon's points are on one line; they must enclose an area");
    return BRIO_OK;
}

static cpVect stretched(const brio_body *body, double x, double y) {
    brio_vec2 point = brio_transform_vector(&body->placement.stretch, (brio_vec2){x, y});
    return cpv(point.x, point.y);
}

static cpVect middle_of(const brio_body *body) {
    brio_rect bounds = body->placement.bounds;
    return stretched(body, bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
}

/* From the middle of a box or an ellipse to its right side and to its bottom. */
static void find_axes(const brio_body *body, cpVect *across, cpVect *down) {
    const brio_body_desc *desc = &body->desc;
    double width = desc->width > 0 ? desc->width : body->placement.bounds.width;
    double height = desc->height > 0 ? desc->height : body->placement.bounds.height;
    if (desc->shape == BRIO_BODY_CIRCLE) width = height = desc->radius > 0 ? 2 * desc->radius : brio_min(width, height);
    *across = stretched(body, width / 2, 0);
    *down = stretched(body, 0, height / 2);
}

static bool is_round(const brio_body *body) {
    return body->desc.shape == BRIO_BODY_CIRCLE || (body->desc.shape == BRIO_BODY_AUTO && body->placement.round);
}

static int find_corners(const brio_body *body, cpVect *corners) {
    if (body->desc.shape == BRIO_BODY_POLYGON) {
        for (size_t i = 0; i < body->desc.point_count; i++) {
            corners[i] = stretched(body, body->points[i].x, body->points[i].y);
        }
        return (int)body->desc.point_count;
    }
    static const brio_vec2 box[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    cpVect across, down, middle = middle_of(body);
    find_axes(body, &across, &down);
    bool round = is_round(body);
    int count = round ? BRIO_MAX_BODY_POINTS : 4;
    for (int i = 0; i < count; i++) {
        brio_vec2 unit = round ? brio_direction(360.0 * i / count) : box[i];
        corners[i] = cpvadd(middle, cpvadd(cpvmult(across, unit.x), cpvmult(down, unit.y)));
    }
    return count;
}

brio_result brio_check_body_size(double size, brio_error *error) {
    if (size >= BRIO_MIN_BODY_SIZE * (1 - 1e-9) && size <= BRIO_MAX_BODY_SIZE * (1 + 1e-9)) return BRIO_OK;
    return BRIO_INVALID(
        error, "the shape is %.10g units across; it must be from %g to %.0f%s", size, BRIO_MIN_BODY_SIZE,
        BRIO_MAX_BODY_SIZE,
        size == 0 ? " (give the node a scale and a size, or the body a radius, a width and a height, or points)" : "");
}

static brio_result measure_circle(const brio_body *body, brio_body_outline *out, brio_error *error) {
    cpVect across, down;
    find_axes(body, &across, &down);
    /* One that is squashed later keeps its area. */
    double radius = sqrt(fabs(cpvcross(across, down)));
    *out =
        (brio_body_outline){middle_of(body), radius, .area = BRIO_PI * radius * radius, .moment = radius * radius / 2};
    return brio_check_body_size(2 * radius, error);
}

/* How far the polygon reaches from each of its sides. */
static brio_result check_extents(const brio_body_outline *outline, brio_error *error) {
    if (outline->count < 3) return brio_check_body_size(0, error);
    for (int i = 0; i < outline->count; i++) {
        cpVect from = outline->points[i];
        cpVect side = cpvnormalize(cpvsub(outline->points[(i + 1) % outline->count], from));
        double extent = 0;
        for (int j = 0; j < outline->count; j++) {
            extent = brio_max(extent, cpvcross(side, cpvsub(outline->points[j], from)));
        }
        BRIO_TRY(brio_check_body_size(extent, error));
    }
    return BRIO_OK;
}

static brio_result measure_polygon(const brio_body *body, brio_body_outline *out, brio_error *error) {
    cpVect corners[BRIO_MAX_BODY_POINTS] = {0};
    int count = find_corners(body, corners);
    /* Sums over the corners lose their digits unless they are measured from close by. */
    cpVect first = corners[0];
    for (int i = 0; i < count; i++) {
        corners[i] = cpvsub(corners[i], first);
        if (!(cpvlength(corners[i]) <= 2 * BRIO_MAX_BODY_SIZE))
            return brio_check_body_size(cpvlength(corners[i]), error);
    }
    /* The hull has the winding that Chipmunk needs, mirrored or not, and no points in the middle of a side. */
    *out = (brio_body_outline){0};
    out->count = cpConvexHull(count, corners, out->points, NULL, BRIO_MIN_BODY_SIZE / 1e4);
    BRIO_TRY(check_extents(out, error));
    cpVect centroid = cpCentroidForPoly(out->count, out->points);
    for (int i = 0; i < out->count; i++) out->points[i] = cpvsub(out->points[i], centroid);
    out->centre = cpvadd(first, centroid);
    out->area = cpAreaForPoly(out->count, out->points, 0);
    out->moment = cpMomentForPoly(1, out->count, out->points, cpvzero, 0);
    return BRIO_OK;
}

brio_result brio_check_body_reach(cpVect centre, brio_error *error) {
    return brio_check_range("the distance from the node to its shape", cpvlength(centre), 0, BRIO_MAX_BODY_SIZE, error);
}

static brio_result measure(const brio_body *body, brio_body_outline *out, brio_error *error) {
    BRIO_TRY(body->circular ? measure_circle(body, out, error) : measure_polygon(body, out, error));
    return brio_check_body_reach(out->centre, error);
}

void brio_body_weigh(brio_body *body, cpVect centre, double area, double moment) {
    body->centre = centre;
    if (body->desc.type != BRIO_BODY_DYNAMIC) return;
    double mass = body->desc.density > 0 ? body->desc.density * area : body->desc.mass;
    mass = brio_clamp(mass, BRIO_MIN_MASS, BRIO_MAX_MASS);
    cpBodySetMass(&body->solid, mass);
    cpBodySetMoment(&body->solid, body->desc.fixed_rotation ? HUGE_VAL : mass * moment);
}

static bool needs_pieces(const brio_body *body) {
    return brio_body_has_pieces(body) || (body->desc.shape == BRIO_BODY_AUTO && body->placement.region_hash != 0);
}

brio_result brio_body_shape_open(brio_physics *physics, brio_body *body, brio_error *error) {
    body->measured = body->placement;
    if (needs_pieces(body)) return brio_body_fit_pieces(physics, body, error);
    cpVect across, down;
    find_axes(body, &across, &down);
    double square = cpvlengthsq(across), unevenness = fabs(square - cpvlengthsq(down)) + fabs(cpvdot(across, down));
    body->circular = is_round(body) && unevenness <= square / 50;
    brio_body_outline outline = {0};
    BRIO_TRY(measure(body, &outline, error));
    if (body->circular) {
        cpCircleShapeInit(&body->shape.circle, &body->solid, outline.radius, cpvzero);
    } else {
        cpPolyShapeInitRaw(&body->shape.polygon, &body->solid, outline.count, outline.points, 0);
    }
    cpShapeSetSensor(&body->shape.any, body->desc.sensor);
    brio_body_weigh(body, outline.centre, outline.area, outline.moment);
    return BRIO_OK;
}

static bool same_size(const brio_body_placement *old, const brio_body_placement *new) {
    const brio_transform *a = &old->stretch, *b = &new->stretch;
    /* Taking the turn out of a pose leaves a little rounding, which differs from angle to angle. */
    double change = fabs(a->a - b->a) + fabs(a->b - b->b) + fabs(a->c - b->c) + fabs(a->d - b->d);
    return change <= 1e-9 * (fabs(a->a) + fabs(a->d)) && old->bounds.x == new->bounds.x &&
           old->bounds.y == new->bounds.y && old->bounds.width == new->bounds.width &&
           old->bounds.height == new->bounds.height && old->region_hash == new->region_hash;
}

static brio_result refit_pieces(brio_physics *physics, brio_body *body, bool *changed, brio_error *error) {
    bool first = !brio_body_has_pieces(body);
    brio_result result = brio_body_fit_pieces(physics, body, error);
    if (result == BRIO_ERROR_INVALID) return BRIO_OK;
    BRIO_TRY(brio_within(error, result, "body"));
    if (first && body->shape.any.space) cpSpaceRemoveShape(&physics->space, &body->shape.any);
    if (first) cpShapeDestroy(&body->shape.any);
    *changed = body->was_teleported = true;
    return BRIO_OK;
}

/* In place, because a new shape would end all of the old one's contacts and begin them again. */
brio_result brio_body_refit(brio_physics *physics, brio_body *body, bool *changed, brio_error *error) {
    *changed = false;
    if (same_size(&body->measured, &body->placement)) return BRIO_OK;
    body->measured = body->placement;
    if (needs_pieces(body)) return refit_pieces(physics, body, changed, error);
    brio_body_outline outline = {0};
    if (measure(body, &outline, NULL) != BRIO_OK) return BRIO_OK;
    if (body->circular) {
        cpCircleShapeSetRadius(&body->shape.any, outline.radius);
    } else {
        cpPolyShapeSetVertsRaw(&body->shape.any, outline.count, outline.points);
    }
    brio_body_weigh(body, outline.centre, outline.area, outline.moment);
    *changed = body->was_teleported = true;
    return BRIO_OK;
}
