/* Lua scripts that move nodes, and the same Lua on plain tables. */
#include "contestant.h"

#include <brio/file.h>
#include <brio/scene.h>

#include <stdio.h>

typedef struct playing {
    brio_scene *scene;
    int frame;
} playing;

static void play_frame(void *context) {
    playing *state = context;
    must(brio_scene_advance(state->scene, ++state->frame * FRAME_SECONDS, &failure));
}

static void time_movers(int count, bool plain) {
    char setting[32];
    snprintf(setting, sizeof setting, "count=%d", count);
    const char *const params[] = {setting, "plain=1"};
    const brio_scene_desc desc = BRIO_SCENE_DESC(.path = "movers.lua", .host.files = brio_files_folder("bench/scenes"),
                                                 .params = params, .param_count = plain ? 2 : 1);
    playing state = {NULL};
    must(brio_scene_load(&desc, &state.scene, &failure));
    /* A whole second to a turn, since the world tidies its past once in each. */
    time_many_steps(play_frame, &state, 60);
    brio_scene_destroy(state.scene);
}

void run_scripts(int variant) {
    time_movers(variant, false);
}

void run_plain_lua(int variant) {
    time_movers(variant, true);
}
