/* The integrals of speeds and rates. They count from a node's birth. */
#include "base/error.h"
#include "motion/signal.h"
#include "world/property/clock.h"

#include <math.h>

static brio_result sample_binding(void *user, double time, brio_value *out, brio_error *error) {
    brio_binding *binding = user;
    brio_cell cell;
    binding->world->caching++;
    brio_result result =
        brio_binding_evaluate_on_clock(binding, brio_record_origin(binding->record) + time, &cell, error);
    binding->world->caching--;
    BRIO_TRY(result);
    *out = brio_cell_read(binding->field->property, &cell);
    return BRIO_OK;
}

brio_result brio_binding_as_signal(brio_binding *binding, brio_signal **out, brio_error *error) {
    const brio_function_desc desc = BRIO_FUNCTION_DESC(.allocator = binding->world->allocator, .call = sample_binding,
                                                       .user = binding, .source = binding->field->property->name);
    if (!binding->as_signal) BRIO_TRY(brio_signal_create_function(&desc, &binding->as_signal, error));
    *out = binding->as_signal;
    return BRIO_OK;
}

bool brio_binding_breaks_loop(const brio_binding *binding) {
    return binding->live_from < HUGE_VAL ||
           (binding->world->changes > 0 && brio_segment_is_function(binding->segments));
}

brio_result brio_record_integrand(brio_world *world, const brio_record *record, const brio_field *field,
                                  brio_integrand *out, brio_error *error) {
    brio_binding *binding = brio_find_binding(record, field);
    brio_animator_settle(world->animator); /* now, and not while the integral is at work */
    bool repeats = binding ? !brio_binding_breaks_loop(binding) : record->born == -HUGE_VAL;
    *out = (brio_integrand){.name = field->property->name,
                            .constant = *(const double *)(brio_record_cell(record, field)),
                            .loop = repeats ? brio_record_loop(world, record) : 0,
                            .tick_rate = world->settings.tick_rate};
    if (!binding) return BRIO_OK;
    const brio_segment *base = &binding->segments[0];
    if (binding->count == 1 && !binding->pruned && !brio_segment_is_function(binding->segments)) {
        if (base->kind == BRIO_SEGMENT_SIGNAL) out->signal = base->as.signal.signal;
        return BRIO_OK;
    }
    out->constant = 0;
    return brio_binding_as_signal(binding, &out->signal, error);
}

brio_sum_state brio_sum_state_now(const brio_world *world, const brio_record *record, const brio_integrand *integrand) {
    return (brio_sum_state){.signal = integrand->signal,
                            .loop = integrand->loop,
                            .edits = world->edits,
                            .changes = world->changes,
                            .settled = brio_record_settled(world, record) - brio_record_origin(record)};
}

bool brio_sum_outdated(const brio_sum_state *made, const brio_sum_state *now) {
    return made->signal != now->signal || made->loop != now->loop || made->edits != now->edits;
}

brio_result brio_node_integral(const brio_node *node, const char *name, double *out, brio_error *error) {
    brio_world *world = node->world;
    const brio_record *record = brio_node_record(node);
    const brio_field *field;
    brio_integrand integrand;
    BRIO_TRY(brio_find_field(record->class, name, &field, error));
    if (field->property->type != BRIO_TYPE_NUMBER) return BRIO_INVALID(error, "%s is no number to integrate", name);
    BRIO_TRY(brio_record_integrand(world, record, field, &integrand, error));
    double time = node->time - brio_record_origin(record);
    if (!integrand.signal) {
        *out = integrand.constant * time;
        return BRIO_OK;
    }
    brio_binding *binding = brio_find_binding(record, field);
    brio_sum_state now = brio_sum_state_now(world, record, &integrand);
    if (!binding->integral || brio_sum_outdated(&binding->sum, &now)) {
        brio_integral_destroy(binding->integral);
        BRIO_TRY(brio_integral_create(&integrand, &world->allocator, &binding->integral, error));
    } else if (binding->sum.changes != now.changes) {
        brio_integral_forget(binding->integral, binding->sum.settled);
    }
    binding->sum = now;
    return brio_integral_at(binding->integral, time, out, error);
}
