/* Properties, wobbles and sprite animations that do not end a loop as they began it. */
#include "check/seam_search.h"

#include "base/strings.h"

#include <math.h>
#include <string.h>

#define MAX_SCANNED 32 /* nodes from one line whose whole loop is scanned, once they are at fault */

static bool is_layer_key(const char *name) {
    static const char *const keys[] = {
        "isolate", "mask",     "clip", "blend",  "blur",  "shadow",   "glow",          "flash",           "adjust",
        "outline", "pixelate", "haze", "ripple", "bloom", "displace", "backdrop_blur", "directional_blur"};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (strlen(keys[i]) == length && strncmp(name, keys[i], length) == 0) return true;
    }
    return false;
}

unsigned role_of(const char *name) {
    if (is_layer_key(name)) return LAYER;
    if (strcmp(name, "visible") == 0 || strcmp(name, "opacity") == 0) return PRESENCE;
    if (strcmp(name, "x") == 0 || strcmp(name, "y") == 0) return PLACE;
    if (strcmp(name, "rotation") == 0 || brio_starts_with(name, "scale") || brio_starts_with(name, "skew")) return POSE;
    bool looks = brio_starts_with(name, "wobble.") || brio_starts_with(name, "trail.") || strcmp(name, "z") == 0 ||
                 strcmp(name, "parent") == 0 || strcmp(name, "pin") == 0;
    return looks ? LOOKS : OWN;
}

static double dash_period(const seam_search *self, const start_state *node) {
    brio_value dash;
    double period = 0;
    if (brio_get(self->world, node->entity, "stroke.dash", self->end, &dash, NULL) != BRIO_OK) return 0;
    for (size_t i = 0; dash.type == BRIO_TYPE_PAIRS && i < dash.as.pairs.count; i++)
        period += dash.as.pairs.items[i].x + dash.as.pairs.items[i].y;
    return period;
}

static bool has_closed_path(const seam_search *self, const start_state *node) {
    brio_value path;
    if (brio_get(self->world, node->entity, "path", self->end, &path, NULL) != BRIO_OK) return false;
    if (path.type != BRIO_TYPE_OUTLINE || !path.as.outline) return false;
    const brio_outline_data data = brio_outline_read(path.as.outline);
    return data.verb_count > 0 && data.verbs[data.verb_count - 1] == BRIO_VERB_CLOSE;
}

static double modulus_of(const seam_search *self, const start_state *node, const char *name) {
    if (strcmp(name, "stroke.dash_offset") == 0) return dash_period(self, node);
    if (strcmp(name, "path_offset") == 0) return has_closed_path(self, node) ? 1 : 0;
    if (strcmp(name, "rotation") == 0 || strcmp(name, "camera.rotation") == 0) return 360;
    if (strcmp(name, "adjust.hue") == 0) return 360;
    if (strcmp(name, "directional_blur.angle") == 0) return 180;
    const brio_field *field = brio_kind_field(node->kind, name);
    return field && brio_field_property(field)->flags & BRIO_PROPERTY_CYCLE ? 1 : 0;
}

crossing read_crossing(const seam_search *self, const start_state *node, const char *name) {
    crossing jump = {self->world,
                     node->entity,
                     name,
                     self->loop,
                     own_loop(self->world, node->entity),
                     modulus_of(self, node, name),
                     .first = at_start(node, name)};
    (void)brio_driver_of(self->world, node->entity, name, self->end, &jump.driver, NULL);
    jump.last = property_reading(self->world, node->entity, name, self->end);
    if (jump.driver.type == BRIO_DRIVER_FUNCTION) { /* it may read what a script changes */
        reading again = property_reading(self->world, node->entity, name, 0);
        jump.driver.live |= reading_distance(&again, &jump.first, 0) > 0;
    }
    return jump;
}

