/* Checking a move, and making a track of it. */
#include "animation/animator.h"

#include "base/error.h"
#include "base/value.h"
#include "motion/signal.h"

#include <string.h>

#define LARGEST 1e30

static uint32_t width_of(const brio_move *move) {
    if (move->real32 || move->real64) return 1;
    if (!move->object || !move->converter) return 4;
    return move->converter->count < BRIO_MAX_CONVERTED ? move->converter->count : BRIO_MAX_CONVERTED;
}

size_t brio_move_numbers(const brio_move *move, bool has_spring) {
    return (size_t)width_of(move) * (move->relative || move->relative_from ? 6 : has_spring ? 3 : 2);
}

static brio_result bind_variable(brio_animator *animator, const brio_move *move, brio_track *track, brio_error *error) {
    brio_target wanted = {.variable = BRIO_VARIABLE_OBJECT, .address = move->object, .converter = move->converter};
    track->type = BRIO_TYPE_NUMBER;
    track->count = 1;
    if (move->real32) {
        wanted = (brio_target){.variable = BRIO_VARIABLE_FLOAT, .address = move->real32};
    } else if (move->real64) {
        wanted = (brio_target){.variable = BRIO_VARIABLE_DOUBLE, .address = move->real64};
    } else if (move->vec2) {
        wanted = (brio_target){.variable = BRIO_VARIABLE_VEC2, .address = move->vec2};
        track->type = BRIO_TYPE_VEC2;
        track->count = 2;
    } else if (move->color) {
        wanted = (brio_target){.variable = BRIO_VARIABLE_COLOR, .address = move->color};
        track->type = BRIO_TYPE_COLOR;
        track->count = 4;
    } else {
        const brio_converter *converter = move->converter;
        if (!converter || !converter->read || !converter->write) {
            return BRIO_INVALID(error, "an object needs a converter with a read and a write function");
        }
        BRIO_TRY(brio_check_range("the converter's count", converter->count, 1, BRIO_MAX_CONVERTED, error));
        track->type = BRIO_TYPE_NONE;
        track->count = converter->count;
    }
    brio_target *target;
    BRIO_TRY(brio_variable_target(animator, wanted, &target, error));
    brio_track_link(track, target);
    track->playable->counts.variables++;
    return BRIO_OK;
}

static brio_result bind(brio_animator *animator, brio_move *move, brio_track *track, brio_error *error) {
    bool property = move->entity.bits != 0 || move->property;
    int targets = !!move->real32 + !!move->real64 + !!move->vec2 + !!move->color + !!move->object + property;
    if (targets != 1) {
        return BRIO_INVALID(error, "it has %d things to move; it needs one variable, object or property", targets);
    }
    if (!property) return bind_variable(animator, move, track, error);
    if (!animator->host.bind) return BRIO_INVALID(error, "a property can only be moved by its world's animator");
    return animator->host.bind(animator->host.user, move, track, error);
}

static brio_result read_end(const brio_track *track, const char *name, brio_value value, const void *object,
                            double *numbers, brio_error *error) {
    if (track->type == BRIO_TYPE_NONE) {
        if (!object || value.type) return BRIO_INVALID(error, "an object takes %s_object, not %s", name, name);
        brio_variable_read(track->target, object, numbers);
        for (uint32_t i = 0; i < track->count; i++) {
            BRIO_TRY(brio_check_range(name, numbers[i], -LARGEST, LARGEST, error));
        }
        return BRIO_OK;
    }
    if (object) return BRIO_INVALID(error, "%s_object is for an object with a converter", name);
    if (value.type == BRIO_TYPE_STRING && track->type == BRIO_TYPE_COLOR) {
        const char *string = value.as.string;
        value.type = BRIO_TYPE_COLOR;
        BRIO_TRY(brio_within(error, brio_color_parse(string, &value.as.color, error), name));
    }
    if (value.type != track->type) {
        return BRIO_INVALID(error, "%s is %s; it must be %s", name, brio_type_name(value.type),
                            brio_type_name(track->type));
    }
    BRIO_TRY(brio_value_check(name, &value, -LARGEST, LARGEST, error));
    double all[4];
    memcpy(numbers, all, brio_value_numbers(&value, all) * sizeof *all);
    return BRIO_OK;
}

