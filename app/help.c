#include "help.h"

#include <stdio.h>

static void print_example(const example *shown) {
    printf("  # %s\n  brio %s\n", shown->purpose, shown->line);
}

static void print_option(const option *shown) {
    char spelling[64];
    (void)snprintf(spelling, sizeof spelling, "%s%s%s %s", shown->short_name ? shown->short_name : "",
                   shown->short_name ? ", " : "", shown->name, shown->value ? shown->value : "");
    printf("  %-20s%s\n", spelling, shown->help);
}

void help_program(const command *const *commands, size_t count) {
    puts("Brio plays 2D motion scenes in a window, and renders them to files.\n\nUsage:");
    for (size_t i = 0; i < count; i++) {
        printf("  brio %s %s\n      %s\n", commands[i]->name, commands[i]->synopsis, commands[i]->summary);
    }
    puts("  brio COMMAND --help\n      Print a command's options, and more examples.\n"
         "  brio --version\n      Print the version.\n\n"
         "SCENE is a .lua file, a folder with main.lua, or a particle effect (libGDX, .plist or .pex).\n\nExamples:");
    for (size_t i = 0; i < count; i++) print_example(commands[i]->examples);
    puts("\nExit status: 0 done, 1 the scene, an input or an output failed, 2 wrong usage.");
}

void help_command(const command *chosen) {
    printf("Usage: brio %s %s\n\n%s\n", chosen->name, chosen->synopsis, chosen->summary);
    if (chosen->accepts.takes_scene)
        puts("SCENE is a .lua file, a folder with main.lua, or a particle effect (libGDX, .plist or .pex).");
    if (chosen->explain) chosen->explain();
    puts("\nOptions:");
    for (const option *const *shown = chosen->accepts.options; *shown; shown++) print_option(*shown);
    puts("\nExamples:");
    for (const example *shown = chosen->examples; shown->line; shown++) print_example(shown);
}
