/* What one run of a scene knows of its save, and whether a write could be based on something that is out of date.
 *
 * The save can differ from what the scene knows: after a rewind, a replay, a reload or another copy's write. Lua does
 * not show where a number came from, so a write is checked by when and where the scene has read. */
#ifndef BRIO_SCENE_SAVES_READINGS_H
#define BRIO_SCENE_SAVES_READINGS_H

#include "json/values.h"

#define NEVER (-2) /* as a tick or a generation; it is not the tick before tick 0 either */

typedef struct reading {
    char *key;
    json_t *value;    /* as the scene sees it; NULL until it has been told one or has set one */
    json_t *base;     /* the last that came from the save or reached it; it may be NULL */
    json_t *outdated; /* what the scene may still hold from before the value changed; else NULL */
    json_t *places;   /* from each line that has read it to the tick of its last reading; NULL if none has */

    /* Ticks. */
    int64_t used;
    int64_t updated; /* it was both fetched and set */
    int64_t changed; /* the scene was told of a change that was not its own */
    int64_t fetched; /* it was read by a line that is not just showing it on every tick */

    int64_t checked; /* the save's generation, when the two were last seen to agree */
    bool refused;    /* the last write was */
} reading;

/* All zero is none. */
typedef struct readings {
    reading *items;
    size_t count, capacity;
    json_t *index; /* from a key to its item */
} readings;

void brio_readings_release(readings *self);
/* It is added if it is not there, and expires at the next addition. NULL if there is no memory. */
reading *brio_readings_find(readings *self, const char *key);

/* The save holds `value`, and the scene is told so. */
void brio_reading_learn(reading *self, json_t *value, int64_t tick);
/* The scene's line `place` has been given the value. */
void brio_reading_note_get(reading *self, const char *place, int64_t tick);
/* The scene sees its own value from here on, whether or not it was saved. */
void brio_reading_note_set(reading *self, json_t *value, int64_t tick);

#endif
