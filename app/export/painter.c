#include "export/painter.h"

#include "base/error.h"
#include "posix/threads.h"

#include <brio/exposure.h>

#include <stdlib.h>

struct painter {
    thread_pool *pool;
    brio_raster *raster;
    brio_simd simd;
    brio_exposure exposure;
};

brio_result painter_create(uint32_t threads, brio_simd simd, painter **out, brio_error *error) {
    *out = NULL;
    painter *brush = calloc(1, sizeof *brush);
    if (!brush) return BRIO_NO_MEMORY(error);
    brush->simd = simd;
    brio_result result = thread_pool_create(threads, &brush->pool, error);
    if (result == BRIO_OK) {
        brio_raster_desc desc = BRIO_RASTER_DESC(.jobs = thread_pool_jobs(brush->pool), .simd = simd);
        result = brio_raster_create(&desc, &brush->raster, error);
    }
    if (result != BRIO_OK) {
        painter_destroy(brush);
        return result;
    }
    *out = brush;
    return BRIO_OK;
}

void painter_destroy(painter *brush) {
    if (!brush) return;
    brio_exposure_free(&brush->exposure);
    brio_raster_destroy(brush->raster);
    thread_pool_destroy(brush->pool);
    free(brush);
}

brio_result painter_paint(painter *brush, scene *loaded, const brio_frame_desc *frame, const brio_target_desc *target,
                          brio_error *error) {
    brio_exposure *exposure = &brush->exposure;
    brio_result result = scene_advance(loaded, frame->time, error);
    brio_frame_desc lent = *frame;
    lent.jobs = thread_pool_jobs(brush->pool);
    lent.simd = brush->simd;
    if (result == BRIO_OK) result = brio_world_expose(scene_world(loaded), &lent, exposure, error);
    if (result != BRIO_OK) return result;
    return brio_raster_draw_mean(brush->raster, exposure->lists, exposure->count, target, error);
}
