/* Shared by the files of the globals `store` and `runs`. */
#ifndef BRIO_SCENE_SAVES_SAVES_H
#define BRIO_SCENE_SAVES_SAVES_H

#include "scene/mistakes/mistakes.h"
#include "scene/saves/run_format.h"
#include "scene/saves/store_interface.h"

#define IMPORT_QUESTION "import %lld" /* from 1. The answer is {"row"} or {"problem"}, and is told on its tick. */

/* What a scene has of its save, from store.open on. */
typedef struct open_save {
    readings values;
    readings pages;                      /* by their questions */
    long long page_changes;              /* the count of changes that those are for */
    int64_t generation, generation_tick; /* the save's, which is asked once a tick */

    /* For `online`. */
    json_t *circles; /* NULL if there are no online boards */
    int64_t circles_tick;
    long long requests, invitations; /* so far */
    lua_Integer waiting;             /* requests */
} open_save;

/* For scene.c. */
void brio_open_saves(lua_State *lua);
void brio_close_saves(brio_scene *scene);

/* messages.c */
void brio_open_messages(lua_State *lua);

/* json.c */
void brio_open_json(lua_State *lua);
/* Pushes a userdata that takes over `value`, so that an error cannot leak it. NULL raises "out of memory". */
json_t *brio_hold_json(lua_State *lua, json_t *value);
/* Pushes such a userdata with a copy of a value that can be saved. nil is null. */
json_t *brio_to_json(lua_State *lua, int index, const char *name);
void brio_push_json(lua_State *lua, json_t *value);

/* asking.c */
#define MAX_QUESTION 512 /* bytes: a key, and a few numbers */

/* The host's store, if it has the user's saves; else NULL. The second, only if what the scene does is live. */
const store_interface *brio_user_store(const brio_scene *scene);
const store_interface *brio_live_store(const brio_scene *scene);
/* Call it before the replay is cut. */
void brio_undo_scores_after(const brio_scene *scene, int64_t tick);
void brio_close_scratch(brio_scene *scene);

/* The replay's answer to the question, or else the save's, which the replay then keeps. It is pushed as by
 * brio_hold_json. */
json_t *brio_ask_store(lua_State *lua, request wanted, const char *format, ...) BRIO_PRINTF(3);
/* For an answer that may have gone out of date. If the scene is to see another than `known` from this tick on, that is
 * pushed and returned; else NULL. `checked` is as in a reading, and may be NULL. */
json_t *brio_ask_store_again(lua_State *lua, request wanted, const char *question, const json_t *known,
                             int64_t *checked);
/* The replay's; NULL if it has none. */
const brio_answer *brio_find_answer(const brio_scene *scene, const char *question);

/* store.c */
#define USUAL_PAGE_SIZE 10
#define MAX_PAGE_SIZE 100

/* Raises an error unless the store is open, and may be used here. */
void brio_require_store(lua_State *lua, const char *name);
/* The score at `index`, pushed as by brio_hold_json. */
json_t *brio_to_score(lua_State *lua, int index, const char *name);
/* Gives the entry the name at `index` and a date, adds it, and pushes its row. */
void brio_add_score(lua_State *lua, const char *board, json_t *entry, int index, const char *name);
void brio_push_row(lua_State *lua, const json_t *row);
void brio_push_page(lua_State *lua, const json_t *page);

/* runs.c */
void brio_open_runs(lua_State *lua);
/* As brio_require_store, and the rules must have been defined. */
saved_state *brio_require_rules(lua_State *lua, const char *name);
/* The run of the save's score with that id, pushed as by brio_hold_json; JSON's null if there is none. */
json_t *brio_find_run(lua_State *lua, int64_t id);
/* Begins a run that has passed brio_run_check, in a scene that has just been loaded. Advance the scene while it is
 * being verified; then the verdict fails unless it ended as it claims. */
brio_result brio_begin_verifying(brio_scene *fresh, json_t *record, brio_error *error);
bool brio_is_verifying(const brio_scene *fresh);
brio_result brio_finish_verifying(const brio_scene *fresh, brio_error *error);

/* run_object.c: one run. */
typedef enum run_mode { RUN_PLAY, RUN_WATCH, RUN_VERIFY } run_mode;

typedef struct game_run {
    run_mode mode;
    bool paused, stepping, finished, ended, saved;
    bool too_long;  /* it has passed a limit, and is no longer recorded */
    json_t *record; /* as run_format.h has it: what is being recorded, or is being followed */
    json_t *score, *details;
    size_t next_change;
    int64_t ticks;
    uint64_t draws;
    int16_t controls[RUN_MAX_CONTROLS], before[RUN_MAX_CONTROLS];
} game_run;

void brio_open_run_objects(lua_State *lua);
/* Its user value is a table, which has its `params` and `data`, and takes its `read` and `on_finish`. */
game_run *brio_push_run(lua_State *lua, run_mode mode, json_t *record);
/* Sets its controls for the next step: from the table at `index`, or from its record. */
void brio_record_controls(lua_State *lua, game_run *run, int index);
void brio_follow_controls(game_run *run);

#endif
