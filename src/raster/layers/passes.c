#include "raster/layers/passes.h"

#include "base/error.h"
#include "base/memory.h"
#include "raster/layers/boxes.h"
#include "raster/layers/chain.h"
#include "raster/layers/memory.h"

enum { MAX_BATCH = 128, PASSES_PER_WORKER = 16 };

/* One pass as it runs. */
typedef struct running {
    const brio_subframe *subframe;
    brio_pass *pass;
    brio_view own, map;
    uint32_t worker; /* a small pass's; its tasks all think that they are on the first */
} running;

/* One step of that: a task for each tile of a surface. */
typedef struct step {
    const running *run;
    brio_surface target;
    const brio_view *view;
    const brio_section *section;
    const brio_filter_pass *filter;
    uint32_t next_filter; /* those that are per pixel are applied from here on */
} step;

static uint32_t count_columns(brio_pixel_box box) {
    return (uint32_t)((box.right - 1) / BRIO_TILE_WIDTH - box.left / BRIO_TILE_WIDTH + 1);
}

uint32_t brio_count_tiles(brio_pixel_box box) {
    return count_columns(box) * (uint32_t)((box.bottom - 1) / BRIO_TILE_HEIGHT - box.top / BRIO_TILE_HEIGHT + 1);
}

brio_pixel_box brio_tile_part(brio_pixel_box box, uint32_t index) {
    const uint32_t columns = count_columns(box);
    return brio_pixel_box_overlap(box, brio_tile_box((uint32_t)box.left / BRIO_TILE_WIDTH + index % columns,
                                                     (uint32_t)box.top / BRIO_TILE_HEIGHT + index / columns));
}

static const brio_planned_layer *layer_of(const running *run) {
    return &run->subframe->plan->layers[run->pass->layer];
}

/* Steps */

static void keep_tile(const step *work, const brio_surface *tile) {
    brio_chain_apply(layer_of(work->run)->mark, work->next_filter, work->run->pass->last.simd, tile);
    const brio_filter_pass *last = &work->run->pass->last;
    if (work->view == &work->run->own && brio_filter_take(last, tile)) return;
    brio_copy_surface(&work->target, tile, tile->box);
}

static void section_task(void *context, uint32_t index, uint32_t worker) {
    const step *work = context;
    const brio_tools tools = brio_tools_of(work->run->subframe, work->run->worker + worker);
    int16_t *pixels = brio_worker_tile(tools.frame->raster, tools.worker);
    const brio_pixel_box area = brio_tile_part(brio_at_origin(work->target.box), index);
    brio_paint_section(&tools, work->view, work->section, index, area, pixels);
    const brio_surface tile = brio_tile_surface(work->view, pixels, area);
    keep_tile(work, &tile);
}

static void filter_task(void *context, uint32_t index, uint32_t worker) {
    const step *work = context;
    const brio_pixel_box box = work->target.box;
    const brio_surface tile = {brio_worker_tile(work->run->subframe->frame->raster, work->run->worker + worker),
                               BRIO_TILE_STRIDE,
                               brio_pixel_box_move(brio_tile_part(brio_at_origin(box), index), box.left, box.top)};
    brio_filter_draw(work->filter, &tile);
    keep_tile(work, &tile);
}

static void backdrop_task(void *context, uint32_t index, uint32_t worker) {
    const step *work = context;
    const running *run = work->run;
    const brio_view *view = &run->subframe->view;
    const brio_tools tools = brio_tools_of(run->subframe, run->worker + worker);
    int16_t *pixels = brio_worker_tile(tools.frame->raster, tools.worker);
    const brio_pixel_box area = brio_tile_part(run->pass->source, index);
    const brio_stretch behind = brio_stretch_before(run->subframe->stretch, view->plan, run->pass);
    brio_paint_stretch(&tools, view, run->subframe->background, &behind, brio_tile_of(view->bins, area), area, pixels);
    const brio_surface tile = brio_tile_surface(view, pixels, area);
    keep_tile(work, &tile);
}

/* Passes */

static void *in_block(const brio_subframe *subframe, const brio_pass *pass, uint64_t at) {
    return subframe->blocks + (size_t)(pass->offset + at);
}

void brio_address_pass(const brio_subframe *subframe, brio_pass *pass) {
    const brio_layer_mark *mark = subframe->plan->layers[pass->layer].mark;
    uint32_t turns = 0;
    for (uint32_t i = 0; i + 1 < pass->tail; i++) turns += !brio_filter_is_per_pixel(&mark->filters[i].desc);
    pass->last.source.pixels = in_block(subframe, pass, turns % 2 ? pass->second_at : 0);
    pass->last.map.pixels = in_block(subframe, pass, pass->map_at);
    pass->last.memory = in_block(subframe, pass, pass->memory_at);
}

