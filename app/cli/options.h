/* The options of the command line. A subcommand lists those that it takes, and may define more of its own. */
#ifndef APP_CLI_OPTIONS_H
#define APP_CLI_OPTIONS_H

#include <brio/scene.h>

#define MIN_FPS 0.01
#define MAX_DURATION 1e6      /* seconds */
#define MAX_FRAMES 1000000000 /* of that duration at that rate */

typedef struct arguments arguments;

typedef struct option {
    const char *name;
    const char *short_name; /* optional */
    const char *value;      /* its name in the help; NULL for a flag. FILE and OUT are paths; a|b are choices. */
    const char *help;
    /* On BRIO_ERROR_INVALID, the message is the rule that completes "it must be". */
    brio_result (*read)(const char *text, arguments *out, brio_error *error);
    size_t flag;  /* in place of `read`, for one without a value: the offset of its bool in `arguments` */
    bool adds_up; /* when it is repeated; otherwise the last one counts */
} option;

/* For an option's `read`. */
brio_result read_whole(const char *text, int64_t low, int64_t high, int64_t *out, brio_error *error);
brio_result read_output(const char *text, arguments *out, brio_error *error);
/* Whether it is the name of a scene, a picture, a video, a sound or a font. For a replay or a run, that is a slip. */
bool names_other_format(const char *name);

extern const option at_option, definitions_option, duration_option, fps_option, frames_option, fullscreen_option,
    help_option, import_option, max_fps_option, no_reload_option, output_option, particles_option, pixel_ratio_option,
    record_option, renderer_option, replay_option, scale_option, image_memory_option, script_memory_option,
    script_time_option, seed_option, set_option, simd_option, size_option, threads_option, times_option, vsync_option;

#endif
