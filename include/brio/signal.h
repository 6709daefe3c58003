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
    brio_value value; /* a number, colour (a CSS string too), vec2, rect, flag or string; the same in all keys */
    brio_ease ease;   /* shapes the segment that ends at this key; a flag or a string switches at its key */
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
     * a time is what it gives after that time's tick. A string that it gives must last until its next call. */
    brio_result (*call)(void *user, double time, brio_value *out, brio_error *error);
    void (*release)(void *user); /* optional; called when the signal's last reference goes */
    void *user;
    const char *source; /* optional; where it is written, to begin messages about its values */
} brio_function_desc;
#define BRIO_FUNCTION_DESC(...) ((brio_function_desc){.struct_size = sizeof(brio_function_desc), __VA_ARGS__})

/* The caller holds the one reference. */
BRIO_API brio_result brio_signal_create_keys(const brio_keys_desc *desc, brio_signal **out, brio_error *error);
BRIO_API brio_result brio_signal_create_function(const brio_function_desc *desc, brio_signal **out, brio_error *error);

BRIO_API brio_signal *brio_signal_retain(brio_signal *signal);
BRIO_API void brio_signal_release(brio_signal *signal);

BRIO_API brio_result brio_signal_at(const brio_signal *signal, double time, brio_value *out, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
