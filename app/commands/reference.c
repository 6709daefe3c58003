/* brio reference */
#include "reference/reference.h"
#include "cli/command.h"

static exit_status run(const arguments *given, brio_error *error) {
    return status_of(reference_write(stdout, given->definitions, error));
}

static const option *const options[] = {&definitions_option, &help_option, NULL};

static const example examples[] = {
    {"reference | less", "every kind of node, and its properties"},
    {"reference --definitions > brio.d.lua", "completion and checks in an editor"},
    {0},
};

const command reference_command = {
    .name = "reference",
    .synopsis = "[--definitions]",
    .summary = "Print the manual of the scene language, in Markdown.",
    .examples = examples,
    .accepts = {.options = options},
    .run = run,
};
