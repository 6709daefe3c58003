/* The value of a binding at a time. */
#include "base/error.h"
#include "base/number.h"
#include "base/value.h"
#include "motion/signal.h"
#include "world/property/borrowed.h"
#include "world/property/clock.h"
#include "world/property/history.h"

#include <math.h>
#include <string.h>

/* A time as the binding's clock has it, and as a segment sees it: an authored one sees it within the loop. */
typedef struct moment {
    double real, seen;
    bool marked; /* a callback asks about its own animation: at the end of a pass, that is not yet the next one */
    const double *world_time; /* NULL if it must be found from `real` */
} moment;

static bool is_tick(double time, double rate) {
    return fabs(time * rate - floor(time * rate + 0.5)) < 1e-6;
}

/* What a signal or a tween gave. */
static inline brio_result write_value(const brio_binding *binding, brio_value value, void *cell, brio_error *error) {
    const brio_property *property = binding->field->property;
    if (brio_is_counted(property->type) && value.type != BRIO_TYPE_COLOR) {
        BRIO_TRY(brio_parse_path_data(binding->world, property, &value, error));
        BRIO_TRY(brio_keep_borrowed(binding->world, value, error));
    }
    return brio_cell_write(property, value, true, cell, error);
}

/* Outlines that are not alike have been swapped, and do not morph within a tick. */
static brio_result blend_counted(const brio_binding *binding, brio_value from, brio_value to, double fraction,
                                 void *cell, brio_error *error) {
    if (!brio_counted_alike(from, to)) return BRIO_OK;
    brio_transition transition = {0};
    brio_transition_set(&transition, from, to);
    brio_value value;
    brio_result result = brio_transition_at(&transition, fraction, &binding->world->allocator, &value, error);
    if (result == BRIO_OK) result = write_value(binding, value, cell, error);
    brio_transition_release(&transition);
    return result;
}

/* Over the last tick before a value that a system set, or that follows one set on the tick before. */
static brio_result blend_ticks(const brio_binding *binding, size_t index, double time, void *cell, brio_error *error) {
    const brio_property *property = binding->field->property;
    const brio_segment *from = &binding->segments[index], *to = from + 1;
    if (index + 1 == binding->count || to->kind != BRIO_SEGMENT_CONSTANT) return BRIO_OK;
    double rate = binding->world->settings.tick_rate, span = to->span != 0 ? to->span : 1 / rate;
    if (span < 0) return BRIO_OK;
    double start = brio_max(from->start, to->start - span);
    double fraction = (time - start) / (to->start - start);
    if (!(fraction > 1e-6 && fraction < 1)) return BRIO_OK;
    bool on_tick = to->span > 0 || is_tick(to->start, rate);
    if (!to->stepped && (fabs((to->start - from->start) / span - 1) > 1e-6 || !on_tick)) return BRIO_OK;
    if (brio_segment_jumps(binding, to)) return BRIO_OK;
    if (to->reparented || to->wraps) { /* its value is in another space or cycle, so the step before goes on */
        bool was_moving = index > 0 && from->stepped && from->start + BRIO_INSTANT >= start;
        if (!was_moving || from->reparented || from->wraps || from[-1].kind != BRIO_SEGMENT_CONSTANT) return BRIO_OK;
        if (brio_segment_jumps(binding, from)) return BRIO_OK;
        to = from--;
        fraction += 1;
    }
    brio_value first = brio_cell_read(property, &from->as.cell), second = brio_cell_read(property, &to->as.cell);
    if (brio_is_counted(first.type) || brio_is_counted(second.type))
        return blend_counted(binding, first, second, fraction, cell, error);
    double a[4], b[4];
    if (first.type != second.type || !brio_value_numbers(&first, a) || !brio_value_numbers(&second, b)) return BRIO_OK;
    /* An angle that is kept below 360 must not spin back through the whole circle. */
    if (binding->field->angle && fabs(b[0] - a[0]) > 180) b[0] = a[0] + 180 - brio_wrap(180 - (b[0] - a[0]), 360);
    (void)brio_cell_write(property, brio_interpolate(first.type, a, b, fraction), true, cell, NULL);
    return BRIO_OK;
}

