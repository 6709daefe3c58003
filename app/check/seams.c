/* A seam is broken where the picture changes, unless that is a step which the scene also makes inside the loop, such as
 * a blink, a sprite's next frame or a burst at time 0. This looks for the cause of each node's change: in its own
 * properties, its parents', and the camera's. A change without a cause is reported as it is. */
#include "check/seams.h"

#include "check/seam_search.h"
#include "native/message.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BATCH_NODES 4096 /* whose start is held in memory at once */
#define MAX_WARNINGS 3

static bool is_pinned(const seam_search *self, const start_state *node) {
    for (; node; node = find_start(self, parent_of(node))) {
        reading pin = at_start(node, "pin");
        if (pin.type == BRIO_TYPE_STRING && strcmp(pin.text, "none") != 0) return true;
    }
    return false;
}

/* What holds for a node, or for any above it. */
typedef struct ancestry {
    bool live, explains, trails;
} ancestry;

static ancestry check_ancestry(seam_search *self, start_state *node, unsigned own, unsigned above) {
    ancestry all = {0};
    for (; node; node = find_start(self, parent_of(node)), own = above) {
        if (!brio_alive(self->world, node->entity)) break;
        bool clips = own & LAYER && at_start(node, "clip").hash != 0; /* its shape is then its children's too */
        check_properties(self, node, clips && own & PLACE ? own | OWN : own);
        all.live |= node->live;
        all.explains |= node->explains;
        all.trails |= at_start(node, "trail.count").numbers[0] > 0;
        if (strcmp(at_start(node, "pin").text, "none") != 0) above &= PRESENCE | LOOKS | LAYER;
    }
    return all;
}

static void report_picture(seam_search *self, const label *node, const char *problem) {
    finding *found = findings_add(self->out, node, NULL);
    if (!found) return;
    finding_problem(found, "%s", problem);
    finding_advice(found, "no property is seen to cause it; compare the pictures at 0 and at %.10g s",
                   self->loop - 1e-6);
}

/* Returns whether it is an instance with a loop, which is then searched by itself unless it does not fit this one. */
static bool check_instance(seam_search *self, const start_state *node) {
    const brio_world *inner = brio_instance_world(self->world, node->entity);
    double loop = inner ? brio_world_settings(inner)->loop : 0;
    if (loop == 0) return false;
    double played = number_property(self->world, node->entity, "time", self->end, 0);
    if (fabs(remainder(played, loop)) < 1e-6 && played > loop / 2) {
        if (self->instance_count < MAX_INSTANCES) self->instances[self->instance_count++] = node->entity;
        return true;
    }
    finding *found = findings_add(self->out, &node->node, NULL);
    if (!found) return true;
    finding_problem(found, "its scene repeats every %.10g s, and the loop holds %.4g of those", loop, played / loop);
    finding_advice(found, "make the loop a whole number of them, or take the loop out of that scene");
    return true;
}

/* The keys of the layers that a node is in. Returns whether any of them changes. */
static bool check_layers(seam_search *self, const changed_node *seen, start_state *node) {
    const unsigned roles = PRESENCE | LAYER;
    bool explains = check_ancestry(self, node, roles, roles).explains;
    explains |= check_ancestry(self, find_start(self, seen->inset), roles, roles).explains;
    explains |= check_ancestry(self, find_start(self, brio_world_scene(self->world)), LAYER, 0).explains;
    self->layer_explains |= explains;
    return explains;
}

static void check_picture(seam_search *self, const changed_node *seen, start_state *node) {
    bool by_layer = seen->layered && check_layers(self, seen, node);
    if (seen->unchanged) return;
    unsigned own = node->kind->particles ? check_particles(self, seen, node) : INHERITED | OWN;
    if (own == 0) return;
    size_t before = self->out->count;
    ancestry found = check_ancestry(self, node, own, own & INHERITED);
    start_state *camera = is_pinned(self, node) ? NULL : find_start(self, brio_world_camera(self->world));
    bool rides = strcmp(node->kind->name, "pan") == 0 && check_pan(self, node, camera);
    bool is_scene = node->entity.bits == brio_world_scene(self->world).bits;
    if (camera && !is_scene && own != PRESENCE) check_properties(self, camera, POSE | OWN | (rides ? 0 : PLACE));
    ancestry inset = check_ancestry(self, find_start(self, seen->inset), INHERITED | OWN, INHERITED);
    /* An emitter's remaining change is only the births and deaths of that instant, which is no fault. */
    if (self->out->count > before || node->kind->particles || check_instance(self, node)) return;
    if (found.trails && seen->strays && found.live) {
        report_live_change(self, &node->node, "its trail has no past at the start of the loop");
        return;
    }
    bool explained = by_layer || found.explains || node->explains || inset.explains || (camera && camera->explains);
    if (!explained && !(found.trails && !seen->strays)) /* a ghost may take a step that its node took earlier */
        report_picture(self, &node->node, "it looks different at the end of the loop than at its start");
}

static void check_node(seam_search *self, const changed_node *seen) {
    start_state *node = find_start(self, seen->entity);
    if (!node) {
        label made = label_of(self->world, seen->entity);
        if (seen->jumps && !seen->unchanged)
            report_live_change(self, &made, "it shows at the end of the loop, but is not yet made at its start");
    } else if (!brio_alive(self->world, seen->entity)) {
        if (seen->unchanged) return;
        report_live_change(self, &node->node, "it shows at the start of the loop, but is destroyed by its end");
    } else {
        if (!seen->unchanged) check_animation(self, node);
        if (seen->jumps) check_picture(self, seen, node);
    }
}