static brio_result read_keys(brio_signal *keys, brio_track *track, brio_error *error) {
    if (!keys) return BRIO_INVALID(error, "to is NULL");
    if (keys->type == BRIO_TYPE_NONE) return BRIO_INVALID(error, "to is a function; it must be a value or keys");
    if (keys->type != track->type) {
        return BRIO_INVALID(error, "each key is %s; it must be %s", brio_type_name(keys->type),
                            track->type ? brio_type_name(track->type) : "an object");
    }
    if (track->playable->spring) return BRIO_INVALID(error, "keys have their own timing; they cannot take a spring");
    track->keys = brio_signal_retain(keys);
    return BRIO_OK;
}

static brio_result read_path(const brio_move *move, brio_track *track, brio_error *error) {
    BRIO_TRY(brio_check_range("part", move->part, 0, BRIO_PATH_HEADING, error));
    if (track->type != (move->part == BRIO_PATH_POINT ? BRIO_TYPE_VEC2 : BRIO_TYPE_NUMBER)) {
        return BRIO_INVALID(error, "a path moves a vector, or a number by the part that is its x, y or heading");
    }
    track->path = brio_path_retain(move->path);
    track->part = move->part;
    return BRIO_OK;
}

static brio_result read_relative(const brio_move *move, brio_track *track, brio_error *error) {
    if (track->type == BRIO_TYPE_COLOR || track->type == BRIO_TYPE_FLAG || brio_is_counted(track->type))
        return BRIO_INVALID(error, "%s cannot be relative", brio_type_name(track->type));
    if (move->path || move->to.type == BRIO_TYPE_SIGNAL)
        return BRIO_INVALID(error, "keys and paths cannot be relative");
    if (move->relative_from && !track->has_from) return BRIO_INVALID(error, "relative_from needs a from");
    track->relative_to = move->relative;
    track->relative_from = move->relative_from;
    double *given = brio_track_base(track) + track->count;
    if (track->has_from) BRIO_TRY(read_end(track, "from", move->from, move->from_object, given, error));
    BRIO_TRY(read_end(track, "to", move->to, move->to_object, given + track->count, error));
    brio_track_rebase(track, track->numbers); /* what a property has now, in case it is unset when the tween begins */
    return BRIO_OK;
}

brio_result brio_move_read(brio_animator *animator, brio_move move, brio_track *track, brio_error *error) {
    BRIO_TRY(bind(animator, &move, track, error));
    int goals = (move.to.type != BRIO_TYPE_NONE) + !!move.to_object + !!move.path;
    if (goals != 1) return BRIO_INVALID(error, "it has %d goals; it needs one of to, to_object and path", goals);
    if (move.shortest && track->type != BRIO_TYPE_NUMBER) return BRIO_INVALID(error, "shortest is for one number");
    track->shortest = move.shortest;
    track->has_from = move.from.type != BRIO_TYPE_NONE || move.from_object;
    if (move.relative || move.relative_from) return read_relative(&move, track, error);
    if (move.path || move.to.type == BRIO_TYPE_SIGNAL) {
        if (track->has_from) return BRIO_INVALID(error, "keys and paths have their own start; they take no from");
        return move.path ? read_path(&move, track, error) : read_keys(move.to.as.signal, track, error);
    }
    if (brio_is_counted(track->type)) { /* the host has checked the values */
        if (move.from.type == BRIO_TYPE_SIGNAL || move.from_object || move.to_object)
            return BRIO_INVALID(error, "from and to must each be %s", brio_type_name(track->type));
        return brio_track_set_ends(track, move.from, move.to, &animator->allocator, error);
    }
    if (track->has_from) BRIO_TRY(read_end(track, "from", move.from, move.from_object, track->numbers, error));
    return read_end(track, "to", move.to, move.to_object, track->numbers + track->count, error);
}
