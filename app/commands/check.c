/* brio check */
#include "base/error.h"
#include "base/strings.h"
#include "check/purity.h"
#include "check/reading.h"
#include "check/results.h"
#include "check/seams.h"
#include "cli/command.h"
#include "cli/named_files.h"
#include "native/interrupt.h"
#include "native/replay_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_CHECKED_FRAMES 1000000

static const option json_option = {"--json", NULL, NULL, "print the report as JSON", SETS(json)};

static brio_result read_plot(const char *text, arguments *out, brio_error *error) {
    out->plot = text;
    if (brio_has_extension(text, ".png")) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_INVALID, "the name of a PNG to write, such as plot.png");
}
static const option plot_option = {"--plot", NULL, "FILE.png", "draw the colour change over time", read_plot};

/* The frames that `render` would write. */
static brio_result plan_range(const arguments *given, const brio_scene_settings *settings, const brio_replay *replay,
                              frame_range *out, brio_error *error) {
    double fps = given->fps > 0 ? given->fps : settings->fps;
    double duration = given->duration > 0 ? given->duration
                      : given->replay     ? brio_replay_seconds(replay)
                                          : settings->duration;
    double frames = fmax(round(duration * fps), 1);
    if (frames > MAX_CHECKED_FRAMES) {
        return brio_fail(error, BRIO_ERROR_LIMIT,
                         "%.10g s at %.10g fps is more than the %d frames that can be "
                         "checked; shorten it with --duration",
                         duration, fps, MAX_CHECKED_FRAMES);
    }
    *out = (frame_range){.fps = fps, .frames = (int64_t)frames, .threads = given->threads};
    out->wraps =
        settings->loop > 0 && duration > settings->loop / 2 && fabs(remainder(duration, settings->loop)) < 1e-6;
    return arguments_frame(given, settings, &out->picture, error);
}

/* The frames come first, so that the scene prints, and fails, as it would in a render. */
static brio_result examine(brio_scene *scene, check_results *found, brio_error *error) {
    const frame_range *range = &found->range;
    brio_world *world = brio_scene_world(scene);
    found->loop = brio_world_settings(world)->loop;
    found->blurred = number_property(world, brio_world_scene(world), "shutter", 0, 0) > 0;
    brio_result result = smoothness_measure(scene, range, &found->change, error);
    if (result == BRIO_OK) result = brio_scene_finish(scene, error);
    if (result == BRIO_OK) result = seams_find(scene, &range->picture, range->fps, &found->seams, error);
    if (result == BRIO_OK) result = purity_check(scene, range->frames, range->fps, &found->impure, error);
    return result;
}

static brio_result report(const arguments *given, const check_results *found, output *plot, brio_error *error) {
    brio_result result = plot ? check_plot(found, plot, error) : BRIO_OK;
    if (result == BRIO_OK && plot) result = output_commit(plot, error);
    if (result == BRIO_OK && given->json) result = check_print_json(found, error);
    if (result == BRIO_OK && !given->json) check_print(found);
    bool broken = found->seams.count > 0, impure = found->impure.count > 0;
    if (result != BRIO_OK || !(broken || impure)) return result;
    (void)fflush(stdout); /* so that the report comes before the message */
    return brio_fail(error, BRIO_ERROR_INVALID, "%.300s has %s%s%s", found->path, broken ? "a broken seam" : "",
                     broken && impure ? " and " : "", impure ? "an impure signal" : "");
}

static exit_status run(const arguments *given, brio_error *error) {
    check_results *found = calloc(1, sizeof *found);
    if (!found) return status_of(BRIO_NO_MEMORY(error));
    found->path = given->scene.path;
    brio_replay replay;
    brio_scene *scene;
    output *plot = NULL;
    const output_name name = {.text = given->plot};
    bool misused = false;
    brio_result result = replay_load_scene(&replay, given->replay, &given->scene, &scene, error);
    if (result == BRIO_OK) {
        result = plan_range(given, brio_world_settings(brio_scene_world(scene)), &replay, &found->range, error);
        misused = result != BRIO_OK && (given->fps > 0 || given->duration > 0 || given->width || given->scale > 0);
    }
    if (result == BRIO_OK && given->plot) result = named_files_check(given, given->plot, error);
    if (result == BRIO_OK && given->plot) result = interrupt_watch(error);
    if (result == BRIO_OK && given->plot) result = output_create(&name, &plot, error);
    if (result == BRIO_OK) result = examine(scene, found, error);
    if (result == BRIO_OK) result = report(given, found, plot, error);
    output_destroy(plot);
    brio_scene_destroy(scene);
    brio_replay_release(&replay);
    free(found->change.steps);
    free(found);
    return misused ? STATUS_USAGE : status_of(result);
}

static void explain(void) {
    puts("It exits 1 if a loop's seam is broken, or if a signal's function depends on the order of seeking.");
}

static const option *const options[] = {
    &json_option,        &plot_option,          &fps_option,          &duration_option, &size_option,
    &scale_option,       &seed_option,          &set_option,          &replay_option,   &threads_option,
    &script_time_option, &script_memory_option, &image_memory_option, &help_option,     NULL};

static const example examples[] = {
    {"check title.lua", "does it loop without a seam, and how smooth is it?"},
    {"check title.lua --fps 60 --plot change.png", "the colour change over time, at another rate"},
    {"check title.lua --json | jq .seams", "the faults, for a program"},
    {0},
};

const command check_command = {
    .name = "check",
    .synopsis = "SCENE [OPTION...]",
    .summary = "Find broken loops and impure signals, and measure smoothness.",
    .explain = explain,
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
