/* Free values: entities that are not nodes, and hold a number or a colour with all the past that a property has. */
#include "base/error.h"
#include "world/edit/edit.h"
#include "world/entity/kind_table.h"
#include "world/property/clock.h"

#include <math.h>

typedef struct free_values {
    double number;
    brio_color color;
} free_values;

#define AT(member) .offset = offsetof(free_values, member)
static const brio_property properties[] = {
    {"number", BRIO_TYPE_NUMBER, AT(number), ANIMATED, BRIO_NUMBER(0), .help = "Any number."},
    {"color", BRIO_TYPE_COLOR, AT(color), ANIMATED, BRIO_COLOR(1, 1, 1, 1), .help = "Any colour."},
};

static const brio_kind kind = {KIND_TABLE(properties, free_values), .name = "value",
                               .help = "A number or a colour that is not drawn."};

bool brio_is_free_value(const brio_record *record) {
    return brio_record_is(record, &kind);
}

brio_result brio_value_create(brio_world *world, brio_entity *out, brio_error *error) {
    const brio_class *class;
    brio_record *record;
    *out = (brio_entity){0};
    BRIO_TRY(brio_check_writable(world, error));
    if (brio_find_class(world, kind.name, &class, NULL) != BRIO_OK) {
        BRIO_TRY(brio_register_class(world, &kind, false, error));
        class = world->classes[world->class_count - 1];
    }
    BRIO_TRY(brio_record_create(world, class, &record, error));
    brio_borrow_clock(world, record);
    *out = record->entity;
    return BRIO_OK;
}

bool brio_value_is_idle(const brio_world *world, brio_entity value) {
    brio_record *record;
    if (brio_find_record(world, value, &record, NULL) != BRIO_OK) return true;
    if (record->born == -HUGE_VAL && world->settings.loop > 0) return false;
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->target.first_user) return false;
    }
    return world->live;
}

bool brio_value_is_still(const brio_world *world, brio_entity value) {
    brio_record *record;
    if (brio_find_record(world, value, &record, NULL) != BRIO_OK) return true;
    if (record->born == -HUGE_VAL && world->settings.loop > 0) return false;
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        for (const brio_track *track = binding->target.first_user; track; track = track->next_user) {
            const brio_playable *root = track->playable->root;
            if (!root->paused && !brio_root_resting(root)) return false;
        }
    }
    return world->live;
}

double brio_world_unloop(const brio_world *world, double time) {
    return world->call.number != 0 && time == world->call.seen_time ? world->call.real_time
                                                                    : brio_asked_time(world, time);
}
