#include "raster/layers/memory.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "raster/layers/boxes.h"
#include "raster/layers/chain.h"
#include "raster/layers/passes.h"

#define PIXEL_BYTES (4 * sizeof(int16_t))
/* A stretch ends before its passes take more than the greater of these, unless one layer does. */
#define STRETCH_BYTES (UINT64_C(96) << 20)
enum { STRETCH_FRAMES = 6, SMALL_PASS_PIXELS = 4 * BRIO_TILE_WIDTH * BRIO_TILE_HEIGHT };

typedef struct brio_placed_block {
    uint64_t key, offset, size;
    bool is_kept;
} placed_block;

typedef struct keyed_block {
    uint64_t key;
    size_t index;
} keyed_block;

static uint64_t greater(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* Sizes */

const brio_jobs *brio_pass_jobs(const brio_pass *pass, const brio_jobs *jobs) {
    static const brio_jobs alone = {.workers = 1};
    return pass->is_small ? &alone : jobs;
}

static uint64_t surface_bytes(brio_pixel_box box) {
    if (brio_pixel_box_is_empty(box)) return 0;
    const uint64_t row = (uint64_t)brio_block_surface(NULL, box).stride * sizeof(int16_t);
    return row * (uint64_t)(box.bottom - box.top) + BRIO_FILTER_SLACK * PIXEL_BYTES;
}

static void size_pass(brio_pass *pass, const brio_planned_layer *layer, const brio_raster *raster) {
    const brio_layer_mark *mark = layer->mark;
    brio_chain_boxes boxes;
    brio_chain_reach(mark, brio_layer_source(layer), layer->area, &boxes);
    pass->is_small = brio_pixel_box_area(brio_pixel_box_union(pass->source, layer->area)) <= SMALL_PASS_PIXELS &&
                     layer->end - layer->begin <= BRIO_BATCH_QUADS;
    pass->last = (brio_filter_pass){.simd = !raster->kernel.is_scalar,
                                    .map_is_light = pass->is_shared,
                                    .jobs = brio_pass_jobs(pass, &raster->jobs),
                                    .source = brio_block_surface(NULL, pass->source)};
    if (!brio_pixel_box_is_empty(pass->map)) pass->last.map = brio_block_surface(NULL, pass->map);
    pass->tail = mark->filter_count;
    uint64_t surfaces[2] = {surface_bytes(pass->source)}, memory = 0;
    uint32_t turn = 0;
    for (uint32_t i = brio_chain_next_pass(mark, 0); i < mark->filter_count; i = brio_chain_next_pass(mark, i + 1)) {
        pass->last.filter = &mark->filters[i];
        pass->last.source = brio_block_surface(NULL, boxes.inputs[i]);
        pass->last.source.extends = mark->backdrop;
        pass->last.area = boxes.inputs[i + 1];
        pass->last.offers_tiles = i == brio_chain_next_pass(mark, 0);
        pass->last.tiles_x = mark->backdrop ? 0 : pass->source.left;
        pass->last.tiles_y = mark->backdrop ? 0 : pass->source.top;
        pass->tail = i + 1;
        surfaces[turn] = greater(surfaces[turn], surface_bytes(boxes.inputs[i]));
        memory = greater(memory, brio_filter_memory(&pass->last));
        turn = !turn;
    }
    pass->second_at = surfaces[0];
    pass->map_at = pass->second_at + surfaces[1];
    pass->memory_at = pass->map_at + surface_bytes(pass->map);
    pass->size = pass->memory_at + (memory + BRIO_CACHE_LINE - 1) / BRIO_CACHE_LINE * BRIO_CACHE_LINE;
}

void brio_size_passes(brio_layer_plan *plan, const brio_raster *raster) {
    for (brio_pass *pass = plan->passes; pass != plan->passes + plan->pass_count; pass++) {
        size_pass(pass, &plan->layers[pass->layer], raster);
    }
}

/* Keys */

static uint64_t sign_quads(uint64_t key, const brio_view *view, const brio_section *section) {
    const brio_layer_plan *plan = view->plan;
    key = brio_hash(key, section->end - section->first);
    for (uint32_t i = section->first; i < section->end; i++) key = brio_sign_quad(key, &view->quads[i]);
    for (uint32_t i = section->first_layer; i < section->end_layer; i++) {
        const brio_planned_layer *inner = &plan->layers[i];
        if (inner->route < BRIO_ROUTE_PASS || brio_pixel_box_is_empty(inner->area)) continue;
        key = brio_hash(key, plan->passes[inner->pass].key);
    }
    return key;
}

/* The opacity and the mask are left out: they come after the pass. */
void brio_key_passes(brio_layer_plan *plan, const brio_view *view, brio_color background) {
    for (uint32_t index = 0; index < plan->pass_count; index++) {
        brio_pass *pass = &plan->passes[index];
        const brio_planned_layer *layer = &plan->layers[pass->layer];
        const brio_pixel_box boxes[] = {layer->area, pass->source, pass->map};
        uint64_t key = brio_hash_bytes(pass->is_small + 2u * layer->mark->backdrop, boxes, sizeof boxes);
        key = brio_hash_bytes(key, layer->mark->filters, brio_mark_size(layer->mark) - sizeof *layer->mark);
        key = sign_quads(key, view, &layer->sections[BRIO_MARK_BEGIN]);
        key = sign_quads(key, view, &layer->sections[BRIO_MARK_MAP]);
        const uint32_t tiles = layer->route == BRIO_ROUTE_BACKDROP ? brio_count_tiles(pass->source) : 0;
        const brio_stretch behind = brio_stretch_before((brio_stretch){0}, plan, pass);
        for (uint32_t i = 0; i < tiles; i++) {
            const brio_pixel_box area = brio_tile_part(pass->source, i);
            key = brio_hash(key, brio_sign_tile(view, background, &behind, brio_tile_of(view->bins, area), area));
        }
        pass->key = brio_table_key(key);
    }
}

/* Stretches */

void brio_next_stretch(const brio_frame *frame, const brio_layer_plan *plan, uint32_t quad_count,
                       brio_stretch *stretch) {
    const uint64_t pixels = (uint64_t)frame->target.width * (uint64_t)frame->target.height;
    const uint64_t budget = greater(STRETCH_BYTES, STRETCH_FRAMES * pixels * PIXEL_BYTES);
    stretch->first = stretch->end;
    stretch->first_pass = stretch->end_pass;
    stretch->first_layer = stretch->end_layer;
    for (uint64_t bytes = 0; stretch->end_layer < plan->layer_count;) {
        const brio_planned_layer *layer = &plan->layers[stretch->end_layer];
        uint32_t end = stretch->end_pass;
        for (; end < plan->pass_count && plan->passes[end].layer < layer->next; end++) bytes += plan->passes[end].size;
        if (bytes > budget && end > stretch->end_pass && stretch->end_pass > stretch->first_pass) {
            stretch->end = layer->begin;
            return;
        }
        stretch->end_pass = end;
        stretch->end_layer = layer->next;
    }
    stretch->end = quad_count;
}

/* Places */

void brio_placer_reset(brio_placer *placer) {
    placer->count = 0;
    placer->size = 0;
}

/* The last sub-frame's blocks become the earlier ones, and those that are needed again are marked. */
static brio_result keep_blocks(brio_placer *placer, const brio_allocator *allocator, brio_layer_plan *plan,
                               brio_error *error) {
    brio_table *table = &placer->by_key;
    BRIO_TRY(
        brio_grow(allocator, &placer->earlier, &placer->earlier_capacity, placer->count, sizeof(placed_block), error));
    table->count = 0;
    BRIO_TRY(brio_table_reserve(table, allocator, sizeof(keyed_block), error));
    memset(table->entries, 0, table->capacity * sizeof(keyed_block));
    for (size_t i = 0; i < placer->count; i++) {
        placer->earlier[i] = placer->blocks[i];
        placer->earlier[i].is_kept = false;
        BRIO_TRY(brio_table_reserve(table, allocator, sizeof(keyed_block), error));
        keyed_block *entry = brio_table_find(table, sizeof *entry, placer->blocks[i].key);
        table->count += !entry->key;
        *entry = (keyed_block){placer->blocks[i].key, i};
    }
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        brio_pass *pass = &plan->passes[i];
        const keyed_block *entry = brio_table_find(table, sizeof *entry, pass->key);
        if (!entry->key || placer->earlier[entry->index].size != pass->size) continue;
        pass->is_kept = placer->earlier[entry->index].is_kept = true;
        pass->offset = placer->earlier[entry->index].offset;
    }
    return BRIO_OK;
}

