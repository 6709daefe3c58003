/* Signals: values that can be asked for at any time, in any order. */
#ifndef BRIO_SIGNAL_H
#define BRIO_SIGNAL_H

#include <brio/ease.h>
#include <brio/value.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_FOREVER (-1) /* as a count of loops */

/* It never changes. It is shared by counting references, so all who hold it must be on one thread. */
typedef struct brio_signal brio_signal;

typedef struct brio_key {
    double time;
    /* A number, colour (a CSS string too), vec2, rect, flag, string, outline (path data too) or paint. It is the same
     * in all keys, but that colours and paints go together. Outlines and paints are retained. */
    brio_value value;
    brio_ease ease; /* shapes the segment that ends at this key; a flag or a string switches at its key */
} brio_key;

/* A pass runs from time 0 to the last key. Values hold before the first key and after the last pass, and two keys at
 * one time make a jump. */
typedef struct brio_keys_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    const brio_key *keys; /* in order of time, from 0 on */
    size_t count;
    int64_t loops; /* one-way passes, or BRIO_FOREVER; 0 means 1, or 2 with yoyo */
    bool yoyo;     /* every second pass runs backwards */
    double delay;  /* once, before the first pass; negative starts part of the way in */
    double speed;  /* 0 means 1 */
} brio_keys_desc;
#define BRIO_KEYS_DESC(...) ((brio_keys_desc){.struct_size = sizeof(brio_keys_desc), __VA_ARGS__})

typedef struct brio_function_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    /* It changes nothing. In a world it may read what the world's scripts, systems and callbacks change: its value for
     * a time is what it gives after that time's tick. A string, an outline or a paint that it gives must last until its
     * next call. */
    brio_result (*call)(void *user, double time, brio_value *out, brio_error *error);
    void (*release)(void *user); /* optional; called when the signal's last reference goes */
    void *user;
    const char *source; /* optional; where it is written, to begin messages about its values */
} brio_function_desc;
#define BRIO_FUNCTION_DESC(...) ((brio_function_desc){.struct_size = sizeof(brio_function_desc), __VA_ARGS__})

/* A value that is made of others, some of which are signals: a gradient whose angle turns, or a star that grows. It
 * counts as a function, but comes to rest when its inputs have. */
typedef struct brio_formula_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    const brio_value *inputs; /* signals, which are retained, and values that point to nothing, or to an image */
    size_t count;
    /* It gets the inputs, with each signal's value in its place. It hands over its reference to an outline or a paint
     * that it gives. */
    brio_result (*compute)(void *user, const brio_value *inputs, brio_value *out, brio_error *error);
    void (*release)(void *user); /* optional; called when the signal's last reference goes */
    void *user;
    const char *source; /* optional; where it is written, to begin the messages of `compute` */
} brio_formula_desc;
#define BRIO_FORMULA_DESC(...) ((brio_formula_desc){.struct_size = sizeof(brio_formula_desc), __VA_ARGS__})

/* The caller holds the one reference. */
BRIO_API brio_result brio_signal_create_keys(const brio_keys_desc *desc, brio_signal **out, brio_error *error);
BRIO_API brio_result brio_signal_create_function(const brio_function_desc *desc, brio_signal **out, brio_error *error);
BRIO_API brio_result brio_signal_create_formula(const brio_formula_desc *desc, brio_signal **out, brio_error *error);

BRIO_API brio_signal *brio_signal_retain(brio_signal *signal);
BRIO_API void brio_signal_release(brio_signal *signal);

/* What the value points to expires when the signal is next asked. */
BRIO_API brio_result brio_signal_at(const brio_signal *signal, double time, brio_value *out, brio_error *error);

/* Outlines and paints never change, and are shared by counting references. These do nothing to other values. */
BRIO_API brio_value brio_value_retain(brio_value value);
BRIO_API void brio_value_release(brio_value value);

/* Four numbers that change smoothly as an outline, a paint or a colour does, and are the same for two that look the
 * same. They tell motion from a jump. */
BRIO_API void brio_value_summarize(brio_value value, double numbers[4]);

#ifdef __cplusplus
}
#endif

#endif
