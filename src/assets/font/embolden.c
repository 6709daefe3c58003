/* Synthetic bold: each point moves to where its two sides meet once they have moved outwards. Where a bowl runs into a
 * stem that is too far to go, and FreeType's own emboldening then bends the stem. Here the longer side always moves
 * exactly, and only the slide along it is limited. */
#include "assets/font/face.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include FT_OUTLINE_H
#include <math.h>

#define STRETCH 2.0       /* heights are multiplied by this meanwhile, so that level strokes gain less than stems */
#define MITER_LIMIT 3.0   /* times the distance moved */
enum { MAX_REPEATS = 4 }; /* of one point */

typedef struct side {
    brio_vec2 direction;
    double length; /* 0 if there is none */
} side;

/* From a point to the next other one: forwards with a `step` of 1, and backwards with count - 1. */
static side side_from(const FT_Vector *points, int count, int index, int step) {
    for (int i = 0, at = index; i < MAX_REPEATS; i++) {
        at = (at + step) % count;
        double x = (double)points[at].x - (double)points[index].x;
        double y = ((double)points[at].y - (double)points[index].y) * STRETCH, length = sqrt(x * x + y * y);
        if (length > 0) return (side){{x / length, y / length}, length};
    }
    return (side){{0, 0}, 0};
}

/* Both sides lead away from the point. With a positive distance the contour moves to its left. */
static brio_vec2 shift_of(side back, side ahead, double distance) {
    side longer = back.length > ahead.length ? back : ahead;
    double sense = back.length > ahead.length ? -distance : distance;
    double sine = ahead.direction.x * back.direction.y - ahead.direction.y * back.direction.x;
    double cosine = ahead.direction.x * back.direction.x + ahead.direction.y * back.direction.y;
    double slide = distance * sine / brio_max(1 - cosine, 1e-9); /* positive in a hollow */
    slide = brio_clamp(slide, -MITER_LIMIT * fabs(distance),
                       brio_min(longer.length / 2, brio_min(back.length, ahead.length)));
    return (brio_vec2){longer.direction.x * slide - longer.direction.y * sense,
                       (longer.direction.y * slide + longer.direction.x * sense) / STRETCH};
}

brio_result brio_embolden(FT_Outline *outline, double gain, const brio_allocator *allocator, brio_error *error) {
    if (outline->n_points == 0) return BRIO_OK;
    FT_Vector *old = brio_duplicate(allocator, outline->points, (size_t)outline->n_points * sizeof *old);
    if (!old) return BRIO_NO_MEMORY(error);
    double distance = FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_FILL_LEFT ? -gain / 2 : gain / 2;
    for (int contour = 0, first = 0; contour < outline->n_contours; first = outline->contours[contour++] + 1) {
        int count = outline->contours[contour] + 1 - first;
        for (int i = 0; i < count; i++) {
            brio_vec2 shift =
                shift_of(side_from(old + first, count, i, count - 1), side_from(old + first, count, i, 1), distance);
            outline->points[first + i].x += brio_face_units(shift.x + gain / 2);
            outline->points[first + i].y += brio_face_units(shift.y + gain / 2 / STRETCH);
        }
    }
    brio_free(allocator, old);
    return BRIO_OK;
}