static double world_time_of(const brio_binding *binding, moment when) {
    return when.world_time ? *when.world_time : brio_face_moment(brio_binding_face(binding), when.real);
}

static brio_result call_function(brio_binding *binding, const brio_signal *signal, moment when, brio_value *out,
                                 brio_error *error) {
    brio_world *world = binding->world;
    if (binding->busy) return BRIO_INVALID(error, "%s depends on itself", binding->field->property->name);
    double real = world_time_of(binding, when);
    bool clocked = brio_binding_face(binding).clock != NULL;
    brio_call outer = world->call;
    world->call = (brio_call){outer.number ? outer.number : ++world->call_count, real, clocked ? real : when.seen,
                              clocked ? when.seen : (double)NAN};
    binding->busy = true;
    world->reading++;
    brio_result result = brio_signal_at(signal, when.seen, out, error);
    world->reading--;
    binding->busy = false;
    world->call = outer;
    return result;
}

static brio_result write_signal(brio_binding *binding, const brio_segment *segment, moment when, void *cell,
                                brio_error *error) {
    const brio_property *property = binding->field->property;
    const brio_signal *signal = segment->as.signal.signal;
    /* Without the cache, n functions that each read the one before twice would take 2^n calls. It lasts for one
     * outermost call, in which nothing can change. A string, an outline or a paint may not last that long. */
    uint64_t call =
        signal->type == BRIO_TYPE_NONE && property->type != BRIO_TYPE_STRING ? binding->world->call.number : 0;
    if (call != 0 && binding->cached_call == call && binding->cached_time == when.real) {
        memcpy(cell, &binding->cached, brio_cell_size(property->type));
        return BRIO_OK;
    }
    brio_value value;
    double time = when.seen - segment->as.signal.origin;
    if (signal->type == BRIO_TYPE_NONE) {
        BRIO_TRY(call_function(binding, signal, when, &value, error));
    } else if (brio_plain_type(property) == BRIO_TYPE_STRING) {
        BRIO_TRY(brio_signal_string_at(signal, time, &value, error));
    } else {
        BRIO_TRY(brio_signal_at(signal, time, &value, error));
    }
    brio_result written = write_value(binding, value, cell, error);
    if (written != BRIO_OK) return written == BRIO_ERROR_MEMORY ? written : brio_signal_blame(signal, when.real, error);
    if (call == 0 || brio_cell_counted(property, cell).type) return BRIO_OK;
    memcpy(&binding->cached, cell, brio_cell_size(property->type));
    binding->cached_call = call;
    binding->cached_time = when.real;
    return BRIO_OK;
}

static brio_result write_segment(brio_binding *binding, size_t index, moment when, void *cell, brio_error *error) {
    const brio_property *property = binding->field->property;
    const brio_segment *segment = &binding->segments[index];
    if (segment->kind == BRIO_SEGMENT_SIGNAL) return write_signal(binding, segment, when, cell, error);
    if (segment->kind == BRIO_SEGMENT_CONSTANT) {
        memcpy(cell, &segment->as.cell, brio_cell_size(property->type));
        return blend_ticks(binding, index, when.real, cell, error);
    }
    brio_place place;
    const brio_track *track =
        brio_track_choose(segment->as.motion.track, brio_playhead_shown(&segment->as.motion.playhead, when.seen),
                          when.seen, when.marked ? BRIO_VIEW_MARKED : BRIO_VIEW_SHOWN, &place);
    if (!brio_is_counted(track->type)) {
        double numbers[4] = {0};
        brio_track_numbers(track, &place, numbers);
        return brio_cell_write(property, brio_value_from_numbers(track->type, numbers), true, cell, error);
    }
    brio_value value;
    BRIO_TRY(brio_track_value(track, &place, &binding->world->allocator, &value, error));
    return write_value(binding, value, cell, error);
}

