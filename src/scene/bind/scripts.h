/* Scripts in Lua, shared by the file that attaches them and the one that runs them. */
#ifndef BRIO_SCENE_BIND_SCRIPTS_H
#define BRIO_SCENE_BIND_SCRIPTS_H

#include "scene/bind/animations.h"

#include <brio/script.h>

/* One script on one entity. It is a userdata with these user values, and the registry holds it until it is
 * disposed. */
enum { SLOT_ENTITY = 1, SLOT_SCRIPT, SLOT_THREAD, SLOT_COUNT = SLOT_THREAD };

typedef struct attachment {
    /* The addresses of the entity's object and its `data`, only for prefetching. */
    const void *entity_hint, *data_hint;
    unsigned updates; /* counts them, to renew the hints now and then */
    brio_scene *owner;
    brio_script handle; /* zero until its init is called */
    lua_Integer number; /* in the order of adding */
    int reference;      /* in the registry */
    bool disposed;

    lua_State *thread; /* of the call that is running or waiting, or NULL */
    bool waiting;
    double clock;             /* what a wait counts from, and then the time at which it ends */
    const animation *awaited; /* kept alive by the thread's stack */
} attachment;

/* waiting.c */
void brio_open_waiting(lua_State *lua);
/* Each takes the attachment's stack index. This one calls the script's function `name`, if it has one, in a coroutine;
 * `step` is passed on unless it is 0. */
void brio_start_call(lua_State *lua, int self, const char *name, double step);
/* The same for an update, at little more than the cost of a call, and from outside Lua. It returns false, and has done
 * nothing, where brio_start_call is needed. */
bool brio_try_update(attachment *attached, double step, brio_result *result, brio_error *error);
/* Lets brio_try_update work for the next script. */
void brio_prepare_updates(lua_State *lua);
void brio_prefetch_update(void *user);
bool brio_wait_is_over(const attachment *attached, double step);
void brio_continue_call(lua_State *lua, int self, double step);
/* Ends a call that waits. Returns false, with the error pushed, if one of its to-be-closed variables fails. */
bool brio_abandon_call(lua_State *lua, int self);

#endif
