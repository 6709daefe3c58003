/* One world inside another, as a node of the kind "instance". For Lua scenes, brio/scene.h does all this. */
#ifndef BRIO_INSTANCE_H
#define BRIO_INSTANCE_H

#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_INSTANCE_DEPTH 16 /* worlds around a world */

/* A world for an instance in `outer`, whose font, glyphs and images it shares. Destroy it before that one, which an
 * instance does by itself. `allocator` is optional. */
BRIO_API brio_result brio_world_create_inner(brio_world *outer, const brio_allocator *allocator, brio_world **out,
                                             brio_error *error);

/* Gives it another default font, which it borrows, before it has any text. */
BRIO_API void brio_world_set_font(brio_world *world, struct brio_font *font);

typedef struct brio_instance_desc {
    uint32_t struct_size;
    brio_world *world; /* from the call above, and not advanced yet */
    /* Optional, in place of brio_world_advance. */
    brio_result (*advance)(void *user, double time, brio_error *error);
    /* Destroys the world: when the node is gone, or was made live and has ended. It must not call the outer world. */
    void (*release)(void *user);
    void *user;
} brio_instance_desc;
#define BRIO_INSTANCE_DESC(...) ((brio_instance_desc){.struct_size = sizeof(brio_instance_desc), __VA_ARGS__})

/* Gives a new node of that kind the world that it shows. The outer world advances it from then on. `release` is called
 * even after a failure, unless the descriptor itself is refused. */
BRIO_API brio_result brio_instance_attach(brio_world *world, brio_entity node, const brio_instance_desc *desc,
                                          brio_error *error);
/* What the node shows, for reading; NULL if it is no instance, or has ended. */
BRIO_API brio_world *brio_instance_world(const brio_world *world, brio_entity node);

#ifdef __cplusplus
}
#endif

#endif
