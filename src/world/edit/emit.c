/* Telling an emitter or an effect to emit, start or stop. */
#include "base/error.h"
#include "world/edit/edit.h"
#include "world/emitters/emitting.h"
#include "world/emitters/spent.h"

#include <string.h>

static brio_result find_emitting(brio_world *world, brio_entity entity, brio_record **out, brio_error *error) {
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_find_record(world, entity, out, error));
    if (brio_has_particles(*out)) return BRIO_OK;
    return BRIO_INVALID(error, "a %s has no particles; only an emitter or an effect has", (*out)->class->kind.name);
}

typedef brio_result emitter_command(brio_emitter *emitter, const void *argument, brio_error *error);

static brio_result tell(brio_world *world, brio_record *record, emitter_command *command, const void *argument,
                        brio_error *error) {
    brio_node node = brio_record_node(world, record, brio_world_now(world));
    const brio_emitting *state = node.state;
    world->reading++;
    brio_result result = brio_refresh_particles(&node, error);
    for (size_t i = 0; result == BRIO_OK && i < state->present.count; i++) {
        result = command(state->present.emitters[i], argument, error);
    }
    world->reading--;
    brio_wake(world, record);
    brio_note_change(world);
    return brio_within(error, result, record->class->kind.name);
}

static brio_result emit(brio_emitter *emitter, const void *call, brio_error *error) {
    return brio_emitter_emit_call(emitter, call, error);
}

/* `direction` is room for one that is a plain number. */
static brio_result read_burst(const brio_setting *setting, brio_emit_call *call, brio_spread *direction,
                              brio_error *error) {
    const char *name = setting->name ? setting->name : "";
    const brio_value *value = &setting->value;
    bool aims = strcmp(name, "direction") == 0;
    if (!aims && strcmp(name, "x") != 0 && strcmp(name, "y") != 0)
        return BRIO_INVALID(error, "emit: there is no key \"%.60s\"; a burst takes x, y and direction", name);
    if (value->type == BRIO_TYPE_NONE) return BRIO_OK;
    if (aims && value->type == BRIO_TYPE_SPREAD && value->as.spread) {
        call->direction = value->as.spread;
    } else if (value->type != BRIO_TYPE_NUMBER) {
        return BRIO_INVALID(error, "emit: %s is %s; it must be a number", name, brio_type_name(value->type));
    } else if (aims) {
        BRIO_TRY(brio_check_range("emit: direction", value->as.number, -1e15, 1e15, error));
        *direction = brio_between((float)value->as.number, (float)value->as.number);
        call->direction = direction;
    } else {
        *(*name == 'x' ? &call->x : &call->y) = &value->as.number;
    }
    return BRIO_OK;
}

brio_result brio_emit_at(brio_world *world, brio_entity entity, int64_t count, const brio_setting *settings,
                         size_t setting_count, brio_error *error) {
    brio_record *record;
    BRIO_TRY(find_emitting(world, entity, &record, error));
    if (!brio_is_emitter(record)) return BRIO_INVALID(error, "an effect's file says what it emits; start it again");
    if (setting_count > 0 && !settings) return BRIO_INVALID(error, "the settings are NULL");
    brio_emit_call call = {count, .opening = !world->live};
    brio_spread direction;
    for (size_t i = 0; i < setting_count; i++) BRIO_TRY(read_burst(&settings[i], &call, &direction, error));
    return tell(world, record, emit, &call, error);
}

brio_result brio_emit(brio_world *world, brio_entity entity, int64_t count, brio_error *error) {
    return brio_emit_at(world, entity, count, NULL, 0, error);
}

static brio_result set_playing(brio_emitter *emitter, const void *playing, brio_error *error) {
    return *(const bool *)playing ? brio_emitter_start(emitter, error) : brio_emitter_stop(emitter, error);
}

static brio_result start_or_stop(brio_world *world, brio_entity entity, bool start, brio_error *error) {
    brio_record *record;
    BRIO_TRY(find_emitting(world, entity, &record, error));
    if (!world->live) return brio_record_set(world, record, BRIO_SETTINGS({"autostart", BRIO_FLAG(start)}), error);
    return tell(world, record, set_playing, &start, error);
}

brio_result brio_start_emitting(brio_world *world, brio_entity entity, brio_error *error) {
    return start_or_stop(world, entity, true, error);
}

brio_result brio_stop_emitting(brio_world *world, brio_entity entity, brio_error *error) {
    return start_or_stop(world, entity, false, error);
}
