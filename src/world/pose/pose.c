/* A node's transform at a time, through the parents and pins that it had then. */
#include "world/pose/pose.h"

#include "base/error.h"
#include "motion/signal.h"

brio_transform brio_local_transform(const brio_common *common) {
    return brio_transform_make((brio_vec2){common->x, common->y}, common->rotation,
                               (brio_vec2){common->scale * common->scale_x, common->scale * common->scale_y});
}

brio_anchor brio_anchor_at(const brio_world *world, const brio_record *record, double time) {
    bool earlier = record->former.parent.bits &&
                   brio_cut_time(world, time, record->former.until) + BRIO_INSTANT < record->former.until;
    brio_record *former = earlier ? brio_handles_find(&world->records, record->former.parent.bits) : NULL;
    if (former) return (brio_anchor){former, record->former.pin};
    return (brio_anchor){record->parent, brio_record_common(record)->pin};
}

bool brio_is_on_view(const brio_world *world, const brio_record *record, double time) {
    for (int depth = 0; record->parent && depth < BRIO_MAX_ANCHORS; depth++) {
        brio_anchor anchor = brio_anchor_at(world, record, time);
        if (anchor.pin) return true;
        record = anchor.parent;
    }
    return false;
}

static brio_result pin_pose(const brio_world *world, int32_t pin, double time, const brio_rect *view,
                            brio_transform *pose, brio_error *error) {
    brio_rect sampled;
    if (!view) BRIO_TRY(brio_sample_view(world, time, &sampled, error));
    brio_transform anchor = brio_pin_transform(pin, view ? *view : sampled);
    *pose = brio_transform_multiply(&anchor, pose);
    return BRIO_OK;
}

brio_result brio_sample_pose_in(const brio_world *world, brio_record *record, double time, const brio_rect *view,
                                brio_transform *out, brio_error *error) {
    *out = brio_transform_identity();
    for (int depth = 0; record->parent && depth < BRIO_MAX_ANCHORS; depth++) {
        brio_common common;
        BRIO_TRY(brio_sample(record, time, 0, offsetof(brio_common, z), &common, error));
        brio_transform local = brio_local_transform(&common);
        *out = brio_transform_multiply(&local, out);
        brio_anchor anchor =
            record->moves ? brio_earlier_anchor(world, record, time) : brio_anchor_at(world, record, time);
        if (anchor.pin) return pin_pose(world, anchor.pin, time, view, out, error);
        record = anchor.parent;
    }
    return BRIO_OK;
}

brio_result brio_sample_pose(const brio_world *world, brio_record *record, double time, brio_transform *out,
                             brio_error *error) {
    return brio_sample_pose_in(world, record, time, NULL, out, error);
}
