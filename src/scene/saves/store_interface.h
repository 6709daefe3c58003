/* What a scene asks of a store. The scene library reaches brio::store only through these pointers, so a program that
 * makes no store links none of it. */
#ifndef BRIO_SCENE_SAVES_STORE_INTERFACE_H
#define BRIO_SCENE_SAVES_STORE_INTERFACE_H

#include "scene/saves/readings.h"

#include <brio/store.h>

#include <string.h>

#define FRIENDS_BOARD "friends"
#define SCORE_QUESTION "score " /* and a count. The answer is the new row. */

#define GAME_NAME_RULE "the name must be 1 to %d small letters, digits, \"-\" and \"_\""

/* It names a folder. */
static inline bool is_game_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return length > 0 && length <= BRIO_MAX_GAME_NAME && !name[length];
}

typedef struct save save;

typedef enum save_action {
    GET_PROBLEM,    /* why nothing is being saved, or null */
    GET_GENERATION, /* a number that differs once another program has written to the save */
    GET_VALUE,      /* of `key` */
    GET_PAGE,       /* page `number` of the board `key`, with `size` rows */
    GET_RUN,        /* of the score `number` */
    GET_SEED,       /* `number`, mixed with a random value if the save is the user's */
    ADD_SCORE,      /* `value` to the board `key`; it gives the row */
    EXPORT_RUN      /* of the score `number`; it gives {"path"} or {"problem"} */
} save_action;

typedef struct request {
    save_action action;
    const char *key;
    int64_t number, size;
    json_t *value;
} request;

/* The first member of a brio_store. Each *out is the caller's. */
typedef struct store_interface {
    bool lasting;       /* it has a folder; else only `serve_scratch` is used */
    brio_error problem; /* why the user's save is not in use; empty if it is */
    brio_result (*serve)(brio_store *store, const char *game, const request *wanted, json_t **out, brio_error *error);
    /* Sets the value of `item`, unless that could be based on a reading that is out of date. */
    brio_result (*write)(brio_store *store, const char *game, readings *all, reading *item, json_t *value, int64_t tick,
                         brio_error *error);
    void (*undo_after)(brio_store *store, const brio_replay *replay, int64_t tick);
    /* From a save in memory, which it makes if *scratch is NULL. */
    brio_result (*serve_scratch)(save **scratch, const request *wanted, json_t **out, brio_error *error);
    void (*close_scratch)(save *scratch);
} store_interface;

#endif
