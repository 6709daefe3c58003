/* An emitter's particles at one time, as batches, a list or quads. Each task has its own rows and its own outputs. */
#include "particles/emitter.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "draw/quad.h"

#include <string.h>

#define TASK_ROWS ((size_t)16 * BRIO_BLOCK_ROWS)

typedef struct pass pass;
struct pass {
    brio_emitter *emitter;
    void (*consume)(const pass *work, brio_particle_block *block, size_t first);
    void *out;
    union {
        void (*visit)(void *user, const brio_particle_batch *batch);
        brio_quad model;
        const brio_birth_pose *birth_pose; /* of a local emitter; else NULL */
    } with;
};

static size_t task_end(const brio_emitter *emitter, size_t first) {
    return first + TASK_ROWS < emitter->query_end ? first + TASK_ROWS : emitter->query_end;
}

static void count_task(void *context, uint32_t index, uint32_t worker) {
    const pass *work = context;
    brio_emitter *emitter = work->emitter;
    size_t first = emitter->store.first + index * TASK_ROWS;
    emitter->offsets[index + 1] = emitter->kernel->count(&emitter->query, first, task_end(emitter, first));
    (void)worker;
}

size_t brio_emitter_block_end(const brio_emitter *emitter, size_t first, size_t end) {
    const brio_store *store = &emitter->store;
    const float *variants = store->columns[COLUMN_VARIANT];
    size_t most = brio_block_rows(store);
    if (end > first + most) end = first + most;
    for (size_t row = first + 1; variants && row < end; row++) {
        if (variants[row] != variants[first]) return row;
    }
    return end;
}

/* `done` are alive before them. */
static void evaluate_rows(const pass *work, size_t row, size_t end, size_t done) {
    const brio_emitter *emitter = work->emitter;
    brio_particle_query query = emitter->query;
    brio_particle_block block;
    memset(block.frame, 0, sizeof block.frame);
    for (; row < end; done += block.count) {
        size_t first = row;
        row = brio_emitter_block_end(emitter, first, end);
        /* Lanes past the end would touch the states of the next task, so the rows that fill no group go one by one. */
        const brio_particle_kernel *kernel = emitter->kernel;
        size_t odd = query.stepped && end < emitter->query_end ? (end - first) % BRIO_STORE_PADDING : 0;
        if (odd == end - first) {
            kernel = brio_particle_kernel_scalar();
        } else if (row > end - odd) {
            row = end - odd;
        }
        query.style = brio_emitter_style_of(emitter, first);
        kernel->evaluate(&query, first, row, &block);
        if (block.count > 0) work->consume(work, &block, done);
    }
}

static void evaluate_task(void *context, uint32_t index, uint32_t worker) {
    const pass *work = context;
    const brio_emitter *emitter = work->emitter;
    size_t row = emitter->store.first + index * TASK_ROWS, end = task_end(emitter, row), done = emitter->offsets[index];
    if (done < emitter->offsets[index + 1]) evaluate_rows(work, row, end, done);
    (void)worker;
}

static void run_tasks(pass *work, brio_task *task) {
    brio_emitter *emitter = work->emitter;
    const brio_jobs *jobs = &emitter->desc.jobs;
    uint32_t count = (uint32_t)emitter->task_count;
    emitter->busy = true;
    if (jobs->run && count > 1) {
        jobs->run(jobs->user, task, work, count);
    } else {
        for (uint32_t i = 0; i < count; i++) task(work, i, 0);
    }
    emitter->busy = false;
}

/* Brings `time` within the loop, if the emitter repeats exactly. */
static brio_result take_time(brio_emitter *emitter, double *time, brio_error *error) {
    BRIO_TRY(brio_check_range("the time", *time, -1e9, 1e9, error));
    for (const brio_emitter *source = emitter->desc.at_death_of; source; source = source->desc.at_death_of) {
        if (source->unrolled || source->desc.loop != emitter->desc.loop) brio_emitter_unroll(emitter);
    }
    *time = brio_emitter_seen_time(emitter, *time);
    return BRIO_OK;
}

