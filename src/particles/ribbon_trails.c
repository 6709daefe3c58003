/* Ribbons behind particles. Each is worked out anew from its particle's state at earlier times. */
#include "base/error.h"
#include "base/number.h"
#include "particles/emitter.h"
#include "particles/ribbon.h"

#include <math.h>

#define LONGEST_LAG 0.9 /* seconds; an emitter takes a whole one back for a seek */

enum {
    ROWS = 32,       /* at a time */
    MOST_STEPS = 32, /* of the grid, in one ribbon */
    MOST_TIMES = MOST_STEPS + 4
};

typedef struct tracer {
    brio_ribbon_builder builder;
    bool own_width;           /* the style's width is a share of the particle's */
    double times[MOST_TIMES]; /* the latest first */
    size_t time_count;
    brio_ribbon_point *points; /* for each of ROWS */
} tracer;

/* Between its two ends a ribbon passes through the times of a fixed grid, so that its corners do not crawl. A loop has
 * a whole number of its steps. Walls make corners, which need a finer one than curves do. */
static void choose_times(tracer *self, const brio_emitter *emitter, double seconds) {
    const brio_particle_query *query = &emitter->query;
    const double now = query->time, span = seconds / query->scale, loop = emitter->desc.loop;
    double rate = emitter->style.surrounded ? BRIO_STEP_RATE : query->stepped ? 60 : 30;
    while (rate * seconds > MOST_STEPS) rate /= 2;
    rate *= query->scale;
    if (loop > 0 && rate * loop >= 1) rate = floor(rate * loop + 1e-6) / loop;
    const double latest = ceil(now * rate - 1e-3) - 1;
    self->times[0] = now;
    for (self->time_count = 1; self->time_count + 1 < MOST_TIMES; self->time_count++) {
        const double time = (latest + 1 - (double)self->time_count) / rate;
        if (time <= now - span + 1e-3 / rate) break;
        self->times[self->time_count] = time;
    }
    self->times[self->time_count++] = now - span;
}

static brio_result add_rows(tracer *self, const brio_emitter *emitter, brio_error *error) {
    brio_particle_query query = emitter->query;
    brio_particle_block block;
    for (size_t first = emitter->store.first, end; first < emitter->query_end; first = end) {
        end = brio_emitter_block_end(emitter, first,
                                     first + ROWS < emitter->query_end ? first + ROWS : emitter->query_end);
        query.style = brio_emitter_style_of(emitter, first);
        emitter->kernel->trace(&query, first, end, self->times, self->time_count, self->points);
        emitter->kernel->evaluate(&query, first, end, &block);
        for (size_t i = 0; i < block.count; i++) {
            const brio_color color = {block.color[0][i], block.color[1][i], block.color[2][i], block.color[3][i]};
            /* The lesser side, since a stretch adds to the width. */
            const double size = brio_min(fabs((double)block.width[i]), fabs((double)block.height[i]));
            if (color.a == 0) continue;
            BRIO_TRY(brio_ribbon_add(&self->builder, self->points + i * self->time_count, self->time_count,
                                     self->own_width ? size : 1, brio_color_premultiply(color, 1), error));
        }
    }
    return BRIO_OK;
}

brio_result brio_emitter_draw_ribbons_in_place(brio_emitter *emitter, double time, double seconds,
                                               const brio_ribbon_style *style, const brio_pen *pen,
                                               brio_draw_list *list, brio_error *error) {
    static const brio_stop taper[] = {{.at = 0, .range = {{1}, {1}}}, {.at = 1}};
    size_t count;
    BRIO_TRY(brio_emitter_count(emitter, time, &count, error));
    if (count == 0 || seconds == 0) return BRIO_OK;
    /* This teaches it to store its steps no later than the tails, which then need not be stepped from their births. */
    time = emitter->query_time;
    const double lag = brio_min(seconds / emitter->query.scale, LONGEST_LAG);
    if (emitter->query.stepped) BRIO_TRY(brio_emitter_cover(emitter, time - lag, time, error));

    tracer self = {.own_width = !style->width.type};
    brio_ribbon_desc desc = {.style = *style, .trail = true};
    if (self.own_width) desc.style.width = brio_over(BRIO_TYPE_NUMBER, taper, BRIO_COUNT(taper));
    brio_pen own = *pen;
    if (own.blend == BRIO_BLEND_NORMAL) own.blend = emitter->desc.blend;
    choose_times(&self, emitter, seconds);
    self.points = brio_allocate(&list->allocator, ROWS * self.time_count, sizeof *self.points);
    if (!self.points) return BRIO_NO_MEMORY(error);
    brio_result result = brio_ribbon_open(&self.builder, &desc, &own, list, error);
    if (result == BRIO_OK) result = add_rows(&self, emitter, error);
    brio_ribbon_close(&self.builder);
    brio_free(&list->allocator, self.points);
    return result;
}

brio_result brio_emitter_draw_ribbons(brio_emitter *emitter, double time, double seconds,
                                      const brio_ribbon_style *style, const brio_pen *pen, brio_draw_list *list,
                                      brio_error *error) {
    if (!emitter || !style || !pen || !list)
        return BRIO_INVALID(error, "ribbon: the emitter, the style, the pen or the list is NULL");
    BRIO_TRY(brio_check_range("ribbon: seconds", seconds, 0, BRIO_MAX_RIBBON_SECONDS, error));
    BRIO_TRY(brio_within(error, brio_check_ribbon_style(style, "", error), "ribbon"));
    brio_pen own = *pen;
    if (emitter->desc.local) {
        BRIO_TRY(brio_emitter_pose(emitter, time, &own.transform, error));
        own.transform = brio_transform_multiply(&pen->transform, &own.transform);
    }
    return brio_emitter_draw_ribbons_in_place(emitter, time, seconds, style, &own, list, error);
}
