/* Ribbons behind particles. Each is worked out anew from its particle's state at earlier times. When the particle
 * dies, the head stays and the tail catches up. */
#include "base/error.h"
#include "base/number.h"
#include "particles/emitter.h"
#include "particles/ribbon.h"

#include <math.h>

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
    double linger;             /* how long a ribbon outlives its particle; it and the times are the query's */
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

static brio_result add_ribbon(tracer *self, const brio_particle_block *block, size_t i, const brio_ribbon_point *points,
                              size_t count, brio_error *error) {
    const brio_color color = {block->color[0][i], block->color[1][i], block->color[2][i], block->color[3][i]};
    /* The lesser side, since a stretch adds to the width. */
    const double size = brio_min(fabs((double)block->width[i]), fabs((double)block->height[i]));
    if (color.a == 0) return BRIO_OK;
    return brio_ribbon_add(&self->builder, points, count, self->own_width ? size : 1, brio_color_premultiply(color, 1),
                           error);
}

/* With the look that its particle had at `death`. */
static brio_result add_lingering(tracer *self, brio_particle_query query, size_t row, double death, brio_error *error) {
    const double now = self->times[0], span = now - self->times[self->time_count - 1];
    if (!(now - death < self->linger)) return BRIO_OK;
    const brio_particle_kernel *kernel = brio_particle_kernel_scalar();
    brio_particle_block block;
    query.dying = true;
    query.lag = HUGE_VALF;
    query.time = death;
    kernel->evaluate(&query, row, row + 1, &block);
    if (block.color[3][0] == 0) return BRIO_OK;

    const double tail = death - span * (1 - (now - death) / self->linger);
    double times[MOST_TIMES] = {death};
    size_t count = 1;
    for (size_t i = 1; i + 1 < self->time_count; i++) {
        if (self->times[i] < death && self->times[i] > tail) times[count++] = self->times[i];
    }
    times[count++] = tail;
    brio_ribbon_point points[MOST_TIMES] = {0};
    kernel->trace(&query, row, row + 1, times, count, points);
    return add_ribbon(self, &block, 0, points, count, error);
}

/* In the order of their births, so that a ribbon keeps its place among the others when its particle dies. */
static brio_result add_block(tracer *self, const brio_emitter *emitter, size_t first, size_t end, brio_error *error) {
    const brio_store *store = &emitter->store;
    brio_particle_query query = emitter->query;
    brio_particle_block block;
    query.style = brio_emitter_style_of(emitter, first);
    emitter->kernel->trace(&query, first, end, self->times, self->time_count, self->points);
    emitter->kernel->evaluate(&query, first, end, &block);
    for (size_t row = first, living = 0; row < end; row++) {
        const float ahead = brio_store_at(store, COLUMN_AHEAD, row);
        const float life = fminf(brio_store_at(store, COLUMN_LIFE, row), brio_store_at(store, COLUMN_CUT, row));
        const float lived =
            fmaxf((float)((query.time - query.births[row]) * query.scale), 0); /* as the kernel has it */
        if (lived + ahead < life && living < block.count) {
            BRIO_TRY(
                add_ribbon(self, &block, living, self->points + living * self->time_count, self->time_count, error));
            living++;
        } else if (life > ahead) {
            const double death = brio_min(query.births[row] + (double)(life - ahead) / query.scale, query.time);
            BRIO_TRY(add_lingering(self, query, row, death, error));
        }
    }
    return BRIO_OK;
}

static brio_result add_rows(tracer *self, const brio_emitter *emitter, brio_error *error) {
    for (size_t first = emitter->store.first, end; first < emitter->query_end; first = end) {
        end = brio_emitter_block_end(emitter, first,
                                     first + ROWS < emitter->query_end ? first + ROWS : emitter->query_end);
        BRIO_TRY(add_block(self, emitter, first, end, error));
    }
    return BRIO_OK;
}

/* Makes the store keep the dead whose ribbons linger. It then also stores its steps no later than the tails, which need
 * not be stepped from their births. */
static brio_result cover_tails(tracer *self, brio_emitter *emitter, double time, double seconds, brio_error *error) {
    size_t count;
    BRIO_TRY(brio_emitter_count(emitter, time, &count, error));
    time = emitter->query_time;
    const double span = seconds / emitter->query.scale;
    double from = time - brio_min(emitter->store.has_own ? HUGE_VAL : span, BRIO_RIBBON_LINGER);
    BRIO_TRY(brio_emitter_cover(emitter, from, time, error));
    if (emitter->store.has_own) BRIO_TRY(brio_pace_own(&emitter->schedule.pace, from, &from, error));
    self->linger = brio_min(emitter->query.time - from, span);
    return BRIO_OK;
}

brio_result brio_emitter_draw_ribbons_in_place(brio_emitter *emitter, double time, double seconds,
                                               const brio_ribbon_style *style, const brio_pen *pen,
                                               brio_draw_list *list, brio_error *error) {
    static const brio_stop taper[] = {{.at = 0, .range = {{1}, {1}}}, {.at = 1}};
    if (seconds == 0) return BRIO_OK;
    tracer self = {.own_width = !style->width.type};
    BRIO_TRY(cover_tails(&self, emitter, time, seconds, error));
    if (emitter->query_end <= emitter->store.first || emitter->query.scale == 0) return BRIO_OK;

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
