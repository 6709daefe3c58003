#include "motion/signal.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

brio_signal *brio_signal_allocate(const brio_allocator *allocator, size_t extra) {
    brio_signal *signal = brio_allocate(allocator, 1, sizeof *signal + extra);
    if (!signal) return NULL;
    signal->allocator = *allocator;
    signal->references = 1;
    signal->end = HUGE_VAL;
    return signal;
}

brio_result brio_signal_create_function(const brio_function_desc *desc, brio_signal **out, brio_error *error) {
    *out = NULL;
    brio_function_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "function", error));
    if (!given.call) return BRIO_INVALID(error, "function: call is NULL");
    const char *source = given.source ? given.source : "function";
    size_t size = strlen(source) + 1;
    brio_signal *signal = brio_signal_allocate(&given.allocator, size);
    if (!signal) return BRIO_NO_MEMORY(error);
    signal->as.function = given;
    signal->as.function.source = memcpy(signal + 1, source, size);
    *out = signal;
    return BRIO_OK;
}

brio_signal *brio_signal_retain(brio_signal *signal) {
    if (signal) signal->references++;
    return signal;
}

void brio_signal_release(brio_signal *signal) {
    if (!signal || --signal->references > 0) return;
    if (signal->type == BRIO_TYPE_NONE && signal->as.function.release) {
        signal->as.function.release(signal->as.function.user);
    }
    if (signal->type != BRIO_TYPE_NONE) brio_keys_release(signal);
    brio_allocator allocator = signal->allocator;
    brio_free(&allocator, signal);
}

brio_result brio_signal_at(const brio_signal *signal, double time, brio_value *out, brio_error *error) {
    if (!signal) return BRIO_INVALID(error, "the signal is NULL");
    if (!isfinite(time)) return brio_check_finite("the time", time, error);
    if (signal->type != BRIO_TYPE_NONE) {
        time = brio_keys_locate(&signal->as.keys, time).time;
        if (signal->as.keys.transitions) return brio_keys_counted_value(signal, time, out, error);
        *out = brio_keys_value(&signal->as.keys, signal->type, time);
        return BRIO_OK;
    }
    *out = (brio_value){BRIO_TYPE_NONE};
    return signal->as.function.call(signal->as.function.user, time, out, error);
}

brio_result brio_signal_string_at(const brio_signal *signal, double time, brio_value *out, brio_error *error) {
    const brio_keys *keys = &signal->as.keys;
    if (signal->type == BRIO_TYPE_NONE || !keys->items[0].string) return brio_signal_at(signal, time, out, error);
    *out = brio_keys_value(keys, BRIO_TYPE_STRING, brio_keys_locate(keys, time).time);
    return BRIO_OK;
}

brio_result brio_signal_blame(const brio_signal *signal, double time, brio_error *error) {
    if (!error) return BRIO_ERROR_SCRIPT;
    const char *source = signal->type == BRIO_TYPE_NONE ? signal->as.function.source : "keys";
    return BRIO_FAIL(error, BRIO_ERROR_SCRIPT, "%s: at %.6g s, %s", source, time, error->message);
}

double brio_loop_time(double time, double loop) {
    if (loop == 0) return time;
    double wrapped = brio_wrap(time, loop);
    return loop - wrapped < BRIO_INSTANT ? 0 : wrapped;
}
