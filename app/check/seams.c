/* A seam is broken where the picture changes, unless that is a step which the scene also makes inside the loop, such as
 * a blink, a sprite's next frame or a burst at time 0. This looks for the causes of each suspect's change: in its own
 * properties, its parents', and the camera's. A change without a cause is reported as it is. */
#include "check/seams.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/strings.h"
#include "check/jumps.h"
#include "check/suspects.h"
#include "scene/message.h"

#include <brio/kind.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SUSPECTS 4096 /* that are looked into at once */
#define MOST_SURVEYED 32  /* of those from one line, once they are at fault */
#define MAX_WARNINGS 3
#define PAN_TOLERANCE 0.01 /* units */

/* Which of a node's properties can have changed a suspect's picture. */
enum { PRESENCE = 1, LOOKS = 2, PLACE = 4, POSE = 8, OWN = 16, INHERITED = PRESENCE | LOOKS | PLACE | POSE };

/* A suspect or something above it, as it was at time 0. */
typedef struct party {
    brio_entity entity;
    label node;
    const brio_kind *kind; /* of the world that was there at time 0, which is advanced and not replaced */
    reading *values;       /* of each of its properties */
    reading *earlier;      /* the same a moment before, if it has particles; in the same block */
    unsigned judged;       /* the roles of the properties that have been */
    bool live;
    bool explains; /* one of those changes at the seam, whether or not that is a fault */
} party;

typedef struct inquiry {
    scene *loaded;
    brio_world *world;
    double loop, end, fps;
    party *parties; /* in order of their entities */
    size_t count, capacity;
    bool brief; /* it is for a warning, and so ends once it has enough */
    findings *out;
} inquiry;

static size_t place_of(const inquiry *self, brio_entity entity) {
    size_t low = 0, high = self->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (self->parties[middle].entity.bits < entity.bits) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static party *find_party(const inquiry *self, brio_entity entity) {
    size_t at = place_of(self, entity);
    return at < self->count && self->parties[at].entity.bits == entity.bits ? &self->parties[at] : NULL;
}

static reading at_start(const party *node, const char *name) {
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        if (strcmp(property->name, name) == 0) return node->values[i];
    }
    return (reading){0};
}

static brio_entity parent_of(const party *node) {
    return (brio_entity){at_start(node, "parent").hash};
}

/* It, and all above it. */
static brio_result enrol(inquiry *self, brio_entity entity, brio_error *error) {
    const brio_kind *kind = brio_entity_kind(self->world, entity);
    if (!kind || find_party(self, entity)) return BRIO_OK;
    brio_result result = brio_grow(NULL, &self->parties, &self->capacity, self->count + 1, sizeof(party), error);
    if (result != BRIO_OK) return result;
    size_t count = 1, at = place_of(self, entity);
    while (brio_kind_property(kind, count)) count++;
    party node = {entity, label_of(self->world, entity), kind,
                  calloc(kind->particles ? 2 * count : count, sizeof(reading))};
    if (!node.values) return BRIO_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        node.values[i] = property_reading(self->world, entity, brio_kind_property(kind, i)->name, 0);
    if (kind->particles) node.earlier = node.values + count;
    for (size_t i = 0; i < count && node.earlier; i++)
        node.earlier[i] = property_reading(self->world, entity, brio_kind_property(kind, i)->name, -SEAM_GAP);
    memmove(&self->parties[at + 1], &self->parties[at], (self->count++ - at) * sizeof node);
    self->parties[at] = node;
    return enrol(self, parent_of(&node), error);
}

static unsigned role_of(const char *name) {
    if (strcmp(name, "visible") == 0 || strcmp(name, "opacity") == 0) return PRESENCE;
    if (strcmp(name, "x") == 0 || strcmp(name, "y") == 0) return PLACE;
    if (strcmp(name, "rotation") == 0 || brio_starts_with(name, "scale")) return POSE;
    bool looks = brio_starts_with(name, "wobble.") || brio_starts_with(name, "trail.") || strcmp(name, "z") == 0 ||
                 strcmp(name, "parent") == 0 || strcmp(name, "pin") == 0;
    return looks ? LOOKS : OWN;
}

static double modulus_of(const char *name) {
    if (strcmp(name, "rotation") == 0 || strcmp(name, "camera.rotation") == 0) return 360;
    return strcmp(name, "wobble.phase") == 0 || strcmp(name, "passes") == 0 ? 1 : 0;
}

