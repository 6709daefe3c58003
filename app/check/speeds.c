#include "check/speeds.h"

#include "base/memory.h"
#include "check/reading.h"

#include <brio/kind.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STILL 0.05  /* pixels a frame */
#define MOMENT 1e-4 /* seconds, in which few emitters gain or lose a particle */
#define PARTICLE_SAMPLES 63
#define TURN 6.283185307179586

static double apart(brio_vec2 a, brio_vec2 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static double scale_of(const brio_transform *to) {
    return sqrt(fabs(to->a * to->d - to->b * to->c));
}

/* The node itself in the main view, if that is on the screen. */
static const quad_span *main_stroke(const tracing *drawing, brio_entity entity) {
    node_spans node = tracing_spans(drawing, entity);
    for (size_t i = 0; i < node.count; i++) {
        const quad_span *run = &node.spans[i];
        if (!run->drawn.ghost && !run->drawn.mask && !run->inset.bits)
            return area_is_empty(tracing_span_area(drawing, run)) ? NULL : run;
    }
    return NULL;
}

/* An ellipse that turns about its centre moves only as far as its extent changes. */
static brio_vec2 landmark(const brio_drawn *drawn, brio_rect box, bool round, int corner) {
    const brio_transform *to = &drawn->transform;
    brio_vec2 arm = {corner & 1 ? box.width / 2 : -box.width / 2, corner & 2 ? box.height / 2 : -box.height / 2};
    brio_vec2 centre = brio_transform_point(to, (brio_vec2){box.x + box.width / 2, box.y + box.height / 2});
    if (!round) {
        arm = brio_transform_vector(to, arm);
    } else if (corner == 0 || corner == 3) {
        arm = (brio_vec2){copysign(hypot(to->a * arm.x, to->c * arm.y), arm.x), 0};
    } else {
        arm = (brio_vec2){0, copysign(hypot(to->b * arm.x, to->d * arm.y), arm.y)};
    }
    return (brio_vec2){centre.x + arm.x, centre.y + arm.y};
}

/* A text's or a sprite's bounds change with its words or its frame, which is no motion. */
static double shape_step(const tracing *now, const brio_drawn *is, const brio_drawn *was) {
    const brio_quad *quad = &now->list.quads[is->first];
    bool round = quad->flags & BRIO_QUAD_ELLIPSE;
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
        most = fmax(most, apart(landmark(is, is->bounds, round, corner),
                                landmark(was, quad->image ? is->bounds : was->bounds, round, corner)));
    }
    return most;
}

/* Where a pan's picture starts, in output pixels. */
static brio_vec2 pan_corner(brio_world *world, const brio_drawn *drawn, double time) {
    brio_entity pan = drawn->entity, camera = brio_world_camera(world);
    brio_vec2 at = {number_property(world, pan, "scroll_x", time, 0), number_property(world, pan, "scroll_y", time, 0)};
    double lag = 1 - number_property(world, pan, "parallax", time, 1);
    brio_transform pose, back;
    if (lag != 0 && brio_pose_of(world, pan, time, &pose, NULL) == BRIO_OK && brio_transform_invert(&pose, &back)) {
        brio_vec2 way = {number_property(world, camera, "x", time, 0), number_property(world, camera, "y", time, 0)};
        way = brio_transform_vector(&back, way);
        at = (brio_vec2){at.x + lag * way.x, at.y + lag * way.y};
    }
    return brio_transform_point(&drawn->transform, at);
}

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The median, in pixels a second. Particles are matched by their order, so a birth or a death gives no answer. */
static double particle_speed(const speedometer *self, const brio_drawn *is) {
    const quad_span *was = main_stroke(&self->earlier, is->entity);
    if (!was || was->drawn.count != is->count) return 0;
    double steps[PARTICLE_SAMPLES];
    size_t count = is->count < PARTICLE_SAMPLES ? is->count : PARTICLE_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        size_t at = i * is->count / count;
        const brio_quad *a = &self->now.list.quads[is->first + at],
                        *b = &self->earlier.list.quads[was->drawn.first + at];
        steps[i] = apart(quad_point(a, (a->box.left + a->box.right) / 2, (a->box.top + a->box.bottom) / 2),
                         quad_point(b, (b->box.left + b->box.right) / 2, (b->box.top + b->box.bottom) / 2));
    }
    qsort(steps, count, sizeof *steps, compare_numbers);
    /* A jump of a pixel or more means that two particles were confused: one was born as another died. */
    return steps[count / 2] < 1 ? steps[count / 2] / MOMENT : 0;
}