static brio_result seek(brio_emitter *emitter, double *time, size_t *count, brio_error *error) {
    *count = 0;
    BRIO_TRY(take_time(emitter, time, error));
    if (*time != emitter->query_time || emitter->busy) {
        BRIO_TRY(brio_emitter_cover(emitter, *time, *time, error));
        size_t tasks = emitter->task_count = (emitter->query_end - emitter->store.first + TASK_ROWS - 1) / TASK_ROWS;
        BRIO_TRY(brio_grow(&emitter->desc.allocator, &emitter->offsets, &emitter->offset_capacity, tasks + 1,
                           sizeof *emitter->offsets, error));
        run_tasks(&(pass){emitter}, count_task);
        emitter->offsets[0] = 0;
        for (size_t i = 0; i < tasks; i++) emitter->offsets[i + 1] += emitter->offsets[i];
        emitter->query_time = *time;
    }
    *count = emitter->offsets[emitter->task_count];
    return BRIO_OK;
}

brio_result brio_emitter_count(brio_emitter *emitter, double time, size_t *count, brio_error *error) {
    return seek(emitter, &time, count, error);
}

static void hand_over(const pass *work, brio_particle_block *block, size_t first) {
    const brio_particle_batch batch = {first,           block->count,    block->x,    block->y,        block->width,
                                       block->height,   block->angle,    block->age,  block->color[0], block->color[1],
                                       block->color[2], block->color[3], block->frame};
    work->with.visit(work->out, &batch);
}

brio_result brio_emitter_visit(brio_emitter *emitter, double time,
                               void (*visit)(void *user, const brio_particle_batch *batch), void *user,
                               brio_error *error) {
    size_t count;
    if (!visit) return BRIO_INVALID(error, "visit is NULL");
    pass work = {emitter, hand_over, user, .with.visit = visit};
    if (emitter->desc.jobs.run) {
        BRIO_TRY(seek(emitter, &time, &count, error));
        run_tasks(&work, evaluate_task);
        return BRIO_OK;
    }
    /* In order, the batches need not be counted beforehand, which would read a third of the store twice. */
    BRIO_TRY(take_time(emitter, &time, error));
    BRIO_TRY(brio_emitter_cover(emitter, time, time, error));
    emitter->busy = true;
    evaluate_rows(&work, emitter->store.first, emitter->query_end, 0);
    emitter->busy = false;
    return BRIO_OK;
}

static void move_into_scene(brio_particle *particle, const brio_birth_pose *birth_pose) {
    brio_vec2 centre = brio_transform_point(&birth_pose->pose, (brio_vec2){(double)particle->x, (double)particle->y});
    particle->x = brio_to_float(centre.x);
    particle->y = brio_to_float(centre.y);
    particle->width = brio_to_float((double)particle->width * birth_pose->scale_x);
    particle->height = brio_to_float((double)particle->height * birth_pose->scale_y);
    particle->angle = brio_to_float(birth_pose->turn + birth_pose->mirror * (double)particle->angle);
}

static void write_particles(const pass *work, brio_particle_block *block, size_t first) {
    brio_particle *particle = (brio_particle *)work->out + first;
    for (size_t i = 0; i < block->count; i++, particle++) {
        *particle = (brio_particle){block->x[i],
                                    block->y[i],
                                    block->width[i],
                                    block->height[i],
                                    block->angle[i],
                                    block->age[i],
                                    {block->color[0][i], block->color[1][i], block->color[2][i], block->color[3][i]},
                                    (uint32_t)block->frame[i]};
        if (work->with.birth_pose) move_into_scene(particle, work->with.birth_pose);
    }
}

brio_result brio_emitter_particles(brio_emitter *emitter, double time, const brio_particle **particles, size_t *count,
                                   brio_error *error) {
    brio_transform pose = brio_transform_identity();
    size_t alive;
    *particles = NULL;
    *count = 0;
    if (emitter->desc.local) BRIO_TRY(brio_emitter_pose(emitter, time, &pose, error));
    BRIO_TRY(seek(emitter, &time, &alive, error));
    BRIO_TRY(brio_grow(&emitter->desc.allocator, &emitter->listed, &emitter->listed_capacity, alive,
                       sizeof *emitter->listed, error));
    brio_birth_pose birth_pose = brio_birth_pose_of(&pose);
    run_tasks(&(pass){emitter, .consume = write_particles, .out = emitter->listed,
                      .with.birth_pose = emitter->desc.local ? &birth_pose : NULL},
              evaluate_task);
    *particles = emitter->listed;
    *count = alive;
    return BRIO_OK;
}

