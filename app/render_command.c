/* brio render: from the options and the scene to the frames that are wanted. */
#include "command.h"
#include "export/export.h"
#include "message.h"
#include "replay.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define REFUSE(error, ...) brio_fail(error, BRIO_ERROR_INVALID, __VA_ARGS__)

/* What can be judged before the scene is run. */
static brio_result choose_format(const arguments *given, export_job *job, brio_error *error) {
    if (!given->output) return REFUSE(error, "no output is given; add -o OUT, such as -o clip.gif");
    brio_result result = format_choose(given->output, &job->format, &job->name, error);
    if (result != BRIO_OK) return result;
    if (given->time_count && job->format->span == SPAN_CLIP) {
        return REFUSE(error, "--at chooses a single picture; for part of a clip, use --frames A:B");
    }
    if (given->end_frame && job->format->span == SPAN_STILL) {
        return REFUSE(error, "--frames needs a numbered name, such as frames/%%04d.png; for one picture, use --at T");
    }
    if (given->end_frame && given->time_count) return REFUSE(error, "--at and --frames cannot be used together");
    return BRIO_OK;
}

static brio_result plan_frames(const arguments *given, const brio_scene_settings *settings, const replay *tape,
                               clip *out, brio_error *error) {
    double fps = given->fps > 0 ? given->fps : settings->fps;
    double duration = given->replay ? fmax(replay_seconds(tape), 1 / fps) : settings->duration;
    if (given->duration > 0) duration = given->duration;
    if (fps < MIN_FPS || fps > MAX_FPS) {
        return REFUSE(error, "the scene's fps is %.10g; a file's must be from %g to %g", fps, MIN_FPS, MAX_FPS);
    }
    if (duration > MAX_DURATION) {
        return REFUSE(error, "the %s lasts %.10g s; a file can last %.10g s at most",
                      given->replay ? "replay" : "scene", duration, MAX_DURATION);
    }
    int64_t count = llround(duration * fps);
    if (count < 1) return REFUSE(error, "%.10g s at %.10g fps is less than one frame", duration, fps);
    if (given->first_frame >= count) {
        return REFUSE(error, "--frames starts at %" PRId64 ", but the last frame of %.10g s at %.10g fps is %" PRId64,
                      given->first_frame, duration, fps, count - 1);
    }
    if (given->end_frame > count) tell("--frames stops early: the clip's last frame is %" PRId64, count - 1);
    out->fps = fps;
    out->first = given->first_frame;
    out->end = given->end_frame && given->end_frame < count ? given->end_frame : count;
    out->end_time = (double)out->end / fps;
    return BRIO_OK;
}

/* The same stretch of time is drawn anew at the lower rate, because leaving frames out would make motion judder. */
static void limit_rate(const format *chosen, clip *frames) {
    double limit = chosen->max_fps;
    if (limit <= 0 || frames->fps <= limit) return;
    tell("a %s plays at %g fps at most, so this one is drawn at %g fps, not %.10g", chosen->name, limit, limit,
         frames->fps);
    frames->first = (int64_t)((double)frames->first * limit / frames->fps);
    frames->end = (int64_t)((double)frames->end * limit / frames->fps);
    if (frames->end == frames->first) frames->end++;
    frames->fps = limit;
}

static exit_status render_scene(const arguments *given, const replay *tape, export_job *job, brio_error *error) {
    const brio_scene_settings *settings = brio_world_settings(scene_world(job->loaded)); /* until the export */
    if (arguments_frame(given, settings, &job->frames.picture, error) != BRIO_OK) return STATUS_USAGE;
    if (given->time_count || job->format->span == SPAN_STILL) {
        job->frames.picture.time = given->time_count ? given->times[0] : 0;
        job->frames.end = 1;
    } else if (plan_frames(given, settings, tape, &job->frames, error) == BRIO_OK) {
        limit_rate(job->format, &job->frames);
    } else {
        return given->fps > 0 || given->duration > 0 || given->end_frame ? STATUS_USAGE : STATUS_FAILED;
    }
    return status_of(export_run(job, error));
}

static exit_status run(const arguments *given, brio_error *error) {
    export_job job = {.threads = given->threads, .simd = given->simd};
    if (choose_format(given, &job, error) != BRIO_OK) return STATUS_USAGE;
    replay tape;
    exit_status status = status_of(replay_load_scene(&tape, given->replay, &given->scene, &job.loaded, error));
    if (status == STATUS_DONE) status = render_scene(given, &tape, &job, error);
    scene_destroy(job.loaded);
    replay_release(&tape);
    return status;
}

static void explain(void) {
    puts("Frame k shows the time k / fps. A failed or interrupted render leaves OUT as it was.\n\nFormats:");
    for (const format *const *known = formats; *known; known++) printf("  %-20s%s\n", (*known)->sample, (*known)->help);
}

static const option *const options[] = {&output_option,      &at_option,
                                        &fps_option,         &duration_option,
                                        &frames_option,      &size_option,
                                        &scale_option,       &seed_option,
                                        &set_option,         &replay_option,
                                        &threads_option,     &simd_option,
                                        &script_time_option, &script_memory_option,
                                        &help_option,        NULL};

static const example examples[] = {
    {"render title.lua -o title.gif", "a looping GIF; no display is needed"},
    {"render title.lua -o poster.png --at 1.5 --scale 4", "one moment, four times as large"},
    {"render title.lua -o frames/%04d.png --fps 60 --set title=Hello", "numbered frames of a template"},
    {"render game.lua --replay run.replay -o run.gif", "a run that `brio play --record` kept"},
    {"render title.lua --size 1280x720 --fps 30 -o - |\n"
     "      ffmpeg -f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i - title.mp4",
     "raw frames into another program"},
    {0},
};

const command render_command = {
    .name = "render",
    .synopsis = "SCENE -o OUT [OPTION...]",
    .summary = "Render the scene to a file, or to standard output.",
    .explain = explain,
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
