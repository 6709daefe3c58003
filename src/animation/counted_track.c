/* A track whose ends are outlines, or paints, has a transition in place of its numbers. A track between two colours
 * becomes one if it finds a paint when it begins. */
#include "animation/playable.h"

#include "base/error.h"
#include "base/value.h"

brio_result brio_track_set_ends(brio_track *track, brio_value from, brio_value to, const brio_allocator *allocator,
                                brio_error *error) {
    if (!track->transition) track->transition = brio_allocate(allocator, 1, sizeof *track->transition);
    if (!track->transition) return BRIO_NO_MEMORY(error);
    if (track->type == BRIO_TYPE_COLOR) track->type = BRIO_TYPE_PAINT;
    brio_transition_set(track->transition, from, to);
    return BRIO_OK;
}

brio_value brio_track_start(const brio_track *track) {
    return track->transition ? track->transition->from : brio_value_from_numbers(track->type, track->numbers);
}

brio_result brio_track_begin_at(brio_track *track, brio_value start, const brio_allocator *allocator,
                                brio_error *error) {
    brio_value goal =
        track->transition ? track->transition->to : brio_value_from_numbers(track->type, track->numbers + track->count);
    BRIO_TRY(brio_track_set_ends(track, start, goal, allocator, error));
    track->captured = true;
    return BRIO_OK;
}

brio_result brio_track_value(const brio_track *track, const brio_place *place, const brio_allocator *allocator,
                             brio_value *out, brio_error *error) {
    if (!brio_is_counted(track->type)) {
        double numbers[4] = {0};
        brio_track_numbers(track, place, numbers);
        *out = brio_value_from_numbers(track->type, numbers);
        return BRIO_OK;
    }
    double eased = brio_track_eased(track, place);
    if (track->keys) return brio_signal_at(track->keys, eased * track->playable->timing.duration, out, error);
    return brio_transition_at(track->transition, eased, allocator, out, error);
}