static void run_pass(const running *run) {
    const brio_pass *pass = run->pass;
    const brio_planned_layer *layer = layer_of(run);
    const brio_layer_mark *mark = layer->mark;
    const brio_jobs *jobs = pass->last.jobs;
    void *surfaces[2] = {in_block(run->subframe, pass, 0), in_block(run->subframe, pass, pass->second_at)};
    step work = {run, brio_block_surface(surfaces[0], pass->source), &run->own, &layer->sections[BRIO_MARK_BEGIN]};
    if (layer->route == BRIO_ROUTE_BACKDROP) {
        brio_run_tasks(jobs, backdrop_task, &work, brio_count_tiles(pass->source));
    } else {
        brio_run_tasks(jobs, section_task, &work, brio_count_tiles(brio_at_origin(pass->source)));
    }
    if (!pass->last.filter) return;
    if (!brio_pixel_box_is_empty(pass->map)) {
        step map = {run, pass->last.map, &run->map, &layer->sections[BRIO_MARK_MAP], NULL, mark->filter_count};
        brio_run_tasks(jobs, section_task, &map, brio_count_tiles(brio_at_origin(pass->map)));
    }
    brio_chain_boxes boxes;
    uint32_t index = brio_chain_next_pass(mark, 0);
    if (index + 1 < pass->tail) brio_chain_reach(mark, brio_layer_source(layer), layer->area, &boxes);
    for (uint32_t turn = 1; index + 1 < pass->tail; index = brio_chain_next_pass(mark, index + 1), turn = !turn) {
        brio_filter_pass filter = pass->last;
        filter.filter = &mark->filters[index];
        filter.source = work.target;
        filter.source.extends = mark->backdrop;
        filter.area = boxes.inputs[index + 1];
        brio_filter_prepare(&filter);
        work =
            (step){run, brio_block_surface(surfaces[turn], filter.area), .filter = &filter, .next_filter = index + 1};
        brio_run_tasks(jobs, filter_task, &work, brio_count_tiles(brio_at_origin(filter.area)));
    }
    brio_filter_prepare(&pass->last);
}

static void small_pass_task(void *context, uint32_t index, uint32_t worker) {
    running *run = (running *)context + index;
    run->worker = worker;
    run_pass(run);
}

/* `copies` are two. */
static brio_result start_pass(running *run, brio_section_copy *copies, const brio_subframe *subframe, brio_pass *pass,
                              brio_error *error) {
    *run = (running){subframe, pass};
    const brio_planned_layer *layer = layer_of(run);
    const brio_raster *raster = subframe->frame->raster;
    if (layer->route != BRIO_ROUTE_BACKDROP) {
        BRIO_TRY(brio_copy_section(&copies[0], raster, &subframe->view, &layer->sections[BRIO_MARK_BEGIN], pass->source,
                                   error));
        run->own = copies[0].view;
    }
    if (brio_pixel_box_is_empty(pass->map)) return BRIO_OK;
    BRIO_TRY(brio_copy_section(&copies[1], raster, &subframe->view, &layer->sections[BRIO_MARK_MAP], pass->map, error));
    run->map = copies[1].view;
    return BRIO_OK;
}

/* Levels */

static uint32_t batch_size(const brio_jobs *jobs) {
    if (jobs->workers == 1) return 1;
    return jobs->workers < MAX_BATCH / PASSES_PER_WORKER ? jobs->workers * PASSES_PER_WORKER : MAX_BATCH;
}

/* Large passes have the first two copies, and each of a batch the next two. */
static brio_result run_level(const brio_pass_runner *runner, const brio_subframe *subframe, uint32_t first,
                             brio_error *error) {
    const brio_jobs *jobs = &subframe->frame->raster->jobs;
    running batch[MAX_BATCH];
    uint32_t count = 0;
    for (uint32_t i = first; i != BRIO_NO_LAYER; i = subframe->plan->passes[i].next_in_level) {
        brio_pass *pass = &subframe->plan->passes[i];
        brio_section_copy *copies = runner->copies.items + (pass->is_small ? 2 * (count + 1) : 0);
        /* With room for any small pass, a copy need not grow when the passes change places. */
        BRIO_TRY(brio_reserve_copy(copies, &subframe->frame->raster->allocator, runner->small_quads, error));
        BRIO_TRY(start_pass(&batch[count], copies, subframe, pass, error));
        if (!pass->is_small) {
            run_pass(&batch[count]);
        } else if (++count == batch_size(jobs)) {
            brio_run_tasks(jobs, small_pass_task, batch, count);
            count = 0;
        }
    }
    brio_run_tasks(jobs, small_pass_task, batch, count);
    return BRIO_OK;
}

brio_result brio_run_passes(brio_pass_runner *runner, const brio_subframe *subframe, brio_error *error) {
    const brio_raster *raster = subframe->frame->raster;
    const brio_stretch *stretch = &subframe->stretch;
    if (stretch->first_pass == stretch->end_pass) return BRIO_OK;
    const size_t copies = 2 * ((size_t)batch_size(&raster->jobs) + 1);
    BRIO_TRY(brio_reserve_copies(&runner->copies, &raster->allocator, copies, error));
    BRIO_TRY(brio_grow(&raster->allocator, &runner->levels, &runner->level_capacity, subframe->plan->pass_count,
                       sizeof *runner->levels, error));
    uint32_t levels = 0;
    for (uint32_t i = stretch->end_pass; i-- > stretch->first_pass;) {
        brio_pass *pass = &subframe->plan->passes[i];
        brio_address_pass(subframe, pass);
        if (pass->is_kept || pass->is_shared) continue;
        const brio_planned_layer *layer = &subframe->plan->layers[pass->layer];
        if (pass->is_small && layer->end - layer->begin > runner->small_quads)
            runner->small_quads = layer->end - layer->begin;
        while (levels < pass->level) runner->levels[levels++] = BRIO_NO_LAYER;
        pass->next_in_level = runner->levels[pass->level - 1];
        runner->levels[pass->level - 1] = i;
    }
    for (uint32_t i = 0; i < levels; i++) BRIO_TRY(run_level(runner, subframe, runner->levels[i], error));
    return BRIO_OK;
}

void brio_pass_runner_release(brio_pass_runner *runner, const brio_allocator *allocator) {
    brio_release_copies(&runner->copies, allocator);
    brio_free(allocator, runner->levels);
    *runner = (brio_pass_runner){0};
}
