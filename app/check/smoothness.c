#include "check/smoothness.h"

#include "base/error.h"
#include "export/painter.h"
#include "export/progress.h"
#include "formats/frame_rate.h"

#include <stdlib.h>
#include <string.h>

static frame_change compare_frames(const uint8_t *a, const uint8_t *b, size_t count) {
    uint64_t sum = 0, changed = 0, harsh = 0;
    int largest = 0;
    for (size_t i = 0; i < 4 * count; i += 4) {
        if (memcmp(a + i, b + i, 4) == 0) continue;
        int change = 0;
        for (size_t k = i; k < i + 4; k++) change = abs(a[k] - b[k]) > change ? abs(a[k] - b[k]) : change;
        sum += (uint64_t)change;
        changed++;
        harsh += change > HARSH_CHANGE;
        if (change > largest) largest = change;
    }
    return (frame_change){largest, (double)sum / (double)count, (double)changed, (double)harsh};
}

static void sum_up(smoothness *out, double fps, size_t pixels) {
    frame_change *all = &out->overall;
    for (size_t i = 0; i < out->count; i++) {
        const frame_change *step = &out->steps[i];
        if (step->largest > all->largest) all->largest = step->largest, out->largest_time = (double)(i + 1) / fps;
        all->mean += step->mean / (double)out->count;
        all->changed += step->changed / (double)out->count;
        all->harsh += step->harsh / (double)out->count;
    }
    out->mean_of_changed = all->changed > 0 ? all->mean * (double)pixels / all->changed : 0;
}

brio_result smoothness_measure(brio_scene *scene, const frame_range *range, smoothness *out, brio_error *error) {
    brio_frame_desc frame = range->picture;
    size_t count = (size_t)frame.width * (size_t)frame.height;
    uint8_t *first = malloc(3 * 4 * count), *previous = first; /* it stays, and two more take turns */
    *out = (smoothness){.steps = calloc((size_t)range->frames, sizeof *out->steps)};
    frame_painter *painter = NULL;
    speedometer meter = {0};
    brio_result result = first && out->steps ? BRIO_OK : BRIO_NO_MEMORY(error);
    if (result == BRIO_OK) result = painter_create(range->threads, BRIO_SIMD_AUTO, &painter, error);
    progress bar = progress_begin("checking", range->frames);
    for (int64_t k = 0; k < range->frames && result == BRIO_OK; k++) {
        uint8_t *pixels = k == 0 ? first : first + 4 * count * (size_t)(1 + k % 2);
        frame.time = frame_time(k, range->fps);
        brio_target_desc target = BRIO_TARGET_DESC(.pixels = pixels, .width = frame.width, .height = frame.height,
                                                   .format = BRIO_PIXELS_PREMULTIPLIED);
        result = painter_paint(painter, scene, &frame, &target, error);
        if (result == BRIO_OK)
            result = speeds_measure(&meter, brio_scene_world(scene), &frame, range->fps, &out->fastest, error);
        if (result == BRIO_OK && k > 0) out->steps[out->count++] = compare_frames(previous, pixels, count);
        previous = pixels;
        progress_step(&bar);
    }
    progress_end(&bar);
    if (result == BRIO_OK && range->wraps) out->steps[out->count++] = compare_frames(previous, first, count);
    if (result == BRIO_OK) sum_up(out, range->fps, count);
    speeds_release(&meter);
    painter_destroy(painter);
    free(first);
    return result;
}
