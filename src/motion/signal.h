/* The inside of a signal. */
#ifndef BRIO_MOTION_SIGNAL_H
#define BRIO_MOTION_SIGNAL_H

#include "motion/counted.h"

/* Two times this close are one instant. Without it 4.1 s in a loop of 4 s, which is 0.0999..., would come before a
 * jump at 0.1 s, and the jump would show a frame late. */
#define BRIO_INSTANT 1e-9

typedef struct brio_stored_key {
    double time;
    double numbers[4];
    const char *string; /* if all keys were given as strings, whatever they stand for */
    brio_ease ease;
} brio_stored_key;

typedef struct brio_keys {
    brio_stored_key *items;
    brio_transition *transitions; /* for outlines and paints, from each key to the next; else NULL */
    size_t count;
    double length; /* of one pass */
    double passes; /* may be infinite */
    double delay, speed;
    bool yoyo;
} brio_keys;

/* One block: the keys, or the function's source, lie behind it. */
struct brio_signal {
    brio_allocator allocator;
    size_t references;
    brio_type type; /* of the keys; BRIO_TYPE_NONE for a function, whose values have the type that it gives them */
    bool formula;
    bool derived; /* a function of other properties alone, whose past need not be recorded since theirs is */
    double end;   /* from then on it gives one value; infinite if that is never, or is not known */
    union {
        brio_keys keys;
        brio_function_desc function;
    } as;
};

/* A signal with one reference and `extra` bytes behind it, or NULL. */
brio_signal *brio_signal_allocate(const brio_allocator *allocator, size_t extra);

/* Where keys are, some time after their start. */
typedef struct brio_keys_place {
    double passes; /* finished */
    double time;   /* among the keys */
    bool backwards;
    double held; /* how long the last value has been held; or, below 0, how long until the first pass */
} brio_keys_place;

brio_keys_place brio_keys_locate(const brio_keys *keys, double time);
/* When their last pass is over; infinite if they loop for ever. */
double brio_keys_end(const brio_keys *keys);
/* How many keys lie at or before a time among them. */
size_t brio_keys_reached(const brio_keys *keys, double time);
/* The value at a time among the keys, unless it is an outline or a paint. */
brio_value brio_keys_value(const brio_keys *keys, brio_type type, double time);
/* The same for those two. It is borrowed until the next call. */
brio_result brio_keys_counted_value(const brio_signal *signal, double time, brio_value *out, brio_error *error);
void brio_keys_release(const brio_signal *signal);

/* For a property that takes strings, where "red" is a word and not a colour. */
brio_result brio_signal_string_at(const brio_signal *signal, double time, brio_value *out, brio_error *error);

/* Between two values of one type, given as their numbers. */
brio_value brio_interpolate(brio_type type, const double from[4], const double to[4], double fraction);

/* Adds the signal's source and the time to an error about a value that it gave. */
brio_result brio_signal_blame(const brio_signal *signal, double time, brio_error *error);

/* The time in [0, loop) that `time` repeats; with a loop of 0, the time itself. */
double brio_loop_time(double time, double loop);

#endif
