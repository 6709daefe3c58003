/* Shared by the parts of the binding that reach outside the scene: sound, saves, runs and links. */
#ifndef BRIO_STORE_BIND_OUTSIDE_H
#define BRIO_STORE_BIND_OUTSIDE_H

#include "scene/mistakes/mistakes.h"
#include "store/host.h"
#include "store/readings.h"
#include "store/run_file.h"

#include <brio/system.h>

/* What a scene has of its save, from store.open on. */
typedef struct open_save {
    readings values;
    readings pages;                      /* by their questions */
    long long page_changes;              /* the count of changes that those are for */
    int64_t generation, generation_tick; /* the save's, which is asked once a tick */
} open_save;

/* outside.c */
/* The host, if what the scene does now is to be carried out; else NULL. */
host *live_host(const scene *loaded);

/* json.c */
void open_json(lua_State *lua);
/* Pushes a userdata that takes over `value`, so that an error cannot leak it. NULL raises "out of memory". */
json_t *hold_json(lua_State *lua, json_t *value);
/* Pushes such a userdata with a copy of a value that can be saved. nil is null. */
json_t *to_json(lua_State *lua, int index, const char *name);
void push_json(lua_State *lua, json_t *value);

/* asking.c */
#define MAX_QUESTION 512 /* bytes: a key, and a few numbers */

typedef struct request {
    /* Finds the answer, and does the writing if there is any. It raises no error. */
    brio_result (*serve)(const struct request *self, save *file, json_t **out, brio_error *error);
    bool writes;
    const char *key; /* these are for `serve` */
    int64_t number, size;
    json_t *value;
    host *keeper; /* set by `ask`; NULL if the save is the scene's own, in memory */
} request;

/* The replay's answer to the question, or else the save's, which the replay then keeps. It is pushed as by
 * hold_json. */
json_t *ask(lua_State *lua, request wanted, const char *format, ...) BRIO_PRINTF(3);
/* For an answer that may have gone out of date. If the scene is to see another than `known` from this tick on, that is
 * pushed and returned; else NULL. `checked` is as in a reading, and may be NULL. */
json_t *ask_again(lua_State *lua, request wanted, const char *question, const json_t *known, int64_t *checked);
/* The replay's; NULL if it has none. */
const answer *find_answer(const scene *loaded, const char *question);

/* store.c */
/* Raises an error unless the store is open, and may be used here. */
void require_store(lua_State *lua, const char *name);
/* The score at `index`, pushed as by hold_json. */
json_t *to_score(lua_State *lua, int index, const char *name);
/* Gives the entry the name at `index` and a date, adds it, and pushes its row. */
void add_score(lua_State *lua, const char *board, json_t *entry, int index, const char *name);
void push_row(lua_State *lua, const json_t *row);

/* run_object.c: one run. */
typedef enum run_mode { RUN_PLAY, RUN_WATCH, RUN_VERIFY } run_mode;

typedef struct game_run {
    run_mode mode;
    bool paused, stepping, finished, ended, saved;
    bool too_long;  /* it has passed a limit, and is no longer recorded */
    json_t *record; /* as store/run_file.h has it: what is being recorded, or is being followed */
    json_t *score, *details;
    size_t next_change;
    int64_t ticks;
    uint64_t draws;
    int16_t controls[RUN_MAX_CONTROLS], before[RUN_MAX_CONTROLS];
} game_run;

void open_run_objects(lua_State *lua);
/* Its user value is a table, which has its `params` and `data`, and takes its `read` and `on_finish`. */
game_run *push_run(lua_State *lua, run_mode mode, json_t *record);
/* Sets its controls for the next step: from the table at `index`, or from its record. */
void record_controls(lua_State *lua, game_run *run, int index);
void follow_controls(game_run *run);

#endif