static crossing cross(const inquiry *self, const party *node, const char *name) {
    crossing jump = {self->world, node->entity, name, self->loop, modulus_of(name), .first = at_start(node, name)};
    (void)brio_driver_of(self->world, node->entity, name, self->end, &jump.driver, NULL);
    jump.last = property_reading(self->world, node->entity, name, self->end);
    if (jump.driver.type == BRIO_DRIVER_FUNCTION) { /* it may read what a script changes */
        reading again = property_reading(self->world, node->entity, name, 0);
        jump.driver.live |= reading_distance(&again, &jump.first, 0) > 0;
    }
    return jump;
}

static double change_of(const inquiry *self, const party *node, const char *name) {
    return number_property(self->world, node->entity, name, self->end, 0) - at_start(node, name).numbers[0];
}

static void judge_property(inquiry *self, party *node, const brio_property *property) {
    const char *name = property->name;
    bool in_pan =
        strcmp(node->kind->name, "pan") == 0 && (brio_starts_with(name, "speed_") || brio_starts_with(name, "offset_"));
    if (property->flags & BRIO_PROPERTY_READ_ONLY || in_pan) return;
    crossing jump = cross(self, node, name);
    node->live |= jump.driver.live;
    /* A pace may jump, since what it moves goes on from where it is. */
    if (!jump.driver.live && (strcmp(name, "wobble.period") == 0 || strstr(name, "shake_frequency"))) return;
    /* What could be animated and is not follows from other properties, as a sprite's frame does. */
    bool plain = jump.driver.type == BRIO_DRIVER_CONSTANT && !jump.driver.live;
    if (plain && property->flags & BRIO_PROPERTY_ANIMATED) {
        if (strcmp(name, "frame") != 0 || !jump_exists(&jump)) return;
        reading next = property_reading(self->world, node->entity, name, self->loop);
        node->explains |= reading_distance(&next, &jump.first, 0) == 0;
        return;
    }
    node->explains |= jump_exists(&jump);
    label where = node->node;
    if (!*where.source && jump.driver.source) strncat(where.source, jump.driver.source, sizeof where.source - 1);
    /* Going through the loop for each of a thousand nodes from one line would tell nothing new. */
    const finding *known = findings_known(self->out, &where, name);
    if (known && known->count >= MOST_SURVEYED ? !jump_exists(&jump) : !jump_is_fault(&jump)) return;
    finding *found = findings_add(self->out, &where, name);
    if (found) jump_describe(&jump, found);
}

static double waves_in_loop(const inquiry *self, const party *node) {
    bool flat = number_property(self->world, node->entity, "wobble.amplitude", self->end, 0) == 0 ||
                at_start(node, "wobble.amplitude").numbers[0] == 0;
    brio_driver driver;
    if (flat || brio_driver_of(self->world, node->entity, "wobble.period", self->end, &driver, NULL) != BRIO_OK)
        return 0;
    int steps = driver.type == BRIO_DRIVER_CONSTANT ? 1 : 4096;
    double waves = 0;
    for (int i = 0; i < steps; i++) {
        double time = steps == 1 ? self->end : self->loop * (i + 0.5) / steps;
        double period = number_property(self->world, node->entity, "wobble.period", time, 0);
        if (period != 0) waves += self->loop / steps / period;
    }
    return waves;
}

static void judge_wobble(inquiry *self, party *node) {
    double waves = waves_in_loop(self, node), period = waves != 0 ? self->loop / waves : 0;
    if (fabs(remainder(waves + change_of(self, node, "wobble.phase"), 1)) < 1e-4 || fabs(remainder(waves, 1)) < 1e-4)
        return;
    node->explains = true;
    finding *found = findings_add(self->out, &node->node, "wobble.period");
    if (!found) return;
    found->fix = "wobble.period";
    found->fix_value = nearest_period(period, self->loop);
    finding_problem(found, "its wobble makes %.4g waves in a loop, with a period of %g s", fabs(waves), period);
    finding_advice(found, "the nearest period that closes the loop is %.7g s", found->fix_value);
}

static void judge_properties(inquiry *self, party *node, unsigned roles) {
    roles &= ~node->judged;
    node->judged |= roles;
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        /* A phase may make up for a period that does not fit. */
        bool made_up = strcmp(property->name, "wobble.phase") == 0 &&
                       fabs(remainder(waves_in_loop(self, node) + change_of(self, node, property->name), 1)) < 1e-4;
        if (role_of(property->name) & roles && !made_up) judge_property(self, node, property);
    }
    if (roles & LOOKS) judge_wobble(self, node);
}

