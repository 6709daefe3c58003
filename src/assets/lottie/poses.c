/* Transforms. A plain one becomes a node's own x, y, pivot, scale and rotation, track by track. Any other is worked
 * out whole, and split into those again. */
#include "assets/lottie/reader.h"

#define ORIENT_STEP 0.01 /* frames */
#define MAX_SKEW 85      /* degrees, as in After Effects */

const char *const brio_lottie_pose_names[POSE_COUNT] = {"x", "y", "rotation", "scale_x", "scale_y", "skew_x", "pivot"};

static lottie_track *unless_zero(lottie_track *track) {
    if (!track || track->moves) return track;
    const double *numbers = brio_lottie_sample(track, 0).numbers;
    return numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0 ? track : NULL;
}

lottie_pose *brio_lottie_pose(lottie_reader *reader, const json_t *transform, bool orients) {
    const json_t *position = member(transform, "p");
    bool split = flag_of(position, "s") || json_is_object(member(position, "x"));
    lottie_pose pose = {.orients = orients};
    /* One by one, since the order of their warnings must not depend on the compiler. */
    pose.anchor = unless_zero(brio_lottie_track(reader, transform, "a"));
    pose.position = split ? NULL : unless_zero(brio_lottie_track(reader, transform, "p"));
    pose.x = split ? brio_lottie_track(reader, position, "x") : NULL;
    pose.y = split ? brio_lottie_track(reader, position, "y") : NULL;
    pose.scale = brio_lottie_track(reader, transform, "s");
    pose.rotation = unless_zero(brio_lottie_track(reader, transform, member(transform, "r") ? "r" : "rz"));
    pose.skew = unless_zero(brio_lottie_track(reader, transform, "sk"));
    pose.skew_axis = pose.skew ? brio_lottie_track(reader, transform, "sa") : NULL;
    pose.tilt_x = unless_zero(brio_lottie_track(reader, transform, "rx"));
    pose.tilt_y = unless_zero(brio_lottie_track(reader, transform, "ry"));
    pose.orientation = unless_zero(brio_lottie_track(reader, transform, "or"));
    const lottie_track *all[] = {pose.anchor, pose.position,  pose.x,      pose.y,      pose.scale,      pose.rotation,
                                 pose.skew,   pose.skew_axis, pose.tilt_x, pose.tilt_y, pose.orientation};
    for (size_t i = 0; i < BRIO_COUNT(all); i++) pose.moves |= track_moves(all[i]);
    brio_vec2 oriented = brio_lottie_pair(pose.orientation, 0, 0);
    if (pose.tilt_x || pose.tilt_y || track_moves(pose.orientation) || oriented.x != 0 || oriented.y != 0)
        brio_import_warn(reader->importer, "its turn in 3D is drawn without perspective");
    lottie_pose *kept = brio_import_allocate(reader->importer, 1, sizeof *kept);
    if (kept) *kept = pose;
    return kept;
}

static brio_vec2 position_at(const lottie_pose *pose, double frame) {
    if (pose->position) return brio_lottie_pair(pose->position, frame, 0);
    return (brio_vec2){brio_lottie_number(pose->x, frame, 0), brio_lottie_number(pose->y, frame, 0)};
}

/* At rest it keeps the heading with which it arrived, or will leave. */
static double heading_at(const lottie_pose *pose, double frame) {
    const lottie_track *way = pose->position ? pose->position : track_moves(pose->x) ? pose->x : pose->y;
    if (!track_moves(way)) return 0;
    if (!way->expression)
        frame = brio_clamp(frame, brio_lottie_key_frame(way, 0), brio_lottie_key_frame(way, way->key_count - 1));
    brio_vec2 from = position_at(pose, frame - ORIENT_STEP), to = position_at(pose, frame + ORIENT_STEP);
    return from.x == to.x && from.y == to.y ? 0 : brio_atan2(to.y - from.y, to.x - from.x) * (180 / BRIO_PI);
}

static double rotation_at(const lottie_pose *pose, double frame) {
    return brio_lottie_number(pose->rotation, frame, 0) + (pose->orients ? heading_at(pose, frame) : 0);
}

static brio_vec2 scale_at(const lottie_pose *pose, double frame) {
    brio_vec2 percent = brio_lottie_pair(pose->scale, frame, 100);
    return (brio_vec2){percent.x / 100, percent.y / 100};
}

brio_transform brio_lottie_turn(brio_vec2 position, double rotation, double skew, double axis, brio_vec2 scale) {
    if (skew == 0) return brio_transform_make(position, rotation, scale);
    const brio_vec2 slant = brio_direction(brio_clamp(-skew, -MAX_SKEW, MAX_SKEW));
    const brio_transform outer = brio_transform_make(position, rotation - axis, (brio_vec2){1, 1}),
                         shear = {1, 0, slant.y / slant.x, 1, 0, 0},
                         inner = brio_transform_make((brio_vec2){0, 0}, axis, scale),
                         sheared = brio_transform_multiply(&shear, &inner);
    return brio_transform_multiply(&outer, &sheared);
}

/* Turns the layer's two axes round x, y or z. */
static void tilt(double axes[2][3], int around, double degrees) {
    const brio_vec2 unit = brio_direction(degrees);
    for (int i = 0, first = (around + 1) % 3, second = (around + 2) % 3; i < 2; i++) {
        double a = axes[i][first], b = axes[i][second];
        axes[i][first] = a * unit.x - b * unit.y;
        axes[i][second] = a * unit.y + b * unit.x;
    }
}