static double wobble_speed(brio_world *world, const brio_drawn *drawn, double time) {
    double amplitude = number_property(world, drawn->entity, "wobble.amplitude", time, 0);
    double period = amplitude != 0 ? number_property(world, drawn->entity, "wobble.period", time, 0) : 0;
    return period != 0 ? fabs(TURN * amplitude / period) * scale_of(&drawn->transform) : 0;
}

static void rank(ranking *list, brio_world *world, const brio_drawn *drawn, double speed, double time) {
    /* Rounded, so that of frames that differ by rounding errors the first is named. */
    speed = round(speed * 100) / 100;
    if (speed < STILL || (list->count == MAX_RUNNERS && speed <= list->items[MAX_RUNNERS - 1].speed)) return;
    double feather = number_property(world, drawn->entity, "feather", time, -1);
    fast_node entry = {label_of(world, drawn->entity), speed, time, fmax(feather, 0) * scale_of(&drawn->transform)};
    entry.takes_feather = feather >= 0 && strcmp(entry.node.kind, "sprite") != 0;
    size_t at = 0;
    while (at < list->count && !label_equal(&list->items[at].node, &entry.node)) at++;
    if (at < list->count && list->items[at].speed >= speed) return;
    if (at == MAX_RUNNERS) at--;
    if (at == list->count) list->count++;
    for (; at > 0 && list->items[at - 1].speed < speed; at--) list->items[at] = list->items[at - 1];
    list->items[at] = entry;
}

static void next_frame(speedometer *self) {
    speedometer was = *self;
    self->now = was.before;
    self->before = was.now;
    for (int i = 0; i < 2; i++) {
        self->scrolls[i] = was.scrolls[1 - i];
        self->scroll_capacity[i] = was.scroll_capacity[1 - i];
    }
}

brio_result speeds_measure(speedometer *self, brio_world *world, const brio_frame_desc *frame, double fps, ranking *out,
                           brio_error *error) {
    next_frame(self);
    brio_result result = tracing_draw(&self->now, world, frame, error);
    if (result == BRIO_OK)
        result = brio_grow(NULL, &self->scrolls[0], &self->scroll_capacity[0], self->now.count + 1, sizeof(brio_vec2),
                           error);
    bool has_earlier = false;
    for (size_t i = 0; i < self->now.count && result == BRIO_OK; i++) {
        const brio_drawn *is = &self->now.spans[i].drawn;
        const brio_kind *kind = brio_entity_kind(world, is->entity);
        self->scrolls[0][i] = (brio_vec2){0, 0};
        if (!kind || is->ghost || is->mask || main_stroke(&self->now, is->entity) != &self->now.spans[i]) continue;
        bool is_pan = strcmp(kind->name, "pan") == 0;
        if (is_pan) self->scrolls[0][i] = pan_corner(world, is, frame->time);
        const quad_span *was = main_stroke(&self->before, is->entity);
        if (!was) continue;
        if (kind->particles && !has_earlier) {
            brio_frame_desc earlier = *frame;
            earlier.time -= MOMENT;
            result = tracing_draw(&self->earlier, world, &earlier, error);
            has_earlier = true;
        }
        brio_drawn from = was->drawn;
        if (strcmp(kind->name, "captions") == 0) from.bounds = is->bounds; /* the next cue is a cut, and no motion */
        double step = kind->particles ? particle_speed(self, is) / fps
                      : is_pan        ? apart(self->scrolls[0][i], self->scrolls[1][was - self->before.spans])
                                      : shape_step(&self->now, is, &from);
        rank(out, world, is, hypot(step, wobble_speed(world, is, frame->time) / fps), frame->time);
    }
    return result;
}

void speeds_release(speedometer *self) {
    tracing_release(&self->now);
    tracing_release(&self->before);
    tracing_release(&self->earlier);
    free(self->scrolls[0]);
    free(self->scrolls[1]);
}
