/* A replay: all that a run depends on besides the scene's own files. docs/formats.md has the format of its text. */
#ifndef BRIO_SCENE_REPLAY_REPLAY_H
#define BRIO_SCENE_REPLAY_REPLAY_H

#include "scene/replay/answers.h"
#include "scene/scene.h"

#include <brio/input.h>

#define REPLAY_VERSION 2
/* The limits of a file. What is recorded stays within them. */
#define REPLAY_MAX_EVENTS 2000000
#define REPLAY_MAX_PARAMS 1000
#define REPLAY_MAX_LINE (1 << 20)    /* bytes */
#define REPLAY_MAX_BYTES (256 << 20) /* comments included */

/* A seed that the scene chose is not forced on it: it would then hold from the scene's first line, and change what
 * math.random gave before the line that sets it. */
typedef enum seed_source { SEED_UNKNOWN, SEED_GIVEN, SEED_OF_SCENE } seed_source;

/* All zero is an empty one. */
typedef struct replay {
    seed_source seed_source;
    int64_t seed;
    uint64_t scene_digest;           /* of its Lua as it has loaded; 0 if unknown */
    double tick_rate;                /* 0 if unknown */
    size_t tick_rate_line, end_line; /* in the file, for what only the scene can show to be wrong */
    char **params;                   /* each "name=value", and no name twice */
    size_t param_count;
    brio_input_event *events; /* in order of their ticks */
    size_t count, capacity;
    int64_t end;  /* the last tick of the run; events after it have yet to be seen */
    answers told; /* the saved data that the scene has read */
} replay;

typedef struct replay_text {
    char *bytes;
    size_t size;
    size_t last_line; /* where it starts */
} replay_text;

/* How much of a replay has been written. */
typedef struct replay_place {
    size_t events, answers;
} replay_place;

/* How one type of event is written. */
typedef struct event_form {
    const char *word;
    const char *operands; /* a letter each: Button, Axis, Finger, X, Y, Width, Height, Value */
    const char *example;
} event_form;

enum { FIRST_EVENT_TYPE = BRIO_INPUT_DOWN, LAST_EVENT_TYPE = BRIO_INPUT_RELEASE_ALL };
extern const event_form event_forms[LAST_EVENT_TYPE + 1];
/* Where the event keeps the number of that letter. */
double *event_number(brio_input_event *event, char operand);

/* replay.c */
void replay_release(replay *tape);
brio_result replay_append(replay *tape, const brio_input_event *event, brio_error *error);
/* Copies "name=value", in place of any other of that name. */
brio_result replay_set_param(replay *tape, const char *param, brio_error *error);
/* The last tick that advancing to `time` runs. */
int64_t replay_tick_at(const replay *tape, double time);
double replay_seconds(const replay *tape);

/* Loads a scene whose input is *tape, which is read from `path` or, if that is NULL, starts empty. The options' seed
 * and params go over the file's, and *tape is left with those in effect. Release it after the scene, even on
 * failure. */
brio_result replay_load_scene(replay *tape, const char *path, const scene_options *options, scene **out,
                              brio_error *error);

/* replay_read.c: into an empty one. A failure's message starts with the file and the line. */
brio_result replay_read(replay *tape, const char *path, brio_error *error);

/* replay_write.c */
/* The text from *next on, with the settings before it if `from_start`. It moves *next past the answers, and the last
 * event that has been seen. Free out->bytes, even on failure. */
brio_result replay_format(const replay *tape, bool from_start, replay_place *next, replay_text *out, brio_error *error);
/* It replaces the file in one step. Both need interrupt_watch. */
brio_result replay_write(const replay *tape, const char *path, brio_error *error);
/* Finds out before the run whether the file could be written. */
brio_result replay_check_writable(const char *path, brio_error *error);

#endif
