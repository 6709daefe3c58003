/* Scripts: behaviour for one entity, where a component and a system would be too much. */
#ifndef BRIO_SCRIPT_H
#define BRIO_SCRIPT_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_SCRIPTS (1 << 22)  /* on all entities of a world */
#define BRIO_MAX_SCRIPT_STATE 65536 /* bytes */

/* One script on one entity. Zero is none. */
typedef struct brio_script {
    uint64_t bits;
} brio_script;

typedef struct brio_script_call {
    brio_world *world;
    brio_entity entity;
    brio_script script;
    void *state; /* `state_size` bytes of its own on this entity, zeroed at first */
    double step; /* for update: the seconds of the tick on the entity's clock; while that is paused there is none */
} brio_script_call;

/* It may create and destroy any entity, and add and remove any script, itself and its own included. If it
 * ends itself its dispose runs at once, inside it, and its state lasts until it returns. */
typedef brio_result brio_script_function(void *user, const brio_script_call *call, brio_error *error);

/* One descriptor may serve many entities. Each function is optional. */
typedef struct brio_script_desc {
    uint32_t struct_size;
    brio_script_function *init;    /* once, as it is added; if it fails the script is removed again, with its dispose */
    brio_script_function *update;  /* on each later tick, in the order in which the scripts were added */
    brio_script_function *dispose; /* once, when it is removed, or just before its entity or its world ends */
    void *user;
    size_t state_size;
    /* Among many scripts, it is called shortly before `update`, when the first bytes of `user` are in the cache, to ask
     * the processor for what else that will need. It must do nothing more. */
    void (*prefetch)(void *user);
} brio_script_desc;
#define BRIO_SCRIPT_DESC(...) ((brio_script_desc){.struct_size = sizeof(brio_script_desc), __VA_ARGS__})

/* `out` is optional. It fails for an entity that is being destroyed. */
BRIO_API brio_result brio_script_add(brio_world *world, brio_entity entity, const brio_script_desc *desc,
                                     brio_script *out, brio_error *error);
/* The script is removed even if its dispose fails. */
BRIO_API brio_result brio_script_remove(brio_world *world, brio_script script, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
