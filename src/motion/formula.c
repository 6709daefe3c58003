/* A formula is a function signal that samples its inputs, and holds what was last made of them. */
#include "motion/signal.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

#define MAX_INPUTS (1 << 20)

typedef struct formula {
    brio_formula_desc desc;
    const brio_signal *signal;
    brio_value result;
    brio_value inputs[];
} formula;

static brio_result sample_inputs(const formula *self, double time, brio_value *values, brio_error *error) {
    for (size_t i = 0; i < self->desc.count; i++) {
        brio_value value = self->inputs[i];
        if (value.type == BRIO_TYPE_SIGNAL) BRIO_TRY(brio_signal_at(self->inputs[i].as.signal, time, &value, error));
        values[i] = brio_value_retain(value);
    }
    return BRIO_OK;
}

/* Each call has its own room for the values, since an input may ask for the formula at another time. */
static brio_result call_formula(void *user, double time, brio_value *out, brio_error *error) {
    formula *self = user;
    brio_value *values = brio_allocate(&self->desc.allocator, self->desc.count, sizeof *values);
    if (!values) return BRIO_NO_MEMORY(error);
    brio_result result = sample_inputs(self, time, values, error);
    if (result == BRIO_OK) {
        result = self->desc.compute(self->desc.user, values, out, error);
        if (result != BRIO_OK) result = brio_signal_blame(self->signal, time, error);
    }
    for (size_t i = 0; i < self->desc.count; i++) brio_value_release(values[i]);
    brio_free(&self->desc.allocator, values);
    if (result != BRIO_OK) return result;
    brio_value_release(self->result);
    self->result = *out;
    return BRIO_OK;
}

static void release_formula(void *user) {
    formula *self = user;
    for (size_t i = 0; i < self->desc.count; i++) {
        if (self->inputs[i].type == BRIO_TYPE_SIGNAL) brio_signal_release(self->inputs[i].as.signal);
        brio_value_release(self->inputs[i]);
    }
    brio_value_release(self->result);
    if (self->desc.release) self->desc.release(self->desc.user);
    brio_allocator allocator = self->desc.allocator;
    brio_free(&allocator, self);
}

brio_result brio_signal_create_formula(const brio_formula_desc *desc, brio_signal **out, brio_error *error) {
    *out = NULL;
    brio_formula_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "formula", error));
    if (!given.compute || !given.inputs) return BRIO_INVALID(error, "formula: compute or inputs is NULL");
    BRIO_TRY(brio_check_range("formula: count", (double)given.count, 1, MAX_INPUTS, error));
    for (size_t i = 0; i < given.count; i++) {
        if (given.inputs[i].type == BRIO_TYPE_SIGNAL && !given.inputs[i].as.signal)
            return BRIO_INVALID(error, "formula: input %zu is NULL", i + 1);
    }
    formula *self = brio_allocate(&given.allocator, 1, sizeof *self + given.count * sizeof *self->inputs);
    if (!self) return BRIO_NO_MEMORY(error);
    const brio_function_desc function =
        BRIO_FUNCTION_DESC(.allocator = given.allocator, .call = call_formula, .release = release_formula, .user = self,
                           .source = given.source ? given.source : "formula");
    brio_result result = brio_signal_create_function(&function, out, error);
    if (result != BRIO_OK) {
        brio_free(&given.allocator, self);
        return result;
    }
    self->desc = given;
    self->signal = *out;
    (*out)->formula = true;
    (*out)->end = 0;
    for (size_t i = 0; i < given.count; i++) {
        self->inputs[i] = brio_value_retain(given.inputs[i]);
        if (given.inputs[i].type != BRIO_TYPE_SIGNAL) continue;
        (*out)->end = brio_max((*out)->end, brio_signal_retain(given.inputs[i].as.signal)->end);
    }
    return BRIO_OK;
}