/* Puts the new blocks round those that are kept. */
static brio_result place_stretch(brio_placer *placer, const brio_allocator *allocator, brio_layer_plan *plan,
                                 const brio_stretch *stretch, brio_error *error) {
    const size_t earlier_count = placer->count;
    if (earlier_count > 0) BRIO_TRY(keep_blocks(placer, allocator, plan, error));
    BRIO_TRY(brio_grow(allocator, &placer->blocks, &placer->capacity, plan->pass_count, sizeof(placed_block), error));
    placer->count = 0;
    uint64_t top = 0, bytes = 0;
    size_t next = 0;
    for (uint32_t i = stretch->first_pass; i <= stretch->end_pass; i++) {
        brio_pass *pass = i < stretch->end_pass ? &plan->passes[i] : NULL;
        if (pass) bytes += pass->size;
        if (pass && pass->is_kept) continue;
        for (; next < earlier_count; next++) {
            const placed_block *block = &placer->earlier[next];
            if (!block->is_kept) continue;
            if (pass && top + pass->size <= block->offset) break;
            placer->blocks[placer->count++] = *block;
            top = block->offset + block->size;
        }
        if (!pass) break;
        pass->offset = top;
        placer->blocks[placer->count++] = (placed_block){pass->key, top, pass->size};
        top += pass->size;
    }
    placer->size = greater(placer->size, top);
    if (bytes <= BRIO_MAX_LAYER_BYTES && top <= SIZE_MAX / 2) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                     "the filters of one layer, with those inside it, need more than the limit of %u MiB",
                     BRIO_MAX_LAYER_BYTES >> 20);
}

brio_result brio_place_passes(brio_placer *placer, const brio_frame *frame, brio_layer_plan *plan, uint32_t quad_count,
                              brio_error *error) {
    brio_stretch stretch = {0};
    do {
        brio_next_stretch(frame, plan, quad_count, &stretch);
        const bool is_whole = stretch.first == 0 && stretch.end == quad_count;
        if (!is_whole) placer->count = 0;
        BRIO_TRY(place_stretch(placer, &frame->raster->allocator, plan, &stretch, error));
        if (!is_whole) placer->count = 0;
    } while (stretch.end < quad_count);
    return BRIO_OK;
}

void brio_placer_release(brio_placer *placer, const brio_allocator *allocator) {
    brio_free(allocator, placer->blocks);
    brio_free(allocator, placer->earlier);
    brio_free(allocator, placer->by_key.entries);
    *placer = (brio_placer){0};
}