/* What the property would have gone on to do without the segment at `index`. `first` is the first of those values. */
static brio_result sample_before(brio_binding *binding, size_t index, brio_capture *found, brio_value *first,
                                 brio_error *error) {
    const brio_segment *segment = &binding->segments[index];
    const brio_track *track = segment->as.motion.track;
    moment when = {segment->start, segment->start};
    size_t before = index - 1;
    if (segment->live && segment->start <= binding->live_from && !binding->segments[before].live) {
        when.seen = brio_loop_time(when.real, brio_binding_loop(binding));
        size_t looped = brio_binding_find(binding, when.seen);
        if (looped < before) before = looped;
    }
    for (int i = 0; i < brio_capture_count(track); i++) {
        brio_cell cell;
        double step = i * BRIO_CAPTURE_STEP;
        BRIO_TRY(write_segment(binding, before, (moment){when.real + step, when.seen + step}, &cell, error));
        brio_value value = brio_cell_read(binding->field->property, &cell);
        if (i == 0) *first = value;
        if (brio_is_counted(first->type) || brio_is_counted(track->type)) break;
        if (value.type == track->type) {
            brio_value_numbers(&value, found->numbers[i]);
        } else { /* it is unset, so the track keeps the start that it was given when it was made */
            const double *start = brio_track_is_relative(track) ? brio_track_base(track) : track->numbers;
            memcpy(found->numbers[i], start, track->count * sizeof(double));
        }
    }
    return BRIO_OK;
}

/* Captures from an earlier track of the same root. */
static brio_result follow(const brio_binding *binding, brio_track *track, const brio_track *earlier, double time,
                          brio_error *error) {
    const brio_allocator *allocator = &binding->world->allocator;
    if (brio_is_counted(binding->field->property->type) && brio_capture_count(track) > 0) {
        brio_place place;
        brio_value start;
        const brio_track *chosen = brio_track_choose(earlier, track->order, time, BRIO_VIEW_PLAIN, &place);
        BRIO_TRY(brio_track_value(chosen, &place, allocator, &start, error));
        if (brio_is_counted(start.type) || brio_is_counted(track->type))
            return brio_track_begin_at(track, start, allocator, error);
    }
    brio_track_follow(track, earlier, time);
    return BRIO_OK;
}

static brio_result capture(brio_binding *binding, size_t index, brio_error *error) {
    const brio_segment *segment = &binding->segments[index], *previous = segment - 1;
    brio_track *track = segment->as.motion.track;
    bool same_root =
        previous->kind == BRIO_SEGMENT_TRACK && previous->as.motion.track->playable->root == track->playable->root;
    if (same_root && previous->as.motion.track->cancelled_at > segment->start)
        return follow(binding, track, previous->as.motion.track, segment->start, error);
    if (previous->preview && track->based) {
        track->captured = true;
        return BRIO_OK;
    }
    brio_capture found;
    brio_value first = {BRIO_TYPE_NONE};
    BRIO_TRY(sample_before(binding, index, &found, &first, error));
    if (brio_capture_count(track) > 0 && (brio_is_counted(first.type) || brio_is_counted(track->type)))
        return brio_track_begin_at(track, first, &binding->world->allocator, error);
    double rate = fabs(segment->as.motion.playhead.rate);
    brio_track_capture(track, &found, rate > 0 ? rate : track->playable->root->pace);
    return BRIO_OK;
}

brio_result brio_binding_capture(brio_binding *binding, size_t last, brio_error *error) {
    if (binding->captured_edits != binding->world->edits) binding->captured = 0;
    binding->captured_edits = binding->world->edits;
    for (size_t i = binding->captured; i <= last; binding->captured = ++i) {
        if (i > 0 && binding->segments[i].onset) BRIO_TRY(capture(binding, i, error));
    }
    return BRIO_OK;
}

/* Errors are ignored here, since they recur when the property is read. */
void brio_find_base(brio_binding *binding, size_t index, double time, brio_track *track) {
    if (binding->segments[index].preview && track->based) return;
    track->based = true;
    brio_cell cell;
    brio_error error;
    if (brio_binding_capture(binding, index, &error) != BRIO_OK ||
        write_segment(binding, index, (moment){time, time}, &cell, &error) != BRIO_OK)
        return;
    brio_value value = brio_cell_read(binding->field->property, &cell);
    double base[4];
    if (value.type == track->type && brio_value_numbers(&value, base)) brio_track_rebase(track, base);
}

