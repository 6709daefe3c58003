/* The inside of a verifier, from which a store takes the run. */
#ifndef BRIO_SCENE_SAVES_VERIFIER_H
#define BRIO_SCENE_SAVES_VERIFIER_H

#include <brio/scene.h>

#include <jansson.h>

struct brio_verifier {
    json_t *run;
    bool is_link;
    brio_scene *fresh; /* NULL once there is a verdict */
    int64_t tick;
    double spent; /* seconds */
    brio_result verdict;
    brio_error problem;
};

#endif
