#include "cli/help.h"

#include <stdio.h>

#define OPTION_COLUMN 19

static void print_example(const example *shown) {
    printf("  # %s\n  brio %s\n", shown->purpose, shown->line);
}

/* The help of one that is too long for its column goes on the next line. */
static void print_option(const option *shown) {
    char spelling[64];
    int length = snprintf(spelling, sizeof spelling, "%s%s%s %s", shown->short_name ? shown->short_name : "",
                          shown->short_name ? ", " : "", shown->name, shown->value ? shown->value : "");
    if (length > OPTION_COLUMN) printf("  %s\n", spelling);
    printf("  %-*s %s\n", OPTION_COLUMN, length > OPTION_COLUMN ? "" : spelling, shown->help);
}

const option program_options[] = {
    {"--help", "-h", NULL, "print this page; after a command, its options and more examples"},
    {"--version", NULL, NULL, "print the version"},
    {"--generate", NULL, "man|bash|zsh|fish", "print the man page, or a shell's completion"},
    {0},
};

void help_program(const command *const *commands, size_t count) {
    puts(HELP_PURPOSE "\n\nUsage:");
    for (size_t i = 0; i < count; i++) {
        printf("  brio %s %s\n      %s\n", commands[i]->name, commands[i]->synopsis, commands[i]->summary);
    }
    puts("\n" HELP_SCENE "\n\nOptions:");
    for (const option *shown = program_options; shown->name; shown++) print_option(shown);
    puts("\nExamples:");
    for (size_t i = 0; i < count; i++) print_example(commands[i]->examples);
    puts("\nExit status: " HELP_STATUS);
}

void help_command(const command *chosen) {
    printf("Usage: brio %s %s\n\n%s\n", chosen->name, chosen->synopsis, chosen->summary);
    if (chosen->accepts.takes_scene) puts(HELP_SCENE);
    if (chosen->explain) chosen->explain();
    puts("\nOptions:");
    for (const option *const *shown = chosen->accepts.options; *shown; shown++) print_option(*shown);
    puts("\nExamples:");
    for (const example *shown = chosen->examples; shown->line; shown++) print_example(shown);
}
