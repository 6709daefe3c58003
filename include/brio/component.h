/* Components: the host's own data on entities, packed so that a query runs over plain arrays. */
#ifndef BRIO_COMPONENT_H
#define BRIO_COMPONENT_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_COMPONENTS 4096      /* in one world */
#define BRIO_MAX_COMPONENT_SIZE 65536 /* bytes */
#define BRIO_MAX_QUERY 8              /* components that a query asks for, and that it leaves out */

/* An entity that is no node: it has components and scripts, but no properties, and is not drawn. */
BRIO_API brio_result brio_entity_create(brio_world *world, brio_entity *out, brio_error *error);

typedef struct brio_component {
    uint32_t number; /* zero is none */
} brio_component;

typedef struct brio_component_desc {
    uint32_t struct_size;
    const char *name; /* unique in its world */
    size_t size;      /* of one value, which has malloc's alignment at most; 0 makes a tag */
    /* Optional. It is called once for each value that is replaced, is detached, or goes with its entity or its world.
     * It must not change the world. */
    void (*release)(void *user, brio_entity entity, void *value);
    void *user;
} brio_component_desc;
#define BRIO_COMPONENT_DESC(...) ((brio_component_desc){.struct_size = sizeof(brio_component_desc), __VA_ARGS__})

BRIO_API brio_result brio_component_register(brio_world *world, const brio_component_desc *desc, brio_component *out,
                                             brio_error *error);
/* Zero if there is none of that name. */
BRIO_API brio_component brio_component_find(const brio_world *world, const char *name);

/* Gives the entity a copy of `value`, or zeros if that is NULL, in place of any that it had. */
BRIO_API brio_result brio_attach(brio_world *world, brio_entity entity, brio_component component, const void *value,
                                 brio_error *error);
/* It is no error if the entity has none. */
BRIO_API brio_result brio_detach(brio_world *world, brio_entity entity, brio_component component, brio_error *error);
BRIO_API bool brio_has(const brio_world *world, brio_entity entity, brio_component component);
/* NULL if the entity has none or is gone, and for a tag. Values move only when one of their component is removed, and
 * never while a query is under way. Components have no past: this is the value as of the last tick. */
BRIO_API void *brio_component_of(const brio_world *world, brio_entity entity, brio_component component);

/* Entities whose values lie side by side. */
typedef struct brio_batch {
    brio_world *world;
    size_t count;
    /* Those of the first component. An entity that loses that component during the visit, as by being destroyed,
     * becomes zero here. */
    const brio_entity *entities;
    void *values[BRIO_MAX_QUERY]; /* an array for each of the query's `with`; NULL for a tag */
} brio_batch;

typedef struct brio_query_desc {
    uint32_t struct_size;
    brio_component with[BRIO_MAX_QUERY], without[BRIO_MAX_QUERY]; /* each up to its first zero */
    /* It may create, destroy, attach, detach and query. Entities that stop matching are left out of the batches to
     * come, and those that get the first component meanwhile wait for the next query. A failure ends the query. */
    brio_result (*visit)(void *user, const brio_batch *batch, brio_error *error);
    void *user;
} brio_query_desc;
#define BRIO_QUERY_DESC(...) ((brio_query_desc){.struct_size = sizeof(brio_query_desc), __VA_ARGS__})

/* It goes through the values of the first component, so name the rarest first. Their order follows from the calls that
 * attached and removed them, and so is the same in every run. */
BRIO_API brio_result brio_query(brio_world *world, const brio_query_desc *desc, brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
