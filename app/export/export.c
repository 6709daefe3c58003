#include "export/export.h"

#include "export/interrupt.h"
#include "export/progress.h"
#include "export/relay.h"
#include "painter.h"

static brio_result paint_frame(const export_job *job, painter *brush, int64_t number, uint8_t *pixels,
                               brio_error *error) {
    brio_frame_desc frame = job->frames.picture;
    /* One division, and no sum of steps: frame 3 at 30 fps and frame 6 at 60 then have the very same time. */
    if (job->frames.fps > 0) frame.time = (double)number / job->frames.fps;
    brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = pixels, .width = frame.width, .height = frame.height, .format = job->format->pixels);
    return painter_paint(brush, job->loaded, &frame, &target, error);
}

static brio_result run_pass(const export_job *job, painter *brush, encoder *receiver, frame_function *encode,
                            const char *activity, brio_error *error) {
    int64_t count = job->frames.end - job->frames.first;
    relay *line;
    brio_result painted = relay_create(receiver, encode, job->threads != 1 && count > 1, &line, error);
    if (painted != BRIO_OK) return painted;
    progress bar = progress_begin(activity, count);
    for (int64_t number = job->frames.first; number < job->frames.end; number++) {
        painted = paint_frame(job, brush, number, relay_pixels(line), error);
        if (painted != BRIO_OK || !relay_send(line)) break;
        progress_step(&bar);
    }
    brio_result encoded = relay_finish(line, error);
    progress_end(&bar);
    return encoded != BRIO_OK ? encoded : painted;
}

static brio_result encode_clip(const export_job *job, painter *brush, output *sink, brio_error *error) {
    const format *chosen = job->format;
    encoder receiver = {.frames = &job->frames, .sink = sink};
    brio_result result = chosen->begin ? chosen->begin(&receiver, error) : BRIO_OK;
    if (result == BRIO_OK && chosen->survey) {
        result = run_pass(job, brush, &receiver, chosen->survey, "surveying", error);
    }
    if (result == BRIO_OK) result = run_pass(job, brush, &receiver, chosen->write, "rendering", error);
    if (result == BRIO_OK && chosen->finish) result = chosen->finish(&receiver, error);
    if (chosen->release) chosen->release(&receiver);
    return result;
}

brio_result export_run(const export_job *job, brio_error *error) {
    output *sink = NULL;
    painter *brush = NULL;
    brio_result result = interrupt_watch(error);
    if (result == BRIO_OK) result = output_create(&job->name, job->frames.first, &sink, error);
    if (result == BRIO_OK) result = painter_create(job->threads, job->simd, &brush, error);
    if (result == BRIO_OK) result = encode_clip(job, brush, sink, error);
    painter_destroy(brush);
    if (result == BRIO_OK) result = scene_finish(job->loaded, error);
    if (result == BRIO_OK) result = output_commit(sink, error);
    output_destroy(sink);
    return result;
}
