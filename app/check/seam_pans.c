/* Pans that do not scroll by a whole number of tiles in a loop. */
#include "check/seam_search.h"

#include <math.h>
#include <string.h>

#define PAN_TOLERANCE 0.01 /* units */

/* One axis of a pan, over a whole loop. */
typedef struct scroll {
    const char *speed, *offset;
    double tile;     /* 0 if it does not wrap */
    double way;      /* of the picture, on the screen */
    double by_speed; /* the parts of that */
    double camera, parallax;
} scroll;

static void advise_scroll(const seam_search *self, const start_state *node, const scroll *axis, finding *found) {
    double tiles = axis->tile > 0 ? copysign(fmax(round(fabs(axis->way) / axis->tile), 1), axis->way) : 0;
    double missing = tiles * axis->tile - axis->way;
    crossing speed = read_crossing(self, node, axis->speed);
    bool constant = speed.driver.type == BRIO_DRIVER_CONSTANT && !speed.driver.live;
    if (fabs(axis->by_speed) > PAN_TOLERANCE && constant) {
        found->fix = axis->speed;
        found->fix_value = round((speed.last.numbers[0] + missing / speed.own_loop) * 1e5) / 1e5 + 0.0;
        finding_advice(found, "the nearest speed that closes the loop is %s = %.10g", axis->speed, found->fix_value);
    } else if (fabs(axis->by_speed) > PAN_TOLERANCE) {
        found->fix = "speed_factor";
        found->fix_value = 1 + missing / axis->by_speed;
        finding_advice(found, "multiply %s by %.7g", axis->speed, found->fix_value);
    } else if (fabs(axis->camera * axis->parallax) > PAN_TOLERANCE) {
        found->fix = "parallax";
        found->fix_value = round((axis->parallax - missing / axis->camera) * 1e7) / 1e7 + 0.0;
        finding_advice(found, "the nearest parallax that closes the loop is %.7g", found->fix_value);
    } else {
        finding_advice(found, "let %s change by %.7g in a loop", axis->offset,
                       round((change_of(self, node, axis->offset) + missing) * 1e4) / 1e4 + 0.0);
    }
}

static void check_scroll(seam_search *self, start_state *node, bool down, double camera) {
    scroll axis = {down ? "speed_y" : "speed_x", down ? "offset_y" : "offset_x", .camera = camera};
    bool wraps = strcmp(at_start(node, "wrap").text, down ? "x" : "y") != 0;
    axis.tile = wraps ? at_start(node, "tile").numbers[down] : 0;
    axis.parallax = number_property(self->world, node->entity, "parallax", self->end, 1);
    double scrolled = change_of(self, node, down ? "scroll_y" : "scroll_x");
    axis.by_speed = scrolled - change_of(self, node, axis.offset);
    axis.way = scrolled - axis.parallax * camera;
    if (fabs(axis.tile > 0 ? remainder(axis.way, axis.tile) : axis.way) < PAN_TOLERANCE) return;

    node->explains = true;
    crossing offset = read_crossing(self, node, axis.offset);
    offset.modulus = axis.tile;
    bool offset_alone = fabs(axis.way - change_of(self, node, axis.offset)) < PAN_TOLERANCE;
    if (offset_alone && !jump_is_fault(&offset)) return;
    finding *found = findings_add(self->out, &node->node, offset_alone ? axis.offset : axis.speed);
    if (!found) return;
    if (axis.tile > 0) {
        finding_problem(found, "it moves %g along %s in a loop, which is %.4g tiles of %g", fabs(axis.way),
                        down ? "y" : "x", fabs(axis.way) / axis.tile, axis.tile);
    } else {
        finding_problem(found, "it moves %g along %s in a loop, and does not wrap that way", fabs(axis.way),
                        down ? "y" : "x");
    }
    advise_scroll(self, node, &axis, found);
}

bool check_pan(seam_search *self, start_state *node, const start_state *camera) {
    brio_vec2 way = {0, 0};
    brio_transform pose, back;
    bool rides = at_start(node, "rect").type == BRIO_TYPE_NONE || at_start(node, "parallax").type != BRIO_TYPE_NONE;
    if (camera && rides && brio_pose_of(self->world, node->entity, self->end, &pose, NULL) == BRIO_OK &&
        brio_transform_invert(&pose, &back)) {
        way = brio_transform_vector(&back, (brio_vec2){change_of(self, camera, "x"), change_of(self, camera, "y")});
    }
    check_scroll(self, node, false, way.x);
    check_scroll(self, node, true, way.y);
    return rides;
}
