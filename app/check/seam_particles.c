/* Emitters whose particles differ between the ends of a loop. */
#include "check/seam_search.h"

#include <string.h>

/* Names the properties that end the loop with other values than they had before its start. Returns whether any does. */
static bool report_changed_keys(seam_search *self, const start_state *node) {
    bool any = false;
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        if (property->flags & BRIO_PROPERTY_READ_ONLY) continue;
        crossing jump = read_crossing(self, node, property->name);
        jump.first = node->earlier[i];
        if (!jump_exists(&jump)) continue;
        any = jump.driver.live = true;
        finding *found = findings_add(self->out, &node->node, property->name);
        if (found) jump_describe(&jump, found);
    }
    return any;
}

/* Names the first property that a script has changed on the way, of the node or of one above it. */
static bool report_live_key(seam_search *self, const start_state *node) {
    for (const start_state *each = node; each; each = find_start(self, parent_of(each))) {
        const brio_property *property;
        for (size_t i = 0; (property = brio_kind_property(each->kind, i)); i++) {
            if (each != node && !(role_of(property->name) & (PLACE | POSE))) continue;
            if (!read_crossing(self, each, property->name).driver.live) continue;
            finding *found = findings_add(self->out, &each->node, property->name);
            if (!found) return true;
            finding_problem(found, "particles that were born after a change of %s are alive at the end of the loop",
                            property->name);
            finding_advice(
                found, "scripts and callbacks do not repeat; use keys or a tween that the file sets up as it loads");
            return true;
        }
    }
    return false;
}

/* Walls that leap outwards move nothing. */
static bool walls_close_in(const seam_search *self, const start_state *node) {
    crossing jump = read_crossing(self, node, "bounds");
    const double *from = jump.last.numbers, *to = jump.first.numbers;
    return to[0] > from[0] || to[1] > from[1] || to[0] + to[2] < from[0] + from[2] || to[1] + to[3] < from[1] + from[3];
}

unsigned check_particles(seam_search *self, const changed_node *seen, start_state *node) {
    if (seen->strays) {
        if (!report_changed_keys(self, node) && !report_live_key(self, node))
            report_live_change(self, &node->node, "it has other particles at the end of the loop than at its start");
        return 0;
    }
    const brio_property *property;
    for (size_t i = 0; seen->at_both_ends && (property = brio_kind_property(node->kind, i)); i++) {
        bool pushes = strcmp(property->name, "bounds") == 0 && walls_close_in(self, node);
        if (pushes || strcmp(property->name, "blend") == 0) check_property(self, node, property);
    }
    return seen->carries_on ? 0 : seen->at_both_ends ? INHERITED : PRESENCE;
}