/* Looks into every `stride`th changed node. The past of what is live is forgotten, so the start is read before the
 * scene plays again. */
static brio_result search_batch(seam_search *self, const changed_nodes *seen, size_t first, size_t stride,
                                brio_error *error) {
    brio_result result = subject_advance(self->target, 0, error);
    self->world = subject_world(self->target);
    if (result == BRIO_OK) result = record_start(self, brio_world_camera(self->world), error);
    if (result == BRIO_OK) result = record_start(self, brio_world_scene(self->world), error);
    for (size_t i = first; i < seen->count && result == BRIO_OK; i += stride) {
        result = subject_advance(self->target, 0, error); /* which renews Lua's time */
        if (result == BRIO_OK) result = record_start(self, seen->items[i].entity, error);
        if (result == BRIO_OK) result = record_start(self, seen->items[i].inset, error);
    }
    for (size_t i = first; i < seen->count && result == BRIO_OK; i += stride) {
        if (self->brief && self->out->count > MAX_WARNINGS) break;
        result = subject_advance(self->target, self->end, error);
        if (result == BRIO_OK) check_node(self, &seen->items[i]);
    }
    while (self->count > 0) free(self->nodes[--self->count].values);
    return result;
}

static void report_stray_pixels(seam_search *self, const changed_nodes *seen) {
    char problem[128];
    area box = seen->stray_area;
    (void)snprintf(problem, sizeof problem, "%zu pixels change at the seam, between (%d, %d) and (%d, %d)",
                   seen->stray_pixels, box.left, box.top, box.right, box.bottom);
    report_picture(self, &(label){.kind = "scene"}, problem);
}

static brio_result search(const subject *target, const brio_frame_desc *picture, double fps, bool brief, findings *out,
                          brio_error *error);

/* At its scene's own size. The outer scene has just been advanced to the loop's end. */
static brio_result search_instances(const seam_search *self, brio_error *error) {
    double paces[MAX_INSTANCES];
    for (size_t i = 0; i < self->instance_count; i++)
        paces[i] = self->end / number_property(self->world, self->instances[i], "time", self->end, 0);
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < self->instance_count && result == BRIO_OK; i++) {
        subject inner = subject_inside(self->target, self->instances[i]);
        inner.pace *= paces[i];
        const brio_world *world = subject_world(&inner);
        if (!world) continue;
        brio_vec2 size = brio_world_settings(world)->size;
        const brio_frame_desc picture = BRIO_FRAME_DESC(.width = (int32_t)size.x, .height = (int32_t)size.y);
        result = search(&inner, &picture, self->fps * paces[i], self->brief, self->out, error);
    }
    return result;
}

static brio_result search(const subject *target, const brio_frame_desc *picture, double fps, bool brief, findings *out,
                          brio_error *error) {
    double loop = brio_world_settings(subject_world(target))->loop;
    if (loop == 0) return BRIO_OK;
    changed_nodes seen = {0};
    brio_result result = brio_scene_restart(target->scene, HUGE_VAL, error);
    if (result == BRIO_OK) result = changed_nodes_find(target, picture, fps, brief, &seen, error);
    seam_search self = {.target = target, .loop = loop, .end = loop - SEAM_GAP, .fps = fps, .brief = brief, .out = out};
    size_t batches = (seen.count + BATCH_NODES - 1) / BATCH_NODES;
    for (size_t i = 0; i < batches && result == BRIO_OK && !(brief && out->count > 0); i++)
        result = search_batch(&self, &seen, i, batches, error);
    if (result == BRIO_OK && seen.stray_pixels > 0 && out->count == 0 && !self.layer_explains)
        report_stray_pixels(&self, &seen);
    if (result == BRIO_OK) result = search_instances(&self, error);
    free(self.nodes);
    free(seen.items);
    bool undecided = result == BRIO_OK && seen.incomplete && out->count == 0;
    return undecided ? search(target, picture, fps, false, out, error) : result;
}

brio_result seams_find(brio_scene *scene, const brio_frame_desc *picture, double fps, findings *out,
                       brio_error *error) {
    const subject whole = whole_scene(scene);
    return search(&whole, picture, fps, false, out, error);
}

void seams_warn(brio_scene *scene, const brio_frame_desc *picture, double fps, int64_t frames) {
    double loop = brio_world_settings(brio_scene_world(scene))->loop, length = (double)frames / fps;
    if (loop == 0 || length < loop / 2 || fabs(remainder(length, loop)) > 1 / fps) return;
    findings *found = calloc(1, sizeof *found);
    const subject whole = whole_scene(scene);
    if (found && search(&whole, picture, fps, true, found, &(brio_error){{0}}) == BRIO_OK) {
        for (size_t i = 0; i < found->count && i < MAX_WARNINGS; i++) {
            const finding *seam = &found->items[i];
            tell("warning: %s breaks the loop's seam: %s; %s", label_text(&seam->node, (char[LABEL_TEXT_SIZE]){0}),
                 seam->problem, seam->advice);
        }
        if (found->count > MAX_WARNINGS) tell("warning: more breaks the seam; `brio check` lists it all");
    }
    free(found);
}
