/* brio play */
#include "command.h"
#include "player/player.h"

#include <stdio.h>

static exit_status play_scene(const arguments *given, scene *loaded, replay *tape, brio_error *error) {
    brio_frame_desc frame;
    if (arguments_frame(given, brio_world_settings(scene_world(loaded)), &frame, error) != BRIO_OK) return STATUS_USAGE;
    recorder input;
    if (recorder_open(&input, tape, given->record, error) != BRIO_OK) return STATUS_FAILED;
    player_options how = {.title = given->scene.path,
                          .width = frame.width,
                          .height = frame.height,
                          .start = given->time_count ? given->times[0] : 0,
                          .input = &input,
                          .replaying = given->replay != NULL};
    painter *brush;
    brio_result result = painter_create(given->threads, given->simd, &brush, error);
    if (result == BRIO_OK) result = player_run(loaded, brush, &how, error);
    painter_destroy(brush);
    return status_of(recorder_close(&input, result, error));
}

static exit_status run(const arguments *given, brio_error *error) {
    replay tape;
    scene *loaded;
    scene_options wanted = given->scene;
    wanted.staging.showing = SHOW_WINDOW;
    exit_status status = status_of(replay_load_scene(&tape, given->replay, &wanted, &loaded, error));
    if (status == STATUS_DONE) status = play_scene(given, loaded, &tape, error);
    if (status == STATUS_DONE) status = status_of(scene_finish(loaded, error));
    scene_destroy(loaded);
    replay_release(&tape);
    return status;
}

static void explain(void) {
    puts("\nKeys (all others go to the scene):\n"
         "  F5, Pause           pause, and go on; at the end of a replay, take over\n"
         "  Esc                 quit");
}

static const option *const options[] = {&at_option,   &size_option,        &scale_option,         &seed_option,
                                        &set_option,  &record_option,      &replay_option,        &threads_option,
                                        &simd_option, &script_time_option, &script_memory_option, &help_option,
                                        NULL};

static const example examples[] = {
    {"play title.lua", "watch a scene in a window"},
    {"play title.lua --scale 2 --at 10", "twice as large, from 10 seconds on"},
    {"play game.lua --record run.replay", "keep the input, to watch or render the run later"},
    {0},
};

const command play_command = {
    .name = "play",
    .synopsis = "SCENE [OPTION...]",
    .summary = "Play the scene in a window.",
    .explain = explain,
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
