/* The subcommands, each in a file of its own, and how they speak to the user. */
#ifndef APP_CLI_COMMAND_H
#define APP_CLI_COMMAND_H

#include "cli/arguments.h"

typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* the scene, an input or an output */
    STATUS_USAGE = 2
} exit_status;

typedef struct example {
    const char *line, *purpose;
} example;

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    void (*explain)(void);   /* optional: prints more of its help page */
    const example *examples; /* up to an empty one; the first is on the program's own help page too */
    grammar accepts;
    /* It prints no failure, but describes it in `error`. */
    exit_status (*run)(const arguments *given, brio_error *error);
} command;

extern const command check_command, inspect_command, new_command, pack_command, play_command, reference_command,
    render_command, scores_command, serve_command;
/* Those of `pack` that `serve` has too. */
extern const option icon_option, include_option, runtimes_option, title_option, version_option;

static inline exit_status status_of(brio_result result) {
    return result == BRIO_OK ? STATUS_DONE : STATUS_FAILED;
}

#endif
