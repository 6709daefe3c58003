/* What a check looks at: a scene's world, or that of an instance in it. It is found again after each restart. */
#ifndef APP_CHECK_SUBJECT_H
#define APP_CHECK_SUBJECT_H

#include <brio/instance.h>
#include <brio/scene.h>

typedef struct subject {
    brio_scene *scene;
    double pace; /* the scene's seconds in one of the world's */
    int depth;
    brio_entity path[BRIO_MAX_INSTANCE_DEPTH];
} subject;

static inline subject whole_scene(brio_scene *scene) {
    return (subject){.scene = scene, .pace = 1};
}

static inline subject subject_inside(const subject *outer, brio_entity instance) {
    subject inner = *outer;
    inner.path[inner.depth++] = instance;
    return inner;
}

/* NULL if the instance is not there at present. */
static inline brio_world *subject_world(const subject *self) {
    brio_world *world = brio_scene_world(self->scene);
    for (int i = 0; world && i < self->depth; i++) world = brio_instance_world(world, self->path[i]);
    return world;
}

/* To a time of its world. */
static inline brio_result subject_advance(const subject *self, double time, brio_error *error) {
    return brio_scene_advance(self->scene, time * self->pace, error);
}

#endif