/* A scene that reads a property between additions to a timeline must not pay for a sort of all of it each time. A
 * function may ask for any time, and to settle then would move the segments from under its caller. */
static bool can_answer_unsettled(const brio_binding *binding, double time) {
    if (time < 0 || binding->world->call.number != 0 || !brio_settled_at(binding->world->animator, time)) return false;
    if (binding->record->clock && (binding->world->live || time != 0)) return false;
    /* A step that is far ahead may show its `from` at once. */
    if (binding->has_from && !brio_segment_waits(&binding->segments[binding->count - 1])) return false;
    for (size_t i = brio_binding_find(binding, time) + 1; i-- > 0;) {
        if (brio_segment_is_function(&binding->segments[i])) return false;
    }
    return true;
}

brio_result brio_segment_evaluate(brio_binding *binding, size_t index, double time, double seen, void *cell,
                                  brio_error *error) {
    if (index > 0) BRIO_TRY(brio_binding_capture(binding, index, error));
    return write_segment(binding, index, (moment){time, seen}, cell, error);
}

static inline brio_result evaluate(brio_binding *binding, double time, const double *world_time, void *cell,
                                   brio_error *error) {
    brio_world *world = binding->world;
    moment when = {time, time, false, world_time};
    if (world->settings.loop > 0 && time != 0 && time + BRIO_INSTANT < binding->live_from)
        when.seen = brio_loop_time(time, brio_binding_loop(binding));
    /* A time before 0 may be seen after the first live change, which it knows nothing of. */
    double latest = time < 0 && when.seen > time ? binding->live_from - 2 * BRIO_INSTANT : HUGE_VAL;
    size_t index = brio_binding_find(binding, brio_min(when.seen, latest));
    if (index > 0) BRIO_TRY(brio_binding_capture(binding, index, error));
    const brio_segment *segment = &binding->segments[index];
    bool answered = false;
    if (world->scripted && brio_segment_is_function(segment))
        BRIO_TRY(brio_history_read(binding, world_time_of(binding, when), cell, &answered, error));
    if (answered) return brio_keep_borrowed(world, brio_cell_counted(binding->field->property, cell), error);
    when.marked = segment->kind == BRIO_SEGMENT_TRACK &&
                  segment->as.motion.track->playable->root == world->animator->marked && world->reading == 1 &&
                  when.seen == brio_binding_now(binding);
    return write_segment(binding, index, when, cell, error);
}

brio_result brio_binding_evaluate(brio_binding *binding, double time, void *cell, brio_error *error) {
    brio_world *world = binding->world;
    if (binding->target.first_user && world->animator->first_unsettled && !can_answer_unsettled(binding, time))
        brio_animator_settle(world->animator);
    if (world->out_of_memory) return BRIO_NO_MEMORY(error);
    /* An authored function asks at a time within the loop, but what is live must answer for the real one. */
    if (world->call.number != 0 && time == world->call.seen_time) time = world->call.real_time;
    bool answered = false;
    if (world->drawing.shutter.open > 0 && brio_is_shutter_sample(world, time))
        BRIO_TRY(brio_evaluate_in_shutter(binding, cell, &answered, error));
    if (answered) return BRIO_OK;
    time = brio_min(time, binding->record->died);
    double own = brio_binding_time(binding, time);
    if (binding->record->clock) BRIO_TRY(brio_check_clocks(world, error));
    return evaluate(binding, own, &time, cell, error);
}

brio_result brio_binding_evaluate_on_clock(brio_binding *binding, double time, void *cell, brio_error *error) {
    const brio_record *record = binding->record;
    if (!record->clock) return brio_binding_evaluate(binding, time, cell, error);
    if (binding->target.first_user && binding->world->call.number == 0) brio_animator_settle(binding->world->animator);
    if (binding->world->out_of_memory) return BRIO_NO_MEMORY(error);
    if (record->died < HUGE_VAL) time = brio_min(time, brio_binding_time(binding, record->died));
    return evaluate(binding, time, NULL, cell, error);
}