void check_property(seam_search *self, start_state *node, const brio_property *property) {
    const char *name = property->name;
    /* seam_pans.c judges a scroll as a whole. */
    if (property->flags & (BRIO_PROPERTY_READ_ONLY | BRIO_PROPERTY_SCROLL_X | BRIO_PROPERTY_SCROLL_Y)) return;
    crossing jump = read_crossing(self, node, name);
    node->live |= jump.driver.live;
    if (!jump.driver.live && property->flags & BRIO_PROPERTY_PACE) return;
    /* What could be animated and is not follows from other properties, as a sprite's frame does. */
    bool plain = jump.driver.type == BRIO_DRIVER_CONSTANT && !jump.driver.live;
    if (plain && property->flags & BRIO_PROPERTY_ANIMATED) {
        if (strcmp(name, "frame") != 0 || !jump_exists(&jump)) return;
        reading next = property_reading(self->world, node->entity, name, self->loop);
        node->explains |= reading_distance(&next, &jump.first, 0) == 0;
        return;
    }
    /* A stroke that comes round gains or loses a join whenever an end passes a corner, and may do so at the seam. */
    bool travels = strcmp(name, "trim.offset") == 0 || strcmp(name, "stroke.dash_offset") == 0;
    node->explains |= jump_exists(&jump) || (travels && reading_distance(&jump.first, &jump.last, 0) > 0);
    label where = node->node;
    if (!*where.source && jump.driver.source) strncat(where.source, jump.driver.source, sizeof where.source - 1);
    /* Going through the loop for each of a thousand nodes from one line would tell nothing new. */
    const finding *known = findings_known(self->out, &where, name);
    if (known && known->count >= MAX_SCANNED ? !jump_exists(&jump) : !jump_is_fault(&jump)) return;
    finding *found = findings_add(self->out, &where, name);
    if (found) jump_describe(&jump, found);
}

static double waves_in_loop(const seam_search *self, const start_state *node) {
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
        double seconds = own_time(self->world, node->entity, self->loop * (i + 1) / steps) -
                         own_time(self->world, node->entity, self->loop * i / steps);
        if (period != 0) waves += (steps == 1 ? own_loop(self->world, node->entity) : seconds) / period;
    }
    return waves;
}

static void check_wobble(seam_search *self, start_state *node) {
    double loop = own_loop(self->world, node->entity);
    double waves = waves_in_loop(self, node), period = waves != 0 ? loop / waves : 0;
    if (fabs(remainder(waves + change_of(self, node, "wobble.phase"), 1)) < 1e-4 || fabs(remainder(waves, 1)) < 1e-4)
        return;
    node->explains = true;
    finding *found = findings_add(self->out, &node->node, "wobble.period");
    if (!found) return;
    found->fix = "wobble.period";
    found->fix_value = nearest_period(period, loop);
    finding_problem(found, "its wobble makes %.4g waves in a loop, with a period of %g s", fabs(waves), period);
    finding_advice(found, "the nearest period that closes the loop is %.7g s", found->fix_value);
}

void check_properties(seam_search *self, start_state *node, unsigned roles) {
    roles &= ~node->checked;
    node->checked |= roles;
    const brio_property *property;
    for (size_t i = 0; (property = brio_kind_property(node->kind, i)); i++) {
        /* A phase may make up for a period that does not fit. */
        bool made_up = strcmp(property->name, "wobble.phase") == 0 &&
                       fabs(remainder(waves_in_loop(self, node) + change_of(self, node, property->name), 1)) < 1e-4;
        if (role_of(property->name) & roles && !made_up) check_property(self, node, property);
    }
    if (roles & LOOKS) check_wobble(self, node);
}

void check_animation(seam_search *self, start_state *node) {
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

void report_live_change(seam_search *self, const label *node, const char *problem) {
    finding *found = findings_add(self->out, node, NULL);
    if (!found) return;
    finding_problem(found, "%s", problem);
    finding_advice(found, "scripts and callbacks do not repeat; use keys, tweens or bursts that the file sets up as it "
                          "loads");
}
