/* A node's transform at a time, through the parents and pins that it had then. */
#include "world/pose/pose.h"

#include "base/error.h"
#include "motion/signal.h"
#include "world/entity/builtin.h"

static double tangent(double degrees) {
    brio_vec2 unit = brio_direction(degrees);
    return unit.y / unit.x;
}

static brio_result sample_own_pose(brio_record *record, double time, const brio_common *common, brio_transform *out,
                                   brio_error *error) {
    brio_vec2 place = {common->x, common->y}, skew = {0, 0};
    brio_vec2 scale = {common->scale * common->scale_x, common->scale * common->scale_y};
    if (brio_record_has(record, BRIO_GROUP_SKEW)) {
        brio_result sampled = brio_sample(record, time, offsetof(brio_values, skew), sizeof skew, &skew, error);
        BRIO_TRY(brio_blame_record(record, sampled, error));
    }
    if (skew.x == 0 && skew.y == 0) {
        *out = brio_transform_make(place, common->rotation, scale);
        return BRIO_OK;
    }
    const brio_transform turn = brio_transform_make(place, common->rotation, (brio_vec2){1, 1}),
                         slant = {scale.x, tangent(skew.y) * scale.x, tangent(skew.x) * scale.y, scale.y, 0, 0};
    *out = brio_transform_multiply(&turn, &slant);
    return BRIO_OK;
}

brio_result brio_sample_local(brio_record *record, double time, const brio_common *common, brio_transform *out,
                              brio_error *error) {
    BRIO_TRY(sample_own_pose(record, time, common, out, error));
    if (!brio_record_is(record, &brio_text_piece_kind)) return BRIO_OK;
    brio_transform home;
    BRIO_TRY(brio_piece_home(record, time, &home, error));
    *out = brio_transform_multiply(&home, out);
    return BRIO_OK;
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
        brio_transform local;
        BRIO_TRY(brio_sample_local(record, time, &common, &local, error));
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