/* The quad's box is that of the untrimmed frame, and becomes that of its stored pixels. */
static void show_frame(brio_quad *quad, const brio_atlas_frame *frame) {
    const brio_rect *rect = &frame->rect;
    bool empty = rect->width == 0 || rect->height == 0;
    quad->image = empty ? NULL : frame->image;
    quad->region = (brio_pixel_box){(int16_t)rect->x, (int16_t)rect->y, (int16_t)(rect->x + rect->width),
                                    (int16_t)(rect->y + rect->height)};
    quad->source = empty ? (brio_box){0, 0, 1, 1} : (brio_box){0, 0, (float)rect->width, (float)rect->height};
    if (rect->width == frame->size.x && rect->height == frame->size.y) return;
    brio_rect whole = brio_rect_of(quad->box);
    double across = whole.width / frame->size.x, down = whole.height / frame->size.y;
    quad->box = brio_box_of((brio_rect){whole.x + frame->offset.x * across, whole.y + frame->offset.y * down,
                                        rect->width * across, rect->height * down});
}

/* Moves the signs of the sizes into the matrices, since a quad's box cannot be inside out. */
static void mirror(brio_particle_block *block) {
    for (size_t side = 0; side < 2; side++) {
        float *sizes = side ? block->height : block->width;
        for (size_t i = 0; i < block->count; i++) {
            if (sizes[i] >= 0) continue;
            sizes[i] = -sizes[i];
            for (size_t row = 0; row < 2; row++) block->matrix[2 * side + row][i] *= -1;
        }
    }
}

static void write_quads(const pass *work, brio_particle_block *block, size_t first) {
    const brio_style *style = &work->emitter->style;
    const brio_quad model = work->with.model;
    work->emitter->kernel->place(block, &model, work->emitter->desc.fade, work->emitter->desc.coverage_fade);
    if (style->mirrors) mirror(block);
    const brio_atlas_frame *frames = style->frames;
    bool framed = style->frame_count > 1 || frames->rect.width < frames->size.x || frames->rect.height < frames->size.y;
    brio_quad *quad = (brio_quad *)work->out + first;
    for (size_t i = 0; i < block->count; i++, quad++) {
        float right = block->width[i] / 2, bottom = block->height[i] / 2;
        *quad = model;
        for (int entry = 0; entry < 6; entry++) quad->matrix[entry] = block->matrix[entry][i];
        quad->box = (brio_box){-right, -bottom, right, bottom};
        quad->color = (brio_color){block->color[0][i], block->color[1][i], block->color[2][i], block->color[3][i]};
        if (framed) show_frame(quad, &frames[(size_t)block->frame[i]]);
    }
}

brio_result brio_emitter_draw_in_place(brio_emitter *emitter, double time, const brio_pen *pen, brio_draw_list *list,
                                       brio_error *error) {
    const brio_atlas_frame *frame = emitter->style.frames;
    brio_pen own = *pen;
    size_t count;
    BRIO_TRY(seek(emitter, &time, &count, error));
    BRIO_TRY(brio_draw_list_reserve(list, count, error));
    if (count == 0) return BRIO_OK;
    if (own.blend == BRIO_BLEND_NORMAL) own.blend = emitter->desc.blend;
    pass work = {emitter, .consume = write_quads, .out = list->quads + list->count,
                 .with.model = brio_pen_quad(&own, NULL, (brio_rect){0})};
    if (frame->image) show_frame(&work.with.model, frame);
    if (!frame->image && emitter->desc.shape == BRIO_PARTICLE_DISC) work.with.model.flags |= BRIO_QUAD_ELLIPSE;
    run_tasks(&work, evaluate_task);
    list->count += count;
    return BRIO_OK;
}

brio_result brio_emitter_draw(brio_emitter *emitter, double time, const brio_pen *pen, brio_draw_list *list,
                              brio_error *error) {
    brio_pen own = *pen;
    if (emitter->desc.local) {
        BRIO_TRY(brio_emitter_pose(emitter, time, &own.transform, error));
        own.transform = brio_transform_multiply(&pen->transform, &own.transform);
    }
    return brio_emitter_draw_in_place(emitter, time, &own, list, error);
}
