/* The paces of wobbles and of cameras' shakes. A constant one multiplies the time; one that changes has an odometer. */
#include "base/error.h"
#include "base/number.h"
#include "world/entity/builtin.h"
#include "world/property/clock.h"
#include "world/property/odometer.h"

#include <math.h>

#define PERIOD_OFFSET offsetof(brio_values, wobble.period)
#define FREQUENCY_OFFSET (offsetof(brio_values, own) + offsetof(brio_camera_values, shake_frequency))

static bool has_camera(const brio_record *record) {
    return brio_record_is(record, &brio_camera_kind) || brio_is_inset(record);
}

bool brio_sets_pace(const brio_binding *binding) {
    const brio_field *field = binding->field;
    if (!field->own) return field->offset == PERIOD_OFFSET;
    if (has_camera(binding->record)) return field->offset == FREQUENCY_OFFSET;
    return brio_flipbook_pace_reads(binding);
}

/* It counts from time 0, as a constant does, and starts again with each loop until it is changed live. */
static brio_odometer_desc setup_of(const brio_binding *binding, double time, brio_pace_step *step) {
    double origin = brio_record_origin(binding->record);
    double last = brio_min(time, brio_max(binding->live_from, origin));
    double zero = last - brio_loop_time(last, brio_binding_loop(binding));
    double start = binding->record->born > -HUGE_VAL ? origin : zero;
    return (brio_odometer_desc){step, binding, {binding->field->offset}, 1, start, start - zero};
}

static void step_wobble(const void *user, const brio_values *values, double seconds, brio_odometer_value *reading) {
    (void)user;
    double waves = seconds / values->wobble.period;
    if (isfinite(waves)) reading->distance += waves;
}

brio_result brio_pace_wobble(brio_world *world, brio_record *record, double time, brio_wobble_desc *wobble,
                             brio_error *error) {
    const brio_binding *binding = brio_binding_at(record, PERIOD_OFFSET);
    if (!binding) return BRIO_OK;
    time = brio_record_time(record, time);
    brio_odometer_desc setup = setup_of(binding, time, step_wobble);
    brio_odometer_value waves;
    BRIO_TRY(brio_odometer_read(world, record, &setup, time, &waves, error));
    wobble->time = waves.distance;
    wobble->period = 1;
    return BRIO_OK;
}

static double frequency_of(const void *values) {
    return *(const double *)((const char *)values + FREQUENCY_OFFSET);
}

/* A loop holds a whole number of them, so that it closes. */
static double places_in_loop(double places) {
    return brio_max(floor(places + 0.5), 2);
}

static void step_shake(const void *user, const brio_values *values, double seconds, brio_odometer_value *reading) {
    double loop = brio_binding_loop(user), frequency = frequency_of(values);
    if (loop > 0 && reading->setting == 0) reading->setting = places_in_loop(loop * frequency);
    reading->distance += seconds * (loop > 0 && frequency > 0 ? places_in_loop(loop * frequency) / loop : frequency);
}

brio_result brio_pace_shake(const brio_node *owner, brio_odometer_value *out, brio_error *error) {
    brio_record *record = brio_node_record(owner);
    const brio_binding *binding = brio_binding_at(record, FREQUENCY_OFFSET);
    double loop = brio_record_loop(owner->world, record), frequency = frequency_of(record->values);
    if (!binding) {
        double places = loop > 0 ? places_in_loop(loop * frequency) : 0;
        *out = (brio_odometer_value){
            loop > 0 ? brio_loop_time(owner->time, loop) / loop * places : owner->time * frequency, places};
        if (frequency == 0) out->distance = 0;
        return BRIO_OK;
    }
    brio_odometer_desc setup = setup_of(binding, owner->time, step_shake);
    BRIO_TRY(brio_odometer_read(owner->world, record, &setup, owner->time, out, error));
    if (loop == 0 || binding->live_from < HUGE_VAL || brio_binding_breaks_loop(binding)) return BRIO_OK;
    /* What is authored is stretched a little, to end on a whole number. */
    brio_odometer_value whole;
    double last = loop - 2 * BRIO_INSTANT;
    setup = setup_of(binding, last, step_shake);
    BRIO_TRY(brio_odometer_read(owner->world, record, &setup, last, &whole, error));
    out->setting = places_in_loop(whole.distance);
    if (whole.distance > 0) out->distance *= out->setting / whole.distance;
    return BRIO_OK;
}

brio_result brio_read_odometers(brio_world *world, brio_record *record, double time, brio_error *error) {
    BRIO_TRY(brio_pace_wobble(world, record, time, &(brio_wobble_desc){0}, error));
    brio_node node = brio_record_node(world, record, time);
    if (has_camera(record)) return brio_pace_shake(&node, &(brio_odometer_value){0}, error);
    return brio_record_is(record, &brio_sprite_kind) ? brio_flipbook_read_pace(&node, error) : BRIO_OK;
}
