/* Building timelines: places, labels, children and cues. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"

#include <math.h>
#include <string.h>

#define MAX_LABEL_LENGTH 255

brio_result brio_timeline(brio_animator *animator, const brio_animation_desc *desc, brio_animation *out,
                          brio_error *error) {
    if (out) *out = (brio_animation){0};
    brio_animation_desc given;
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "timeline", error));
    if (given.move_count > 0 || given.duration != 0 || given.spring || given.ease.curve != BRIO_CURVE_LINEAR) {
        return BRIO_INVALID(error, "timeline: moves, a duration, an ease and a spring are for the tweens in it");
    }
    brio_playable *playable;
    BRIO_TRY(brio_playable_allocate(animator, sizeof *playable, 0, &playable, error));
    playable->is_timeline = true;
    brio_result result = brio_playable_start(animator, playable, &given, out, error);
    if (result != BRIO_OK) brio_playable_retire(animator, playable);
    return brio_within(error, result, "timeline");
}

static brio_result find_timeline(const brio_animator *animator, brio_animation handle, brio_playable **out,
                                 brio_error *error) {
    BRIO_TRY(brio_find_playable(animator, handle, out, error));
    return (*out)->is_timeline ? BRIO_OK : BRIO_INVALID(error, "the animation is a tween; it must be a timeline");
}

static const brio_label *find_label(const brio_playable *timeline, const char *name) {
    const brio_label *label = timeline->labels;
    while (label && strcmp(label->name, name) != 0) label = label->next;
    return label;
}

static brio_result label_time(const brio_playable *timeline, const char *name, double *out, brio_error *error) {
    if (!name) return BRIO_INVALID(error, "the label is NULL");
    const brio_label *label = find_label(timeline, name);
    if (label) {
        *out = label->time;
        return BRIO_OK;
    }
    if (!timeline->labels) return BRIO_INVALID(error, "there is no label \"%.60s\", nor any other so far", name);
    const char *pair[2] = {timeline->labels->name};
    for (label = timeline->labels->next; label; label = label->next) {
        pair[1] = label->name;
        pair[0] = pair[brio_nearest_word(name, pair, 2)];
    }
    if (!brio_near_word(name, pair[0])) return BRIO_INVALID(error, "there is no label \"%.60s\" so far", name);
    return BRIO_INVALID(error, "there is no label \"%.60s\" so far; the nearest is \"%.60s\"", name, pair[0]);
}

static brio_result find_place(const brio_playable *timeline, const char *anchor, double offset, double *out,
                              brio_error *error) {
    BRIO_TRY(brio_check_seconds("the offset", offset, true, error));
    if (!anchor || strcmp(anchor, BRIO_AT_END) == 0) {
        *out = timeline->timing.duration;
    } else if (strcmp(anchor, BRIO_AT_START) == 0) {
        *out = 0;
    } else if (strcmp(anchor, BRIO_WITH_LAST) == 0) {
        *out = timeline->last_start;
    } else if (strcmp(anchor, BRIO_AFTER_LAST) == 0) {
        *out = timeline->last_end;
    } else {
        BRIO_TRY(label_time(timeline, anchor, out, error));
    }
    if (isinf(*out)) return BRIO_INVALID(error, "nothing can come after a step that loops for ever; give it a place");
    *out += offset;
    if (*out < -BRIO_INSTANT) return BRIO_INVALID(error, "the place is %g s, which is before the start", *out);
    *out = brio_max(*out, 0);
    return BRIO_OK;
}

static brio_result check_child(const brio_playable *timeline, const brio_playable *child, brio_error *error) {
    for (const brio_playable *around = timeline; around; around = around->parent) {
        if (around == child) return BRIO_INVALID(error, "a timeline cannot be inside itself");
    }
    if (timeline->parent) return BRIO_INVALID(error, "it is inside another timeline; fill it before adding it there");
    if (timeline->begun) return BRIO_INVALID(error, "it has begun, so nothing can be added");
    if (child->parent) return BRIO_INVALID(error, "the animation is in a timeline already");
    if (child->begun) return BRIO_INVALID(error, "the animation has begun to play by itself; make it paused");
    if (isinf(child->timing.length) && timeline->mirrored) {
        return BRIO_INVALID(error, "a step loops for ever, so there is no end for a negative speed to start from");
    }
    if (child->height < BRIO_MAX_TIMELINE_DEPTH) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "timelines would be nested more than %d deep", BRIO_MAX_TIMELINE_DEPTH);
}

static void set_root(brio_playable *playable, brio_playable *root) {
    playable->root = root;
    for (brio_playable *child = playable->first_child; child; child = child->next_sibling) set_root(child, root);
}

static void adopt(brio_animator *animator, brio_playable *timeline, brio_playable *child) {
    brio_unsettle(animator, timeline, timeline->mirrored ? -HUGE_VAL : brio_onset_time(timeline, child->timing.start));
    brio_unlist_unsettled(animator, child);
    brio_withdraw_onsets(animator, child);
    brio_dequeue_tree(animator, child);
    brio_root_share_timebase(animator, timeline, child);
    child->first_track = child->next_onset = NULL;
    child->parent = timeline;
    child->serial = animator->next_serial++;
    set_root(child, timeline);
    *(timeline->last_child ? &timeline->last_child->next_sibling : &timeline->first_child) = child;
    timeline->last_child = child;
    if (child->height >= timeline->height) timeline->height = child->height + 1;

    brio_tree_counts *all = &timeline->counts;
    all->tracks += child->counts.tracks;
    all->undisplaced += child->counts.undisplaced;
    all->living += child->counts.living;
    all->variables += child->counts.variables;
    all->timers += child->counts.timers;
    all->listeners += child->counts.listeners;
    all->updaters += child->counts.updaters;
}

static brio_result add(brio_animator *animator, brio_animation handle, brio_animation added, const char *anchor,
                       double offset, brio_error *error) {
    brio_playable *timeline, *child;
    double place;
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(find_timeline(animator, handle, &timeline, error));
    BRIO_TRY(brio_find_playable(animator, added, &child, error));
    BRIO_TRY(check_child(timeline, child, error));
    BRIO_TRY(find_place(timeline, anchor, offset, &place, error));
    if (place + child->delay < -BRIO_INSTANT) {
        return BRIO_INVALID(error, "with its delay the step starts at %g s, before the start", place + child->delay);
    }
    child->timing.start = brio_max(place + child->delay, 0);
    adopt(animator, timeline, child);
    timeline->last_start = child->timing.start;
    timeline->last_end = child->timing.start + child->timing.length / child->timing.speed;
    timeline->timing.duration = brio_max(timeline->timing.duration, timeline->last_end);
    brio_playable_measure(timeline);
    return BRIO_OK;
}

brio_result brio_timeline_add(brio_animator *animator, brio_animation timeline, brio_animation child,
                              const char *anchor, double offset, brio_error *error) {
    return brio_within(error, add(animator, timeline, child, anchor, offset, error), "timeline");
}

brio_result brio_timeline_cue(brio_animator *animator, brio_animation timeline, brio_animation_function *callback,
                              void *user, const char *anchor, double offset, brio_error *error) {
    if (!callback) return BRIO_INVALID(error, "timeline: the cue's callback is NULL");
    brio_animation cue;
    BRIO_TRY(brio_tween(animator, &BRIO_ANIMATION_DESC(.on_begin = callback, .user = user), &cue, error));
    brio_result result = brio_timeline_add(animator, timeline, cue, anchor, offset, error);
    brio_playable *playable = brio_handles_find(&animator->handles, cue.bits);
    playable->is_cue = true;
    if (result != BRIO_OK) brio_playable_retire(animator, playable);
    return result;
}

static brio_result add_label(brio_animator *animator, brio_animation handle, const char *name, const char *anchor,
                             double offset, brio_error *error) {
    brio_playable *timeline;
    double place;
    BRIO_TRY(brio_animator_allow(animator, error));
    BRIO_TRY(find_timeline(animator, handle, &timeline, error));
    size_t length = name ? strlen(name) : 0;
    if (length == 0 || length > MAX_LABEL_LENGTH || strchr("^$<>", name[0])) {
        return BRIO_INVALID(error,
                            "the label is \"%.60s\"; it must have 1 to %d bytes, and not start with ^, $, < or >",
                            name ? name : "", MAX_LABEL_LENGTH);
    }
    if (timeline->label_count == BRIO_MAX_LABELS) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has reached its limit of %d labels", BRIO_MAX_LABELS);
    }
    if (find_label(timeline, name)) return BRIO_INVALID(error, "there is a label \"%.60s\" already", name);
    BRIO_TRY(find_place(timeline, anchor, offset, &place, error));
    brio_label *label = brio_pool_take(&animator->pool, &animator->allocator, sizeof *label + length + 1);
    if (!label) return BRIO_NO_MEMORY(error);
    label->next = timeline->labels;
    label->time = place;
    memcpy(label->name, name, length + 1);
    timeline->labels = label;
    timeline->label_count++;
    return BRIO_OK;
}

brio_result brio_timeline_label(brio_animator *animator, brio_animation timeline, const char *label, const char *anchor,
                                double offset, brio_error *error) {
    return brio_within(error, add_label(animator, timeline, label, anchor, offset, error), "timeline");
}

brio_result brio_timeline_find(const brio_animator *animator, brio_animation timeline, const char *label, double *out,
                               brio_error *error) {
    brio_playable *playable;
    BRIO_TRY(find_timeline(animator, timeline, &playable, error));
    return brio_within(error, label_time(playable, label, out, error), "timeline");
}
