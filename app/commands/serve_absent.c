/* brio serve, where the system cannot fork its workers. */
#include "base/error.h"
#include "cli/command.h"

static exit_status run(const arguments *given, brio_error *error) {
    (void)given;
    return status_of(BRIO_INVALID(error, "serve needs Linux or another POSIX system; on Windows, run it in WSL"));
}

static const option *const options[] = {&help_option, NULL};
static const example examples[] = {{"serve game", "in WSL: the game and its boards"}, {0}};

const command serve_command = {
    .name = "serve",
    .synopsis = "SCENE",
    .summary = "Serve the scene with online score boards; not on Windows.",
    .examples = examples,
    .accepts = {.takes_scene = true, .options = options},
    .run = run,
};