static bool is_tilted(const lottie_pose *pose) {
    return pose->tilt_x || pose->tilt_y || pose->orientation;
}

static void project(const lottie_pose *pose, double frame, brio_transform *flat) {
    double axes[2][3] = {{flat->a, flat->b}, {flat->c, flat->d}}, oriented[3] = {0};
    tilt(axes, 1, brio_lottie_number(pose->tilt_y, frame, 0));
    tilt(axes, 0, brio_lottie_number(pose->tilt_x, frame, 0));
    if (pose->orientation) memcpy(oriented, brio_lottie_sample(pose->orientation, frame).numbers, sizeof oriented);
    for (int around = 2; around >= 0; around--) tilt(axes, around, oriented[around]);
    *flat = (brio_transform){axes[0][0], axes[0][1], axes[1][0], axes[1][1], flat->tx, flat->ty};
}

/* Mirrored for each whole step, if the factor is negative. */
static double repeated_scale(double factor, double steps) {
    double size = brio_min(brio_pow(fabs(factor), steps), LOTTIE_LARGEST);
    return factor < 0 && brio_wrap(floor(steps), 2) == 1 ? -size : size;
}

brio_transform brio_lottie_transform(const lottie_pose *pose, double frame) {
    brio_vec2 position = position_at(pose, frame), anchor = brio_lottie_pair(pose->anchor, frame, 0);
    brio_vec2 scale = scale_at(pose, frame);
    double rotation = rotation_at(pose, frame);
    if (pose->copies) {
        if (pose->copy >= brio_lottie_number(pose->copies, frame, 0)) return (brio_transform){0};
        double steps = pose->copy + brio_lottie_number(pose->offset, frame, 0);
        position = (brio_vec2){anchor.x + position.x * steps, anchor.y + position.y * steps};
        scale = (brio_vec2){repeated_scale(scale.x, steps), repeated_scale(scale.y, steps)};
        rotation *= steps;
    }
    brio_transform result = brio_lottie_turn(position, rotation, brio_lottie_number(pose->skew, frame, 0),
                                             brio_lottie_number(pose->skew_axis, frame, 0), scale);
    if (is_tilted(pose)) project(pose, frame, &result);
    const brio_vec2 arm = brio_transform_vector(&result, anchor);
    result.tx -= arm.x, result.ty -= arm.y;
    return result;
}

brio_value brio_lottie_pose_value(const brio_transform *transform, brio_vec2 pivot, int which) {
    if (which == POSE_PIVOT) return (brio_value)BRIO_VEC2(pivot.x, pivot.y);
    const brio_pose_values split = brio_split_transform(transform, pivot);
    const double numbers[] = {split.x, split.y, split.rotation, split.scale_x, split.scale_y, split.skew_x};
    return (brio_value)BRIO_NUMBER(brio_clamp(numbers[which], -LOTTIE_LARGEST, LOTTIE_LARGEST));
}

static brio_result read_split(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    const lottie_pose *pose = source->object;
    const brio_transform transform = brio_lottie_transform(pose, frame);
    (void)error;
    *out = brio_lottie_pose_value(&transform, brio_lottie_pair(pose->anchor, frame, 0), source->which);
    return BRIO_OK;
}

static brio_result read_plain(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    const lottie_pose *pose = source->object;
    const int which = source->which;
    (void)error;
    if (which == POSE_PIVOT) {
        *out = (brio_value){BRIO_TYPE_VEC2, {.vec2 = brio_lottie_pair(pose->anchor, frame, 0)}};
    } else if (which == POSE_ROTATION) {
        *out = (brio_value)BRIO_NUMBER(rotation_at(pose, frame));
    } else {
        brio_vec2 pair = which <= POSE_Y ? position_at(pose, frame) : scale_at(pose, frame);
        *out = (brio_value)BRIO_NUMBER(which == POSE_X || which == POSE_SCALE_X ? pair.x : pair.y);
    }
    return BRIO_OK;
}

void brio_lottie_bind_pose(lottie_reader *reader, uint32_t part, lottie_pose *pose) {
    if (!pose) return;
    bool plain = !pose->skew && !pose->copies && !is_tilted(pose);
    const lottie_track *x = pose->position ? pose->position : pose->x, *y = pose->position ? pose->position : pose->y;
    const lottie_track *tracks[POSE_COUNT] = {x, y, pose->rotation, pose->scale, pose->scale, NULL, pose->anchor};
    for (int which = 0; which < POSE_COUNT; which++) {
        lottie_source source = {plain ? read_plain : read_split, pose, which};
        bool moves = plain || which == POSE_PIVOT ? track_moves(tracks[which]) : pose->moves;
        if (which == POSE_ROTATION && pose->orients) moves = pose->moves;
        if ((which == POSE_SKEW && plain) || (which == POSE_PIVOT && !pose->anchor)) continue;
        brio_value value = {BRIO_TYPE_NONE};
        if (!moves) (void)source.read(&source, 0, &value, NULL);
        if (value.type != BRIO_TYPE_NUMBER || value.as.number != (which == POSE_SCALE_X || which == POSE_SCALE_Y))
            brio_lottie_bind(reader, part, brio_lottie_pose_names[which], source, moves);
    }
}
