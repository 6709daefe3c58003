#include "export/ending.h"

#include "formats/frame_rate.h"

#define PATIENCE 60.0 /* seconds past the clip's own end */

static brio_result notice_particles(void *user, const brio_report *report, brio_error *error) {
    (void)error;
    if (report->visible && report->particle_count > 0) *(bool *)user = true;
    return BRIO_OK;
}

static brio_result any_alive(brio_scene *scene, double time, bool *alive, brio_error *error) {
    *alive = false;
    brio_inspect_desc desc =
        BRIO_INSPECT_DESC(.time = time, .particles = true, .instances = true, .visit = notice_particles, .user = alive);
    brio_result result = brio_scene_advance(scene, time, error);
    return result == BRIO_OK ? brio_world_inspect(brio_scene_world(scene), &desc, error) : result;
}

brio_result ending_find(brio_scene *scene, double fps, int64_t *count, brio_error *error) {
    double duration = (double)*count / fps;
    int64_t end = 0;
    bool alive = false;
    for (int64_t frame = 0; frame < *count || alive; frame++) {
        double time = frame_time(frame, fps);
        brio_result result = any_alive(scene, time, &alive, error);
        if (result != BRIO_OK) return result;
        if (alive) end = frame + 1;
        if (alive && time >= duration + PATIENCE) {
            return brio_fail(error, BRIO_ERROR_INVALID,
                             "--until-done found no end: particles are still alive at %.10g s; stop their emitters, "
                             "or give a longer --duration",
                             time);
        }
    }
    if (end == 0) return brio_fail(error, BRIO_ERROR_INVALID, "--until-done found no particle in %.10g s", duration);
    *count = end;
    return BRIO_OK;
}