/* One axis of a pan, over a whole loop. */
typedef struct scroll {
    const char *speed, *offset;
    double tile;     /* 0 if it does not wrap */
    double way;      /* of the picture, on the screen */
    double by_speed; /* the parts of that */
    double camera, parallax;
} scroll;

static void advise_scroll(const inquiry *self, const party *node, const scroll *axis, finding *found) {
    double tiles = axis->tile > 0 ? copysign(fmax(round(fabs(axis->way) / axis->tile), 1), axis->way) : 0;
    double missing = tiles * axis->tile - axis->way;
    crossing speed = cross(self, node, axis->speed);
    bool constant = speed.driver.type == BRIO_DRIVER_CONSTANT && !speed.driver.live;
    if (fabs(axis->by_speed) > PAN_TOLERANCE && constant) {
        found->fix = axis->speed;
        found->fix_value = round((speed.last.numbers[0] + missing / self->loop) * 1e5) / 1e5 + 0.0;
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

static void judge_scroll(inquiry *self, party *node, bool down, double camera) {
    scroll axis = {down ? "speed_y" : "speed_x", down ? "offset_y" : "offset_x", .camera = camera};
    bool wraps = strcmp(at_start(node, "wrap").text, down ? "x" : "y") != 0;
    axis.tile = wraps ? at_start(node, "tile").numbers[down] : 0;
    axis.parallax = number_property(self->world, node->entity, "parallax", self->end, 1);
    double scrolled = change_of(self, node, down ? "scroll_y" : "scroll_x");
    axis.by_speed = scrolled - change_of(self, node, axis.offset);
    axis.way = scrolled - axis.parallax * camera;
    if (fabs(axis.tile > 0 ? remainder(axis.way, axis.tile) : axis.way) < PAN_TOLERANCE) return;

    node->explains = true;
    crossing offset = cross(self, node, axis.offset);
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

/* Returns whether the camera's way has been accounted for, as part of the pan's. */
static bool judge_pan(inquiry *self, party *node, const party *camera) {
    brio_vec2 way = {0, 0};
    brio_transform pose, back;
    bool rides = at_start(node, "rect").type == BRIO_TYPE_NONE || at_start(node, "parallax").type != BRIO_TYPE_NONE;
    if (camera && rides && brio_pose_of(self->world, node->entity, self->end, &pose, NULL) == BRIO_OK &&
        brio_transform_invert(&pose, &back)) {
        way = brio_transform_vector(&back, (brio_vec2){change_of(self, camera, "x"), change_of(self, camera, "y")});
    }
    judge_scroll(self, node, false, way.x);
    judge_scroll(self, node, true, way.y);
    return rides;
}

static void judge_animation(inquiry *self, party *node) {
    double cycles = unfinished_cycles(self->world, node->entity, self->fps);
    node->explains |= cycles > 0;
    finding *found = cycles > 0 ? findings_add(self->out, &node->node, "speed") : NULL;
    if (!found) return;
    double cycle = number_property(self->world, node->entity, "cycle", self->end, 1);
    double wanted = nearest_period(cycle, cycles * cycle);
    found->fix = "speed";
    found->fix_value = number_property(self->world, node->entity, "speed", self->end, 1) * cycle / wanted;
    finding_problem(found, "its animation of %g s plays %.4g times in a loop", cycle, cycles);
    finding_advice(found, "the nearest speed that closes the loop is speed = %.7g, for a period of %.7g s",
                   found->fix_value, wanted);
}

static void blame_life(inquiry *self, const label *node, const char *problem) {
    finding *found = findings_add(self->out, node, NULL);
    if (!found) return;
    finding_problem(found, "%s", problem);
    finding_advice(found, "scripts and callbacks do not repeat; use keys, tweens or bursts that the file sets up as it "
                          "loads");
}

static bool is_pinned(const inquiry *self, const party *node) {
    for (; node; node = find_party(self, parent_of(node))) {
        reading pin = at_start(node, "pin");
        if (pin.type == BRIO_TYPE_STRING && strcmp(pin.text, "none") != 0) return true;
    }
    return false;
}

/* What holds for a node, or for any above it. */
typedef struct lineage {
    bool live, explains, trails;
} lineage;

static lineage judge_lineage(inquiry *self, party *node, unsigned own, unsigned above) {
    lineage all = {0};
    for (; node; node = find_party(self, parent_of(node)), own = above) {
        if (!brio_alive(self->world, node->entity)) break;
        judge_properties(self, node, own);
        all.live |= node->live;
        all.explains |= node->explains;
        all.trails |= at_start(node, "trail.count").numbers[0] > 0;
        if (strcmp(at_start(node, "pin").text, "none") != 0) above &= PRESENCE | LOOKS;
    }
    return all;
}

/* Names the properties that end the loop with other values than they had before its start. Returns whether any does. */
static bool blame_changed_keys(inquiry *self, const party *node) {
    bool any = false;
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        if (property->flags & BRIO_PROPERTY_READ_ONLY) continue;
        crossing jump = cross(self, node, property->name);
        jump.first = node->earlier[i];
        if (!jump_exists(&jump)) continue;
        any = jump.driver.live = true;
        finding *found = findings_add(self->out, &node->node, property->name);
        if (found) jump_describe(&jump, found);
    }
    return any;
}

/* Names the first property that a script has changed on the way, of the node or of one above it. */
static bool blame_live_key(inquiry *self, const party *node) {
    for (const party *each = node; each; each = find_party(self, parent_of(each))) {
        const brio_property *property;
        for (size_t i = 0; (property = brio_kind_property(each->kind, i)); i++) {
            if (each != node && !(role_of(property->name) & (PLACE | POSE))) continue;
            if (!cross(self, each, property->name).driver.live) continue;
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
static bool walls_close_in(const inquiry *self, const party *node) {
    crossing jump = cross(self, node, "bounds");
    const double *from = jump.last.numbers, *to = jump.first.numbers;
    return to[0] > from[0] || to[1] > from[1] || to[0] + to[2] < from[0] + from[2] || to[1] + to[3] < from[1] + from[3];
}

/* Returns the roles of the properties that are still to be judged. Most count only at a particle's birth. */
static unsigned judge_particles(inquiry *self, const suspect *seen, party *node) {
    if (seen->strays) {
        if (!blame_changed_keys(self, node) && !blame_live_key(self, node))
            blame_life(self, &node->node, "it has other particles at the end of the loop than at its start");
        return 0;
    }
    const brio_property *property;
    for (size_t i = 0; seen->at_both_ends && (property = brio_kind_property(node->kind, i)); i++) {
        bool pushes = strcmp(property->name, "bounds") == 0 && walls_close_in(self, node);
        if (pushes || strcmp(property->name, "blend") == 0) judge_property(self, node, property);
    }
    return seen->carries_on ? 0 : seen->at_both_ends ? INHERITED : PRESENCE;
}

static void blame_picture(inquiry *self, const label *node, const char *problem) {
    finding *found = findings_add(self->out, node, NULL);
    if (!found) return;
    finding_problem(found, "%s", problem);
    finding_advice(found, "no property is seen to cause it; compare the pictures at 0 and at %.10g s",
                   self->loop - 1e-6);
}

static void judge_picture(inquiry *self, const suspect *seen, party *node) {
    unsigned own = node->kind->particles ? judge_particles(self, seen, node) : INHERITED | OWN;
    if (own == 0) return;
    size_t before = self->out->count;
    lineage found = judge_lineage(self, node, own, own & INHERITED);
    party *camera = is_pinned(self, node) ? NULL : find_party(self, brio_world_camera(self->world));
    bool rides = strcmp(node->kind->name, "pan") == 0 && judge_pan(self, node, camera);
    bool is_scene = node->entity.bits == brio_world_scene(self->world).bits;
    if (camera && !is_scene && own != PRESENCE) judge_properties(self, camera, POSE | OWN | (rides ? 0 : PLACE));
    lineage inset = judge_lineage(self, find_party(self, seen->inset), INHERITED | OWN, INHERITED);
    /* What is left of an emitter's change are the births and the deaths of that instant. */
    if (self->out->count > before || node->kind->particles) return;
    if (found.trails && seen->strays && found.live) {
        blame_life(self, &node->node, "its trail has no past at the start of the loop");
        return;
    }
    bool explained = found.explains || node->explains || inset.explains || (camera && camera->explains);
    if (!explained && !(found.trails && !seen->strays)) /* a ghost may take a step that its node took earlier */
        blame_picture(self, &node->node, "it looks different at the end of the loop than at its start");
}

static void judge(inquiry *self, const suspect *seen) {
    party *node = find_party(self, seen->entity);
    if (!node) {
        label made = label_of(self->world, seen->entity);
        if (seen->jumps) blame_life(self, &made, "it shows at the end of the loop, but is not yet made at its start");
    } else if (!brio_alive(self->world, seen->entity)) {
        blame_life(self, &node->node, "it shows at the start of the loop, but is destroyed by its end");
    } else {
        judge_animation(self, node);
        if (seen->jumps) judge_picture(self, seen, node);
    }
}

/* Looks into every `stride`th suspect. The past of what is live is forgotten, so the start is read before the scene
 * plays again. */
static brio_result inquire(inquiry *self, const suspects *seen, size_t first, size_t stride, brio_error *error) {
    brio_result result = scene_advance(self->loaded, 0, error);
    self->world = scene_world(self->loaded);
    if (result == BRIO_OK) result = enrol(self, brio_world_camera(self->world), error);
    for (size_t i = first; i < seen->count && result == BRIO_OK; i += stride) {
        result = scene_advance(self->loaded, 0, error); /* which renews Lua's time */
        if (result == BRIO_OK) result = enrol(self, seen->items[i].entity, error);
        if (result == BRIO_OK) result = enrol(self, seen->items[i].inset, error);
    }
    for (size_t i = first; i < seen->count && result == BRIO_OK; i += stride) {
        if (self->brief && self->out->count > MAX_WARNINGS) break;
        result = scene_advance(self->loaded, self->end, error);
        if (result == BRIO_OK) judge(self, &seen->items[i]);
    }
    while (self->count > 0) free(self->parties[--self->count].values);
    return result;
}

static void blame_stray_pixels(inquiry *self, const suspects *seen) {
    char problem[128];
    area box = seen->stray_area;
    (void)snprintf(problem, sizeof problem, "%zu pixels change at the seam, between (%d, %d) and (%d, %d)",
                   seen->stray_pixels, box.left, box.top, box.right, box.bottom);
    blame_picture(self, &(label){.kind = "scene"}, problem);
}

static brio_result search(scene *loaded, const brio_frame_desc *picture, double fps, bool brief, findings *out,
                          brio_error *error) {
    double loop = brio_world_settings(scene_world(loaded))->loop;
    if (loop == 0) return BRIO_OK;
    suspects seen = {0};
    brio_result result = scene_rerun(loaded, HUGE_VAL, error);
    if (result == BRIO_OK) result = suspects_find(loaded, picture, fps, brief, &seen, error);
    inquiry self = {.loaded = loaded, .loop = loop, .end = loop - SEAM_GAP, .fps = fps, .brief = brief, .out = out};
    size_t batches = (seen.count + MAX_SUSPECTS - 1) / MAX_SUSPECTS;
    for (size_t i = 0; i < batches && result == BRIO_OK && !(brief && out->count > 0); i++)
        result = inquire(&self, &seen, i, batches, error);
    if (result == BRIO_OK && seen.stray_pixels > 0 && out->count == 0) blame_stray_pixels(&self, &seen);
    free(self.parties);
    free(seen.items);
    bool undecided = result == BRIO_OK && seen.incomplete && out->count == 0;
    return undecided ? search(loaded, picture, fps, false, out, error) : result;
}

brio_result seams_find(scene *loaded, const brio_frame_desc *picture, double fps, findings *out, brio_error *error) {
    return search(loaded, picture, fps, false, out, error);
}

void seams_warn(scene *loaded, const brio_frame_desc *picture, double fps, int64_t frames) {
    double loop = brio_world_settings(scene_world(loaded))->loop, length = (double)frames / fps;
    if (loop == 0 || length < loop / 2 || fabs(remainder(length, loop)) > 1 / fps) return;
    findings *found = calloc(1, sizeof *found);
    if (found && search(loaded, picture, fps, true, found, &(brio_error){{0}}) == BRIO_OK) {
        for (size_t i = 0; i < found->count && i < MAX_WARNINGS; i++) {
            const finding *seam = &found->items[i];
            tell("warning: %s breaks the loop's seam: %s; %s", label_text(&seam->node, (char[LABEL_TEXT_SIZE]){0}),
                 seam->problem, seam->advice);
        }
        if (found->count > MAX_WARNINGS) tell("warning: more breaks the seam; `brio check` lists it all");
    }
    free(found);
}
